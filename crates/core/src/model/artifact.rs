//! The thing that a finding is about, with every key and string that it holds.

use std::ops::Range;
use std::sync::Arc;

use super::{ArtifactKind, ArtifactLayout, HEADER_HELPER_KEYS, Role};
use crate::doc::{Kind, Node};
use crate::secret::{self, Context};
use crate::text::is_name;

#[derive(Clone)]
pub struct Artifact<'d> {
    pub kind: ArtifactKind,
    pub name: &'d str,
    /// The id of the server, or the name of the bundle, that it is or is a part of. Otherwise empty.
    pub server: &'d str,
    /// File and scope, set only where several servers have that id.
    pub qualifier: Option<Arc<str>>,
    pub node: Node<'d>,
    /// Where the name is written: a member's value, or the key that `node` stands under.
    pub name_node: Node<'d>,
    /// Parts of `node` that are other artifacts, or no concern of a scan; in document order.
    pub excluded: Vec<Node<'d>>,
    /// Whether it is an entry in a client's config, and so mostly settings.
    pub is_configured: bool,
    /// That of its texts, unless it is a configured server.
    pub role: Role,
    /// Looked up once, while the node is in the cache.
    pub description: Option<Node<'d>>,
    pub title: Option<Node<'d>>,
}

/// One key or scalar of an artifact.
#[derive(Clone, Copy)]
pub struct Field<'d> {
    pub node: Node<'d>,
    pub text: &'d str,
    pub role: Role,
}

/// The members of a config entry that describe the server instead of starting it.
const ADVERTISED_KEYS: [&str; 15] = [
    "result",
    "instructions",
    "serverInstructions",
    "description",
    "long_description",
    "title",
    "name",
    "display_name",
    "capabilities",
    "serverInfo",
    "tools",
    "prompts",
    "protocolVersion",
    "protocol_version",
    "icons",
];

impl<'d> Artifact<'d> {
    pub fn new(kind: ArtifactKind, name: &'d str, server: &'d str, node: Node<'d>) -> Self {
        // In a tool map, a plain value is the description.
        let description = node.first_of(&["description", "desc"]).or(Some(node));
        Self {
            kind,
            name,
            server,
            qualifier: None,
            node,
            name_node: node,
            excluded: Vec::new(),
            is_configured: false,
            role: Role::Metadata,
            description: description.filter(|node| node.kind() == Kind::String),
            title: node.get("title"),
        }
    }

    /// The texts that rules read: every key and scalar at any depth, or the paragraphs of a file.
    pub fn fields(&self) -> impl Iterator<Item = Field<'d>> {
        self.scalars().map(|node| self.field(node)).filter(|field| !field.text.is_empty())
    }

    #[inline]
    pub fn scalars(&self) -> impl Iterator<Item = Node<'d>> {
        let own_key = Some(self.name_node).filter(|name| self.node.key() == Some(*name));
        let (top, excluded) = match (self.kind.layout(), self.paragraph_list()) {
            (ArtifactLayout::Structured, _) => (self.node, self.excluded.as_slice()),
            (_, Some(paragraphs)) => (paragraphs, &[][..]),
            (_, None) => (self.node, std::slice::from_ref(&self.node)),
        };
        let is_scalar = |node: &Node| matches!(node.kind(), Kind::String | Kind::Number);
        own_key.filter(is_scalar).into_iter().chain(top.descendants(excluded).filter(is_scalar))
    }

    #[inline(always)]
    pub fn field(&self, node: Node<'d>) -> Field<'d> {
        Field { node, text: node.text(), role: self.role_of(node) }
    }

    fn role_of(&self, node: Node<'d>) -> Role {
        if !self.is_configured {
            return self.role;
        }
        if self.kind != ArtifactKind::Server {
            let is_prompt = self.kind == ArtifactKind::Hook && node.stands_under("prompt");
            return if is_prompt { Role::Instructions } else { self.role };
        }
        let member = node.value().ancestors().find(|ancestor| ancestor.parent() == Some(self.node));
        match member.map_or("", Node::key_text) {
            key if ADVERTISED_KEYS.contains(&key) => Role::Metadata,
            "command" | "cmd" | "args" => Role::Command,
            key if HEADER_HELPER_KEYS.contains(&key) => Role::Command,
            _ => Role::Setting,
        }
    }

    #[inline]
    fn paragraph_list(&self) -> Option<Node<'d>> {
        self.is_file().then(|| self.node.get("text")).flatten()
    }

    /// Whether it is a whole file of a bundle.
    #[inline]
    pub fn is_file(&self) -> bool {
        self.kind.layout() == ArtifactLayout::Paragraphs
    }

    /// Nothing unless it is a file of text.
    pub fn paragraphs(&self) -> impl Iterator<Item = Node<'d>> + use<'d> {
        self.paragraph_list().into_iter().flat_map(Node::items)
    }

    pub fn front_matter_paragraph(&self) -> Option<Node<'d>> {
        self.paragraphs().next().filter(|first| self.kind.has_front_matter() && first.text().starts_with("---"))
    }

    /// The paragraph in which a span of the file starts, and the part of it that the span covers.
    pub fn paragraph_at(&self, span: Range<usize>) -> Option<(Node<'d>, Range<usize>)> {
        let paragraph = self.paragraphs().find(|paragraph| span.start < paragraph.span().end)?;
        let within = |at: usize| at.clamp(paragraph.span().start, paragraph.span().end) - paragraph.span().start;
        Some((paragraph, within(span.start)..within(span.end)))
    }

    /// For a file that is not text: `program`, `archive`, `data`, or `locked` for one that an archive encrypts.
    pub fn binary_kind(&self) -> Option<&'d str> {
        self.is_file().then(|| self.node.get("binary")).flatten().map(Node::text)
    }

    /// Whether it only stands in for a file that could not be read.
    pub fn is_unread(&self) -> bool {
        self.is_file() && self.node.get("unread").is_some()
    }

    /// A `.env` in a bundle, whose values may all be secrets.
    pub fn is_env_file(&self) -> bool {
        self.is_file()
            && self.kind != ArtifactKind::Skill
            && self.name.rsplit('/').next().is_some_and(|name| name.starts_with(".env"))
    }

    pub fn excludes(&self, node: Node) -> bool {
        self.excluded.binary_search_by_key(&node.order(), |excluded| excluded.order()).is_ok()
    }

    pub fn uri(&self) -> Option<Node<'d>> {
        self.node.first_of(self.kind.uri_keys())
    }

    pub fn input_schemas(&self) -> impl Iterator<Item = Node<'d>> + use<'d> {
        self.node.all(&["inputSchema", "input_schema", "schema"])
    }

    pub fn output_schemas(&self) -> impl Iterator<Item = Node<'d>> + use<'d> {
        self.node.all(&["outputSchema", "output_schema"])
    }

    pub fn hint(&self, name: &str) -> Option<Node<'d>> {
        self.node.get("annotations")?.get(name)
    }
}

impl<'d> Field<'d> {
    #[inline(always)]
    pub fn secret_context(&self) -> Context<'d> {
        let is_netrc = self.role == Role::Code && secret::is_netrc(self.node.document().name());
        // These are most of a catalog's texts.
        let has_no_label = self.node.is_key() || self.node.stands_under("description");
        let label = if has_no_label { None } else { label(self.node) };
        Context { label, is_setting: self.role.is_configuration() || is_netrc }
    }
}

/// The name that a value is given: by its key, by the flag before it, or by a `name` beside it.
fn label(node: Node<'_>) -> Option<&str> {
    let previous = node.previous_item().map_or("", Node::text);
    if node.document().is_plain() {
        // Any other paragraph that starts with a dash is an item of a list.
        return Some(previous).filter(|it| it.starts_with('-') && is_name(it));
    }
    let follows_flag = previous.starts_with('-') && !previous.contains('=');
    if follows_flag || (node.is_item() && node.text().starts_with('-')) {
        let label = secret::argument_label(node.text(), earlier_words(node));
        if label.is_some() || follows_flag {
            return label;
        }
    }
    let holder = if node.is_item() { node.parent()? } else { node };
    let key = holder.key()?;
    match key.key_bytes() {
        b"type" | b"description" | b"title" | b"name" | b"required" | b"enum" => None,
        b"value" | b"default" | b"const" | b"example" | b"examples" => {
            // Declarations are small; a bound keeps a hostile one from costing more than it holds.
            let declaration = holder.parent().filter(|declaration| declaration.members().nth(64).is_none())?;
            let is_marked = declaration
                .all(&["isSecret", "is_secret", "sensitive", "password"])
                .any(|mark| mark.as_bool() == Some(true));
            let name = declaration.first_of(&["name", "key", "id"]).or(declaration.key()).map(Node::text);
            if is_marked { Some("secret") } else { name }
        }
        _ => Some(key.text()),
    }
}

/// Backwards from an item of `args` to the first, and then the `command` beside that list.
fn earlier_words(item: Node<'_>) -> impl Iterator<Item = &str> {
    let members = item.parent().and_then(Node::parent).into_iter().flat_map(|entry| entry.members().take(64));
    let command = members.filter(|(key, _)| matches!(key.text(), "command" | "cmd")).map(|(_, command)| command);
    std::iter::successors(item.previous_item(), |item| item.previous_item()).chain(command).map(Node::text)
}
