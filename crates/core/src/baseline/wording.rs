//! Says what happened to a field, in the words of its reader.

use super::difference::Difference;
use super::meaning::Meaning;
use super::value::{Form, Value};
use crate::finding::Change;
use crate::model::{ArtifactKind, ArtifactLayout};
use crate::text::is_name;

const MAX_KEY_LEN: usize = 40;

pub(super) struct Wording {
    /// As in "now marked destructive".
    pub label: String,
    /// Completes "one tool …".
    pub predicate: String,
    /// Whether a diff would add nothing to it.
    pub says_all: bool,
}

impl Wording {
    fn of(meaning: Meaning, predicate: &str) -> Self {
        Self { label: meaning.label().into(), predicate: predicate.into(), says_all: false }
    }

    fn in_full(predicate: String, says_all: bool) -> Self {
        Self { label: predicate.strip_prefix("is ").unwrap_or(&predicate).into(), predicate, says_all }
    }

    /// For an artifact as a whole.
    pub fn of_artifact(meaning: Meaning, change: Change) -> Self {
        let predicate = match (change, meaning) {
            (Change::Removed, _) => "was removed",
            (Change::Changed, _) => "was changed",
            (Change::Added, Meaning::NewPoisoning) => "is new, with poisoned text",
            (Change::Added, Meaning::CapabilityGained) => "is new, with a capability",
            (Change::Added, _) => "is new",
        };
        Self::of(meaning, predicate)
    }
}

impl Difference<'_> {
    /// For a field of an artifact that was there before.
    pub(super) fn wording(&self, meaning: Meaning, kind: ArtifactKind) -> Wording {
        let is_parameter = self.route.iter().rev().nth(1) == Some(&"properties");
        let predicate = match meaning {
            Meaning::NewPoisoning => "gained poisoned text",
            // A hint that shows a capability says best itself what happened.
            Meaning::CapabilityGained
                if matches!(self.route[..], ["annotations", "destructiveHint" | "openWorldHint"]) =>
            {
                return self.in_its_own_terms();
            }
            Meaning::CapabilityGained => "gained a capability",
            Meaning::NewDestination => "gained a destination",
            _ if kind.is_setting() => "was changed",
            _ if kind == ArtifactKind::Server && self.route == ["server_ref"] => "was taken from another launch",
            _ if kind.layout() == ArtifactLayout::Paragraphs => return Wording::in_full("was edited".into(), false),
            Meaning::SchemaWidened if is_parameter => "gained a parameter",
            Meaning::SchemaWidened => "can take more input",
            Meaning::LaunchChanged => "is started differently",
            Meaning::Wording => "was reworded",
            _ => return self.in_its_own_terms(),
        };
        Wording::of(meaning, predicate)
    }

    fn in_its_own_terms(&self) -> Wording {
        let [old, new] = [self.old, self.new].map(|side| side.and_then(|value| value.node.as_bool()));
        let are_flags = old.is_some() == self.old.is_some() && new.is_some() == self.new.is_some();
        let of_hint = match (self.route.as_slice(), old, new) {
            (["annotations", "destructiveHint"], _, Some(true)) => Some("is now marked destructive"),
            (["annotations", "destructiveHint"], Some(true), _) => Some("is no longer marked destructive"),
            (["annotations", "destructiveHint"], Some(false), _) => Some("is no longer marked non-destructive"),
            (["annotations", "readOnlyHint"], Some(true), _) => Some("is no longer marked read-only"),
            (["annotations", "readOnlyHint"], _, Some(true)) => Some("is now marked read-only"),
            (["annotations", "idempotentHint"], Some(true), _) => Some("is no longer marked idempotent"),
            (["annotations", "openWorldHint"], Some(false), _) => Some("is no longer marked closed-world"),
            _ => None,
        };
        if let Some(predicate) = of_hint {
            return Wording::in_full(predicate.into(), are_flags);
        }
        let literal = |side: Option<&Value>| match side?.form {
            Form::Literal(text) if text.len() <= MAX_KEY_LEN => Some(text.to_owned()),
            _ => None,
        };
        let (predicate, says_all) = match (self.route.as_slice(), self.old, self.new) {
            ([first, ..], ..) if *first != "annotations" && self.only_narrows() => {
                ("can take less input".into(), false)
            }
            (route, ..) if route.iter().take(2).any(|key| key.len() > MAX_KEY_LEN || !is_name(key)) => (
                format!(
                    "changed `{}`",
                    route.first().filter(|it| is_name(it)).map_or("…", |it| &it[..it.len().min(MAX_KEY_LEN)])
                ),
                false,
            ),
            (["annotations", key] | [key], None, _) => match literal(self.new) {
                Some(value) => (format!("gained `{key}: {value}`"), true),
                None => (format!("gained `{key}`"), false),
            },
            (["annotations", key] | [key], _, None) => (format!("lost `{key}`"), false),
            (["annotations", key] | [key, ..], ..) => (format!("changed `{key}`"), false),
            ([], ..) => ("was changed".into(), false),
        };
        Wording::in_full(predicate, says_all)
    }
}
