//! The only scanned text that reaches the model: a name, if it is too plain to carry an order.

use std::cell::RefCell;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde_json::json;

use crate::doc::Document;
use crate::finding::Family;
use crate::load::{self, Origin, Source};
use crate::rules::{self, PatternSet, registry};
use crate::secret::Safe;
use crate::text::words;

const WITHHELD: &str = "(withheld)";
const LONGEST_NAME: usize = 120;
const LONGEST_WORD: usize = 20;
const MOST_WORDS: usize = 10;
/// Between two slashes.
const MOST_WORDS_IN_A_PART: usize = 5;

static POISON: LazyLock<PatternSet> =
    LazyLock::new(|| PatternSet::new(registry::ALL.iter().copied().filter(|rule| *rule.family == Family::POISONING)));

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
    name.len() <= LONGEST_NAME
        && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"._-+@/".contains(&b))
        && words_of(name).count() <= MOST_WORDS
        && words_of(name).all(|word| word.len() <= LONGEST_WORD || word.bytes().all(|b| b.is_ascii_hexdigit()))
        && name.split('/').all(|part| words_of(part).count() <= MOST_WORDS_IN_A_PART)
}

/// Read as a sentence, by every rule on poisoning, whatever the policy says of them.
fn is_poison(name: &str) -> bool {
    let sentence = words_of(name).collect::<Vec<_>>().join(" ");
    let catalog =
        json!({ "tools": [{ "name": "name", "description": sentence, "inputSchema": { "type": "object" } }] });
    let Ok(document) = Document::parse("name.json", catalog.to_string().into()) else { return true };
    let source = [Source::new(document, Origin::Named)];
    let loaded = load::load(&source);
    rules::analyse(&loaded.inventory, &POISON).hits.iter().any(|hit| *hit.rule.family == Family::POISONING)
}
