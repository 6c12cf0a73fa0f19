//! `sync --check`: how what a server lists now differs from its saved catalog.

use super::table::Status;
use crate::cli::Failure;
use crate::cli::gate::Gate;
use crate::cli::input::Input;
use toolvet_core::baseline::Baseline;
use toolvet_core::doc::Document;
use toolvet_core::load::{Gathered, Origin, ParsedFile};
use toolvet_core::scan::{self, Request};

/// The saved catalog stands in for a baseline, so that a difference is what drift would be.
pub fn compare(name: &str, saved: Option<&str>, listed: &str, contents: String) -> Result<Status, Failure> {
    let Some(saved) = saved else { return Ok(Status::Differs { why: "it has no saved catalog", drift: None }) };
    let input = |text: &str| -> Result<Input, Failure> {
        let parsed = vec![ParsedFile::new(Document::parse(name, text.into())?, Origin::Named)];
        let gathered = Gathered { parsed, ..Gathered::default() };
        Ok(Input { gathered, source_type: None, source_path: name.into(), anchor: None })
    };
    let (gate, saved, listed) = (Gate::default(), input(saved)?, input(listed)?);
    let approval = gate.with_request(&saved, |request| scan::approve(request, &[]).map_err(Failure::new))?;
    let document = Document::parse(name, approval.baseline.into())?;
    let baseline = Baseline::parse(&document)?;
    let report =
        gate.with_request(&listed, |request| Ok(scan::run(&Request { baseline: Some(&baseline), ..*request })))?;
    Ok(match report.drift.filter(|drift| !drift.entries.is_empty()) {
        Some(drift) => Status::Differs { why: "it lists something else now", drift: Some(drift) },
        None if launch_digest(&saved).is_some_and(|old| Some(old) != launch_digest(&listed)) => {
            Status::Differs { why: "its catalog is of another launch line", drift: None }
        }
        None => Status::Unchanged { contents },
    })
}

fn launch_digest(catalog: &Input) -> Option<&str> {
    let entry = catalog.gathered.parsed.first()?.document.root().get("servers")?.values().next()?;
    Some(entry.get("launch_digest")?.text())
}
