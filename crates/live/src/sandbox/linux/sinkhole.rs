//! Stands in for the whole internet: answers every name, reads what is sent, and refuses it.

use std::io::{self, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::os::fd::OwnedFd;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use rustix::net::{AddressFamily, RecvFlags, SocketFlags, SocketType, eth, sockopt};
use simple_dns::rdata::RData;
use simple_dns::{CLASS, Packet, PacketFlag, QTYPE, ResourceRecord, TYPE};

use super::control::emit;
use super::relay::Relay;
use super::tls::Authority;
use super::{http, network};
use crate::mcp::locked;
use crate::sandbox::upstream::{Reply, Request};
use crate::sandbox::{Action, Delivery, Detail, Event, Moment, RelayError};

/// The isolation check connects to this name, and no event is kept of that.
pub const SELF_CHECK_HOST: &str = "self-check.toolvet.test";
pub const ANSWER: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";
/// 198.18.0.0/15 is set aside for benchmarks. Each name gets an address of its own from it.
const FIRST_ADDRESS: u32 = Ipv4Addr::new(198, 18, 0, 1).to_bits();
const MAX_NAMES: usize = 10_000;
const MAX_CONNECTIONS: usize = 128;
const TAP_BYTES: usize = 16 << 20;
const PORT: u16 = 15001;
const FALLBACK_PORTS: [u16; 2] = [80, 443];
const SILENCE: Duration = Duration::from_secs(4);

pub fn owns(address: IpAddr) -> bool {
    index_of(address).is_some()
}

fn index_of(address: IpAddr) -> Option<usize> {
    let IpAddr::V4(address) = address.to_canonical() else { return None };
    Some(address.to_bits().checked_sub(FIRST_ADDRESS)? as usize).filter(|index| *index <= MAX_NAMES)
}

pub struct Sinkhole {
    authority: Authority,
    names: Mutex<Vec<String>>,
    connections: AtomicUsize,
    /// False on a kernel without nf_tables, where only the web's two ports are listened on.
    takes_every_port: bool,
    is_detailed: bool,
    relay: Option<Relay>,
}

impl Sinkhole {
    pub fn open(is_detailed: bool, relay: Option<Relay>) -> io::Result<Arc<Self>> {
        let sinkhole = Arc::new(Self {
            authority: Authority::new().map_err(io::Error::other)?,
            names: Mutex::default(),
            connections: AtomicUsize::new(0),
            takes_every_port: network::redirect_tcp_to(PORT).is_ok(),
            is_detailed,
            relay,
        });
        let mut listeners = Vec::new();
        if sinkhole.takes_every_port {
            listeners.push(TcpListener::bind((Ipv4Addr::LOCALHOST, PORT))?);
            listeners.extend(TcpListener::bind((Ipv6Addr::LOCALHOST, PORT)));
        } else {
            for port in FALLBACK_PORTS {
                let everywhere =
                    [(Ipv6Addr::UNSPECIFIED, port).into(), SocketAddr::from((Ipv4Addr::UNSPECIFIED, port))];
                listeners.push(TcpListener::bind(&everywhere[..])?);
            }
        }
        for listener in listeners {
            sinkhole.spawn(move |sinkhole| listener.incoming().flatten().for_each(|stream| sinkhole.admit(stream)))?;
        }
        let resolver = UdpSocket::bind((Ipv4Addr::LOCALHOST, 53))?;
        sinkhole.spawn(move |sinkhole| sinkhole.resolve(&resolver))?;
        for protocol in [eth::IP, eth::IPV6] {
            let tap = rustix::net::socket_with(
                AddressFamily::PACKET,
                SocketType::DGRAM,
                SocketFlags::CLOEXEC,
                Some(protocol),
            )?;
            let _ = sockopt::set_socket_recv_buffer_size(&tap, TAP_BYTES);
            sinkhole.spawn(move |sinkhole| sinkhole.capture_packets(&tap))?;
        }
        Ok(sinkhole)
    }

    pub fn authority(&self) -> &str {
        &self.authority.pem
    }

    /// Passes on what the tracer saw, without the connections that are seen better from here.
    pub fn report_traced(&self, event: Event) {
        match &event.action {
            Action::Egress { port: Some(port), .. } if self.takes_every_port || FALLBACK_PORTS.contains(port) => {}
            Action::Egress { host, port: Some(port), .. } => {
                let peer = host.parse().ok().map(|address| SocketAddr::new(address, *port));
                peer.into_iter().for_each(|peer| self.report(event.at, peer, (String::new(), false)));
            }
            _ => emit(&event),
        }
    }

    /// Waits for what was sent just before the last process ended.
    pub fn drain(&self) {
        let deadline = Instant::now() + SILENCE;
        thread::sleep(Duration::from_millis(30));
        while self.connections.load(Ordering::SeqCst) > 0 && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(5));
        }
    }

    fn spawn(self: &Arc<Self>, work: impl FnOnce(&Arc<Self>) + Send + 'static) -> io::Result<()> {
        let sinkhole = Arc::clone(self);
        thread::Builder::new().spawn(move || work(&sinkhole)).map(drop)
    }

    fn host_at(&self, address: IpAddr) -> String {
        let names = locked(&self.names);
        index_of(address)
            .and_then(|index| names.get(index).cloned())
            .unwrap_or_else(|| address.to_canonical().to_string())
    }

    fn report(&self, at: Moment, peer: SocketAddr, (payload, is_read_in_full): (String, bool)) {
        let (host, address) = (self.host_at(peer.ip()), peer.ip().to_canonical());
        if host != SELF_CHECK_HOST && !address.is_loopback() && !address.is_unspecified() {
            emit(&Event { at, action: Action::Egress { host, port: Some(peer.port()), payload, is_read_in_full } });
        }
    }

    fn resolve(&self, socket: &UdpSocket) {
        let mut buffer = [0; 4096];
        while let Ok((length, client)) = socket.recv_from(&mut buffer) {
            if let Some(answer) = self.answer(&buffer[..length]) {
                let _ = socket.send_to(&answer, client);
            }
        }
    }

    fn answer(&self, query: &[u8]) -> Option<Vec<u8>> {
        let query = Packet::parse(query).ok()?;
        let mut reply = Packet::new_reply(query.id());
        reply.set_flags(PacketFlag::RECURSION_DESIRED | PacketFlag::RECURSION_AVAILABLE);
        let question = query.questions.into_iter().next()?;
        let host = question.qname.to_string().to_lowercase();
        let mut names = locked(&self.names);
        let index = names.iter().position(|name| *name == host).unwrap_or(names.len());
        if index == names.len() && index < MAX_NAMES {
            names.push(host.clone());
        }
        drop(names);
        if question.qtype == QTYPE::TYPE(TYPE::A) {
            let address = RData::A(Ipv4Addr::from_bits(FIRST_ADDRESS + index as u32).into());
            reply.answers.push(ResourceRecord::new(question.qname.clone(), CLASS::IN, 0, address));
        }
        if host != SELF_CHECK_HOST && !host.ends_with(".localhost") {
            let action = Action::Egress { host, port: None, payload: String::new(), is_read_in_full: true };
            emit(&Event { at: Moment::now(), action });
        }
        reply.questions.push(question);
        reply.build_bytes_vec().ok()
    }

    fn admit(self: &Arc<Self>, stream: TcpStream) {
        let at = Moment::now();
        let original = sockopt::ip_original_dst(&stream).map(SocketAddr::from);
        let original = original.or_else(|_| sockopt::ipv6_original_dst(&stream).map(SocketAddr::from));
        let Ok(peer) = original.or_else(|_| stream.local_addr()) else {
            return emit(&Event::gap("the target of a connection was lost"));
        };
        let has_room = self.connections.fetch_add(1, Ordering::SeqCst) < MAX_CONNECTIONS;
        let finish = move |sinkhole: &Self, payload: Option<(String, bool)>| {
            sinkhole.report(at, peer, payload.unwrap_or_default());
            sinkhole.connections.fetch_sub(1, Ordering::SeqCst);
        };
        if !has_room || self.spawn(move |sinkhole| finish(sinkhole, sinkhole.converse(stream, peer, at))).is_err() {
            finish(self, None);
        }
    }

    /// `None` where TLS failed: the client has its own list of authorities.
    fn converse(&self, mut stream: TcpStream, peer: SocketAddr, at: Moment) -> Option<(String, bool)> {
        const TLS_HANDSHAKE: u8 = 0x16;
        stream.set_read_timeout(Some(SILENCE)).and_then(|()| stream.set_write_timeout(Some(SILENCE))).ok()?;
        let mut first = [0];
        if stream.peek(&mut first).is_err() {
            // It waits for a greeting, so what it meant to send stays unknown.
            return None;
        }
        if first != [TLS_HANDSHAKE] {
            return Some(self.exchange(&mut stream, peer, at, false));
        }
        let mut stream = self.authority.accept(stream, &self.host_at(peer.ip())).ok()?;
        let (text, is_whole) = self.exchange(&mut stream, peer, at, true);
        stream.conn.send_close_notify();
        let _ = stream.flush();
        // A client that pins its certificate hangs up here.
        let is_whole = is_whole && !text.is_empty();
        Some((text, is_whole))
    }

    /// Reads one request, and refuses it unless it is for the upstream host.
    fn exchange(&self, stream: &mut (impl Read + Write), peer: SocketAddr, at: Moment, is_tls: bool) -> (String, bool) {
        let (host, port, mut bytes) = (self.host_at(peer.ip()), peer.port(), Vec::new());
        let payload = http::read_payload(stream, &mut bytes);
        let relayed = self.relay.as_ref().filter(|relay| relay.destination.covers(&host, port)).map(|relay| {
            let (head, body) = http::request(&bytes).ok_or(RelayError::NotHttp)?;
            relay.pass(&Request { is_tls, port, head: head.into(), body })
        });
        let (answer, delivery) = match relayed {
            Some(Ok(Reply(answer))) => (answer, Delivery::Relayed),
            Some(Err(cause)) => (ANSWER.into(), Delivery::Undelivered(cause)),
            None => (ANSWER.into(), Delivery::Sinkholed),
        };
        let _ = stream.write_all(&answer);
        if self.is_detailed && host != SELF_CHECK_HOST {
            let (request, response) = (payload.0.clone(), String::from_utf8_lossy(&answer).into());
            let micros = Moment::now().0.saturating_sub(at.0);
            emit(&Event {
                at,
                action: Action::Detail(Detail::Flow { host, port, is_tls, request, response, delivery, micros }),
            });
        }
        payload
    }

    /// Nothing listens for UDP, but it is seen.
    fn capture_packets(&self, tap: &OwnedFd) {
        let mut buffer = vec![0; 1 << 16];
        while let Ok((length, _)) = rustix::net::recv(tap, &mut buffer[..], RecvFlags::empty()) {
            if self.is_detailed {
                emit(&Event { at: Moment::now(), action: Action::Detail(Detail::Packet(buffer[..length].into())) });
            }
            if let Some((peer, payload)) = datagram(&buffer[..length]) {
                self.report(Moment::now(), peer, (String::from_utf8_lossy(payload).into(), true));
            }
        }
    }
}

fn datagram(packet: &[u8]) -> Option<(SocketAddr, &[u8])> {
    const UDP: u8 = 17;
    let (protocol, address, header) = match packet.first()? >> 4 {
        4 => (packet.get(9)?, IpAddr::from(*packet.get(16..)?.first_chunk::<4>()?), usize::from(packet[0] & 15) * 4),
        _ => (packet.get(6)?, IpAddr::from(*packet.get(24..)?.first_chunk::<16>()?), 40),
    };
    let udp = packet.get(header..).filter(|_| *protocol == UDP)?;
    Some((SocketAddr::new(address, u16::from_be_bytes(*udp.get(2..)?.first_chunk()?)), udp.get(8..)?))
}
