//! The CI job that `init` writes.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use crate::cli::Failure;
use crate::discover;
use toolvet_core::text::json_string;

const PLACEHOLDER: &str = "OWNER/toolvet@COMMIT";

#[derive(Clone, Copy, ValueEnum)]
pub enum Service {
    Github,
    Gitlab,
    None,
}

pub struct Workflow {
    pub path: PathBuf,
    pub text: String,
    /// What the user must still do, if this file is written.
    pub remaining: Vec<String>,
}

pub fn action(text: &str) -> Result<String, &'static str> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-./@".contains(&byte));
    let is_reference = text.split_once('@').is_some_and(|(name, commit)| name.contains('/') && !commit.is_empty());
    (is_plain && is_reference).then(|| text.into()).ok_or("expected OWNER/NAME@COMMIT")
}

impl Workflow {
    /// It belongs at the root of the repository, which may be above the working folder.
    pub fn new(service: Option<Service>, action: Option<&str>) -> Result<Option<Self>, Failure> {
        let folder = discover::path_in_repository(Path::new(".")).unwrap_or_default();
        let root: PathBuf = Path::new(&folder).iter().map(|_| "..").collect();
        let has_pipeline = root.join(".gitlab-ci.yml").exists();
        let is_gitlab = has_pipeline && !root.join(".github/workflows").exists();
        let service = service.unwrap_or(if is_gitlab { Service::Gitlab } else { Service::Github });
        if folder.contains(['"', '$', '`', '\\', '\n']) && !matches!(service, Service::None) {
            return Err(Failure::new("this folder's name cannot be written into a CI job; add --ci none"));
        }
        Ok(match service {
            Service::Github => Some(Self::for_github(&root, &folder, action)),
            Service::Gitlab => Some(Self::for_gitlab(&root, &folder, has_pipeline)),
            Service::None => None,
        })
    }

    fn for_github(root: &Path, folder: &str, action: Option<&str>) -> Self {
        let head = std::fs::read_to_string(root.join(".git/refs/remotes/origin/HEAD")).unwrap_or_default();
        let branches = head.trim().strip_prefix("ref: refs/remotes/origin/").map_or("main, master".into(), json_string);
        let template = include_str!("github.yml").replace("{action}", action.unwrap_or(PLACEHOLDER));
        let mut text = template.replace("{branches}", &branches);
        if !folder.is_empty() {
            text += &format!("          working-directory: {}\n", json_string(folder));
        }
        let unnamed = format!("In the workflow, replace {PLACEHOLDER} with the place where you host toolvet.");
        let label = "Commit these files. A pull request that adds or changes the policy or the baseline needs the \
                     label toolvet-approved from a maintainer.";
        let remaining = action.is_none().then_some(unnamed).into_iter().chain([label.into()]).collect();
        Self { path: root.join(".github/workflows/toolvet.yml"), text, remaining }
    }

    fn for_gitlab(root: &Path, folder: &str, has_pipeline: bool) -> Self {
        let text = include_str!("gitlab.yml").replace("{folder}", format!("{folder}/").trim_start_matches('/'));
        let pipeline = std::fs::read(root.join(".gitlab-ci.yml")).unwrap_or_default();
        let is_separate = has_pipeline && pipeline != text.as_bytes();
        let name = if is_separate { ".gitlab/toolvet.yml" } else { ".gitlab-ci.yml" };
        let variables = "Set the CI variables TOOLVET_REPOSITORY and TOOLVET_COMMIT to the git URL of your copy of \
                         toolvet and its commit, and protect the environment toolvet-approval.";
        let include = is_separate.then(|| format!("Add `include: {name}` to .gitlab-ci.yml."));
        Self { path: root.join(name), text, remaining: include.into_iter().chain([variables.into()]).collect() }
    }
}
