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

/// A whole number in `range`. Clap's own message is in Rust's notation.
#[cfg(feature = "live")]
pub fn number<T>(range: std::ops::RangeInclusive<T>) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr + std::fmt::Display + PartialOrd + Clone + Send + Sync + 'static,
{
    move |argument: &str| -> Result<T, String> {
        let number = argument.parse::<T>().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a whole number from {} to {}", range.start(), range.end()))
    }
}
