//! Configures the new network namespace over netlink, so that neither `ip` nor `nft` is needed.
//!
//! The numbers are those of the kernel's `rtnetlink.h` and `nf_tables.h`.

use std::io;
use std::net::Ipv6Addr;

use rustix::net::netlink::{self, SocketAddrNetlink};
use rustix::net::{AddressFamily, Protocol, RecvFlags, SendFlags, SocketFlags, SocketType};

const REQUEST: u16 = 0x1;
const ACKNOWLEDGE: u16 = 0x4;
const CREATE: u16 = 0x400;
const APPEND: u16 = 0x800;
const LOOPBACK_INDEX: u32 = 1;
const IPV4: u8 = 2;
const IPV6: u8 = 10;

/// Loopback is the only interface, so nothing can leave; with every address on it, nothing is refused.
pub fn make_every_address_local() -> io::Result<()> {
    const NEW_LINK: u16 = 16;
    const NEW_ROUTE: u16 = 24;
    const UP: u32 = 1;
    let link = [0, LOOPBACK_INDEX, UP, UP].map(u32::to_ne_bytes).concat();
    exchange(None, &message(NEW_LINK, ACKNOWLEDGE, &link), 1)?;
    let route = |family: u8| {
        let (local_table, by_boot, host_scope, local_type, interface) = (255, 3, 254, 2, 4);
        let header = [family, 0, 0, 0, local_table, by_boot, host_scope, local_type, 0, 0, 0, 0];
        let body = [&header[..], &attribute(interface, &LOOPBACK_INDEX.to_ne_bytes())].concat();
        exchange(None, &message(NEW_ROUTE, ACKNOWLEDGE | CREATE, &body), 1)
    };
    // A kernel without IPv6 has nothing to route.
    let _ = route(IPV6);
    route(IPV4)
}

/// Sends all TCP to one port, except on loopback addresses: a server may talk to its own children.
pub fn redirect_tcp_to(port: u16) -> io::Result<()> {
    const NFTABLES: u16 = 10;
    let (new_table, new_chain, new_rule, batch_begin, batch_end) = (0, 3, 6, 16, 17);
    let (output_hook, before_routing) = (3, -100_i32);
    let batch = |kind| message(kind, 0, &[[0, 0], NFTABLES.to_be_bytes()].concat());
    let command = |kind: u16, attributes: &[Vec<u8>]| {
        let body = [vec![1, 0, 0, 0], name(1, "sink"), attributes.concat()].concat();
        message(NFTABLES << 8 | kind, ACKNOWLEDGE | CREATE | APPEND, &body)
    };
    let rule = |family: u8, destination_offset: u32, loopback: &[u8]| {
        let (family_key, protocol_key, tcp, equal, different, network_header) = (15, 16, 6, 0, 1, 1);
        let load_meta = |key| expression("meta", &[number(1, 1), number(2, key)]);
        let value = |kind, bytes: &[u8]| nested(kind, &[attribute(1, bytes)]);
        let compare = |how, bytes: &[u8]| expression("cmp", &[number(1, 1), number(2, how), value(3, bytes)]);
        let destination =
            [number(1, 1), number(2, network_header), number(3, destination_offset), number(4, loopback.len() as u32)];
        let steps = [
            load_meta(family_key),
            compare(equal, &[family]),
            load_meta(protocol_key),
            compare(equal, &[tcp]),
            expression("payload", &destination),
            compare(different, loopback),
            expression("immediate", &[number(1, 1), value(2, &port.to_be_bytes())]),
            expression("redir", &[number(1, 1)]),
        ];
        command(new_rule, &[name(2, "out"), nested(4, &steps)])
    };
    let hook = nested(4, &[number(1, output_hook), number(2, before_routing.cast_unsigned())]);
    let messages = [
        batch(batch_begin),
        command(new_table, &[]),
        command(new_chain, &[name(3, "out"), hook, name(7, "nat")]),
        rule(IPV4, 16, &[127]),
        rule(IPV6, 24, &Ipv6Addr::LOCALHOST.octets()),
        batch(batch_end),
    ];
    exchange(Some(netlink::NETFILTER), &messages.concat(), 4)
}

fn exchange(protocol: Option<Protocol>, request: &[u8], acknowledgements: usize) -> io::Result<()> {
    let socket = rustix::net::socket_with(AddressFamily::NETLINK, SocketType::RAW, SocketFlags::CLOEXEC, protocol)?;
    rustix::net::sendto(&socket, request, SendFlags::empty(), &SocketAddrNetlink::new(0, 0))?;
    for _ in 0..acknowledgements {
        // The kernel has answered by the time that the request is sent.
        let mut reply = [0; 1024];
        rustix::net::recv(&socket, &mut reply, RecvFlags::DONTWAIT)?;
        match i32::from_ne_bytes([reply[16], reply[17], reply[18], reply[19]]) {
            0 => {}
            code => return Err(io::Error::from_raw_os_error(-code)),
        }
    }
    Ok(())
}

fn message(kind: u16, flags: u16, body: &[u8]) -> Vec<u8> {
    let length = (16 + body.len()) as u32;
    [&length.to_ne_bytes()[..], &kind.to_ne_bytes(), &(flags | REQUEST).to_ne_bytes(), &[0; 8], body].concat()
}

fn attribute(kind: u16, value: &[u8]) -> Vec<u8> {
    let mut bytes = [&(4 + value.len() as u16).to_ne_bytes(), &kind.to_ne_bytes(), value].concat();
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes
}

fn nested(kind: u16, attributes: &[Vec<u8>]) -> Vec<u8> {
    attribute(kind | 0x8000, &attributes.concat())
}

fn name(kind: u16, text: &str) -> Vec<u8> {
    attribute(kind, format!("{text}\0").as_bytes())
}

fn number(kind: u16, value: u32) -> Vec<u8> {
    attribute(kind, &value.to_be_bytes())
}

fn expression(kind: &str, attributes: &[Vec<u8>]) -> Vec<u8> {
    nested(1, &[name(1, kind), nested(2, attributes)])
}
