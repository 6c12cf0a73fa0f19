//! Facts from `server.json`, `manifest.json`, `package.json` and `pyproject.toml`.

use super::facts::Facts;
use crate::doc::Node;
use crate::load::keys::{REGISTRY_KEYS, is_bundle, is_manifest};
use crate::model::Topic;

fn identity(holder: Node, facts: &mut Facts) {
    facts.copy(Topic::Name, holder.get("name"));
    facts.copy(Topic::Version, holder.get("version"));
}

fn is_set(holder: Node, keys: &[&str]) -> bool {
    holder.all(keys).any(|flag| flag.as_bool() == Some(true))
}

pub(super) fn registry_entry(root: Node, facts: &mut Facts) {
    if !is_manifest(root) {
        return;
    }
    identity(root, facts);
    for entry in root.all(&["packages", "remotes"]).flat_map(Node::items) {
        if let Some(name) = entry.first_of(&["identifier", "name"]) {
            let registry = entry.first_of(&REGISTRY_KEYS).map_or("", Node::text);
            let version = entry.get("version").map_or(String::new(), |version| format!("@{}", version.text()));
            facts.add(Topic::Install, &format!("{registry} {}{version}", name.text()), name);
        }
        let transport = entry.get("transport").unwrap_or(entry);
        transport.all(&["type", "transport_type"]).for_each(|kind| facts.transport(kind.text(), kind));
        entry.all(&["url"]).for_each(|url| facts.host_of(url.text(), url));
        let inputs = entry.all(&["environmentVariables", "environment_variables", "headers"]).flat_map(Node::items);
        for (input, name) in inputs.filter_map(|input| Some((input, input.get("name")?))) {
            let required = is_set(input, &["isRequired", "is_required"]);
            facts.variable(name.text(), is_set(input, &["isSecret", "is_secret"]), Some(required), name);
        }
    }
}

pub(super) fn bundle(root: Node, facts: &mut Facts) {
    let Some(server) = root.get("server").filter(|_| is_bundle(root)) else { return };
    identity(root, facts);
    facts.transport("stdio", server);
    facts.add(Topic::Install, &format!("MCP bundle ({})", server.get("type").map_or("binary", Node::text)), server);
    let variables: Vec<_> =
        server.all(&["mcp_config"]).flat_map(|config| config.all(&["env"])).flat_map(Node::members).collect();
    let mut set_by_user = rustc_hash::FxHashMap::default();
    for (name, value) in &variables {
        let setting = value.text().split_once("${user_config.").and_then(|(_, rest)| rest.split_once('}'));
        set_by_user.extend(setting.map(|(setting, _)| (setting, *name)));
    }
    for (key, setting) in root.all(&["user_config"]).flat_map(Node::members) {
        let name = set_by_user.get(key.text()).unwrap_or(&key).text();
        facts.variable(name, is_set(setting, &["sensitive"]), Some(is_set(setting, &["required"])), key);
        if let Some(kind @ ("directory" | "file")) = setting.get("type").map(Node::text) {
            let defaults: Vec<&str> = setting.all(&["default"]).flat_map(Node::values).map(Node::text).collect();
            let default =
                if defaults.is_empty() { String::new() } else { format!(", by default {}", defaults.join(", ")) };
            facts.add(Topic::Permission, &format!("the {kind} set as {}{default}", key.text()), key);
        }
    }
    variables.iter().for_each(|(name, _)| facts.variable(name.text(), false, None, *name));
    permissions(root, facts);
}

pub(super) fn npm_package(root: Node, facts: &mut Facts) {
    identity(root, facts);
    if let Some(name) = root.get("name").filter(|_| !is_set(root, &["private"])) {
        let runner = if root.get("bin").is_some() { "npx" } else { "npm install" };
        facts.add(Topic::Install, &format!("{runner} {}", name.text()), name);
    }
    for script in root.all(&["scripts"]).flat_map(|scripts| scripts.all(&["preinstall", "install", "postinstall"])) {
        facts.add(Topic::InstallScript, &format!("{}: {}", script.key_text(), script.text()), script);
    }
    permissions(root, facts);
}

pub(super) fn python_project(root: Node, facts: &mut Facts) {
    let tools = root.get("tool");
    if let Some(project) = root.get("project").or(tools.and_then(|tools| tools.get("poetry"))) {
        identity(project, facts);
        if let Some(name) = project.get("name") {
            let runner = if project.get("scripts").is_some() { "uvx" } else { "pip install" };
            facts.add(Topic::Install, &format!("{runner} {}", name.text()), name);
        }
    }
    tools.into_iter().for_each(|tools| permissions(tools, facts));
}

/// No standard has a field for these; `polygraph.egress` is the one convention in use for hosts.
fn permissions(holder: Node, facts: &mut Facts) {
    for host in holder.all(&["polygraph"]).flat_map(|section| section.all(&["egress"])).flat_map(Node::values) {
        facts.add(Topic::Host, host.text(), host);
    }
    for permission in holder.all(&["permissions"]).flat_map(Node::values) {
        let values: Vec<&str> = permission.values().map(Node::text).collect();
        let name =
            permission.key().filter(|_| permission.parent().is_some_and(|list| list.key_text() == "permissions"));
        let name = name.map_or(String::new(), |name| format!("{}: ", name.text()));
        facts.add(Topic::Permission, &format!("{name}{}", values.join(", ")), permission);
    }
}
