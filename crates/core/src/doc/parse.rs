//! From bytes to a document of JSON, YAML or TOML.

use super::builder::{Builder, NodeArena};
use super::error::SyntaxError;
use super::tree::Tree;
use super::{Document, Position, Problem, Syntax, encoding, json, limits, syntax_hints, toml, yaml};

impl Document {
    /// `name` is the path as reports show it; its ending picks the syntax.
    pub fn parse(name: &str, bytes: Vec<u8>) -> Result<Self, Problem> {
        Self::parse_in(NodeArena::default(), name, bytes)
    }

    pub fn parse_in(arena: NodeArena, name: &str, bytes: Vec<u8>) -> Result<Self, Problem> {
        if bytes.len() > limits::FILE_BYTES {
            return Err(Problem::too_large(name));
        }
        let text = encoding::decode(name, bytes)?;
        let by_content = Syntax::from_content(&text);
        let syntax = Syntax::from_name(name).unwrap_or(by_content);
        let read = |syntax, arena| Self::read(&text, syntax, arena).map(|tree| (syntax, tree));
        let tree = read(syntax, arena).or_else(|error| match (syntax, by_content) {
            // JSON saved as `.yaml` is common, and YAML readers refuse some of its escapes.
            (Syntax::Yaml, Syntax::Json) => read(Syntax::Json, NodeArena::default()).or(Err(error)),
            _ => Err(error),
        });
        match tree {
            Ok((syntax, tree)) => Ok(Self::new(name, syntax, text, tree)),
            Err(error) => {
                let (at, cause) = syntax_hints::explain(&text, error.at).unwrap_or((error.at, &error.cause));
                Err(Problem::at(name, Position::in_text(&text, at), cause))
            }
        }
    }

    pub(super) fn read(text: &str, syntax: Syntax, arena: NodeArena) -> Result<Tree, SyntaxError> {
        let is_checked = syntax != Syntax::Json && text.len() > limits::SEPARATORS;
        let mut separators = text.bytes().enumerate().filter(|(_, byte)| b"\n,.[{".contains(byte));
        if let Some((at, _)) = is_checked.then(|| separators.nth(limits::SEPARATORS)).flatten() {
            return Err(SyntaxError::too_many_separators(at));
        }
        let mut builder = Builder::new(text, arena);
        match syntax {
            Syntax::Json => json::read(text, &mut builder),
            Syntax::Yaml => yaml::read(text, &mut builder),
            Syntax::Toml => toml::read(text, &mut builder),
        }?;
        builder.finish()
    }
}
