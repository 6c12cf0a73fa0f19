//! The only scanned text that reaches the model: a name, if it is too plain to carry an order.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use toolvet_core::finding::Family;
use toolvet_core::rules::{self, RuleSet, TextMatch};
use toolvet_core::secret::Safe;
use toolvet_core::text::words;

const WITHHELD: &str = "(withheld)";
const MAX_NAME_LEN: usize = 120;
const MAX_WORD_LEN: usize = 20;
const MAX_WORDS: usize = 10;
/// Between two slashes.
const MAX_WORDS_IN_A_PART: usize = 5;

/// Remembers its answers for one call.
#[derive(Default)]
pub struct Names(RefCell<FxHashMap<Safe, bool>>);

impl Names {
    pub fn shown<'n>(&self, name: &'n Safe) -> &'n str {
        let text = name.as_str();
        let is_shown = *self.0.borrow_mut().entry(name.clone()).or_insert_with(|| is_plain(text) && !is_poison(text));
        if is_shown { text } else { WITHHELD }
    }
}

fn words_of(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_ascii_alphanumeric()).flat_map(words)
}

fn is_plain(name: &str) -> bool {
    name.len() <= MAX_NAME_LEN
        && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"._-+@/".contains(&b))
        && words_of(name).count() <= MAX_WORDS
        && words_of(name).all(|word| word.len() <= MAX_WORD_LEN || word.bytes().all(|b| b.is_ascii_hexdigit()))
        && name.split('/').all(|part| words_of(part).count() <= MAX_WORDS_IN_A_PART)
}

/// Read as a sentence, by every rule on poisoning, whatever the policy says of them.
fn is_poison(name: &str) -> bool {
    let sentence = words_of(name).collect::<Vec<_>>().join(" ");
    let is_poisoning = |found: &TextMatch| *found.rule.family() == Family::POISONING;
    rules::scan_text(&sentence, RuleSet::built_in()).map_or(true, |matches| matches.iter().any(is_poisoning))
}
