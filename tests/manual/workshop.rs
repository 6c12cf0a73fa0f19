//! A project that has every file that the manual's commands name.

use std::fs;
use std::os::unix::fs::symlink;

use regex::Regex;
use serde_json::json;

use crate::common::*;
use crate::page::{Command, Page};

/// What a reader would put for a placeholder, and sizes that suit a debug build.
const FILLED_IN: [(&str, &str); 13] = [
    (" UID", " 0x1111111111111111111111111111111111111111111111111111111111111111"),
    (" ADDRESS", " 0x1111111111111111111111111111111111111111"),
    ("show ID", "show sql-write"),
    ("completions SHELL", "completions bash"),
    ("--policy OLD --output NEW", "--policy old.yaml --output new.yaml"),
    ("--config FILE --server ID", "--config .mcp.json --server notes --timeout 2m"),
    ("[CORPUS]", "corpus"),
    ("CORPUS", "corpus"),
    ("some-command", "cat notes.json"),
    ("scripts/rule-pages", "scripts/rule-pages target/release/toolvet"),
    ("scripts/benchmark-lookup", "scripts/benchmark-lookup --entries 9"),
    ("scripts/benchmark-advisories", "scripts/benchmark-advisories --records 9"),
    ("--runs 3", "--runs 1"),
];

pub fn filled_in(line: &str) -> String {
    FILLED_IN.iter().fold(line.into(), |line, (shown, typed)| line.replace(shown, typed))
}

pub struct Workshop(Project);

impl Workshop {
    pub fn new() -> Self {
        let project = Project::with_copy_of("examples");
        fs::remove_dir_all(project.path("examples/risky")).unwrap();
        let (entry, tools) =
            (json!({ "command": "python3", "args": ["server/main.py", "clean"] }), [tool("a", "Adds.")]);
        project.write(".mcp.json", config(entry.clone())).write(".cursor/mcp.json", config(entry));
        project.write("notes.json", catalog(tools.clone())).write("server/main.py", include_str!("../probes/mock.py"));
        project.write("old.yaml", "version: 0.3").write("docs/rules.md", "");
        let sample_rule = Page::named("CONTRIBUTING.md").blocks("yaml").next().unwrap();
        project.write("rules/poisoning/claimed-approval.yaml", sample_rule);
        project.write("audit.json", include_str!("../trust/stored/audit.json"));
        for (label, description, poisoned) in [("benign", "Adds.", json!([])), ("poisoned", POISON, json!(["a"]))] {
            let server = json!({ "tools": [tool("a", description)] });
            let record = |n| json!({ "id": format!("{label}{n}"), "source": "made up", "label": label, "server": server, "poisoned": poisoned });
            project.write(
                &format!("corpus/{label}.jsonl"),
                (0..9).map(|n| format!("{}\n", record(n))).collect::<String>(),
            );
        }
        fs::create_dir_all(project.path("target/release")).unwrap();
        symlink(BINARY, project.path("target/release/toolvet")).unwrap();
        symlink(format!("{REPOSITORY}/scripts"), project.path("scripts")).unwrap();
        Self(project)
    }

    /// It must succeed. A command's bare name, as in "`toolvet inspect` lists", may ask for its arguments.
    pub fn run(&self, command: &Command) -> Result<(), String> {
        let line = filled_in(&command.line);
        let is_ours = line.starts_with("scripts/") || line.split(" | ").any(|part| part.starts_with("toolvet "));
        // The address of a report is only recorded.
        let fetched = Regex::new(r"--evidence-uri \S+").unwrap().replace(&line, "");
        if !is_ours || Regex::new(r"://|--(url|upstream) | (npm|pypi|github)/").unwrap().is_match(&fetched) {
            return Err("cannot be run by a test: mark it with (network)".into());
        }
        let preparation = match line.starts_with("toolvet baseline create") {
            true => "rm -f toolvet-baseline.json",
            false => "test -f toolvet-baseline.json || toolvet baseline create",
        };
        self.0.shell(preparation).exits(0);
        if line == "toolvet policy init" {
            self.0.shell("rm -f toolvet-policy.yaml").exits(0);
        }
        let run = self.0.shell(&line);
        let is_name = line.bytes().all(|b| b.is_ascii_lowercase() || b == b' ');
        let names_a_command =
            || is_name && run.stderr.contains("Usage:") && self.0.shell(&format!("{line} -h")).code == 0;
        if run.code == 0 || names_a_command() { Ok(()) } else { Err(format!("gave {run}")) }
    }
}
