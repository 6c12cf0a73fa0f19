//! Python's tokens. The code inside an f-string is split like any other.

use super::super::parser::{self, Token, Tokens};

/// How many f-strings, and replacement fields in them, may stand inside each other.
const MAX_NESTING: usize = 16;
const TAB_WIDTH: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TokenKind {
    Name,
    /// A keyword, an operator or a bracket.
    Syntax,
    Number,
    StringStart,
    StringContent,
    StringEnd,
    /// The `!r` of a replacement field.
    Conversion,
    /// The text of a format specifier.
    Format,
    Newline,
    Indent,
    Dedent,
    End,
}

impl parser::TokenKind for TokenKind {
    fn is_syntax(self) -> bool {
        self == Self::Syntax
    }
}

/// `None` for anything that Python 3 would refuse, and for a name that is not ASCII.
pub(super) fn split(code: &[u8]) -> Option<Tokens<TokenKind>> {
    let mut lexer = Lexer { code, at: 0, tokens: Tokens::for_code(code) };
    let mut indents = vec![0];
    while let Some(width) = lexer.indentation() {
        if width > *indents.last()? {
            indents.push(width);
            lexer.take(TokenKind::Indent, 0);
        }
        while indents.pop_if(|open| *open > width).is_some() {
            lexer.take(TokenKind::Dedent, 0);
        }
        // After a backslash here, the next line's indentation would count too.
        (indents.last() == Some(&width) && lexer.byte(0) != b'\\').then_some(())?;
        lexer.code(0)?;
        lexer.take(TokenKind::Newline, 0);
    }
    indents[1..].iter().for_each(|_| lexer.take(TokenKind::Dedent, 0));
    lexer.take(TokenKind::End, 0);
    Some(lexer.tokens)
}

struct Lexer<'c> {
    code: &'c [u8],
    at: usize,
    tokens: Tokens<TokenKind>,
}

impl<'c> Lexer<'c> {
    /// NUL past the end.
    fn byte(&self, ahead: usize) -> u8 {
        self.code.get(self.at + ahead).copied().unwrap_or_default()
    }

    fn rest(&self) -> &'c [u8] {
        &self.code[self.at..]
    }

    fn run(&self, from: usize, is_member: impl Fn(u8) -> bool) -> usize {
        from + self.rest().iter().skip(from).take_while(|byte| is_member(**byte)).count()
    }

    fn take(&mut self, kind: TokenKind, length: usize) {
        self.tokens.all.push(Token { kind, start: self.at as u32, end: (self.at + length) as u32 });
        self.at += length;
    }

    fn comment(&mut self) {
        let length = memchr::memchr(b'\n', self.rest()).unwrap_or(self.rest().len());
        self.tokens.comments.push(self.at as u32..(self.at + length) as u32);
        self.at += length;
    }

    /// Moves to the next line that has code, and says how far that is indented.
    fn indentation(&mut self) -> Option<usize> {
        let mut width = 0;
        loop {
            width = match self.rest().first()? {
                b' ' => width + 1,
                b'\t' => (width / TAB_WIDTH + 1) * TAB_WIDTH,
                b'\r' | b'\n' => 0,
                b'#' => {
                    self.comment();
                    continue;
                }
                _ => return Some(width),
            };
            self.at += 1;
        }
    }

    /// Up to the end of the logical line, or of the expression if `nesting` replacement fields are open.
    fn code(&mut self, nesting: usize) -> Option<()> {
        let mut brackets = 0_usize;
        while let Some(&byte) = self.rest().first() {
            match byte {
                b'\n' if brackets == 0 && nesting == 0 => break,
                b'}' | b':' | b'!' if brackets == 0 && nesting > 0 && !self.rest().starts_with(b"!=") => break,
                b' ' | b'\t' | b'\r' | b'\n' => self.at += 1,
                b'\\' => self.at += [&b"\\\n"[..], b"\\\r\n"].iter().find(|it| self.rest().starts_with(it))?.len(),
                b'#' => self.comment(),
                b'"' | b'\'' => self.string(0, nesting)?,
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => self.word(nesting)?,
                b'0'..=b'9' => self.number()?,
                b'.' if self.byte(1).is_ascii_digit() => self.number()?,
                b'(' | b'[' | b'{' | b')' | b']' | b'}' => {
                    brackets = if b"([{".contains(&byte) { brackets + 1 } else { brackets.checked_sub(1)? };
                    self.take(TokenKind::Syntax, 1);
                }
                _ => self.take(TokenKind::Syntax, operator_length(self.rest())?),
            }
        }
        Some(())
    }

    fn word(&mut self, nesting: usize) -> Option<()> {
        let length = self.run(1, |byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let word = &self.rest()[..length];
        if matches!(self.byte(length), b'"' | b'\'') && is_string_prefix(word) {
            return self.string(length, nesting);
        }
        self.take(if is_keyword(word) { TokenKind::Syntax } else { TokenKind::Name }, length);
        Some(())
    }

    fn number(&mut self) -> Option<()> {
        let digits = |from| self.run(from, |byte| byte.is_ascii_digit() || byte == b'_');
        let length = if self.byte(0) == b'0' && b"xXoObB".contains(&self.byte(1)) {
            self.run(2, |byte| byte.is_ascii_hexdigit() || byte == b'_')
        } else {
            let whole = digits(0);
            let mut end = if self.byte(whole) == b'.' { digits(whole + 1) } else { whole };
            let exponent = end + 1 + usize::from(b"+-".contains(&self.byte(end + 1)));
            if b"eE".contains(&self.byte(end)) && self.byte(exponent).is_ascii_digit() {
                end = digits(exponent);
            }
            end + usize::from(b"jJ".contains(&self.byte(end)))
        };
        (!self.byte(length).is_ascii_alphabetic()).then(|| self.take(TokenKind::Number, length))
    }

    fn string(&mut self, prefix_length: usize, nesting: usize) -> Option<()> {
        let (prefix, from_quote) = self.rest().split_at(prefix_length);
        let has = |letter: u8| prefix.iter().any(|byte| byte.eq_ignore_ascii_case(&letter));
        let (is_raw, has_fields) = (has(b'r'), has(b'f'));
        let quote = &from_quote[..if from_quote.starts_with(&[from_quote[0]; 3]) { 3 } else { 1 }];
        self.take(TokenKind::StringStart, prefix_length + quote.len());
        let mut length = 0;
        loop {
            length = self.run(length, |byte| byte != quote[0] && !matches!(byte, b'\\' | b'\n' | b'{' | b'}'));
            let rest = self.rest().get(length..)?;
            length += match rest {
                [] => return None,
                [b'\n', ..] if quote.len() == 1 => return None,
                [b'\\', b'N', b'{', ..] if has_fields && !is_raw => {
                    rest.iter().take_while(|byte| **byte != quote[0]).position(|byte| *byte == b'}')? + 1
                }
                [b'\\', b'{' | b'}', ..] => 1,
                [b'\\', b'\r', b'\n', ..] => 3,
                [b'\\', ..] | [b'{', b'{', ..] | [b'}', b'}', ..] => 2,
                [b'}', ..] if has_fields => return None,
                [b'{', ..] if has_fields => {
                    self.content(std::mem::take(&mut length));
                    self.replacement_field(nesting + 1)?;
                    0
                }
                _ if rest.starts_with(quote) => break,
                _ => 1,
            };
        }
        self.content(length);
        self.take(TokenKind::StringEnd, quote.len());
        Some(())
    }

    fn content(&mut self, length: usize) {
        if length > 0 {
            self.take(TokenKind::StringContent, length);
        }
    }

    /// `{value!r:>{width}}`
    fn replacement_field(&mut self, nesting: usize) -> Option<()> {
        (nesting <= MAX_NESTING).then(|| self.take(TokenKind::Syntax, 1))?;
        self.code(nesting)?;
        if self.byte(0) == b'!' && self.byte(1).is_ascii_lowercase() {
            self.take(TokenKind::Conversion, 2);
        }
        if self.byte(0) == b':' {
            loop {
                self.take(TokenKind::Format, self.run(0, |byte| !b"{}\n\"'\\".contains(&byte)));
                if self.byte(0) != b'{' {
                    break;
                }
                self.replacement_field(nesting + 1)?;
            }
        }
        (self.byte(0) == b'}').then(|| self.take(TokenKind::Syntax, 1))
    }
}

fn operator_length(code: &[u8]) -> Option<usize> {
    Some(match code {
        [b'.', b'.', b'.', ..] => 3,
        [first @ (b'*' | b'/' | b'<' | b'>'), second, rest @ ..] if first == second => {
            2 + usize::from(rest.starts_with(b"="))
        }
        [b',' | b';' | b'.' | b'~', ..] => 1,
        [b'-', b'>', ..] | [b'!', b'=', ..] => 2,
        [b'=' | b':' | b'+' | b'-' | b'*' | b'/' | b'%' | b'@' | b'&' | b'|' | b'^' | b'<' | b'>', rest @ ..] => {
            1 + usize::from(rest.starts_with(b"="))
        }
        _ => return None,
    })
}

fn is_string_prefix(word: &[u8]) -> bool {
    ["f", "r", "b", "u", "rb", "br", "rf", "fr"].iter().any(|prefix| word.eq_ignore_ascii_case(prefix.as_bytes()))
}

#[rustfmt::skip]
fn is_keyword(word: &[u8]) -> bool {
    matches!(
        word,
        b"False" | b"None" | b"True" | b"and" | b"as" | b"assert" | b"async" | b"await" | b"break" | b"class"
            | b"continue" | b"def" | b"del" | b"elif" | b"else" | b"except" | b"finally" | b"for" | b"from" | b"global"
            | b"if" | b"import" | b"in" | b"is" | b"lambda" | b"nonlocal" | b"not" | b"or" | b"pass" | b"raise"
            | b"return" | b"try" | b"while" | b"with" | b"yield"
    )
}
