//! Splits text into simple commands at its operators.
//!
//! It reads the words of each command that the POSIX grammar finds. For `cmd` and PowerShell it is the whole parser.

use std::ops::Range;

use toolvet_rules::commands::Dialect;

use super::tree::{Body, Command, Part, Redirect, RedirectKind, Script, Token};
use super::words::{Lexer, Substitutions};

/// Longest first. `<<` has no kind: its word is only a delimiter, and the grammar supplies the body.
const REDIRECTS: [(&str, Option<RedirectKind>); 12] = [
    ("<<<", Some(RedirectKind::Text)),
    ("<<-", None),
    ("<<", None),
    ("<>", Some(RedirectKind::Input)),
    ("<&", Some(RedirectKind::Input)),
    ("<", Some(RedirectKind::Input)),
    ("&>>", Some(RedirectKind::Output)),
    ("&>", Some(RedirectKind::Output)),
    (">>", Some(RedirectKind::Output)),
    (">&", Some(RedirectKind::Output)),
    (">|", Some(RedirectKind::Output)),
    (">", Some(RedirectKind::Output)),
];

const POWERSHELL_KEYWORDS: [&str; 7] = ["if", "elseif", "while", "until", "for", "foreach", "switch"];

pub fn split(text: &str, range: Range<usize>, dialect: Dialect, substitutions: &Substitutions) -> Script {
    let Some(text) = text.get(..range.end) else { return Script { has_error: true, ..Script::default() } };
    let mut splitter = Splitter::new(Lexer::new(text, range.start, dialect, substitutions), dialect);
    while let Some(c) = splitter.lexer.peek() {
        splitter.read(c);
    }
    splitter.end_command();
    Script { commands: splitter.commands, has_error: splitter.lexer.has_error, is_too_deep: false }
}

/// The body of a here-document as a command's input, and whether it has a fault.
pub fn here_document(
    text: &str,
    body: Range<usize>,
    is_expanded: bool,
    substitutions: &Substitutions,
) -> (Redirect, bool) {
    let mut lexer = Lexer::new(text.get(..body.end).unwrap_or_default(), body.start, Dialect::Posix, substitutions);
    let target = match is_expanded {
        true => lexer.here_document(),
        false => Token { parts: vec![Part::Text(lexer.rest().into())], start: body.start },
    };
    (Redirect { kind: RedirectKind::Text, target }, lexer.has_error)
}

pub struct Splitter<'t> {
    pub lexer: Lexer<'t>,
    dialect: Dialect,
    commands: Vec<Command>,
    next: Pending,
    open_brackets: usize,
}

#[derive(Default)]
struct Pending {
    tokens: Vec<Token>,
    redirects: Vec<Redirect>,
    span: Option<Range<usize>>,
    is_piped: bool,
    /// PowerShell's `&` came before it.
    is_called: bool,
    /// In PowerShell, a statement that starts like a value is one, and is not run.
    is_value: bool,
}

impl<'t> Splitter<'t> {
    pub fn new(lexer: Lexer<'t>, dialect: Dialect) -> Self {
        Self { lexer, dialect, commands: Vec::new(), next: Pending::default(), open_brackets: 0 }
    }

    /// Reads the blank, the word, the redirection or the operator that starts with `c`.
    pub fn read(&mut self, c: char) {
        let (start, is_first) = (self.lexer.at, self.next.span.is_none());
        if self.lexer.skip_line_continuation() || [" ", "\t", "\r"].iter().any(|blank| self.lexer.skip(blank)) {
            return;
        }
        if self.dialect == Dialect::PowerShell && self.lexer.skip("<#") {
            self.lexer.at += self.lexer.rest().find("#>").map_or(self.lexer.rest().len(), |end| end + 2);
            return;
        }
        if self.redirect() {
            return self.extend_span(start);
        }
        let is_separator = match (c, self.dialect) {
            ('\n' | '&' | '|', _) | (';' | ')', Dialect::Posix | Dialect::PowerShell) => true,
            ('(', Dialect::Posix) | ('{' | '}', Dialect::PowerShell) => true,
            // Elsewhere it is part of a word, as in `Program Files (x86)`.
            ('(', Dialect::Cmd) => is_first || self.is_in_cmd_keyword(),
            (')', Dialect::Cmd) => self.open_brackets > 0,
            ('@' | ',' | ';', Dialect::Cmd) => is_first,
            _ => false,
        };
        if is_separator {
            self.separator(c);
        } else if c == '#' && self.dialect != Dialect::Cmd {
            self.lexer.at += self.lexer.rest().find('\n').unwrap_or(self.lexer.rest().len());
        } else {
            self.next.is_value |= is_first && !self.next.is_called && "$([\"'@!-".contains(c);
            let token = self.lexer.word(self.open_brackets > 0);
            if self.lexer.at == start {
                self.lexer.advance();
            }
            // What follows such a keyword is a condition or a value.
            let word = token.parts.first().map_or("", Part::written);
            let is_keyword = |keyword: &&str| word.eq_ignore_ascii_case(keyword);
            self.next.is_value |= is_first && POWERSHELL_KEYWORDS.iter().any(is_keyword);
            self.next.tokens.push(token);
            self.extend_span(start);
            self.powershell_assignment();
        }
    }

    fn is_in_cmd_keyword(&self) -> bool {
        let first = self.next.tokens.first().and_then(|token| token.parts.first()).map_or("", Part::written);
        ["if", "else", "for", "do"].iter().any(|keyword| first.eq_ignore_ascii_case(keyword))
    }

    fn extend_span(&mut self, start: usize) {
        self.next.span.get_or_insert(start..start).end = self.lexer.at;
    }

    fn separator(&mut self, c: char) {
        self.end_command();
        self.lexer.advance();
        match c {
            '|' if !self.lexer.skip("|") => {
                self.lexer.skip("&");
                self.next.is_piped = true;
            }
            '&' => self.next.is_called = !self.lexer.skip("&"),
            '(' => self.open_brackets += 1,
            ')' => self.open_brackets = self.open_brackets.saturating_sub(1),
            _ => {}
        }
    }

    fn redirect(&mut self) -> bool {
        let rest = self.lexer.rest();
        let after_descriptor = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        if !after_descriptor.starts_with(['<', '>', '&']) {
            return false;
        }
        let is_substitution = ["<(", ">("].iter().any(|start| after_descriptor.starts_with(start));
        let found = REDIRECTS.iter().find(|(operator, _)| after_descriptor.starts_with(operator));
        let Some((operator, kind)) = found.filter(|_| !(is_substitution && self.dialect == Dialect::Posix)) else {
            return false;
        };
        self.lexer.at += rest.len() - after_descriptor.len() + operator.len();
        while self.lexer.skip(" ") || self.lexer.skip("\t") || self.lexer.skip_line_continuation() {}
        let target = self.lexer.word(self.open_brackets > 0);
        self.next.redirects.extend(kind.map(|kind| Redirect { kind, target }));
        true
    }

    /// `$name = pipeline`: the rest of the statement runs, and the variable holds its output.
    fn powershell_assignment(&mut self) {
        let (Dialect::PowerShell, [token]) = (self.dialect, &self.next.tokens[..]) else { return };
        let Some(variable @ Part::Variable { name, .. }) = token.parts.first() else { return };
        let (name, start, word_end) = (name.clone(), token.start, self.lexer.at);
        self.lexer.at = start + variable.written().len();
        while self.lexer.skip(" ") {}
        if !self.lexer.skip("=") {
            self.lexer.at = word_end;
            return;
        }
        let (from, rest) = (self.lexer.at, self.lexer.rest());
        while self.lexer.peek().is_some_and(|c| !";\n}".contains(c)) {
            let before = self.lexer.at;
            self.lexer.word(false);
            if self.lexer.at == before {
                self.lexer.advance();
            }
        }
        let script = rest.get(..self.lexer.at - from).unwrap_or_default().trim();
        let value = Part::Substitution { script: script.into(), written: script.into(), is_quoted: true };
        let body = Body::Value { variable: Some(name), tokens: vec![Token { parts: vec![value], start }] };
        self.commands.push(Command { body, redirects: Vec::new(), is_piped: false, span: start..self.lexer.at });
        self.next = Pending::default();
    }

    fn end_command(&mut self) {
        let command = self.take_command();
        self.commands.extend(command);
    }

    /// What has been read since the last operator, if anything has.
    pub fn take_command(&mut self) -> Option<Command> {
        let span = self.next.span.clone()?;
        let Pending { tokens, redirects, is_piped, is_value, .. } = std::mem::take(&mut self.next);
        let is_value = is_value && self.dialect == Dialect::PowerShell;
        let body = if is_value { Body::Value { variable: None, tokens } } else { Body::Words(tokens) };
        Some(Command { body, redirects, is_piped, span })
    }
}
