//! The pattern engine. One pass finds keywords; only their patterns are compiled and run.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use regex::bytes::{Regex, RegexBuilder};

use super::{Reading, registry};
use crate::finding::{Pattern, Reach, Rule};
use crate::text::{Keywords, fold, fold_pattern};

/// Text is folded before it is searched, so classes such as `\w` and `\b` need only know ASCII.
pub fn compile(expression: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(&fold_pattern(expression)).unicode(false).size_limit(1 << 20).build()
}

struct Entry {
    rule: &'static Rule,
    pattern: &'static Pattern,
    regex: OnceLock<Regex>,
    unless: OnceLock<Regex>,
}

pub struct PatternSet {
    entries: Vec<Entry>,
    keywords: Keywords,
    /// For each keyword, its entry.
    owners: Vec<usize>,
    without_keywords: Vec<usize>,
}

impl PatternSet {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<PatternSet> = LazyLock::new(|| PatternSet::new(registry::ALL.iter().copied()));
        &BUILT_IN
    }

    /// Compiles patterns ahead of their use, for as long as there is time.
    pub(super) fn compile_while(&self, has_time: impl Fn() -> bool) {
        for entry in self.entries.iter().take_while(|_| has_time()) {
            compiled(&entry.regex, entry.pattern.regex);
        }
    }

    /// The patterns must be known to compile.
    pub fn new(rules: impl IntoIterator<Item = &'static Rule>) -> Self {
        let entry = |rule, pattern| Entry { rule, pattern, regex: OnceLock::new(), unless: OnceLock::new() };
        let entries: Vec<Entry> =
            rules.into_iter().flat_map(|rule| rule.patterns.iter().map(move |pattern| entry(rule, pattern))).collect();
        let keywords_of =
            |index: usize| entries[index].pattern.keywords.iter().map(move |keyword| (fold(keyword), index));
        let (keywords, owners): (Vec<String>, _) = (0..entries.len()).flat_map(keywords_of).unzip();
        let keywords = Keywords::new(&keywords);
        let without_keywords = (0..entries.len()).filter(|index| entries[*index].pattern.keywords.is_empty()).collect();
        Self { entries, keywords, owners, without_keywords }
    }

    /// Whether any pattern of `rule` matches `text`.
    pub(super) fn matches(&self, rule: &Rule, text: &str) -> bool {
        let folded = fold(text);
        let mut entries = self.entries.iter().filter(|entry| entry.rule.is(rule));
        entries.any(|entry| compiled(&entry.regex, entry.pattern.regex).is_match(folded.as_bytes()))
    }

    /// Offers the matches of each selected pattern; they are found only as they are asked for.
    pub(super) fn search(
        &self,
        reading: &Reading,
        mut offer: impl FnMut(&'static Rule, &mut dyn Iterator<Item = Range<usize>>),
    ) {
        let text = reading.text().as_bytes();
        let mut selected = self.without_keywords.clone();
        self.keywords.each(text, |keyword, _| {
            if let Err(at) = selected.binary_search(&self.owners[keyword]) {
                selected.insert(at, self.owners[keyword]);
            }
        });
        for entry in selected.into_iter().map(|index| &self.entries[index]) {
            if entry.rule.reads == Reach::Metadata && reading.field.is_setting {
                continue;
            }
            let counts = |range: &Range<usize>| {
                let is_excused =
                    |unless| compiled(&entry.unless, unless).is_match(&text[reading.sentence_around(range.clone())]);
                let is_denied = entry.rule.capability.is_some() && reading.is_negated(range.start);
                !is_denied && !entry.pattern.unless.is_some_and(is_excused)
            };
            let matches = compiled(&entry.regex, entry.pattern.regex).find_iter(text).map(|found| found.range());
            offer(entry.rule, &mut matches.filter(counts));
        }
    }
}

fn compiled<'c>(cell: &'c OnceLock<Regex>, expression: &str) -> &'c Regex {
    cell.get_or_init(|| compile(expression).expect("tests compile the built-in patterns, and validation a policy's"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_pattern_compiles() {
        for pattern in registry::ALL.iter().flat_map(|rule| rule.patterns) {
            for expression in [pattern.regex].into_iter().chain(pattern.unless) {
                assert!(compile(expression).is_ok(), "{:?}", compile(expression));
            }
        }
    }
}
