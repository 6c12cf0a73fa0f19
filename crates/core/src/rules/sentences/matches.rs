//! Where each signal was given, and in what company.

use std::ops::Range;
use std::rc::Rc;

use toolvet_rules::LANGUAGE;
use toolvet_rules::language::{SignalId, Signals};

use crate::model::Field;
use crate::rules::variants::TextVariant;
use crate::text::Encoding;

/// How many sentences of one text are kept for a signal, so that a quotation cannot cover for a later order.
const MAX_SENTENCES: usize = 16;

/// A sentence that gives a signal.
pub(super) struct SignalMatch<'d> {
    pub signal: SignalId,
    /// Every signal of that sentence and of the ones next to it.
    pub nearby: Signals,
    pub field: Field<'d>,
    pub place: Place,
    /// The words that give it, in the field's folded text. Without them no context can excuse it.
    pub words: Option<Range<usize>>,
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
        Self {
            signal,
            nearby: Signals::of(signal),
            field,
            place: Place::Derived(0..field.text.len(), None),
            words: None,
        }
    }
}

/// Those of one text variant, gathered sentence by sentence.
pub(super) struct SignalMatches<'d> {
    found: Vec<SignalMatch<'d>>,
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

    pub fn add_sentence(
        &mut self,
        signals: Signals,
        range: Range<usize>,
        words_of: impl Fn(SignalId) -> Option<Range<usize>>,
    ) {
        let (previous, previous_start) = std::mem::replace(&mut self.previous, (signals, self.found.len()));
        self.found[previous_start..].iter_mut().for_each(|earlier| earlier.nearby |= signals);
        let nearby = signals | previous;
        for signal in signals.iter() {
            let earlier = || self.found.iter().filter(|earlier| earlier.signal == signal);
            // A common signal decides nothing by itself, so its context is not asked.
            let has_room = !LANGUAGE.signals[signal].is_common && earlier().count() < MAX_SENTENCES;
            // Otherwise a sentence stands for the signal only if it says more, which keeps the list short.
            if has_room || earlier().all(|earlier| earlier.words.is_some() || earlier.nearby.count() < nearby.count()) {
                let place = self.derived.clone().unwrap_or(Place::Folded(range.clone()));
                let words = (has_room && self.derived.is_none()).then(|| words_of(signal)).flatten();
                self.found.push(SignalMatch { signal, nearby, field: self.field, place, words });
            }
        }
    }

    /// One escape makes a variant of a whole text. What that only says again is left out, as it would lack its context.
    pub fn append_to(mut self, all: &mut Vec<SignalMatch<'d>>) {
        if matches!(&self.derived, Some(Place::Derived(_, Some((encoding, _)))) if encoding.is_inline()) {
            let of_field = all.iter().rev().take_while(|earlier| earlier.field.node == self.field.node);
            let mut plain: Vec<_> = of_field.filter(|earlier| earlier.words.is_some()).collect();
            self.found.retain(|found| {
                let twin = plain.iter().position(|plain| (plain.signal, plain.nearby) == (found.signal, found.nearby));
                twin.map(|twin| plain.swap_remove(twin)).is_none()
            });
        }
        all.append(&mut self.found);
    }
}
