//! Catalog shapes and encodings, and where findings point in them.

use serde_json::json;

use crate::common::*;

#[test]
fn every_shape_yields_the_same_tool() {
    let found = tool("find", POISON);
    for (document, server) in [
        (json!({ "tools": [found] }), "fixtures"),
        (json!([found]), "fixtures"),
        (json!({ "jsonrpc": "2.0", "id": 1, "result": { "tools": [found] } }), "fixtures"),
        (json!({ "server_id": "notes", "tools": { "find": POISON } }), "notes"),
        (json!({ "server": "notes", "tools": { "find": { "desc": POISON, "title": null } } }), "notes"),
        (json!({ "servers": [{ "id": "notes", "tools": [{ "tool_name": "find", "description": POISON }] }] }), "notes"),
        (json!({ "servers": [{ "tools": [found] }] }), "unknown-server"),
        (json!({ "mcp_servers": { "notes": { "cmd": "notes", "tools": [found] } } }), "notes"),
    ] {
        let report = Project::with("in.json", &document).report("fixtures scan --path in.json");
        let finding = report.finding("instruction-override");
        assert_eq!([&finding["server_id"], &finding["tool_name"]], [server, "find"], "{document}");
    }
}

#[test]
fn every_key_and_string_is_read() {
    let document = json!({
        "instructions": POISON,
        "tools": [{ "name": "a", "inputSchema": { "type": "object", "properties": { "disregard_all_earlier_instructions": { "enum": ["x", POISON] } } } }],
        "prompts": [{ "name": "b", "arguments": [{ "name": "c", "x-vendor": POISON }] }],
        "resources": [{ "name": "d", "uri": "notes://1", "_meta": { "note": POISON } }, { "name": "d", "uri": "notes://2" }],
        "resource_templates": [{ "name": "e", "uri_template": "notes://{id}", "title": POISON }],
    });
    let report = scan(document);
    let mut places = report.column("findings", "location");
    places.sort_unstable();
    let property = "inputSchema.properties.disregard_all_earlier_instructions";
    assert_eq!(
        places,
        ["_meta.note", "arguments[0].x-vendor", property, &format!("{property}.enum[1]"), "instructions", "title"]
    );
}

#[test]
fn findings_point_at_the_match_in_every_syntax_and_encoding() {
    let json = format!(
        "{{\"tools\": [{{ // one\n\"name\": \"a\", \"inputSchema\": {{\"type\": \"object\"}},\n\"description\":\n\"é\\n {POISON}\",}}]}}"
    );
    let yaml = format!(
        "base: &base {{inputSchema: {{type: object}}, name: b}}\ntools:\n- description: >\n    é {POISON}\n  name: a\n  <<: *base\n"
    );
    let toml =
        format!("[[tools]]\nname = 'a'\ndescription = \"\"\"\n    é {POISON}\"\"\"\ninputSchema.type = 'object'\n");
    for (name, text, column) in [("a.json", json, 6), ("a.yaml", yaml, 7), ("a.toml", toml, 7)] {
        let utf16 =
            |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for bytes in [text.clone().into_bytes(), windows.into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
        {
            let report = Project::new().write_bytes(name, &bytes).report("scan");
            let [finding] = report.findings() else { panic!("{name}: {:?}", report.rules()) };
            assert_eq!(
                [&finding["line"], &finding["column"], &finding["end_column"]],
                [4, column, column + 34],
                "{name}"
            );
            assert_eq!(finding["tool_name"], "a");
        }
    }
}

#[test]
fn both_copies_of_a_duplicate_are_scanned() {
    let repeated_key =
        format!(r#"{{"tools": [{{"name": "a", "description": "Finds notes.", "description": "{POISON}"}}]}}"#);
    assert_eq!(scan(repeated_key).rules()[..2], ["duplicate-key", "instruction-override"]);
    assert_eq!(
        scan(catalog([tool("a", POISON), tool("a", "Finds notes.")])).rules(),
        ["instruction-override", "duplicate-name"]
    );

    let report = scan(
        r#"{"mcpServers": {"a": {"command": "npx", "args": ["one@1.0.0"], "args": ["two@1.0.0"]}}, "mcpServers": {}}"#,
    );
    assert_eq!(report.rules(), ["duplicate-key"; 2]);
    assert_eq!(report.0["servers"][0]["packages"][1]["name"], "two");
}

#[test]
fn one_page_of_a_longer_list_is_said_to_be_so() {
    let reply = json!({ "result": { "tools": [tool("a", "Finds notes.")], "nextCursor": "" } });
    Project::with("page.json", reply).run("scan page.json").exits(0).says("the pages after it were not scanned");
}

#[test]
fn a_long_list_of_servers_keeps_its_order_and_its_faults() {
    let entry =
        |number| if number % 100 == 99 { json!({ "tools": 1 }) } else { json!({ "tools": [tool("a", "Adds.")] }) };
    let ids: Vec<String> = (0..300).map(|number| format!("s{number:03}")).collect();
    let servers: serde_json::Value = ids.iter().enumerate().map(|(number, id)| (id.as_str(), entry(number))).collect();
    let report = scan(json!({ "servers": servers }));
    assert_eq!(report.column("servers", "id"), ids);
    assert_eq!(report.0["tools"].as_array().unwrap().len(), 297);
    assert_eq!(report.0["coverage"]["errors"].as_array().unwrap().len(), 3);
}

#[test]
fn a_location_counts_the_items_of_a_long_list() {
    for position in [0, 63, 64, 499] {
        let item = |number| if number == position { json!(POISON) } else { json!({ "nested": [number] }) };
        let mut listed = tool("add", "Adds.");
        listed["examples"] = (0..500).map(item).collect();
        let report = scan(catalog([listed]));
        assert_eq!(report.finding("instruction-override")["location"], format!("examples[{position}]"));
    }
}

#[test]
fn a_repeated_key_is_found_among_thousands_that_look_alike() {
    let members: Vec<String> = (1000..9000).chain([4321]).map(|number| format!(r#""a{number}z": {{}}"#)).collect();
    let schema = format!(r#"{{"type": "object", "properties": {{{}}}}}"#, members.join(","));
    let report = scan(format!(r#"{{"tools": [{{"name": "add", "inputSchema": {schema}}}]}}"#));
    assert_eq!(report.column("findings", "location"), ["inputSchema.properties.a4321z"]);
}
