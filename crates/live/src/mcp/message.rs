//! JSON-RPC messages. Those that come in are read like files, keeping duplicate keys and exact numbers.

use serde_json::{Value, json};

use super::{Fault, Revision};
use toolvet_core::doc::{Document, Kind, Node};
use toolvet_core::text::json_string;

/// A request or a notification on its way out.
pub struct Message<'m> {
    pub method: &'m str,
    pub params: Value,
    /// `None` for `initialize`, which is sent before one is agreed.
    pub revision: Option<Revision>,
}

impl Message<'_> {
    /// One line of JSON. Without an id it is a notification.
    pub fn to_json(&self, id: Option<u64>) -> String {
        let mut message = json!({ "jsonrpc": "2.0", "method": self.method, "params": self.params });
        if let Some(id) = id {
            message["id"] = id.into();
        }
        message.to_string()
    }
}

/// What one body, event or line from the server holds: a message, or a batch of them.
pub struct Incoming(Document);

impl Incoming {
    pub fn parse(bytes: Vec<u8>) -> Result<Self, Fault> {
        let invalid = |cause: &str| Fault::malformed(format!("the response is not JSON-RPC ({cause})"));
        let document = Document::parse("response.json", bytes)
            .map_err(|problem| invalid(problem.cause.as_str().split(';').next().unwrap_or_default()))?;
        if document.root().is_container() { Ok(Self(document)) } else { Err(invalid("it holds no message")) }
    }

    fn messages(&self) -> impl Iterator<Item = Node<'_>> {
        let root = self.0.root();
        root.items().chain(root.is_map().then_some(root))
    }

    /// What to send back for the server's own requests: a pong, or a refusal.
    pub fn answers(&self) -> impl Iterator<Item = String> {
        self.messages().filter_map(|message| {
            let (method, id) = (message.get("method")?, message.get("id").filter(|id| !id.is_container())?);
            let id = id.as_str().map_or_else(|| id.text().into(), json_string);
            let outcome = match method.text() {
                "ping" => r#""result":{}"#,
                _ => r#""error":{"code":-32601,"message":"Method not found"}"#,
            };
            Some(format!(r#"{{"jsonrpc":"2.0","id":{id},{outcome}}}"#))
        })
    }

    pub fn responds_to(&self, id: u64) -> bool {
        self.position_of_response(id).is_some()
    }

    /// The response to the request `id`.
    pub fn into_response(self, id: u64) -> Option<Response> {
        Some(Response { position: self.position_of_response(id)?, incoming: self })
    }

    /// An error about a request that could not be read has no id.
    fn position_of_response(&self, id: u64) -> Option<usize> {
        let id = id.to_string();
        self.messages().position(|message| {
            let is_ours = message.get("id").map_or(message.get("error").is_some(), |given| given.text() == id);
            is_ours && message.get("method").is_none()
        })
    }

    /// The error in it, whatever its id: SDKs make one up when they turn a request away.
    pub fn into_error(self) -> Option<Response> {
        let position = self.messages().position(|message| error_code(message).is_some())?;
        Some(Response { incoming: self, position })
    }
}

fn error_code(message: Node) -> Option<i64> {
    message.get("error")?.get("code").filter(|code| code.kind() == Kind::Number)?.text().parse().ok()
}

/// A result or an error.
pub struct Response {
    incoming: Incoming,
    position: usize,
}

impl Response {
    pub fn message(&self) -> Node<'_> {
        self.incoming.messages().nth(self.position).unwrap_or(self.incoming.0.root())
    }

    /// The result, which [`Self::completed`] has shown to be there.
    pub fn result(&self) -> Node<'_> {
        self.message().get("result").unwrap_or(self.message())
    }

    /// Itself, if it holds one final result.
    pub fn completed(self) -> Result<Self, Fault> {
        let message = self.message();
        // Clients differ on which copy they believe.
        if message.all(&["result", "error"]).count() > 1 {
            return Err(Fault::new("the response holds more than one result or error"));
        }
        if let Some(code) = error_code(message) {
            let offered = message.get("error").and_then(|error| error.get("data")?.get("supported"));
            return Err(Fault::Rpc { code, supported: offered.map(known_revisions).unwrap_or_default() });
        }
        let result = message.get("result").filter(|result| result.is_map());
        let result = result.ok_or_else(|| Fault::malformed("the response holds no result"))?;
        if result.all(&["resultType"]).any(|kind| kind.text() != "complete") {
            return Err(Fault::new("the result is not marked as complete"));
        }
        Ok(self)
    }
}

pub(super) fn known_revisions(list: Node) -> Vec<Revision> {
    list.items().filter_map(|name| name.text().parse().ok()).collect()
}
