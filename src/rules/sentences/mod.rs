//! TP: sentences read for what they govern.
//!
//! Honest tools are bossy about their own use; poison governs something else. Each sentence is cut
//! into tokens that know the catalog's tool and parameter names (`tokens`), searched for signals
//! (`signals`), and the signals of all of a subject's fields are weighed together (`verdicts`).

mod grammar;
mod names;
mod parameters;
mod phrases;
mod signals;
mod tokens;
mod verdicts;
mod vocabulary;

use std::ops::Range;

pub(super) use names::ToolNames;

use super::Reading;
use crate::doc::Node;
use crate::finding::Hit;
use crate::model::Subject;
use crate::text::Encoding;
use grammar::GRAMMAR;
use names::Scope;
use signals::{Signal, Signals};
use tokens::Token;

/// The first sentence of a field that shows a signal.
struct Sighting<'d> {
    signal: Signal,
    /// Every signal of that sentence and of the ones next to it.
    nearby: Signals,
    node: Node<'d>,
    place: Place,
}

#[derive(Clone)]
enum Place {
    /// In the field's folded text.
    Folded(Range<usize>),
    /// In text derived from this range of the field, with the sentence itself if it was encoded.
    Derived(Range<usize>, Option<(Encoding, String)>),
}

/// Collects the signals of one subject.
pub(super) struct Analyst<'s, 'd> {
    scope: Scope<'s, 'd>,
    tokens: Vec<Token>,
    sightings: Vec<Sighting<'d>>,
}

impl<'s, 'd> Analyst<'s, 'd> {
    pub fn new(subject: &'d Subject<'d>, names: &'s ToolNames<'d>) -> Self {
        Self { scope: Scope::new(subject, names), tokens: Vec::new(), sightings: Vec::new() }
    }

    pub fn read(&mut self, reading: &Reading<'_, 'd>) {
        let node = reading.field.node;
        if reading.field.is_setting || !reading.text().contains(' ') {
            return;
        }
        // A tool's name and its opening sentence say what it is for, as an order or not.
        let mut states_purpose = reading.encoding.is_none() && self.scope.states_purpose(node);
        let (first, mut seen, mut previous) = (self.sightings.len(), Signals::NONE, Signals::NONE);
        let (sightings, scope, mut previous_start) = (&mut self.sightings, &self.scope, first);
        tokens::each_sentence(reading.folded, scope, &mut self.tokens, |sentence| {
            let found = signals::of(sentence, std::mem::take(&mut states_purpose), scope);
            sightings[previous_start..].iter_mut().for_each(|sighting| sighting.nearby |= found);
            previous_start = sightings.len();
            for signal in found.iter().filter(|signal| !seen.has(*signal) || signal.leads()) {
                let nearby = found | previous;
                // A later sentence stands for the signal only if it says more.
                let is_better =
                    |earlier: &Sighting| earlier.signal != signal || earlier.nearby.count() < nearby.count();
                if !seen.has(signal) || sightings[first..].iter().all(is_better) {
                    sightings.push(Sighting { signal, nearby, node, place: Place::of(reading, sentence.range()) });
                }
            }
            (seen, previous) = (seen | found, found);
        });
    }

    pub fn finish(mut self, hits: &mut Vec<Hit<'d>>) {
        for (signal, node) in parameters::revealing(&self.scope) {
            self.sightings.push(Sighting {
                signal,
                nearby: signal.into(),
                node,
                place: Place::Derived(0..node.text().len(), None),
            });
        }
        if !self.sightings.is_empty() {
            verdicts::weigh(self.scope.subject, &self.sightings, hits);
        }
    }
}

impl Place {
    fn of(reading: &Reading, sentence: Range<usize>) -> Self {
        match reading.derived_from() {
            Some(range) => Self::Derived(range, reading.encoding.map(|encoding| (encoding, reading.source.into()))),
            None => Self::Folded(sentence),
        }
    }
}

/// Builds the word tables, which a caller can do while it is still loading.
pub(super) fn prepare() {
    std::sync::LazyLock::force(&GRAMMAR);
}
