//! `capture`, and the parts of it that other commands use to run a local server.

mod flags;

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;

pub(super) use flags::{Confinement, Targets, described};

use super::gate::Gate;
use super::input::Input;
use super::inspect::{Progress, Session, anchor_among, save, shown_path};
use super::output::Output;
use super::{Failure, Outcome};
use crate::doc::Problem;
use crate::files::Gathered;
use crate::finding::Skipped;
use crate::inspect::{self, Catalog, Identity, Inspection};
use crate::model::Digest;
use crate::probe::target::{Kind, Target};
use crate::probe::{Local, Options};
use crate::report::SourceType;
use crate::sandbox::Line;
use crate::secret::Safe;

/// List what a local server advertises, inside the sandbox, and scan it. Calls no tool
#[derive(Args)]
#[command(
    mut_arg("timeout", |flag| flag.help("Time limit for each request, such as 30s or 2m [default: 15s]")),
    mut_arg("server_id", |flag| flag.help("The server's id in reports, policies and baselines")),
    after_help = "\
Examples:
  toolvet capture npm/@modelcontextprotocol/server-memory --save catalogs/memory.json
  toolvet capture --command \"node dist/index.js\"
  toolvet capture --config .mcp.json --all --save catalogs"
)]
pub struct Capture {
    #[command(flatten)]
    targets: Targets,

    /// Write the catalog, to commit and scan offline; for several servers, a folder
    #[arg(long, value_name = "PATH")]
    save: Option<PathBuf>,

    #[command(flatten)]
    confinement: Confinement,
    #[command(flatten)]
    session: Session,
    #[command(flatten)]
    gate: Gate,
    #[command(flatten)]
    output: Output,
}

impl Capture {
    pub(super) fn run(self) -> Outcome {
        let options = self.confinement.options(self.session.timeout())?;
        let targets = self.targets.resolve(Vec::new(), &options, &self.session)?;
        let mut input = live_input(&targets, &self.targets, &self.gate);
        let files = self.files(&targets)?;
        // A mistake in the flags is reported before any server runs.
        let protected = self.gate.protected_files(&input);
        files.iter().try_for_each(|file| self.output.check_beside(file.as_deref(), &protected))?;
        self.gate.with_request(&input, |_| Ok(()))?;
        self.confinement.warn();

        let mut captured = Vec::new();
        let (coverage, sources) = (&mut input.gathered.coverage, &mut input.gathered.sources);
        for (target, file) in targets.iter().zip(&files) {
            let skip = |reason| Skipped { path: Safe::new(&target.id), reason };
            let catalog = match &target.kind {
                Kind::Local(line) => self.capture(target, line, &options, file.as_deref()),
                Kind::Unsupported(reason) => Err(Problem::new(&target.id, reason)),
                Kind::Remote(_) if !self.targets.all => {
                    return Err(Failure::new("a remote server is listed by `toolvet inspect`"));
                }
                Kind::Remote(_) => {
                    coverage.skipped.push(skip("remote; `toolvet inspect` lists it"));
                    continue;
                }
                Kind::Skipped(reason) => {
                    coverage.skipped.push(skip(reason));
                    continue;
                }
            };
            match catalog {
                Ok(catalog) => {
                    file.iter().try_for_each(|file| save(&catalog, file))?;
                    sources.push(catalog.into_source());
                    captured.push(target);
                }
                Err(problem) => coverage.problems.push(left_undone("not captured", problem)),
            }
        }
        input.source_path = described(&captured);
        // Results stay at their lines in a saved catalog.
        input.anchor = input.anchor.filter(|_| !self.save.as_deref().is_some_and(Path::is_relative));
        self.gate.scan(input, &self.output)
    }

    fn capture(
        &self,
        target: &Target,
        line: &Line,
        options: &Options,
        file: Option<&Path>,
    ) -> Result<Catalog, Problem> {
        let (local, inspection) = list(target, line, options, &self.session, &Progress::about(&target.id))?;
        catalog(target, &local, &inspection, file.map(shown_path))
    }

    /// Where each target's catalog is saved.
    fn files(&self, targets: &[Target]) -> Result<Vec<Option<PathBuf>>, Failure> {
        let Some(folder) = self.save.as_ref().filter(|path| self.targets.all || targets.len() > 1 || path.is_dir())
        else {
            return Ok(vec![self.save.clone(); targets.len()]);
        };
        fs::create_dir_all(folder).map_err(|error| {
            Failure::new(format!("--save: {} is no folder, and cannot be made one: {}", folder.display(), error.kind()))
        })?;
        Ok(targets.iter().map(|target| Some(folder.join(file_name(&target.id)))).collect())
    }
}

/// A config chooses its ids, so one that is not plain becomes a slug and a hash.
fn file_name(id: &str) -> String {
    let shown = Safe::new(id);
    let slug: String =
        shown.as_str().chars().filter(|c| c.is_ascii_alphanumeric() || "-_".contains(*c)).take(60).collect();
    if slug == id && !id.is_empty() {
        format!("{id}.json")
    } else {
        format!("{slug}-{}.json", &Digest::of_text(id).to_string()[..8])
    }
}

/// An input that still lacks its catalogs, and the names of their servers.
pub(super) fn live_input(targets: &[Target], flags: &Targets, gate: &Gate) -> Input {
    let in_file = targets
        .iter()
        .find_map(|target| target.place.clone())
        .filter(|(file, _)| Path::new(file.as_str()).is_relative());
    Input {
        gathered: Gathered { files: flags.files(), ..Gathered::default() },
        source_type: Some(SourceType::Live),
        source_path: String::new(),
        anchor: in_file.or_else(|| anchor_among(gate.baseline.iter().chain(&gate.policy).map(PathBuf::as_path))),
    }
}

pub(super) fn left_undone(what: &str, problem: Problem) -> Problem {
    Problem { cause: Safe::new(format!("{what}: {}", problem.cause)), ..problem }
}

/// Starts the server in its sandbox, and lists it.
pub(super) fn list(
    target: &Target,
    line: &Line,
    options: &Options,
    session: &Session,
    progress: &Progress,
) -> Result<(Local, Inspection), Problem> {
    progress.show(if line.package.is_some() { "fetching" } else { "preparing the sandbox" });
    let mut local = Local::open(line, options).map_err(|cause| Problem::new(&target.id, cause))?;
    match inspect::inspect(&mut local.transport, session.protocol, &mut |step| progress.show(step)) {
        Ok(inspection) => Ok((local, inspection)),
        Err(error) => Err(Problem::new(&target.id, local.explain(&error).as_str())),
    }
}

/// `name` is the file that it will be saved as, if any.
pub(super) fn catalog(
    target: &Target,
    local: &Local,
    inspection: &Inspection,
    name: Option<String>,
) -> Result<Catalog, Problem> {
    let identity = Identity {
        id: target.id.clone(),
        server_ref: target.reference.clone(),
        launch_digest: target.launch_digest,
        package: local.origin().map(|origin| [&origin.package, &origin.version, &origin.integrity].map(String::clone)),
    };
    Catalog::new(&name.unwrap_or_else(|| target.id.clone()), &identity, inspection)
}
