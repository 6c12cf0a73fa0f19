//! A tree by tree-sitter's grammars, which know all of each language and recover from faults.

use std::sync::OnceLock;

use tree_sitter::Parser;

use super::kinds::{Field, Kind};
use super::tree::{Builder, Tree};
use crate::doc::limits;
use crate::load::Language;

/// How often the parser may go over the text, which it is given in chunks.
const MAX_PASSES: usize = 200;
const CHUNK_BYTES: usize = 4096;

#[derive(Debug, thiserror::Error)]
pub(super) enum ParseError {
    #[error("The code could not be parsed")]
    Failed,
    #[error("The code is over the limit of {} words and punctuation marks", limits::CODE_TOKENS)]
    TooManyTokens,
    #[error("The code is over the limit of {MAX_PASSES} passes of the parser")]
    TooManyPasses,
}

pub(super) fn parse(code: &[u8], language: Language) -> Result<Tree, ParseError> {
    Ok(flattened(&syntax_tree(code, language)?, language))
}

/// `None` if the grammar finds a fault.
#[cfg(test)]
pub(super) fn parse_faultless(code: &str, language: Language) -> Option<Tree> {
    let parsed = syntax_tree(code.as_bytes(), language).ok().filter(|parsed| !parsed.root_node().has_error())?;
    Some(flattened(&parsed, language))
}

fn syntax_tree(code: &[u8], language: Language) -> Result<tree_sitter::Tree, ParseError> {
    let grammar = tree_sitter::Language::new(match language {
        Language::JavaScript => tree_sitter_javascript::LANGUAGE,
        Language::TypeScript => tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
        Language::Tsx => tree_sitter_typescript::LANGUAGE_TSX,
        Language::Python => tree_sitter_python::LANGUAGE,
    });
    let mut parser = Parser::new();
    parser.set_language(&grammar).map_err(|_| ParseError::Failed)?;
    // A token that lies across two chunks has both read again, so the allowance is never less than a few thousand.
    let mut chunks_left = MAX_PASSES * (code.len() / CHUNK_BYTES + 50);
    let mut chunk = |start: usize, _| {
        chunks_left = chunks_left.saturating_sub(1);
        let rest = code.get(start..).filter(|_| chunks_left > 0).unwrap_or_default();
        &rest[..rest.len().min(CHUNK_BYTES)]
    };
    let parsed = parser.parse_with_options(&mut chunk, None, None).ok_or(ParseError::Failed)?;
    if chunks_left == 0 { Err(ParseError::TooManyPasses) } else { Ok(parsed) }
}

/// A grammar's kinds of node and its fields, by their ids.
struct Names {
    kinds: Vec<Option<Kind>>,
    fields: Vec<Field>,
}

impl Names {
    fn of(grammar: &tree_sitter::Language) -> Self {
        let kind = |id| Kind::of(grammar.node_kind_for_id(id)?, grammar.node_kind_is_named(id));
        let field = |id| Field::of(grammar.field_name_for_id(id).unwrap_or_default());
        Self {
            kinds: (0..grammar.node_kind_count() as u16).map(kind).collect(),
            fields: (0..=grammar.field_count() as u16).map(field).collect(),
        }
    }
}

fn flattened(parsed: &tree_sitter::Tree, language: Language) -> Tree {
    static NAMES: [OnceLock<Names>; 4] = [const { OnceLock::new() }; 4];
    let names = NAMES[language as usize].get_or_init(|| Names::of(&parsed.language()));
    let (mut tree, mut comments) = (Builder::with_capacity(parsed.root_node().descendant_count()), Vec::new());
    // For the node at hand and each of its ancestors, the index of its first descendant.
    let (mut cursor, mut firsts) = (parsed.walk(), vec![0]);
    let kind_of = |node: tree_sitter::Node| *names.kinds.get(usize::from(node.kind_id())).unwrap_or(&Some(Kind::Error));
    loop {
        if kind_of(cursor.node()) != Some(Kind::Text) && cursor.goto_first_child() {
            firsts.push(tree.len());
            continue;
        }
        loop {
            let (node, first) = (cursor.node(), firsts.pop().unwrap_or_default());
            let field = names.fields[cursor.field_id().map_or(0, |id| usize::from(id.get()))];
            let span = node.start_byte() as u32..node.end_byte() as u32;
            match kind_of(node).or((field == Field::Operator).then_some(Kind::Operator)) {
                Some(Kind::Comment) => comments.push(span),
                Some(Kind::Text) => tree.add_text(span),
                // The root gives way to our own, unless it is the fault.
                Some(kind) if !firsts.is_empty() || kind == Kind::Error => {
                    tree.add(kind, span, first);
                    tree.name_last(field);
                }
                _ => {}
            }
            if cursor.goto_next_sibling() {
                break firsts.push(tree.len());
            }
            if !cursor.goto_parent() {
                return tree.finish(comments, node.end_byte());
            }
        }
    }
}
