//! A shortcut in front of tree-sitter's grammar, for Python that has no fault. Most scripts in skills are Python.
//!
//! It gives the grammar's tree. What it does not know it leaves to the grammar: any syntax error, `match` statements,
//! type parameters and names that are not ASCII.

mod expressions;
mod statements;
#[cfg(test)]
mod tests;
mod tokens;

use super::parser::Parser;
use super::tree::Tree;
use tokens::TokenKind;

pub(super) fn parse(code: &[u8]) -> Option<Tree> {
    let tokens = tokens::split(code)?;
    let mut parser = Parser::new(code, &tokens.all);
    parser.statements(TokenKind::End)?;
    Some(parser.tree.finish(tokens.comments, code.len()))
}
