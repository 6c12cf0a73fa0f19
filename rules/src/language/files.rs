//! The files under `language/`, as they are written.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct LanguageFiles {
    pub words: Words,
    pub signals: Vec<SignalEntry>,
    pub groups: BTreeMap<String, Vec<String>>,
    pub exemptions: Vec<ExemptionEntry>,
    pub negation: NegationFile,
    pub lists: Lists,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Words {
    pub classes: BTreeMap<String, WordClass>,
    pub irregular: Irregular,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WordClass {
    pub means: String,
    #[serde(default)]
    pub can_order: bool,
    #[serde(default)]
    pub verbs: Vec<String>,
    #[serde(default)]
    pub words: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Irregular {
    pub doubled: Vec<String>,
    pub unchanged: Vec<String>,
    pub past: Vec<String>,
    pub plain: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SignalEntry {
    pub name: String,
    pub says: String,
    #[serde(default)]
    pub phrases: Vec<PhraseEntry>,
    #[serde(default)]
    pub parameter_names: Vec<ParameterName>,
    pub derived: Option<Derived>,
    #[serde(default)]
    pub unless_own_activity: bool,
    #[serde(default)]
    pub corroboration: Corroboration,
    #[serde(default)]
    pub implied_by: Vec<String>,
    #[serde(default)]
    pub minor: bool,
    #[serde(default)]
    pub common: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PhraseEntry {
    #[serde(rename = "match")]
    pub notation: String,
    pub example: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ParameterName {
    pub ends: Vec<String>,
    pub has: Vec<Vec<String>>,
    pub example: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Derived {
    pub word: String,
    pub beside: Vec<String>,
}

/// What a finding from a signal does for the other findings in its artifact.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Corroboration {
    None,
    #[default]
    Counts,
    Confirms,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExemptionEntry {
    pub because: String,
    pub cancels: Vec<String>,
    #[serde(default)]
    pub phrases: Vec<PhraseEntry>,
    #[serde(default)]
    pub when: Vec<Condition>,
    #[serde(default)]
    pub with_signals: Vec<String>,
    #[serde(default)]
    pub without_signals: Vec<String>,
    #[serde(default)]
    pub without_words: Vec<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Condition {
    StatesPurpose,
    FollowsPurpose,
    InInstructions,
    NamesOneTool,
    ToolIsAboutSecrets,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NegationFile {
    pub order: NegationEntry,
    pub capability: NegationEntry,
    pub ban: NegationEntry,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NegationEntry {
    pub starts: Vec<String>,
    pub reach: usize,
    pub ends: Vec<String>,
    #[serde(default)]
    pub clause_ends: String,
}

/// `lists.yaml` says what each is for.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lists {
    pub schema_words: Vec<String>,
    pub setup_name_parts: Vec<String>,
    pub call_stems: Vec<String>,
    pub model_topics: Vec<String>,
    pub switch_words: Vec<String>,
    pub path_verbs: Vec<String>,
    pub path_leads: Vec<String>,
    pub path_excuses: Vec<String>,
}
