//! Reads a line as JSON-RPC, and refuses one that two parsers could read differently.

use std::ops::Range;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::lines::MAX_LINE_BYTES;
use toolvet_core::doc::{Document, Kind, Node};
use toolvet_core::model::Digest;
use toolvet_core::text::json_string;

pub(super) const PARSE_ERROR: i32 = -32700;
pub(super) const INVALID_REQUEST: i32 = -32600;
/// Also what the protocol answers for a tool or a prompt that a server does not have.
pub(super) const INVALID_PARAMS: i32 = -32602;
pub(super) const INTERNAL_ERROR: i32 = -32603;

const ENVELOPE_KEYS: [&str; 6] = ["jsonrpc", "id", "method", "params", "result", "error"];
const PARAMS_KEYS: [&str; 3] = ["name", "uri", "cursor"];
const RESULT_KEYS: [&str; 5] = ["tools", "prompts", "resources", "resourceTemplates", "instructions"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Flaw {
    #[error("it is not JSON")]
    NotJson,
    #[error("it is nested too deep, or holds half of a character")]
    Unreadable,
    #[error("it is not a JSON-RPC request, notification or response")]
    NotMessage,
    #[error("it repeats a key, and parsers differ on which copy counts")]
    RepeatedKey,
    #[error("it has a key or a method that only some parsers take for one of the protocol's")]
    NearName,
    #[error("it holds a carriage return, at which some readers end the line")]
    CarriageReturn,
    #[error("it is over the limit of {} MiB", MAX_LINE_BYTES >> 20)]
    TooLong,
    #[error("it answers no open request")]
    Unsolicited,
    #[error("its id is that of an open request")]
    IdInUse,
    #[error("too many requests are open")]
    TooManyRequests,
    #[error("its list is not a list")]
    NotList,
}

/// The id of a request. `1` and `"1"` differ, although some clients take one for the other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Id(Digest);

impl Id {
    pub fn of(node: Node) -> Option<Self> {
        matches!(node.kind(), Kind::String | Kind::Number).then(|| Self(Digest::of_scalar(node)))
    }

    /// From an id as it is written.
    pub fn parse(json: &str) -> Option<Self> {
        Self::of(Document::parse("id.json", json.into()).ok()?.root())
    }
}

/// One line that every parser reads alike: a message, or a batch of them.
pub struct Line(Document);

/// A line that is not relayed, and whom it would leave waiting.
pub(super) struct Rejected {
    pub flaw: Flaw,
    /// As it is written, if there is just one.
    pub id: Option<String>,
    pub has_method: bool,
}

#[derive(Default, Deserialize)]
struct Envelope<'t> {
    #[serde(borrow)]
    id: Option<&'t RawValue>,
    method: Option<IgnoredAny>,
}

impl Rejected {
    pub fn without_id(flaw: Flaw) -> Self {
        Self { flaw, id: None, has_method: false }
    }
}

impl Line {
    pub(super) fn parse(bytes: Vec<u8>) -> Result<Self, Rejected> {
        let text = str::from_utf8(&bytes).map_err(|_| Rejected::without_id(Flaw::NotJson))?;
        // Our own reader also takes comments and trailing commas, so a strict one goes first.
        let envelope = match serde_json::from_str::<Envelope>(text).ok().filter(|_| text.trim_start().starts_with('{'))
        {
            Some(envelope) => envelope,
            None if serde_json::from_str::<IgnoredAny>(text).is_ok() => Envelope::default(),
            None => return Err(Rejected::without_id(Flaw::NotJson)),
        };
        let id = envelope.id.map(RawValue::get).filter(|id| !id.starts_with(['[', '{', 't', 'f'])).map(str::to_owned);
        let has_method = envelope.method.is_some();
        let read = match text.trim_end().contains('\r') {
            true => Err(Flaw::CarriageReturn),
            false => Document::parse("message.json", bytes).map(Self).map_err(|_| Flaw::Unreadable),
        };
        read.and_then(|line| line.check().map(|()| line)).map_err(|flaw| Rejected { flaw, id, has_method })
    }

    pub fn text(&self) -> &str {
        self.0.text()
    }

    pub fn is_batch(&self) -> bool {
        self.0.root().is_list()
    }

    pub fn messages(&self) -> impl Iterator<Item = Node<'_>> {
        let root = self.0.root();
        root.items().chain((!root.is_list()).then_some(root))
    }

    /// A line of these messages, in the form of this one. `None` for none.
    pub fn holding(&self, messages: &[String]) -> Option<String> {
        let joined = Some(messages.join(",")).filter(|joined| !joined.is_empty())?;
        Some(if self.is_batch() { format!("[{joined}]\n") } else { joined + "\n" })
    }

    fn check(&self) -> Result<(), Flaw> {
        let mut keys = Vec::new();
        for map in self.0.root().descendants(&[]).filter(|node| node.is_map()) {
            keys.clear();
            keys.extend(map.members().map(|(key, _)| key.text()));
            keys.sort_unstable();
            if keys.windows(2).any(|pair| pair[0] == pair[1]) {
                return Err(Flaw::RepeatedKey);
            }
        }
        self.messages().next().ok_or(Flaw::NotMessage)?;
        self.messages().try_for_each(check_message)
    }
}

fn check_message(message: Node) -> Result<(), Flaw> {
    let parts = [
        (Some(message), &ENVELOPE_KEYS[..]),
        (message.get("params"), &PARAMS_KEYS),
        (message.get("result"), &RESULT_KEYS),
    ];
    for (part, names) in parts {
        let mut keys = part.into_iter().flat_map(Node::members).map(|(key, _)| key.text());
        if keys.any(|key| key == "__proto__" || is_near(key, names)) {
            return Err(Flaw::NearName);
        }
    }
    let has = |name| message.members().any(|(key, _)| key.text() == name);
    let (id, outcomes) = (message.get("id"), message.all(&["result", "error"]).count());
    let is_one_kind = match message.get("method") {
        Some(method) => method.as_str().is_some() && outcomes == 0,
        // Some servers write the member that does not apply as null, and some a result that is empty.
        None => (outcomes == 1 || (outcomes == 0 && has("result"))) && (id.is_some() || message.get("error").is_some()),
    };
    if is_one_kind && id.is_none_or(|id| Id::of(id).is_some()) { Ok(()) } else { Err(Flaw::NotMessage) }
}

/// Whether `word` is none of `names`, but one of them to a parser that ignores case or stops at a NUL.
pub(super) fn is_near(word: &str, names: &[&str]) -> bool {
    let folded = || {
        let letters = word.split('\0').next().unwrap_or_default().trim().chars();
        // Through upper case, so that `ſ` is `s`, as it is to Go.
        letters.filter(|c| !matches!(c, '_' | '-')).flat_map(char::to_uppercase).flat_map(char::to_lowercase)
    };
    let is_private = word.starts_with('_');
    !is_private
        && !names.contains(&word)
        && names.iter().any(|name| folded().eq(name.chars().map(|c| c.to_ascii_lowercase())))
}

/// A node as it is written.
pub(super) fn written(node: Node<'_>) -> &str {
    &node.document().text()[node.span()]
}

/// A message as it is written, with other text in the place of one of its nodes.
pub(super) fn replaced(message: Node, part: Node, text: &str) -> String {
    let (source, Range { start, end }) = (message.document().text(), message.span());
    [&source[start..part.span().start], text, &source[part.span().end..end]].concat()
}

/// `id` is JSON.
pub(super) fn error(id: &str, code: i32, text: &str) -> String {
    let message = json_string(&format!("toolvet guard: {text}"));
    format!(r#"{{"jsonrpc":"2.0","id":{id},"error":{{"code":{code},"message":{message}}}}}"#)
}
