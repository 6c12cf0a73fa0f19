//! What went wrong, and at which step. The server's own words are never part of it.

use std::fmt;
use std::time::Duration;

use super::Revision;
use super::client::INITIALIZE;
use toolvet_core::secret::Safe;

#[derive(Debug)]
pub enum Fault {
    /// A JSON-RPC error, with the revisions that it offers in place of the one asked for.
    Rpc {
        code: i64,
        supported: Vec<Revision>,
    },
    /// An HTTP status that is no success, and what it likely means.
    Status {
        code: u16,
        advice: Safe,
    },
    /// An answer that is not what the protocol prescribes.
    Malformed(Safe),
    /// The opening request met silence or ended the server, as it may on one of the other era.
    Ignored(Safe),
    /// How its process ended.
    Ended(Safe),
    /// The event stream ended before the response.
    StreamEnded,
    /// The server no longer knows the session.
    SessionEnded,
    /// The whole budget, which has run out.
    TimedOut(Duration),
    /// More bytes than are read.
    OverLimit(Safe),
    Other(Safe),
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

    pub fn over_limit(cause: impl AsRef<str>) -> Self {
        Self::OverLimit(Safe::new(cause))
    }

    pub fn is_rpc(&self, wanted: i64) -> bool {
        matches!(self, Self::Rpc { code, .. } if *code == wanted)
    }

    pub fn during(self, step: impl AsRef<str>) -> Error {
        Error { step: Safe::new(step), fault: self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // A code outside the protocol's range is the server's choice, and could spell anything.
            Self::Rpc { code, .. } if code.unsigned_abs() > 99_999 => f.write_str("the server answered with an error"),
            Self::Rpc { code, .. } => write!(f, "the server answered with error {code}{}", meaning(*code)),
            Self::Status { code, advice } => write!(f, "HTTP {code}: {advice}"),
            Self::TimedOut(time) => {
                write!(
                    f,
                    "the time limit of {} s ran out; if the server is only slow, raise --timeout",
                    time.as_secs_f64()
                )
            }
            Self::Ended(how) => write!(f, "the server {how}"),
            Self::StreamEnded => {
                f.write_str("the event stream ended before the response; toolvet does not resume a stream")
            }
            Self::SessionEnded => f.write_str(
                "HTTP 404: the server has forgotten the session; behind a load balancer it may need sticky sessions",
            ),
            Self::Malformed(cause) | Self::Ignored(cause) | Self::OverLimit(cause) | Self::Other(cause) => cause.fmt(f),
        }
    }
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

#[derive(Debug)]
pub struct Error {
    pub step: Safe,
    pub fault: Fault,
}

impl Error {
    /// Whether nothing ever came that shows it to be an MCP server.
    pub fn is_silence(&self) -> bool {
        self.step.as_str() == INITIALIZE && matches!(self.fault, Fault::TimedOut(_) | Fault::Ended(_))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} failed: {}", self.step, self.fault)
    }
}
