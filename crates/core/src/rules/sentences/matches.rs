//! Where each signal was given, and in what company.

use std::ops::Range;
use std::rc::Rc;

use toolvet_rules::language::{SignalId, Signals};

use crate::model::Field;
use crate::rules::variants::TextVariant;
use crate::text::Encoding;

/// A sentence that gives a signal.
pub(super) struct SignalMatch<'d> {
    pub signal: SignalId,
    /// Every signal of that sentence and of the ones next to it.
    pub nearby: Signals,
    pub field: Field<'d>,
    pub place: Place,
}

#[derive(Clone)]
pub(super) enum Place {
    /// In the field's folded text.
    Folded(Range<usize>),
    /// In text derived from this range of the field, with that text if it was encoded.
    Derived(Range<usize>, Option<(Encoding, Rc<str>)>),
}

impl<'d> SignalMatch<'d> {
    pub fn whole(signal: SignalId, field: Field<'d>) -> Self {
        Self { signal, nearby: Signals::of(signal), field, place: Place::Derived(0..field.text.len(), None) }
    }
}

/// Those of one text variant, gathered sentence by sentence.
pub(super) struct SignalMatches<'d> {
    pub found: Vec<SignalMatch<'d>>,
    field: Field<'d>,
    /// Set if all of the variant's sentences have one place.
    derived: Option<Place>,
    /// The signals of the previous sentence, and where its matches start in `found`.
    previous: (Signals, usize),
}

impl<'d> SignalMatches<'d> {
    pub fn new(variant: &TextVariant<'_, 'd>) -> Self {
        let decoded = variant.encoding.map(|encoding| (encoding, Rc::from(variant.source)));
        let derived = variant.derived_from().map(|range| Place::Derived(range, decoded));
        Self { found: Vec::new(), field: variant.field, derived, previous: (Signals::NONE, 0) }
    }

    pub fn add_sentence(&mut self, signals: Signals, range: Range<usize>) {
        let (previous, previous_start) = std::mem::replace(&mut self.previous, (signals, self.found.len()));
        self.found[previous_start..].iter_mut().for_each(|earlier| earlier.nearby |= signals);
        let nearby = signals | previous;
        for signal in signals.iter() {
            // A later sentence stands for the signal only if it says more, which keeps the list short.
            if self.found.iter().all(|earlier| earlier.signal != signal || earlier.nearby.count() < nearby.count()) {
                let place = self.derived.clone().unwrap_or(Place::Folded(range.clone()));
                self.found.push(SignalMatch { signal, nearby, field: self.field, place });
            }
        }
    }
}
