//! `guard review`.

use std::path::PathBuf;

use clap::Args;

use crate::cli::gate::Gate;
use crate::cli::input::Input;
use crate::cli::output;
use crate::cli::{Outcome, Verdict};
use crate::discover::Inputs;
use toolvet_core::baseline::{DriftEntry, Edit, FieldChange};
use toolvet_core::finding::{Change, Finding};
use toolvet_core::model::ArtifactKind;
use toolvet_core::report::{Format, Layout};
use toolvet_core::rules::registry::{CATALOG_MISSING, GUARD_MISSING};
use toolvet_core::scan;

/// What the guard copies of a server itself. The rest is absent from the copy, and has not changed.
const COPIED_FIELDS: [&str; 4] = ["instructions", "command", "args", "url"];

#[derive(Args)]
#[command(after_help = "Example:\n  toolvet guard review --baseline toolvet-baseline.json withheld.json\n\n\
Each refusal gives this command in full. It exits 1 if something still needs a review.")]
pub struct Review {
    /// The guard's copy of what it withheld
    #[arg(value_name = "FILE")]
    withheld: PathBuf,

    /// The baseline that the guard uses
    #[arg(long, value_name = "FILE")]
    baseline: PathBuf,

    /// The policy that the guard uses
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
}

impl Review {
    pub(super) fn run(self) -> Outcome {
        let input = Input::read(&Inputs { paths: vec![self.withheld], ..Inputs::default() }, None);
        let gate = Gate { policy: self.policy, baseline: Some(self.baseline), ..Gate::default() };
        let mut report = gate.with_request(&input, |request| Ok(scan::run(request)))?;
        if !report.coverage.problems.is_empty() {
            return Err(report.coverage.problems.into());
        }
        // The differences are shown as such, and the copy is no whole config.
        let is_about_it =
            |it: &Finding| it.change.is_none() && !it.rule.is(&GUARD_MISSING) && !it.rule.is(&CATALOG_MISSING);
        report.findings.retain(is_about_it);
        report.drift.iter_mut().for_each(|drift| drift.entries.retain_mut(keep_what_was_withheld));

        let has_drift = report.drift.as_ref().is_some_and(|drift| !drift.entries.is_empty());
        let closing = match (has_drift, report.active().is_empty()) {
            (true, _) => {
                "To approve this:\n  \
                 1. Refresh the catalog with `toolvet sync`. If the server shows this only to your client,\n     \
                 copy the file above into `catalogs`, and delete from it what you do not approve.\n  \
                 2. Run `toolvet baseline update`, and have the changes reviewed.\n  \
                 3. Restart the server in the client."
            }
            (false, false) => "Nothing that the guard withheld differs from the baseline; see the findings above.",
            (false, true) => {
                "Nothing that the guard withheld differs from the baseline. A tool must also be listed before it is \
                 called, and a new approval counts once the server is restarted in the client."
            }
        };
        let layout = Layout { approval: Some(closing.into()), ..Layout::default() };
        output::print(|mut out| report.write(Format::Text, &layout, &mut out))?;
        Ok(if has_drift { Verdict::Fail } else { report.verdict() })
    }
}

fn keep_what_was_withheld(entry: &mut DriftEntry) -> bool {
    if entry.subject_type == ArtifactKind::Server {
        let is_there = |field: &FieldChange| field.edits.iter().any(|(edit, _)| *edit != Edit::Delete);
        let is_copied = |field: &FieldChange| COPIED_FIELDS.contains(&field.field.as_str());
        entry.fields.retain(|field| is_copied(field) && (is_there(field) || field.field.as_str() != "instructions"));
        entry.meaning = entry.fields.first().map_or(entry.meaning, |field| field.meaning);
    }
    entry.change_type != Change::Removed && (entry.subject_type != ArtifactKind::Server || !entry.fields.is_empty())
}
