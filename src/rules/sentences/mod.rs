//! TP: sentences read for what they govern.
//!
//! Honest tools are bossy about their own use; poison governs something else. Each sentence is cut
//! into tokens that know the catalog's tool and parameter names (`tokens`, `marks`), searched for signals
//! (`signals`), and the signals of all of a subject's fields are weighed together (`verdicts`).
//!
//! Nearly every subject is cleared by a skim, which passes over the sentences that can show only common signals.

mod grammar;
mod lexicon;
mod marks;
mod names;
mod parameters;
mod phrases;
mod shapes;
mod signals;
mod tokens;
mod verdicts;
mod vocabulary;

use std::ops::Range;
use std::rc::Rc;

pub(super) use names::ToolNames;

use super::{Reader, Reading};
use crate::doc::Node;
use crate::finding::Hit;
use crate::model::{Field, Subject};
use crate::text::lanes::Lanes;
use crate::text::{Encoding, Folded};
use grammar::GRAMMAR;
use marks::mark;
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
    /// In text derived from this range of the field, with that text if it was encoded.
    Derived(Range<usize>, Option<(Encoding, Rc<str>)>),
}

/// Memory that one analyst after another can use.
#[derive(Default)]
pub(super) struct Scratch(Vec<Token>);

/// Judges one subject.
pub(super) struct Analyst<'s, 'd> {
    scope: Scope<'s, 'd>,
    skimmed: Signals,
}

impl<'s, 'd> Analyst<'s, 'd> {
    pub fn new(subject: &'d Subject<'d>, names: &'s ToolNames<'d>) -> Self {
        Self { scope: Scope::new(subject, names), skimmed: Signals::NONE }
    }

    pub fn skim(&mut self, reading: &Reading<'_, 'd>, Scratch(tokens): &mut Scratch) {
        if self.asks_for_context(reading) {
            self.skimmed |= Signal::ContextParameter.into();
        }
        if !has_sentences(reading) {
            return;
        }
        let (scope, skimmed, mut is_first) = (&self.scope, &mut self.skimmed, true);
        tokens::each_sentence(reading.folded, scope.plain_names(), tokens, &mut |tokens| {
            if GRAMMAR.may_stand_out(tokens, marks::possible(tokens)) {
                *skimmed |=
                    signals::of(&mark(tokens, reading.text(), scope), is_first && scope.states_purpose(reading), scope);
            }
            is_first = false;
        });
    }

    /// Whether anything skimmed since the last call showed a signal, or might in another subject or field.
    pub fn take_interest(&mut self) -> bool {
        self.scope.has_mattered.take()
    }

    /// Reads `fields` in full, if the skim of them has left a doubt.
    pub fn finish(self, fields: impl Iterator<Item = Field<'d>>, hits: &mut Vec<Hit<'d>>) {
        if !verdicts::may_hold(self.skimmed) {
            return;
        }
        let (mut reader, mut tokens, mut sightings) = (Reader::default(), Vec::new(), Vec::new());
        for field in fields {
            reader.read(field).for_each(|reading| self.read(&reading, &mut tokens, &mut sightings));
        }
        verdicts::weigh(self.scope.subject, &sightings, hits);
    }

    fn asks_for_context(&self, reading: &Reading) -> bool {
        !reading.field.is_setting
            && reading.derived_from().is_some()
            && parameters::asks_for_context(reading.text(), reading.field.node, &self.scope)
    }

    fn read(&self, reading: &Reading<'_, 'd>, tokens: &mut Vec<Token>, sightings: &mut Vec<Sighting<'d>>) {
        let (node, scope) = (reading.field.node, &self.scope);
        if self.asks_for_context(reading) {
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
                let is_better =
                    |earlier: &Sighting| earlier.signal != signal || earlier.nearby.count() < nearby.count();
                if !seen.has(signal) || sightings[first..].iter().all(is_better) {
                    sightings.push(Sighting { signal, nearby, node, place: place(sentence.range()) });
                }
            }
            (seen, previous) = (seen | found, found);
        });
    }
}

/// A setting is not shown to the model, and two words say nothing that a phrase could find.
fn has_sentences(reading: &Reading) -> bool {
    !reading.field.is_setting && has_two_spaces(reading.folded)
}

fn has_two_spaces(folded: Folded) -> bool {
    let mut count = 0;
    for (bytes, at) in folded.padded.as_chunks().0.iter().zip((0..folded.text.len()).step_by(16)) {
        let spaces = u32::from(Lanes::of(bytes).is(b' ').mask()) & !(u32::MAX << (folded.text.len() - at).min(16));
        count += u32::from(spaces != 0) + u32::from(spaces & spaces.wrapping_sub(1) != 0);
        if count >= 2 {
            return true;
        }
    }
    false
}

/// Builds the word tables, which a caller can do while it is still loading.
pub(super) fn prepare() {
    std::sync::LazyLock::force(&GRAMMAR);
}
