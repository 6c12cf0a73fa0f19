//! Names what `sync` will start or contact, and asks before the first contact with a host.

use std::collections::BTreeMap;

use super::flags::Sync;
use super::job::{Job, host_of};
use super::mending::Unlisted;
use crate::cli::output::wrapped;
use crate::cli::prompt;
use toolvet_core::secret::{Redactor, Safe};
use toolvet_live::target::Kind;

/// For each job, why it must not run.
pub fn ask(flags: &Sync, jobs: &[Job]) -> Vec<Option<Unlisted>> {
    announce(flags, jobs);
    let mut answers: BTreeMap<String, bool> =
        jobs.iter().filter_map(|job| Some((job.saved_host.clone()?, true))).collect();
    let mut refusal = |job: &Job| {
        let Kind::Remote(address) = &job.target.kind else { return None };
        let host = host_of(address).filter(|_| !flags.yes)?;
        let shown = Safe::new(&host);
        // Whoever edits a config must not be able to send a nightly job's token elsewhere.
        let written = host_of(&job.target.reference);
        let is_elsewhere = |saved: &String| *saved != host && Some(saved) != written.as_ref();
        let has_moved = job.has_credentials() && job.saved_host.as_ref().is_some_and(is_elsewhere);
        let is_allowed = |question: String| prompt::ask(&question, &["no", "yes"]) == Some('y');
        let cause = if has_moved {
            let moved = format!("it has moved to {shown}");
            if prompt::is_attended() && is_allowed(format!("{}: {moved}. Send its credentials there?", job.shown_id)) {
                return None;
            }
            format!("{moved} since its catalog was saved, so its credentials were not sent")
        } else {
            let first = || !prompt::is_attended() || is_allowed(format!("Contact {shown} for the first time?"));
            if *answers.entry(host).or_insert_with(first) {
                return None;
            }
            format!("{shown} was not contacted")
        };
        Some(Unlisted::new(cause, flags.again(job).flag("--yes", true)))
    };
    jobs.iter().map(&mut refusal).collect()
}

fn announce(flags: &Sync, jobs: &[Job]) {
    let starts = if flags.sandbox.no_sandbox { "Starting, with all your rights:" } else { "Starting in the sandbox:" };
    for (heading, is_remote) in [(starts, false), ("Contacting:", true)] {
        let line = |job: &Job| {
            let remark = match &job.target.kind {
                Kind::Local(line) if !is_remote && line.is_fetched() => " (fetched from its registry)",
                Kind::Local(_) if !is_remote => "",
                Kind::Remote(_) if is_remote && job.has_credentials() => " (with credentials)",
                Kind::Remote(_) if is_remote => "",
                _ => return None,
            };
            let reference = Redactor::default().shortened(&job.target.reference, 300);
            Some(wrapped(&format!("{}: {reference}{remark}", job.shown_id), "  - ", "    ") + "\n")
        };
        let lines: String = jobs.iter().filter_map(line).collect();
        if !lines.is_empty() {
            prompt::tell(&format!("{heading}\n{lines}"));
        }
    }
}
