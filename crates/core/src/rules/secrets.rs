//! SE: each kind of credential that the detector knows has its rule.

use std::sync::{Arc, LazyLock};

use memchr::memmem::Finder;

use super::analysis::Analysis;
use super::registry::*;
use super::weigh::MAX_MATCHES;
use crate::finding::{Hit, Rule, Severity};
use crate::model::{Artifact, Field};
use crate::secret::{self, Context, SAVED_MASK, Secret, SecretKind};
use crate::text::Prefilter;

static MASKS: LazyLock<Finder> = LazyLock::new(|| Finder::new(SAVED_MASK));

pub(super) fn check<'a>(
    artifact: &'a Artifact<'a>,
    field: Field<'a>,
    prefilter: Prefilter,
    Analysis { hits, secrets: values, texts_to_mask }: &mut Analysis<'a>,
) {
    let first = hits.len();
    if field.text.len() >= SAVED_MASK.len()
        && let Some(start) = MASKS.find(field.text.as_bytes())
    {
        hits.push(Hit::new(&MASKED_SECRET, artifact, field.node).with_range(start..start + SAVED_MASK.len()));
    }
    // Most texts are too short to be a secret by their label, and are spared looking for one.
    let label_counts = field.role.is_configuration() || secret::label_counts_in_prose(field.text);
    let context = if label_counts { field.secret_context() } else { Context::default() };
    let all = secret::find_prefiltered(field.text, prefilter, context);
    texts_to_mask.extend((!all.is_empty() && !artifact.is_file()).then_some(field.text));
    for found in all.into_iter().filter(|found| found.certain) {
        values.push(&field.text[found.span.clone()]);
        let rule = rule_for(found.kind);
        // A sample must not cover for a later key, so several are weighed.
        if hits[first..].iter().filter(|hit| hit.rule.is(rule)).count() < MAX_MATCHES {
            let mut hit = Hit::new(rule, artifact, field.node).with_range(found.span.clone());
            if let Some(reason) = why_harmless(field, &found).filter(|_| !field.role.is_configuration()) {
                hit.lower_to(Severity::Low, reason);
                hits.extend((!hits[first..].iter().any(|earlier| earlier.rule.is(rule))).then_some(hit));
            } else {
                hits.push(hit);
            }
        }
    }
}

fn why_harmless(field: Field, found: &Secret) -> Option<&'static str> {
    // A description is sent to the model, and has no call to hold anything with a vendor's prefix.
    let can_be_sample = field.role.can_quote() || found.kind >= SecretKind::Bearer;
    if can_be_sample && secret::is_sample(&field.text[found.span.clone()]) {
        Some("it reads as a sample that someone typed")
    } else if found.kind == SecretKind::UrlToken
        && field.role.is_prose()
        && links_to_file(&field.text[..found.span.start])
    {
        Some("it is a part of a link to one picture or document")
    } else {
        None
    }
}

/// Whether the text ends in the query of such a link. File hosts put a token in every one.
fn links_to_file(before: &str) -> bool {
    const ENDINGS: [&str; 11] = ["png", "jpg", "jpeg", "gif", "svg", "webp", "avif", "mp4", "mov", "pdf", "txt"];
    const MAX_QUERY_LEN: usize = 1024;
    let near = &before[before.floor_char_boundary(before.len().saturating_sub(MAX_QUERY_LEN))..];
    let path =
        near.rsplit(char::is_whitespace).next().and_then(|url| url.rsplit_once('?')).map_or("", |(path, _)| path);
    path.rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending)))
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
