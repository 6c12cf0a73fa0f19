//! action.yml and its scripts, run as a runner would run them.

#[cfg(target_os = "linux")]
mod audit;
mod environments;
mod install;
mod known;
mod live;
mod queue;
mod references;
mod requests;
mod runner;
mod scan;
mod server;
mod trust;
