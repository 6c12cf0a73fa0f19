//! Servers and artifacts as a report lists them.

use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::doc::Node;
use crate::finding::Hit;
use crate::model::{Digest, Inventory, Launch, Registry, Server, Subject, SubjectKind};
use crate::secret::{Context, Redactor, Safe};
use crate::text::warm;

const LONGEST_NAME: usize = 200;
const DESCRIPTION_EXCERPT: usize = 160;

#[derive(Serialize)]
pub struct ServerSummary {
    pub id: Safe,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Safe>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<Safe>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transport: Option<Safe>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub protocol_version: Option<Safe>,
    pub tool_count: usize,
    pub prompt_count: usize,
    pub resource_count: usize,
    pub resource_template_count: usize,
    pub file: Safe,
    pub scope: Safe,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client: Option<&'static str>,
    pub disabled: bool,
    /// Whether the scan saw what it advertises, and not only how it starts.
    pub has_catalog: bool,
    pub capabilities: BTreeSet<&'static str>,
    pub packages: Vec<PackageSummary>,
    pub urls: Vec<Safe>,
    /// What a catalog of this server records, to notice when the launch line changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub launch_digest: Option<Digest>,
}

#[derive(Serialize)]
pub struct PackageSummary {
    pub registry: Registry,
    pub name: Safe,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<Safe>,
    pub pinned: bool,
}

#[derive(Serialize)]
pub struct ArtifactSummary {
    #[serde(skip)]
    pub kind: SubjectKind,
    pub server_id: Safe,
    pub name: Safe,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<Safe>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description_excerpt: Option<Safe>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub argument_count: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uri: Option<Safe>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uri_template: Option<Safe>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mime_type: Option<Safe>,
}

fn shown(node: Option<Node>, chars: usize, redactor: &Redactor) -> Option<Safe> {
    node.map(Node::text).filter(|text| !text.is_empty()).map(|text| redactor.shortened(text, chars))
}

/// A catalog that joined a configured server is counted with it, and not listed again.
pub fn summarise_servers(inventory: &Inventory, hits: &[Hit], redactor: &Redactor) -> Vec<ServerSummary> {
    let mut capabilities = FxHashMap::<Node, Vec<&'static str>>::default();
    for hit in hits {
        if let Some(capability) = hit.rule.capability {
            capabilities.entry(hit.subject.node).or_default().push(capability);
        }
    }
    let summarise = |server: &Server| {
        let parts = inventory.parts(server);
        let advertised =
            |keys: &[&str]| shown(parts.clone().find_map(|part| part.advertised(keys)), LONGEST_NAME, redactor);
        let count =
            |kind| parts.clone().flat_map(|part| &part.artifacts).filter(|artifact| artifact.kind == kind).count();
        let setting = |text: &str| {
            redactor.shortened(&redactor.mask(text, Context { label: None, is_setting: true }), LONGEST_NAME)
        };
        let subjects = parts.clone().flat_map(Server::subjects);
        let packages = server.launches.iter().flat_map(|launch| &launch.packages).map(|package| PackageSummary {
            registry: package.registry,
            name: setting(&package.name),
            version: package.version.as_deref().map(setting),
            pinned: package.is_pinned,
        });
        let root_protocol = || shown(server.subject.node.document().root().get("protocolVersion"), 40, redactor);
        ServerSummary {
            id: redactor.shortened(server.id(), LONGEST_NAME),
            name: advertised(&["name", "title"]),
            version: advertised(&["version"]),
            transport: server.transport.map(|transport| redactor.shortened(transport, 40)),
            protocol_version: advertised(&["protocolVersion", "protocol_version"])
                .or_else(|| (inventory.servers.len() == 1).then(root_protocol)?),
            tool_count: count(SubjectKind::Tool),
            prompt_count: count(SubjectKind::Prompt),
            resource_count: count(SubjectKind::Resource),
            resource_template_count: count(SubjectKind::Template),
            file: redactor.safe(server.file()),
            scope: redactor.safe(&server.scope),
            client: server.client,
            disabled: server.is_disabled,
            has_catalog: parts.clone().any(|part| part.has_catalog || !part.subject.is_configured),
            capabilities: subjects.filter_map(|subject| capabilities.get(&subject.node)).flatten().copied().collect(),
            packages: packages.collect(),
            launch_digest: server.launches.iter().find_map(Launch::digests).map(|[current, _]| current),
            urls: server.launches.iter().flat_map(|launch| launch.endpoints()).map(|url| setting(&url.text)).collect(),
        }
    };
    inventory.servers.par_iter().filter(|server| !server.is_joined).map(summarise).collect()
}

pub fn summarise_artifacts(inventory: &Inventory, redactor: &Redactor) -> Vec<ArtifactSummary> {
    let summarise = |artifact: &Subject, server_id: &Safe| {
        let uri = artifact.uri();
        let uri_if = |kind| shown(uri.filter(|_| artifact.kind == kind), 500, redactor);
        ArtifactSummary {
            kind: artifact.kind,
            server_id: server_id.clone(),
            name: redactor.shortened(artifact.name, LONGEST_NAME),
            title: shown(artifact.title, LONGEST_NAME, redactor),
            description_excerpt: shown(artifact.description, DESCRIPTION_EXCERPT, redactor),
            argument_count: (artifact.kind == SubjectKind::Prompt)
                .then(|| artifact.node.get("arguments").map_or(0, Node::count)),
            uri: uri_if(SubjectKind::Resource),
            uri_template: uri_if(SubjectKind::Template),
            mime_type: shown(
                uri.and_then(|_| artifact.node.first_of(&["mimeType", "mime_type"])),
                LONGEST_NAME,
                redactor,
            ),
        }
    };
    let ids: Vec<Safe> =
        inventory.servers.par_iter().map(|server| redactor.shortened(server.id(), LONGEST_NAME)).collect();
    let mut artifacts = Vec::with_capacity(inventory.servers.iter().map(|server| server.artifacts.len()).sum());
    for (server, id) in inventory.servers.iter().zip(&ids) {
        artifacts.extend(server.artifacts.iter().map(|artifact| (artifact, id)));
    }
    let summarise_at = |index: usize| {
        const AHEAD: usize = 64;
        if index.is_multiple_of(AHEAD) {
            let next = artifacts[index..].iter().take(AHEAD);
            warm(next.flat_map(|(artifact, _)| [artifact.name, artifact.description.map_or("", Node::text)]));
        }
        summarise(artifacts[index].0, artifacts[index].1)
    };
    (0..artifacts.len()).into_par_iter().map(summarise_at).collect()
}
