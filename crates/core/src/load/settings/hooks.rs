//! Hooks. Clients nest them in different ways and add events all the time, so any map that holds a command is one.

use super::commands::has_command;
use super::reader::Reader;
use crate::doc::Node;
use crate::model::{ArtifactKind, Effect, Launch, Trigger, Word};

/// The types of handler that start no program.
const OTHER_TYPES: [&str; 6] = ["http", "prompt", "agent", "askAgent", "mcp_tool", "command"];
/// Members of a handler that hold its own data, and no further hooks.
#[rustfmt::skip]
const DATA_KEYS: [&str; 12] = [
    "action", "then", "when", "env", "args", "headers", "input", "allowedEnvVars", "windows", "linux", "osx", "command",
];
const NOT_EVENTS: [&str; 6] = ["$schema", "description", "version", "name", "comment", "matcher"];

impl<'d> Reader<'_, 'd> {
    pub(super) fn hooks(&mut self, node: Node<'d>) {
        self.hooks_below(node, None, &[]);
    }

    fn hooks_below(&mut self, node: Node<'d>, event: Option<&'d str>, matchers: &[Node<'d>]) {
        if node.is_list() {
            return node.items().for_each(|item| self.hooks_below(item, event, matchers));
        }
        if !node.is_map() {
            return event.filter(|_| node.as_str().is_some()).into_iter().for_each(|it| self.hook(it, node, matchers));
        }
        let named = node.first_of(&["trigger", "event"]).or_else(|| node.get("when")?.get("type"));
        let event = named.and_then(Node::as_str).or(event);
        let is_handler = self.is_handler(action(node), event.is_some());
        if is_handler {
            self.hook(event.unwrap_or("unnamed"), node, matchers);
        }
        let matchers: Vec<Node> = matchers.iter().copied().chain(node.all(&["matcher"]).last()).collect();
        for (key, value) in node.members().map(|(key, value)| (key.text(), value)) {
            let is_event = event.is_none() && !NOT_EVENTS.contains(&key) && !key.starts_with(['_', '/']);
            if key == "hooks" {
                self.hooks_below(value, event, &matchers);
            } else if is_handler && DATA_KEYS.contains(&key) {
                continue;
            } else if is_event && (value.is_container() || node.stands_under("hooks")) {
                self.hooks_below(value, Some(key), &matchers);
            } else if value.is_map() {
                self.hooks_below(value, event, &matchers);
            } else {
                value.items().filter(|item| item.is_map()).for_each(|item| self.hooks_below(item, event, &matchers));
            }
        }
    }

    fn is_handler(&mut self, map: Node<'d>, has_event: bool) -> bool {
        if has_command(map) || (has_event && map.first_of(&["url", "prompt"]).is_some()) {
            return true;
        }
        let Some(kind) = map.get("type").filter(|_| has_event && map.get("hooks").is_none()) else { return false };
        if !OTHER_TYPES.contains(&kind.text()) {
            self.loaded
                .problem(|| kind.problem("toolvet does not know this type of hook, so cannot tell what it does"));
        }
        true
    }

    fn hook(&mut self, event: &'d str, node: Node<'d>, matchers: &[Node<'d>]) {
        let urls: Vec<Word> = action(node).all(&["url"]).map(Word::whole).collect();
        let hook = self.add(ArtifactKind::Hook, event, node, Effect::Runs(trigger_of(event)));
        hook.conditions.extend(matchers);
        hook.artifact.name_node = action(node).first_of(&["url", "prompt", "tool"]).unwrap_or(node);
        hook.launches.extend((!urls.is_empty()).then(|| Launch { urls, ..Launch::default() }));
        self.add_launches([node].into_iter().chain(node.all(&["action", "then"])));
    }
}

/// Kiro keeps what a hook does apart from when it does so.
fn action(hook: Node<'_>) -> Node<'_> {
    hook.first_of(&["action", "then"]).filter(|action| action.is_map()).unwrap_or(hook)
}

pub(super) fn trigger_of(event: &str) -> Trigger {
    let event = event.to_ascii_lowercase().replace(['_', '-'], "");
    let has = |words: &[&str]| words.iter().any(|word| event.contains(word));
    if has(&["start", "setup", "open", "spawn", "resume", "loaded", "init"]) && !has(&["subagent", "tool"]) {
        Trigger::Start
    } else if has(&["usertriggered", "manual"]) {
        Trigger::Use
    } else if has(&["pre", "before", "permissionrequest"]) && !has(&["compact", "compress", "agent", "model"]) {
        Trigger::BeforeCall
    } else {
        Trigger::Event
    }
}
