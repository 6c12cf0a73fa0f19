//! The built-in rules, and finding one by what a user typed.

use std::sync::Arc;

pub use toolvet_rules::built_in::*;

use crate::finding::Rule;
use crate::text::closest;

pub fn find(name: &str) -> Option<&'static Arc<Rule>> {
    ALL.iter().find(|rule| rule.answers_to(name.trim()))
}

/// The rule that a mistyped id or name most likely meant.
pub fn suggest(typed: &str) -> Option<&'static Arc<Rule>> {
    let number = typed.to_ascii_uppercase().replace("AG-", "").replace("TV-", "");
    let (family, digits) = number.split_at(number.find(|c: char| c.is_ascii_digit()).unwrap_or(number.len()));
    let padded = format!("TV-{}{:0>3}", family.trim_end_matches('-'), digits.trim_start_matches('0'));
    let meant = if digits.is_empty() {
        closest(typed, ALL.iter().map(|rule| rule.name.as_str()))
    } else {
        closest(&padded, ALL.iter().map(|rule| rule.id.as_str()))
    };
    find(meant?)
}
