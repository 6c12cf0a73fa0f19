//! `capture`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;

use super::gate::Gate;
use super::live::{Servers, described, file_name, save, shown_path};
use super::output::Output;
use super::{Failure, Outcome};
use toolvet_core::doc::Problem;
use toolvet_core::finding::Skipped;
use toolvet_core::secret::Safe;
use toolvet_live::inspect::Catalog;
use toolvet_live::probe::Inputs;
use toolvet_live::target::{Kind, Target};

#[derive(Args)]
#[command(
    mut_arg("url", |flag| flag.hide(true)),
    after_help = "\
Examples:
  toolvet capture npm/@modelcontextprotocol/server-memory --save catalogs/memory.json
  toolvet capture --command \"node dist/index.js\"
  toolvet capture oci/ghcr.io/github/github-mcp-server --env GITHUB_PERSONAL_ACCESS_TOKEN=dummy
  toolvet capture --config .mcp.json --all --save catalogs"
)]
pub struct Capture {
    /// Write the catalog, to commit and scan offline; for several servers, a folder
    #[arg(long, value_name = "PATH")]
    save: Option<PathBuf>,

    /// As for `audit`, so that both take the same flags; the file is checked, and no tool is called
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,

    #[command(flatten)]
    servers: Servers,
    #[command(flatten)]
    gate: Gate,
    #[command(flatten)]
    output: Output,
}

impl Capture {
    pub(super) fn run(self) -> Outcome {
        let (plan, flags) = (self.servers.plan()?, &self.servers.targets);
        let mut input = plan.input(&self.gate);
        // A mistake in the flags is reported before any server runs.
        let is_remote = |target: &Target| matches!(target.kind, Kind::Remote(_));
        if !flags.url.is_empty() || (!flags.all && plan.targets.iter().any(is_remote)) {
            return Err(Failure::new("a remote server is listed by `toolvet inspect`"));
        }
        self.gate.with_request(&input, |_| Ok(()))?;
        self.inputs.as_deref().map(Inputs::read).transpose()?;
        input.gathered.files.extend(self.inputs.clone());
        let files = self.files(&plan.targets)?;
        let protected = self.gate.protected_files(&input);
        files.iter().try_for_each(|file| self.output.check_beside(file.as_deref(), &protected))?;
        self.servers.sandbox.warn();

        let mut captured = Vec::new();
        let (coverage, sources) = (&mut input.gathered.coverage, &mut input.gathered.parsed);
        for (target, file) in plan.targets.iter().zip(&files) {
            let skip = |reason| Skipped { path: Safe::new(&target.id), reason };
            let catalog = match &target.kind {
                Kind::Local(line) => plan.run_local(target, line, &self.gate, |local, inspection, _| {
                    let name = file.as_deref().map_or(target.id.clone(), shown_path);
                    Catalog::new(&name, &target.identity(local.resolved()), &inspection)
                }),
                Kind::Unsupported(reason) => Err(Problem::new(&target.id, reason.to_string()).into()),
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
                Err(failure) => coverage.problems.push(failure.prefixed("not captured").problem),
            }
        }
        input.source_path = described(&captured);
        // Results stay at their lines in a saved catalog.
        input.anchor = input.anchor.filter(|_| !self.save.as_deref().is_some_and(Path::is_relative));
        self.gate.scan(input, &self.output)
    }

    /// Where each target's catalog is saved.
    fn files(&self, targets: &[Target]) -> Result<Vec<Option<PathBuf>>, Failure> {
        let Some(folder) =
            self.save.as_ref().filter(|path| self.servers.targets.all || targets.len() > 1 || path.is_dir())
        else {
            return Ok(vec![self.save.clone(); targets.len()]);
        };
        fs::create_dir_all(folder).map_err(|error| {
            Failure::new(format!("--save: {} is no folder, and cannot be made one: {}", folder.display(), error.kind()))
        })?;
        Ok(targets.iter().map(|target| Some(folder.join(file_name(&target.id)))).collect())
    }
}
