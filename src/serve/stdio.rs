//! The transport: one message a line.

use std::io::{self, BufRead, Read, Write};

use super::{Setup, protocol};

const MAX_LINE_LEN: usize = 16 << 20;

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
