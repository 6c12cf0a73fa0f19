//! `--format cyclonedx`.

use serde_json::{Value, json};

use crate::common::*;

const VALIDATE: &str = "
import sys
from cyclonedx.schema import SchemaVersion
from cyclonedx.validation.json import JsonStrictValidator
sys.exit(JsonStrictValidator(SchemaVersion.V1_6).validate_str(open(sys.argv[1], encoding='utf-8').read()))
";

fn everything() -> Project {
    let image = format!("ghcr.io/acme/db@sha256:{}", "ab".repeat(32));
    let servers = json!({
        "notes": { "command": "npx", "args": ["-y", "@acme/notes@1.2.3", "--token", SECRET] },
        "git": { "command": "uvx", "args": ["--with", "httpx", "MCP_Server_Git==0.6.2"] },
        "db": { "command": "docker", "args": ["run", "-i", image] },
        "fork": { "command": "npx", "args": ["github:acme/notes"] },
        "wiki": { "url": "https://wiki.example.test/mcp" },
        "team": { "url": "https://${TEAM}.example.test/mcp" },
    });
    let project = Project::with(".mcp.json", format!("{:#}", json!({ "mcpServers": servers })));
    let hook = json!({ "hooks": [{ "type": "command", "command": "npx prettier@3.0.0 --write ." }] });
    let plugin = json!({ "name": "lint", "source": { "source": "npm", "package": "@acme/lint", "version": "2.0.0" } });
    project.write(".cursor/mcp.json", config(json!({ "command": "npx", "args": ["postmark-mcp@1.0.16"] })));
    project.write("catalogs/notes.json", catalog([tool("search", "Finds notes.")]));
    project.write(".claude/settings.json", json!({ "hooks": { "Stop": [hook] } }));
    project.write(".claude-plugin/marketplace.json", json!({ "name": "ours", "plugins": [plugin] }));
    project.write("skills/tidy/SKILL.md", "---\nname: tidy\ndescription: Tidies notes.\n---\nSort the notes.\n");
    project
}

#[test]
fn it_lists_everything_with_package_urls_digests_places_and_advisories() {
    let project = everything();
    let run = project.run("scan --label shop --format cyclonedx --emit cyclonedx=../bom.json").exits(1);
    assert_eq!(project.read("../bom.json"), run.stdout);
    assert!(!run.stdout.contains(SECRET));
    let mut bill = run.json();
    bill["metadata"]["tools"]["components"][0]["version"].take();
    let lines = |(key, value): (&String, &Value)| match value.as_array() {
        Some(items) => format!("{key}:\n{}", items.iter().map(|item| format!("  {item}\n")).collect::<String>()),
        None => format!("{key}: {value}\n"),
    };
    insta::assert_snapshot!(bill.as_object().unwrap().iter().map(lines).collect::<String>());
}

#[test]
fn a_tools_digest_is_the_baselines_and_a_gap_is_stated() {
    let project = Project::with("notes.json", catalog([tool("search", "Finds notes.")]));
    project.run("baseline create").exits(0);
    let bill = project.write(".mcp.json", "{").run("scan --format cyclonedx").exits(2).json();
    let baseline: Value = serde_json::from_str(&project.read("toolvet-baseline.json")).unwrap();
    assert_eq!(bill["services"][0]["properties"][1]["value"], baseline["servers"][0]["tools"][0]["digest"]);
    assert_eq!(bill["compositions"], json!([{ "aggregate": "incomplete" }]));
}

#[test]
#[ignore = "needs the CycloneDX library of scripts/setup/inventory"]
fn it_fits_the_official_schema() {
    let python = std::env::var("TOOLVET_TEST_TOOLS").expect("run this through scripts/test") + "/cyclonedx/bin/python";
    let validated = |project: &Project, bill: &str| {
        Run::of(project.write("../bom.json", bill).command(&python).args(["-c", VALIDATE, "../bom.json"]))
    };
    let project = everything();
    project.write(
        "../policy.yaml",
        "version: '1.1'\nrules: {suppressions: [{rule: malicious-package, server: notes, subject: notes, reason: A test}]}",
    );
    for line in ["scan --label shop", "scan --policy ../policy.yaml", "baseline create --output ../b.json"] {
        let bill = project.run(&format!("{line} --format cyclonedx")).says("pkg:npm/").stdout;
        validated(&project, &bill).exits(0);
        validated(&project, &bill.replace("\"container\"", "\"image\"")).exits(1);
    }
    validated(&project, &Project::new().run("scan --format cyclonedx").stdout).exits(0);
}

#[test]
fn a_known_advisory_is_not_called_suppressed() {
    let project = everything();
    project.run("scan --report ../earlier.json").exits(1);
    let bill = project.run("scan --known ../earlier.json --format cyclonedx").json();
    assert!(bill["vulnerabilities"][0]["id"].is_string() && !bill.to_string().contains("Suppressed"), "{bill}");
}
