//! Files as editors, shells and merges leave them.

use serde_json::json;

use crate::common::*;

/// The same text, as other systems save it.
fn resaved(text: &str) -> [Vec<u8>; 4] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |unit: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(unit).collect();
    [text.replace('\n', " \r\n").into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), windows.into()]
}

#[test]
fn every_kind_of_file_survives_windows() {
    let project = Project::with("notes.json", format!("{:#}", catalog([tool("search", "Finds café notes.")])));
    project.write("policy.yaml", "version: 1.0\nrules:\n  deny_keywords: [café]\n  severity: {POL: Low, MCP: OFF}\n");
    project.write("skill/SKILL.md", "---\nname: counting\n---\n\nCounts notes.\n");
    project.write("audit.json", include_str!("../trust/stored/audit.json"));
    project.write("saved.json", include_str!("../trust/stored/catalog.json"));
    let attest = "trust attest --report audit.json --key team.key --output notes.att";
    for line in ["baseline create notes.json", "trust keygen --output team.key", attest] {
        project.run(line).exits(0);
    }
    let scan = "scan notes.json --policy policy.yaml --baseline toolvet-baseline.json";
    let verify = "trust verify --attestation notes.att --key team.key.pub --fixtures saved.json";
    for (file, line) in [
        ("notes.json", scan),
        ("policy.yaml", scan),
        ("toolvet-baseline.json", scan),
        ("skill/SKILL.md", "scan skill"),
        ("notes.att", verify),
        ("team.key.pub", verify),
        ("audit.json", attest),
        ("team.key", attest),
    ] {
        let expected = project.run(line).exits(0).to_string();
        for bytes in resaved(&project.read(file)) {
            assert_eq!(project.write_bytes(file, &bytes).run(line).to_string(), expected, "{file}");
        }
    }
}

#[test]
fn a_slip_in_pasting_or_merging_is_named_with_its_place() {
    for (name, text, message) in [
        ("mcp.json", "```json\n{}\n```\n", "1:1: this is a Markdown code fence"),
        ("mcp.toml", "```toml\n[mcp_servers]\n```\n", "1:1: this is a Markdown code fence"),
        (
            "mcp.json",
            "{\n<<<<<<< HEAD\n\"a\": 1\n=======\n>>>>>>> other\n}",
            "2:1: this is the mark of a merge conflict",
        ),
        ("mcp.yaml", "a: 1\n<<<<<<< HEAD\nb: 1\n=======\n>>>>>>> other\n", "2:1: this is the mark of a merge conflict"),
        ("mcp.yaml", "a:\n  cmd:\u{a0}npx\n  args: []\n", "2:7: this is a no-break space"),
        ("mcp.toml", "command =\u{a0}'npx'\n", "1:10: this is a no-break space"),
        ("mcp.yaml", "a: one\u{a0}two\nb: [\n", "invalid YAML"),
    ] {
        Project::with(name, text).run(&format!("scan {name}")).exits(2).says(message);
    }
}

#[test]
fn a_lone_carriage_return_ends_a_line() {
    let code = "# A comment.\rimport os\r@mcp.tool()\rdef run(command):\r    os.system(command)\r";
    let project = Project::with("server.py", code);
    assert_eq!(project.report("scan --source .").finding("command-injection")["line"], 5);
    project.write("skill/SKILL.md", "---\rname: counting\r---\rCounts notes.\r");
    assert_eq!(project.report("scan skill").column("skills", "name"), ["counting"]);
}

#[test]
fn a_question_mark_is_one_character_in_any_script() {
    for (glob, name, is_denied) in [
        ("get_?", "get_中", true),
        ("get_???", "get_中", false),
        ("get_[*]", "get_[all]", true),
        ("get_\\?", "get_a", false),
        ("a.*", "ab", false),
        ("**/b", "b", true),
    ] {
        let policy = json!({ "version": "1.0", "rules": { "deny_tools": [glob] } });
        let report = crate::under(&policy.to_string(), catalog([tool(name, "Finds notes.")]));
        assert_eq!(report.column("findings", "id").contains(&"TV-POL001"), is_denied, "{glob}");
    }
}

#[test]
fn a_skill_is_found_in_the_case_that_macos_would_open() {
    let project = Project::with(".claude/skills/notes/skill.md", POISON);
    project.write("docs/skill.md", "How to write a skill.");
    for line in ["scan", "scan .claude/skills/notes/skill.md"] {
        let report = project.report(line);
        assert_eq!((report.code(), report.column("skills", "file")), (1, vec![".claude/skills/notes/skill.md"]));
    }
}
