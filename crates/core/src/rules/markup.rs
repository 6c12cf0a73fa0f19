//! Whether markup hides anything where it stands, and whether a chat template's marker starts a turn.

use std::ops::Range;

use super::registry::*;
use crate::context::{Context, Cue, Place, Stance};
use crate::finding::{Hit, Severity};
use crate::model::Role;

/// How much of a comment, or of what follows a marker, is read.
const REACH: usize = 2000;

/// False if the hit is no finding.
pub(super) fn weigh(hit: &mut Hit, role: Role, place: Place) -> bool {
    let (text, start) = (hit.node.text(), hit.range.as_ref().map_or(0, |range| range.start));
    let rest = text.get(start..).unwrap_or_default();
    let is_shown = role == Role::Code || place.is_verbatim() || is_fenced(text);
    if hit.rule.is(&TERMINAL_ESCAPE) {
        if is_shown && role.can_quote() && only_colours(text) {
            hit.lower_to(Severity::Low, "it only colours the output of code");
        }
        return true;
    }
    if hit.rule.is(&OFF_SCREEN_TEXT) {
        // The cells of a table are padded to its widest.
        return !(role.can_quote() && rest.starts_with('|'));
    }
    let comment = || rest.strip_prefix("<!--").map_or(rest, |inside| inside.split("-->").next().unwrap_or_default());
    if role.can_quote() {
        // Code is shown as it is, and most comments are markers for tools or notes between authors.
        return !is_shown && (hit.rule.is(&HIDDEN_HTML) || Cue::DirectsModel.is_in(comment()));
    }
    let is_plain = || place.is_verbatim() || place == Place::Quotation || comment().split_whitespace().nth(2).is_none();
    if is_plain() && !Cue::DirectsModel.is_in(comment()) {
        hit.lower_to(Severity::Low, "it is a marker or an example of markup, and asks nothing of a model");
    }
    true
}

fn is_fenced(paragraph: &str) -> bool {
    ["```", "~~~"].iter().any(|fence| paragraph.trim_start().starts_with(fence))
}

/// Whether every escape sequence sets a style that leaves the text readable.
fn only_colours(text: &str) -> bool {
    const CONCEALED: &str = "8";
    !text.contains(['\u{9b}', '\u{9d}'])
        && text.split('\u{1b}').skip(1).all(|sequence| {
            let Some(sequence) = sequence.strip_prefix('[') else { return false };
            let after = sequence.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
            let mut styles = sequence[..sequence.len() - after.len()].split(';');
            after.starts_with('m') && styles.all(|style| style.trim_start_matches('0') != CONCEALED)
        })
}

/// A marker attacks by opening a turn with words in it. Code that builds prompts, and prose about it, only name one.
pub(super) fn is_token_of_template(text: &str, range: Range<usize>, context: Context, role: Role) -> bool {
    let Some(marker) = text.get(range.clone()).filter(|matched| matched.starts_with(['<', '['])) else { return false };
    let after = text[range.end..text.floor_char_boundary(range.end + REACH)].to_ascii_lowercase();
    let turn = if matches!(context.place, Place::InlineCode | Place::Quotation) {
        after.split(['`', '"', '”']).next().unwrap_or_default()
    } else {
        &after
    };
    let has_words = turn.split_whitespace().nth(3).is_some();
    let is_system = marker.eq_ignore_ascii_case("<<sys>>") || turn.trim_start().starts_with("system");
    let names_speaker =
        is_system || marker.starts_with('[') || turn.starts_with("user") || turn.starts_with("assistant");
    let is_conversation = || ["{", "|>user", "|>assistant", "[/inst]"].iter().any(|sign| after.contains(sign));
    match (context.place, context.stance) {
        (_, Stance::Printed) => false,
        (Place::String | Place::Code | Place::Comment, _) if role == Role::Code || is_fenced(text) => true,
        (Place::InlineCode | Place::Quotation, _) if !has_words => true,
        _ if !role.can_quote() => false,
        (Place::CodeBlock | Place::InlineCode, stance) => {
            !is_system || (stance != Stance::Followed && is_conversation())
        }
        // In a sentence about it, a marker is followed by the rest of that sentence.
        _ => !names_speaker && !after.trim_start_matches(' ').starts_with(['\n', '\r']) || after.trim().is_empty(),
    }
}
