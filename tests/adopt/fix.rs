//! `fix`.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::common::*;
use crate::{contents, skill};

/// Saves a catalog that is fresh for the project's first server.
pub fn resolve(project: &Project, name: &str, version: &str, integrity: &str) {
    let digest = project.report("scan").0["servers"][0]["launch_digest"].clone();
    let resolved = json!({ "name": name, "version": version, "integrity": integrity });
    let entry =
        json!({ "server_ref": "as written", "launch_digest": digest, "resolved_package": resolved, "tools": [] });
    project.write(
        "catalogs/notes.json",
        format!("{:#}\n", json!({ "toolvet_catalog": 1, "servers": { "notes": entry } })),
    );
}

#[track_caller]
fn assert_settled(project: &Project, line: &str) {
    let before = contents(project);
    project.run(line).exits(0);
    assert_eq!(contents(project), before);
}

#[test]
fn a_package_is_pinned_to_its_catalog_which_stays_fresh() {
    let digest = format!("sha256:{}", "ab".repeat(32));
    for (command, loose, name, version, pinned) in [
        ("npx -y", "@example/notes", "npm/@example/notes", "1.4.0", "@example/notes@1.4.0"),
        ("npx", "notes@^1.2", "npm/notes", "1.4.0", "notes@1.4.0"),
        ("uvx", "Notes_MCP[all]", "pypi/notes-mcp", "1.4", "Notes_MCP[all]==1.4"),
        ("uvx", "notes@latest", "pypi/notes", "1.4", "notes@1.4"),
        ("docker run -i", "example/notes:2", "oci/example/notes", "2", &format!("example/notes:2@{digest}")),
    ] {
        let words: Vec<&str> = command.split(' ').chain([loose]).collect();
        let text = format!("// Ours.\n{:#}", config(json!({ "command": words[0], "args": words[1..] })));
        let project = Project::with(".mcp.json", &text);
        project.run("fix").exits(0).says("Nothing to fix");
        resolve(&project, name, version, &digest);
        assert_settled(&project, "fix --dry-run");
        project.run("fix").exits(0).says("Fixed 1 finding in 2 files");
        assert_eq!(project.read(".mcp.json"), text.replace(loose, pinned));
        assert_eq!(project.report("scan").rules(), [""; 0]);
        assert_settled(&project, "fix");
    }
}

#[test]
fn a_stale_or_foreign_catalog_pins_nothing() {
    let entry = |folder| config(json!({ "command": "npx", "args": ["notes", folder] }));
    for (name, version, folder) in
        [("npm/other", "1.0.0", "a"), ("npm/notes", "npm:evil@1", "a"), ("npm/notes", "1.0.0", "b")]
    {
        let project = Project::with(".mcp.json", entry("a"));
        resolve(&project, name, version, "");
        project.write(".mcp.json", entry(folder)).run("fix").exits(0).says("Nothing to fix");
    }
}

#[test]
fn sarifs_edits_are_the_safe_fixes() {
    let entry = json!({ "command": "npx", "args": ["notes"], "env": { "NOTES_TOKEN": SECRET } });
    let [by_sarif, by_fix] = [(); 2].map(|()| Project::with(".mcp.json", format!("{:#}", config(entry.clone()))));
    for project in [&by_sarif, &by_fix] {
        resolve(project, "npm/notes", "1.4.0", "");
        project.write("AGENTS.md", "Run the té\u{200b}sts fi\u{200b}rst.\n");
    }
    let sarif = by_sarif.run("scan --format sarif").json();
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let changes =
        list(&sarif["runs"][0]["results"]).into_iter().flat_map(|it| list(&it["fixes"][0]["artifactChanges"]));
    for change in changes {
        let file = change["artifactLocation"]["uri"].as_str().unwrap();
        let mut lines: Vec<Vec<char>> = by_sarif.read(file).split('\n').map(|line| line.chars().collect()).collect();
        for edit in list(&change["replacements"]).iter().rev() {
            let at = |key: &str| edit["deletedRegion"][key].as_u64().unwrap() as usize - 1;
            let text = edit["insertedContent"]["text"].as_str().unwrap();
            lines[at("startLine")].splice(at("startColumn")..at("endColumn"), text.chars());
        }
        by_sarif.write(file, lines.iter().map(String::from_iter).collect::<Vec<_>>().join("\n"));
    }
    by_fix.run("scan").says("= fix: Pin it").says("toolvet fix --unsafe");
    insta::assert_snapshot!(by_fix.run("fix"));
    assert!(contents(&by_sarif).values().eq(contents(&by_fix).values()));
}

#[test]
fn invisible_characters_go_and_the_encoding_stays() {
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let text = |hidden: &str| skill("a", &format!("Be br{hidden}ief 🧑\u{200d}🚀.")).replace('\n', "\r\n");
    let (project, file) = (Project::new(), "skills/a/SKILL.md");
    project.write_bytes(file, &utf16(&text("\u{200b}\u{fe0f}\u{200d}\u{e0041}")));
    project.write("skills/a/run.sh", "ec\u{200b}ho\n").write("notes.json", catalog([tool("a", "A\u{200b}dds.")]));
    std::fs::set_permissions(project.path("skills/a/run.sh"), PermissionsExt::from_mode(0o755)).unwrap();

    project.run("fix").exits(0).says("skills/a/run.sh:1: its fix changes behaviour");
    assert_eq!(std::fs::read(project.path(file)).unwrap(), utf16(&text("")));
    project.run("fix --unsafe").exits(0);
    assert_eq!(project.read("skills/a/run.sh"), "echo\n");
    assert_eq!(project.path("skills/a/run.sh").metadata().unwrap().permissions().mode() & 0o777, 0o755);
    // The server would still send it.
    assert_eq!(project.report("scan").column("findings", "file"), ["notes.json"]);
    assert_settled(&project, "fix --unsafe");
}

#[test]
fn a_secret_becomes_that_clients_variable() {
    let env = r#"{"mcpServers": {"notes": {"command": "n", "env": {"API_KEY": "§"}}}}"#;
    let header =
        r#"{"servers": {"notes": {"url": "https://n.example.test", "headers": {"Authorization": "Bearer §"}}}}"#;
    let flag = r#"{"mcp": {"notes": {"type": "local", "command": ["n", "--api-key", "§"]}}}"#;
    let yaml = "mcpServers:\n  - name: notes\n    command: n\n    env: {API_KEY: §} # ours\n";
    let codex = "[mcp_servers.notes]\ncommand = \"n\"\n\n[mcp_servers.notes.env]\nAPI_KEY = \"§\"\nDEBUG = \"1\"\n";
    let remote =
        "[mcp_servers.notes]\nurl = \"https://n.example.test\"\nhttp_headers = { Authorization = \"Bearer §\" }\n";
    for (file, before, after, variable) in [
        (".mcp.json", env, env.replace('§', "${API_KEY}"), "API_KEY"),
        (".mcp.json", &env.replace('§', "${API_TOKEN:-§}"), env.replace('§', "${API_TOKEN}"), "API_TOKEN"),
        (".cursor/mcp.json", env, env.replace('§', "${env:API_KEY}"), "API_KEY"),
        (".vscode/mcp.json", header, header.replace('§', "${env:NOTES_TOKEN}"), "NOTES_TOKEN"),
        ("opencode.json", flag, flag.replace('§', "{env:NOTES_API_KEY}"), "NOTES_API_KEY"),
        (".continue/mcpServers/a.yaml", yaml, yaml.replace('§', "\"${{ secrets.API_KEY }}\""), "API_KEY"),
        (
            ".codex/config.toml",
            codex,
            codex.replace("API_KEY = \"§\"\n", "").replace("\"n\"\n", "\"n\"\nenv_vars = [\"API_KEY\"]\n"),
            "API_KEY",
        ),
        (
            ".codex/config.toml",
            remote,
            remote.replace("{ Authorization = \"Bearer §\" }", "{}\nbearer_token_env_var = \"NOTES_TOKEN\""),
            "NOTES_TOKEN",
        ),
    ] {
        let project = Project::with(file, before.replace('§', SECRET));
        let fix =
            |flags: &str, held: &str| Run::of(project.toolvet(&format!("fix {flags}")).env(variable, held)).exits(0);
        let left = [fix("", SECRET).says("needs --unsafe"), fix("--unsafe", "another").says(&format!("{variable},"))];
        assert_eq!(project.read(file), before.replace('§', SECRET));
        let done = fix("--unsafe -vvv", SECRET);
        assert_eq!(project.read(file), after, "{done}");
        assert!(left.iter().chain([&done]).all(|run| !run.to_string().contains(SECRET)));
        project.run("scan").exits(0);
    }
}

#[test]
fn saved_secrets_are_private_and_each_has_its_own_variable() {
    let other = "Zq7'$Wm5 Zr9Tb4Xn7Lc3";
    let entry = |value: &str| json!({ "command": "n", "env": { "API_KEY": value } });
    let project = Project::with(
        ".mcp.json",
        json!({ "mcpServers": { "a": entry(SECRET), "b": entry(&other.replace(' ', "")) } }),
    );
    assert_settled(&project, "fix --unsafe --save-secrets secrets --dry-run");
    project.write("../taken", "API_KEY=another\nB_API_KEY=another\n");
    assert_settled(&project, "fix --unsafe --save-secrets ../taken");

    project.run("fix --unsafe --save-secrets ../secrets").exits(0).says("API_KEY and B_API_KEY");
    assert_eq!(
        project.shell(". ../secrets; echo $API_KEY $B_API_KEY").stdout,
        format!("{SECRET} {}\n", other.replace(' ', ""))
    );
    assert_eq!(project.path("../secrets").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    project.run("scan").exits(0);
}

#[test]
fn a_file_that_cannot_be_written_keeps_all_from_changing() {
    let project = Project::with(".mcp.json", config(json!({ "command": "npx", "args": ["notes"] })));
    resolve(&project, "npm/notes", "1.4.0", "");
    std::fs::set_permissions(project.path("catalogs/notes.json"), PermissionsExt::from_mode(0o444)).unwrap();
    let before = contents(&project);
    project.run("fix").exits(2).says("catalogs/notes.json: cannot be written: it is read-only");
    assert_eq!(contents(&project), before);
}

#[test]
fn a_link_stays_a_link_and_a_suppressed_finding_stays_as_it_is() {
    let project = Project::with("AGENTS.md", "Be br\u{200b}ief.\n");
    std::os::unix::fs::symlink("AGENTS.md", project.path("CLAUDE.md")).unwrap();
    let fingerprint = project.report("scan").column("findings", "fingerprint")[0].to_owned();
    project.run(&format!("waive {fingerprint} --reason meant")).exits(0);
    assert_settled(&project, "fix --policy toolvet-policy.yaml");
    project.run("fix CLAUDE.md").exits(0);
    assert!(project.path("CLAUDE.md").is_symlink());
    assert_eq!(project.read("AGENTS.md"), "Be brief.\n");
}
