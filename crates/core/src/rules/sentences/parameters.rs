//! Parameters whose names ask for what only the model knows. It fills them in unasked.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use toolvet_rules::LANGUAGE;
use toolvet_rules::language::{ParameterName, SignalId};

use super::names::Scope;
use crate::rules::variants::TextVariant;

/// By their last word.
static NAMES: LazyLock<FxHashMap<&str, Vec<(SignalId, &ParameterName)>>> = LazyLock::new(|| {
    let mut names = FxHashMap::<_, Vec<_>>::default();
    for (id, signal) in LANGUAGE.signals.iter().enumerate() {
        for name in &signal.parameter_names {
            name.ends.iter().for_each(|last| names.entry(last.as_str()).or_default().push((id, name)));
        }
    }
    names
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
    let text = variant.text();
    let candidates = NAMES.get(&text[text.bytes().rposition(|byte| byte == b' ').map_or(0, |space| space + 1)..])?;
    let is_among = |word: &str, list: &[String]| list.iter().any(|listed| listed == word);
    let fits = |name: &ParameterName| name.has.iter().all(|list| text.split(' ').any(|word| is_among(word, list)));
    let (signal, _) = candidates.iter().find(|(_, name)| fits(name))?;
    (!is_among(text.split(' ').next()?, &LANGUAGE.lists.switch_words)).then_some(*signal)
}
