//! `export`.

use clap::Args;

use super::gate::{Gate, excluded_by};
use super::input::Selection;
use super::output::{self, ERROR, NOTE, WARNING};
use super::{Failure, Outcome, Verdict};
use crate::export::{self, Client};
use toolvet_core::text::counted;
use toolvet_core::{load, scan};

#[derive(Args)]
#[command(after_help = "\
Example:
  toolvet export --client claude-code --policy toolvet-policy.yaml > managed-settings.json

It exits 1 if the gate fails or a server is refused; the list then holds the others.")]
pub struct Export {
    /// Whose list to print
    #[arg(long, value_enum, ignore_case = true)]
    client: Client,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    gate: Gate,
}

impl Export {
    pub(super) fn run(self) -> Outcome {
        let (client, input) = (self.client, self.selection.read(excluded_by(self.gate.policy.as_deref())?)?);
        let report = self.gate.with_request(&input, |request| Ok(scan::run(request)))?;
        if report.verdict() == Verdict::Incomplete {
            return Err(report.coverage.problems.into());
        }
        let loaded = load::load(&input.gathered.parsed);
        let selection = export::select(client, &loaded.inventory, &report);
        output::complain(ERROR, &selection.refused);
        output::complain(WARNING, &selection.gaps);
        if selection.entries.is_empty() && selection.refused.is_empty() && selection.gaps.is_empty() {
            return Err(Failure::new(
                "no server was found, and an empty list would allow none; name a client's config",
            ));
        }
        let verdict = if selection.refused.is_empty() { report.verdict() } else { Verdict::Fail };
        if selection.entries.is_empty() && client == Client::Gemini {
            output::complain(ERROR, &["no list is printed: Gemini CLI may take an empty one to allow every server"]);
            return Ok(Verdict::Fail);
        }
        output::print(|out| out.write_all(export::render(client, &selection.entries).as_bytes()))?;

        let policy =
            self.gate.policy.as_ref().map(
                |_| "the policy's patterns for packages, hosts and names; it has only the servers that passed them",
            );
        let limits =
            client.limits().iter().copied().chain(policy).map(|limit| format!("the list cannot express {limit}"));
        let failed =
            (report.failing() > 0).then(|| format!("the gate fails on {}; `toolvet scan` shows them", report.reason()));
        let done = format!(
            "the list allows {}; on Linux it belongs in {}",
            counted(selection.entries.len(), "server"),
            client.file()
        );
        output::complain(NOTE, &limits.chain(failed).chain([done]).collect::<Vec<_>>());
        Ok(verdict)
    }
}
