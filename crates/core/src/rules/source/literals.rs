//! Credentials in strings and comments.

use super::code_finding::CodeFinding;
use super::kinds::Kind;
use super::syntax::Call;
use super::tree::Node;
use super::walk::Walk;
use crate::finding::Severity;
use crate::flow::Place;
use crate::rules::registry::HARDCODED_SECRET;
use crate::secret::{self, Context, SecretKind};

const MIN_LEN: usize = 8;

impl<'t> Walk<'t> {
    /// `label` is the name that the string is given, if any.
    pub(super) fn check_literal(&mut self, node: Node<'t>, label: &str) {
        let (is_string, text) = (node.kind() != Kind::Comment, self.code.name(node));
        let mut start = node.child(0).filter(|_| is_string).map_or(node.span().start, |quote| quote.span().end);
        if is_string || !self.code.is_python {
            return self.check_text(text, start, is_string, label);
        }
        // The parser was given a long run of comments as one.
        for line in text.split('\n') {
            let comment = line.trim_ascii_start();
            self.check_text(comment, start + line.len() - comment.len(), false, label);
            start += line.len() + 1;
        }
    }

    fn check_text(&mut self, text: &str, start: usize, is_string: bool, label: &str) {
        if text.len() < MIN_LEN {
            return;
        }
        let is_one_word = is_string && !text.contains(char::is_whitespace);
        let context =
            Context { label: Some(label).filter(|label| is_one_word && !label.is_empty()), is_setting: is_one_word };
        for found in secret::find(text, context).into_iter().filter(|found| found.certain) {
            let (value, span) = (&text[found.span.clone()], start + found.span.start..start + found.span.end);
            if is_credential(found.kind, value) {
                self.found.secrets.push(span.clone());
                let finding = CodeFinding::new(&HARDCODED_SECRET, Place::new(self.file, span), &HARDCODED_SECRET.title);
                self.report(if is_publishable(found.kind, label, value) {
                    CodeFinding {
                        severity: Severity::Low,
                        note: Some("it looks like a key that is meant to be public".into()),
                        ..finding
                    }
                } else {
                    finding
                });
            }
        }
    }

    /// The default in `os.getenv("TOKEN", "…")`.
    pub(super) fn check_fallback(&mut self, call: &Call<'t>, path: &str) {
        let reads_environment = path == "os.getenv"
            || (call.name == "get" && call.receiver.is_some_and(|it| self.code.last_name(it) == "environ"));
        if let [name, default] = call.positional[..]
            && reads_environment
            && default.kind() == Kind::String
        {
            self.check_literal(default, self.code.name(name));
        }
    }
}

/// Analytics, error reporting and payment forms ship a key to every user.
fn is_publishable(kind: SecretKind, label: &str, value: &str) -> bool {
    let label = label.to_ascii_lowercase().replace('_', "");
    let by_name = kind >= SecretKind::Jwt
        && kind != SecretKind::DatabaseUrl
        && ["dsn", "public", "publishable", "writekey", "anonkey"].iter().any(|word| label.contains(word));
    by_name || value.starts_with("phc_") || value.starts_with("pk_")
}

/// Code gives names such as `tokenType` and `passwordField` to much that is no secret.
fn is_credential(kind: SecretKind, value: &str) -> bool {
    let has = |class: fn(&char) -> bool| value.chars().any(|c| class(&c));
    match kind {
        SecretKind::PrivateKey => value.split(|c: char| !c.is_ascii_alphanumeric()).any(|run| run.len() >= 24),
        _ if value.contains(['{', '}', '(', '<', '\\']) => false,
        kind if kind < SecretKind::DatabaseUrl => true,
        _ => value.len() >= MIN_LEN && has(char::is_ascii_digit) && has(char::is_ascii_alphabetic),
    }
}
