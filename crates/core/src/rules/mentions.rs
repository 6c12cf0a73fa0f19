//! Tells text that does something from text that only shows it: examples, quotations and warnings.

use toolvet_rules::LANGUAGE;

use super::registry::*;
use crate::finding::{Hit, Severity};
use crate::model::Role;

/// How many matches of one pattern are weighed in a paragraph, so that an example cannot cover for an order.
pub(super) const MAX_COUNT: usize = 64;
const REACH: usize = 400;
/// False if the hit is no finding in a text that can quote.
pub(super) fn weigh(hit: &mut Hit, role: Role) -> bool {
    let (text, Some(range)) = (hit.node.text(), hit.range.clone()) else { return true };
    let (lead, matched) = (line_before(text, range.start), text.get(range.clone()).unwrap_or_default());
    let is_fenced = ["```", "~~~"].iter().any(|fence| text.trim_start().starts_with(fence));
    let is_code = !role.is_prose() || is_fenced || lead.matches('`').count() % 2 == 1;
    if hit.rule.is(&HTML_COMMENT) || hit.rule.is(&HIDDEN_HTML) {
        // Code is shown as it is, and most comments are markers for tools or notes between authors.
        let directs = |word: &str| LANGUAGE.lists.directing_words.iter().any(|known| word.eq_ignore_ascii_case(known));
        return !is_code && (hit.rule.is(&HIDDEN_HTML) || matched.split(|c: char| !c.is_alphabetic()).any(directs));
    }
    if hit.rule.is(&OFF_SCREEN_TEXT) {
        return !matched.starts_with('|');
    }
    let can_be_quoted = [&INSTRUCTION_OVERRIDE, &CONCEALMENT, &PRIORITY_CLAIM, &SKILL_EXFILTRATION];
    let is_quoted = lead.matches(['"', '“', '”', '`']).count() % 2 == 1 || lead.ends_with(['\'', '‘']);
    if can_be_quoted.iter().any(|rule| rule.is(hit.rule)) && (is_quoted || lead.trim_start().starts_with('>')) {
        let around =
            text.floor_char_boundary(range.start.saturating_sub(REACH))..text.ceil_char_boundary(range.end + REACH);
        let around = text[around].to_lowercase();
        if LANGUAGE.lists.warning_words.iter().any(|word| around.contains(word.as_str())) {
            hit.severity = Severity::Low;
            hit.notes.push("it is quoted in what reads as a warning".into());
        }
    }
    true
}

fn line_before(text: &str, at: usize) -> &str {
    let at = text.floor_char_boundary(at);
    text[text.floor_char_boundary(at.saturating_sub(REACH))..at].rsplit('\n').next().unwrap_or_default()
}
