//! Owns the sandbox's network, runs the tracer, and passes on what both see.

use std::io::{self, BufRead, BufReader};
use std::process::{Command, Stdio};
use std::{env, fs};

use rustix::process::{getgid, getuid};
use rustix::thread::UnshareFlags;

use super::control::{self, Plan, emit};
use super::layout::Layout;
use super::network;
use super::relay::Relay;
use super::sinkhole::Sinkhole;
use super::trace::{self, Tracer};
use crate::sandbox::Event;

pub fn run() -> io::Result<()> {
    let (plan, mut attached): (Plan, _) = control::receive(&control::inherited()?)?;
    let relay =
        plan.upstream.clone().zip(attached.pop()).map(|(destination, socket)| Relay::new(destination, socket.into()));
    let during = |step: &'static str| move |error: io::Error| io::Error::other(format!("{step}: {error}"));
    let toolvet = env::current_exe()?;
    enter_namespaces().map_err(during("no user namespace can be made"))?;
    network::make_every_address_local().map_err(during("its network cannot be configured"))?;
    let sinkhole = Sinkhole::open(plan.is_detailed, relay).map_err(during("its sinkhole cannot listen"))?;
    let layout = Layout::new(&plan, &toolvet, sinkhole.authority()).map_err(during("its files cannot be made"))?;

    let mut strace = Command::new(&plan.strace);
    strace.args(trace::OPTIONS);
    if plan.is_detailed {
        strace.args(trace::DETAILED_OPTIONS);
    }
    strace.arg("--").arg(&plan.bwrap).args(&layout.arguments);
    let mut strace = strace.stdout(Stdio::piped()).spawn().map_err(during("strace does not start"))?;
    drop(layout);

    let mut tracer = Tracer::new(plan.is_detailed);
    for line in strace.stdout.take().into_iter().flat_map(|log| BufReader::new(log).split(b'\n')) {
        for event in tracer.read(&String::from_utf8_lossy(&line?)) {
            sinkhole.report_traced(event);
        }
    }
    let status = strace.wait()?;
    sinkhole.drain();
    if !tracer.has_seen_init() {
        emit(&Event::gap("the tracer saw nothing"));
    }
    if status.success() { Ok(()) } else { Err(io::Error::other(format!("strace ended with {status}"))) }
}

/// The capabilities that this gives are lost at the next exec, so only the supervisor has them.
fn enter_namespaces() -> io::Result<()> {
    let (user, group) = (getuid().as_raw(), getgid().as_raw());
    #[expect(deprecated, reason = "it is unsound only with the FILES flag, and its successor is `unsafe` for all")]
    rustix::thread::unshare(UnshareFlags::NEWUSER | UnshareFlags::NEWNET)?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("1000 {user} 1"))?;
    fs::write("/proc/self/gid_map", format!("1000 {group} 1"))
}
