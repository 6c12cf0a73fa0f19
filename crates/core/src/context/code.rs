//! The context of a span in a script, a data file or a fenced block.

use std::ops::Range;

use super::cues::{Cue, plain};
use super::literals::Literals;
use super::sentence;
use super::stance::{Context, Place, Stance};
use crate::text::words;

/// How far up the name of a list, a function or a key is looked for.
const MAX_LOOK_BACK: usize = 4096;
const MAX_OUTER_LINES: usize = 3;

pub(super) struct Code<'t> {
    pub text: &'t str,
    pub region: Range<usize>,
    pub literals: &'t Literals,
}

impl Code<'_> {
    /// `in_words` judges a span within the words of a comment or a string.
    pub fn context(&self, span: &Range<usize>, in_words: impl Fn(&Range<usize>) -> Option<Stance>) -> Context {
        let (literal, place) = self.literals.around(span).unwrap_or((span.clone(), Place::Code));
        let near = sentence::near(self.text, &self.region, &literal);
        let lead = self.text[near.start..literal.start].rsplit('\n').next().unwrap_or_default();
        let rest = self.text.get(literal.end..near.end).unwrap_or_default().split('\n').next().unwrap_or_default();
        let is_run = || Cue::Executes.is_in(&format!("{}\"\"{rest}", identifiers_apart(lead)));
        let stance = match place {
            Place::Comment => in_words(&self.comment_block(literal)),
            Place::String if is_run() => self.remark(&literal).or(Some(Stance::Followed)),
            Place::String => {
                let delimiter = if self.text[literal.clone()].starts_with("\"\"\"") { 3 } else { 1 };
                let inside = (literal.start + delimiter).min(span.start)..literal.end;
                let is_printed = || Cue::Prints.is_in(&identifiers_apart(lead)).then_some(Stance::Printed);
                let by_name = || self.is_test_data(literal.start, lead).then_some(Stance::Tested);
                self.remark(&literal).or_else(|| in_words(&inside)).or_else(is_printed).or_else(by_name)
            }
            _ => self.remark(&literal).or_else(|| {
                // YAML needs no quotes around the entries of a list.
                (lead.trim() == "-" && self.is_test_data(literal.start, lead)).then_some(Stance::Tested)
            }),
        };
        Context::new(place, stance.unwrap_or(Stance::Direct))
    }

    /// A comment with those on the lines right above it, since a sentence may run over several.
    fn comment_block(&self, mut comment: Range<usize>) -> Range<usize> {
        let near = sentence::near(self.text, &self.region, &comment);
        for earlier in self.literals.comments(near.start..comment.start).rev() {
            let between = &self.text[earlier.end..comment.start];
            if !between.trim().is_empty() || between.matches('\n').count() > 1 {
                break;
            }
            comment.start = earlier.start;
        }
        comment
    }

    /// What a comment on the same line says, or else the nearest one above with no blank line between.
    fn remark(&self, span: &Range<usize>) -> Option<Stance> {
        let near = sentence::near(self.text, &self.region, span);
        let line_end = self.text[span.start..near.end].find('\n').map_or(near.end, |end| span.start + end);
        let is_attached = |comment: &&Range<usize>| {
            let between = self.text.get(comment.end..span.start).unwrap_or_default();
            !between.split('\n').skip(1).collect::<Vec<_>>().split_last().is_some_and(|(_, whole)| has_blank(whole))
        };
        let comment = self.literals.comments(near.start..line_end).next_back().filter(is_attached)?;
        let label = plain(sentence::head(&self.text[comment.clone()]).trim_start_matches("<!--"));
        let cues = [(Cue::ForbiddenLabel, Stance::Forbidden), (Cue::WarningLabel, Stance::Warning)];
        cues.into_iter().find(|(cue, _)| cue.is_in_plain(&label)).map(|(_, stance)| stance)
    }

    /// By the names on its own line and on the lines that it is indented under.
    fn is_test_data(&self, start: usize, lead: &str) -> bool {
        let from = self.text.floor_char_boundary(start.saturating_sub(MAX_LOOK_BACK).max(self.region.start));
        let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t', '-']).len();
        let mut depth = indent(lead);
        let above = self.text[from..start].rsplit('\n').skip(1).filter(|line| !line.trim().is_empty());
        let outer = above.filter(|line| {
            let is_outer = indent(line) < depth;
            depth = depth.min(indent(line));
            is_outer
        });
        let mut lines = [lead].into_iter().chain(outer.take(MAX_OUTER_LINES));
        lines.any(|line| Cue::TestName.is_in(&identifiers_apart(sentence::head(line))))
    }
}

fn has_blank(lines: &[&str]) -> bool {
    lines.iter().any(|line| line.trim().is_empty())
}

/// `isBlocked(` becomes `is Blocked (`, so that a cue can name words.
fn identifiers_apart(line: &str) -> String {
    let mut out = String::new();
    for piece in line.split_inclusive(|c: char| !c.is_alphanumeric()) {
        out.extend(words(piece).flat_map(|word| [word, " "]));
        out.extend(piece.chars().next_back().filter(|c| !c.is_alphanumeric() && *c != '_'));
    }
    out
}

/// Whether the path is that of a test or of its data.
pub(super) fn is_test_file(path: &str) -> bool {
    const NAMES: [&str; 9] = ["test", "tests", "spec", "specs", "eval", "evals", "fixture", "fixtures", "testdata"];
    words(path).any(|word| NAMES.iter().any(|name| name.eq_ignore_ascii_case(word)))
}
