//! A field that differs, as a word diff to read.

use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::difference::Difference;
use super::meaning::Meaning;
use super::value::{Form, Value};
use super::wording::Wording;
use crate::secret::{Context, Redactor, Safe};

/// Past this many words on a side a text is shown as replaced whole: the diff is quadratic at worst.
const MAX_WORDS: usize = 2000;
const CONTEXT_WORDS: usize = 12;
const MAX_PIECE_LEN: usize = 4000;

#[derive(Clone, Serialize)]
pub struct FieldChange {
    pub field: Safe,
    pub meaning: Meaning,
    /// What happened, as in "now marked destructive".
    pub label: Safe,
    /// The same, to complete "one tool …".
    #[serde(skip)]
    pub predicate: Safe,
    /// Whether the edits add nothing to that.
    #[serde(skip)]
    pub says_all: bool,
    /// Leaving out the insertions gives the old value, and leaving out the deletions the new one.
    pub edits: Vec<(Edit, Safe)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Edit {
    Keep,
    Delete,
    Insert,
}

impl FieldChange {
    /// As `git diff --word-diff` writes it.
    pub fn inline(&self) -> String {
        let piece = |(edit, text): &(Edit, Safe)| match edit {
            Edit::Keep => text.to_string(),
            Edit::Delete => format!("[-{text}-]"),
            Edit::Insert => format!("{{+{text}+}}"),
        };
        self.edits.iter().map(piece).collect()
    }
}

/// A value on one line. What is not stored is told apart by the start of its digest.
fn rendered(value: &Value, is_nested: bool, redactor: &Redactor) -> String {
    let nested = |value| rendered(value, true, redactor);
    match &value.form {
        Form::Literal(text) => (*text).into(),
        Form::Text { shown, has_digest } => {
            let suffix = if *has_digest {
                format!("{}#{:.8}", if shown.is_empty() { "value " } else { " " }, value.digest.to_string())
            } else {
                String::new()
            };
            let text = format!("{}{suffix}", redactor.mask(shown, Context::default()));
            if is_nested || text.is_empty() { format!("\"{text}\"") } else { text }
        }
        Form::List(items) => format!("[{}]", items.iter().map(nested).collect::<Vec<_>>().join(", ")),
        Form::Map(members) => {
            let members =
                members.iter().map(|(key, value)| format!("{}: {}", rendered(key, false, redactor), nested(value)));
            format!("{{{}}}", members.collect::<Vec<_>>().join(", "))
        }
    }
}

impl Difference<'_> {
    pub fn shown(&self, meaning: Meaning, wording: &Wording, redactor: &Redactor) -> FieldChange {
        let sides = |is_nested| {
            [self.old, self.new].map(|side| side.map_or(String::new(), |value| rendered(value, is_nested, redactor)))
        };
        // `true` and `"true"` differ only in their quotes.
        let [before, after] =
            Some(sides(false)).filter(|[before, after]| before != after).unwrap_or_else(|| sides(true));
        let edits = word_edits(&before, &after)
            .into_iter()
            .map(|(edit, text)| (edit, redactor.shortened(&text, MAX_PIECE_LEN)));
        let steps = self.route.iter().map(|key| if key.len() > 200 { "…" } else { key });
        FieldChange {
            field: redactor.safe(&steps.collect::<Vec<_>>().join(".")),
            meaning,
            label: redactor.safe(&wording.label),
            predicate: redactor.safe(&wording.predicate),
            says_all: wording.says_all,
            edits: edits.collect(),
        }
    }
}

/// Words, runs of white space, and the punctuation of a rendered list or map.
fn tokens(text: &str) -> Vec<&str> {
    let class = |b: &u8| if b.is_ascii_whitespace() { 0 } else { 1 + usize::from(b",[]{}".contains(b)) };
    let runs = text.as_bytes().chunk_by(|a, b| class(a) == class(b) && class(a) != 2);
    runs.filter_map(|run| str::from_utf8(run).ok()).collect()
}

fn word_edits(before: &str, after: &str) -> Vec<(Edit, String)> {
    let (old, new) = (tokens(before), tokens(after));
    let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let (old_middle, new_middle) = (&old[head..old.len() - tail], &new[head..new.len() - tail]);
    let operations = match old_middle.len().max(new_middle.len()) {
        ..=MAX_WORDS => capture_diff_slices(Algorithm::Patience, old_middle, new_middle)
            .iter()
            .map(|operation| operation.as_tag_tuple())
            .collect(),
        _ => vec![(DiffTag::Replace, 0..old_middle.len(), 0..new_middle.len())],
    };

    let mut edits = vec![(Edit::Keep, shortened(&old[..head], false, true))];
    let (mut deleted, mut inserted) = (String::new(), String::new());
    for (tag, from, to) in operations {
        // A lone space that two changes have in common would only break them into crumbs.
        if tag == DiffTag::Equal && !old_middle[from.clone()].concat().trim().is_empty() {
            let changed = [(Edit::Delete, std::mem::take(&mut deleted)), (Edit::Insert, std::mem::take(&mut inserted))];
            edits.extend(changed.into_iter().chain([(Edit::Keep, shortened(&old_middle[from], true, true))]));
        } else {
            deleted.extend(old_middle[from].iter().copied());
            inserted.extend(new_middle[to].iter().copied());
        }
    }
    edits.extend([
        (Edit::Delete, deleted),
        (Edit::Insert, inserted),
        (Edit::Keep, shortened(&old[old.len() - tail..], true, false)),
    ]);
    edits.retain(|(_, text)| !text.is_empty());
    edits
}

/// Unchanged text, cut down to the words next to a change.
fn shortened(tokens: &[&str], keeps_start: bool, keeps_end: bool) -> String {
    let [start, end] = [keeps_start, keeps_end].map(|keeps| if keeps { 2 * CONTEXT_WORDS } else { 0 });
    if tokens.len() <= start + end + 8 {
        return tokens.concat();
    }
    format!("{} … {}", tokens[..start].concat().trim_end(), tokens[tokens.len() - end..].concat().trim_start())
        .replace("  ", " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_changes_join_and_each_side_can_be_rebuilt() {
        let (before, after) = ("Finds old notes by title.", "Finds all shared pages by title.");
        let edits = word_edits(before, after);
        assert_eq!(
            edits.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>(),
            ["Finds ", "old notes", "all shared pages", " by title."]
        );
        let without = |dropped| {
            edits.iter().filter(|(edit, _)| *edit != dropped).map(|(_, text)| text.as_str()).collect::<String>()
        };
        assert_eq!([without(Edit::Insert), without(Edit::Delete)], [before, after]);
    }
}
