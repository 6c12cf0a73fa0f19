//! What a running server and the tracer send.

use toolvet_live::mcp::Incoming;
use toolvet_live::mcp::http::Events;

/// The first byte is the size of the chunks, which must not change the events. Each is read as JSON-RPC.
pub fn events(bytes: &[u8]) {
    let Some((size, stream)) = bytes.split_first() else { return };
    let mut events = Events::default();
    let in_chunks: Vec<_> = stream.chunks(1 + usize::from(size % 16)).flat_map(|chunk| events.feed(chunk)).collect();
    let mut at_once = Events::default();
    assert_eq!(in_chunks, at_once.feed(stream));
    // That covers the address to POST to, and where a stream is resumed.
    assert_eq!(events, at_once);
    for incoming in in_chunks.into_iter().filter_map(|data| Incoming::parse(data).ok()) {
        for answer in incoming.answers() {
            assert!(!answer.contains('\n') && serde_json::from_str::<&serde_json::value::RawValue>(&answer).is_ok());
        }
        if let Some(response) = incoming.into_response(1).and_then(|response| response.completed().ok()) {
            assert!(response.result().is_map());
        }
    }
}

/// Every event survives the way out of the sandbox, which is one line of JSON.
#[cfg(target_os = "linux")]
pub fn trace(bytes: &[u8]) {
    use toolvet_live::sandbox::{Event, Tracer};
    let mut tracer = Tracer::new(true);
    for event in String::from_utf8_lossy(bytes).lines().flat_map(|line| tracer.read(line)) {
        let sent = serde_json::to_value(&event).expect("an event can be written");
        assert_eq!(serde_json::from_value::<Event>(sent).ok(), Some(event));
    }
}
