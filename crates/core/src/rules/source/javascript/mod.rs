//! A shortcut in front of tree-sitter's grammars, for JavaScript and TypeScript that has no fault.
//!
//! It gives the TypeScript grammar's tree, with nothing inside types. What it does not know it leaves to the grammars:
//! any syntax error, JSX, namespaces, `declare`, `<T>` as a cast, and names that are not ASCII.

mod expressions;
mod functions;
mod modules;
mod patterns;
mod statements;
#[cfg(test)]
mod tests;
mod tokens;
mod types;

use super::parser::Parser;
use super::tree::Tree;
use tokens::TokenKind;

pub(super) fn parse(code: &[u8]) -> Option<Tree> {
    let tokens = tokens::split(code)?;
    let mut parser = Parser::new(code, &tokens.all);
    while parser.kind() != TokenKind::End {
        parser.statement()?;
    }
    Some(parser.tree.finish(tokens.comments, code.len()))
}
