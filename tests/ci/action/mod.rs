//! action.yml and its scripts, run as a runner would run them.

mod install;
mod live;
mod runner;
mod scan;
mod server;
mod trust;
