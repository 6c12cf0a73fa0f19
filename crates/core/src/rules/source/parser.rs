//! What our own parsers share: a place among the tokens, and the steps that every rule of a grammar is made of.

use std::ops::Range;

use super::kinds::{Field, Kind};
use super::tree::Builder;

/// How many blocks and expressions may stand inside each other.
const MAX_DEPTH: usize = 100;

/// `None` if the tokens do not fit. The parser then gives up.
pub(super) type Parsed = Option<()>;

/// A language's kinds of token.
pub(super) trait TokenKind: Copy + PartialEq {
    /// Whether the parser tells such tokens apart by their text, as it does keywords, operators and brackets.
    fn is_syntax(self) -> bool;
}

#[derive(Clone, Copy)]
pub(super) struct Token<K> {
    pub kind: K,
    pub start: u32,
    pub end: u32,
}

pub(super) struct Tokens<K> {
    /// The last one marks the end.
    pub all: Vec<Token<K>>,
    pub comments: Vec<Range<u32>>,
}

impl<K> Tokens<K> {
    pub fn for_code(code: &[u8]) -> Self {
        Self { all: Vec::with_capacity(code.len() / 5), comments: Vec::new() }
    }
}

pub(super) struct Parser<'c, K> {
    code: &'c [u8],
    /// The next one first. The last is never taken.
    tokens: &'c [Token<K>],
    /// The next token if it is syntax, and otherwise empty.
    pub next: &'c [u8],
    /// Where the last token that has any text ends.
    end: u32,
    depth: usize,
    pub tree: Builder,
}

/// Where a node starts: among the nodes so far, and in the code.
#[derive(Clone, Copy)]
pub(super) struct Start(usize, u32);

impl<'c, K: TokenKind> Parser<'c, K> {
    pub fn new(code: &'c [u8], tokens: &'c [Token<K>]) -> Self {
        let mut parser = Self { code, tokens, next: b"", end: 0, depth: 0, tree: Builder::with_capacity(tokens.len()) };
        parser.next = parser.syntax_of(tokens[0]);
        parser
    }

    fn syntax_of(&self, token: Token<K>) -> &'c [u8] {
        if token.kind.is_syntax() { &self.code[token.start as usize..token.end as usize] } else { b"" }
    }

    pub fn kind(&self) -> K {
        self.tokens[0].kind
    }

    /// What `next` will be, for each token after the next.
    pub fn later(&self) -> impl Iterator<Item = &'c [u8]> {
        self.tokens[1..].iter().map(|token| self.syntax_of(*token))
    }

    pub fn tokens_left(&self) -> usize {
        self.tokens.len()
    }

    /// What stands between the last token and the next.
    pub fn gap(&self) -> &'c [u8] {
        &self.code[self.end as usize..self.tokens[0].start as usize]
    }

    /// A second parser at the same place, which moves by itself and has no nodes.
    pub fn lookahead(&self) -> Self {
        Self { tree: Builder::with_capacity(0), ..*self }
    }

    /// Leaves out tokens, so that [`Self::advance`] takes a later one.
    pub fn jump(&mut self, count: usize) {
        self.tokens = &self.tokens[count..];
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

    pub fn expect_kind(&mut self, kind: K) -> Parsed {
        (self.kind() == kind).then(|| self.advance())
    }

    pub fn start(&self) -> Start {
        Start(self.tree.len(), self.tokens[0].start)
    }

    /// Makes a node of all that was read since `start`.
    pub fn close(&mut self, start: Start, kind: Kind) -> Parsed {
        self.tree.add(kind, start.1..self.end, start.0);
        Some(())
    }

    /// Makes a node of what `read` reads.
    pub fn node(&mut self, kind: Kind, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        let start = self.start();
        read(self)?;
        self.close(start, kind)
    }

    /// Makes a node of the next token and of what `read` reads after it.
    pub fn prefixed(&mut self, kind: Kind, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        let start = self.start();
        self.advance();
        read(self)?;
        self.close(start, kind)
    }

    pub fn leaf(&mut self, kind: Kind) -> Parsed {
        self.prefixed(kind, |_| Some(()))
    }

    /// Says what the node that `read` makes is to its parent.
    pub fn field(&mut self, field: Field, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        read(self).map(|()| self.tree.name_last(field))
    }

    /// Reads something only if `syntax` leads up to it.
    pub fn after(&mut self, syntax: &str, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        if self.accept(syntax) { read(self) } else { Some(()) }
    }

    /// Every cycle in the grammar passes through here, which bounds the stack.
    pub fn nested(&mut self, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        self.depth += 1;
        (self.depth <= MAX_DEPTH).then(|| read(self))??;
        self.depth -= 1;
        Some(())
    }
}
