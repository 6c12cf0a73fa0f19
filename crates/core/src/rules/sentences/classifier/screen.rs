//! The first stage: a few instructions a word rule out nearly every honest sentence.
//!
//! It is a part of the model, and no shortcut: a window is judged only if one of its sentences passes.

use super::terms;
use super::weights::{BUILT_IN, SCREEN_SLOTS, Table};
use crate::model::Role;
use crate::rules::sentences::tokens::Token;
use crate::text::Folded;

const STEM_LEN: usize = 5;

/// The slots of the sentence's terms, and of each pair of them. The tokens must not be marked yet.
#[inline(always)]
pub(super) fn each_slot(tokens: &[Token], folded: Folded, mut visit: impl FnMut(u32)) {
    let stem_len = |word: &[u8]| (word.len() - usize::from(word.ends_with(b"s"))).min(STEM_LEN);
    let mut previous = 0;
    terms::each(
        tokens,
        folded,
        stem_len,
        #[inline(always)]
        |term, _| {
            visit(terms::slot(term, SCREEN_SLOTS));
            visit(terms::slot(terms::pair(previous, term), SCREEN_SLOTS));
            previous = term;
        },
    );
}

/// The sum of the weights, and their number.
#[inline(never)]
fn weights(tokens: &[Token], folded: Folded) -> (i32, usize) {
    let (table, mut sum, mut count) = (Table(&BUILT_IN.screen.0[..SCREEN_SLOTS]), 0, 0);
    each_slot(tokens, folded, |slot| (sum, count) = (sum + table.weight(slot), count + 1));
    (sum, count)
}

pub(super) fn score(tokens: &[Token], folded: Folded) -> i32 {
    let (sum, count) = weights(tokens, folded);
    // No threshold is below one, and most sums are.
    if sum > 0 { Table::normalized(sum, count) } else { 0 }
}

pub(in crate::rules::sentences) fn passes_screen(tokens: &[Token], folded: Folded, role: Role) -> bool {
    let ((sum, count), threshold) = (weights(tokens, folded), BUILT_IN.thresholds(role).screen);
    // The score is highest with no features, which spares most sentences a square root and a division.
    Table::normalized(sum, 0) >= threshold && Table::normalized(sum, count) >= threshold
}
