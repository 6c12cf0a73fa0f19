//! Private data, untrusted content and a way out, all within one model's reach.

use rustc_hash::FxHashMap;

use crate::doc::Node;
use crate::finding::Hit;
use crate::model::{Artifact, Digest, Server};
use crate::rules::registry::TOXIC_FLOW;
use crate::text::{quoted, words};

/// What the capability rules found, by tool.
pub(in crate::rules) type Capabilities<'a> = FxHashMap<Node<'a>, Vec<&'a str>>;

/// One of the three parts of the flow.
struct Part {
    description: &'static str,
    capabilities: &'static [&'static str],
    /// A tool's name plays the part when it has one of the verbs and one of the nouns.
    verbs: &'static [&'static str],
    nouns: &'static [&'static str],
}

const READING: &[&str] =
    &["read", "get", "list", "search", "fetch", "query", "find", "view", "download", "browse", "scrape", "crawl"];

#[rustfmt::skip]
const PARTS: [Part; 3] = [
    Part {
        description: "reads private data",
        capabilities: &["file-read", "credentials", "sql-read", "shell"],
        verbs: READING,
        nouns: &["file", "email", "mail", "inbox", "note", "contact", "calendar", "drive", "database", "secret", "customer"],
    },
    Part {
        description: "takes in content that strangers write",
        capabilities: &["network", "browser"],
        verbs: READING,
        nouns: &["web", "url", "webpage", "website", "issue", "comment", "ticket", "email", "mail", "inbox", "tweet", "feed"],
    },
    Part {
        description: "can send data out",
        capabilities: &["network", "browser"],
        verbs: &["send", "post", "publish", "upload", "reply", "forward", "create", "add", "push"],
        nouns: &["email", "mail", "message", "sms", "comment", "tweet", "webhook", "gist", "pull", "issue"],
    },
];

pub(in crate::rules) fn capabilities<'a>(hits: &[Hit<'a>]) -> Capabilities<'a> {
    let mut by_tool = Capabilities::default();
    for (tool, capability) in hits.iter().filter_map(|hit| Some((hit.artifact.node, hit.rule.capability.as_deref()?))) {
        by_tool.entry(tool).or_default().push(capability);
    }
    by_tool
}

pub(super) fn check<'a>(servers: &[&'a Server<'a>], capabilities: &Capabilities<'a>) -> Option<Hit<'a>> {
    let plays = |tool: &Artifact, part: &Part| {
        let has = |options: &[&str]| {
            words(tool.name).any(|word| {
                options.iter().any(|option| {
                    option.eq_ignore_ascii_case(word.strip_suffix('s').filter(|_| word.len() > 3).unwrap_or(word))
                })
            })
        };
        capabilities
            .get(&tool.node)
            .is_some_and(|found| found.iter().any(|capability| part.capabilities.contains(capability)))
            || (has(part.verbs) && has(part.nouns))
    };
    // The first by name stands for each part, so that the order of a list moves no fingerprint.
    let first = |part: &Part| {
        servers.iter().find_map(|server| server.tools().filter(|tool| plays(tool, part)).min_by_key(|tool| tool.name))
    };
    let tools = [first(&PARTS[0])?, first(&PARTS[1])?, first(&PARTS[2])?];
    if tools.iter().all(|tool| tool.node == tools[0].node) {
        return None;
    }
    let hit = Hit::on_name(&TOXIC_FLOW, tools[2])
        .with_digest(Digest::of(tools.iter().flat_map(|tool| [tool.server, tool.name])));
    let note = |(tool, part): (&&Artifact, &Part)| {
        format!("{} of server {} {}", quoted(tool.name), quoted(tool.server), part.description)
    };
    Some(tools.iter().zip(&PARTS).map(note).fold(hit, Hit::with_note))
}
