//! Moves an older policy to version 1.0 by editing its text, so that comments and order survive.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::lists::{escape_glob, is_glob};
use super::suppression::Target;
use super::{Policy, Version};
use crate::doc::{Document, Node, Problem, Syntax};
use crate::finding::Finding;
use crate::model::Digest;
use crate::rules::registry;
use crate::text::json_string;

pub struct Migration {
    pub text: String,
    /// For each suppression, what it now suppresses or why it could not be mapped.
    pub mapped: Vec<Problem>,
    pub unmapped: Vec<Problem>,
}

/// Why a suppression has no counterpart.
#[derive(Debug, thiserror::Error)]
enum Unmapped {
    #[error("pass ArgusGate's JSON report with --from-report")]
    NoReport,
    #[error("the report has no finding with this fingerprint")]
    NotInReport,
    #[error("toolvet has no such rule")]
    UnknownRule,
    #[error("suppressions of drift or of incomplete analysis do not carry over")]
    NotTransferable,
    #[error("several findings of that rule and subject could be meant")]
    Ambiguous,
    #[error("toolvet does not report that rule for that subject")]
    NotReported,
}

type Edit = (Range<usize>, String);

/// `mapping` is ArgusGate's report, and toolvet's findings on the same input.
pub fn migrate(
    document: &Document,
    policy: &Policy,
    mapping: Option<(&Document, &[Finding])>,
) -> Result<Migration, Vec<Problem>> {
    let root = document.root();
    let mut edits = Vec::<Edit>::new();
    if let Some(version) = root.get("version").filter(|_| policy.version < Version::V1_0) {
        edits.extend(new_version(version));
        edits.extend(literal_names(root).map(|name| (name.span(), json_string(&escape_glob(name.text())))));
    }

    let (mut mapped, mut unmapped, mut taken) = (Vec::new(), Vec::new(), FxHashSet::default());
    for suppression in &policy.suppressions {
        let (Target::Fingerprint(old), Some(node)) = (&suppression.target, suppression.node.get("fingerprint")) else {
            continue;
        };
        let found =
            mapping.ok_or(Unmapped::NoReport).and_then(|(report, findings)| counterpart(*old, report, findings));
        match found {
            Ok(finding) if taken.insert(finding.fingerprint) => {
                edits.push((node.span(), json_string(&finding.fingerprint.to_string())));
                mapped.push(node.problem(format!(
                    "now suppresses {} in {}",
                    finding.rule.id,
                    finding.about().unwrap_or_default()
                )));
            }
            Ok(_) => unmapped.push(node.problem("not mapped: an entry above already suppresses the same finding")),
            Err(why) => unmapped.push(node.problem(format!("not mapped: {why}"))),
        }
    }

    // An alias can make one place in the text stand for several values.
    edits.sort_by_key(|(span, _)| (span.start, span.end));
    edits.dedup();
    let mut text = document.text().to_owned();
    edits.into_iter().rev().for_each(|(span, replacement)| text.replace_range(span, &replacement));
    Policy::parse(&Document::parse(document.name(), text.clone().into()).map_err(|problem| vec![problem])?)?;
    Ok(Migration { text, mapped, unmapped })
}

fn new_version(version: Node) -> [Edit; 2] {
    const COMMENT: &str =
        "# Keeps ArgusGate's severities and its opt-in allow lists. Delete it for toolvet's defaults.";
    let (document, span) = (version.document(), version.span());
    let text = document.text();
    let line_end = span.end + text[span.end..].find(['\r', '\n']).unwrap_or(text.len() - span.end);
    let key_start = version.key().map_or(span.start, |key| key.span().start);
    let indent = &text[text[..key_start].trim_end_matches([' ', '\t']).len()..key_start];
    let next_line = format!("{}{indent}", if text.contains("\r\n") { "\r\n" } else { "\n" });
    let (at, addition) = match document.syntax() {
        Syntax::Toml => (line_end, format!("{next_line}{COMMENT}{next_line}compatibility = \"argusgate\"")),
        _ if text[document.root().span().start..].starts_with('{') => {
            (span.end, format!(",{next_line}\"compatibility\": \"argusgate\""))
        }
        _ => (line_end, format!("{next_line}{COMMENT}{next_line}compatibility: argusgate")),
    };
    [(span, json_string(Version::V1_0.name())), (at..at, addition)]
}

/// Names that were literal and would now be read as globs.
fn literal_names(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let servers = root.get("servers").into_iter().flat_map(Node::members);
    let scopes = root.get("rules").into_iter().chain(servers.clone().map(|(_, scope)| scope));
    let lists = scopes
        .flat_map(Node::members)
        .filter(|(key, _)| key.text().ends_with("tools") || key.text().ends_with("prompts"));
    lists.flat_map(|(_, list)| list.items()).chain(servers.map(|(id, _)| id)).filter(|name| is_glob(name.text()))
}

fn counterpart<'f>(old: Digest, report: &Document, findings: &'f [Finding]) -> Result<&'f Finding, Unmapped> {
    if let Some(same) = findings.iter().find(|finding| finding.fingerprint == old) {
        return Ok(same);
    }
    let mut reported = report.root().get("findings").into_iter().flat_map(Node::items);
    let entry = reported.find(|entry| entry.get("fingerprint").is_some_and(|hex| hex.text().parse() == Ok(old)));
    let entry = entry.ok_or(Unmapped::NotInReport)?;
    let text = |keys: &[&str]| entry.first_of(keys).map_or("", Node::text);
    let rule = registry::find(text(&["id"])).ok_or(Unmapped::UnknownRule)?;
    if rule.family().code == "BASE" || rule.is_mandatory() {
        return Err(Unmapped::NotTransferable);
    }
    let (server, subject) = (text(&["server_id"]), text(&["subject_name", "tool_name"]));
    let is_about_it = |finding: &&Finding| {
        let name = finding.artifact.as_ref().map_or("", |(_, name)| name.as_str());
        finding.server.as_ref().is_some_and(|id| id.as_str() == server)
            && name == if subject.is_empty() { server } else { subject }
    };
    let mut candidates: Vec<&Finding> =
        findings.iter().filter(|finding| finding.rule.is(rule)).filter(is_about_it).collect();
    if candidates.len() > 1 {
        let plain = |route: &str| route.replace(['_', '.', '[', ']', '"'], "").to_lowercase();
        candidates.retain(|finding| plain(text(&["location"])).ends_with(&plain(finding.route.as_str())));
        return if let [only] = candidates[..] { Ok(only) } else { Err(Unmapped::Ambiguous) };
    }
    candidates.pop().ok_or(Unmapped::NotReported)
}
