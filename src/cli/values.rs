//! The values of flags that several commands have. The core's types know nothing of clap.

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use toolvet_core::finding::Grade;
use toolvet_core::report;

/// Of standard output, for a command that writes no report.
#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

pub fn format() -> impl TypedValueParser<Value = report::Format> {
    PossibleValuesParser::new(report::Format::ALL.map(report::Format::name))
        .try_map(|name| report::Format::named(&name).ok_or("unknown format"))
}

pub fn grade() -> impl TypedValueParser<Value = Grade> {
    PossibleValuesParser::new(Grade::ALL.map(Grade::letter)).try_map(|name| Grade::named(&name).ok_or("unknown grade"))
}
