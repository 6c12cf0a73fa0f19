//! Lines of bounded length, each with its line end.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use crate::mcp::Budget;

pub(super) const MAX_LINE_BYTES: usize = Budget::RESPONSE_BYTES;
const BUFFER_BYTES: usize = 64 << 10;
/// Past this, all the room is taken at once: growing step by step would hold two copies.
const LONG_LINE_BYTES: usize = 1 << 20;

/// A line over the limit. It is reported when it gets there, and the rest of it is skipped.
pub struct TooLong;

pub(super) struct Lines<R> {
    reader: BufReader<R>,
    is_skipping: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self { reader: BufReader::with_capacity(BUFFER_BYTES, reader), is_skipping: false }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<Vec<u8>, TooLong>;

    fn next(&mut self) -> Option<Self::Item> {
        if std::mem::take(&mut self.is_skipping) {
            self.reader.skip_until(b'\n').ok()?;
        }
        let mut line = Vec::new();
        while line.last() != Some(&b'\n') {
            let chunk = match self.reader.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Ok([]) | Err(_) if line.is_empty() => return None,
                Ok([]) | Err(_) => return Some(Ok([line, vec![b'\n']].concat())),
                Ok(chunk) => memchr::memchr(b'\n', chunk).map_or(chunk, |end| &chunk[..=end]),
            };
            let length = chunk.len();
            if line.len() + length > MAX_LINE_BYTES {
                self.is_skipping = true;
                return Some(Err(TooLong));
            }
            if line.len() + length > LONG_LINE_BYTES {
                line.reserve_exact(MAX_LINE_BYTES - line.len());
            }
            line.extend_from_slice(chunk);
            self.reader.consume(length);
        }
        Some(Ok(line))
    }
}
