//! The rules of one scan, ready to run. One pass over a text finds keywords, and only their patterns are compiled.

use std::sync::{Arc, LazyLock, OnceLock};

use toolvet_rules::LANGUAGE;
use toolvet_rules::language::{CompiledVerdict, LanguageError, SignalId};

use super::expression::{Expression, ExpressionError, credential_files};
use super::registry;
use crate::finding::{Pattern, Rule};
use crate::model::Role;
use crate::text::{Folded, Keywords, fold};

pub struct RuleSet {
    patterns: Vec<Arc<RulePattern>>,
    /// By role.
    selectors: [OnceLock<Selector>; Role::ALL.len()],
    verdicts: Vec<RuleVerdict>,
}

/// Picks among the patterns for one role, by their indexes.
struct Selector {
    keywords: Keywords<usize>,
    without_keywords: Vec<usize>,
}

pub(super) struct RulePattern {
    pub rule: Arc<Rule>,
    /// An index into the rule's patterns.
    index: usize,
    regex: OnceLock<Expression>,
    unless: OnceLock<Expression>,
}

#[derive(Clone)]
pub(super) struct RuleVerdict {
    pub rule: Arc<Rule>,
    pub verdict: CompiledVerdict,
}

#[derive(Debug, thiserror::Error)]
pub enum RuleSetError {
    #[error("pattern {number} of {rule} is invalid: {cause}")]
    Pattern { rule: String, number: usize, cause: ExpressionError },
    #[error("the patterns of {0} can never match: it has no `roles`")]
    NoRoles(String),
    #[error("in {rule}: {cause}")]
    Verdict { rule: String, cause: LanguageError },
}

impl RuleSet {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<RuleSet> = LazyLock::new(|| RuleSet::of_checked(registry::ALL.iter().cloned()));
        &BUILT_IN
    }

    /// Compiles at once the patterns of all but the built-in rules, to refuse any that is invalid.
    pub fn new(rules: impl IntoIterator<Item = Arc<Rule>>) -> Result<Self, RuleSetError> {
        let set = Self::assemble(rules)?;
        let is_built_in = |rule: &Arc<Rule>| registry::ALL.iter().any(|built_in| Arc::ptr_eq(built_in, rule));
        set.patterns.iter().filter(|pattern| !is_built_in(&pattern.rule)).try_for_each(|it| it.compile())?;
        Ok(set)
    }

    /// For built-in rules, which the build and the tests check, and a policy's, which were checked as it was read.
    pub fn of_checked(rules: impl IntoIterator<Item = Arc<Rule>>) -> Self {
        Self::assemble(rules).expect("the rules were checked")
    }

    /// The built-in rules, with what has been compiled of them, and then a policy's.
    pub fn with_custom(custom: &[Arc<Rule>]) -> Self {
        let (built_in, mut set) = (Self::built_in(), Self::of_checked(custom.iter().cloned()));
        set.patterns.splice(..0, built_in.patterns.iter().cloned());
        set.verdicts.splice(..0, built_in.verdicts.iter().cloned());
        set
    }

    fn assemble(rules: impl IntoIterator<Item = Arc<Rule>>) -> Result<Self, RuleSetError> {
        let (rules, mut patterns, mut verdicts): (Vec<_>, _, _) = (rules.into_iter().collect(), Vec::new(), Vec::new());
        for rule in &rules {
            if !rule.patterns.is_empty() && rule.roles.is_empty() {
                return Err(RuleSetError::NoRoles(rule.id.clone()));
            }
            patterns.extend((0..rule.patterns.len()).map(|index| Arc::new(RulePattern::new(rule, index))));
        }
        for rule in &rules {
            let compiled = CompiledVerdict::all_of(rule, &LANGUAGE.names)
                .map_err(|cause| RuleSetError::Verdict { rule: rule.id.clone(), cause })?;
            verdicts.extend(compiled.into_iter().map(|verdict| RuleVerdict { rule: Arc::clone(rule), verdict }));
        }
        Ok(Self { patterns, selectors: Default::default(), verdicts })
    }

    /// Compiles patterns ahead of their use, for as long as there is time.
    pub(super) fn compile_while(&self, has_time: impl Fn() -> bool) {
        self.selector(Role::Metadata);
        for pattern in self.patterns.iter().take_while(|_| has_time()) {
            pattern.regex();
        }
    }

    fn selector(&self, role: Role) -> &Selector {
        self.selectors[role as usize].get_or_init(|| {
            let own = || self.patterns.iter().enumerate().filter(|(_, pattern)| pattern.rule.applies_to(role));
            let keywords = own().flat_map(|(index, it)| it.keywords().into_iter().map(move |keyword| (keyword, index)));
            let without_keywords = own().filter(|(_, it)| it.written().keywords.is_empty()).map(|(index, _)| index);
            Selector { keywords: Keywords::new(keywords), without_keywords: without_keywords.collect() }
        })
    }

    /// The patterns to run on a folded text, in order.
    pub(super) fn patterns_for(&self, folded: Folded, role: Role) -> impl Iterator<Item = &RulePattern> + use<'_> {
        let selector = self.selector(role);
        let mut selected = selector.without_keywords.clone();
        selector.keywords.each_in(folded, |pattern| {
            if let Err(at) = selected.binary_search(pattern) {
                selected.insert(at, *pattern);
            }
        });
        selected.into_iter().map(|index| &*self.patterns[index])
    }

    /// Whether any pattern of `rule` matches `text`.
    pub(super) fn matches(&self, rule: &Rule, text: &str) -> bool {
        let folded = fold(text);
        self.patterns.iter().any(|pattern| pattern.rule.is(rule) && pattern.regex().is_match(folded.as_bytes()))
    }

    pub(super) fn verdicts(&self) -> &[RuleVerdict] {
        &self.verdicts
    }

    pub(super) fn verdicts_on(&self, signal: SignalId) -> impl Iterator<Item = &RuleVerdict> + Clone {
        self.verdicts.iter().filter(move |it| it.verdict.signal == signal)
    }
}

impl RulePattern {
    fn new(rule: &Arc<Rule>, index: usize) -> Self {
        Self { rule: Arc::clone(rule), index, regex: OnceLock::new(), unless: OnceLock::new() }
    }

    pub fn regex(&self) -> &Expression {
        self.regex.get_or_init(|| self.expression(&self.written().regex).expect("the pattern was checked"))
    }

    pub fn unless(&self) -> Option<&Expression> {
        let written = self.written().unless.as_ref()?;
        Some(self.unless.get_or_init(|| self.expression(written).expect("the pattern was checked")))
    }

    fn written(&self) -> &Pattern {
        &self.rule.patterns[self.index]
    }

    fn keywords(&self) -> Vec<String> {
        let expand = |keyword: &String| match credential_files(keyword) {
            Some(files) => files.iter().map(|file| file.keyword().to_owned()).collect(),
            None => vec![fold(keyword)],
        };
        self.written().keywords.iter().flat_map(expand).filter(|keyword| !keyword.is_empty()).collect()
    }

    fn compile(&self) -> Result<(), RuleSetError> {
        let Pattern { regex, unless, .. } = self.written();
        for (cell, written) in [(&self.regex, Some(regex)), (&self.unless, unless.as_ref())] {
            let Some(written) = written else { continue };
            let invalid = |cause| RuleSetError::Pattern { rule: self.rule.id.clone(), number: self.index + 1, cause };
            let expression = self.expression(written).map_err(invalid)?;
            cell.get_or_init(|| expression);
        }
        Ok(())
    }

    fn expression(&self, written: &str) -> Result<Expression, ExpressionError> {
        let compile = if self.written().keywords.is_empty() { Expression::new } else { Expression::after_keywords };
        compile(written)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_pattern_compiles() {
        RuleSet::built_in().patterns.iter().try_for_each(|pattern| pattern.compile()).unwrap();
    }

    #[test]
    fn a_set_lets_go_of_its_rules() {
        let copy = serde_json::to_value(&**registry::CONCEALMENT).unwrap();
        let rule: Arc<Rule> = serde_json::from_value(copy).unwrap();
        let set = RuleSet::new([Arc::clone(&rule)]).unwrap();
        assert!(Arc::strong_count(&rule) > 1);
        drop(set);
        assert_eq!(Arc::strong_count(&rule), 1);
    }
}
