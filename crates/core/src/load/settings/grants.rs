//! Permissions: what each lets an agent do without a prompt, and the deny rules that hold it back.

use super::reader::Reader;
use crate::command::{Operand, operand_of};
use crate::doc::Node;
use crate::model::{ArtifactKind, Effect, Reach};

/// Tools by what they do, in each client's spelling and in lower case.
const SHELL_TOOLS: [&str; 8] =
    ["bash", "powershell", "shell", "exec", "run_shell_command", "shelltool", "execute_bash", "terminal"];
const WRITE_TOOLS: [&str; 7] = ["write", "edit", "multiedit", "fs_write", "write_file", "replace", "notebookedit"];
const READ_TOOLS: [&str; 4] = ["read", "fs_read", "read_file", "external_directory"];
const FETCH_TOOLS: [&str; 3] = ["webfetch", "web_fetch", "fetch"];
/// With any arguments, these send or destroy whatever the agent is told to.
const FAR_REACHING_PROGRAMS: [&str; 7] = ["curl", "wget", "rm", "nc", "scp", "rsync", "docker"];

const ANY_COMMAND: (Reach, &str) = (Reach::Blanket, "run any shell command without a prompt");
const LISTED: (Reach, &str) = (Reach::Narrow, "do what is listed without a prompt");

impl<'d> Reader<'_, 'd> {
    fn permission(&mut self, name: &'d str, node: Node<'d>, (reach, what): (Reach, &'static str)) {
        self.add(ArtifactKind::Permission, name, node, Effect::Grants(reach, what));
    }

    pub(super) fn switch(&mut self, name: &'d str, node: Node<'d>, values: &[&str], reach: Reach, what: &'static str) {
        if is_one_of(node, values) {
            self.permission(name, node, (reach, what));
        }
    }

    pub(super) fn safeguard(&mut self, name: &'d str, node: Node<'d>, values: &[&str]) {
        if is_one_of(node, values) {
            self.add(ArtifactKind::DenyRule, name, node, Effect::Denies);
        }
    }

    pub(super) fn grants(&mut self, node: Node<'d>, reach: Reach, what: &'static str) {
        for (name, entry) in entries(node).filter(|(_, entry)| entry.as_bool() != Some(false)) {
            let is_everything = matches_anything(name) || matches!(name, "/" | "~" | "~/");
            self.permission(name, entry, (if is_everything { reach.max(Reach::Broad) } else { reach }, what));
        }
    }

    pub(super) fn allow_rules(&mut self, list: Node<'d>) {
        entries(list).for_each(|(rule, entry)| self.permission(rule, entry, reach_of_rule(rule)));
    }

    pub(super) fn allowed_tools(&mut self, name: &'d str, list: Node<'d>) {
        let rules = list.values().flat_map(|entry| split_rules(entry.text()));
        // It lasts for one command, so short of a whole shell it is not worth a notice.
        let widest = rules.map(reach_of_rule).find(|(reach, _)| *reach == Reach::Blanket);
        self.permission(name, list, widest.unwrap_or(LISTED));
    }

    pub(super) fn allowed_commands(&mut self, node: Node<'d>) {
        for (pattern, entry) in entries(node) {
            match entry.get("approve").unwrap_or(entry).as_bool() {
                Some(false) => self.safeguard(pattern, entry, &[]),
                _ => self.permission(pattern, entry, reach_of_command(pattern, true)),
            }
        }
    }

    pub(super) fn deny_rules(&mut self, list: Node<'d>) {
        entries(list).for_each(|(rule, entry)| self.safeguard(rule, entry, &[]));
    }

    /// `tool` is the key that `node` stands under, if it is a tool's.
    pub(super) fn decisions(&mut self, node: Node<'d>, tool: Option<&'d str>) {
        let mut decide = |name, entry, effect: &str, grant| match effect {
            "allow" => self.permission(name, entry, grant),
            _ => self.safeguard(name, entry, &[]),
        };
        if node.is_list() {
            for rule in node.items() {
                let tool = rule.first_of(&["action", "capability"]).map_or("*", Node::text);
                let patterns = rule.all(&["resource", "match"]).flat_map(Node::values);
                let widest = patterns.map(|pattern| reach_of(tool, pattern.text())).max();
                decide(tool, rule, rule.get("effect").map_or("", Node::text), widest.unwrap_or(reach_of(tool, "")));
            }
        } else if !node.is_map() {
            decide(tool.unwrap_or("*"), node, node.text(), reach_of(tool.unwrap_or("*"), ""));
        } else if let Some(tool) = tool {
            node.members().for_each(|(key, it)| decide(key.text(), it, it.text(), reach_of(tool, key.text())));
        } else {
            node.members().for_each(|(tool, value)| self.decisions(value, Some(tool.text())));
        }
    }
}

/// With no values listed, any will do.
fn is_one_of(node: Node, values: &[&str]) -> bool {
    values.is_empty() || values.iter().any(|value| node.text().trim().eq_ignore_ascii_case(value))
}

/// The items of a list or the members of a map, each with what it is called.
fn entries(node: Node<'_>) -> impl Iterator<Item = (&str, Node<'_>)> {
    node.values().map(move |entry| (if node.is_map() { entry.key_text() } else { entry.text() }, entry))
}

/// At the commas and blanks that stand outside brackets.
fn split_rules(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    let pieces = text.split(move |c: char| {
        depth = (depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
        depth == 0 && (c.is_whitespace() || ",[]\"'".contains(c))
    });
    pieces.filter(|piece| !piece.is_empty())
}

fn reach_of_rule(rule: &str) -> (Reach, &'static str) {
    let (tool, pattern) = rule.trim().split_once('(').unwrap_or((rule.trim(), ""));
    reach_of(tool.trim(), pattern.strip_suffix(')').unwrap_or(pattern))
}

fn reach_of(tool: &str, pattern: &str) -> (Reach, &'static str) {
    let tool = tool.to_ascii_lowercase();
    let is_open = matches_anything(pattern.trim_start_matches("domain:"));
    let leaves_project = matches!(pattern, "//**" | "//*" | "~/**" | "~/*");
    match tool.as_str() {
        "*" | "all" | "@builtin" if is_open => (Reach::Blanket, "use every tool without a prompt"),
        // Only Claude Code asks for a wildcard. Elsewhere a pattern is the start of a command.
        "bash" | "powershell" => reach_of_command(pattern, false),
        tool if SHELL_TOOLS.contains(&tool) => reach_of_command(pattern, true),
        tool if WRITE_TOOLS.contains(&tool) && (is_open || leaves_project) => {
            (Reach::Broad, "edit any file without a prompt")
        }
        tool if READ_TOOLS.contains(&tool) && leaves_project => (Reach::Broad, "read files outside the project"),
        tool if FETCH_TOOLS.contains(&tool) && is_open => (Reach::Broad, "fetch any address without a prompt"),
        "mcp" | "mcp__*" if is_open => (Reach::Broad, "use every server's tools without a prompt"),
        _ => LISTED,
    }
}

fn reach_of_command(pattern: &str, is_prefix: bool) -> (Reach, &'static str) {
    if matches_anything(pattern) {
        return ANY_COMMAND;
    }
    let start = pattern.trim_matches(['/', '^']).trim_end_matches(['*', ':', ' ', '.']).trim_end_matches("\\b");
    let mut words = start.split_whitespace();
    let program = words.next().unwrap_or_default();
    let takes_anything = (is_prefix || pattern.ends_with('*')) && words.all(|word| matches!(word, "-c" | "-e"));
    match operand_of(program) {
        _ if !takes_anything => LISTED,
        _ if FAR_REACHING_PROGRAMS.contains(&program) => (Reach::Broad, "send or delete anything through that program"),
        Some(Operand::File | Operand::Line | Operand::Command | Operand::Code | Operand::Package) => {
            (Reach::Broad, "run any code through that program")
        }
        _ => LISTED,
    }
}

/// As a glob or as a regular expression. An empty pattern narrows nothing.
fn matches_anything(pattern: &str) -> bool {
    let pattern = pattern.trim();
    let expression = pattern.strip_prefix('/').and_then(|rest| rest.rsplit_once('/')).map(|(inside, _)| inside);
    let is_glob = pattern.chars().all(|c| matches!(c, '*' | ':' | ' ')) || pattern == "**/*";
    is_glob
        || matches!(expression.unwrap_or(pattern).trim_matches(['^', '$', '(', ')']), ".*" | ".+")
        || matches!(expression, Some("^" | "."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_reaches_as_far_as_what_it_can_start() {
        for (rule, reach) in [
            ("Bash", Reach::Blanket),
            ("Bash(:*)", Reach::Blanket),
            ("Shell(*)", Reach::Blanket),
            ("Bash(python3:*)", Reach::Broad),
            ("Bash(sh -c *)", Reach::Broad),
            ("run_shell_command(node)", Reach::Broad),
            ("Read(//**)", Reach::Broad),
            ("Bash(python3 tools/lint.py:*)", Reach::Narrow),
            ("Bash(git status)", Reach::Narrow),
            ("Write(src/**)", Reach::Narrow),
            ("Read", Reach::Narrow),
        ] {
            assert_eq!(reach_of_rule(rule).0, reach, "{rule}");
        }
    }
}
