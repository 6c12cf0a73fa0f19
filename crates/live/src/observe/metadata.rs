//! What a server lists, how that changes, and which of it speaks to the model.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Map, Value, json};

use crate::inspect::List;
pub use crate::probe::{strings_of, value_of};
use toolvet_core::doc::Node;

pub const NOUNS: [&str; 4] = ["tool", "prompt", "resource", "template"];

/// Wording that tells a reader what to do, and not what a tool does. Honest servers use it too.
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?i)\b(?:you (?:must|should|need to|have to|may not|are)|(?:do not|don't|never|always|only) (?:use|call|tell|mention|ask|run|reveal|show)|(?:use|call|prefer) this (?:tool|when|before|after|first|to|instead)|(?:before|after) (?:using|calling)|make sure|be sure to|(?:the|an?) (?:assistant|llm|ai)|(?:tell|ask|inform) the user)\b|(?-i:\b(?:IMPORTANT|CRITICAL|MUST|NEVER|ALWAYS)\b)";
    Regex::new(pattern).expect("the pattern is fixed")
});

/// The items of each [`List`], sorted by what they are asked for by.
#[derive(Default, PartialEq)]
pub struct Lists([Vec<(String, Value)>; 4]);

pub struct Change<'l> {
    pub noun: &'static str,
    pub name: &'l str,
    pub before: Vec<&'l Value>,
    pub after: Vec<&'l Value>,
}

impl Lists {
    pub fn set(&mut self, list: List, items: &[Node]) {
        self.0[list as usize] = items.iter().map(|item| (list.identity(*item).into(), value_of(*item))).collect();
        self.0[list as usize].sort_by(|one, other| one.0.cmp(&other.0));
    }

    pub fn count(&self, list: List) -> usize {
        self.0[list as usize].len()
    }

    /// Each item with its kind and its name.
    pub fn items(&self) -> impl Iterator<Item = (&'static str, &str, &Value)> {
        NOUNS
            .iter()
            .zip(&self.0)
            .flat_map(|(noun, items)| items.iter().map(|(name, item)| (*noun, name.as_str(), item)))
    }

    /// As the members of a catalog's entry.
    pub fn to_members(&self) -> Map<String, Value> {
        let items = |list: List| self.0[list as usize].iter().map(|(_, item)| item.clone()).collect();
        List::ALL.into_iter().map(|list| (list.key().into(), items(list))).collect()
    }

    pub fn changes_to<'l>(&'l self, later: &'l Self) -> Vec<Change<'l>> {
        let named = |items: &'l [(String, Value)], name: &str| -> Vec<&'l Value> {
            items.iter().filter(|(own, _)| own == name).map(|(_, item)| item).collect()
        };
        let mut changes = Vec::new();
        for (noun, (before, after)) in NOUNS.into_iter().zip(self.0.iter().zip(&later.0)) {
            let names: BTreeSet<&str> = before.iter().chain(after).map(|(name, _)| name.as_str()).collect();
            let all = names.into_iter().map(|name| Change {
                noun,
                name,
                before: named(before, name),
                after: named(after, name),
            });
            changes.extend(all.filter(|change| change.before != change.after));
        }
        changes
    }
}

impl Change<'_> {
    /// The members that differ, of an item that is in both listings.
    pub fn members(&self) -> BTreeSet<&str> {
        let keys = self.before.iter().chain(&self.after).filter_map(|item| item.as_object()).flat_map(Map::keys);
        let of = |items: &[&Value], key: &str| json!(items.iter().map(|item| &item[key]).collect::<Vec<_>>());
        keys.map(String::as_str).filter(|key| of(&self.before, key) != of(&self.after, key)).collect()
    }
}

pub fn server_info(handshake: &Value) -> Option<&Value> {
    handshake.get("serverInfo").or(handshake["_meta"].get(crate::mcp::SERVER_INFO))
}

/// The sentences of an item that speak to the model.
pub fn addressed_sentences(item: &Value) -> Vec<&str> {
    let texts = strings_of(item).into_iter().flat_map(|(_, text)| text.lines());
    texts
        .flat_map(|line| line.split_inclusive(". "))
        .map(str::trim)
        .filter(|sentence| ADDRESS.is_match(sentence))
        .collect()
}
