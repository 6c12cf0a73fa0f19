//! Makes the copy of an artifact that a baseline stores: what counts of it, and what may be shown.

use rustc_hash::FxHashSet;

use super::hosts::hidden_hosts;
use super::inputs::{Inputs, UsedInput};
use super::record::Revision;
use super::unguarded::Unguarded;
use super::value::Value;
use crate::doc::{Kind, Node};
use crate::model::{Artifact, ArtifactKind, Digest, Guard, Setting, content_digest, rotation_forms};
use crate::secret::{Context, Redactor};

/// Parts of a reply or of a saved catalog that say nothing about the server.
const VOLATILE_KEYS: [&str; 7] =
    ["jsonrpc", "ttlMs", "cacheScope", "nextCursor", "resultType", "toolvet_catalog", "launch_digest"];
const VALUE_TABLES: [&str; 7] =
    ["env", "envs", "environment", "environmentVariables", "environment_variables", "headers", "http_headers"];

/// Of a longer value of an input only the digest is stored, since every server that uses it has a copy.
const MAX_INPUT_BYTES: usize = 4096;

/// The digests of the launch text that a baseline holds, and of its whole entries.
pub(super) type Approved = FxHashSet<Digest>;

/// Copies one artifact of a scan.
pub(super) struct Copier<'c, 'd> {
    pub artifact: &'c Artifact<'d>,
    pub redactor: &'c Redactor,
    pub approved: &'c Approved,
    pub inputs: &'c Inputs<'d>,
    pub revision: Revision,
}

impl<'d> Copier<'_, 'd> {
    pub fn name(&self) -> Value<'d> {
        Value::text(
            self.artifact.name_node,
            self.artifact.name,
            self.redactor.mask(self.artifact.name, Context::default()),
        )
    }

    /// A tool gives the same content from a list, from a map by name, and as a bare description.
    pub fn content(&self) -> Value<'d> {
        let (artifact, node) = (self.artifact, self.artifact.node);
        let key = |name: &'static str| Value::text(node, name, name.into());
        if artifact.kind != ArtifactKind::Server {
            let mut members =
                if node.is_map() { self.members(node) } else { vec![(key("description"), self.copy(node))] };
            members.extend(artifact.name_node.is_key().then(|| (key("name"), self.name())));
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
        if self.revision != Revision::First {
            members.extend(self.inputs.used_by(artifact).iter().filter_map(|input| self.input(input)));
        }
        Value::map(node, members)
    }

    /// With where it stands, which says when it applies, and the digests of the scripts behind it.
    pub fn content_of(&self, setting: &Setting<'d>) -> Value<'d> {
        let node = self.artifact.node;
        let text =
            |text: &str| Value::text(node, text, self.redactor.mask(text, Context::default()).into_owned().into());
        let mut members = vec![(text("value"), self.copy(node))];
        let route = node.stable_route(None);
        members.extend((!route.is_empty()).then(|| (text("at"), text(&route))));
        members.extend(setting.conditions.iter().map(|it| (text(it.key_text()), self.copy(*it))));
        let scripts: Vec<_> = setting.script_digests().map(|(path, it)| (text(path), text(&it.to_string()))).collect();
        members.extend((!scripts.is_empty()).then(|| (text("scripts"), Value::map(node, scripts))));
        Value::map(node, members)
    }

    fn input(&self, UsedInput { id, values, references }: &UsedInput<'d>) -> Option<(Value<'d>, Value<'d>)> {
        let (first, name) = (*values.first()?, format!("${{input:{id}}}"));
        let is_stored = references.iter().all(|reference| self.name_alone(*reference).is_none());
        let member = |&node: &Node<'d>| {
            let value = match node.span().len() {
                ..=MAX_INPUT_BYTES => self.copy(node),
                _ => Value::text(node, &content_digest(node).to_string(), "".into()),
            };
            let key = Value::text(node, node.key_text(), node.key_text().into());
            (key, if is_stored { value } else { value.digest_alone() })
        };
        let shown = self.redactor.mask(&name, Context::default()).into_owned();
        Some((Value::text(first, &name, shown.into()), Value::map(first, values.iter().map(member).collect())))
    }

    fn members(&self, map: Node<'d>) -> Vec<(Value<'d>, Value<'d>)> {
        let own = map.members().filter(|(_, value)| !self.artifact.excludes(*value));
        let members = own.map(|(key, value)| (self.copy(key), self.copy(value))).collect();
        let is_entry = self.artifact.kind == ArtifactKind::Server
            && (map == self.artifact.node
                || (map.parent() == Some(self.artifact.node) && matches!(map.key_text(), "command" | "transport")));
        let Some(guard) = is_entry.then(|| Guard::of(map)).flatten() else { return members };
        let copy = |node, text: &str, key: Option<&str>| {
            let context = self.artifact.field(node).secret_context();
            self.setting(node, text, Context { label: key.or(context.label), ..context })
        };
        Unguarded { guard: &guard, copy: &copy, is_approved: &|digest| self.approved.contains(&digest) }
            .members(members)
    }

    fn copy(&self, node: Node<'d>) -> Value<'d> {
        match node.kind() {
            Kind::Map => return Value::map(node, self.members(node)),
            Kind::List => return Value::list(node, node.items().map(|item| self.copy(item)).collect()),
            Kind::Null => return Value::literal(node),
            _ => {}
        }
        let field = self.artifact.field(node);
        let context = field.secret_context();
        if self.artifact.is_env_file() && !node.is_key() {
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
        self.setting(node, field.text, context)
    }

    fn setting(&self, node: Node<'d>, text: &str, context: Context) -> Value<'d> {
        let mut forms = rotation_forms(text, context);
        let current = forms.next().unwrap_or_default();
        let with_hosts = |form: String| match self.revision {
            Revision::First => form,
            _ => hidden_hosts(text, &form).into_iter().fold(form, |form, host| form + "\0" + host),
        };
        let is_approved = |form: &String| self.approved.contains(&Digest::of_text(form));
        let mut counted = with_hosts(current.clone());
        if !is_approved(&counted) {
            counted = forms.map(with_hosts).find(is_approved).unwrap_or(counted);
        }
        let shown = self.name_alone(node).unwrap_or_else(|| self.redactor.mask(&current, context).into());
        // A process gets its arguments as text, so `8080` and `"8080"` are the same there.
        let is_literal = node.kind() != Kind::String && shown == text && node.parent().is_some_and(Node::is_map);
        if is_literal { Value::literal(node) } else { Value::text(node, &counted, shown.into()) }
    }

    /// For an environment or header value, which is never stored: what may be shown of it.
    fn name_alone(&self, node: Node<'d>) -> Option<String> {
        let mut outer = node.ancestors().take_while(|outer| *outer != self.artifact.node);
        let is_in_table =
            self.artifact.kind == ArtifactKind::Variable || outer.any(|outer| VALUE_TABLES.contains(&outer.key_text()));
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
