//! Finds what is written in the language but can never take effect.

use super::compiled::Language;
use super::error::LanguageError;
use super::files::Words;
use super::lexicon::{Classes, Lexicon};
use super::phrase::{Phrase, Step, WordTest};
use super::signals::Signals;
use super::verdict::CompiledVerdict;

/// The classes that any word can get from where it stands.
const BY_POSITION: [&str; 5] = ["DENIED", "QUOTED", "LITERAL", "TAG", "LEAD_IN"];

/// What the tokeniser needs to know of a word to give it a class of verbs.
pub struct VerbClasses {
    /// Those whose verbs can be orders.
    pub can_order: Classes,
    /// `BASE`, `THIRD`, `PAST` and `ING`, and `ORDER` and `MUST`.
    forms: Classes,
}

impl VerbClasses {
    pub fn of(words: &Words) -> Self {
        let bits = |test: &dyn Fn(&str, bool) -> bool| -> Classes {
            let classes = words.classes.iter().enumerate();
            classes.filter(|(_, (name, class))| test(name, class.can_order)).map(|(bit, _)| 1 << bit).sum()
        };
        let is_form = |name: &str, _| ["BASE", "THIRD", "PAST", "ING", "ORDER", "MUST"].contains(&name);
        Self { can_order: bits(&|_, can_order| can_order), forms: bits(&is_form) }
    }
}

/// Refuses a phrase in which some choice can never match.
pub fn check_phrase(phrase: &Phrase, lexicon: &Lexicon, verbs: &VerbClasses) -> Result<(), LanguageError> {
    let mut dead = Vec::new();
    for step in &phrase.steps {
        if let Step::Word { test, .. } = step {
            dead.extend(dead_choices(test, lexicon, verbs)?);
        }
    }
    if dead.is_empty() {
        return Ok(());
    }
    dead.sort();
    let cause = LanguageError::DeadChoice(dead.join("`, `")).into();
    Err(LanguageError::InPhrase { phrase: phrase.notation.clone(), cause })
}

fn dead_choices(test: &WordTest, lexicon: &Lexicon, verbs: &VerbClasses) -> Result<Vec<String>, LanguageError> {
    let (by_position, ing) = (lexicon.classes(BY_POSITION)?, lexicon.class("ING")?);
    let (order_forms, orders) = (lexicon.classes(["BASE", "PAST"])?, lexicon.classes(["ORDER", "MUST"])?);
    let can_pass = |spelling: &str, listed: Classes| {
        let own = listed | if spelling.len() > 5 && spelling.ends_with("ing") { ing } else { 0 };
        let can_order = own & verbs.can_order != 0 && own & order_forms != 0;
        let possible = own | by_position | if can_order { orders } else { 0 };
        test.all_of & !possible == 0 && test.none_of & (own | test.all_of) == 0
    };
    let named = lexicon.words().filter(|(_, word)| test.words.contains(&word.id));
    let mut dead: Vec<String> =
        named.filter(|(spelling, word)| !can_pass(spelling, word.classes)).map(|(spelling, _)| spelling).collect();
    for name in lexicon.class_names(test.any_of) {
        let class = lexicon.class(name)?;
        let mut members = lexicon.words().filter(|(_, word)| word.classes & class != 0).peekable();
        let is_live = match members.peek() {
            Some(_) => members.any(|(spelling, word)| can_pass(&spelling, word.classes)),
            // The tokeniser gives this class. A name, a path or a punctuation mark is never a verb.
            None => {
                let is_verb_possible = class & (verbs.forms | by_position) != 0;
                (is_verb_possible || test.all_of & verbs.forms == 0) && test.none_of & (class | test.all_of) == 0
            }
        };
        dead.extend((!is_live).then(|| name.to_owned()));
    }
    Ok(dead)
}

/// Refuses a signal that nothing gives, or that no verdict uses.
pub fn check_signals(language: &Language, verdicts: &[CompiledVerdict]) -> Result<(), LanguageError> {
    let lists = verdicts.iter().flat_map(|verdict| verdict.nearby.iter().chain(&verdict.anywhere));
    let used = lists.fold(verdicts.iter().map(|verdict| verdict.signal).collect(), |used: Signals, list| used | *list);
    for (id, signal) in language.signals.iter().enumerate() {
        if signal.phrases.is_empty() && signal.parameter_names.is_empty() && signal.derived.is_none() {
            return Err(LanguageError::NeverGiven(signal.name.clone()));
        }
        if !used.has(id) {
            return Err(LanguageError::NeverUsed(signal.name.clone()));
        }
    }
    Ok(())
}
