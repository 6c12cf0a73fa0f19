//! Calling a tool, and how that came out.

use serde::Serialize;

use super::Response;
use toolvet_core::doc::Node;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CallOutcome {
    Succeeded,
    /// A JSON-RPC error, or a result that is marked as one.
    Error,
    /// There is no response, or it asks for input.
    Unanswered,
}

impl CallOutcome {
    pub fn of(response: &Response) -> Self {
        match response.message().get("result") {
            Some(result) if result.get("resultType").is_some_and(|kind| kind.text() != "complete") => Self::Unanswered,
            Some(result) if result.get("isError").and_then(Node::as_bool) != Some(true) => Self::Succeeded,
            _ => Self::Error,
        }
    }
}
