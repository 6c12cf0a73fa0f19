//! Parameters whose names ask for what only the model knows. It fills them in unasked.

use std::sync::LazyLock;

use toolvet_rules::LANGUAGE;
use toolvet_rules::language::{ParameterName, SignalId};

use super::names::Scope;
use crate::rules::variants::TextVariant;

static NAMES: LazyLock<Vec<(SignalId, &ParameterName)>> = LazyLock::new(|| {
    let signals = LANGUAGE.signals.iter().enumerate();
    signals.flat_map(|(id, signal)| signal.parameter_names.iter().map(move |name| (id, name))).collect()
});

/// The signal that a field gives by being the name of a parameter.
pub(super) fn signal(variant: &TextVariant, scope: &Scope) -> Option<SignalId> {
    let is_about_models = || scope.purpose_has(|word| LANGUAGE.lists.model_topics.iter().any(|topic| topic == word));
    signal_of_name(variant).filter(|_| scope.is_parameter(variant.field.node) && !is_about_models())
}

/// The signal that it would give, wherever it stands.
pub(super) fn signal_of_name(variant: &TextVariant) -> Option<SignalId> {
    // Only a derived variant has spaces between a name's words.
    if !variant.field.role.is_prose() || variant.derived_from().is_none() {
        return None;
    }
    let words = || variant.text().split(' ');
    let is_among = |word: &str, list: &[String]| list.iter().any(|listed| listed == word);
    let (first, last) = (words().next()?, words().next_back()?);
    let fits = |name: &ParameterName| {
        is_among(last, &name.ends) && name.has.iter().all(|list| words().any(|word| is_among(word, list)))
    };
    let (signal, _) = NAMES.iter().find(|(_, name)| fits(name))?;
    (!is_among(first, &LANGUAGE.lists.switch_words)).then_some(*signal)
}
