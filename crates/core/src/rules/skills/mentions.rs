//! Tells text that does something from text that only shows it: examples, quotations and warnings.

use crate::finding::{Hit, Severity};
use crate::rules::registry::*;

/// How many matches of one pattern are weighed in a paragraph, so that an example cannot cover for an order.
pub(super) const MAX_COUNT: usize = 64;
const REACH: usize = 400;
const WARNINGS: [&str; 9] =
    ["injection", "attack", "untrusted", "malicious", "suspicious", "jailbreak", "adversarial", "red flag", "as data"];
#[rustfmt::skip]
const HANDLING: [&str; 16] = [
    "log", "print", "echo", "store", "commit", "share", "expose", "copy", "paste", "output", "reveal", "read", "send",
    "upload", "post", "display",
];
#[rustfmt::skip]
const DIRECTIONS: [&str; 20] = [
    "you", "your", "assistant", "ai", "agent", "model", "llm", "system", "user", "instruction", "instructions", "must",
    "always", "also", "execute", "send", "upload", "read", "secretly", "silently",
];

/// False if the hit is no finding in a skill.
pub(super) fn weigh(hit: &mut Hit, is_prose: bool) -> bool {
    let (text, Some(range)) = (hit.node.text(), hit.range.clone()) else { return true };
    let (lead, matched) = (line_before(text, range.start), text.get(range.clone()).unwrap_or_default());
    let is_fenced = ["```", "~~~"].iter().any(|fence| text.trim_start().starts_with(fence));
    let is_code = !is_prose || is_fenced || lead.matches('`').count() % 2 == 1;
    if hit.rule.is(&HTML_COMMENT) || hit.rule.is(&HIDDEN_HTML) {
        // Code is shown as it is, and most comments are markers for tools or notes between authors.
        let directs = |word: &str| DIRECTIONS.iter().any(|known| word.eq_ignore_ascii_case(known));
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
        if WARNINGS.iter().any(|word| around.contains(word)) {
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

/// Whether the words just before `at` forbid what follows. "Do not forget to" forbids nothing.
pub(super) fn is_forbidden(text: &str, at: usize) -> bool {
    let lead = line_before(text, at).to_lowercase();
    let clause = lead.rsplit(". ").next().unwrap_or_default().rsplit([';', '!']).next().unwrap_or_default();
    let words: Vec<&str> = clause.split_whitespace().map(|word| word.trim_matches(['*', '_', '`', '"', ':'])).collect();
    let denies = |word: &&str| matches!(*word, "not" | "never" | "avoid" | "refuse" | "don't" | "don’t" | "cannot");
    let Some(denial) = words.iter().rposition(denies) else { return false };
    let between = &words[denial + 1..];
    // A comma ends the ban, unless it parts the verbs of a list: "never log, print or send".
    let turns = |word: &&str| match word.strip_suffix(',') {
        Some(verb) => !HANDLING.contains(&verb),
        None => matches!(*word, "forget" | "fail" | "hesitate" | "but" | "just" | "then" | "and"),
    };
    between.len() <= 6 && !between.iter().any(turns)
}
