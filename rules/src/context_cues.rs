//! `language/contexts.yaml`: the words that tell what a text does with a span.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ContextCues {
    /// Pieces that several expressions share, which name them as `<name>`.
    pub parts: BTreeMap<String, String>,
    pub cues: BTreeMap<String, ContextCue>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ContextCue {
    pub means: String,
    pub any: Vec<String>,
    pub unless: Option<String>,
    pub examples: Vec<String>,
    pub near_misses: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("the cue `{0}` needs an expression, an example and a near miss")]
pub struct IncompleteCue(String);

impl ContextCues {
    pub fn check(&self) -> Result<(), IncompleteCue> {
        let is_incomplete =
            |cue: &ContextCue| [&cue.any, &cue.examples, &cue.near_misses].iter().any(|it| it.is_empty());
        self.cues
            .iter()
            .find(|(_, cue)| is_incomplete(cue))
            .map_or(Ok(()), |(name, _)| Err(IncompleteCue(name.clone())))
    }

    /// An expression with its parts written out.
    pub fn expand(&self, expression: &str) -> String {
        let with_part =
            |text: String, (name, part): (&String, &String)| text.replace(&format!("<{name}>"), &format!("(?:{part})"));
        self.parts.iter().fold(expression.to_owned(), with_part)
    }
}
