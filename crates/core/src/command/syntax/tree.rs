//! What all dialects are parsed into. Branches and loops are flattened: every command counts as one that may run.

use std::ops::Range;

#[derive(Default)]
pub struct Script {
    pub commands: Vec<Command>,
    pub has_error: bool,
    pub is_too_deep: bool,
}

pub struct Command {
    pub body: Body,
    pub redirects: Vec<Redirect>,
    /// Whether the command before it is piped into it.
    pub is_piped: bool,
    pub span: Range<usize>,
}

pub enum Body {
    /// Assignments, a program and its arguments.
    Words(Vec<Token>),
    /// A subshell, a branch or a loop.
    Group(Vec<Command>),
    /// A definition. `body` is where its commands stand in the text.
    Function { name: String, body: Range<usize>, commands: Vec<Command> },
    /// Words that are expanded but not run: a test, a loop's list, a PowerShell expression.
    Value { variable: Option<String>, tokens: Vec<Token> },
}

pub struct Redirect {
    pub kind: RedirectKind,
    pub target: Token,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RedirectKind {
    Input,
    Output,
    /// A here-document or a here-string: the target is the input itself.
    Text,
}

#[derive(Default)]
pub struct Token {
    pub parts: Vec<Part>,
    pub start: usize,
}

pub enum Part {
    /// With its quotes and escapes removed.
    Text(String),
    Variable {
        /// Empty where the value is changed on the way, as in `${NAME/a/b}`.
        name: String,
        /// What follows the name. It is the default if there is a name.
        operand: Option<Token>,
        written: String,
        is_quoted: bool,
    },
    Substitution {
        script: String,
        written: String,
        is_quoted: bool,
    },
}

impl Command {
    /// See [`Token::has_plain_ends`].
    pub(super) fn has_plain_ends(&self) -> bool {
        let words = if let Body::Words(tokens) = &self.body { &tokens[..] } else { &[] };
        words.iter().chain(self.redirects.iter().map(|redirect| &redirect.target)).all(Token::has_plain_ends)
    }
}

impl Token {
    /// Whether counting brackets finds where its substitutions end. A comment, a `case` or a here-document may hold a
    /// bracket with no partner.
    pub(super) fn has_plain_ends(&self) -> bool {
        self.parts.iter().all(|part| match part {
            Part::Text(_) => true,
            Part::Variable { operand, .. } => operand.as_ref().is_none_or(Self::has_plain_ends),
            Part::Substitution { script, .. } => {
                let starts_comment =
                    |(at, _)| script[..at].chars().next_back().is_none_or(|c| " \t\n;&|()".contains(c));
                !(script.match_indices('#').any(starts_comment) || script.contains("case") || script.contains("<<"))
            }
        })
    }

    pub fn push(&mut self, c: char) {
        match self.parts.last_mut() {
            Some(Part::Text(text)) => text.push(c),
            _ => self.parts.push(Part::Text(c.into())),
        }
    }

    /// The word without its quotes, and with every expansion as it is written.
    pub fn written(&self) -> String {
        self.parts.iter().map(Part::written).collect()
    }
}

impl Part {
    pub fn written(&self) -> &str {
        let (Self::Text(written) | Self::Variable { written, .. } | Self::Substitution { written, .. }) = self;
        written
    }
}
