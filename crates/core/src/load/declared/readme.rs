//! Facts from a README: its example commands and settings, and its section on permissions.

use std::sync::LazyLock;

use regex::Regex;

use super::facts::Facts;
use crate::doc::Node;
use crate::model::Topic;

const MAX_PERMISSIONS: usize = 20;
const PLACEHOLDERS: [&str; 5] = ["example.com", "example.org", "your-", "localhost", "127.0.0.1"];

struct Patterns {
    transport: Regex,
    install: Regex,
    variable: Regex,
    address: Regex,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let compile = |pattern| Regex::new(pattern).expect("the tests read a README");
    Patterns {
        transport: compile(r"(?i-u)\b(?:stdio|streamable[ _-]?http|sse)\b"),
        install: compile(
            r"(?-u:\b)(?:npx|bunx|uvx|pipx (?:run|install)|pip3? install|uv tool install|npm (?:install|i)|docker (?:run|pull)) [^`|&;#\\]+",
        ),
        // Set in a shell or a config, passed to a container, or named in a table or a list.
        variable: compile(
            r#"(?-u)\b([A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+)(?:=|": *")|(?:-e |^[|*-] *\**`?)([A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+)\b"#,
        ),
        address: compile(r#"https?://[^\s"'`)>,]+"#),
    }
});

/// Python's package metadata: a few headers, then the README.
pub(super) fn with_headers(root: Node, facts: &mut Facts) {
    for (header, topic) in [("Name: ", Topic::Name), ("Version: ", Topic::Version)] {
        if let Some((line, value)) = root.items().find_map(|line| Some((line, line.text().strip_prefix(header)?))) {
            facts.add(topic, value, line);
            if topic == Topic::Name && facts.values(Topic::Install).next().is_none() {
                facts.add(Topic::Install, &format!("pip install {value}"), line);
            }
        }
    }
    read(root, facts);
}

pub(super) fn read(root: Node, facts: &mut Facts) {
    let names: Vec<String> = facts.values(Topic::Name).map(str::to_owned).collect();
    let (mut in_code, mut permissions_left) = (false, 0);
    for line in root.items() {
        let text = line.text();
        in_code ^= text.starts_with("```");
        if text.starts_with('#') && !in_code {
            let is_about = ["permission", "scopes"].iter().any(|word| text.to_lowercase().contains(word));
            permissions_left = if is_about { MAX_PERMISSIONS } else { 0 };
        } else if let Some(item) = text.strip_prefix("- ").or(text.strip_prefix("* ")).filter(|_| permissions_left > 0)
        {
            permissions_left -= 1;
            facts.add(Topic::Permission, item, line);
        }
        PATTERNS.transport.find_iter(text).for_each(|name| facts.transport(name.as_str(), line));
        if in_code && text.starts_with("\"command\"") {
            facts.transport("stdio", line);
        }
        for command in PATTERNS.install.find_iter(text).map(|command| command.as_str()) {
            // A README also says how to install other things. Options are left out: they may hold secrets.
            let mut words = command.split_whitespace();
            let is_own = |word: &&str| !word.contains('=') && names.iter().any(|name| word.contains(name));
            if let Some(package) = words.clone().find(is_own) {
                let length = if command.starts_with(['p', 'd']) || command.starts_with("npm") { 2 } else { 1 };
                let runner: Vec<&str> =
                    words.by_ref().take(if command.starts_with("uv ") { 3 } else { length }).collect();
                facts.add(Topic::Install, &format!("{} {}", runner.join(" "), package.trim_matches(['"', '\''])), line);
            }
        }
        let mut is_setting = text.starts_with("\"url\"");
        for name in PATTERNS.variable.captures_iter(text).filter_map(|found| found.get(1).or(found.get(2))) {
            facts.variable(name.as_str(), false, None, line);
            is_setting = true;
        }
        // Links to documentation and badges say nothing about where the server connects.
        for address in PATTERNS.address.find_iter(text).filter(|found| !text[..found.start()].ends_with("](")) {
            let is_placeholder = PLACEHOLDERS.iter().any(|word| address.as_str().contains(word));
            if !is_placeholder && (is_setting || address.as_str().contains("://api.")) {
                facts.host_of(address.as_str(), line);
            }
        }
    }
}
