//! What a search of a folder reads, passes over and refuses.

use serde_json::json;

use crate::common::*;

fn server() -> serde_json::Value {
    config(json!({ "command": "notes" }))
}

#[test]
fn nothing_to_scan_passes_and_says_so() {
    insta::assert_snapshot!(Project::with("README.md", "").run("scan"), @r"
    exit 0
    Passed: no MCP config, catalog or agent file was found, so there was nothing to scan
    ");
    for content in ["", "{}", "// none yet\n", r#"{"mcpServers": {}}"#] {
        Project::with(".cursor/mcp.json", content).run("scan").exits(0).says("no servers are configured");
    }
}

#[test]
fn unrelated_files_are_passed_over_unless_named() {
    let project = Project::with("manifest.json", json!({ "manifest_version": 3, "name": "extension" }));
    project.write("server.json", json!({ "name": "web", "servers": { "a": { "host": "a.test" } } }));
    project.write("openapi.yaml", "openapi: 3.1.0\nservers:\n- url: https://mcp.example.test\n");
    project.write("compose.yaml", "services:\n  web: {command: serve, environment: [A=stdio]}\n");
    project.write("broken.json", "{");
    assert_eq!(project.report("scan").0["coverage"]["scanned"], json!([]));
    project.run("scan manifest.json").exits(2).says("manifest.json:1:1: no MCP servers or catalog here");
}

#[test]
fn skipped_and_excluded_paths_are_in_the_coverage() {
    let project = Project::with(".gitignore", "private/");
    for name in ["private/.mcp.json", "node_modules/a/.mcp.json", "tests/data/.mcp.json", "docs/sample.json"] {
        project.write(name, server());
    }
    project.write("chart/values.yaml", "mcpServers: {{ .Values.servers }}\n");
    insta::assert_snapshot!(project.run("scan --exclude tests/data/ --exclude sample.*"));
}

#[test]
fn an_earlier_report_is_no_input() {
    let project = Project::with_copy_of("examples/safe");
    let first = project.run("scan --report report.json").exits(0);
    assert_eq!(project.run("scan --report report.json").exits(0).stdout, first.stdout);
}

#[test]
fn a_pointer_is_followed_into_a_skipped_folder_but_not_out_of_the_tree() {
    let project = Project::with("plugin/dist/list.json", json!({ "notes": { "command": "notes", "args": [] } }));
    project.write("../outside.json", server());
    let point_to = |path: &str| project.write("plugin/.claude-plugin/plugin.json", json!({ "mcpServers": path }));
    assert_eq!(point_to("./dist/list.json").report("scan").column("servers", "file"), ["plugin/dist/list.json"]);
    point_to("../../outside.json").run("scan").exits(2).says("points out of the scanned folder");
    point_to("./gone.json").run("scan").exits(2).says("cannot be found");
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn inside_the_tree_they_are_followed_once() {
        let project = Project::with("node_modules/a/servers", server());
        project.write("build/editor/mcp.json", server());
        symlink("node_modules/a/servers", project.path(".mcp.json")).unwrap();
        symlink("build/editor", project.path(".cursor")).unwrap();
        symlink(".", project.path("loop")).unwrap();
        assert_eq!(
            project.report("scan").column("servers", "file"),
            ["build/editor/mcp.json", "node_modules/a/servers"]
        );
    }

    #[test]
    fn out_of_the_tree_or_broken_they_are_not_read() {
        for (target, link) in
            [("../outside/mcp.json", ".mcp.json"), ("../outside", ".cursor"), ("gone.json", ".mcp.json")]
        {
            let project = Project::with("../outside/mcp.json", server());
            symlink(target, project.path(link)).unwrap();
            let report = project.report("scan");
            assert_eq!((report.code(), report.column("servers", "id").len()), (2, 0), "{link}");
            project.run(&format!("scan --exclude {link}")).exits(0);
        }
    }

    #[test]
    fn a_named_pipe_is_refused_without_waiting() {
        let project = Project::new();
        Run::of(project.command("mkfifo").arg(".mcp.json")).exits(0);
        project.run("scan").exits(2).says("not a regular file");
    }
}
