//! One word: its quotes, escapes, variables and substitutions.

use rustc_hash::FxHashMap;
use toolvet_rules::commands::Dialect;

use super::tree::{Part, Token};

const MAX_NESTED_DEFAULTS: usize = 16;

#[rustfmt::skip]
pub const RESERVED_WORDS: [&str; 20] = [
    "if", "then", "elif", "else", "fi", "for", "select", "while", "until", "do", "done", "case", "esac", "function",
    "coproc", "time", "{", "}", "!", "[[",
];

/// Where each `$(…)` starts and ends, if a grammar has said so. Counting brackets goes wrong on `case` and comments.
pub type Substitutions = FxHashMap<usize, usize>;

/// Splits a config's value at the references that a client fills in. Quotes mean nothing there.
pub fn references(text: &str) -> Token {
    let substitutions = Substitutions::default();
    let (mut lexer, mut token) = (Lexer::new(text, 0, Dialect::Cmd, &substitutions), Token::default());
    while let Some(c) = lexer.peek() {
        if !(c == '$' && lexer.variable(&mut token, true) || c == '%' && lexer.percent_variable(&mut token, true)) {
            token.push(c);
            lexer.advance();
        }
    }
    token
}

/// Whether the `&` at `at` joins the parameters of a URL that its author forgot to quote.
///
/// A shell would end the command there, but start no other, so reading on hides nothing.
pub fn joins_parameters(text: &[u8], at: usize) -> bool {
    let rest = &text[at + 1..];
    let name = rest.iter().take_while(|byte| is_name_byte(**byte)).count();
    if at == 0 || !text[at - 1].is_ascii_alphanumeric() || name == 0 || rest.get(name) != Some(&b'=') {
        return false;
    }
    let length = rest.iter().take_while(|byte| is_name_byte(**byte) || b"=%.,:/+-".contains(byte)).count();
    rest[length..].iter().find(|byte| **byte != b' ').is_none_or(|next| b"|&>-".contains(next))
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

pub struct Lexer<'t> {
    /// The script, up to where this lexer stops.
    text: &'t str,
    pub at: usize,
    dialect: Dialect,
    substitutions: &'t Substitutions,
    depth: usize,
    pub has_error: bool,
}

impl<'t> Lexer<'t> {
    pub fn new(text: &'t str, at: usize, dialect: Dialect, substitutions: &'t Substitutions) -> Self {
        Self { text, at, dialect, substitutions, depth: 0, has_error: false }
    }

    pub fn rest(&self) -> &'t str {
        self.text.get(self.at..).unwrap_or_default()
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn advance(&mut self) -> Option<char> {
        self.peek().inspect(|c| self.at += c.len_utf8())
    }

    pub fn skip(&mut self, prefix: &str) -> bool {
        let is_there = self.rest().starts_with(prefix);
        self.at += if is_there { prefix.len() } else { 0 };
        is_there
    }

    fn escape_char(&self) -> char {
        match self.dialect {
            Dialect::Posix => '\\',
            Dialect::Cmd => '^',
            Dialect::PowerShell => '`',
        }
    }

    pub fn skip_line_continuation(&mut self) -> bool {
        let after = self.rest().strip_prefix(self.escape_char());
        let ending = ["\n", "\r\n"].into_iter().find(|ending| after.is_some_and(|after| after.starts_with(ending)));
        self.at += ending.map_or(0, |ending| ending.len() + 1);
        ending.is_some()
    }

    /// Reads up to the next blank or operator. `in_brackets` says that a `)` closes a group of `cmd`.
    pub fn word(&mut self, in_brackets: bool) -> Token {
        let mut token = Token { parts: Vec::new(), start: self.at };
        while let Some(c) = self.peek() {
            if self.plain_run(&mut token) {
                continue;
            }
            let ends = match (c, self.dialect) {
                ('&', _) => !joins_parameters(self.text.as_bytes(), self.at),
                ('<' | '>', Dialect::Posix) => !self.rest()[1..].starts_with('('),
                (' ' | '\t' | '\n' | '|' | '<' | '>', _) => true,
                ('\r', _) => self.rest().starts_with("\r\n"),
                ('(', Dialect::Posix) => !self.text[..self.at].ends_with('='),
                (')', Dialect::Cmd) => in_brackets,
                (';' | ')', Dialect::Posix | Dialect::PowerShell) | ('}', Dialect::PowerShell) => true,
                ('{', Dialect::PowerShell) => true,
                _ => false,
            };
            if ends {
                break;
            }
            self.unquoted(c, &mut token);
        }
        token
    }

    /// Reads on over characters that mean nothing in any dialect. False if there are none.
    fn plain_run(&mut self, token: &mut Token) -> bool {
        let is_plain = |byte: &u8| is_name_byte(*byte) || matches!(byte, b'-' | b'.' | b'/' | b':');
        let run = &self.rest()[..self.rest().bytes().take_while(is_plain).count()];
        match token.parts.last_mut() {
            _ if run.is_empty() => return false,
            Some(Part::Text(text)) => text.push_str(run),
            _ => token.parts.push(Part::Text(run.into())),
        }
        self.at += run.len();
        true
    }

    /// The body of a here-document whose delimiter has no quotes.
    pub fn here_document(&mut self) -> Token {
        let mut token = Token { parts: Vec::new(), start: self.at };
        self.interpolated(&mut token, None);
        token
    }

    /// All of `start..end` as one word, blanks and operators included.
    fn enclosed(&mut self, start: usize, end: usize) -> Token {
        let mut inner = Lexer { text: &self.text[..end], at: start, depth: self.depth + 1, ..*self };
        let mut token = Token { parts: Vec::new(), start };
        inner.has_error |= inner.depth > MAX_NESTED_DEFAULTS;
        while let Some(c) = inner.peek().filter(|_| inner.depth <= MAX_NESTED_DEFAULTS) {
            inner.unquoted(c, &mut token);
        }
        self.has_error = inner.has_error;
        token
    }

    fn unquoted(&mut self, c: char, token: &mut Token) {
        let (start, is_posix) = (self.at, self.dialect == Dialect::Posix);
        if self.skip_line_continuation() || self.expansion(c, token, false) {
            return;
        }
        self.advance();
        match c {
            '$' if is_posix && self.skip("'") => self.ansi_c_string(token),
            '$' if is_posix && self.peek() == Some('"') => {}
            '"' => self.interpolated(token, Some('"')),
            '\'' => self.literal_string(token),
            '<' | '>' if is_posix && self.peek() == Some('(') => self.substitution(start, token, true),
            '(' if self.dialect == Dialect::PowerShell => {
                self.at = start;
                self.substitution(start, token, true);
            }
            // An array's items become one value, which is split again where it is used.
            '(' if is_posix && self.text[..start].ends_with('=') => {
                self.at = start;
                let items = self.brackets('(', ')');
                token.parts.extend(self.enclosed(items.0, items.1).parts);
            }
            _ if c == self.escape_char() && !self.is_meant_literally(start, token) => {
                token.push(self.advance().unwrap_or(c));
            }
            _ => token.push(c),
        }
    }

    /// Authors write `C:\Users` for a POSIX shell and `notes@^1.2` for `cmd`, and mean the character itself.
    fn is_meant_literally(&self, at: usize, token: &Token) -> bool {
        let before = &self.text.as_bytes()[..at];
        let continues_path = matches!(token.parts.last(), Some(Part::Text(text)) if text.bytes().rev().take(256).any(|byte| byte == b'\\'));
        let starts_path = match before {
            [.., other, drive, b':'] => drive.is_ascii_alphabetic() && !other.is_ascii_alphanumeric(),
            [_, b':'] | [.., b'%'] | [.., b' ', b'.' | b'~'] => true,
            _ => false,
        };
        match self.dialect {
            Dialect::Posix => {
                (starts_path || continues_path) && self.peek().is_none_or(|c| c.is_alphanumeric() || " ._".contains(c))
            }
            Dialect::Cmd => before.ends_with(b"@") && self.peek().is_some_and(|c| c.is_ascii_digit()),
            Dialect::PowerShell => false,
        }
    }

    fn literal_string(&mut self, token: &mut Token) {
        let closed = self.rest().split_once('\'').map(|(inside, _)| inside);
        // Only the program that `cmd` starts reads these quotes, so they protect no operator.
        if self.dialect == Dialect::Cmd && closed.is_none_or(|inside| inside.contains(['&', '|', '\n'])) {
            return;
        }
        let inside = closed.unwrap_or(self.rest());
        self.has_error |= closed.is_none();
        self.at += inside.len() + usize::from(closed.is_some());
        token.parts.push(Part::Text(inside.into()));
    }

    fn interpolated(&mut self, token: &mut Token, quote: Option<char>) {
        token.parts.push(Part::Text(String::new()));
        while let Some(c) = self.peek() {
            if self.plain_run(token) || self.skip_line_continuation() || self.expansion(c, token, true) {
                continue;
            }
            self.advance();
            let escapes = match self.dialect {
                Dialect::Posix => c == '\\' && self.rest().starts_with(['$', '`', '"', '\\']),
                Dialect::PowerShell => c == '`',
                Dialect::Cmd => false,
            };
            match c {
                _ if Some(c) == quote => return,
                _ if escapes => token.push(self.advance().unwrap_or(c)),
                _ => token.push(c),
            }
        }
        self.has_error |= quote.is_some() && self.dialect != Dialect::Cmd;
    }

    fn ansi_c_string(&mut self, token: &mut Token) {
        while let Some(c) = self.advance() {
            match c {
                '\'' => return,
                '\\' => token.push(self.ansi_c_escape()),
                _ => token.push(c),
            }
        }
        self.has_error = true;
    }

    fn ansi_c_escape(&mut self) -> char {
        let (radix, prefix, max_digits) = match self.peek() {
            Some('x') => (16, 1, 2),
            Some('u') => (16, 1, 4),
            Some('U') => (16, 1, 8),
            Some('0'..='7') => (8, 0, 3),
            _ => {
                return match self.advance() {
                    Some('n') => '\n',
                    Some('t') => '\t',
                    other => other.unwrap_or('\\'),
                };
            }
        };
        self.at += prefix;
        let digits = self.rest().chars().take(max_digits).map_while(|c| c.to_digit(radix));
        let (count, code) = digits.fold((0, 0), |(count, code), digit| (count + 1, code * radix + digit));
        self.at += count;
        char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    /// Reads the variable or substitution that starts with `c`, if one does.
    fn expansion(&mut self, c: char, token: &mut Token, is_quoted: bool) -> bool {
        let start = self.at;
        match c {
            '$' if self.dialect == Dialect::Posix && self.is_arithmetic() => self.arithmetic(token),
            '$' if self.dialect != Dialect::Cmd && self.rest().starts_with("$(") => {
                self.at += 1;
                self.substitution(start, token, is_quoted);
            }
            '$' => return self.variable(token, is_quoted),
            '%' if self.dialect == Dialect::Cmd => return self.percent_variable(token, is_quoted),
            '`' if self.dialect == Dialect::Posix => self.backticks(token, is_quoted),
            _ => return false,
        }
        true
    }

    fn substitution(&mut self, start: usize, token: &mut Token, is_quoted: bool) {
        let inside = match self.substitutions.get(&start).filter(|end| (self.at + 2..=self.text.len()).contains(end)) {
            Some(&end) if self.text.as_bytes()[end - 1] == b')' => (std::mem::replace(&mut self.at, end) + 1, end - 1),
            _ => self.brackets('(', ')'),
        };
        let (script, written) = (self.text[inside.0..inside.1].into(), self.text[start..self.at].into());
        token.parts.push(Part::Substitution { script, written, is_quoted });
    }

    fn is_arithmetic(&self) -> bool {
        self.rest().starts_with("$((") && !self.substitutions.contains_key(&self.at)
    }

    /// Only the substitutions inside it can run anything.
    fn arithmetic(&mut self, token: &mut Token) {
        let start = self.at;
        self.at += 1;
        let (from, to) = self.brackets('(', ')');
        let (operand, written) = (Some(self.enclosed(from, to)), self.text[start..self.at].into());
        token.parts.push(Part::Variable { name: String::new(), operand, written, is_quoted: true });
    }

    fn backticks(&mut self, token: &mut Token, is_quoted: bool) {
        let (start, mut script) = (self.at, String::new());
        self.advance();
        loop {
            match self.advance() {
                Some('\\') if self.rest().starts_with(['`', '$', '\\']) => script.extend(self.advance()),
                Some('`') => break,
                Some(c) => script.push(c),
                None => {
                    self.has_error = true;
                    break;
                }
            }
        }
        token.parts.push(Part::Substitution { script, written: self.text[start..self.at].into(), is_quoted });
    }

    /// Moves past the bracket that closes the one ahead, and returns where their contents start and end.
    fn brackets(&mut self, open: char, close: char) -> (usize, usize) {
        let (start, mut depth, mut quote) = (self.at + 1, 0_usize, None);
        while let Some(c) = self.advance() {
            match c {
                _ if quote == Some(c) => quote = None,
                _ if c == self.escape_char() && quote != Some('\'') => drop(self.advance()),
                _ if quote.is_some() => {}
                '"' | '\'' => quote = Some(c),
                _ if c == open => depth += 1,
                _ if c == close && depth <= 1 => return (start, self.at - 1),
                _ if c == close => depth -= 1,
                _ => {}
            }
        }
        self.has_error = true;
        (start, self.at)
    }

    fn variable(&mut self, token: &mut Token, is_quoted: bool) -> bool {
        let start = self.at;
        let (name, operand, is_quoted) = if self.rest().starts_with("${") {
            self.at += 1;
            let (from, to) = self.brackets('{', '}');
            let inside = &self.text[from..to];
            let (name, after) = split_name(inside);
            let is_list = matches!(after, "[@]" | "[*]");
            let operator = [":-", ":=", ":+", "-", "=", "+"].into_iter().find(|operator| after.starts_with(operator));
            match operator {
                _ if after.is_empty() || is_list || after.starts_with(":?") && !after.contains(['$', '`']) => {
                    (name, None, is_quoted && !is_list)
                }
                Some(operator) => (name, Some(self.enclosed(to - after.len() + operator.len(), to)), is_quoted),
                None => ("", Some(self.enclosed(from, to)), is_quoted),
            }
        } else {
            let rest = &self.rest()[1..];
            let (name, after) = match rest.bytes().next() {
                Some(b'0'..=b'9') => rest.split_at(1),
                _ if self.dialect == Dialect::Posix && rest.starts_with("env:") => rest.split_at(3),
                _ => split_name(rest),
            };
            if name.is_empty() {
                return false;
            }
            self.at = self.text.len() - after.len();
            (name, None, is_quoted)
        };
        let written = self.text[start..self.at].into();
        let is_quoted = is_quoted || self.dialect == Dialect::PowerShell;
        token.parts.push(Part::Variable { name: name.into(), operand, written, is_quoted });
        true
    }

    fn percent_variable(&mut self, token: &mut Token, is_quoted: bool) -> bool {
        let (name, after) = split_name(&self.rest()[1..]);
        let is_variable = after.starts_with('%') && name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
        if is_variable {
            let written = &self.rest()[..self.rest().len() - after.len() + 1];
            self.at += written.len();
            token.parts.push(Part::Variable { name: name.into(), operand: None, written: written.into(), is_quoted });
        }
        is_variable
    }
}

/// A variable's name without the `env:` that PowerShell and some clients put before it, and what follows.
fn split_name(text: &str) -> (&str, &str) {
    let has_prefix = text.get(..4).is_some_and(|prefix| prefix.eq_ignore_ascii_case("env:"));
    let text = if has_prefix && !text[4..].starts_with(['-', '=', '+']) { &text[4..] } else { text };
    let length = text.bytes().take_while(|byte| is_name_byte(*byte)).count();
    text.split_at(if text.starts_with(['@', '*']) { 1 } else { length })
}
