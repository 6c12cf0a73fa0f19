//! From a hit to a finding: locate it, fingerprint it, and redact all that it quotes.

use super::{Evidence, Finding, Hit, Quote, Rule};
use crate::doc::{Node, Problem, Syntax};
use crate::model::{Digest, content_digest};
use crate::secret::{Context, Redactor, Safe};
use std::sync::Arc;

const MAX_NAME_LEN: usize = 200;

impl Hit<'_> {
    /// The node that routes start from. A subject's own key stands outside it, and has no route.
    fn route(&self, write: impl Fn(Node, Option<Node>) -> String) -> String {
        let top = self.artifact.node;
        let is_inside = self.node.value().ancestors().any(|node| node == top);
        if is_inside { write(self.node, Some(top)) } else { String::new() }
    }

    pub fn fingerprint(&self) -> Digest {
        let subject = self.artifact;
        let is_name = self.node == subject.name_node;
        let route = if is_name { String::new() } else { self.route(|node, top| node.stable_route(top)) };
        let identity = [
            self.rule.id.as_str(),
            subject.server,
            subject.qualifier.as_deref().unwrap_or_default(),
            subject.kind.noun(),
            subject.name,
            subject.uri().map_or("", Node::text),
            &route,
        ];
        let content = self.covers.unwrap_or_else(|| content_digest(self.node));
        Digest::of([Digest::of(identity), content])
    }

    pub fn to_finding(&self, redactor: &Redactor) -> Finding {
        let (subject, document) = (self.artifact, self.node.document());
        let name = |name: &str| redactor.shortened(name, MAX_NAME_LEN);
        // A map or a list is shown by its key: it may run over many lines.
        let shown = if self.node.text().is_empty() { self.node.key().unwrap_or(self.node) } else { self.node };
        let range = self.range.clone().unwrap_or(0..shown.text().len());
        let span = if shown.is_container() {
            shown.span().start..shown.span().start + 1
        } else {
            shown.span_of(range.clone())
        };
        let evidence = (!shown.text().is_empty()).then(|| {
            let context = if shown.is_key() { Context::default() } else { subject.field(shown).secret_context() };
            Evidence {
                key: shown.key().map(|key| redactor.shortened(key.text(), 40)),
                excerpt: redactor.excerpt(shown.text(), context, range),
                syntax: document.syntax(),
                is_quoted: document
                    .text()
                    .as_bytes()
                    .get(shown.span().start)
                    .is_some_and(|first| b"\"'".contains(first)),
            }
        });
        let evidence =
            self.observation.map_or(evidence, |seen| seen.quote.as_ref().map(|quote| quote.to_evidence(redactor)));
        Finding {
            rule: Arc::clone(self.rule),
            severity: self.severity,
            message: redactor.safe(self.message.as_deref().unwrap_or(&self.rule.title)),
            notes: self.notes.iter().map(|note| redactor.safe(note)).collect(),
            server: (!subject.server.is_empty()).then(|| name(subject.server)),
            subject: Some((subject.kind, name(subject.name))),
            route: match self.observation {
                Some(_) => Safe::default(),
                None => redactor.safe(&self.route(|node, top| node.route(top))),
            },
            file: redactor.safe(document.name()),
            region: Some(document.region(span)),
            evidence,
            change: self.change,
            fingerprint: self.fingerprint(),
            suppression: self.suppression.map(|reason| redactor.safe(reason)),
        }
    }
}

impl Quote {
    pub fn to_evidence(&self, redactor: &Redactor) -> Evidence {
        let excerpt = redactor.excerpt(&self.text, Context::default(), self.range.clone());
        Evidence { key: Some(Safe::new(self.label)), excerpt, syntax: Syntax::Yaml, is_quoted: false }
    }
}

impl Finding {
    /// Input that could not be used, so that every format shows the gap where it is.
    pub fn from_problem(rule: &Arc<Rule>, problem: &Problem) -> Self {
        Self {
            rule: Arc::clone(rule),
            severity: rule.severity,
            message: problem.cause.clone(),
            notes: Vec::new(),
            server: None,
            subject: None,
            route: Safe::default(),
            file: problem.file.clone(),
            region: problem.position.map(|position| position..position),
            evidence: None,
            change: None,
            fingerprint: Digest::of([&rule.id, problem.file.as_str(), problem.cause.as_str()]),
            suppression: None,
        }
    }
}
