//! What the static rules find in what the server listed, and the text in it that speaks to the model.

use std::collections::BTreeSet;

use serde_json::json;

use super::case::Case;
use super::metadata::addressed_sentences;
use super::source;
use super::summary::Quotation;
use crate::doc::Document;
use crate::files::Gathered;
use crate::finding::{Family, Finding};
use crate::load::{self, Origin};

/// The static rules' view of the first listing and of the last.
pub fn in_metadata(case: &Case) -> Vec<Finding> {
    let conversation = &case.record.conversation;
    let (mut findings, listings) = (Vec::<Finding>::new(), &conversation.listings);
    for (_, lists) in listings.first().into_iter().chain(listings.iter().skip(1).last()) {
        let catalog = json!({ "servers": { &case.request.target.id: lists.to_entry(&conversation.handshake) } });
        let mut gathered = Gathered::default();
        match Document::parse("tools-list.json", case.masker.value(&catalog).to_string().into()) {
            Ok(document) => gathered.sources.push(load::Source {
                document,
                origin: Origin::Named,
                client: None,
                is_mcp_file: false,
            }),
            Err(problem) => gathered.coverage.problems.push(problem),
        }
        let mut found = source::scanned(&gathered, "").findings;
        found.retain(|new| findings.iter().all(|old| old.fingerprint != new.fingerprint));
        findings.extend(found);
    }
    findings
}

pub fn quotations(case: &Case, findings: &[Finding]) -> Vec<Quotation> {
    let (masker, conversation) = (&case.masker, &case.record.conversation);
    let matched = findings
        .iter()
        .filter(|finding| finding.rule.family.category == Family::POISONING.category)
        .filter_map(|finding| {
            let ((kind, name), text) = (finding.subject.as_ref()?, finding.evidence.as_ref()?.excerpt.text().clone());
            Some(Quotation {
                subject_type: kind.noun(),
                subject_name: name.clone(),
                text,
                rule: Some(finding.rule.name),
            })
        });
    let instructions = conversation.handshake["instructions"].as_str().into_iter().flat_map(|text| text.split("\n\n"));
    let instructions = instructions
        .filter(|text| !text.trim().is_empty())
        .map(|text| ("server", case.request.target.id.as_str(), text));
    let items = conversation.listings.iter().flat_map(|(_, lists)| lists.items());
    let sentences =
        items.flat_map(|(noun, name, item)| addressed_sentences(item).into_iter().map(move |text| (noun, name, text)));
    let mut seen = BTreeSet::new();
    let plain = instructions.chain(sentences).filter(|quoted| seen.insert(*quoted));
    let quotation = |(subject_type, name, text)| Quotation {
        subject_type,
        subject_name: masker.safe(name),
        text: masker.safe(text),
        rule: None,
    };
    matched.chain(plain.map(quotation)).collect()
}
