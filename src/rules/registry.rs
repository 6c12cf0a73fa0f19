//! The built-in rules, one static for each file under `rules/`.

use crate::finding::{Example, Family, Pattern, Reach, Rule, Severity};
use crate::text::closest;

include!(concat!(env!("OUT_DIR"), "/rules.rs"));

pub fn find(name: &str) -> Option<&'static Rule> {
    ALL.iter().copied().find(|rule| rule.answers_to(name.trim()))
}

/// The rule that a mistyped id or name most likely meant.
pub fn suggest(typed: &str) -> Option<&'static Rule> {
    let number = typed.to_ascii_uppercase().replace("AG-", "").replace("TV-", "");
    let (family, digits) = number.split_at(number.find(|c: char| c.is_ascii_digit()).unwrap_or(number.len()));
    let padded = format!("TV-{}{:0>3}", family.trim_end_matches('-'), digits.trim_start_matches('0'));
    let meant = if digits.is_empty() {
        closest(typed, ALL.iter().map(|rule| rule.name))
    } else {
        closest(&padded, ALL.iter().map(|rule| rule.id))
    };
    find(meant?)
}
