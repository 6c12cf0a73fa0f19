//! `init`.

mod policy;
mod summary;
mod workflow;

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use globset::{Glob, GlobSet};

use super::gate::{DEFAULT_BASELINE, DEFAULT_POLICY, Gate, excluded_by};
use super::input::Input;
use super::output;
use super::{Failure, Outcome};
use crate::discover::{self, Inputs};
use policy::NewPolicy;
use summary::Summary;
use toolvet_core::doc::Problem;
use toolvet_core::policy::Policy;
use toolvet_core::scan::{self, Request};
use workflow::{Service, Workflow};

#[derive(Args)]
#[command(after_help = "\
Examples:
  toolvet sync && toolvet init
  toolvet init --ci gitlab --exclude tests/fixtures")]
pub struct Init {
    /// Where the job runs [default: gitlab if there is a .gitlab-ci.yml and no GitHub workflow, else github]
    #[arg(long, value_name = "SERVICE", value_enum, ignore_case = true)]
    ci: Option<Service>,

    /// For GitHub: where you host toolvet's Action, and the commit to pin
    #[arg(long, value_name = "OWNER/NAME@COMMIT", value_parser = workflow::action)]
    action: Option<String>,

    /// Have the policy leave out matching paths; repeatable
    #[arg(long, value_name = "GLOB", value_parser = discover::glob)]
    exclude: Vec<Glob>,
}

fn exists(path: impl AsRef<Path>) -> bool {
    path.as_ref().symlink_metadata().is_ok()
}

impl Init {
    pub(super) fn run(self) -> Outcome {
        let workflow = Workflow::new(self.ci, self.action.as_deref())?;
        let present = |name: &str| exists(name).then(|| PathBuf::from(name));
        let gate = Gate { policy: present(DEFAULT_POLICY), baseline: present(DEFAULT_BASELINE), ..Gate::default() };
        let excluded_by_policy = match &gate.policy {
            Some(_) if !self.exclude.is_empty() => {
                return Err(Failure::new(format!("--exclude: {DEFAULT_POLICY} exists; add the glob to its `exclude`")));
            }
            Some(policy) => excluded_by(Some(policy))?,
            None => {
                GlobSet::new(&self.exclude).map_err(|error| Failure::new(format!("--exclude: {}", error.kind())))?
            }
        };
        let input = Input::read(&Inputs { paths: vec![".".into()], excluded_by_policy, ..Inputs::default() }, None);

        let (new_policy, baseline, report) = gate.with_request(&input, |request| {
            let unjudged = Request { baseline: None, ..*request };
            let new_policy = gate.policy.is_none().then(|| NewPolicy::new(&unjudged, &self.exclude)).transpose()?;
            let parsed = new_policy.as_ref().map(|new| Policy::parse(new.editor.document())).transpose()?;
            let request = Request { policy: parsed.as_ref().unwrap_or(request.policy), ..*request };
            let baseline = gate.baseline.is_none().then(|| scan::approve(&request, &[])).transpose();
            let (baseline, report) = (baseline.map_err(Failure::new)?.map(|it| it.baseline), scan::run(&request));
            drop(parsed);
            Ok((new_policy, baseline, report))
        })?;
        if !report.coverage.problems.is_empty() {
            let mut failure = Failure::from(report.coverage.problems);
            failure.0.push("nothing was written; mend that input, or leave it out with --exclude".into());
            return Err(failure);
        }

        let mut files = vec![
            (Path::new(DEFAULT_POLICY), new_policy.as_ref().map(|new| new.editor.document().text())),
            (Path::new(DEFAULT_BASELINE), baseline.as_deref()),
        ];
        files.extend(
            workflow.iter().map(|it| (it.path.as_path(), Some(it.text.as_str()).filter(|_| !exists(&it.path)))),
        );
        files
            .iter()
            .filter_map(|(path, text)| Some((*path, (*text)?)))
            .try_for_each(|(path, text)| create(path, text))?;

        let is_workflow_new = files.get(2).is_some_and(|(_, text)| text.is_some());
        let summary = Summary {
            files: files.iter().map(|(path, text)| (*path, text.is_some())).collect(),
            new_policy: new_policy.as_ref(),
            is_baseline_new: baseline.is_some(),
            remaining: workflow.as_ref().filter(|_| is_workflow_new).map_or(&[], |it| &it.remaining),
            report: &report,
        };
        output::print(|out| summary.write(out))
    }
}

fn create(path: &Path, text: &str) -> Result<(), Problem> {
    if let Some(folder) = path.parent() {
        let cause = |error| format!("its folder cannot be made: {}", toolvet_fs::describe(&error));
        fs::create_dir_all(folder).map_err(|error| Problem::new(&path.to_string_lossy(), cause(error)))?;
    }
    toolvet_fs::create(path, text)
}
