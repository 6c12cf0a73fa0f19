//! Skills and declared facts, as labelled lines that each format lays out in its own way.

use super::skills::CAVEAT;
use super::{Layout, Report, SkillSummary};
use crate::model::{Declared, Fact};
use crate::text::counted;

const MAX_ROWS: usize = 20;
const MAX_VALUES: usize = 12;

/// Its rows are not escaped.
pub(super) struct Listing {
    pub title: &'static str,
    pub rows: Vec<(String, String)>,
    pub remarks: Vec<String>,
}

pub(super) fn all(report: &Report, layout: &Layout) -> Vec<Listing> {
    let declared = report.declared.iter().map(|declared| of_facts(declared, report.declared.len() > 1, layout));
    declared.chain([of_skills(&report.skills, layout)]).filter(|listing| !listing.rows.is_empty()).collect()
}

fn of_facts(declared: &Declared, names_folder: bool, layout: &Layout) -> Listing {
    let row = |facts: &[Fact]| {
        let value =
            |fact: &Fact| format!("{}{}", fact.value, if fact.required == Some(true) { " (required)" } else { "" });
        let mut values: Vec<String> = facts.iter().take(layout.limit(MAX_VALUES)).map(value).collect();
        values.extend((facts.len() > values.len()).then(|| format!("and {} more", facts.len() - values.len())));
        (facts[0].topic.label().to_owned(), values.join(", "))
    };
    let folder = names_folder.then(|| ("folder".into(), declared.folder.to_string()));
    let rows = folder.into_iter().chain(declared.facts.chunk_by(|a, b| a.topic == b.topic).map(row)).collect();
    Listing { title: "Declared by the source", rows, remarks: Vec::new() }
}

fn of_skills(skills: &[SkillSummary], layout: &Layout) -> Listing {
    let row = |skill: &SkillSummary| {
        let files = format!("{}, {}", skill.file, counted(skill.file_count, "file"));
        let graded = skill.graded.as_ref().map(|graded| {
            format!("grade {}: {}; {files}; content hash {}", graded.grade, graded.rationale, skill.content_hash)
        });
        (skill.name.to_string(), graded.unwrap_or(files))
    };
    let rows: Vec<_> = skills.iter().take(layout.limit(MAX_ROWS)).map(row).collect();
    let more =
        (skills.len() > rows.len()).then(|| format!("And {}.", counted(skills.len() - rows.len(), "more skill")));
    let caveat = skills.iter().any(|skill| skill.graded.is_some()).then(|| CAVEAT.into());
    Listing { title: "Skills", rows, remarks: more.into_iter().chain(caveat).collect() }
}
