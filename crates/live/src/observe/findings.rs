//! What the static rules find in what the server listed, and the text in it that speaks to the model.

use std::collections::BTreeSet;

use serde_json::json;

use super::metadata::addressed_sentences;
use super::observation::Observation;
use super::summary::Quotation;
use toolvet_core::doc::Document;
use toolvet_core::finding::{Family, Finding};
use toolvet_core::load::Gathered;
use toolvet_core::load::{self, Origin};

/// The static rules' view of the fetched package, of the first listing and of the last.
pub fn in_metadata(run: &Observation) -> Vec<Finding> {
    let (conversation, id) = (&run.record.conversation, &run.request.target.id);
    let listings = conversation.listings.first().into_iter().chain(conversation.listings.iter().skip(1).last());
    let of_listings = listings.map(|(_, lists)| {
        let catalog = json!({ "servers": { id: conversation.catalog_entry(lists) } });
        let document = Document::parse("tools-list.json", run.redactor.mask_value(&catalog).to_string().into())?;
        Ok(load::ParsedFile::new(document, Origin::Named))
    });
    let mut findings = run.source.package_findings.clone();
    for source in of_listings {
        let mut gathered = Gathered::default();
        match source {
            Ok(source) => gathered.parsed.push(source),
            Err(problem) => gathered.coverage.problems.push(problem),
        }
        let mut found = run.request.scanned(&gathered, "").findings;
        found.retain(|new| new.suppression.is_none() && findings.iter().all(|old| old.fingerprint != new.fingerprint));
        findings.extend(found);
    }
    findings
}

pub fn quotations(run: &Observation, findings: &[Finding]) -> Vec<Quotation> {
    let (redactor, conversation) = (run.redactor, &run.record.conversation);
    let matched = findings
        .iter()
        .filter(|finding| finding.rule.family().category == Family::POISONING.category)
        .filter_map(|finding| {
            let ((kind, name), text) = (finding.artifact.as_ref()?, finding.evidence.as_ref()?.excerpt.text().clone());
            Some(Quotation {
                subject_type: kind.noun(),
                subject_name: name.clone(),
                text,
                rule: Some(finding.rule.name.clone()),
            })
        });
    let instructions = conversation.handshake["instructions"].as_str().into_iter().flat_map(|text| text.split("\n\n"));
    let instructions = instructions
        .filter(|text| !text.trim().is_empty())
        .map(|text| ("server", run.request.target.id.as_str(), text));
    let items = conversation.listings.iter().flat_map(|(_, lists)| lists.items());
    let sentences =
        items.flat_map(|(noun, name, item)| addressed_sentences(item).into_iter().map(move |text| (noun, name, text)));
    let mut seen = BTreeSet::new();
    let plain = instructions.chain(sentences).filter(|quoted| seen.insert(*quoted));
    let quotation = |(subject_type, name, text)| Quotation {
        subject_type,
        subject_name: redactor.safe(name),
        text: redactor.safe(text),
        rule: None,
    };
    matched.chain(plain.map(quotation)).collect()
}
