//! What an observation needs beyond an audit: raw logs, seeded files, other commands, and a way in.

use std::net::TcpStream;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Canaries, Limits, Program, Sandbox, Upstream};

/// Recorded only in [`Sandbox::recorded`].
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Detail {
    /// A line of the tracer's log.
    Trace(String),
    /// An IP packet.
    Packet(#[serde(with = "as_base64")] Vec<u8>),
    /// What was sent over a TCP connection, and what came back.
    Flow {
        host: String,
        port: u16,
        is_tls: bool,
        request: String,
        response: String,
        fate: Fate,
        micros: u64,
    },
    Run {
        process: u32,
        words: Vec<String>,
    },
    Listen {
        address: String,
        port: u16,
    },
    /// A file outside the scratch folders was opened for reading.
    Read {
        path: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fate {
    Sinkholed,
    Relayed,
    /// The upstream host gave no answer, for this reason.
    Undelivered(String),
}

/// A file in a scratch folder, or a folder to make there.
#[derive(Clone, Serialize, Deserialize)]
pub struct ScratchFile {
    pub path: PathBuf,
    #[serde(with = "as_base64")]
    pub content: Vec<u8>,
    pub kind: ScratchKind,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum ScratchKind {
    Folder,
    File,
    Executable,
    /// A file of which only the start was read.
    Partial,
}

/// A command to start in place of the server.
#[derive(Serialize, Deserialize)]
pub struct Substitute {
    pub words: Vec<String>,
    pub folder: PathBuf,
    pub variables: Vec<(String, String)>,
}

/// A job for the sandbox's init.
#[derive(Serialize, Deserialize)]
pub(super) enum Errand {
    Seed(Vec<ScratchFile>),
    /// The files in these folders that changed since the last time.
    Collect(Vec<PathBuf>),
    Substitute(Substitute),
    Connect(u16),
}

#[derive(Default)]
pub(super) struct Fetched {
    pub files: Vec<ScratchFile>,
    pub connection: Option<TcpStream>,
}

/// How a sandbox differs from an audit's.
#[derive(Default)]
pub(super) struct Extras {
    pub is_detailed: bool,
    pub upstream: Option<Upstream>,
}

impl Sandbox {
    /// A sealed sandbox whose events include every [`Detail`].
    pub fn recorded(
        program: &Program,
        canaries: &Canaries,
        limits: Limits,
        upstream: Option<Upstream>,
    ) -> Result<Self, String> {
        Self::enclosed(program, canaries, limits, Extras { is_detailed: true, upstream })
    }

    pub fn seed(&mut self, files: Vec<ScratchFile>) -> Result<(), String> {
        self.enclosure.run_errand(Errand::Seed(files)).map(drop)
    }

    /// The scratch files that were made or changed since this was last asked.
    pub fn changed_files(&mut self, program: &Program) -> Result<Vec<ScratchFile>, String> {
        Ok(self.enclosure.run_errand(Errand::Collect(program.scratch_folders()))?.files)
    }

    /// Makes the next start run another command.
    pub fn substitute(&mut self, command: Substitute) -> Result<(), String> {
        self.enclosure.run_errand(Errand::Substitute(command)).map(drop)
    }

    /// To a port on the sandbox's own loopback.
    pub fn connect(&mut self, port: u16) -> Result<TcpStream, String> {
        self.enclosure.run_errand(Errand::Connect(port))?.connection.ok_or_else(|| "no connection was made".into())
    }

    /// Lets the server shut down, and leaves its files to be looked at.
    pub fn wind_down(&mut self) {
        self.enclosure.wind_down();
    }
}

/// As a list of numbers, bytes would take three times the room in JSON.
pub(super) mod as_base64 {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
    }

    pub fn deserialize<'d, D: Deserializer<'d>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
