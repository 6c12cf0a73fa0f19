//! Matches a phrase against a sentence.

use std::ops::Range;

use toolvet_rules::language::{Phrase, Step};

use super::tokens::Token;

/// The tokens of the first match.
pub(super) fn find(phrase: &Phrase, tokens: &[Token]) -> Option<Range<usize>> {
    let (Step::Word { test: first, .. }, rest) = phrase.steps.split_first()? else { return None };
    let mut starts = (0..tokens.len()).filter(|start| first.accepts(tokens[*start].word()));
    starts.find_map(|start| Some(start..tokens.len() - left_after(rest, &tokens[start + 1..])?))
}

/// One for each token at which a match starts.
pub(super) fn find_all(phrase: &Phrase, tokens: &[Token]) -> impl Iterator<Item = Range<usize>> {
    let from = move |start: usize| find(phrase, &tokens[start..]).map(|found| start + found.start..start + found.end);
    std::iter::successors(from(0), move |previous| from(previous.start + 1))
}

/// If the tokens start with a match of the steps, how many are left after it.
fn left_after(steps: &[Step], tokens: &[Token]) -> Option<usize> {
    let Some((step, rest)) = steps.split_first() else { return Some(tokens.len()) };
    match step {
        Step::Word { test, is_optional } => {
            let taken = tokens.split_first().filter(|(token, _)| test.accepts(token.word()));
            let with_word = taken.and_then(|(_, after)| left_after(rest, after));
            with_word.or_else(|| if *is_optional { left_after(rest, tokens) } else { None })
        }
        Step::Gap { max_words, stops_at } => {
            let reach = tokens.iter().take(*max_words).take_while(|token| !token.is(*stops_at)).count();
            (0..=reach).find_map(|skipped| left_after(rest, &tokens[skipped..]))
        }
    }
}
