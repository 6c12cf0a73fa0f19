//! Reads what a client sends: one HTTP request, or anything else until it falls silent.

use std::io::Read;

use httparse::Status;

use crate::sandbox::canary::inflate;

const MAX_BYTES: usize = 8 << 20;

/// The text, with an HTTP body unchunked and inflated, and whether that is all of it.
/// `bytes` is left holding what was read.
pub fn read_payload(stream: &mut impl Read, bytes: &mut Vec<u8>) -> (String, bool) {
    let mut buffer = vec![0; 1 << 16];
    while bytes.len() < MAX_BYTES {
        let Ok(count @ 1..) = stream.read(&mut buffer) else { break };
        bytes.extend_from_slice(&buffer[..count]);
        if let Some((head, body)) = request(bytes) {
            let inflated = inflate(&body, MAX_BYTES as u64);
            let is_whole = inflated.as_ref().map_or(!is_encoded(head), |inflated| inflated.len() < MAX_BYTES);
            return (String::from_utf8_lossy(&[head, &inflated.unwrap_or(body)].concat()).into(), is_whole);
        }
    }
    let inflated = inflate(bytes, MAX_BYTES as u64).unwrap_or_default();
    // HTTP/2 compresses its headers, and a request that is cut or has too many keeps its body packed.
    let is_packed = bytes.starts_with(b"PRI * HTTP/2") || is_encoded(bytes);
    let is_whole = bytes.len().max(inflated.len()) < MAX_BYTES && !is_packed;
    (String::from_utf8_lossy(&[&bytes[..], &inflated].concat()).into(), is_whole)
}

fn is_encoded(head: &[u8]) -> bool {
    memchr::memmem::find(&head.to_ascii_lowercase(), b"\ncontent-encoding:").is_some()
}

/// The head and the body, once both have arrived. Anything sent after them counts as body.
pub fn request(bytes: &[u8]) -> Option<(&[u8], Vec<u8>)> {
    let mut headers = [httparse::EMPTY_HEADER; 128];
    let mut request = httparse::Request::new(&mut headers);
    let Ok(Status::Complete(length)) = request.parse(bytes) else { return None };
    let header = |name: &str| request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
    let (head, mut rest) = bytes.split_at(length);
    if header("transfer-encoding").is_none() {
        let expected = header("content-length").and_then(|header| str::from_utf8(header.value).ok()?.parse().ok());
        return (rest.len() >= expected.unwrap_or(0)).then(|| (head, rest.to_vec()));
    }
    let mut body = Vec::new();
    while let Ok(Status::Complete((start, size))) = httparse::parse_chunk_size(rest) {
        if size == 0 {
            body.extend_from_slice(rest[start..].trim_ascii());
            return Some((head, body));
        }
        let (chunk, after) = rest[start..].split_at_checked(usize::try_from(size).ok()?)?;
        body.extend_from_slice(chunk);
        rest = after.get(2..)?;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_are_joined() {
        let head = "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n";
        let sent = format!("{head}3\r\ncan\r\n3\r\nary\r\n0\r\n\r\n");
        assert_eq!(read_payload(&mut sent.as_bytes(), &mut Vec::new()), (format!("{head}canary"), true));
    }

    #[test]
    fn an_unknown_compression_is_not_called_read() {
        let sent = "POST / HTTP/1.1\r\nContent-Encoding: br\r\nContent-Length: 2\r\n\r\nab";
        assert!(!read_payload(&mut sent.as_bytes(), &mut Vec::new()).1);
    }
}
