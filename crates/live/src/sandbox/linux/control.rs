//! The messages between toolvet and its helpers: JSON after its length, with descriptors attached.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::sandbox::backend::InitRequest;
use crate::sandbox::mounts::Mounts;
use crate::sandbox::{Destination, Event, InitError, Limits, ScratchFile};

/// The arguments with which toolvet starts itself as a helper.
pub const SUPERVISOR: &str = "__sandbox-supervisor";
pub const INIT: &str = "__sandbox-init";

/// The first message, for the supervisor.
#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub bwrap: PathBuf,
    pub strace: PathBuf,
    pub mounts: Mounts,
    /// An image's file system, in place of this machine's.
    pub root: Option<PathBuf>,
    /// Paths in the sandbox, and their content.
    pub files: Vec<(String, String)>,
    pub is_detailed: bool,
    /// Comes with the socket of the relay.
    pub upstream: Option<Destination>,
}

/// The second, for the init. So no variable of the server's applies to a helper, or shows in `ps`.
#[derive(Serialize, Deserialize)]
pub struct Launch {
    pub words: Vec<String>,
    pub folder: PathBuf,
    pub variables: Vec<(String, String)>,
    pub limits: Limits,
    /// The caller's namespaces, none of which the server may share.
    pub outside: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
pub enum Order {
    /// Comes with the server's three standard streams.
    Start,
    Terminate,
    Request(InitRequest),
}

#[derive(Serialize, Deserialize)]
pub enum Notice {
    /// The isolation check has passed.
    Isolated,
    Started,
    Failed(InitError),
    Ended(String),
    /// No process is left but the init.
    Empty,
    /// A request has been carried out. It comes with the connection, if one was asked for.
    Done(Vec<ScratchFile>),
}

/// A helper's end, which is its standard input.
pub fn inherited() -> io::Result<UnixStream> {
    Ok(io::stdin().as_fd().try_clone_to_owned()?.into())
}

pub fn send(mut socket: &UnixStream, message: &impl Serialize, descriptors: &[BorrowedFd]) -> io::Result<()> {
    let body = serde_json::to_vec(message)?;
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut attached = SendAncillaryBuffer::new(&mut space);
    if !descriptors.is_empty() {
        attached.push(SendAncillaryMessage::ScmRights(descriptors));
    }
    let length = (body.len() as u32).to_ne_bytes();
    rustix::net::sendmsg(socket, &[IoSlice::new(&length)], &mut attached, SendFlags::NOSIGNAL)?;
    socket.write_all(&body)
}

pub fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let (mut attached, mut length) = (RecvAncillaryBuffer::new(&mut space), [0; 4]);
    let flags = RecvFlags::CMSG_CLOEXEC | RecvFlags::WAITALL;
    if rustix::net::recvmsg(socket, &mut [IoSliceMut::new(&mut length)], &mut attached, flags)?.bytes < 4 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    let mut descriptors = Vec::new();
    for message in attached.drain() {
        if let RecvAncillaryMessage::ScmRights(received) = message {
            descriptors.extend(received);
        }
    }
    let mut body = vec![0; u32::from_ne_bytes(length) as usize];
    socket.read_exact(&mut body)?;
    Ok((serde_json::from_slice(&body)?, descriptors))
}

pub fn is_readable(socket: &UnixStream, timeout: Duration) -> io::Result<bool> {
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    let poll = || rustix::event::poll(&mut [PollFd::new(socket, PollFlags::IN)], Some(&timeout));
    Ok(rustix::io::retry_on_intr(poll)? > 0)
}

/// From the supervisor to toolvet, as a line of JSON on standard output.
pub fn emit(event: &Event) {
    if let Ok(line) = serde_json::to_string(event) {
        // If toolvet has gone, the init is about to end everything.
        let _ = writeln!(io::stdout().lock(), "{line}");
    }
}
