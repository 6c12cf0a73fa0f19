//! Why a package cannot be fetched, or has no command that starts it.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use toolvet_core::doc::Problem;
use toolvet_core::text::{listed, quoted};

#[derive(Debug, thiserror::Error)]
#[error("{package} cannot be staged: {source}")]
pub struct StageError {
    pub(super) package: String,
    pub(super) source: FetchError,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum FetchError {
    #[error("there is no folder for the cache; set HOME or XDG_CACHE_HOME")]
    NoCacheFolder,
    #[error("{} cannot be written: {source}", .path.display())]
    Unwritable { path: PathBuf, source: io::Error },
    #[error("{} is damaged; delete it", .0.display())]
    DamagedCache(PathBuf),
    #[error("version {version} has another hash than when it was fetched into {}", .folder.display())]
    ChangedHash { version: String, folder: PathBuf },
    #[error("`{0}` is not on the PATH; install it")]
    MissingTool(&'static str),
    #[error("{tool} does not start: {source}")]
    ToolNotStarted { tool: &'static str, source: io::Error },
    #[error("{tool} failed: {output}")]
    ToolFailed { tool: &'static str, output: String },
    #[error(
        "{tool} had not finished when the time limit of {} s ran out; check your registry and proxy settings, \
         or raise --fetch-timeout",
        .limit.as_secs_f64()
    )]
    TimedOut { tool: &'static str, limit: Duration },
    #[error("the version of its dependency {} cannot be told, so it cannot be checked", quoted(.0))]
    UnknownVersion(String),
    #[error("the package index does not say when it was released")]
    Undated,
    #[error("`skopeo` is not on the PATH, and it pulls images. Install the package skopeo")]
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    MissingRegistryClient,
    #[error("what the registry sent as {0} does not have that digest")]
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    WrongDigest(String),
    #[error("it is not an image for Linux on this processor; choose another tag")]
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    OtherPlatform,
    #[error("its layer {digest} cannot be unpacked: {source}")]
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    Layer { digest: String, source: io::Error },
    #[error("npm is too old; install version 7 or later")]
    OldNpm,
    #[error("{tool} recorded no {field} for the package; a later {tool} may")]
    NotRecorded { tool: &'static str, field: &'static str },
    #[error("it depends on {} from git, a file or a URL, and only a registry's packages are fetched", quoted(.0))]
    NotFromRegistry(String),
    #[error(transparent)]
    Manifest(#[from] ManifestError),
    #[error(transparent)]
    Entry(#[from] EntryError),
}

impl FetchError {
    pub fn unwritable(path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        move |source| Self::Unwritable { path: path.into(), source }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ManifestError {
    #[error("{} cannot be read: {source}", .file.display())]
    Unreadable { file: PathBuf, source: io::Error },
    #[error("{0}")]
    Toml(Problem),
}

#[derive(Debug, thiserror::Error)]
pub enum EntryError {
    #[error("no such file or folder")]
    Missing(#[source] io::Error),
    #[error("no server was found in this folder; say how it starts with --command")]
    NoServer,
    #[error("this file is not a program; say how it starts with --command")]
    NotAProgram,
    #[error("it has neither a package.json nor a pyproject.toml")]
    NoManifest,
    #[error(transparent)]
    Manifest(#[from] ManifestError),
    #[error("it has no file {}; build it first, and name its folder", quoted(.0))]
    NotBuilt(String),
    #[error("its command {} names no function", quoted(.0))]
    NoFunction(String),
    #[error("its folder cannot be put on PYTHONPATH: {0}")]
    SearchPath(#[from] std::env::JoinPathsError),
    #[error("it has no command to run")]
    NoCommand,
    #[error(
        "its commands are {}; name one with --command \"npx -p PACKAGE NAME\" or \"uvx --from PACKAGE NAME\"",
        listed(.0.iter().map(|name| quoted(name)), "and")
    )]
    SeveralCommands(Vec<String>),
}
