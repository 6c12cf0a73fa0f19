//! action.yml and its scripts, run as a runner would run them.

#[cfg(target_os = "linux")]
mod audit;
mod install;
mod live;
mod runner;
mod scan;
mod server;
mod trust;
