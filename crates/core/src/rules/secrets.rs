//! SE: each kind of credential that the detector knows has its rule.

use super::analysis::Analysis;
use super::registry::*;
use crate::finding::{Hit, Rule};
use crate::model::{Artifact, Field};
use crate::secret::{self, Context, SAVED_MASK, SecretKind};
use crate::text::Prefilter;
use std::sync::Arc;

pub(super) fn check<'a>(
    artifact: &'a Artifact<'a>,
    field: Field<'a>,
    prefilter: Prefilter,
    Analysis { hits, secrets: values }: &mut Analysis<'a>,
) {
    let first = hits.len();
    if field.text.len() >= SAVED_MASK.len()
        && memchr::memchr(b'[', field.text.as_bytes()).is_some()
        && let Some(start) = field.text.find(SAVED_MASK)
    {
        hits.push(Hit::new(&MASKED_SECRET, artifact, field.node).with_range(start..start + SAVED_MASK.len()));
    }
    // Most texts are too short to be a secret by their label, and are spared looking for one.
    let label_counts = field.role.is_configuration() || secret::label_counts_in_prose(field.text);
    let context = if label_counts { field.secret_context() } else { Context::default() };
    for found in secret::find_prefiltered(field.text, prefilter, context).into_iter().filter(|found| found.certain) {
        values.push(&field.text[found.span.clone()]);
        let rule = rule_for(found.kind);
        if !hits[first..].iter().any(|hit| hit.rule.is(rule)) {
            hits.push(Hit::new(rule, artifact, field.node).with_range(found.span));
        }
    }
}

fn rule_for(kind: SecretKind) -> &'static Arc<Rule> {
    match kind {
        SecretKind::Bearer => &BEARER_TOKEN,
        SecretKind::Named | SecretKind::FileEntry => &NAMED_SECRET,
        SecretKind::PrivateKey => &PRIVATE_KEY,
        SecretKind::DatabaseUrl => &DATABASE_PASSWORD,
        SecretKind::Jwt => &JSON_WEB_TOKEN,
        SecretKind::GitHub => &GITHUB_TOKEN,
        SecretKind::AwsKeyId => &AWS_ACCESS_KEY,
        SecretKind::SkKey => &MODEL_API_KEY,
        SecretKind::Basic => &BASIC_AUTH,
        SecretKind::UrlPassword => &URL_PASSWORD,
        SecretKind::Slack => &SLACK_TOKEN,
        SecretKind::Npm => &NPM_TOKEN,
        SecretKind::PyPi => &PYPI_TOKEN,
        SecretKind::Google => &GOOGLE_CREDENTIAL,
        SecretKind::GitLab => &GITLAB_TOKEN,
        SecretKind::Flag | SecretKind::ProgramOption => &SECRET_ARGUMENT,
        SecretKind::UrlToken => &URL_TOKEN,
        SecretKind::OtherVendor => &VENDOR_TOKEN,
        SecretKind::Encoded => &ENCODED_SECRET,
    }
}
