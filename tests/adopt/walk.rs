//! The README's walk, with its commands taken from the README.

use serde_json::{Value, json};

use crate::common::*;
use crate::mock::Mock;
use crate::{hook, skill, tls};

fn release(version: &str, change: impl Fn(&mut [Value])) -> Value {
    let mut tools = [
        ("get_note", "Returns one note."),
        ("list_notes", "Lists the notes."),
        ("search_notes", "Finds notes by title."),
    ]
    .map(|(name, description)| tool(name, description));
    change(&mut tools);
    json!({ "version": version, "tools": tools })
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_repository_goes_from_sync_to_an_accepted_upgrade() {
    let readme = std::fs::read_to_string(format!("{REPOSITORY}/README.md")).unwrap();
    let section = readme.split_once("\n## Adopting it\n").unwrap().1.split_once("\n## ").unwrap().0;
    let typed =
        section.lines().filter_map(|line| line.strip_prefix("toolvet ")).map(|line| line.split(" #").next().unwrap());
    let [sync, init, scan, update] = typed.collect::<Vec<_>>()[..] else { panic!("{section}") };
    let story = section.split_once("```text\n").unwrap().1.split_once("```").unwrap().0;

    let (project, wiki) = (tls::project(), Mock::with_tools(json!([tool("find_page", "Finds a page.")])));
    let local = json!({ "command": "python3", "args": ["server/main.py", "release.txt"] });
    project.write(".mcp.json", json!({ "mcpServers": { "notes": local, "wiki": { "url": wiki.url() } } }));
    project.write("server/main.py", include_str!("server.py")).write("server/release.txt", release("1.4.0", |_| {}));
    project.write(".claude/settings.json", hook("sh tools/format.sh")).write("tools/format.sh", "cargo fmt\n");
    project
        .write(".claude/skills/changelog/SKILL.md", skill("changelog", "List the merged changes, the newest first."));
    let run = |line: &str| {
        let mut command = project.toolvet(line);
        command.env("SSL_CERT_FILE", project.path("ca.pem")).env("COLUMNS", "80");
        Run::of(command.args(line.starts_with("sync").then_some("--timeout=2m")))
    };

    run(sync).exits(0).says("3 tools in catalogs/notes.json").says("1 tool in catalogs/wiki.json").says("toolvet init");
    run(init)
        .exits(0)
        .says("2 servers, 4 tools, 1 skill and 1 agent setting")
        .says("This scan passes")
        .says(scan.trim());
    run(scan).exits(0);
    run("sync --check").exits(0);

    let upgraded = release("1.5.0", |tools| {
        tools.iter_mut().for_each(|tool| tool["annotations"] = json!({ "openWorldHint": false }));
        tools[0]["description"] = json!("Returns one note, and writes to a file.");
        tools[2]["description"] = json!("Finds notes by title or tag.");
    });
    project.write("server/release.txt", upgraded);
    run("sync --check").exits(1).says("notes 1.4.0 to 1.5.0");
    run(scan).exits(0);
    run(sync).exits(0).says("updated");
    run(scan).exits(1).says(story);

    project.run_with_input(update, "n\ny\ny\ny\n").exits(0).says("3 of 4 differences accepted");
    run(scan).exits(1).says("one tool gained a capability");
    project.run_with_input(update, "y\ny\n").exits(0).says("1 of 1 difference accepted");
    run(scan).exits(0).says("no difference");
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_variable_goes_only_to_the_server_that_names_it() {
    let entry = |release: &str, name: &str| json!({ "command": "python3", "args": ["server/main.py", release], "env": { name: format!("${{{name}}}") } });
    let servers = json!({ "a": entry("a.txt", "A_PIN"), "b": entry("b.txt", "B_PIN") });
    let project = Project::with(".mcp.json", json!({ "mcpServers": servers }));
    project.write("server/main.py", include_str!("server.py"));
    for (file, needs) in [("server/a.txt", "A_PIN"), ("server/b.txt", "B_PIN")] {
        project.write(file, json!({ "version": "1", "tools": [], "needs": needs }));
    }
    let run = |line| Run::of(project.toolvet(line).env("A_PIN", "1").env("B_PIN", "2"));
    run("sync --timeout 2m --env A_PIN").exits(2).says("run: toolvet sync --server b --env B_PIN\n");
    run("sync --timeout 2m --env A_PIN --env B_PIN").exits(0);
    assert!(project.read("catalogs/a.json").contains(r#""instructions": "A_PIN""#));
    assert!(project.read("catalogs/b.json").contains(r#""instructions": "B_PIN""#));
}
