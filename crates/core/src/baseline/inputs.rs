//! VS Code's `inputs`, whose defaults fill in a server's `${input:ID}`.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::doc::Node;
use crate::model::{Artifact, Inventory};

/// The members of an input that decide its value.
const DECIDING_KEYS: [&str; 4] = ["default", "options", "command", "args"];

/// By the root of their document and their id.
pub(super) struct Inputs<'d>(FxHashMap<(Node<'d>, &'d str), Vec<Node<'d>>>);

pub(super) struct UsedInput<'d> {
    pub id: &'d str,
    /// The values that decide it.
    pub values: Vec<Node<'d>>,
    /// The strings of the server that refer to it.
    pub references: Vec<Node<'d>>,
}

impl<'d> Inputs<'d> {
    /// They stand beside the list of servers, or beside a map that holds it.
    pub fn of(inventory: &Inventory<'d>) -> Self {
        let (mut by_id, mut seen) = (FxHashMap::<_, Vec<_>>::default(), FxHashSet::default());
        let holders = inventory.servers.iter().flat_map(|server| server.artifact.node.ancestors().skip(1));
        for holder in holders.filter(|holder| seen.insert(*holder)) {
            for input in holder.all(&["inputs", "mcp.inputs"]).flat_map(Node::items) {
                for id in input.all(&["id"]) {
                    by_id.entry((holder.document().root(), id.text())).or_default().extend(input.all(&DECIDING_KEYS));
                }
            }
        }
        by_id.retain(|_, values| !values.is_empty());
        Self(by_id)
    }

    pub fn used_by(&self, server: &Artifact<'d>) -> Vec<UsedInput<'d>> {
        if self.0.is_empty() || !server.is_configured {
            return Vec::new();
        }
        let mut references = BTreeMap::<&str, Vec<Node>>::new();
        for field in server.fields() {
            for (id, _) in field.text.split("${input:").skip(1).filter_map(|rest| rest.split_once('}')) {
                references.entry(id).or_default().push(field.node);
            }
        }
        let root = server.node.document().root();
        let used = |(id, references)| Some(UsedInput { id, values: self.0.get(&(root, id))?.clone(), references });
        references.into_iter().filter_map(used).collect()
    }
}
