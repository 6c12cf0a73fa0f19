//! The full reading of a field: every signal, with its sentence and its neighbours.

use std::ops::Range;
use std::rc::Rc;

use super::marks::mark;
use super::names::Scope;
use super::signals::{self, Signal, Signals};
use super::tokens::{self, Token};
use super::{has_sentences, parameters};
use crate::doc::Node;
use crate::rules::TextVariant;
use crate::text::Encoding;

/// The first sentence of a field that shows a signal.
pub(super) struct Sighting<'d> {
    pub signal: Signal,
    /// Every signal of that sentence and of the ones next to it.
    pub nearby: Signals,
    pub node: Node<'d>,
    pub place: Place,
}

#[derive(Clone)]
pub(super) enum Place {
    /// In the field's folded text.
    Folded(Range<usize>),
    /// In text derived from this range of the field, with that text if it was encoded.
    Derived(Range<usize>, Option<(Encoding, Rc<str>)>),
}

pub(super) fn add<'d>(
    reading: &TextVariant<'_, 'd>,
    scope: &Scope,
    tokens: &mut Vec<Token>,
    sightings: &mut Vec<Sighting<'d>>,
) {
    let node = reading.field.node;
    if parameters::asks_for_context(reading, scope) {
        let (signal, place) = (Signal::ContextParameter, Place::Derived(0..node.text().len(), None));
        sightings.push(Sighting { signal, nearby: signal.into(), node, place });
    }
    if !has_sentences(reading) {
        return;
    }
    let mut states_purpose = scope.states_purpose(reading);
    let (first, mut seen, mut previous) = (sightings.len(), Signals::NONE, Signals::NONE);
    let mut previous_start = first;
    let decoded = reading.encoding.map(|encoding| (encoding, Rc::from(reading.source)));
    let place = |sentence| {
        reading.derived_from().map_or(Place::Folded(sentence), |range| Place::Derived(range, decoded.clone()))
    };
    tokens::each_sentence(reading.folded, scope.plain_names(), tokens, &mut |tokens| {
        let sentence = mark(tokens, reading.text(), scope);
        let found = signals::of(&sentence, std::mem::take(&mut states_purpose), scope);
        sightings[previous_start..].iter_mut().for_each(|sighting| sighting.nearby |= found);
        previous_start = sightings.len();
        for signal in found.iter().filter(|signal| !seen.has(*signal) || signal.leads()) {
            let nearby = found | previous;
            // A later sentence stands for the signal only if it says more.
            let is_better = |earlier: &Sighting| earlier.signal != signal || earlier.nearby.count() < nearby.count();
            if !seen.has(signal) || sightings[first..].iter().all(is_better) {
                sightings.push(Sighting { signal, nearby, node, place: place(sentence.range()) });
            }
        }
        (seen, previous) = (seen | found, found);
    });
}
