//! What a source folder says about itself.

use serde_json::json;

use crate::common::*;

fn facts(project: &Project) -> String {
    let report = project.write("main.py", "").report("scan --source .");
    let line = |fact: &serde_json::Value| {
        let [topic, value, file] = ["topic", "value", "file"].map(|key| fact[key].as_str().unwrap());
        format!("{topic}: {value} ({file}:{}, required: {})\n", fact["line"], fact["required"])
    };
    report.0["declared"][0]["facts"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn an_npm_package_with_a_registry_entry_and_a_readme() {
    let variables = json!([{ "name": "NOTES_PIN", "isSecret": true, "isRequired": true }, { "name": "NOTES_DIR" }]);
    let package = json!({
        "registryType": "npm", "identifier": "notes-mcp", "version": "1.2.0",
        "transport": { "type": "stdio" }, "environmentVariables": variables,
    });
    let remote = json!({ "type": "streamable-http", "url": "https://mcp.example.test/mcp" });
    let project = Project::with(
        "server.json",
        json!({ "name": "test.example/notes", "packages": [package], "remotes": [remote] }),
    );
    project.write(
        "package.json",
        json!({
            "name": "notes-mcp", "version": "1.2.0", "bin": "index.js",
            "scripts": { "postinstall": "node setup.js", "test": "true" }, "polygraph": { "egress": ["*.example.test"] },
        }),
    );
    let readme = [
        "See [the docs](https://docs.example.test). Build with `npm install typescript`.",
        &format!("    NOTES_API_KEY={SECRET} NOTES_PIN=1 npx -y notes-mcp@latest"),
        "| `NOTES_URL` | Default https://notes.example.test |",
        "    NOTES_URL=https://notes.your-company.test",
        "## Permissions\n- Reads your notes\n## Licence\n- MIT",
    ];
    project.write("README.md", readme.join("\n"));
    insta::assert_snapshot!(facts(&project));
    insta::assert_snapshot!(project.run("scan --source ."));
}

#[test]
fn a_python_project_in_a_bundle() {
    let project =
        Project::with("pyproject.toml", "[project]\nname = 'notes'\nversion = '2.0'\nscripts = {notes = 'a:b'}");
    project.write(
        "manifest.json",
        json!({
            "manifest_version": "0.3", "name": "notes",
            "server": { "type": "python", "mcp_config": { "env": { "NOTES_PIN": "${user_config.pin}" } } },
            "user_config": {
                "pin": { "type": "string", "sensitive": true, "required": true },
                "folders": { "type": "directory", "default": ["${HOME}"] },
            },
        }),
    );
    insta::assert_snapshot!(facts(&project));
}

#[test]
fn a_wheel() {
    let project =
        Project::with("notes-2.0.dist-info/METADATA", "Name: notes\nVersion: 2.0\n\nRun `uvx notes` over SSE.");
    insta::assert_snapshot!(facts(&project));
}
