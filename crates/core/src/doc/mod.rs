//! One spanned tree for JSON, YAML and TOML. It keeps duplicate keys and the text of numbers.

mod builder;
mod encoding;
mod json;
mod lines;
mod locate;
mod node;
mod place;
mod plain;
mod problem;
mod slips;
mod toml;
mod tree;
mod yaml;

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use builder::Builder;
pub use builder::Room;
pub use encoding::decode;
pub use lines::Position;
pub use node::{Kind, Node};
pub use problem::Problem;
use tree::Tree;

pub mod limits {
    pub const FILE_BYTES: usize = 256 << 20;
    /// A syntax tree takes some thirty times the room of its text.
    pub const CODE_BYTES: usize = 32 << 20;
    pub const SKILL_FILES: usize = 4096;
    pub const DEPTH: usize = 128;
    pub const VALUES: usize = 50_000_000;
    pub const ARTIFACTS: usize = 1_000_000;
    /// What YAML aliases may add to a document, in values and in bytes of text.
    pub const ALIAS_VALUES: usize = 1_000_000;
    pub const ALIAS_BYTES: usize = 32 << 20;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// With comments and trailing commas, as editors accept it.
    Json,
    Yaml,
    Toml,
}

impl Syntax {
    pub fn from_name(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "json" | "jsonc" | "code-workspace" => Some(Self::Json),
            "yaml" | "yml" => Some(Self::Yaml),
            "toml" => Some(Self::Toml),
            _ => None,
        }
    }

    fn from_content(text: &str) -> Self {
        // A minified file is one long line, and its first byte says enough.
        if text.starts_with('{') {
            return Self::Json;
        }
        let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or("{");
        let is_key = |key: &str| key.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-. \"'".contains(&b));
        let is_table = first.strip_prefix('[').is_some_and(|rest| rest.starts_with(|c: char| c.is_alphabetic()));
        if is_table || first.split_once('=').is_some_and(|(key, _)| is_key(key)) {
            Self::Toml
        } else if first.starts_with(['{', '[', '/']) {
            Self::Json
        } else {
            Self::Yaml
        }
    }
}

impl fmt::Display for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Json => "JSON",
            Self::Yaml => "YAML",
            Self::Toml => "TOML",
        })
    }
}

/// Why a reader stopped, and at which byte. The cause never quotes the input.
struct Fault {
    at: usize,
    cause: String,
}

impl Fault {
    fn new(at: usize, cause: impl Into<String>) -> Self {
        Self { at, cause: cause.into() }
    }

    #[cold]
    fn too_deep(at: usize) -> Self {
        Self::new(at, format!("values nest deeper than the limit of {}", limits::DEPTH))
    }

    #[cold]
    fn too_many_values(at: usize) -> Self {
        Self::new(at, format!("the file holds over {} values", limits::VALUES))
    }
}

/// A parsed file: its text, and its values in document order.
pub struct Document {
    name: String,
    syntax: Syntax,
    /// Code or prose, whose places are lines and not routes.
    is_plain: bool,
    text: String,
    tree: Tree,
    /// Each item's position in its list, by node. Only a long list needs it.
    positions: OnceLock<Vec<u32>>,
    lines: OnceLock<lines::LineIndex>,
}

impl Document {
    /// `name` is the path as reports show it; its ending picks the syntax.
    pub fn parse(name: &str, bytes: Vec<u8>) -> Result<Self, Problem> {
        Self::parse_in(Room::default(), name, bytes)
    }

    pub fn parse_in(room: Room, name: &str, bytes: Vec<u8>) -> Result<Self, Problem> {
        if bytes.len() > limits::FILE_BYTES {
            return Err(Problem::too_large(name));
        }
        let text = encoding::decode(name, bytes)?;
        let by_content = Syntax::from_content(&text);
        let syntax = Syntax::from_name(name).unwrap_or(by_content);
        let read = |syntax, room| Self::read(&text, syntax, room).map(|tree| (syntax, tree));
        let tree = read(syntax, room).or_else(|fault| match (syntax, by_content) {
            // JSON saved as `.yaml` is common, and YAML readers refuse some of its escapes.
            (Syntax::Yaml, Syntax::Json) => read(Syntax::Json, Room::default()).or(Err(fault)),
            _ => Err(fault),
        });
        match tree {
            Ok((syntax, tree)) => Ok(Self::new(name, syntax, text, tree)),
            Err(fault) => {
                let (at, cause) = slips::explain(&text, fault.at).unwrap_or((fault.at, &fault.cause));
                Err(Problem::at(name, Position::in_text(&text, at), cause))
            }
        }
    }

    fn new(name: &str, syntax: Syntax, text: String, tree: Tree) -> Self {
        Self {
            name: name.into(),
            syntax,
            is_plain: false,
            text,
            tree,
            positions: OnceLock::new(),
            lines: OnceLock::new(),
        }
    }

    fn read(text: &str, syntax: Syntax, room: Room) -> Result<Tree, Fault> {
        let mut builder = Builder::new(text, room);
        match syntax {
            Syntax::Json => json::read(text, &mut builder),
            Syntax::Yaml => yaml::read(text, &mut builder),
            Syntax::Toml => toml::read(text, &mut builder),
        }?;
        builder.finish()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn syntax(&self) -> Syntax {
        self.syntax
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn root(&self) -> Node<'_> {
        Node::new(self, 0)
    }

    pub fn region(&self, span: Range<usize>) -> Range<Position> {
        let lines = self.lines.get_or_init(|| lines::LineIndex::new(&self.text));
        lines.position(&self.text, span.start)..lines.position(&self.text, span.end)
    }
}
