//! Why a launch line leads to nothing that the sandbox can run.

use std::io;
use std::path::PathBuf;

use super::StageError;
use toolvet_core::text::quoted;

#[derive(Debug, thiserror::Error)]
pub enum ResolveError {
    #[error("the working folder cannot be read: {0}")]
    WorkingFolder(#[source] io::Error),
    #[error("--mount {}: no such file or folder", .path.display())]
    MissingMount { path: PathBuf, source: io::Error },
    #[error("--mount {}: the sandbox has its own folder there; name a narrower one", .0.display())]
    ReservedMount(PathBuf),
    #[error(transparent)]
    Stage(#[from] StageError),
    #[error("the command is empty")]
    EmptyCommand,
    #[error("{} is not a file", quoted(.0))]
    NotAFile(String),
    #[error("{} is not on the PATH; install it", quoted(.0))]
    NotOnPath(String),
    #[error("the server is in {}, which the sandbox cannot mount", .0.display())]
    InReservedFolder(PathBuf),
    #[error(
        "the server is in {path}, which holds your whole home folder; move it to a folder of its own, \
         or allow it with --mount {path}",
        path = .0.display()
    )]
    InHomeFolder(PathBuf),
    #[error(
        "the server is in {path}, outside this project, and a file cannot choose what is mounted; \
         allow it with --mount {path}",
        path = .0.display()
    )]
    OutsideProject(PathBuf),
    #[error("an image runs only in the sandbox, so leave out --no-sandbox")]
    ImageWithoutSandbox,
    #[error("--mount is not passed on to an image or a container; give it files with --fixtures-dir")]
    MountInContainer,
    #[error("the image names no command; give one after its name")]
    NoImageCommand,
    #[error("on this system an image needs Docker or Podman; install one")]
    NoEngine,
    #[error(
        "{0} runs only images and npm and PyPI packages; run this server on Linux or in WSL 2, or with --no-sandbox"
    )]
    NotForEngine(&'static str),
}
