//! The skills of a scan, and the static grade that an audit gives one.

use serde::Serialize;

use crate::finding::Grade;
use crate::finding::{Family, Hit, Severity};
use crate::model::Bundle;
use crate::secret::{Redactor, Safe};

pub(super) const METHODOLOGY: &str = "toolvet-skill-1";
pub(super) const CAVEAT: &str =
    "A skill's grade is static: its files were read and nothing was run, so it is not behavioural proof.";

#[derive(Serialize)]
pub struct SkillSummary {
    pub name: Safe,
    pub file: Safe,
    pub file_count: usize,
    pub content_hash: String,
    /// Only in an audit, and only for a skill that was read in full.
    #[serde(flatten)]
    pub graded: Option<SkillGrade>,
}

#[derive(Serialize)]
pub struct SkillGrade {
    pub grade: Grade,
    pub rationale: &'static str,
    methodology: &'static str,
    caveat: &'static str,
}

impl SkillSummary {
    pub fn of(skill: &Bundle, redactor: &Redactor) -> Self {
        Self {
            name: redactor.shortened(skill.artifact.name, 200),
            file: redactor.safe(skill.artifact.node.document().name()),
            file_count: skill.artifacts().count(),
            content_hash: skill.content_hash.clone(),
            graded: None,
        }
    }
}

impl SkillGrade {
    /// From the hits as the rules rate them: a policy decides the exit code, never the grade.
    pub fn of(skill: &Bundle, hits: &[Hit], has_unread_code: bool) -> Option<Self> {
        let own = || {
            let about_it = |hit: &&Hit| {
                hit.artifact.server == skill.artifact.server && hit.artifact.qualifier == skill.artifact.qualifier
            };
            hits.iter().filter(about_it)
        };
        let fails = |code: &str| own().any(|hit| hit.rule.family().code == code && hit.severity >= Severity::High);
        let (grade, rationale) = if own().any(|hit| hit.rule.is_mandatory()) {
            return None;
        } else if fails(Family::POISONING.code) {
            (Grade::F, "it holds an injection, hidden text or an order to send secrets away")
        } else if fails("SK") {
            (Grade::D, "it holds a dangerous command")
        } else if has_unread_code {
            (Grade::B, "nothing was rated high, but it holds code that was not read")
        } else {
            (Grade::A, "no injection, order to send secrets away or dangerous command was rated high")
        };
        Some(Self { grade, rationale, methodology: METHODOLOGY, caveat: CAVEAT })
    }
}
