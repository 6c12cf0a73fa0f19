//! The Docker or Podman client, for a system on which toolvet's own sandbox cannot run.

use super::runtime;

/// Where a fetched package is in a container.
pub(super) const PACKAGE: &str = "/sandbox/package";
/// The full images, since many servers start git.
pub(super) const NODE_IMAGE: &str = "docker.io/library/node:22";
pub(super) const PYTHON_IMAGE: &str = "docker.io/library/python:3.12";
pub(super) const UNPRIVILEGED: [&str; 4] = ["--cap-drop", "ALL", "--security-opt", "no-new-privileges"];
/// The file in a scratch folder from which the client reads the server's environment.
pub(super) const VARIABLES: &str = "variables";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Docker,
    Podman,
}

impl Engine {
    /// `None` on Linux, where the sandbox sees more than an engine does.
    pub fn of_this_system() -> Option<Self> {
        let is_needed = |engine: &Self| !cfg!(target_os = "linux") && runtime::on_path(engine.name()).is_some();
        [Self::Docker, Self::Podman].into_iter().find(is_needed)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Docker => "docker",
            Self::Podman => "podman",
        }
    }

    /// What makes a container's files the caller's. Podman's root is the caller already.
    pub(super) fn as_caller(self) -> Option<String> {
        #[cfg(unix)]
        let user =
            Some(format!("--user={}:{}", rustix::process::getuid().as_raw(), rustix::process::getgid().as_raw()));
        #[cfg(not(unix))]
        let user = None;
        user.filter(|_| self == Self::Docker)
    }
}

/// A client does not take the long form in which Windows gives a resolved path.
pub(super) fn volume(source: &std::path::Path, place: &str) -> String {
    format!("--volume={}:{place}", source.to_string_lossy().trim_start_matches(r"\\?\"))
}

/// A container outlives a client that is killed, and can then be removed by this name.
pub(super) fn container_name() -> Result<String, getrandom::Error> {
    Ok(format!("toolvet-{:016x}", getrandom::u64()?))
}

pub(super) fn remove_container(client: &std::path::Path, name: &str) {
    let _ = std::process::Command::new(client).args(["rm", "--force", name]).output();
}
