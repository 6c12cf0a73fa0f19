//! Server-sent events, from chunks that may end anywhere.

use std::time::Duration;

#[derive(Debug, Default, PartialEq)]
pub struct Events {
    /// The data of the first `endpoint` event, with which an HTTP+SSE server says where to POST.
    pub(super) endpoint: Option<Vec<u8>>,
    /// The id of the last whole event, after which a stream can be resumed.
    pub(super) last_id: Option<Vec<u8>>,
    /// How long the server wants a client to wait before that.
    pub(super) retry: Option<Duration>,
    id: Option<Vec<u8>>,
    line: Vec<u8>,
    data: Vec<u8>,
    kind: Vec<u8>,
    follows_return: bool,
    is_past_first_line: bool,
}

impl Events {
    /// For the stream that continues this one. An unfinished event is lost, and will be sent again.
    pub(super) fn resumed(self) -> Self {
        Self { last_id: self.last_id, retry: self.retry, ..Self::default() }
    }

    /// The size of the event that is being read.
    pub(super) fn pending_bytes(&self) -> usize {
        self.line.len() + self.data.len()
    }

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
            return self.end_event();
        }
        let (field, value) = memchr::memchr(b':', line).map_or((line, &[][..]), |at| (&line[..at], &line[at + 1..]));
        let value = value.strip_prefix(b" ").unwrap_or(value);
        match field {
            b"data" => self.data.extend(value.iter().chain(b"\n")),
            b"event" => self.kind = value.into(),
            b"id" => self.id = Some(value.into()),
            b"retry" => {
                let milliseconds = str::from_utf8(value).ok().and_then(|text| text.parse().ok());
                self.retry = milliseconds.map(Duration::from_millis).or(self.retry);
            }
            _ => {}
        }
        None
    }

    fn end_event(&mut self) -> Option<Vec<u8>> {
        if let Some(id) = self.id.take() {
            self.last_id = (!id.is_empty()).then_some(id);
        }
        let data = std::mem::take(&mut self.data);
        match std::mem::take(&mut self.kind).as_slice() {
            b"message" | b"" => (!data.trim_ascii().is_empty()).then_some(data),
            b"endpoint" => {
                self.endpoint.get_or_insert(data);
                None
            }
            _ => None,
        }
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
