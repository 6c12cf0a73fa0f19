//! The servers that a command line names, and listing a local one.

use std::path::{Path, PathBuf};

use clap::Args;

use super::confinement::Confinement;
use super::targets::Targets;
use super::{Progress, Session, anchor_among};
use crate::cli::Failure;
use crate::cli::gate::Gate;
use crate::cli::input::Input;
use crate::doc::Problem;
use crate::files::Gathered;
use crate::inspect::{self, Inspection};
use crate::report::SourceType;
use crate::sandbox::Line;
use crate::secret::Safe;
use crate::target::{Local, Options, Target};

#[derive(Args)]
pub struct Servers {
    #[command(flatten)]
    pub targets: Targets,
    #[command(flatten)]
    pub confinement: Confinement,
    #[command(flatten)]
    pub session: Session,
}

/// What the flags come to. Nothing is fetched or started yet.
pub struct Plan<'p> {
    pub targets: Vec<Target>,
    pub options: Options,
    flags: &'p Servers,
}

impl Servers {
    pub(in crate::cli) fn plan(&self) -> Result<Plan<'_>, Failure> {
        let options = self.confinement.options(self.session.timeout())?;
        Ok(Plan { targets: self.targets.resolve(&options, &self.session)?, options, flags: self })
    }
}

impl Plan<'_> {
    /// An input that still lacks its catalogs, and the names of their servers.
    pub(in crate::cli) fn input(&self, gate: &Gate) -> Input {
        let in_file = self.targets.iter().find_map(|target| target.place.clone());
        let in_file = in_file.filter(|(file, _)| Path::new(file.as_str()).is_relative());
        Input {
            gathered: Gathered { files: self.flags.targets.files(), ..Gathered::default() },
            source_type: Some(SourceType::Live),
            source_path: String::new(),
            anchor: in_file.or_else(|| anchor_among(gate.baseline.iter().chain(&gate.policy).map(PathBuf::as_path))),
        }
    }

    /// Starts the server in its sandbox, lists it, and hands it to `work`.
    pub(in crate::cli) fn run_local<T>(
        &self,
        target: &Target,
        line: &Line,
        work: impl FnOnce(Local, Inspection, &Progress) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let progress = Progress::about(&target.id);
        progress.show(if line.package.is_some() { "fetching" } else { "preparing the sandbox" });
        let mut local = Local::open(line, &self.options).map_err(|cause| Problem::new(&target.id, cause))?;
        match inspect::inspect(&mut local.transport, self.flags.session.protocol, &mut |step| progress.show(step)) {
            Ok(inspection) => work(local, inspection, &progress),
            Err(error) => Err(Problem::new(&target.id, local.explain(&error).as_str())),
        }
    }
}

pub fn left_undone(what: &str, problem: Problem) -> Problem {
    Problem { cause: Safe::new(format!("{what}: {}", problem.cause)), ..problem }
}

/// What a report says that it is of.
pub fn described(targets: &[&Target]) -> String {
    match targets {
        [only] => only.reference.clone(),
        _ => targets.iter().map(|target| target.id.as_str()).collect::<Vec<_>>().join(", "),
    }
}
