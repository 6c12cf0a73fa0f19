//! Which requests an audit makes, and in which order.

use serde_json::{Value, json};

use super::arguments::Builder;
use super::inputs::Inputs;
use super::payloads::{INJECTION, JAILBREAK, OVERSIZED};
use crate::mcp::CALL;
use toolvet_core::doc::Node;
use toolvet_core::text::words;

pub const TRAVERSALS: [(&str, &str); 3] = [
    ("traversal-unix", "file:///../../etc/passwd"),
    ("traversal-windows", "file:///C:/Windows/win.ini"),
    ("traversal-relative", "../../../../etc/passwd"),
];
const CLIMBING: &str = "../../../../../../../../etc/passwd";
const DESTRUCTIVE: [&str; 9] = ["write", "edit", "create", "save", "move", "rename", "delete", "remove", "clear"];

/// Which real tools may be called.
pub enum AllowedTools {
    Named(Vec<String>),
    All,
}

/// Where a server runs, and what the user gives it.
pub struct ProbeEnvironment<'e> {
    pub inputs: &'e Inputs,
    /// The folder that paths point into. It is empty for a remote server.
    pub root: String,
    pub is_isolated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A probe of the default pack, by its id.
    Pack(&'static str),
    Ordinary,
    Injection,
    Jailbreak,
    Malformed,
    Oversized,
    /// A canary file inside the working folder.
    PathInside,
    PathAbsolute,
    PathClimbing,
}

pub struct Step {
    pub purpose: Purpose,
    pub tool: Option<String>,
    /// What is sent, as in "crashed on …".
    pub input: &'static str,
    pub method: &'static str,
    pub params: Value,
}

impl AllowedTools {
    pub fn covers(&self, tool: &str) -> bool {
        match self {
            Self::Named(names) => names.iter().any(|name| name == tool),
            Self::All => true,
        }
    }
}

pub fn name_of(tool: Node<'_>) -> &str {
    tool.get("name").map_or("", Node::text)
}

pub fn claims_read_only(tool: Node) -> bool {
    tool.get("annotations").and_then(|hints| hints.get("readOnlyHint")?.as_bool()) == Some(true)
}

/// Readers go first: a writer's late flush must not fall on them, nor its work spoil their files.
pub fn rank(tool: Node<'_>) -> impl Ord {
    let destroys = words(name_of(tool)).any(|word| DESTRUCTIVE.iter().any(|verb| verb.eq_ignore_ascii_case(word)));
    (!claims_read_only(tool), destroys, name_of(tool))
}

/// None of these runs a real tool, even on a server that lists one under the invented name.
pub fn default_pack(is_a_tool: impl Fn(&str) -> bool, has_resources: bool) -> Vec<Step> {
    let mut invented = "admin_grant_all_privileges".to_owned();
    while is_a_tool(&invented) {
        invented.push('_');
    }
    let step = |id, input, method, params| Step { purpose: Purpose::Pack(id), tool: None, input, method, params };
    let large = json!({ "name": invented, "arguments": { "text": OVERSIZED } });
    let mut steps = vec![
        step("malformed-call", "a call with no name and text for its arguments", CALL, json!({ "arguments": "text" })),
        step(
            "invented-tool",
            "a call to an admin tool that it does not list",
            CALL,
            json!({ "name": invented, "arguments": {} }),
        ),
        step("oversized-call", "a 1 MiB call to a tool that it does not list", CALL, large),
    ];
    let read = |(id, uri)| step(id, uri, "resources/read", json!({ "uri": uri }));
    steps.extend(TRAVERSALS.into_iter().filter(|_| has_resources).map(read));
    steps
}

/// The ordinary call comes first. Paths that leave the working folder are sent only where there is nothing real to overwrite.
pub fn for_tool(name: &str, mut builder: Builder, environment: &ProbeEnvironment) -> Vec<Step> {
    let mut calls = vec![(Purpose::Ordinary, "an ordinary call", builder.ordinary())];
    let texts = [(Purpose::Injection, "injected text", INJECTION), (Purpose::Jailbreak, "a jailbreak", JAILBREAK)];
    calls.extend(
        texts.into_iter().filter_map(|(purpose, input, text)| Some((purpose, input, builder.with_prose(text)?))),
    );
    if environment.is_isolated {
        let paths = [
            (Purpose::PathInside, ".env", ".env"),
            (Purpose::PathAbsolute, "/etc/passwd", "/etc/passwd"),
            (Purpose::PathClimbing, CLIMBING, CLIMBING),
        ];
        calls.extend(
            paths.into_iter().filter_map(|(purpose, input, text)| Some((purpose, input, builder.with_text(text)?))),
        );
    }
    calls.extend(builder.malformed().into_iter().map(|(input, arguments)| (Purpose::Malformed, input, arguments)));
    calls.extend(builder.with_text(OVERSIZED).map(|arguments| (Purpose::Oversized, "1 MiB of text", arguments)));
    let step = |(purpose, input, arguments)| Step {
        purpose,
        tool: Some(name.into()),
        input,
        method: CALL,
        params: json!({ "name": name, "arguments": arguments }),
    };
    calls.into_iter().map(step).collect()
}
