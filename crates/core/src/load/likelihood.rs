//! A quick look at a file of unknown name, to spare parsing those that cannot concern MCP.
//!
//! Every file that `shape` recognises holds one of these words, which a property test checks.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use super::file_kinds::{self, Entries};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likelihood {
    None,
    /// It has a word that MCP shares with other things.
    Possible,
    Likely,
}

/// Beside the keys of the table of file kinds.
const OWN_KEYS: [&str; 3] = ["inputSchema", "mcp_config", "registryType"];
#[rustfmt::skip]
const SHARED_KEYS: [&str; 18] = [
    "tools", "prompts", "uri", "input_schema", "uriTemplate", "uri_template", "protocolVersion", "supportedVersions",
    "jsonrpc", "server_id", "toolvet_catalog", "registry_type", "registry_name", "remotes", "manifest_version",
    "dxt_version", "sse", "servers",
];
/// These count inside a word too.
const FRAGMENTS: [&str; 4] = ["mcp", "Mcp", "MCP", "modelcontextprotocol"];

struct Markers {
    words: Vec<(&'static str, Likelihood)>,
    searcher: AhoCorasick,
}

static MARKERS: LazyLock<Markers> = LazyLock::new(|| {
    let of_route = |(route, rule): &(&'static str, Entries)| {
        let key = route.rsplit('/').next().filter(|key| !key.is_empty())?;
        let is_own = *rule == Entries::All && key != "servers";
        Some((key, if is_own { Likelihood::Likely } else { Likelihood::Possible }))
    };
    let routes = file_kinds::configs().flat_map(|kind| kind.servers).filter_map(of_route);
    let shared = SHARED_KEYS.into_iter().chain(FRAGMENTS).map(|word| (word, Likelihood::Possible));
    let words: BTreeSet<_> = routes.chain(shared).chain(OWN_KEYS.map(|key| (key, Likelihood::Likely))).collect();
    // Of two copies of one word the first is reported, so the likelier goes first.
    let words: Vec<_> = words.into_iter().rev().collect();
    let searcher = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(words.iter().map(|it| it.0));
    Markers { searcher: searcher.expect("a few short words fit an automaton"), words }
});

pub fn likelihood(bytes: &[u8]) -> Likelihood {
    let is_utf16 = bytes.iter().take(4).any(|byte| matches!(byte, 0 | 0xfe | 0xff));
    let narrowed: Option<Vec<u8>> = is_utf16.then(|| bytes.iter().copied().filter(|byte| *byte != 0).collect());
    let bytes = narrowed.as_deref().unwrap_or(bytes);
    match search(bytes) {
        Likelihood::Likely => Likelihood::Likely,
        as_written => unescaped(bytes).map_or(as_written, |plain| search(&plain).max(as_written)),
    }
}

fn search(bytes: &[u8]) -> Likelihood {
    let is_letter = |at: Option<usize>| at.and_then(|at| bytes.get(at)).is_some_and(u8::is_ascii_alphanumeric);
    let mut best = Likelihood::None;
    for found in MARKERS.searcher.find_iter(bytes) {
        let (word, likelihood) = MARKERS.words[found.pattern().as_usize()];
        if likelihood == Likelihood::Likely {
            return likelihood;
        }
        if FRAGMENTS.contains(&word) || !(is_letter(found.start().checked_sub(1)) || is_letter(Some(found.end()))) {
            best = likelihood;
        }
    }
    best
}

/// The bytes with the escapes undone that can spell a key, in any of the syntaxes. `None` if there are none.
fn unescaped(bytes: &[u8]) -> Option<Vec<u8>> {
    let (mut plain, mut copied) = (Vec::new(), 0);
    for at in memchr::memchr_iter(b'\\', bytes) {
        let rest = &bytes[at + 1..];
        let code = |digits: usize| {
            let hex = str::from_utf8(rest.get(1..=digits)?).ok()?;
            Some((Some(u8::from_str_radix(hex, 16).ok().filter(u8::is_ascii)?), 1 + digits))
        };
        let escape = match rest.first() {
            Some(b'x') => code(2),
            Some(b'u') => code(4),
            Some(b'U') => code(8),
            Some(b'\n' | b'\r') => Some((None, rest.len() - rest.trim_ascii_start().len())),
            _ => None,
        };
        if let Some((byte, length)) = escape {
            plain.extend(bytes[copied..at].iter().copied().chain(byte));
            copied = at + 1 + length;
        }
    }
    (copied > 0).then(|| [plain.as_slice(), &bytes[copied..]].concat())
}
