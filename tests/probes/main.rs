//! The sandbox, `capture` and `audit`, through the real binary.

#![cfg(target_os = "linux")]
#[path = "../common/mod.rs"]
mod common;

mod capture;
mod engine;
mod exercise;
mod faults;
mod formats;
mod gate;
mod grades;
mod images;
mod isolation;
mod lab;
mod packages;
mod real_servers;
mod remote;
