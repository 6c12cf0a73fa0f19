//! The language that the sentence rules are written in. `language/README.md` describes it.

mod compiled;
mod error;
pub mod files;
mod lexicon;
mod phrase;
pub mod reachable;
mod signals;
mod verdict;

pub use compiled::{Exemption, Language, Negation, NegationScope, Signal};
pub use error::LanguageError;
pub use files::{Condition, Corroboration, Lists, ParameterName};
pub use lexicon::{Classes, Lexicon, Word};
pub use phrase::{Phrase, Step, WordTest};
pub use signals::{SignalId, SignalNames, Signals};
pub use verdict::CompiledVerdict;
