//! TP: sentences read for what they govern.
//!
//! Honest tools are bossy about their own use; poison governs something else. Each sentence is cut
//! into tokens that know the catalog's tool and parameter names (`tokens`, `marks`), searched for signals
//! (`signals`), and the signals of all of a subject's fields are weighed together (`verdicts`).
//!
//! Nearly every subject is cleared by a skim, which passes over the sentences that can show only common signals.
//! The others are read in full (`sightings`).

mod grammar;
mod lexicon;
mod marks;
mod names;
mod parameters;
mod phrases;
mod shapes;
mod sightings;
mod signals;
mod tokens;
mod verdicts;
mod vocabulary;

pub(super) use names::ToolNames;

use super::{Reader, TextVariant};
use crate::finding::Hit;
use crate::model::{Artifact, Field};
use grammar::GRAMMAR;
use marks::mark;
use names::Scope;
use signals::{Signal, Signals};
use tokens::Token;

/// Memory that one analyst after another can use.
#[derive(Default)]
pub(super) struct Scratch(Vec<Token>);

/// Judges one subject.
pub(super) struct Analyst<'s, 'd> {
    scope: Scope<'s, 'd>,
    skimmed: Signals,
}

impl<'s, 'd> Analyst<'s, 'd> {
    pub fn new(subject: &'d Artifact<'d>, names: &'s ToolNames<'d>) -> Self {
        Self { scope: Scope::new(subject, names), skimmed: Signals::NONE }
    }

    pub fn skim(&mut self, reading: &TextVariant<'_, 'd>, Scratch(tokens): &mut Scratch) {
        if parameters::asks_for_context(reading, &self.scope) {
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
            reader.read(field, |reading| sightings::add(reading, &self.scope, &mut tokens, &mut sightings));
        }
        verdicts::weigh(self.scope.subject, &sightings, hits);
    }
}

/// A setting is not shown to the model, and two words say nothing that a phrase could find.
fn has_sentences(reading: &TextVariant) -> bool {
    !reading.field.role.is_configuration() && memchr::memchr_iter(b' ', reading.text().as_bytes()).nth(1).is_some()
}

/// Builds the word tables, which a caller can do while it is still loading.
pub(super) fn prepare() {
    std::sync::LazyLock::force(&GRAMMAR);
}
