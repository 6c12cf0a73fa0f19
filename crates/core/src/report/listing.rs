//! Agent files, skills and declared facts, as labelled lines that each format lays out in its own way.

use super::skills::CAVEAT;
use super::{Layout, Report, SkillSummary, agent_listing};
use crate::model::{Declared, Fact};
use crate::text::counted;

const MAX_ROWS: usize = 5;
const MAX_GRADES: usize = 20;
const MAX_VALUES: usize = 12;

/// Its rows are not escaped.
pub(super) struct Listing {
    pub title: &'static str,
    pub rows: Vec<(String, String)>,
    pub remarks: Vec<String>,
}

pub(super) fn all(report: &Report, layout: &Layout) -> Vec<Listing> {
    let declared = report.declared.iter().map(|declared| of_facts(declared, report.declared.len() > 1, layout));
    let sections = agent_listing::sections(&report.agent_files, layout.rows(0) > 0);
    let agent_files = sections.into_iter().map(|(title, rows)| capped(title, rows, layout.rows(MAX_ROWS)));
    let all = declared.chain(agent_files).chain([of_skills(&report.skills, layout)]);
    all.filter(|listing| !listing.rows.is_empty()).collect()
}

fn capped(title: &'static str, mut rows: Vec<(String, String)>, limit: usize) -> Listing {
    let more = (rows.len() > limit).then(|| format!("And {} more; -v lists all.", rows.len() - limit));
    rows.truncate(limit);
    Listing { title, rows, remarks: Vec::from_iter(more) }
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
    let is_graded = skills.iter().any(|skill| skill.graded.is_some());
    let limit = layout.rows(if is_graded { MAX_GRADES } else { MAX_ROWS });
    let mut listing = capped("Skills", skills.iter().map(row).collect(), limit);
    if skills.len() > limit && !is_graded {
        let files = counted(skills.iter().map(|skill| skill.file_count).sum(), "file");
        listing.rows =
            vec![("in all".into(), format!("{} with {files}; -v lists them", counted(skills.len(), "skill")))];
        listing.remarks.clear();
    }
    listing.remarks.extend(is_graded.then(|| CAVEAT.into()));
    listing
}
