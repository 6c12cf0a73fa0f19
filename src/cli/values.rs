//! Parsers for flags whose values are the core's types, which know nothing of clap.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use toolvet_core::finding::Grade;
use toolvet_core::report::Format;

pub fn format() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.map(Format::name))
        .try_map(|name| Format::named(&name).ok_or("unknown format"))
}

pub fn grade() -> impl TypedValueParser<Value = Grade> {
    PossibleValuesParser::new(Grade::ALL.map(Grade::letter)).try_map(|name| Grade::named(&name).ok_or("unknown grade"))
}
