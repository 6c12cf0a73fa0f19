//! The rule engine. `driver` runs it, `texts` is the loop over an artifact's texts, and each family of rules that
//! patterns and verdicts cannot express has a module of its own.

mod advisories;
mod agents;
mod analysis;
mod capabilities;
mod contract;
mod disguise;
mod driver;
mod duplicates;
mod eras;
mod explain;
mod expression;
mod launch;
mod lone_text;
mod markup;
mod negation;
mod neighbours;
mod paths;
mod patterns;
mod prepare;
pub mod registry;
mod rule_set;
mod schedule;
mod secrets;
mod sentences;
mod shortcuts;
mod skills;
#[cfg_attr(not(feature = "source"), path = "source/absent.rs")]
mod source;
mod texts;
pub mod training;
mod variants;
mod weigh;

pub use advisories::{Advisories, AdvisoryExport, AdvisoryMatch, ExportReader, WantedPackages};
pub use analysis::Analysis;
pub use contract::why_not_read_only;
pub use driver::analyse;
pub use explain::{Explanation, Question, explain};
pub use expression::{Expression, ExpressionError};
pub use lone_text::{TextMatch, scan_text};
pub use patterns::matching;
pub use prepare::while_preparing;
pub use rule_set::{RuleSet, RuleSetError};
pub use sentences::classifier::Score;
pub use sentences::{ExplainedSentence, ExplainedVerdict, Step, Trace, faulty_phrase_examples};
pub(crate) use shortcuts::CleanTextCache;
pub use shortcuts::Shortcuts;
pub use toolvet_rules::CREDENTIAL_FILES;
pub use variants::{TextVariant, VariantReader};
