//! The redacted copy of an artifact, with a digest at every level.
//!
//! A string that is not stored as it was ends in the digest of the original. The digest of the whole
//! can therefore be checked against the copy, and does not depend on what the redactor masks.

use std::borrow::Cow;

use crate::doc::{Kind, Node};
use crate::model::{Digest, digest_of_members, is_unordered};

const DIGEST_PREFIX: &str = "[sha256:";
const DIGEST_SUFFIX_LENGTH: usize = DIGEST_PREFIX.len() + 64 + 1;

pub(super) struct Value<'d> {
    pub node: Node<'d>,
    pub digest: Digest,
    pub form: Form<'d>,
}

pub(super) enum Form<'d> {
    /// A number, a boolean or null, as written.
    Literal(&'d str),
    /// With `has_digest`, `shown` is not the whole of the original.
    Text {
        shown: Cow<'d, str>,
        has_digest: bool,
    },
    List(Vec<Value<'d>>),
    Map(Vec<(Value<'d>, Value<'d>)>),
}

impl<'d> Value<'d> {
    pub fn text(node: Node<'d>, original: &str, shown: Cow<'d, str>) -> Self {
        let is_changed = shown != original;
        let shown: Cow<str> = if shown.contains("\r\n") { shown.replace("\r\n", "\n").into() } else { shown };
        // Reading the copy would shorten what is left of a CR CR LF once more.
        let has_digest = is_changed || shown.contains("\r\n") || split_digest(original).is_some();
        Self { node, digest: Digest::of_text(original), form: Form::Text { shown, has_digest } }
    }

    pub fn literal(node: Node<'d>) -> Self {
        Self {
            node,
            digest: Digest::of_scalar(node),
            form: Form::Literal(if node.kind() == Kind::Null { "null" } else { node.text() }),
        }
    }

    pub fn list(node: Node<'d>, mut items: Vec<Self>) -> Self {
        let mut digests: Vec<Digest> = items.iter().map(|item| item.digest).collect();
        if is_unordered(node) {
            digests.sort_unstable();
            items.sort_by(|a, b| (a.shown(), a.digest).cmp(&(b.shown(), b.digest)));
        }
        Self { node, digest: Digest::of_list(&digests), form: Form::List(items) }
    }

    pub fn map(node: Node<'d>, mut members: Vec<(Self, Self)>) -> Self {
        members.sort_by(|a, b| (a.0.shown(), a.0.digest, a.1.digest).cmp(&(b.0.shown(), b.0.digest, b.1.digest)));
        let digest = digest_of_members(members.iter().map(|(key, value)| [key.digest, value.digest]).collect());
        Self { node, digest, form: Form::Map(members) }
    }

    /// A string that counts as this value does, and shows nothing of it.
    pub fn digest_alone(self) -> Self {
        Self { form: Form::Text { shown: "".into(), has_digest: true }, ..self }
    }

    /// A value as a baseline file holds it.
    pub fn stored(node: Node<'d>) -> Self {
        match node.kind() {
            Kind::Map => {
                Self::map(node, node.members().map(|(key, value)| (Self::stored(key), Self::stored(value))).collect())
            }
            Kind::List => Self::list(node, node.items().map(Self::stored).collect()),
            Kind::String => match split_digest(node.text()) {
                Some((shown, digest)) => {
                    Self { node, digest, form: Form::Text { shown: shown.into(), has_digest: true } }
                }
                None => Self::text(node, node.text(), node.text().into()),
            },
            _ => Self::literal(node),
        }
    }

    /// A scalar's text, without the digest after it.
    pub fn shown(&self) -> &str {
        match &self.form {
            Form::Literal(text) => text,
            Form::Text { shown, .. } => shown,
            Form::List(_) | Form::Map(_) => "",
        }
    }

    /// A string as a baseline file holds it.
    pub fn stored_text(&self) -> Cow<'_, str> {
        match &self.form {
            Form::Text { shown, has_digest: true } => format!("{shown}{DIGEST_PREFIX}{}]", self.digest).into(),
            _ => self.shown().into(),
        }
    }

    /// A list's items, or any other value by itself.
    pub fn entries(&self) -> &[Self] {
        match &self.form {
            Form::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// Every key and scalar.
    pub fn leaves(&self) -> Box<dyn Iterator<Item = &Self> + '_> {
        match &self.form {
            Form::List(items) => Box::new(items.iter().flat_map(Self::leaves)),
            Form::Map(members) => {
                Box::new(members.iter().flat_map(|(key, value)| [key].into_iter().chain(value.leaves())))
            }
            _ => Box::new([self].into_iter()),
        }
    }
}

fn split_digest(text: &str) -> Option<(&str, Digest)> {
    let (shown, suffix) = text.split_at_checked(text.len().checked_sub(DIGEST_SUFFIX_LENGTH)?)?;
    Some((shown, suffix.strip_prefix(DIGEST_PREFIX)?.strip_suffix(']')?.parse().ok()?))
}
