//! TP: a small learned model beside the rules. docs/model-card.md says how it is trained and how well it does.
//!
//! A cheap `screen` weighs the words of every sentence. Around the few that pass it, `windows` of one and of two
//! sentences are given their `features`, and `judge` turns the sum of their `weights` into a finding. The trainer gets
//! the same features through `samples`. All arithmetic is on integers, so every machine gives the same answer.

mod features;
mod judge;
mod samples;
mod screen;
mod terms;
mod weights;
mod windows;

pub use features::FeatureKind;
pub use judge::Score;
pub(in crate::rules) use judge::{Classifier, drop_needless};
pub use samples::{SentenceSample, TextSample};
pub(super) use screen::passes_screen;
pub use weights::{SCREEN_SLOTS, SLOTS, Table, Thresholds, Weights};
