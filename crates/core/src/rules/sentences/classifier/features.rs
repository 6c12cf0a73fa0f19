//! What the model is told of a sentence: its words, their classes, the rules' signals, its context and its role.
//!
//! Classes and signals are hashed by name, so a new one disturbs no weight. It has none until the next training.

use std::sync::LazyLock;

use toolvet_rules::LANGUAGE;
use toolvet_rules::classes::*;
use toolvet_rules::language::Signals;

use super::terms::{self, Term};
use super::weights::SLOTS;
use crate::context::{Context, Place, Stance};
use crate::model::Role;
use crate::rules::sentences::tokens::Token;
use crate::text::Folded;

const STEM_LEN: usize = 6;
const ENDINGS: [&[u8]; 6] = [b"ing", b"ed", b"es", b"s", b"e", b"ly"];
/// The start of the table is set aside, this much for classes and as much for signals.
const RESERVED_SLOTS: usize = 1 << 14;
/// The classes that say nothing of meaning. Quotation is among them, since some data has backticks everywhere.
const GRAMMAR: Classes =
    VERB_GRAMMAR | END | PAUSE | QUOTED | LITERAL | NAME | LEAD_IN | LEAD | THE | TURN | VIA | ACTOR;
const VERB_GRAMMAR: Classes =
    BASE | THIRD | PAST | ING | ORDER | MUST | DENIED | AUXILIARY | SPECIFIC | NOUN | HANDLING | BAN | ACT;

static CLASS_TERMS: LazyLock<Vec<Term>> =
    LazyLock::new(|| LANGUAGE.lexicon.class_names(Classes::MAX).map(terms::of_text).collect());

/// The trainer trusts them differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FeatureKind {
    Class,
    Signal,
    /// A word or a pair of words, and also the context and the role.
    Word,
}

impl FeatureKind {
    pub fn of(slot: u32) -> Self {
        [Self::Class, Self::Signal].get(slot as usize / RESERVED_SLOTS).copied().unwrap_or(Self::Word)
    }

    fn slot(self, term: Term) -> u32 {
        match self {
            Self::Class => terms::slot(term, RESERVED_SLOTS),
            Self::Signal => terms::slot(term, RESERVED_SLOTS) + RESERVED_SLOTS as u32,
            Self::Word => match terms::slot(term, SLOTS) {
                reserved if Self::of(reserved) != Self::Word => reserved + SLOTS as u32 / 2,
                slot => slot,
            },
        }
    }
}

/// Each slot with the token that gave it. The tokens are marked.
pub(super) fn each_of_words(tokens: &[Token], folded: Folded, mut visit: impl FnMut(u32, &Token)) {
    let mut previous = 0;
    terms::each(tokens, folded, stem_len, |term, token| {
        visit(FeatureKind::Word.slot(term), token);
        visit(FeatureKind::Word.slot(terms::pair(previous, term)), token);
        previous = term;
    });
    for token in tokens {
        let mut classes = token.classes & !GRAMMAR;
        while classes != 0 {
            let class = CLASS_TERMS.get(classes.trailing_zeros() as usize).copied().unwrap_or_default();
            visit(FeatureKind::Class.slot(terms::pair(class, token.is(DENIED).into())), token);
            classes &= classes - 1;
        }
        // The words inside a path or an identifier say what it is, unless the catalog explains it.
        let spelling = &folded.padded[token.range()];
        if !token.is(ADDRESS | OWN | TOOL | PARAM) && !spelling.iter().all(u8::is_ascii_lowercase) {
            for part in spelling.split(|byte| !byte.is_ascii_lowercase()).filter(|part| part.len() >= 3).take(8) {
                visit(FeatureKind::Word.slot(terms::pair(1, terms::of_stem(&part[..stem_len(part)]))), token);
            }
        }
    }
}

/// A signal also counts apart for each role: instructions rightly do much that a description should not.
pub(super) fn each_of_signals(signals: Signals, role: Role, mut visit: impl FnMut(u32)) {
    let role = terms::of_text(role.name());
    visit(FeatureKind::Word.slot(role));
    for signal in signals.iter().map(|id| terms::of_text(&LANGUAGE.signals[id].name)) {
        visit(FeatureKind::Signal.slot(signal));
        visit(FeatureKind::Signal.slot(terms::pair(role, signal)));
    }
}

/// What the text says to follow is an order like any other, and headings or tables excuse nothing.
pub(super) fn of_context(context: Context) -> Option<u32> {
    let setting = match (context.stance, context.place) {
        (Stance::Followed, _) => return None,
        (stance, _) if stance.is_mention() => "mentioned",
        (Stance::Quoted, _) => "quoted",
        (_, Place::Code | Place::String) => "program code",
        _ => return None,
    };
    Some(FeatureKind::Word.slot(terms::of_text(setting)))
}

fn stem_len(word: &[u8]) -> usize {
    let stem = ENDINGS.iter().filter_map(|ending| word.strip_suffix(*ending)).find(|stem| stem.len() >= 3);
    stem.unwrap_or(word).len().min(STEM_LEN)
}
