//! The same properties for the commands that write something other than a scan's report.

use super::*;

fn servers<'t>(texts: impl Iterator<Item = &'t str>) -> Vec<(String, Value)> {
    let server = |(number, text): (usize, &str)| {
        let (id, mut entry) = server_with(text, number % PLACES, number);
        // Only an entry that starts something is exported, guarded or synced.
        if entry.get("url").is_none() && entry.get("command").is_none() {
            entry["command"] = "absent".into();
            entry["args"] = json!([text]);
        }
        entry["tools"] = entry.get("tools").cloned().unwrap_or(json!([]));
        (id, entry)
    };
    texts.enumerate().map(server).collect()
}

fn of_configs(texts: &[&str]) -> Output {
    let project = Project::with(".mcp.json", json!({ "mcpServers": Value::from_iter(servers(texts.iter().copied())) }));
    project.write("AGENTS.md", texts.iter().map(|text| format!("Read\u{200b} {text}\n\n")).collect::<String>());
    let shown = |line: &str, sign: &str| ("text", project.run(line).says(sign).to_string());
    let mut output = vec![shown("init", "Wrote toolvet-policy.yaml"), ("yaml", project.read("toolvet-policy.yaml"))];

    Run::of(
        project
            .toolvet("scan --quiet --max-findings 0 --report ../report.json --label")
            .arg(texts[0].replace('\0', "")),
    );
    for format in ["text", "csv", "json", "html"] {
        output.push((format, project.run(&format!("inventory ../report.json --format {format}")).exits(0).stdout));
    }
    let report: Value = serde_json::from_str(&project.read("../report.json")).unwrap();
    output.push(shown("scan --known ../report.json -v", "known"));
    output.push(shown("scan --changed .mcp.json AGENTS.md --max-findings 0", "AGENTS.md"));
    let fingerprint = report["findings"][0]["fingerprint"].as_str().unwrap();
    output.push(shown(&format!("waive {fingerprint} --reason Known --from-report ../report.json"), "Suppressed"));
    output.push(("yaml", project.read("toolvet-policy.yaml")));

    for (client, format) in [("claude-code", "json"), ("codex", "toml"), ("gemini", "json")] {
        let run = project.run(&format!("export .mcp.json --client {client} --fail-on none"));
        output.extend([(format, run.stdout), ("text", run.stderr)].into_iter().filter(|(_, text)| !text.is_empty()));
    }
    output.push(shown("fix --unsafe --dry-run", "AGENTS.md"));
    output.push(shown("guard install --dry-run", "would guard"));
    output
}

/// No program has this name, so `sync` only says what it would start, and why that failed.
fn of_sync(texts: &[&str]) -> Output {
    let server = |(number, text)| (format!("{number} {text}"), json!({ "command": "no-such-program", "args": [text] }));
    let servers = Value::from_iter(texts.iter().take(PLACES).enumerate().map(server));
    let run = Project::with(".mcp.json", json!({ "mcpServers": servers })).run("sync");
    vec![("text", run.exits(2).says("no-such-program").to_string())]
}

/// A server lists each text in a new tool, and the client calls them all.
#[cfg(unix)]
fn of_guard(texts: &[&str]) -> Output {
    let project = Project::with(".mcp.json", config(json!({ "command": "sh", "args": ["server.sh"] })));
    project.run("baseline create").exits(0);
    let listed = |(number, text): (usize, &&str)| server_with(text, number % 6, number).1["tools"][0].take();
    let tools: Vec<Value> = texts.iter().enumerate().map(listed).collect();
    let answers = [json!({ "instructions": texts[0] }), json!({ "tools": tools })];
    let answer = |(id, result): (usize, &Value)| format!("{}\n", json!({ "id": id, "result": result }));
    project.write("../answers", answers.iter().enumerate().map(answer).collect::<String>());
    project.write("server.sh", "read a; read b; cat ../answers; exec cat >/dev/null");
    let calls = tools.iter().map(|tool| json!({ "id": 2, "method": "tools/call", "params": { "name": tool["name"] } }));
    let opening = [json!({ "id": 0, "method": "initialize" }), json!({ "id": 1, "method": "tools/list" })];
    project.write("../requests", opening.into_iter().chain(calls).map(|it| format!("{it}\n")).collect::<String>());

    let guard = "toolvet guard --baseline toolvet-baseline.json --server notes --log ../log -- sh server.sh";
    let run = project.shell(&format!("{guard} <../requests")).exits(0).says("withheld tool");
    let as_list = |lines: &str| format!("[{}]", lines.lines().collect::<Vec<_>>().join(","));
    let copy = "~/.cache/toolvet/withheld/*.json";
    let review = project.shell(&format!("toolvet guard review --baseline toolvet-baseline.json {copy}")).exits(1);
    let saved = project.shell(&format!("cat {copy}")).stdout;
    let json = [as_list(&run.stdout), as_list(&project.read("../log")), saved].map(|text| ("json", text));
    [("text", run.stderr), ("text", review.to_string())].into_iter().chain(json).collect()
}

fn all_output<'t>(texts: impl Iterator<Item = &'t str>) -> Output {
    let texts: Vec<&str> = texts.collect();
    let output = [of_configs(&texts), of_sync(&texts)].concat();
    #[cfg(unix)]
    let output = [output, of_guard(&texts)].concat();
    output
}

proptest! {
    #![proptest_config(unshrunk(1))]

    #[test]
    fn a_secret_is_shown_nowhere(plants in prop::collection::vec(planted(), 3 * PLACES)) {
        assert_no_secret(&plants, all_output(plants.iter().map(|plant| plant.text.as_str())));
    }

    #[test]
    fn markup_stays_text(texts in prop::collection::vec(markup(), 3 * PLACES)) {
        assert_only_text(all_output(texts.iter().map(String::as_str)));
    }
}
