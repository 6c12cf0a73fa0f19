//! One server, as an allow list names it.

use std::collections::BTreeMap;

use toolvet_core::doc::Node;
use toolvet_core::model::{ENV_KEYS, HEADER_KEYS, Inventory, Server};

#[derive(PartialEq)]
pub enum Identity {
    Command(Vec<String>),
    Url(String),
}

pub struct Entry<'d> {
    pub name: &'d str,
    pub identity: Identity,
    pub is_sse: bool,
    pub variables: BTreeMap<&'d str, &'d str>,
    pub headers: BTreeMap<&'d str, &'d str>,
    pub folder: Option<&'d str>,
    /// Those of its catalog that the entry does not switch off. `None` if nothing limits them.
    pub tools: Option<Vec<&'d str>>,
    pub excluded_tools: Vec<&'d str>,
}

impl<'d> Entry<'d> {
    pub fn of(server: &Server<'d>, inventory: &Inventory<'d>) -> Self {
        let (entry, words) = (server.artifact.node, server.written_words());
        let is_remote = server.guard().is_none() && server.launches.first().is_some_and(|it| it.line.is_empty());
        let table = |keys| entry.all(keys).flat_map(Node::members).map(|(key, it)| (key.text(), it.text())).collect();
        let names = |keys: &[&str]| entry.first_of(keys).map(|list| list.values().map(Node::text).collect::<Vec<_>>());

        let included = names(&["includeTools", "enabled_tools"]);
        let listed = inventory.parts(server).flat_map(Server::tools).map(|tool| tool.name);
        let listed = listed.filter(|name| included.as_ref().is_none_or(|included| included.contains(name))).collect();
        Self {
            name: server.id(),
            is_sse: server.transport == Some("sse")
                || (server.client == Some("Gemini CLI")
                    && entry.get("httpUrl").is_none()
                    && entry.get("type").is_none()),
            identity: if is_remote { Identity::Url(words.concat()) } else { Identity::Command(words) },
            variables: table(&ENV_KEYS),
            headers: table(&HEADER_KEYS),
            folder: entry.get("cwd").map(Node::text),
            tools: if inventory.parts(server).any(|part| part.has_catalog) { Some(listed) } else { included },
            excluded_tools: names(&["excludeTools", "disabledTools", "disabled_tools"]).unwrap_or_default(),
        }
    }

    pub fn words(&self) -> &[String] {
        match &self.identity {
            Identity::Command(words) => words,
            Identity::Url(url) => std::slice::from_ref(url),
        }
    }

    /// All that any list may print of it.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let names = self.variables.keys().chain(self.headers.keys()).chain(self.tools.iter().flatten());
        let others: Vec<&str> = names.chain(&self.excluded_tools).copied().chain(self.settings()).collect();
        self.words().iter().map(String::as_str).chain([self.name]).chain(others)
    }

    /// The values that only a list which also defines its servers has.
    pub fn settings(&self) -> impl Iterator<Item = &'d str> {
        self.variables.values().chain(self.headers.values()).copied().chain(self.folder)
    }
}
