//! What can be wrong with one value of a policy. The reader adds the file, the line and the key.

use super::Version;
use crate::text::listed;

#[derive(Debug, thiserror::Error)]
pub(super) enum ValueError {
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("expected {}; a later version needs a newer toolvet", listed(Version::ALL.map(Version::name), "or"))]
    UnknownVersion,
    #[error("unknown capability; {advice}")]
    UnknownCapability { advice: String },
    #[error("this expression matches any text")]
    MatchesEverything,
    #[error("invalid expression: {cause}")]
    InvalidExpression { cause: String },
}
