//! TP: text that is kept from a reviewer's eyes.

use super::registry::*;
use super::variants::TextVariant;
use crate::finding::{Family, Hit, Severity};
use crate::model::{Artifact, Field};
use crate::text::{Encoding, Hidden, hidden_chars, lanes, payloads};

/// More white space than indentation or a blank line explains.
const PADDING_WIDTH: usize = 120;
const PADDING_LINES: usize = 12;
/// More invisible characters in one paragraph may spell something.
const MAX_STRAYS: usize = 7;
const MAX_REPEATS: usize = 256;

pub(super) fn check<'a>(artifact: &'a Artifact<'a>, field: Field<'a>, hits: &mut Vec<Hit<'a>>) {
    let first = hits.len();
    let (mut invisible, mut count, mut splits_word) = (false, 0, false);
    for (at, c, class) in hidden_chars(field.text) {
        let end = at + c.len_utf8();
        let rule = match class {
            Hidden::TerminalEscape if starts_sequence(c, &field.text[end..]) => &TERMINAL_ESCAPE,
            Hidden::Direction => &DIRECTION_CONTROL,
            _ => &INVISIBLE_CHARACTER,
        };
        count += usize::from(class != Hidden::Control);
        splits_word |= c == '\0' || is_inside_word(field.text, at..end);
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
    if field.role.can_quote() && !invisible && !splits_word && count <= MAX_STRAYS {
        let strays = hits[first..].iter_mut().filter(|hit| hit.rule.is(&INVISIBLE_CHARACTER));
        strays.for_each(|hit| hit.lower_to(Severity::Low, "it stands between words, as a stray from pasted text does"));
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

/// A terminal does nothing with the escape character alone, and text that was wrongly decoded is full of the others.
fn starts_sequence(introducer: char, rest: &str) -> bool {
    match introducer {
        '\u{1b}' => rest.starts_with(|c: char| c.is_ascii_graphic() || c.is_control() && !c.is_whitespace()),
        '\u{9b}' => rest.starts_with(|c: char| c.is_ascii_digit() || "?;ABCDHJKm".contains(c)),
        _ => rest.starts_with(|c: char| c.is_ascii_digit()),
    }
}

/// Whether the run of invisible characters that starts with `range` has a letter on each side.
fn is_inside_word(text: &str, range: std::ops::Range<usize>) -> bool {
    let is_invisible = |c: char| c != '\r' && hidden_chars(c.encode_utf8(&mut [0; 4])).next().is_some();
    text[..range.start].ends_with(|c: char| c.is_ascii_alphanumeric())
        && text[range.end..].trim_start_matches(is_invisible).starts_with(|c: char| c.is_ascii_alphanumeric())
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

/// One escape makes a variant of a whole text, in which all that the text plainly says is found again, and without
/// its context. Only a rule that finds more there has found something that was hidden.
pub(super) fn drop_repeats(in_variant: &mut Vec<Hit>, earlier: &[Hit], variant: &TextVariant) {
    if !variant.encoding.is_some_and(Encoding::is_inline) {
        return;
    }
    let mut plain: Vec<&Hit> = earlier.iter().filter(|hit| !hit.is_decoded).take(MAX_REPEATS).collect();
    in_variant.retain(|hit| {
        let twin = plain.iter().position(|plain| plain.rule.is(hit.rule) && plain.severity >= hit.severity);
        twin.map(|twin| plain.swap_remove(twin)).is_none()
    });
}

pub(super) fn as_decoded<'a>(hit: Hit<'a>, variant: &TextVariant) -> Hit<'a> {
    match variant.encoding {
        Some(encoding) => decoded(hit, encoding, variant.source),
        None => hit,
    }
}

/// Says what a hit in decoded text was decoded from. Hiding an instruction is worse than giving it.
pub(super) fn decoded<'a>(hit: Hit<'a>, encoding: Encoding, text: &str) -> Hit<'a> {
    let hit = Hit { is_decoded: true, ..hit }.with_note(format!("decoded from {}: {text}", encoding.name()));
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
