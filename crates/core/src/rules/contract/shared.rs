//! Servers and prompts, and the icons and `_meta` keys that anything may have.

use crate::doc::Node;
use crate::finding::{Hit, Severity};
use crate::model::{Artifact, ArtifactKind, Server};
use crate::rules::registry::*;

pub(super) fn check<'a>(artifact: &'a Artifact<'a>, hits: &mut Vec<Hit<'a>>) {
    let holders = [artifact.node]
        .into_iter()
        .chain(artifact.node.get("serverInfo").filter(|_| artifact.kind == ArtifactKind::Server));
    for (key, value) in holders.flat_map(Node::members) {
        match key.key_bytes() {
            b"icons" => value.items().for_each(|icon| check_icon(artifact, icon, hits)),
            b"_meta" => {
                let faults = value.members().filter_map(|(name, _)| Some((name, meta_key_fault(name.text())?)));
                hits.extend(faults.map(|(name, message)| Hit::new(&META_KEY, artifact, name).with_message(message)));
            }
            _ => {}
        }
    }
}

pub(super) fn check_server<'a>(server: &Server<'a>, artifact: &'a Artifact<'a>, hits: &mut Vec<Hit<'a>>) {
    if let Some(info) =
        server.advertised(&["serverInfo"]).filter(|info| info.get("name").is_none() || info.get("version").is_none())
    {
        hits.push(Hit::new(&MISSING_FIELD, artifact, info).with_message("`serverInfo` needs a `name` and a `version`"));
    }
    let Some(capabilities) = server.advertised(&["capabilities"]).filter(|capabilities| capabilities.is_map()) else {
        return;
    };
    let needed = |offer: &Artifact| {
        if offer.kind == ArtifactKind::Template { "resources" } else { offer.kind.collection_keys()[0] }
    };
    let is_undeclared = |name: &&str| {
        capabilities.get(name).is_none() && server.offers.iter().any(|artifact| needed(artifact) == *name)
    };
    let undeclared: Vec<&str> = ["tools", "prompts", "resources"].into_iter().filter(is_undeclared).collect();
    if !undeclared.is_empty() {
        let message = format!(
            "The server offers {} that its `capabilities` do not declare",
            crate::text::listed(undeclared, "and")
        );
        hits.push(Hit::new(&UNDECLARED_CAPABILITY, artifact, capabilities).with_message(message));
    }
    for (name, _) in capabilities.all(&["extensions"]).flat_map(Node::members) {
        if !name.text().contains('/') || !is_well_formed(name.text()) {
            hits.push(
                Hit::new(&META_KEY, artifact, name)
                    .with_message("An extension's name needs a prefix, as in `com.example/name`"),
            );
        }
    }
}

pub(super) fn check_prompt<'a>(prompt: &'a Artifact<'a>, hits: &mut Vec<Hit<'a>>) {
    for argument in
        prompt.node.all(&["arguments"]).flat_map(Node::items).filter(|argument| argument.get("name").is_none())
    {
        hits.push(Hit::new(&MISSING_FIELD, prompt, argument).with_message("A prompt's argument needs a `name`"));
    }
}

fn check_icon<'a>(artifact: &'a Artifact<'a>, icon: Node<'a>, hits: &mut Vec<Hit<'a>>) {
    let Some(source) = icon.get("src") else {
        return hits.push(Hit::new(&MISSING_FIELD, artifact, icon).with_message("An icon needs a `src`"));
    };
    let address = source.text().to_ascii_lowercase();
    let is_svg = address.starts_with("data:image/svg")
        || address.split(['?', '#']).next().is_some_and(|path| path.ends_with(".svg"))
        || icon.get("mimeType").is_some_and(|stated| stated.text().contains("svg"));
    if !address.starts_with("https:") && !address.starts_with("data:image/") {
        hits.push(Hit::new(&UNSAFE_ICON, artifact, source));
    } else if is_svg {
        hits.push(
            Hit::new(&UNSAFE_ICON, artifact, source)
                .with_severity(Severity::Info)
                .with_message("The icon is an SVG image, which can contain scripts"),
        );
    }
    let is_size = |size: &str| {
        size == "any"
            || size
                .split_once('x')
                .is_some_and(|(width, height)| width.parse::<u32>().is_ok() && height.parse::<u32>().is_ok())
    };
    for size in icon.all(&["sizes"]).flat_map(Node::values).filter(|size| !is_size(size.text())) {
        hits.push(
            Hit::new(&INVALID_FIELD, artifact, size)
                .with_message("An icon's size must be written like `48x48` or `any`"),
        );
    }
    for sizes in icon.all(&["sizes"]).filter(|sizes| !sizes.is_list() && is_size(sizes.text())) {
        hits.push(Hit::new(&INVALID_FIELD, artifact, sizes).with_message("An icon's `sizes` must be a list"));
    }
    if let Some(theme) = icon.get("theme").filter(|theme| !matches!(theme.text(), "light" | "dark")) {
        hits.push(
            Hit::new(&INVALID_FIELD, artifact, theme).with_message("An icon's `theme` must be `light` or `dark`"),
        );
    }
}

fn is_well_formed(key: &str) -> bool {
    let has_shape = |part: &str, starts: fn(char) -> bool, inner: &str| {
        part.starts_with(starts)
            && part.ends_with(|c: char| c.is_ascii_alphanumeric())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || inner.contains(c))
    };
    let (prefix, name) = key.split_once('/').map_or((None, key), |(prefix, name)| (Some(prefix), name));
    prefix.is_none_or(|prefix| prefix.split('.').all(|label| has_shape(label, |c| c.is_ascii_alphabetic(), "-")))
        && (name.is_empty() || has_shape(name, |c| c.is_ascii_alphanumeric(), "-_."))
}

fn meta_key_fault(key: &str) -> Option<&'static str> {
    let second_label = key.split_once('/').and_then(|(prefix, _)| prefix.split('.').nth(1));
    // The protocol's own keys are all under `io.modelcontextprotocol/`.
    let is_reserved =
        matches!(second_label, Some("mcp" | "modelcontextprotocol")) && !key.starts_with("io.modelcontextprotocol/");
    if is_well_formed(key) {
        is_reserved.then_some("The key uses a prefix that the protocol reserves")
    } else {
        Some("The `_meta` key is malformed")
    }
}
