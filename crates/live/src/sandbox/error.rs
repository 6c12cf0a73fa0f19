//! Why a sandbox cannot be set up or used.

use std::io;

use serde::{Deserialize, Serialize};

#[derive(Debug, thiserror::Error)]
pub enum SandboxError {
    #[error("the sandbox cannot be set up: {0}")]
    Setup(#[from] SetupError),
    #[error("the system gives no random numbers: {0}")]
    Random(#[source] getrandom::Error),
    #[error("the canaries cannot be prepared: {0}")]
    Canaries(#[from] aho_corasick::BuildError),
    #[error("the scratch folder cannot be made: {0}")]
    ScratchFolder(#[source] io::Error),
    #[error("no pipe can be made: {0}")]
    Pipe(#[source] io::Error),
    #[error("{program} cannot be started: {source}")]
    Spawn { program: String, source: io::Error },
    #[error(transparent)]
    Init(#[from] InitError),
    #[error("`{0}` is not on the PATH; install it")]
    MissingEngine(&'static str),
    #[error("a container cannot be given a variable with a line break, or with a space in its name")]
    UnwritableVariable,
    #[error("the sandbox has ended")]
    Ended,
    #[error("this works only in the sandbox")]
    NotIsolated,
    #[error("no connection was made")]
    NoConnection,
}

#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error("it needs Linux, as in WSL 2. Elsewhere, Docker or Podman can list an image or an npm or PyPI package")]
    NotLinux,
    #[error("`{program}` is not on the PATH. Install the package {package}")]
    MissingProgram { program: &'static str, package: &'static str },
    #[error("its relay to the upstream host does not start: {0}")]
    Relay(#[source] io::Error),
    #[error("its supervisor process does not start: {0}")]
    Supervisor(#[source] io::Error),
    #[error(transparent)]
    Init(InitError),
    /// `output` is the first line that the supervisor, strace or bubblewrap printed.
    #[error("{output}. {advice}")]
    HelperFailed { output: String, advice: &'static str },
}

/// What the sandbox's init reports. It is another process, so the system's errors arrive as text.
#[derive(Debug, Serialize, Deserialize, thiserror::Error)]
pub enum InitError {
    #[error("it failed its isolation check: {0}")]
    NotIsolated(#[from] IsolationError),
    #[error("{program} cannot be started in the sandbox: {cause}")]
    Spawn { program: String, cause: String },
    #[error("a file cannot be written in the sandbox: {cause}")]
    Write { cause: String },
    #[error("port {port} in the sandbox takes no connection: {cause}")]
    Connect { port: u16, cause: String },
}

#[derive(Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum IsolationError {
    #[error("a namespace is shared with the caller")]
    SharedNamespace,
    #[error("privileges were not dropped")]
    Privileged,
    #[error("no seccomp filter is in force")]
    NoSeccompFilter,
    #[error("the caller's environment variables are visible")]
    InheritedEnvironment,
    #[error("{folder} is writable")]
    Writable { folder: String },
    #[error("there is a network route out")]
    RouteOut,
    #[error("the sinkhole does not answer")]
    NoSinkhole,
}
