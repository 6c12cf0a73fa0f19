//! `language/capabilities.yaml`: what a tool's verb, nouns, parameters and annotations show that it can do.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ToolSigns {
    pub reading_verbs: Vec<String>,
    pub other_verbs: Vec<String>,
    pub changing_capabilities: Vec<String>,
    pub says_read_only: String,
    pub signs: Vec<ToolSign>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ToolSign {
    pub capability: String,
    pub hint: Option<String>,
    #[serde(default)]
    pub verbs: Vec<String>,
    #[serde(default)]
    pub nouns: Vec<String>,
    #[serde(default)]
    pub parameters: Vec<Vec<String>>,
    #[serde(default)]
    pub unless_capabilities: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum ToolSignError {
    #[error("there are more than {} signs", u64::BITS)]
    TooMany,
    #[error("a sign of `{0}` needs either a `hint` or `verbs`")]
    NoCause(String),
}

impl ToolSigns {
    pub fn check(&self) -> Result<(), ToolSignError> {
        if self.signs.len() > u64::BITS as usize {
            return Err(ToolSignError::TooMany);
        }
        let faulty = self.signs.iter().find(|sign| sign.hint.is_some() != sign.verbs.is_empty());
        faulty.map_or(Ok(()), |sign| Err(ToolSignError::NoCause(sign.capability.clone())))
    }
}
