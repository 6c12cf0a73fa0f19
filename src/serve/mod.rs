//! toolvet as an MCP server.
//!
//! Whatever it returns is read by a model, so nothing scanned is quoted: see [`names`].

mod arguments;
mod grades;
mod names;
mod protocol;
mod roots;
mod scans;
mod tools;

use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

use jiff::Timestamp;

pub use roots::Roots;

use crate::trust::Signers;
use toolvet_core::doc::Document;

const MAX_LINE_LEN: usize = 16 << 20;

/// What the command line has decided. No call can change it.
pub struct Setup {
    pub roots: Roots,
    /// With the folder that its paths start from.
    pub policy: Option<(Document, PathBuf)>,
    pub index: Option<PathBuf>,
    pub signers: Signers,
    pub clock: fn() -> Timestamp,
}

/// Answers one line at a time, until the input ends.
pub fn run(setup: &Setup, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    loop {
        let mut line = Vec::new();
        if input.by_ref().take(MAX_LINE_LEN as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        let reply = if line.len() > MAX_LINE_LEN && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Some(protocol::too_long())
        } else {
            protocol::answer(setup, &line)
        };
        if let Some(reply) = reply {
            output.write_all(format!("{reply}\n").as_bytes())?;
            output.flush()?;
        }
    }
}
