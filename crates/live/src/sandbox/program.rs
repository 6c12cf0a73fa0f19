//! A launch line, and what it comes to in the sandbox.

use std::env;
use std::path::{Path, PathBuf};

use super::engine::Engine;
use super::mounts::Mounts;
use super::stage::{self, EntryError, ImageReference, PackageSpec};
use crate::inspect::Resolved;

pub(super) const PROJECT_FILES: [&str; 4] = ["package.json", "pyproject.toml", "deno.json", "requirements.txt"];

/// A server as a command line or a file describes it.
#[derive(Clone, Default)]
pub struct LaunchLine {
    /// Where this is set, `words` holds only the arguments.
    pub package: Option<PackageSpec>,
    /// And so it does here.
    pub image: Option<ImageLine>,
    pub words: Vec<String>,
    pub variables: Vec<(String, String)>,
    /// What relative paths start from, if not the caller's folder.
    pub folder: Option<PathBuf>,
    /// The file that it came from. A file is not trusted to choose what is mounted.
    pub file: Option<PathBuf>,
}

/// What is kept of a `docker run` line: no mount, privilege or network.
#[derive(Clone)]
pub struct ImageLine {
    pub reference: ImageReference,
    pub entrypoint: Option<String>,
    pub folder: Option<String>,
    /// Where the line would mount something. Each gets a stand-in.
    pub mount_points: Vec<String>,
}

impl ImageLine {
    pub fn of(reference: ImageReference) -> Self {
        Self { reference, entrypoint: None, folder: None, mount_points: Vec::new() }
    }
}

impl LaunchLine {
    pub fn is_fetched(&self) -> bool {
        self.package.is_some() || self.image.is_some()
    }
}

/// How an engine is to run a program.
#[derive(Clone)]
pub(super) struct Contained {
    pub engine: Engine,
    pub image: String,
    pub entrypoint: Option<String>,
}

/// How much of the user's machine the server is to see.
pub struct Exposure<'r> {
    pub mounts: &'r [PathBuf],
    /// What `--env` names.
    pub variables: &'r [(String, String)],
    pub is_isolated: bool,
    /// In place of toolvet's own sandbox.
    pub engine: Option<Engine>,
}

#[derive(Clone, Default)]
pub struct Program {
    pub(super) words: Vec<String>,
    pub(super) variables: Vec<(String, String)>,
    pub(super) passed: Vec<(String, String)>,
    pub(super) mounts: Mounts,
    /// Folders of interpreters, for the server's PATH.
    pub(super) bins: Vec<PathBuf>,
    /// The folders that its arguments name, relative to the working folder or absolute.
    pub folders: Vec<String>,
    pub resolved: Option<Resolved>,
    /// The folder that its package was fetched into.
    pub staged: Option<PathBuf>,
    /// An image's file system, which it gets in place of this machine's.
    pub(super) root: Option<PathBuf>,
    /// The values of an image's labels.
    pub(super) labels: Vec<String>,
    /// Where it starts, if not in the scratch working folder.
    pub start_folder: Option<String>,
    pub(super) contained: Option<Contained>,
    /// Whether its launch line speaks of git, so that its folders should be repositories.
    pub(super) wants_repository: bool,
}

impl Program {
    /// The words that start the server in a file or a project's folder.
    pub fn words_for(path: &Path) -> Result<Vec<String>, EntryError> {
        stage::entry::of_path(path)
    }

    pub fn search_path(&self) -> String {
        let system = ["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from);
        env::join_paths(self.bins.iter().chain(&system)).unwrap_or_default().to_string_lossy().into()
    }
}
