//! Servers and artifacts as a report lists them.

use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::doc::Node;
use crate::finding::Hit;
use crate::model::{Artifact, ArtifactKind, Digest, Inventory, Launch, Package, Registry, Server};
use crate::secret::{Context, Redactor, Safe};

pub(super) const MAX_NAME_LEN: usize = 200;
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
    /// Whether its entry starts `toolvet guard`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub guarded: bool,
    /// Whether the scan saw what it advertises, and not only how it starts.
    pub has_catalog: bool,
    pub capabilities: BTreeSet<String>,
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
    /// Whether it is only installed beside the server.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub extra: bool,
}

#[derive(Serialize)]
pub struct ArtifactSummary {
    #[serde(skip)]
    pub kind: ArtifactKind,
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

impl PackageSummary {
    pub(super) fn all_of(launches: &[Launch], redactor: &Redactor) -> Vec<Self> {
        let packages = launches.iter().flat_map(|launch| launch.packages.iter().map(move |package| (launch, package)));
        packages.map(|(launch, it)| Self::of(it, launch.extra_packages.contains(&it.name), redactor)).collect()
    }

    fn of(package: &Package, extra: bool, redactor: &Redactor) -> Self {
        Self {
            registry: package.registry,
            name: as_setting(&package.name, redactor),
            version: package.version.as_deref().map(|version| as_setting(version, redactor)),
            pinned: package.is_pinned,
            extra,
        }
    }
}

pub(super) fn as_setting(text: &str, redactor: &Redactor) -> Safe {
    redactor.shortened(&redactor.mask(text, Context { label: None, is_setting: true }), MAX_NAME_LEN)
}

fn shown(node: Option<Node>, chars: usize, redactor: &Redactor) -> Option<Safe> {
    node.map(Node::text).filter(|text| !text.is_empty()).map(|text| redactor.shortened(text, chars))
}

/// A catalog that joined a configured server is counted with it, and not listed again.
pub fn summarise_servers(inventory: &Inventory, hits: &[Hit], redactor: &Redactor) -> Vec<ServerSummary> {
    let mut capabilities = FxHashMap::<Node, Vec<String>>::default();
    for hit in hits {
        if let Some(capability) = hit.rule.capability.as_deref() {
            capabilities.entry(hit.artifact.node).or_default().push(capability.into());
        }
    }
    let summarise = |server: &Server| {
        let parts = inventory.parts(server);
        let advertised =
            |keys: &[&str]| shown(parts.clone().find_map(|part| part.advertised(keys)), MAX_NAME_LEN, redactor);
        let count = |kind| parts.clone().flat_map(|part| &part.offers).filter(|artifact| artifact.kind == kind).count();
        let artifacts = parts.clone().flat_map(Server::artifacts);
        let root_protocol = || shown(server.artifact.node.document().root().get("protocolVersion"), 40, redactor);
        ServerSummary {
            id: redactor.shortened(server.id(), MAX_NAME_LEN),
            name: advertised(&["name", "title"]),
            version: advertised(&["version"]),
            transport: server.transport.map(|transport| redactor.shortened(transport, 40)),
            protocol_version: advertised(&["protocolVersion", "protocol_version"])
                .or_else(|| (inventory.servers.len() == 1).then(root_protocol)?),
            tool_count: count(ArtifactKind::Tool),
            prompt_count: count(ArtifactKind::Prompt),
            resource_count: count(ArtifactKind::Resource),
            resource_template_count: count(ArtifactKind::Template),
            file: redactor.file_name(server.file()),
            scope: redactor.safe(&server.scope),
            client: server.client,
            disabled: server.is_disabled,
            guarded: server.guard().is_some(),
            has_catalog: parts.clone().any(|part| part.has_catalog || !part.artifact.is_configured),
            capabilities: artifacts
                .filter_map(|artifact| capabilities.get(&artifact.node))
                .flatten()
                .cloned()
                .collect(),
            packages: PackageSummary::all_of(&server.launches, redactor),
            launch_digest: server.launches.iter().find_map(Launch::digests).map(|[current, _]| current),
            urls: server
                .launches
                .iter()
                .flat_map(|launch| launch.endpoints())
                .map(|url| as_setting(&url.text, redactor))
                .collect(),
        }
    };
    inventory.servers.par_iter().filter(|server| !server.is_joined).map(summarise).collect()
}

pub fn summarise_artifacts(inventory: &Inventory, redactor: &Redactor) -> Vec<ArtifactSummary> {
    let summarise = |artifact: &Artifact, server_id: &Safe| {
        let (uri, description) = (artifact.uri(), artifact.description.map(Node::text).filter(|text| !text.is_empty()));
        let uri_if = |kind| shown(uri.filter(|_| artifact.kind == kind), 500, redactor);
        ArtifactSummary {
            kind: artifact.kind,
            server_id: server_id.clone(),
            name: redactor.shortened_field(artifact.name, MAX_NAME_LEN),
            title: shown(artifact.title, MAX_NAME_LEN, redactor),
            description_excerpt: description.map(|text| redactor.shortened_field(text, DESCRIPTION_EXCERPT)),
            argument_count: (artifact.kind == ArtifactKind::Prompt)
                .then(|| artifact.node.get("arguments").map_or(0, Node::count)),
            uri: uri_if(ArtifactKind::Resource),
            uri_template: uri_if(ArtifactKind::Template),
            mime_type: shown(
                uri.and_then(|_| artifact.node.first_of(&["mimeType", "mime_type"])),
                MAX_NAME_LEN,
                redactor,
            ),
        }
    };
    let ids: Vec<Safe> =
        inventory.servers.par_iter().map(|server| redactor.shortened(server.id(), MAX_NAME_LEN)).collect();
    let mut artifacts = Vec::with_capacity(inventory.servers.iter().map(|server| server.offers.len()).sum());
    for (server, id) in inventory.servers.iter().zip(&ids) {
        artifacts.extend(server.offers.iter().map(|artifact| (artifact, id)));
    }
    artifacts.into_par_iter().map(|(artifact, id)| summarise(artifact, id)).collect()
}
