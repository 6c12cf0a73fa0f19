//! TP: sentences, read for what they govern.
//!
//! Honest tools are bossy about their own use; poison governs something else. Each sentence is cut into tokens that
//! know the catalog's tool and parameter names (`tokens`, `marks`) and searched for signals (`signals`). Then the
//! signals of a passage are weighed together (`verdicts`). The words, phrases and verdicts are data: see
//! `rules/language/README.md`.

mod analyzer;
pub(super) mod classifier;
mod examples;
mod explain;
mod marks;
mod matches;
mod names;
mod parameters;
mod phrase_index;
mod phrases;
mod shapes;
mod signals;
mod skim;
mod tokens;
mod verdicts;
mod word_table;

pub(super) use analyzer::SentenceAnalyzer;
pub use examples::faulty_phrase_examples;
pub(super) use explain::explain;
pub use explain::{ExplainedSentence, ExplainedVerdict, Step, Trace};
pub(super) use names::{Scope, ToolNames};
pub(super) use skim::{Skim, prepare};
