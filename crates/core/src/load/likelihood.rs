//! A quick look at a file of unknown name, to spare parsing those that cannot concern MCP.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use super::file_kinds::{self, Entries};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likelihood {
    None,
    /// It has a word that MCP shares with other things.
    Possible,
    Likely,
}

pub fn likelihood(bytes: &[u8]) -> Likelihood {
    const OWN: [&str; 3] = ["inputSchema", "mcp_config", "registryType"];
    const SHARED: [&str; 11] = [
        "\"mcp\"",
        "input_schema",
        "uriTemplate",
        "uri_template",
        "protocolVersion",
        "registry_type",
        "\"remotes\"",
        "stdio",
        "\"jsonrpc\"",
        "\"servers\"",
        "servers:",
    ];
    static MARKERS: LazyLock<AhoCorasick> = LazyLock::new(|| {
        let lists = file_kinds::configs().flat_map(|kind| kind.servers).filter(|(_, rule)| *rule == Entries::All);
        let keys: BTreeSet<&str> = lists.filter_map(|(route, _)| route.rsplit('/').next()).collect();
        let words = SHARED.into_iter().chain(OWN).chain(keys.into_iter().filter(|key| *key != "servers"));
        AhoCorasick::new(words).expect("a few short words fit an automaton")
    });
    let search = |bytes: &[u8]| {
        let mut found = MARKERS.find_iter(bytes).peekable();
        if found.peek().is_none() {
            return Likelihood::None;
        }
        if found.any(|marker| marker.pattern().as_usize() >= SHARED.len()) {
            Likelihood::Likely
        } else {
            Likelihood::Possible
        }
    };
    let is_utf16 = bytes.iter().take(4).any(|byte| matches!(byte, 0 | 0xfe | 0xff));
    if is_utf16 { search(&bytes.iter().copied().filter(|byte| *byte != 0).collect::<Vec<u8>>()) } else { search(bytes) }
}
