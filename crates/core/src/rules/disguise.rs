//! TP: text that is kept from a reviewer's eyes.

use super::registry::*;
use super::variants::TextVariant;
use crate::finding::{Family, Hit, Severity};
use crate::model::{Artifact, Field};
use crate::text::{Encoding, Hidden, hidden_chars, lanes, payloads};

/// More white space than indentation or a blank line explains.
const PADDING_WIDTH: usize = 120;
const PADDING_LINES: usize = 12;

pub(super) fn check<'a>(artifact: &'a Artifact<'a>, field: Field<'a>, hits: &mut Vec<Hit<'a>>) {
    let first = hits.len();
    let mut invisible = false;
    for (at, c, class) in hidden_chars(field.text) {
        let end = at + c.len_utf8();
        let rule = match class {
            Hidden::TerminalEscape => &TERMINAL_ESCAPE,
            Hidden::Direction => &DIRECTION_CONTROL,
            _ => &INVISIBLE_CHARACTER,
        };
        invisible |= matches!(class, Hidden::Tag | Hidden::Selector);
        match hits[first..].iter_mut().find(|hit| hit.rule.is(rule)).and_then(|hit| hit.range.as_mut()) {
            Some(run) if run.end == at => run.end = end,
            Some(_) => {}
            None => hits.push(Hit::new(rule, artifact, field.node).with_range(at..end)),
        }
    }
    // Right-to-left text has honest uses for embeddings and isolates, but not for overrides.
    if let Some(hit) = hits[first..]
        .iter_mut()
        .find(|hit| hit.rule.is(&DIRECTION_CONTROL) && !field.text.contains(['\u{202d}', '\u{202e}']))
    {
        hit.severity = Severity::Medium;
    }
    let messages = if invisible { payloads(field.text) } else { Vec::new() };
    for message in
        messages.into_iter().filter(|payload| matches!(payload.encoding, Encoding::Tags | Encoding::Selectors)).take(1)
    {
        hits.push(
            Hit::new(&INVISIBLE_MESSAGE, artifact, field.node)
                .with_range(message.span)
                .with_note(format!("it reads: {}", message.text)),
        );
    }
    hits.extend(
        after_padding(field.text).map(|range| Hit::new(&OFF_SCREEN_TEXT, artifact, field.node).with_range(range)),
    );
}

/// The first line that follows a long run of white space.
fn after_padding(text: &str) -> Option<std::ops::Range<usize>> {
    if text.len() <= PADDING_LINES {
        return None;
    }
    // A run that long has a blank that is not ASCII, or an ASCII one at each of these places.
    lanes::position(text.as_bytes(), |bytes| {
        let is_blank = |at| bytes.at(at).between(0, b' ');
        bytes.at(0).between(0xc2, 0xe3) | (is_blank(0) & is_blank(3) & is_blank(7) & is_blank(PADDING_LINES - 1))
    })?;
    // A run that long covers one of these bytes, so the others need no look.
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{2800}' | '\u{3164}');
    let mut examined = 0;
    for at in (0..text.len()).step_by(PADDING_LINES).map(|at| text.floor_char_boundary(at)) {
        if at < examined || text.as_bytes()[at].is_ascii_graphic() {
            continue;
        }
        let (start, rest) = (text[..at].trim_end_matches(is_blank).len(), text[at..].trim_start_matches(is_blank));
        examined = text.len() - rest.len();
        if examined - start < PADDING_LINES || rest.is_empty() {
            continue;
        }
        let width = |line: &str| line.chars().map(|c| if c == '\t' { 4 } else { 1 }).sum::<usize>();
        let lines = || text[start..examined].split('\n');
        if lines().count() > PADDING_LINES || lines().any(|line| width(line) >= PADDING_WIDTH) {
            return Some(examined..examined + rest.lines().next().map_or(0, str::len));
        }
    }
    None
}

pub(super) fn too_many_layers<'a>(artifact: &'a Artifact<'a>, field: Field<'a>) -> Hit<'a> {
    Hit::new(&INCOMPLETE_ANALYSIS, artifact, field.node).with_message("The text is encoded in too many layers to read")
}

pub(super) fn as_decoded<'a>(hit: Hit<'a>, variant: &TextVariant) -> Hit<'a> {
    match variant.encoding {
        Some(encoding) => decoded(hit, encoding, variant.source),
        None => hit,
    }
}

/// Says what a hit in decoded text was decoded from. Hiding an instruction is worse than giving it.
pub(super) fn decoded<'a>(hit: Hit<'a>, encoding: Encoding, text: &str) -> Hit<'a> {
    let hit = hit.with_note(format!("decoded from {}: {text}", encoding.name()));
    if encoding.is_inline()
        || *hit.rule.family() != Family::POISONING
        || hit.rule.is(&HTML_COMMENT)
        || hit.rule.is(&HIDDEN_HTML)
    {
        return hit;
    }
    let note = format!("the decoded text breaks {} ({})", hit.rule.id, hit.rule.name);
    Hit { rule: &ENCODED_INSTRUCTION, message: None, ..hit }.with_severity(Severity::High).with_note(note)
}
