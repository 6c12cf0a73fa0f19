//! The facts of one source folder, as its readers add them.

use crate::doc::Node;
use crate::model::{Fact, Topic};
use crate::secret::{Safe, names_a_secret};

#[derive(Default)]
pub(super) struct Facts {
    pub all: Vec<Fact>,
    seen: rustc_hash::FxHashSet<(bool, Safe)>,
}

impl Facts {
    pub fn add(&mut self, topic: Topic, value: &str, at: Node) {
        self.push(topic, value, None, at);
    }

    pub fn copy(&mut self, topic: Topic, node: Option<Node>) {
        node.into_iter().for_each(|node| self.add(topic, node.text(), node));
    }

    pub fn transport(&mut self, name: &str, at: Node) {
        let name = name.to_ascii_lowercase();
        self.add(Topic::Transport, if name.contains("http") { "streamable-http" } else { &name }, at);
    }

    /// Only the name is kept: a value beside it may be a secret.
    pub fn variable(&mut self, name: &str, is_secret: bool, required: Option<bool>, at: Node) {
        let topic = if is_secret || names_a_secret(name) { Topic::Credential } else { Topic::Variable };
        self.push(topic, name, required, at);
    }

    pub fn host_of(&mut self, address: &str, at: Node) {
        if let Some(host) = url::Url::parse(address).ok().as_ref().and_then(url::Url::host_str) {
            self.add(Topic::Host, host, at);
        }
    }

    fn push(&mut self, topic: Topic, value: &str, required: Option<bool>, at: Node) {
        let (document, value) = (at.document(), Safe::new(value.trim()));
        // What a manifest marks as secret is not a plain variable when the README names it again.
        let is_setting = matches!(topic, Topic::Variable | Topic::Credential);
        if !value.as_str().is_empty() && self.seen.insert((is_setting, value.clone())) {
            let line = document.region(at.span()).start.line;
            self.all.push(Fact { topic, value, required, file: Safe::new(document.name()), line });
        }
    }

    pub fn values(&self, topic: Topic) -> impl Iterator<Item = &str> {
        self.all.iter().filter(move |fact| fact.topic == topic).map(|fact| fact.value.as_str())
    }
}
