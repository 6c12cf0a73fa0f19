//! Names a place in a document in a way that outlives an edit, which a [`Node`] does not.

use crate::doc::Node;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Key(String),
    Index(usize),
}

/// The way down from the root, which is the default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route(pub(super) Vec<Step>);

impl Route {
    /// For a key, the route to its value.
    pub fn to(node: Node) -> Self {
        let step = |node: Node| match node.key() {
            Some(key) => Some(Step::Key(key.text().into())),
            None => node.parent()?.items().position(|item| item == node).map(Step::Index),
        };
        let mut steps: Vec<Step> = node.value().ancestors().filter_map(step).collect();
        steps.reverse();
        Self(steps)
    }

    pub fn key(&self, key: &str) -> Self {
        self.then(Step::Key(key.into()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    fn then(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }
}
