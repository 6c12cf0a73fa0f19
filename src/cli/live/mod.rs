//! What the commands that reach a server share: their flags, and listing that server.

mod catalogs;
mod configured;
mod connection;
mod progress;
mod remote;
mod remote_source;
mod remote_target;
mod sandbox;
mod servers;
mod session;
mod targets;

pub(super) use super::values::Format;
pub(super) use catalogs::{anchor_among, file_name, save, shown_path};
pub(super) use connection::{Connection, Web};
pub(super) use progress::Progress;
pub(super) use remote::Remote;
pub(super) use remote_source::RemoteSource;
pub(super) use remote_target::RemoteTarget;
pub(super) use sandbox::SandboxFlags;
pub(super) use servers::{LocalRun, Plan, ServerFailure, Servers, described, scan_package};
pub(super) use session::{DEFAULT_TIMEOUT, Session, duration, timeout};
