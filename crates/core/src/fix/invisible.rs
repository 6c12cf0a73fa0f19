//! Removes the invisible characters of a text.

use std::ops::Range;

use crate::finding::{Hit, ProposedFix, Replacement};
use crate::model::{ArtifactKind, ArtifactLayout};
use crate::text::{Hidden, hidden_chars};

/// Finding each in the file takes a pass over its text.
const MAX_RUNS: usize = 1000;
const MAX_ROUNDS: usize = 8;

pub(super) fn remove<'a>(hit: &Hit<'a>) -> Option<ProposedFix<'a>> {
    let artifact = hit.artifact;
    // A catalog is a record: the server would go on sending what was taken out of it.
    let is_advertised = ArtifactKind::OFFERED.contains(&artifact.kind)
        || (artifact.kind == ArtifactKind::Server && !artifact.is_configured);
    if is_advertised || artifact.kind.layout() == ArtifactLayout::Code {
        return None;
    }
    let runs = runs(hit.node.text()).filter(|runs| (1..=MAX_RUNS).contains(&runs.len()))?;
    let replacements = runs.into_iter().map(|part| Replacement { node: hit.node, part, text: String::new() });
    // In a command, in code or in a key, such a character decides what runs.
    let is_safe = artifact.field(hit.node).role.is_prose() && !hit.node.is_key();
    ProposedFix::replacing("Remove the invisible characters", is_safe, replacements.collect())
}

/// A joiner that belonged to its neighbour is invisible once that is gone, so it takes several rounds.
fn runs(text: &str) -> Option<Vec<Range<usize>>> {
    let mut kept: Vec<(usize, char)> = text.char_indices().collect();
    let mut removed = Vec::<Range<usize>>::new();
    for _ in 0..MAX_ROUNDS {
        let rest: String = kept.iter().map(|(_, c)| c).collect();
        let hidden = hidden_chars(&rest).filter(|(_, c, class)| *class != Hidden::TerminalEscape && !c.is_whitespace());
        let (mut hidden, mut offset) = (hidden.map(|(at, ..)| at).peekable(), 0);
        if hidden.peek().is_none() {
            removed.sort_by_key(|run| run.start);
            let touching = removed.chunk_by(|run, next| run.end == next.start);
            return Some(touching.map(|runs| runs[0].start..runs[runs.len() - 1].end).collect());
        }
        kept.retain(|(at, c)| {
            let is_hidden = hidden.next_if_eq(&offset).is_some();
            removed.extend(is_hidden.then(|| *at..at + c.len_utf8()));
            offset += c.len_utf8();
            !is_hidden
        });
    }
    None
}
