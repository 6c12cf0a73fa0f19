//! Follows the route of a key.

use crate::doc::{Kind, Node};

/// Every value at this route, in each copy of a repeated key.
pub(super) fn follow<'d>(node: Node<'d>, route: &str) -> Vec<Node<'d>> {
    if route.is_empty() {
        return Vec::from_iter(Some(node).filter(|node| node.kind() != Kind::Null));
    }
    let step = |value: Node<'d>| Some(follow(value, after(route, value.key_text())?));
    node.values().filter(|_| node.is_container()).filter_map(step).flatten().collect()
}

/// What is left of the route below a key, which may stand for several of its steps.
fn after<'r>(route: &'r str, key: &str) -> Option<&'r str> {
    if let Some(rest) = route.strip_prefix('*') {
        return Some(rest.trim_start_matches('.'));
    }
    key.split('.').try_fold(route, |rest, name| {
        let (step, rest) = rest.split_once('.').unwrap_or((rest, ""));
        (!step.is_empty() && (step == name || step == "*")).then_some(rest)
    })
}
