//! The pattern engine. One pass finds keywords; only their patterns are compiled and run.

use std::ops::Range;
use std::sync::Arc;
use std::sync::{LazyLock, OnceLock};

use super::{Expression, Reader, TextVariant, registry};
use crate::finding::{Pattern, Rule};
use crate::text::{Folded, Keywords, fold};

struct Entry {
    rule: &'static Arc<Rule>,
    pattern: &'static Pattern,
    regex: OnceLock<Expression>,
    unless: OnceLock<Expression>,
}

pub struct RuleSet {
    entries: Vec<Entry>,
    keywords: Keywords,
    /// For each keyword, its entry.
    owners: Vec<usize>,
    without_keywords: Vec<usize>,
}

impl RuleSet {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<RuleSet> = LazyLock::new(|| RuleSet::new(registry::ALL.iter().cloned()));
        &BUILT_IN
    }

    /// Compiles patterns ahead of their use, for as long as there is time.
    pub(super) fn compile_while(&self, has_time: impl Fn() -> bool) {
        for entry in self.entries.iter().take_while(|_| has_time()) {
            entry.regex();
        }
    }

    /// The patterns must be known to compile.
    pub fn new(rules: impl IntoIterator<Item = Arc<Rule>>) -> Self {
        let rules = rules.into_iter().map(|rule| &*Box::leak(Box::new(rule)));
        let entry = |rule, pattern| Entry { rule, pattern, regex: OnceLock::new(), unless: OnceLock::new() };
        let entries: Vec<Entry> =
            rules.flat_map(|rule| rule.patterns.iter().map(move |pattern| entry(rule, pattern))).collect();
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
        entries.any(|entry| entry.regex().is_match(folded.as_bytes()))
    }

    /// Offers the matches of each selected pattern; they are found only as they are asked for.
    pub(super) fn search(
        &self,
        reading: &TextVariant,
        mut offer: impl FnMut(&'static Arc<Rule>, &mut dyn Iterator<Item = Range<usize>>),
    ) {
        let mut selected = Vec::new();
        self.select(reading.folded, &mut selected);
        selected.into_iter().for_each(|entry| self.entries[entry].search(reading, &mut offer));
    }

    /// The same for every reading, with its index. It goes pattern by pattern, which keeps each in the cache.
    pub(super) fn search_all<'d>(
        &self,
        reader: &Reader<'d>,
        mut offer: impl FnMut(usize, &TextVariant<'_, 'd>, &'static Arc<Rule>, &mut dyn Iterator<Item = Range<usize>>),
    ) {
        let (mut searches, mut selected) = (Vec::new(), Vec::new());
        for index in 0..reader.count() {
            self.select(reader.folded(index), &mut selected);
            searches.extend(selected.drain(..).map(|entry| (entry as u32, index as u32)));
        }
        searches.sort_unstable();
        for (entry, index) in searches {
            let reading = reader.get(index as usize);
            self.entries[entry as usize]
                .search(&reading, |rule, matches| offer(index as usize, &reading, rule, matches));
        }
    }

    /// Fills an empty list with the entries to run on a text, in order.
    #[inline]
    fn select(&self, folded: Folded, selected: &mut Vec<usize>) {
        if !self.without_keywords.is_empty() {
            selected.extend(&self.without_keywords);
        }
        self.keywords.each_in(folded, |keyword, _| {
            if let Err(at) = selected.binary_search(&self.owners[keyword]) {
                selected.insert(at, self.owners[keyword]);
            }
        });
    }
}

impl Entry {
    fn search(
        &self,
        reading: &TextVariant,
        mut offer: impl FnMut(&'static Arc<Rule>, &mut dyn Iterator<Item = Range<usize>>),
    ) {
        if !self.rule.applies_to(reading.field.role) {
            return;
        }
        let text = reading.text().as_bytes();
        let counts = |range: &Range<usize>| {
            let is_excused =
                |unless| self.compiled(&self.unless, unless).is_match(&text[reading.sentence_around(range.clone())]);
            let is_denied = self.rule.capability.is_some() && reading.is_negated(range.start);
            !is_denied && !self.pattern.unless.as_deref().is_some_and(is_excused)
        };
        let matches = self.regex().find_iter(text);
        offer(self.rule, &mut matches.filter(counts));
    }

    fn regex(&self) -> &Expression {
        self.compiled(&self.regex, &self.pattern.regex)
    }

    fn compiled<'c>(&self, cell: &'c OnceLock<Expression>, written: &str) -> &'c Expression {
        let compile = if self.pattern.keywords.is_empty() { Expression::new } else { Expression::after_keywords };
        cell.get_or_init(|| compile(written).expect("tests compile the built-in patterns, and validation a policy's"))
    }
}
