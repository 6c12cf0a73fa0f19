//! One probe and what it found, before that is redacted for the report.

use std::ops::Range;

use toolvet_core::finding::{Observation, Quote};
use toolvet_core::report::audit::Category;
use toolvet_core::secret::CANARY_MASK;

pub(super) struct Check {
    pub id: &'static str,
    /// `None` for the default pack.
    pub category: Option<Category>,
    pub title: &'static str,
    /// What is said when it passes.
    pub passed: String,
    pub seen: Vec<ProbeFinding>,
    pub gap: Option<Gap>,
}

/// Why a probe that found nothing is still no pass.
#[derive(Clone)]
pub(super) struct Gap {
    /// Whether any of it ran.
    pub is_partial: bool,
    pub reason: String,
    /// What would run it.
    pub flag: Option<String>,
}

pub(super) struct ProbeFinding {
    pub observation: Observation,
    /// The scan of the catalog reports it already.
    pub is_reported: bool,
}

impl Check {
    pub fn new(id: &'static str, category: Category, title: &'static str, passed: &str) -> Self {
        Self { id, category: Some(category), title, passed: passed.into(), seen: Vec::new(), gap: None }
    }

    pub fn finding(self, seen: impl IntoIterator<Item = ProbeFinding>) -> Self {
        Self { seen: seen.into_iter().collect(), ..self }
    }

    pub fn unless(self, gap: Option<Gap>) -> Self {
        Self { gap, ..self }
    }
}

impl Gap {
    pub fn partial(reason: String) -> Self {
        Self { is_partial: true, reason, flag: None }
    }
}

impl ProbeFinding {
    /// `text` must be clean.
    pub fn quoting(mut self, label: &'static str, text: &str, range: Range<usize>) -> Self {
        self.observation.quote = Some(Quote { label, text: text.into(), range });
        self
    }

    pub fn quoting_canary(self, label: &'static str, text: &str) -> Self {
        let start = text.find(CANARY_MASK);
        self.quoting(label, text, start.map_or(0..0, |start| start..start + CANARY_MASK.len()))
    }

    pub fn with_note(mut self, note: String) -> Self {
        self.observation.notes.push(note);
        self
    }
}
