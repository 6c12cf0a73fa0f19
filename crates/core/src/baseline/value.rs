//! The redacted copy of a subject, with a digest at every level.
//!
//! A string that is not stored as it was ends in the digest of the original. The digest of the whole
//! can therefore be checked against the copy, and does not depend on what the redactor masks.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::doc::{Kind, Node};
use crate::model::{Artifact, ArtifactKind, Digest, digest_of_members, is_unordered, rotation_forms};
use crate::secret::{Context, Redactor};

const SEAL_OPEN: &str = "[sha256:";
const SEAL_LENGTH: usize = SEAL_OPEN.len() + 64 + 1;
/// Parts of a reply or of a saved catalog that say nothing about the server.
const VOLATILE_KEYS: [&str; 7] =
    ["jsonrpc", "ttlMs", "cacheScope", "nextCursor", "resultType", "toolvet_catalog", "launch_digest"];
const VALUE_TABLES: [&str; 7] =
    ["env", "envs", "environment", "environmentVariables", "environment_variables", "headers", "http_headers"];

/// The digests of the launch text that a baseline holds.
pub(super) type Approved = FxHashSet<Digest>;

pub(super) struct Value<'d> {
    pub node: Node<'d>,
    pub digest: Digest,
    pub shape: Shape<'d>,
}

pub(super) enum Shape<'d> {
    /// A number, a boolean or null, as written.
    Literal(&'d str),
    /// With `is_sealed`, `shown` is not the whole of the original.
    Text {
        shown: Cow<'d, str>,
        is_sealed: bool,
    },
    List(Vec<Value<'d>>),
    Map(Vec<(Value<'d>, Value<'d>)>),
}

impl<'d> Value<'d> {
    fn text(node: Node<'d>, original: &str, shown: Cow<'d, str>) -> Self {
        let is_sealed = shown != original || split_seal(original).is_some();
        let shown = if shown.contains("\r\n") { shown.replace("\r\n", "\n").into() } else { shown };
        Self { node, digest: Digest::of_text(original), shape: Shape::Text { shown, is_sealed } }
    }

    fn literal(node: Node<'d>) -> Self {
        Self {
            node,
            digest: Digest::of_scalar(node),
            shape: Shape::Literal(if node.kind() == Kind::Null { "null" } else { node.text() }),
        }
    }

    fn list(node: Node<'d>, mut items: Vec<Self>) -> Self {
        let mut digests: Vec<Digest> = items.iter().map(|item| item.digest).collect();
        if is_unordered(node) {
            digests.sort_unstable();
            items.sort_by(|a, b| (a.shown(), a.digest).cmp(&(b.shown(), b.digest)));
        }
        Self { node, digest: Digest::of_list(&digests), shape: Shape::List(items) }
    }

    fn map(node: Node<'d>, mut members: Vec<(Self, Self)>) -> Self {
        members.sort_by(|a, b| (a.0.shown(), a.0.digest, a.1.digest).cmp(&(b.0.shown(), b.0.digest, b.1.digest)));
        let digest = digest_of_members(members.iter().map(|(key, value)| [key.digest, value.digest]).collect());
        Self { node, digest, shape: Shape::Map(members) }
    }

    /// A value as a baseline file holds it.
    pub fn stored(node: Node<'d>) -> Self {
        match node.kind() {
            Kind::Map => {
                Self::map(node, node.members().map(|(key, value)| (Self::stored(key), Self::stored(value))).collect())
            }
            Kind::List => Self::list(node, node.items().map(Self::stored).collect()),
            Kind::String => match split_seal(node.text()) {
                Some((shown, digest)) => {
                    Self { node, digest, shape: Shape::Text { shown: shown.into(), is_sealed: true } }
                }
                None => Self::text(node, node.text(), node.text().into()),
            },
            _ => Self::literal(node),
        }
    }

    /// A scalar's text, without its seal.
    pub fn shown(&self) -> &str {
        match &self.shape {
            Shape::Literal(text) => text,
            Shape::Text { shown, .. } => shown,
            Shape::List(_) | Shape::Map(_) => "",
        }
    }

    /// A string as a baseline file holds it.
    pub fn sealed(&self) -> Cow<'_, str> {
        match &self.shape {
            Shape::Text { shown, is_sealed: true } => format!("{shown}{SEAL_OPEN}{}]", self.digest).into(),
            _ => self.shown().into(),
        }
    }

    /// Every key and scalar.
    pub fn leaves(&self) -> Box<dyn Iterator<Item = &Self> + '_> {
        match &self.shape {
            Shape::List(items) => Box::new(items.iter().flat_map(Self::leaves)),
            Shape::Map(members) => {
                Box::new(members.iter().flat_map(|(key, value)| [key].into_iter().chain(value.leaves())))
            }
            _ => Box::new([self].into_iter()),
        }
    }
}

fn split_seal(text: &str) -> Option<(&str, Digest)> {
    let (shown, seal) = text.split_at_checked(text.len().checked_sub(SEAL_LENGTH)?)?;
    Some((shown, seal.strip_prefix(SEAL_OPEN)?.strip_suffix(']')?.parse().ok()?))
}

/// Copies one subject of a scan.
pub(super) struct Copier<'c, 'd> {
    pub subject: &'c Artifact<'d>,
    pub redactor: &'c Redactor,
    pub approved: &'c Approved,
}

impl<'d> Copier<'_, 'd> {
    pub fn name(&self) -> Value<'d> {
        Value::text(
            self.subject.name_node,
            self.subject.name,
            self.redactor.mask(self.subject.name, Context::default()),
        )
    }

    /// A tool gives the same content from a list, from a map by name, and as a bare description.
    pub fn content(&self) -> Value<'d> {
        let (subject, node) = (self.subject, self.subject.node);
        let key = |name: &'static str| Value::text(node, name, name.into());
        if subject.kind != ArtifactKind::Server {
            let mut members =
                if node.is_map() { self.members(node) } else { vec![(key("description"), self.copy(node))] };
            members.extend(subject.name_node.is_key().then(|| (key("name"), self.name())));
            return Value::map(node, members);
        }
        let is_reply = node.get("jsonrpc").is_some();
        let holders = [node].into_iter().chain(node.all(&["result"]).filter(|result| result.is_map()));
        let mut members: Vec<_> = holders.flat_map(|holder| self.members(holder)).collect();
        members.retain(|(key, value)| match key.shown() {
            "result" => !value.node.is_map() || value.node.parent() != Some(node),
            "id" => !is_reply,
            key => !VOLATILE_KEYS.contains(&key) || value.node.is_container(),
        });
        let for_all = node
            .document()
            .root()
            .first_of(&["protocolVersion", "protocol_version"])
            .filter(|_| node.parent().is_some());
        members.extend(
            for_all
                .filter(|_| node.get("protocolVersion").is_none())
                .map(|version| (key("protocolVersion"), self.copy(version))),
        );
        Value::map(node, members)
    }

    fn members(&self, map: Node<'d>) -> Vec<(Value<'d>, Value<'d>)> {
        let own = map.members().filter(|(_, value)| !self.subject.excludes(*value));
        own.map(|(key, value)| (self.copy(key), self.copy(value))).collect()
    }

    fn copy(&self, node: Node<'d>) -> Value<'d> {
        match node.kind() {
            Kind::Map => return Value::map(node, self.members(node)),
            Kind::List => return Value::list(node, node.items().map(|item| self.copy(item)).collect()),
            Kind::Null => return Value::literal(node),
            _ => {}
        }
        let field = self.subject.field(node);
        let context = field.secret_context();
        if self.subject.is_env_file() && !node.is_key() {
            return Value::text(node, field.text, "".into());
        }
        if !field.role.is_configuration() || node.is_key() {
            let shown = self.redactor.mask(field.text, context);
            return if node.kind() == Kind::String || shown != field.text {
                Value::text(node, field.text, shown)
            } else {
                Value::literal(node)
            };
        }
        let mut forms = rotation_forms(field.text, context);
        let current = forms.next().unwrap_or_default();
        let is_approved = |form: &String| self.approved.contains(&Digest::of_text(form));
        let counted = if is_approved(&current) { None } else { forms.find(is_approved) };
        let shown = self.name_alone(node).unwrap_or_else(|| self.redactor.mask(&current, context).into());
        // A process gets its arguments as text, so `8080` and `"8080"` are the same there.
        let is_literal = node.kind() != Kind::String && shown == field.text && node.parent().is_some_and(Node::is_map);
        if is_literal { Value::literal(node) } else { Value::text(node, &counted.unwrap_or(current), shown.into()) }
    }

    /// For an environment or header value, which is never stored: what may be shown of it.
    fn name_alone(&self, node: Node<'d>) -> Option<String> {
        let mut outer = node.ancestors().take_while(|outer| *outer != self.subject.node);
        let is_in_table = outer.any(|outer| VALUE_TABLES.contains(&outer.key_text()));
        let is_list_item = node.parent().is_some_and(Node::is_list);
        let text = node.text();
        let follows_flag =
            node.previous_item().is_some_and(|flag| matches!(flag.text(), "-e" | "--env" | "-H" | "--header"));
        let attached = ["--env=", "--header="].iter().find(|flag| text.starts_with(**flag)).map(|flag| flag.len());
        if is_in_table && !is_list_item {
            let is_declared_name =
                node.key_text() == "name" && node.parent().and_then(Node::parent).is_some_and(Node::is_list);
            return (!is_declared_name).then(String::new);
        }
        let start = attached.or((is_in_table || follows_flag).then_some(0))?;
        let end = start + text[start..].find(|c: char| !c.is_ascii_alphanumeric() && !"_-.".contains(c))?;
        // `node -e` takes a script, not a variable.
        let is_pair = text[end..].starts_with(['=', ':']) && !text[end..].starts_with("://");
        is_pair.then(|| self.redactor.mask(&text[..=end], Context::default()).into())
    }
}
