//! Compiles the regular expressions that are part of toolvet, where a mistake is ours and not the user's.

use regex::{Regex, bytes};

pub fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the tests run every pattern")
}

/// Ignores ASCII case. With no Unicode tables it is built much sooner.
pub fn compile_ascii(pattern: &str) -> bytes::Regex {
    let regex = bytes::RegexBuilder::new(pattern).unicode(false).case_insensitive(true).build();
    regex.expect("the tests run every pattern")
}
