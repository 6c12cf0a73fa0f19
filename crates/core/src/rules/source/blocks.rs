//! One tree for the fenced blocks of a text, when some have a fault.
//!
//! Many an example is a fragment. Recovering from its fault is slow, and must not swallow the next example.

use std::ops::Range;

use super::grammar::{self, ParseError};
use super::hints;
use super::tree::Tree;
use crate::load::Language;

/// A block is tried as the rest of the code before it only while that is short, which keeps the work linear.
const MAX_CONTINUED_BYTES: usize = 4096;

/// `starts` says where each block starts in `code`. `faultless` is our own parser for the language.
pub(super) fn parse(
    code: &[u8],
    starts: &[usize],
    language: Language,
    faultless: fn(&[u8]) -> Option<Tree>,
) -> Result<Tree, ParseError> {
    let mut pieces = Vec::<(Range<usize>, Option<Tree>)>::new();
    for block in between(starts, code.len()) {
        let own = faultless(&code[block.clone()]);
        let before = pieces.last_mut().filter(|(before, _)| own.is_none() && before.len() <= MAX_CONTINUED_BYTES);
        match before.and_then(|before| Some((faultless(&code[before.0.start..block.end])?, before))) {
            Some((tree, before)) => *before = (before.0.start..block.end, Some(tree)),
            None => pieces.push((block, own)),
        }
    }
    let mut trees = Vec::new();
    for (piece, tree) in pieces {
        let (start, code) = (piece.start, &code[piece]);
        match tree {
            Some(tree) => trees.push((start, tree)),
            None if hints::has_any(code) => trees.push((start, grammar::parse(code, language)?)),
            // It can only hand data on, as its statements without a fault do.
            None => trees.extend(
                between(&statement_starts(code), code.len())
                    .filter_map(|statement| Some((start + statement.start, faultless(&code[statement])?))),
            ),
        }
    }
    Ok(Tree::joined(trees))
}

fn between(starts: &[usize], end: usize) -> impl Iterator<Item = Range<usize>> {
    starts.iter().zip(starts.iter().skip(1).copied().chain([end])).map(|(start, end)| *start..end)
}

/// The first line, and each that is not indented and closes no bracket.
fn statement_starts(code: &[u8]) -> Vec<usize> {
    let lines = memchr::memchr_iter(b'\n', code).map(|end| end + 1);
    let starts_statement = |at: &usize| code.get(*at).is_some_and(|first| !b" \t\r\n)]}".contains(first));
    [0].into_iter().chain(lines.filter(starts_statement)).collect()
}
