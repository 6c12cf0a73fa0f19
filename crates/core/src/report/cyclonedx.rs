//! A CycloneDX 1.6 bill of materials. It has no serial number and no time, so the same input gives the same bytes.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::contents::Part;
use super::inventory::{PackageSummary, ServerSummary};
use super::purl::{purl, tag_and_digest};
use super::{Report, VERSION};
use crate::finding::Finding;
use crate::model::{ArtifactKind, Digest, Registry};
use crate::secret::Safe;

#[derive(Default)]
struct Bill<'r> {
    components: Vec<Value>,
    services: Vec<Value>,
    dependencies: Vec<Value>,
    /// The servers whose tools are not known.
    without_catalog: Vec<String>,
    /// How many things have asked for each reference.
    references: FxHashMap<String, usize>,
    /// By name, the file and the reference of each thing that can have an advisory.
    by_name: FxHashMap<&'r Safe, Vec<(&'r Safe, String)>>,
}

pub(super) fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let mut bill = Bill::default();
    for (index, server) in report.servers.iter().enumerate() {
        let contents = report.contents.as_ref().and_then(|contents| contents.servers.get(index));
        bill.server(server, contents.map(|it| it.line), contents.map_or(&[][..], |it| it.offers.as_slice()));
    }
    report.contents.iter().flat_map(|contents| &contents.others).for_each(|part| bill.other(part));

    let mut compositions = Vec::new();
    if !bill.without_catalog.is_empty() {
        compositions.push(json!({ "aggregate": "unknown", "dependencies": bill.without_catalog }));
    }
    if !report.coverage.problems.is_empty() || report.contents.is_none() {
        compositions.push(json!({ "aggregate": "incomplete" }));
    }
    let toolvet = json!({ "type": "application", "name": "toolvet", "version": VERSION });
    let subject = report.label.as_ref().map(|label| json!({ "type": "application", "name": label }));
    let document = json!({
        "bomFormat": "CycloneDX",
        "specVersion": "1.6",
        "version": 1,
        "metadata": present(json!({ "tools": { "components": [toolvet] }, "component": subject })),
        "vulnerabilities": bill.vulnerabilities(report),
        "components": bill.components,
        "services": bill.services,
        "dependencies": bill.dependencies,
        "compositions": compositions,
    });
    serde_json::to_writer_pretty(&mut *out, &document)?;
    writeln!(out)
}

impl<'r> Bill<'r> {
    fn reference(&mut self, wanted: String) -> String {
        // A `~` in a name is doubled, so that no name can spell the number of a namesake.
        let wanted = wanted.replace('~', "~~");
        let count = self.references.entry(wanted.clone()).or_default();
        *count += 1;
        if *count == 1 { wanted } else { format!("{wanted} ~{count}") }
    }

    fn server(&mut self, server: &'r ServerSummary, line: Option<usize>, offers: &[Part]) {
        let reference = self.reference(format!("server:{}", server.id));
        let mut facts = vec![("kind", "server".to_owned())];
        facts.extend(server.client.map(|client| ("client", client.to_owned())));
        facts.extend(server.transport.as_ref().map(|transport| ("transport", transport.to_string())));
        facts.extend(server.launch_digest.map(|digest| ("launch-digest", digest.to_string())));
        facts.extend(server.capabilities.iter().map(|capability| ("capability", capability.clone())));
        facts.extend(server.disabled.then(|| ("disabled", "true".to_owned())));
        facts.extend(server.guarded.then(|| ("guarded", "true".to_owned())));

        let mut needed = Vec::new();
        if server.packages.is_empty() && !server.urls.is_empty() {
            // An address with a variable or a mask in it is not one to the schema.
            let is_address = |url: &&Safe| iri_string::types::IriStr::new(url.as_str()).is_ok();
            let (endpoints, others): (Vec<&Safe>, Vec<&Safe>) = server.urls.iter().partition(is_address);
            facts.extend(others.iter().map(|url| ("url", url.to_string())));
            facts.push(("location", location(&server.file, line)));
            self.services.push(present(json!({
                "bom-ref": reference, "name": server.id, "version": server.version, "endpoints": endpoints,
                "properties": properties(facts),
            })));
        } else {
            facts.extend(server.urls.iter().map(|url| ("url", url.to_string())));
            let position = server.packages.iter().position(|package| !package.extra);
            let own = position.map(|position| &server.packages[position]);
            let kind = if own.is_some_and(|it| it.registry == Registry::Oci) { "container" } else { "application" };
            self.components.push(present(json!({
                "type": kind, "bom-ref": reference, "name": server.id,
                "version": own.map_or(server.version.as_ref(), pinned_version), "purl": own.and_then(purl),
                "hashes": own.and_then(image_digest).map(hashes), "evidence": evidence(&server.file, line),
                "properties": properties(facts),
            })));
            let others = server.packages.iter().enumerate().filter(|(at, _)| Some(*at) != position);
            needed = self.libraries(others.map(|(_, package)| package));
        }
        let provided: Vec<String> = offers.iter().map(|offer| self.offer(&server.id, offer)).collect();
        self.dependencies.push(json!({ "ref": reference, "dependsOn": needed, "provides": provided }));
        self.without_catalog.extend((!server.has_catalog).then(|| reference.clone()));
        self.by_name.entry(&server.id).or_default().push((&server.file, reference));
    }

    /// A service has neither hashes nor evidence, so those are properties.
    fn offer(&mut self, server: &Safe, offer: &Part) -> String {
        let reference = self.reference(format!("{}:{server}/{}", kind_name(offer.kind), offer.name));
        let place = location(&offer.file, Some(offer.line));
        let facts = vec![("kind", kind_name(offer.kind)), ("digest", offer.digest.clone()), ("location", place)];
        self.services.push(
            json!({ "bom-ref": reference, "group": server, "name": offer.name, "properties": properties(facts) }),
        );
        reference
    }

    fn other(&mut self, part: &'r Part) {
        let reference = self.reference(format!("{}:{}", kind_name(part.kind), part.name));
        // A plugin is its package; a hook only runs some.
        let own = part.packages.first().filter(|_| part.kind == ArtifactKind::Plugin);
        self.components.push(present(json!({
            "type": if part.kind.is_setting() { "application" } else { "file" }, "bom-ref": reference,
            "name": part.name, "version": own.and_then(pinned_version), "purl": own.and_then(purl),
            "hashes": part.digest.parse().ok().map(hashes), "evidence": evidence(&part.file, Some(part.line)),
            "properties": properties(vec![("kind", kind_name(part.kind))]),
        })));
        let needed = self.libraries(part.packages.iter().skip(usize::from(own.is_some())));
        self.dependencies.extend((!needed.is_empty()).then(|| json!({ "ref": reference, "dependsOn": needed })));
        self.by_name.entry(&part.name).or_default().push((&part.file, reference));
    }

    fn libraries<'p>(&mut self, packages: impl Iterator<Item = &'p PackageSummary>) -> Vec<String> {
        let add = |package: &PackageSummary| {
            let reference = self.reference(format!("package:{}/{}", package.registry.name(), package.name));
            self.components.push(present(json!({
                "type": "library", "bom-ref": reference, "name": package.name, "version": pinned_version(package),
                "purl": purl(package), "hashes": image_digest(package).map(hashes),
            })));
            reference
        };
        packages.map(add).collect()
    }

    /// Of several with the finding's name, those in its file. A catalog's finding is about all of them.
    fn affected_by(&self, finding: &Finding) -> Vec<&str> {
        let name = finding.artifact.as_ref().map(|(_, name)| name);
        let named = name.and_then(|name| self.by_name.get(name)).map_or(&[][..], Vec::as_slice);
        let is_in_its_file = named.iter().any(|(file, _)| **file == finding.file);
        let meant = named.iter().filter(|(file, _)| !is_in_its_file || **file == finding.file);
        meant.map(|(_, reference)| reference.as_str()).collect()
    }

    fn vulnerabilities(&self, report: &Report) -> Vec<Value> {
        let mut flaws = BTreeMap::<_, (&Finding, BTreeSet<&str>)>::new();
        for finding in &report.findings {
            if let Some(id) = &finding.advisory_id {
                let key = (id.as_str(), finding.suppression.as_ref().filter(|_| !finding.is_known));
                flaws.entry(key).or_insert((finding, BTreeSet::new())).1.extend(self.affected_by(finding));
            }
        }
        let vulnerability =
            |((id, suppression), (finding, affected)): ((_, Option<&Safe>), (&Finding, BTreeSet<_>))| {
                let id: &str = id;
                present(json!({
                    "id": id, "description": finding.message,
                    "detail": finding.notes.iter().map(Safe::as_str).collect::<Vec<_>>().join("; "),
                    "ratings": [{ "severity": finding.severity.name() }],
                    "analysis": suppression.map(|reason| json!({ "detail": format!("Suppressed: {reason}") })),
                    "affects": affected.iter().map(|reference: &&str| json!({ "ref": reference })).collect::<Value>(),
                }))
            };
        flaws.into_iter().map(vulnerability).collect()
    }
}

/// Without the members that are null.
fn present(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|members| members.retain(|_, value| !value.is_null()));
    object
}

fn kind_name(kind: ArtifactKind) -> String {
    kind.noun().replace(' ', "-")
}

fn properties(facts: Vec<(&str, String)>) -> Value {
    facts.into_iter().map(|(name, value)| json!({ "name": format!("toolvet:{name}"), "value": value })).collect()
}

fn pinned_version(package: &PackageSummary) -> Option<&Safe> {
    package.version.as_ref().filter(|_| package.pinned)
}

fn image_digest(package: &PackageSummary) -> Option<Digest> {
    let version = package.version.as_ref().filter(|_| package.registry == Registry::Oci)?;
    tag_and_digest(version.as_str()).1?.strip_prefix("sha256:")?.parse().ok()
}

fn hashes(digest: Digest) -> Value {
    json!([{ "alg": "SHA-256", "content": digest }])
}

fn evidence(file: &Safe, line: Option<usize>) -> Value {
    json!({ "occurrences": [present(json!({ "location": file, "line": line }))] })
}

fn location(file: &Safe, line: Option<usize>) -> String {
    line.map_or_else(|| file.to_string(), |line| format!("{file}:{line}"))
}
