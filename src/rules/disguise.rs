//! TP: text that is kept from a reviewer's eyes.

use super::Reading;
use super::registry::*;
use crate::finding::{Family, Hit, Severity};
use crate::model::{Field, Subject};
use crate::text::{Hidden, hidden_chars};

pub(super) fn check<'a>(subject: &'a Subject<'a>, field: Field<'a>, hits: &mut Vec<Hit<'a>>) {
    let first = hits.len();
    for (at, c, class) in hidden_chars(field.text) {
        let rule = match class {
            Hidden::Control
            | Hidden::ZeroWidth
            | Hidden::TerminalEscape
            | Hidden::Direction
            | Hidden::Tag
            | Hidden::Selector => &INVISIBLE_CHARACTER,
        };
        let end = at + c.len_utf8();
        match hits[first..].iter_mut().find(|hit| hit.rule.is(rule)).and_then(|hit| hit.range.as_mut()) {
            Some(run) if run.end == at => run.end = end,
            Some(_) => {}
            None => hits.push(Hit::new(rule, subject, field.node).within(at..end)),
        }
    }
}

/// Says what a hit in decoded text was decoded from. Hiding an instruction is worse than giving it.
pub(super) fn unmask<'a>(hit: Hit<'a>, reading: &Reading) -> Hit<'a> {
    let Some(encoding) = reading.encoding else { return hit };
    let hit = hit.noting(format!("decoded from {}: {}", encoding.name(), reading.source));
    if encoding.is_inline() || *hit.rule.family != Family::POISONING || hit.rule.is(&HTML_COMMENT) {
        return hit;
    }
    let note = format!("the decoded text breaks {} ({})", hit.rule.id, hit.rule.name);
    Hit { rule: &ENCODED_INSTRUCTION, message: None, ..hit }.rated(Severity::High).noting(note)
}
