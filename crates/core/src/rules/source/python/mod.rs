//! A shortcut in front of tree-sitter's grammar, for Python that has no fault. Most scripts in skills are Python.
//!
//! It gives the grammar's tree, less the keywords and punctuation, and with all comments at the end. What it does not
//! know it leaves to the grammar: any syntax error, `match` statements, type parameters and names that are not ASCII.

mod expressions;
mod parser;
mod statements;
#[cfg(test)]
mod tests;
mod tokens;

use super::tree::Tree;
use parser::Parser;
use tokens::Kind;

pub(super) fn parse(code: &[u8]) -> Option<Tree> {
    let tokens = tokens::split(code)?;
    let mut parser = Parser::new(code, &tokens.all);
    parser.statements(Kind::End)?;
    let mut tree = parser.tree;
    tokens.comments.into_iter().for_each(|span| tree.add("comment", span, tree.len()));
    tree.add("module", 0..code.len() as u32, 0);
    Some(tree.finish())
}
