//! Why a call of a tool gives no answer. A model reads these messages, so none of them quotes its input.

use serde_json::Value;

pub type ToolResult = Result<Value, ToolError>;

#[derive(Debug, thiserror::Error)]
pub enum ToolError {
    #[error("there is an unknown argument; this tool takes {known}")]
    UnknownArgument { known: String },
    #[error("`{parameter}` takes {expected}")]
    WrongType { parameter: &'static str, expected: String },
    #[error("give either `path` or `content`")]
    PathOrContent,
    /// One message for both, or a caller could tell which files exist outside.
    #[error("`{parameter}` does not exist, or is not under a root")]
    NotUnderRoot { parameter: &'static str },
    #[error("no path can be read, since `toolvet serve` was started without --root")]
    NoRoot,
    #[error("there is no index, since `toolvet serve` was started without --index")]
    NoIndex,
    #[error("no signer counts, since `toolvet serve` was started without --key")]
    NoKey,
    #[error("give `attestation`, since `toolvet serve` was started without --index")]
    NoAttestation,
    #[error("the index cannot be read, or holds a damaged file; `toolvet trust list` says which")]
    DamagedIndex,
    #[error("the attestation or the index cannot be read; nothing is allowed")]
    UnreadableAttestation,
    #[error("the policy's index or keys cannot be read; `toolvet scan` says why")]
    UnreadablePolicy,
    #[error("`catalog` is not one that toolvet saved, or `server_id` does not choose one server in it")]
    UnusableCatalog,
    #[error("there is no such rule{}", .suggestion.as_ref().map(|id| format!("; did you mean {id}?")).unwrap_or_default())]
    UnknownRule { suggestion: Option<String> },
}

/// The request is not a call of a tool at all, which is an error of the protocol.
#[derive(Debug, thiserror::Error)]
pub enum InvalidCall {
    #[error("There is no such tool")]
    UnknownTool,
    #[error("The arguments are not an object")]
    ArgumentsNotAnObject,
}
