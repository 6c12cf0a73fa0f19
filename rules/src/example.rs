//! A rule's examples: small inputs that it must report, and others that it must not.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use crate::severity::Severity;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Examples {
    pub bad: Vec<Example>,
    pub good: Vec<Example>,
}

/// All that is given is scanned together. In a file, plain text is short for a `description`.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Example {
    /// The description of the tool `example`, on the server `notes`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// A whole config or catalog.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub document: Option<Value>,
    /// The same as JSON text, for what a value cannot hold, such as a repeated key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub json: Option<String>,
    /// Configs and catalogs by their paths, each as a value or as text.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, Value>,
    /// The files of a skill by their paths. In a file, plain text is short for a SKILL.md.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "skill_files")]
    pub skill: BTreeMap<String, String>,
    /// The files of a server's source code by their paths.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub source: BTreeMap<String, String>,
    /// The policy of the scan. Its `version` may be left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub policy: Option<Value>,
    /// The input as it was when the baseline was approved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Box<Example>>,
    /// For a bad example: the severity that the rule's worst finding must have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub severity: Option<Severity>,
    /// The case in words, which a rule's page shows in place of the input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scenario: Option<String>,
    /// For a case that needs a running server or a signing key: the test that covers it, as `FILE::NAME`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test: Option<String>,
}

#[derive(Debug, thiserror::Error)]
enum ExampleError {
    #[error("an example needs a `description`, `document`, `json`, `files`, `skill` or `source`, or else a `test`")]
    NothingToRun,
    #[error("an example with a `test` needs a `scenario`, and has no input of its own")]
    MisusedTest,
    #[error("a `baseline` holds only the input that was approved")]
    MisusedBaseline,
}

impl Example {
    pub fn of_description(text: &str) -> Self {
        Self { description: Some(text.into()), ..Self::default() }
    }

    /// The description, if the example scans nothing else and has neither a policy nor a baseline.
    pub fn plain_description(&self) -> Option<&str> {
        self.description.as_deref().filter(|_| self.is_plain())
    }

    /// Whether it has one kind of input, and neither a policy nor a baseline.
    pub fn is_plain(&self) -> bool {
        self.kinds_of_input() == 1 && self.policy.is_none() && self.baseline.is_none()
    }

    fn kinds_of_input(&self) -> usize {
        let texts = [self.description.is_some(), self.document.is_some(), self.json.is_some()];
        let folders = [!self.files.is_empty(), !self.skill.is_empty(), !self.source.is_empty()];
        texts.into_iter().chain(folders).filter(|is_given| *is_given).count()
    }

    fn check(self) -> Result<Self, ExampleError> {
        let is_only_input = |it: &Self| it.policy.is_none() && it.baseline.is_none() && it.test.is_none();
        match (&self.test, self.kinds_of_input()) {
            (None, 0) => Err(ExampleError::NothingToRun),
            (Some(_), inputs) if inputs > 0 || self.scenario.is_none() => Err(ExampleError::MisusedTest),
            _ if !self.baseline.as_deref().is_none_or(is_only_input) => Err(ExampleError::MisusedBaseline),
            _ => Ok(self),
        }
    }
}

impl Serialize for Example {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

// Written out, because the error of an untagged enum does not say which key is wrong.
impl<'de> Deserialize<'de> for Example {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct TextOrMap;

        impl<'de> de::Visitor<'de> for TextOrMap {
            type Value = Example;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a tool's description, or a map with a key such as `document` or `skill`")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Example, E> {
                Ok(Example::of_description(text))
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Example, A::Error> {
                Example::deserialize(MapAccessDeserializer::new(map))?.check().map_err(de::Error::custom)
            }
        }

        deserializer.deserialize_any(TextOrMap)
    }
}

fn skill_files<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<String, String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "`skill` must be the text of a SKILL.md, or a map from paths to their texts")]
    enum Written {
        Instructions(String),
        Files(BTreeMap<String, String>),
    }

    Ok(match Written::deserialize(deserializer)? {
        Written::Instructions(text) => [("SKILL.md".into(), text)].into(),
        Written::Files(files) => files,
    })
}
