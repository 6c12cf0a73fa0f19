//! From a hit to a finding: locate it, fingerprint it, and redact all that it quotes.

use std::ops::Range;
use std::sync::Arc;

use super::{Change, Evidence, Finding, Fix, Hit, ProposedFix, Quote, RelatedLocation, Rule, TextEdit};
use crate::doc::{Document, Node, Problem, Syntax};
use crate::model::{Digest, content_digest};
use crate::secret::{Context, Redactor, Safe};

const MAX_NAME_LEN: usize = 200;

impl Hit<'_> {
    /// The node that routes start from. An artifact's own key stands outside it, and has no route.
    fn route(&self, write: impl Fn(Node, Option<Node>) -> String) -> String {
        let top = self.artifact.node;
        let is_inside = self.node.value().ancestors().any(|node| node == top);
        if is_inside { write(self.node, Some(top)) } else { String::new() }
    }

    pub fn fingerprint(&self) -> Digest {
        self.fingerprint_with(self.covered())
    }

    /// All that a suppression or an earlier report may know it by.
    pub fn fingerprints(&self) -> impl Iterator<Item = Digest> {
        [self.fingerprint()].into_iter().chain(self.former_fingerprints.iter().copied())
    }

    /// The digest of the text that it is about.
    pub fn covered(&self) -> Digest {
        self.covers.unwrap_or_else(|| content_digest(self.node))
    }

    pub fn fingerprint_with(&self, content: Digest) -> Digest {
        let artifact = self.artifact;
        let is_name = self.node == artifact.name_node;
        let route = if is_name { String::new() } else { self.route(|node, top| node.stable_route(top)) };
        let identity = [
            self.rule.id.as_str(),
            artifact.server,
            artifact.qualifier.as_deref().unwrap_or_default(),
            artifact.kind.noun(),
            artifact.name,
            artifact.uri().map_or("", Node::text),
            &route,
        ];
        Digest::of([Digest::of(identity), content])
    }

    pub fn to_finding(&self, redactor: &Redactor) -> Finding {
        let (artifact, document) = (self.artifact, self.node.document());
        let name = |name: &str| redactor.shortened(name, MAX_NAME_LEN);
        let shown = shown(self.node);
        let range = self.range.clone().unwrap_or(0..shown.text().len());
        let span = span(shown, range.clone());
        let evidence = (!shown.text().is_empty()).then(|| {
            let context = if shown.is_key() { Context::default() } else { artifact.field(shown).secret_context() };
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
        // A key such as `args`, or a bare `false`, does not show what changed.
        let is_bare = shown.is_key() || shown.as_str().is_none();
        let change = self.notes.first().filter(|_| self.change == Some(Change::Changed) && is_bare);
        let quote = change.map(|text| Quote { label: "change", text: text.clone(), range: 0..text.len() });
        let evidence = quote.map(|quote| quote.to_evidence(redactor)).or(evidence);
        Finding {
            rule: Arc::clone(self.rule),
            severity: self.severity,
            message: redactor.safe(self.message.as_deref().unwrap_or(&self.rule.title)),
            notes: self.notes.iter().map(|note| redactor.safe(note)).collect(),
            server: (!artifact.server.is_empty()).then(|| name(artifact.server)),
            artifact: Some((artifact.kind, name(artifact.name))),
            route: match self.observation {
                Some(_) => Safe::default(),
                None => redactor.safe(&self.route(|node, top| node.route(top))),
            },
            file: redactor.file_name(document.name()),
            region: Some(document.region(span)),
            evidence,
            related: self
                .related
                .iter()
                .map(|(node, range, message)| related(*node, range.clone(), message, redactor))
                .collect(),
            fix: self.fix.as_ref().and_then(|fix| fix.redacted(document, redactor)),
            change: self.change,
            advisory_id: self.advisory_id.as_deref().map(|id| redactor.safe(id)),
            fingerprint: self.fingerprint(),
            suppression: self.suppression.map(|reason| redactor.safe(reason)),
            is_known: self.is_known,
            former_fingerprints: self.former_fingerprints.clone(),
        }
    }
}

/// A map or a list is shown by its key: it may run over many lines.
fn shown(node: Node<'_>) -> Node<'_> {
    if node.text().is_empty() { node.key().unwrap_or(node) } else { node }
}

fn span(node: Node, range: Range<usize>) -> Range<usize> {
    if node.is_container() { node.span().start..node.span().start + 1 } else { node.span_of(range) }
}

fn related(node: Node, range: Option<Range<usize>>, message: &str, redactor: &Redactor) -> RelatedLocation {
    let (node, document) = (shown(node), node.document());
    RelatedLocation {
        message: redactor.safe(message),
        file: redactor.file_name(document.name()),
        region: document.region(span(node, range.unwrap_or(0..node.text().len()))),
    }
}

impl ProposedFix<'_> {
    /// `None` if a replacement cannot be shown as it is: applied with a mask in it, it would damage the file.
    fn redacted(&self, document: &Document, redactor: &Redactor) -> Option<Fix> {
        let edit = |document: &Document, (span, text): &(Range<usize>, String)| {
            let replacement = Some(redactor.safe(text)).filter(|safe| safe.as_str() == text)?;
            Some(TextEdit {
                file: redactor.file_name(document.name()),
                region: document.region(span.clone()),
                replacement,
            })
        };
        let own = self.edits.iter().map(|splice| edit(document, splice));
        let catalog_edits = self.catalog_edits.iter().map(|(catalog, splice)| edit(catalog, splice));
        Some(Fix {
            description: redactor.safe(self.description),
            is_safe: self.is_safe,
            edits: own.collect::<Option<_>>()?,
            catalog_edits: catalog_edits.collect::<Option<_>>()?,
        })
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
            artifact: None,
            route: Safe::default(),
            file: problem.file.clone(),
            region: problem.position.map(|position| position..position),
            evidence: None,
            related: Vec::new(),
            fix: None,
            change: None,
            advisory_id: None,
            fingerprint: Digest::of([&rule.id, problem.file.as_str(), problem.cause.as_str()]),
            suppression: None,
            is_known: false,
            former_fingerprints: Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fix_that_would_show_a_secret_is_dropped() {
        let document = Document::parse("a.json", "[1]".into()).unwrap();
        let fix = ProposedFix::new("Replace it", true, vec![(1..2, "\"tr0ub4dor&3\"".into())]);
        assert!(fix.redacted(&document, &Redactor::default()).is_some());
        assert!(fix.redacted(&document, &Redactor::knowing(["tr0ub4dor&3"])).is_none());
    }
}
