//! Notices of what a setting permits, redirects or loads.

use url::{Host, Url};

use crate::finding::{Hit, Severity};
use crate::model::{ArtifactKind, Reach, Setting};
use crate::rules::registry::{BROAD_PERMISSION, LOADER_VARIABLE, MODEL_REDIRECTED, SAFEGUARD_OFF};
use crate::text::quoted;

/// Where clients send their requests unless they are told otherwise.
const VENDOR_HOSTS: [&str; 5] = [
    "api.anthropic.com",
    "api.openai.com",
    "chatgpt.com",
    "generativelanguage.googleapis.com",
    "aiplatform.googleapis.com",
];

pub(super) fn permission<'a>(setting: &'a Setting<'a>, reach: Reach, what: &str) -> Option<Hit<'a>> {
    let (rule, severity) = match reach {
        _ if setting.is_in_skill => return None,
        Reach::Narrow => return None,
        Reach::Broad => (&BROAD_PERMISSION, Severity::Low),
        Reach::Blanket => (&BROAD_PERMISSION, Severity::Medium),
        Reach::SafeguardOff => (&SAFEGUARD_OFF, Severity::Medium),
    };
    Some(Hit::on_name(rule, &setting.artifact).with_severity(severity).with_message(format!("The agent may {what}")))
}

pub(super) fn redirection<'a>(setting: &'a Setting<'a>, what: &str) -> Option<Hit<'a>> {
    let (artifact, name) = (&setting.artifact, quoted(setting.artifact.name));
    let hit = Hit::on_name(&MODEL_REDIRECTED, artifact);
    if artifact.kind != ArtifactKind::ModelEndpoint {
        return Some(hit.with_message(format!("{name} changes {what}")));
    }
    let url = Url::parse(artifact.node.text().trim()).ok();
    let is_encrypted = url.as_ref().is_some_and(|url| url.scheme() == "https");
    let is_local = match url.as_ref().and_then(Url::host) {
        Some(Host::Domain(host)) if is_encrypted && VENDOR_HOSTS.contains(&host) => return None,
        Some(Host::Domain(host)) => host == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    };
    let (place, severity) = if is_local { ("a local port", Severity::Low) } else { ("another host", Severity::Medium) };
    Some(hit.with_severity(severity).with_message(format!("{name} sends the agent's requests to {place}")))
}

pub(super) fn loader<'a>(setting: &'a Setting<'a>) -> Hit<'a> {
    let message = format!("{} adds code to the programs that the client starts", quoted(setting.artifact.name));
    Hit::on_name(&LOADER_VARIABLE, &setting.artifact).with_message(message)
}
