//! Lists one server, as `capture` or `inspect` would.

use super::flags::Sync;
use super::job::Job;
use super::mending::{Unlisted, finds_no_endpoint};
use crate::cli::gate::Gate;
use crate::cli::live::{LocalRun, Progress, Remote, Session};
use toolvet_core::doc::{Document, Problem};
use toolvet_core::model::ArtifactKind;
use toolvet_core::text::counted;
use toolvet_live::inspect::{Catalog, Inspection};
use toolvet_live::mcp::Error;
use toolvet_live::mcp::http::{Access, HttpTransport};
use toolvet_live::target::Kind;

pub struct Listed {
    /// As it is saved.
    pub text: String,
    /// As in "14 tools, 1 prompt".
    pub contents: String,
}

pub fn list(flags: &Sync, job: &Job, gate: &Gate, progress: Progress) -> Result<Listed, Unlisted> {
    let (target, name) = (&job.target, toolvet_fs::with_slashes(&job.file));
    let explained = |problem: Problem| flags.mend(job, problem.cause.to_string());
    let catalog = match &target.kind {
        Kind::Local(line) => {
            let run = LocalRun { target, line, options: &job.options, protocol: flags.protocol, gate };
            let catalog = run.list(&progress, |local, inspection, _| {
                Catalog::new(&name, &target.identity(local.resolved()), &inspection)
            });
            catalog.map_err(|failure| explained(failure.problem))?
        }
        Kind::Remote(address) => {
            let remote = Remote::of(target, address, &job.connection).map_err(explained)?;
            let access = job.connection.access().map_err(|failure| flags.mend(job, failure.0.join("; ")))?;
            // What a variable has filled in may be a credential.
            let identity = if job.fills_in_address() { target.identity(None) } else { remote.identity() };
            let inspection = inspect_by_either_transport(remote, &flags.session(), &access, &progress)
                .map_err(|error| flags.mend_remote(job, &error))?;
            Catalog::new(&name, &identity, &inspection).map_err(explained)?
        }
        Kind::Unsupported(reason) => return Err(flags.mend_unsupported(job, reason.to_string())),
        Kind::Skipped(reason) => return Err(flags.mend(job, (*reason).into())),
    };
    if let Some(problem) = catalog.problems().first() {
        return Err(flags.mend(job, format!("its catalog is not valid: {}", problem.cause)));
    }
    let text = catalog.to_saved().map_err(explained)?;
    Ok(Listed { text, contents: contents(&catalog.into_source().document) })
}

/// Many entries give only an address, and leave it to the client to fall back on HTTP+SSE.
fn inspect_by_either_transport(
    remote: Remote,
    session: &Session,
    access: &Access,
    progress: &Progress,
) -> Result<Inspection, Error> {
    let inspect = |remote: &Remote| remote.connect(session, access, progress).map(|(_, inspection)| inspection);
    match inspect(&remote) {
        Err(error) if remote.transport == HttpTransport::Streamable && finds_no_endpoint(&error) => {
            inspect(&Remote { transport: HttpTransport::Sse, ..remote }).map_err(|_| error)
        }
        outcome => outcome,
    }
}

fn contents(catalog: &Document) -> String {
    let entry = catalog.root().get("servers").and_then(|servers| servers.values().next());
    let count =
        |kind: ArtifactKind| entry.and_then(|it| it.first_of(kind.collection_keys())).map_or(0, |it| it.count());
    let present = ArtifactKind::OFFERED.into_iter().filter(|kind| *kind == ArtifactKind::Tool || count(*kind) > 0);
    present.map(|kind| counted(count(kind), kind.noun())).collect::<Vec<_>>().join(", ")
}
