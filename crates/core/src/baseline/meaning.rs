//! What a change means for the person who has to approve it.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::difference::Difference;
use super::value::Value;
use crate::finding::Change;
use crate::model::ArtifactKind;

/// The most serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Meaning {
    NewPoisoning,
    NewHook,
    WiderPermission,
    HookChanged,
    CapabilityGained,
    SafetyHintDropped,
    SchemaWidened,
    NewDestination,
    LaunchChanged,
    Added,
    Other,
    Wording,
    NarrowerPermission,
    Removed,
}

impl Meaning {
    /// What any change to a setting of this kind means. `None` where its fields must tell.
    pub(super) fn of_setting(kind: ArtifactKind, change: Change) -> Option<Self> {
        use ArtifactKind::*;
        match (kind, change) {
            (_, Change::Removed) => None,
            (DenyRule, Change::Added) => Some(Self::NarrowerPermission),
            (Permission | DenyRule, _) => Some(Self::WiderPermission),
            (ModelEndpoint | Import, _) => Some(Self::NewDestination),
            (Hook | Helper | LanguageServer | Monitor | Task | InlineCommand | Variable, Change::Added) => {
                Some(Self::NewHook)
            }
            (Hook | Helper | LanguageServer | Monitor | Task | InlineCommand | Variable, _) => Some(Self::HookChanged),
            _ => None,
        }
    }

    /// What only takes something away from an agent needs none.
    pub fn needs_review(self) -> bool {
        !matches!(self, Self::NarrowerPermission | Self::Removed)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::NewPoisoning => "new poisoning",
            Self::NewHook => "new hook",
            Self::WiderPermission => "wider permission",
            Self::HookChanged => "hook changed",
            Self::NarrowerPermission => "narrower permission",
            Self::CapabilityGained => "capability gained",
            Self::SafetyHintDropped => "safety hint dropped",
            Self::SchemaWidened => "schema widened",
            Self::NewDestination => "new destination",
            Self::LaunchChanged => "launch changed",
            Self::Added => "not reviewed",
            Self::Other => "other change",
            Self::Wording => "wording only",
            Self::Removed => "removed",
        }
    }
}

impl Difference<'_> {
    /// What can be told from the field alone. `known` holds the destinations of the old copy.
    pub(super) fn meaning(&self, is_setting: bool, known: &FxHashSet<String>) -> Meaning {
        let key = self.route.last().copied().unwrap_or_default();
        let is_prose = matches!(key, "description" | "desc" | "title" | "instructions")
            && self.new.or(self.old).is_some_and(|value| !value.node.is_container());
        if self.route.first() == Some(&"annotations") && self.drops_safety_hint() {
            Meaning::SafetyHintDropped
        } else if matches!(self.route.first(), Some(&("inputSchema" | "input_schema" | "schema" | "arguments")))
            && !is_prose
            && self.widens_schema(key)
        {
            Meaning::SchemaWidened
        } else if key != "$schema"
            && self.new.is_some_and(|new| destinations(new).any(|destination| !known.contains(&destination)))
        {
            Meaning::NewDestination
        } else if is_setting {
            Meaning::LaunchChanged
        } else if is_prose {
            Meaning::Wording
        } else {
            Meaning::Other
        }
    }

    /// A hint that was on its safe side and no longer is. An absent hint counts as unsafe.
    fn drops_safety_hint(&self) -> bool {
        let hints =
            [("readOnlyHint", true), ("destructiveHint", false), ("idempotentHint", true), ("openWorldHint", false)];
        hints.into_iter().any(|(name, safe)| {
            let is_safe = |side: Option<&Value>| {
                let hint = side.and_then(|value| {
                    if self.route.last() == Some(&name) { Some(value.node) } else { value.node.get(name) }
                });
                hint.and_then(|hint| hint.as_bool()) == Some(safe)
            };
            // Clients prompt for a tool that says it is destructive, so losing that warning counts too.
            let lost_warning = self.route.last() == Some(&"destructiveHint")
                && self.old.is_some_and(|old| old.shown() == "true")
                && self.new.is_some();
            (is_safe(self.old) && !is_safe(self.new)) || lost_warning
        })
    }

    fn widens_schema(&self, key: &str) -> bool {
        let is_property = self.route.iter().rev().nth(1) == Some(&"properties");
        let bounds = [self.old, self.new].map(|side| side.and_then(|value| value.shown().parse::<f64>().ok()));
        let gains = |from: Option<&Value>, to: Option<&Value>| {
            let had: FxHashSet<_> = from.into_iter().flat_map(Value::entries).map(|entry| entry.digest).collect();
            to.into_iter().flat_map(Value::entries).any(|entry| !had.contains(&entry.digest))
        };
        match key {
            _ if is_property => self.old.is_none(),
            "properties" | "patternProperties" => self.old.is_none(),
            "arguments" => self.new.map_or(0, |new| new.node.count()) > self.old.map_or(0, |old| old.node.count()),
            _ if self.old.is_none() => false,
            "required" => gains(self.new, self.old),
            "enum" | "type" | "const" | "anyOf" | "oneOf" => self.new.is_none() || gains(self.old, self.new),
            "additionalProperties" | "unevaluatedProperties" => self.new.is_none_or(|new| new.shown() != "false"),
            "pattern" | "format" | "allOf" | "not" | "inputSchema" => true,
            _ if key.starts_with("max") || key == "exclusiveMaximum" => {
                bounds[1].is_none_or(|new| Some(new) >= bounds[0])
            }
            _ if key.starts_with("min") || key == "exclusiveMinimum" => {
                bounds[1].is_none_or(|new| Some(new) <= bounds[0])
            }
            _ => false,
        }
    }
}

/// The hosts of URLs, and mail addresses.
pub(super) fn destinations(value: &Value) -> impl Iterator<Item = String> {
    let words =
        value.leaves().flat_map(|leaf| leaf.shown().split(|c: char| c.is_whitespace() || "\"'`()<>,;".contains(c)));
    words.filter_map(|word| {
        let is_mail = |(user, host): (&str, &str)| {
            !user.is_empty()
                && host
                    .trim_end_matches('.')
                    .rsplit_once('.')
                    .is_some_and(|(_, end)| end.chars().all(char::is_alphabetic))
        };
        let found = match word.split_once("://") {
            Some((_, rest)) => rest.split(['/', '?', '#']).next()?.rsplit('@').next()?,
            None => word.split_once('@').is_some_and(is_mail).then_some(word)?,
        };
        Some(found.trim_end_matches('.').to_lowercase()).filter(|found| !found.is_empty() && found != "json-schema.org")
    })
}
