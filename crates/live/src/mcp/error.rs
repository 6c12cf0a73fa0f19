//! What went wrong, and at which step. The server's own words are never part of it.

use std::time::Duration;

use super::Revision;
use super::methods::INITIALIZE;
use toolvet_core::secret::Safe;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// A JSON-RPC error, with the revisions that it offers in place of the one asked for.
    #[error("the server answered with {}", rpc_error(*.code))]
    Rpc { code: i64, supported: Vec<Revision> },
    /// An HTTP status that is no success, and what it likely means.
    #[error("HTTP {code}: {advice}")]
    Status { code: u16, advice: Safe },
    /// An answer that is not what the protocol prescribes.
    #[error("{0}")]
    Malformed(Safe),
    /// The opening request met silence or ended the server, as it may on one of the other era.
    #[error(transparent)]
    Ignored(Box<Fault>),
    #[error(transparent)]
    NotStarted(Box<dyn std::error::Error + Send + Sync>),
    /// How its process ended.
    #[error("the server {0}")]
    Ended(Safe),
    #[error("the event stream ended before the response, and could not be resumed")]
    StreamEnded,
    #[error("HTTP 404: the server has forgotten the session; behind a load balancer it may need sticky sessions")]
    SessionEnded,
    /// The whole budget, which has run out.
    #[error("the time limit of {} s ran out; if the server is only slow, raise --timeout", .0.as_secs_f64())]
    TimedOut(Duration),
    #[error(transparent)]
    OverLimit(#[from] Limit),
    /// A failure that no caller handles in a way of its own, with its likely cure.
    #[error("{0}")]
    Other(Safe),
}

/// A limit on what is read from a server.
#[derive(Debug, thiserror::Error)]
pub enum Limit {
    #[error("the response is over the limit of {} MiB", .bytes >> 20)]
    Response { bytes: usize },
    #[error("the responses are over the limit of {} MiB in all", .bytes >> 20)]
    Responses { bytes: usize },
    #[error("the server's output is over the limit of {} MiB", .bytes >> 20)]
    Output { bytes: usize },
    #[error(
        "the output that answers no request is over the limit of {} MiB or {lines} lines; \
         a log belongs on standard error",
        .bytes >> 20
    )]
    Unsolicited { bytes: usize, lines: usize },
}

impl Fault {
    pub const METHOD_NOT_FOUND: i64 = -32601;
    pub const HEADER_MISMATCH: i64 = -32020;
    pub const CAPABILITY_MISSING: i64 = -32021;
    pub const REVISION_UNSUPPORTED: i64 = -32022;

    pub fn new(cause: impl AsRef<str>) -> Self {
        Self::Other(Safe::new(cause))
    }

    pub fn malformed(cause: impl AsRef<str>) -> Self {
        Self::Malformed(Safe::new(cause))
    }

    pub fn is_rpc(&self, wanted: i64) -> bool {
        matches!(self, Self::Rpc { code, .. } if *code == wanted)
    }

    pub fn during(self, step: impl AsRef<str>) -> Error {
        Error { step: Safe::new(step), fault: self }
    }
}

fn rpc_error(code: i64) -> String {
    // A code outside the protocol's range is the server's choice, and could spell anything.
    if code.unsigned_abs() > 99_999 { "an error".into() } else { format!("error {code}{}", meaning(code)) }
}

fn meaning(code: i64) -> &'static str {
    match code {
        -32700 => " (parse error)",
        -32600 => " (invalid request)",
        Fault::METHOD_NOT_FOUND => " (method not found)",
        -32602 => " (invalid parameters)",
        -32603 => " (internal error); its log may say why",
        Fault::HEADER_MISMATCH => " (header missing or mismatched); a proxy may be dropping the Mcp- headers",
        Fault::CAPABILITY_MISSING => " (it requires a client capability that toolvet does not have)",
        Fault::REVISION_UNSUPPORTED => " (protocol revision not supported)",
        _ => "",
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{step} failed: {fault}")]
pub struct Error {
    pub step: Safe,
    #[source]
    pub fault: Fault,
}

impl Error {
    /// Whether nothing ever came that shows it to be an MCP server.
    pub fn is_silence(&self) -> bool {
        self.step.as_str() == INITIALIZE && matches!(self.fault, Fault::TimedOut(_) | Fault::Ended(_))
    }
}
