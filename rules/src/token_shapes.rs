//! The shapes of vendors' tokens. `token-shapes.yaml` explains the fields.

use serde::{Deserialize, Serialize};

/// The scanner looks for tokens only in words this long that are made of letters, digits and [`TOKEN_PUNCTUATION`].
pub const MIN_TOKEN_LEN: usize = 20;
pub const TOKEN_PUNCTUATION: &str = "_%=+-./";

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TokenShape {
    pub kind: TokenKind,
    pub prefixes: Vec<String>,
    #[serde(default)]
    pub punctuation: String,
    pub min_length: usize,
    #[serde(default)]
    pub body: TokenBody,
    pub example: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TokenKind {
    Github,
    Gitlab,
    AwsKeyId,
    SkKey,
    Slack,
    Npm,
    Pypi,
    Google,
    Jwt,
    OtherVendor,
}

/// What follows the prefix in a real token.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TokenBody {
    /// It looks random, or is one long run.
    #[default]
    Random,
    /// The same, for a prefix that ordinary words end in, so it must start a word.
    RandomWord,
    /// Anything but words joined by `_` or `-`, for a prefix that nothing else has.
    NotWords,
    /// Exactly `min_length` capitals and digits, in a word of its own.
    Capitals,
    /// A header and claims, with a dot between them.
    Jwt,
}

#[derive(Debug, thiserror::Error)]
pub enum TokenShapeError {
    #[error("a token that starts with `{0}` can be shorter than {MIN_TOKEN_LEN} characters, and would be missed")]
    TooShort(String),
    #[error("a token that starts with `{0}` may hold only letters, digits and `{TOKEN_PUNCTUATION}`")]
    Punctuation(String),
}

impl TokenShape {
    pub fn check(&self) -> Result<(), TokenShapeError> {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || TOKEN_PUNCTUATION.contains(c);
        for prefix in &self.prefixes {
            if prefix.len() + self.min_length < MIN_TOKEN_LEN {
                return Err(TokenShapeError::TooShort(prefix.clone()));
            }
            if !prefix.chars().chain(self.punctuation.chars()).all(is_allowed) {
                return Err(TokenShapeError::Punctuation(prefix.clone()));
            }
        }
        Ok(())
    }
}
