//! A system call filter for what namespaces do not contain, or the tracer cannot see.

use std::io;

struct Architecture {
    name: &'static str,
    audit_code: u32,
    socket: u32,
    /// `ptrace`, and the three calls for the keyring, which holds the caller's secrets.
    refused: [u32; 4],
}

const ARCHITECTURES: [Architecture; 2] = [
    Architecture { name: "x86_64", audit_code: 0xc000_003e, socket: 41, refused: [101, 248, 249, 250] },
    Architecture { name: "aarch64", audit_code: 0xc000_00b7, socket: 198, refused: [117, 217, 218, 219] },
];
/// Files opened through io_uring do not show in a trace.
const IO_URING: [u32; 3] = [425, 426, 427];
/// Unix, IPv4, IPv6 and netlink. Some others, such as vsock, lead out of a network namespace.
const SOCKET_FAMILIES: [u32; 4] = [1, 2, 10, 16];
const FIRST_X32_CALL: u32 = 0x4000_0000;

const LOAD: u16 = 0x20;
const IF_EQUAL: u16 = 0x15;
const IF_AT_LEAST: u16 = 0x35;
const RETURN: u16 = 0x06;
const ALLOW: u32 = 0x7fff_0000;
const NO_SUCH_CALL: u32 = 0x0005_0000 | 38;
const NO_SUCH_FAMILY: u32 = 0x0005_0000 | 97;
/// Offsets in `seccomp_data`.
const NUMBER: u32 = 0;
const ARCHITECTURE: u32 = 4;
const FIRST_ARGUMENT: u32 = 16;

/// Classic BPF. Each test either falls on the return that follows it, or skips it.
pub fn filter() -> io::Result<Vec<u8>> {
    let own = ARCHITECTURES.iter().find(|known| known.name == std::env::consts::ARCH);
    let own = own.ok_or_else(|| io::Error::other("only x86-64 and AArch64 have a system call filter"))?;
    let load = |offset| vec![(LOAD, 0, 0, offset)];
    let when = |test, value, action| vec![(test, 0, 1, value), (RETURN, 0, 0, action)];
    let unless = |value, action| vec![(IF_EQUAL, 1, 0, value), (RETURN, 0, 0, action)];

    let mut steps = vec![load(ARCHITECTURE), unless(own.audit_code, NO_SUCH_CALL), load(NUMBER)];
    steps.push(when(IF_AT_LEAST, FIRST_X32_CALL, NO_SUCH_CALL));
    steps.extend(IO_URING.iter().chain(&own.refused).map(|call| when(IF_EQUAL, *call, NO_SUCH_CALL)));
    steps.extend([unless(own.socket, ALLOW), load(FIRST_ARGUMENT)]);
    steps.extend(SOCKET_FAMILIES.map(|family| when(IF_EQUAL, family, ALLOW)));
    steps.push(vec![(RETURN, 0, 0, NO_SUCH_FAMILY)]);
    let encode = |(code, if_true, if_false, value): (u16, u8, u8, u32)| {
        [&code.to_ne_bytes()[..], &[if_true, if_false], &value.to_ne_bytes()].concat()
    };
    Ok(steps.into_iter().flatten().flat_map(encode).collect())
}
