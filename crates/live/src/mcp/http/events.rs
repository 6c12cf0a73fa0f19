//! Server-sent events, from chunks that may end anywhere.

#[derive(Default)]
pub struct Events {
    line: Vec<u8>,
    data: Vec<u8>,
    is_of_other_type: bool,
    follows_return: bool,
    is_past_first_line: bool,
}

impl Events {
    /// The data of each message event that `chunk` completes.
    pub fn feed(&mut self, mut chunk: &[u8]) -> Vec<Vec<u8>> {
        let mut complete = Vec::new();
        while let Some(first) = chunk.first() {
            if std::mem::take(&mut self.follows_return) && *first == b'\n' {
                chunk = &chunk[1..];
                continue;
            }
            let Some(end) = memchr::memchr2(b'\r', b'\n', chunk) else { break };
            self.line.extend_from_slice(&chunk[..end]);
            self.follows_return = chunk[end] == b'\r';
            chunk = &chunk[end + 1..];
            complete.extend(self.end_line());
        }
        self.line.extend_from_slice(chunk);
        complete
    }

    fn end_line(&mut self) -> Option<Vec<u8>> {
        let whole = std::mem::take(&mut self.line);
        let is_first = !std::mem::replace(&mut self.is_past_first_line, true);
        let line = whole.strip_prefix("\u{feff}".as_bytes()).filter(|_| is_first).unwrap_or(&whole);
        if line.is_empty() {
            let (data, is_of_other_type) = (std::mem::take(&mut self.data), std::mem::take(&mut self.is_of_other_type));
            return (!is_of_other_type && !data.trim_ascii().is_empty()).then_some(data);
        }
        let (field, value) = memchr::memchr(b':', line).map_or((line, &[][..]), |at| (&line[..at], &line[at + 1..]));
        let value = value.strip_prefix(b" ").unwrap_or(value);
        match field {
            b"data" => self.data.extend(value.iter().chain(b"\n")),
            b"event" => self.is_of_other_type = !matches!(value, b"message" | b""),
            _ => {}
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn where_chunks_end_does_not_matter() {
        let stream = "\u{feff}data: a\r\ndata:b\r\n\r\n: note\n\nid: 1\ndata:\n\nevent: x\ndata: c\n\n\
            event: message\rdata: d\r\rdata: unfinished\n";
        for size in 1..=stream.len() {
            let mut events = Events::default();
            let data: Vec<_> = stream.as_bytes().chunks(size).flat_map(|chunk| events.feed(chunk)).collect();
            assert_eq!(data, [&b"a\nb\n"[..], b"d\n"], "in chunks of {size}");
        }
    }
}
