//! The parser's place among the tokens, and the steps that every rule of the grammar is made of.

use super::super::tree::Builder;
use super::tokens::{Kind, Token};

/// How many blocks and expressions may stand inside each other.
const MAX_DEPTH: usize = 100;

/// `None` if the tokens do not fit. The parser then gives up: it never goes back.
pub(super) type Parsed = Option<()>;

pub(super) struct Parser<'c> {
    code: &'c [u8],
    /// The next one first. The last is never taken.
    tokens: &'c [Token],
    /// The next token if it is a keyword, an operator or a bracket, and otherwise empty.
    pub next: &'c [u8],
    /// Where the last token that has any text ends.
    end: u32,
    depth: usize,
    pub tree: Builder,
}

/// Where a node starts: among the nodes so far, and in the code.
#[derive(Clone, Copy)]
pub(super) struct Start(usize, u32);

impl<'c> Parser<'c> {
    pub fn new(code: &'c [u8], tokens: &'c [Token]) -> Self {
        let mut parser = Self { code, tokens, next: b"", end: 0, depth: 0, tree: Builder::with_capacity(tokens.len()) };
        parser.next = parser.syntax_of(tokens[0]);
        parser
    }

    fn syntax_of(&self, token: Token) -> &'c [u8] {
        if token.kind == Kind::Syntax { &self.code[token.start as usize..token.end as usize] } else { b"" }
    }

    pub fn kind(&self) -> Kind {
        self.tokens[0].kind
    }

    /// What `next` will be, for each token after the next.
    pub fn later(&self) -> impl Iterator<Item = &'c [u8]> {
        self.tokens[1..].iter().map(|token| self.syntax_of(*token))
    }

    pub fn advance(&mut self) {
        if let [taken, next, ..] = *self.tokens {
            self.end = if taken.start < taken.end { taken.end } else { self.end };
            (self.tokens, self.next) = (&self.tokens[1..], self.syntax_of(next));
        }
    }

    #[inline]
    pub fn is_at(&self, syntax: &str) -> bool {
        self.next == syntax.as_bytes()
    }

    #[inline]
    pub fn accept(&mut self, syntax: &str) -> bool {
        self.expect(syntax).is_some()
    }

    #[inline]
    pub fn expect(&mut self, syntax: &str) -> Parsed {
        self.is_at(syntax).then(|| self.advance())
    }

    pub fn expect_kind(&mut self, kind: Kind) -> Parsed {
        (self.kind() == kind).then(|| self.advance())
    }

    pub fn start(&self) -> Start {
        Start(self.tree.len(), self.tokens[0].start)
    }

    /// Makes a node of all that was read since `start`.
    pub fn close(&mut self, start: Start, kind: &'static str) -> Parsed {
        self.tree.add(kind, start.1..self.end, start.0);
        Some(())
    }

    /// Makes a node of what `read` reads.
    pub fn node(&mut self, kind: &'static str, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        let start = self.start();
        read(self)?;
        self.close(start, kind)
    }

    /// Makes a node of the next token and of what `read` reads after it.
    pub fn prefixed(&mut self, kind: &'static str, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        let start = self.start();
        self.advance();
        read(self)?;
        self.close(start, kind)
    }

    pub fn leaf(&mut self, kind: &'static str) -> Parsed {
        self.prefixed(kind, |_| Some(()))
    }

    pub fn identifier(&mut self) -> Parsed {
        (self.kind() == Kind::Name).then(|| self.leaf("identifier"))?
    }

    /// Says what the node that `read` makes is to its parent.
    pub fn field(&mut self, name: &'static str, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        read(self).map(|()| self.tree.name_last(name))
    }

    /// Reads something only if `syntax` leads up to it.
    pub fn after(&mut self, syntax: &str, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        if self.accept(syntax) { read(self) } else { Some(()) }
    }

    /// One or more items with commas between them, and perhaps after them.
    pub fn listed(&mut self, mut item: impl FnMut(&mut Self) -> Parsed) -> Parsed {
        item(self)?;
        self.rest_of_list(item)
    }

    pub fn rest_of_list(&mut self, mut item: impl FnMut(&mut Self) -> Parsed) -> Parsed {
        while self.accept(",") && !self.is_at_end_of_list() {
            item(self)?;
        }
        Some(())
    }

    pub fn is_at_end_of_list(&self) -> bool {
        matches!(self.next, b")" | b"]" | b"}" | b"=" | b";" | b"in" | b":") || self.kind() == Kind::Newline
    }

    /// Every cycle in the grammar passes through here, which bounds the stack.
    pub fn nested(&mut self, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        self.depth += 1;
        (self.depth <= MAX_DEPTH).then(|| read(self))??;
        self.depth -= 1;
        Some(())
    }
}
