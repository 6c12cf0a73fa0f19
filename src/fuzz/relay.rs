//! The guard, between a client and a server that may write anything.

use rustc_hash::FxHashSet;
use serde_json::Value;
use serde_json::value::RawValue;

use super::pipeline::{EXAMPLE, approved};
use toolvet_core::baseline::Baseline;
use toolvet_core::policy::Policy;
use toolvet_core::secret::Redactor;
use toolvet_live::guard::{Approval, Filter, Log, Mode, Options, Replies, Withheld};

/// A line that starts with `>` is the client's, and any other the server's.
///
/// To another parser, what the guard relays is one line of JSON that lists and calls only the approved tool.
pub fn guard(bytes: &[u8]) {
    let filter = filter();
    let mut listings = FxHashSet::default();
    for line in bytes.split_inclusive(|byte| *byte == b'\n').filter(|line| line.ends_with(b"\n")) {
        let request = line.strip_prefix(b">");
        let passage = request.map_or_else(|| filter.of_server(Ok(line.into())), |it| filter.of_client(Ok(it.into())));
        passage.back.inspect(|answer| drop(messages(answer.as_bytes())));
        for message in passage.onward.iter().flat_map(|onward| messages(onward.bytes())) {
            // JavaScript has one kind of number.
            let id = message["id"].as_f64().map_or_else(|| message["id"].to_string(), |id| id.to_string());
            match (request, message["method"].as_str()) {
                (Some(_), Some("tools/call")) => assert_eq!(message["params"]["name"], "find"),
                (Some(_), Some("tools/list")) if !message["id"].is_null() => drop(listings.insert(id)),
                (None, None) if listings.remove(&id) => check_tools(&message["result"]["tools"]),
                _ => {}
            }
        }
    }
}

fn filter() -> Filter {
    thread_local! {
        static APPROVED: toolvet_core::doc::Document = approved(EXAMPLE);
    }
    let approval = APPROVED.with(|document| {
        let baseline = Baseline::parse(document).expect("a new baseline is valid");
        Approval::new("notes", &baseline.reviewed("notes"), Policy::default())
    });
    let options = Options { mode: Mode::Enforce, replies: Replies::Off, review_command: String::new() };
    let log = Log::open(None, "notes", Redactor::default()).expect("no file is opened").silenced();
    Filter::new(approval, options, log, Withheld::default())
}

/// None where a number or the depth is more than `serde_json` holds.
fn messages(line: &[u8]) -> Vec<Value> {
    assert!(line.ends_with(b"\n") && !line.trim_ascii_end().iter().any(|byte| matches!(byte, b'\n' | b'\r')));
    assert!(serde_json::from_slice::<&RawValue>(line).is_ok());
    match serde_json::from_slice(line) {
        Ok(Value::Array(batch)) => batch,
        single => single.into_iter().collect(),
    }
}

fn check_tools(tools: &Value) {
    assert!(tools.is_null() || tools.is_array());
    for tool in tools.as_array().into_iter().flatten() {
        assert!(tool["name"] == "find" && tool["description"] == "Finds a note.", "{tool}");
    }
}
