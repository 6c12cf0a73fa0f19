//! Checks from inside, before any server starts, that the sandbox is what it is meant to be.

use std::io::{Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

use rustix::fs::{StatVfsMountFlags, statvfs};

use super::sinkhole;
use crate::sandbox::IsolationError::{self, *};

pub fn namespaces() -> Vec<PathBuf> {
    ["net", "mnt", "pid", "user", "ipc"]
        .iter()
        .flat_map(|kind| fs::read_link(format!("/proc/self/ns/{kind}")))
        .collect()
}

/// The first word after `name:` in the text of /proc/PID/status.
pub fn field<'s>(status: &'s str, name: &str) -> Option<&'s str> {
    status.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':')?.split_whitespace().next())
}

pub fn check(outside: &[PathBuf]) -> Result<(), IsolationError> {
    let require = |holds: bool, otherwise| if holds { Ok(()) } else { Err(otherwise) };
    let inside = namespaces();
    let is_apart = inside.len() == 5 && outside.len() == 5 && !inside.iter().any(|one| outside.contains(one));
    require(is_apart, SharedNamespace)?;

    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let is_powerless = field(&status, "CapPrm").is_some_and(|bits| bits.bytes().all(|digit| digit == b'0'));
    require(is_powerless && field(&status, "NoNewPrivs") == Some("1"), Privileged)?;
    require(field(&status, "Seccomp") == Some("2"), NoSeccompFilter)?;
    require(env::vars_os().all(|(name, _)| name == "PWD"), InheritedEnvironment)?;

    for folder in ["/", "/usr", "/etc", "/proc"] {
        let is_read_only = statvfs(folder).is_ok_and(|mount| mount.f_flag.contains(StatVfsMountFlags::RDONLY));
        require(is_read_only, Writable { folder: folder.into() })?;
    }
    let routes = fs::read_to_string("/proc/net/route").unwrap_or_default();
    require(routes.lines().skip(1).all(|route| route.starts_with("lo\t")), RouteOut)?;
    // Last, because only now is it known that this goes nowhere.
    require(reaches_sinkhole().is_some(), NoSinkhole)
}

fn reaches_sinkhole() -> Option<()> {
    let address =
        (sinkhole::SELF_CHECK_HOST, 80).to_socket_addrs().ok()?.find(|address| sinkhole::owns(address.ip()))?;
    let mut stream = TcpStream::connect_timeout(&address, Duration::from_secs(20)).ok()?;
    stream.set_read_timeout(Some(Duration::from_secs(20))).ok()?;
    stream.write_all(b"GET / HTTP/1.1\r\n\r\n").ok()?;
    let mut answer = [0; sinkhole::ANSWER.len()];
    stream.read_exact(&mut answer).ok()?;
    (answer == sinkhole::ANSWER).then_some(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_ordinary_process_is_not_isolated() {
        assert_eq!(super::check(&super::namespaces()).unwrap_err(), super::SharedNamespace);
    }
}
