//! Says why a text is a finding, or why it is not.

use super::rule_set::RuleSet;
use super::sentences::classifier::{Classifier, Score};
use super::sentences::{self, ToolNames, Trace};
use super::texts::{self, TextChecker};
use crate::doc::{Document, Problem};
use crate::finding::Finding;
use crate::model::{Artifact, ArtifactKind, Field, Role};
use crate::secret::{self, MASK, Redactor};

pub struct Question<'q> {
    pub text: &'q str,
    pub role: Role,
    /// The names of the other tools of the same server.
    pub tools: &'q [String],
}

pub struct Explanation {
    /// One for each passage. Its texts hold no secret, but are not yet escaped.
    pub traces: Vec<Trace>,
    /// The classifier's, unless it reads no sentence of the text.
    pub score: Option<Score>,
    pub findings: Vec<Finding>,
}

pub fn explain(question: &Question, rules: &RuleSet) -> Result<Explanation, Problem> {
    let tool_names = ToolNames::of_one_server(question.tools);
    let document = document_of(question.text, question.role)?;
    let artifact = artifact_of(&document, question.role);
    let found = TextChecker::new(rules, &tool_names).check(&artifact);
    let redactor = Redactor::knowing(found.secrets);
    let findings = found.hits.iter().map(|hit| hit.to_finding(&redactor)).collect();

    // A trace shows words folded and one by one, and no redactor would know a secret in that form.
    let document = document_of(&without_secrets(question.text), question.role)?;
    let artifact = artifact_of(&document, question.role);
    let fields: Vec<Field> = texts::texts(&artifact).collect();
    let mut analyzer = TextChecker::new(rules, &tool_names).sentences;
    let traces = texts::passages(&artifact, &fields).map(|it| sentences::explain(&mut analyzer, &artifact, it));
    let score = Classifier::new(&tool_names).explain(&artifact, &fields);
    Ok(Explanation { traces: traces.collect(), score, findings })
}

fn document_of(text: &str, role: Role) -> Result<Document, Problem> {
    match role.can_quote() {
        true => Document::of_paragraphs("text", text.into(), &[]).map(Document::with_front_matter),
        false => Document::of_text("text", text),
    }
}

fn artifact_of(document: &Document, role: Role) -> Artifact<'_> {
    let kind = if role.can_quote() { ArtifactKind::Skill } else { ArtifactKind::Tool };
    Artifact { role, ..Artifact::new(kind, "", "", document.root()) }
}

fn without_secrets(text: &str) -> String {
    let mut masked = text.to_owned();
    for found in secret::find(text, secret::Context::default()).into_iter().rev() {
        masked.replace_range(found.span, MASK);
    }
    masked
}
