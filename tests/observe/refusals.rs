//! What is turned down before any server runs.

use crate::common::*;

#[test]
fn mistakes_are_named_and_leave_no_folder() {
    let project = Project::with("server.py", "");
    project.write("used/file", "").write("list.json", "[]").write("flat.yaml", "search: milk\n");
    project.write("mcp.json", config(serde_json::json!({ "url": "https://notes.test/mcp" })));
    let lines = [
        "https://notes.test/mcp",
        "--url https://notes.test/mcp",
        "--config mcp.json",
        "server.py server.py",
        "server.py --no-sandbox",
        "server.py --all-tools --upstream api.notes.test",
        "server.py --upstream https://api.notes.test",
        "server.py --upstream api.notes.test --upstream-ca list.json",
        "server.py --upstream api.notes.test --upstream-ca used",
        "server.py --inputs list.json",
        "server.py --all-tools --inputs list.json",
        "server.py --all-tools --inputs flat.yaml",
        "server.py --fixtures-dir missing",
        "server.py --source missing",
        "server.py --idle soon",
    ];
    let lines =
        lines.map(|line| format!("--evidence out {line}")).into_iter().chain(["--evidence used server.py".into()]);
    let said = lines.map(|line| format!("$ {line}\n{}", project.run(&format!("observe {line}")).exits(2).stderr));
    insta::assert_snapshot!(said.collect::<String>());
    assert!(!project.path("out").exists());
}
