//! Input that cannot be used: exit 2, with file, place and cause.

use serde_json::json;

use crate::common::*;

#[test]
fn each_fault_is_named() {
    let doubling: String = (1..30).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1)).collect();
    let cases: [(&str, Vec<u8>); 14] = [
        ("cut.json", b"{\n  \"tools\": [{\"name\": \"a".into()),
        ("comma.json", b"{\"a\": 1\n \"b\": 2}".into()),
        ("path.json", br#"{"command": "C:\users"}"#.into()),
        ("surrogate.json", br#"["\ud800"]"#.into()),
        ("latin1.json", b"{\n\"a\": \"caf\xe9\"}".into()),
        ("deep.json", "[".repeat(129).into()),
        ("empty.json", Vec::new()),
        ("args.json", config(json!({ "command": "a", "args": 7 })).to_string().into()),
        ("nameless.json", br#"{"tools": [{"description": "a"}]}"#.into()),
        ("error.json", br#"{"jsonrpc": "2.0", "error": {"code": -32601}}"#.into()),
        ("aliases.yaml", format!("a0: &a0 {}\n{doubling}", "x".repeat(4000)).into()),
        ("alias.yaml", format!("mcpServers:\n  a: *{SECRET}").into()),
        ("two.yaml", b"tools: []\n---\ntools: []".into()),
        ("twice.toml", format!("a = '{SECRET}'\na = '{SECRET}'").into()),
    ];
    let project = Project::new();
    let messages =
        cases.map(|(name, bytes)| project.write_bytes(name, &bytes).run(&format!("scan {name}")).exits(2).stderr);
    insta::assert_snapshot!(messages.concat() + &project.run("scan gone.json").exits(2).stderr);
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let project = Project::new();
    std::fs::File::create(project.path("mcp.json")).unwrap().set_len((256 << 20) + 1).unwrap();
    project.run("scan").exits(2).says("mcp.json: the file is over the limit of 256 MiB");
}

#[test]
fn the_rest_is_still_scanned() {
    let project = Project::with("good.json", catalog([tool("a", POISON), json!(7)]));
    project.write(".mcp.json", "{");
    let report = project.report("scan --fail-on none");
    assert_eq!((report.code(), &report.0["coverage"]["complete"]), (2, &json!(false)));
    assert_eq!(report.rules(), ["incomplete-analysis", "incomplete-analysis", "instruction-override"]);
}

#[test]
fn layers_past_the_limit_are_not_a_pass() {
    assert_eq!(scan(config(json!({ "command": format!("{}notes", "env ".repeat(20)) }))).code(), 2);
    assert_eq!(scan(catalog([tool("a", &format!("Finds notes. %{}41", "25".repeat(8)))])).code(), 2);
}

#[test]
fn yaml_and_toml_that_would_take_gigabytes_are_refused() {
    let numbers = "1,".repeat(10_000_001);
    for (name, text) in [("a.yaml", format!("tools: [{numbers}]")), ("a.toml", format!("tools = [{numbers}]"))] {
        let run = Project::with(name, text).run(&format!("scan {name}"));
        run.exits(2).says(&format!("{name}:1:")).says("over 10000000 line ends, commas, dots and brackets");
    }
}
