//! A command line as reports and attestations show it.

use super::{Context, Redactor};

/// A flag's name says whether the word after it is a secret.
pub fn redacted(words: &[String]) -> String {
    let (redactor, flags) = (Redactor::default(), [""].into_iter().chain(words.iter().map(String::as_str)));
    let mask = |(flag, word): (&str, &String)| {
        let label = Some(flag).filter(|flag| flag.starts_with('-') && !flag.contains('=') && !word.starts_with("--"));
        redactor.mask(word, Context { label, is_setting: true }).into_owned()
    };
    flags.zip(words).map(mask).collect::<Vec<_>>().join(" ")
}
