//! JavaScript's tokens, and the ways to look ahead among them.

use super::super::parser::{self, Parsed, Parser, Token, Tokens};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TokenKind {
    /// A name or a keyword. Most keywords are names in some places.
    Word,
    /// A bracket, or the `${` of a template, with the number of tokens up to the one that closes it.
    Opening(u32),
    Punctuation,
    Number,
    StringStart,
    TemplateStart,
    RegexStart,
    /// What stands inside one of those three, or a regular expression's flags.
    Text,
    /// What ends one of them.
    Closer,
    End,
}

impl parser::TokenKind for TokenKind {
    fn is_syntax(self) -> bool {
        matches!(self, Self::Word | Self::Opening(_) | Self::Punctuation)
    }
}

impl<'c> Parser<'c, TokenKind> {
    pub(super) fn is_on_new_line(&self) -> bool {
        self.gap().contains(&b'\n')
    }

    /// Takes the next token, or all of the brackets that it opens.
    pub(super) fn skip(&mut self) {
        let inside = if let TokenKind::Opening(length) = self.kind() { length } else { 0 };
        self.jump(inside as usize);
        self.advance();
    }

    /// What follows the next token, or the brackets that it opens.
    pub(super) fn second(&self) -> Self {
        let mut ahead = self.lookahead();
        ahead.skip();
        ahead
    }

    /// Items with commas between them and perhaps after them, inside the brackets that open here.
    pub(super) fn bracketed(&mut self, opener: &str, mut item: impl FnMut(&mut Self) -> Parsed) -> Parsed {
        self.expect(opener)?;
        let is_closed = |it: &Self| matches!(it.next, b")" | b"]" | b"}");
        while !is_closed(self) {
            // An array may have holes.
            if !(opener == "[" && self.is_at(",")) {
                self.nested(&mut item)?;
            }
            (self.accept(",") || is_closed(self)).then_some(())?;
        }
        self.advance();
        Some(())
    }
}

/// `None` if the brackets do not pair, or something is there that engines read in different ways.
pub(super) fn split(code: &[u8]) -> Option<Tokens<TokenKind>> {
    let mut lexer = Lexer { code, at: 0, tokens: Tokens::for_code(code), open: Vec::new() };
    if code.starts_with(b"#!") {
        lexer.at = lexer.line_length()?;
    }
    while let Some(&byte) = lexer.rest().first() {
        match lexer.rest() {
            [b' ' | b'\t' | b'\n', ..] | [b'\r', b'\n', ..] => lexer.at += 1,
            [b'/', b'/', ..] => lexer.comment(lexer.line_length()?),
            [b'/', b'*', inside @ ..] => lexer.comment(memchr::memmem::find(inside, b"*/")? + 4),
            [b'/', ..] if lexer.expects_operand() => lexer.regex()?,
            // In a script, and not in a module, these start comments.
            [b'<', b'!', b'-', b'-', ..] | [b'-', b'-', b'>', ..] => return None,
            [b'"' | b'\'', ..] => lexer.string(byte)?,
            [b'`', ..] => {
                lexer.take(TokenKind::TemplateStart, 1);
                lexer.rest_of_template()?;
            }
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => lexer.number(),
            [b'(' | b'[' | b'{', ..] => lexer.open(1),
            [b')' | b']' | b'}', ..] => lexer.close(byte)?,
            _ if is_in_word(byte) || byte == b'#' => lexer.take(TokenKind::Word, lexer.run(1, is_in_word)),
            rest => lexer.take(TokenKind::Punctuation, operator_length(rest)?),
        }
    }
    lexer.take(TokenKind::End, 0);
    lexer.open.is_empty().then_some(lexer.tokens)
}

struct Lexer<'c> {
    code: &'c [u8],
    at: usize,
    tokens: Tokens<TokenKind>,
    /// The brackets that are not closed yet, by their indexes among the tokens.
    open: Vec<usize>,
}

impl<'c> Lexer<'c> {
    fn rest(&self) -> &'c [u8] {
        &self.code[self.at..]
    }

    fn text(&self, token: Token<TokenKind>) -> &'c [u8] {
        &self.code[token.start as usize..token.end as usize]
    }

    fn run(&self, from: usize, is_member: impl Fn(u8) -> bool) -> usize {
        from + self.rest().iter().skip(from).take_while(|byte| is_member(**byte)).count()
    }

    fn take(&mut self, kind: TokenKind, length: usize) {
        self.tokens.all.push(Token { kind, start: self.at as u32, end: (self.at + length) as u32 });
        self.at += length;
    }

    /// `None` if a line separator of Unicode ends it, which would hide code from a reader of lines.
    fn line_length(&self) -> Option<usize> {
        let line = &self.rest()[..memchr::memchr2(b'\n', b'\r', self.rest()).unwrap_or(self.rest().len())];
        let is_separator = |bytes: &[u8]| matches!(bytes, [0xe2, 0x80, 0xa8 | 0xa9]);
        (line.is_ascii() || !line.windows(3).any(is_separator)).then_some(line.len())
    }

    fn comment(&mut self, length: usize) {
        self.tokens.comments.push(self.at as u32..(self.at + length) as u32);
        self.at += length;
    }

    fn open(&mut self, length: usize) {
        self.open.push(self.tokens.all.len());
        self.take(TokenKind::Opening(0), length);
    }

    fn close(&mut self, closer: u8) -> Option<()> {
        let index = self.open.pop()?;
        let opener = self.text(self.tokens.all[index]);
        matches!((opener, closer), (b"(", b')') | (b"[", b']') | (b"{" | b"${", b'}')).then_some(())?;
        self.tokens.all[index].kind = TokenKind::Opening((self.tokens.all.len() - index) as u32);
        self.take(TokenKind::Punctuation, 1);
        if opener == b"${" { self.rest_of_template() } else { Some(()) }
    }

    /// A guess from the last token. If it is wrong, the parser meets a slash or a regular expression and gives up.
    #[rustfmt::skip]
    fn expects_operand(&self) -> bool {
        self.tokens.all.last().is_none_or(|last| match last.kind {
            TokenKind::Word => matches!(
                self.text(*last),
                b"return" | b"typeof" | b"case" | b"in" | b"of" | b"void" | b"throw" | b"else" | b"await" | b"yield"
            ),
            TokenKind::Punctuation => !matches!(self.text(*last), b")" | b"]" | b"}" | b"++" | b"--"),
            kind => matches!(kind, TokenKind::Opening(_)),
        })
    }

    fn number(&mut self) {
        let is_decimal = !self.rest().get(1).is_some_and(|second| b"xX".contains(second));
        let mut length = self.run(0, is_in_word);
        if self.rest().get(length) == Some(&b'.') && self.rest()[..length].iter().all(|byte| *byte <= b'9') {
            length = self.run(length + 1, is_in_word);
        }
        if is_decimal && matches!(self.rest()[length - 1..], [b'e' | b'E', b'+' | b'-', ..]) {
            length = self.run(length + 1, is_in_word);
        }
        self.take(TokenKind::Number, length);
    }

    /// Takes the text up to the first place where `ends` holds, and that no backslash escapes.
    fn text_until(&mut self, mut ends: impl FnMut(&[u8]) -> bool) -> Option<()> {
        let mut length = 0;
        loop {
            length += match self.rest().get(length..)? {
                [b'\\', b'\r', b'\n', ..] => 3,
                [b'\\', ..] => 2,
                rest if ends(rest) => break,
                _ => 1,
            };
        }
        if length > 0 {
            self.take(TokenKind::Text, length);
        }
        Some(())
    }

    fn closer(&mut self, closer: u8) -> Option<()> {
        self.rest().starts_with(&[closer]).then(|| self.take(TokenKind::Closer, 1))
    }

    fn string(&mut self, quote: u8) -> Option<()> {
        self.take(TokenKind::StringStart, 1);
        self.text_until(|rest| rest.first().is_some_and(|byte| [quote, b'\n', b'\r'].contains(byte)))?;
        self.closer(quote)
    }

    /// Up to its end, or to its next substitution.
    fn rest_of_template(&mut self) -> Option<()> {
        self.text_until(|rest| matches!(rest, [b'`', ..] | [b'$', b'{', ..]))?;
        if self.closer(b'`').is_none() {
            self.open(2);
        }
        Some(())
    }

    fn regex(&mut self) -> Option<()> {
        self.take(TokenKind::RegexStart, 1);
        let mut is_in_class = false;
        self.text_until(|rest| {
            is_in_class = rest.starts_with(b"[") || (is_in_class && !rest.starts_with(b"]"));
            matches!(rest, [b'\n' | b'\r', ..]) || (rest.starts_with(b"/") && !is_in_class)
        })?;
        self.closer(b'/')?;
        let flags = self.run(0, is_in_word);
        if flags > 0 {
            self.take(TokenKind::Text, flags);
        }
        Some(())
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$'
}

fn operator_length(code: &[u8]) -> Option<usize> {
    let with_equals = |length: usize| length + usize::from(code.get(length) == Some(&b'='));
    Some(match code {
        [b'.', b'.', b'.', ..] => 3,
        [b'?', b'.', b'0'..=b'9', ..] => 1,
        [b'=', b'>', ..] | [b'?', b'.', ..] | [b'+', b'+', ..] | [b'-', b'-', ..] => 2,
        [b'=' | b'!', b'=', ..] | [b'*', b'*', ..] | [b'<', b'<', ..] => with_equals(2),
        [b'&', b'&', ..] | [b'|', b'|', ..] | [b'?', b'?', ..] => with_equals(2),
        // Each `>` stands alone, since two of them may close two lists of types.
        [b',' | b';' | b'.' | b':' | b'?' | b'~' | b'@' | b'=', ..] => 1,
        [b'+' | b'-' | b'*' | b'/' | b'%' | b'&' | b'|' | b'^' | b'<' | b'>' | b'!', ..] => with_equals(1),
        _ => return None,
    })
}
