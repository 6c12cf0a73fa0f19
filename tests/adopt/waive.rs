//! `waive`.

use serde_json::{Value, json};

use crate::common::*;

const POLICY: &str = "toolvet-policy.yaml";
const SCAN: &str = "scan --policy toolvet-policy.yaml";

fn poisoned() -> (Project, String) {
    let project = Project::with("notes.json", catalog([tool("search", POISON)]));
    let fingerprint = project.report("scan").column("findings", "fingerprint")[0].into();
    (project, fingerprint)
}

#[test]
fn the_command_that_a_scan_shows_suppresses_its_finding() {
    let (project, full) = poisoned();
    let before = "# Ours.\r\nversion: '1.0'\r\nrules:\r\n    deny_tools: [rm] # never\r\n\r\n# The end.\r\n";
    let shown = project.write(POLICY, before).run("scan notes.json --policy toolvet-policy.yaml").exits(1).stdout;
    let after = |label: &str| shown.split_once(label).unwrap().1.lines().next().unwrap().to_owned();
    assert_eq!((after("= fingerprint: "), shown.matches("toolvet waive").count()), (full[..12].into(), 1));
    let line = after("toolvet waive ").replace("FINGERPRINT", &full[..12]).replace("TEXT", "'It is: \"quoted\" # so'");
    project.shell(&format!("toolvet waive {line} --expires 2030-01-31")).exits(0).says("Suppressed TV-TP001");

    let added = format!(
        "    suppressions:\n        - fingerprint: \"{full}\"\n          reason: \"It is: \\\"quoted\\\" # so\"\n          \
         expires: \"2030-01-31\"\n"
    );
    assert_eq!(project.read(POLICY), before.replace("# never\r\n", &format!("# never\n{added}").replace('\n', "\r\n")));
    project.run(SCAN).exits(0);
}

#[test]
fn a_policy_in_any_syntax_is_created_renewed_and_pruned() {
    for name in ["policy.yaml", "policy.json", "policy.toml"] {
        let (project, full) = poisoned();
        let waive = |flags: &str| project.run(&format!("waive --policy {name} {flags}")).exits(0);
        waive(&format!("{} --reason first --expires 2030-01-31", &full[..4])).says("Wrote");
        waive(&format!("{full} --reason second")).says("Updated");
        waive(&format!("{full} --reason second --prune")).says("is up to date");
        assert_eq!(project.report(&format!("scan --policy {name}")).findings()[0]["suppression_reason"], "second");
        assert!(!project.read(name).contains("2030"));

        project.write("notes.json", catalog([]));
        waive("--prune --dry-run").says("matches nothing: second");
        assert!(project.read(name).contains(&full));
        waive("--prune");
        assert_eq!(project.report(&format!("scan --policy {name}")).0["policy_summary"]["suppressions"], 0);
    }
}

#[test]
fn pruning_keeps_what_matches_and_needs_a_whole_scan() {
    let (project, full) = poisoned();
    let kept = format!("    # Why.\n    - {{fingerprint: {full}, reason: kept, expires: 2020-01-01}}\n");
    let gone = "    - rule: TV-TP001\n      server: gone\n      subject: a\n      reason: gone\n";
    let start = "version: '1.0'\nrules:\n  suppressions:\n";
    project.write(POLICY, format!("{start}{gone}{kept}{gone}")).write(".mcp.json", "{");
    project.run("waive --prune").exits(2);
    project.write(".mcp.json", "{}").run("waive --prune").exits(0);
    assert_eq!(project.read(POLICY), format!("{start}{kept}"));
}

#[test]
fn a_mistake_changes_nothing() {
    let (project, full) = poisoned();
    let incomplete =
        project.write(".mcp.json", "{").report("scan").finding("incomplete-analysis")["fingerprint"].clone();
    let twins = ["0", "1"].map(|last| json!({ "fingerprint": "a".repeat(63) + last, "severity": "high", "id": "X" }));
    project.write("../twins.json", json!({ "toolvet_version": "0", "findings": twins }));
    for (flags, message) in [
        (format!("{full} 00000000 --reason r"), "no finding has the fingerprint 00000000"),
        (format!("{} --reason r", incomplete.as_str().unwrap()), "incomplete analysis cannot be suppressed"),
        ("aaaa --reason r --from-report ../twins.json".into(), "aaaa starts 2 fingerprints"),
        ("notes.json --reason r".into(), "a path follows --path"),
        ("TV-TP001 --reason r".into(), "to suppress a whole rule"),
        (format!("{full} --reason r --expires 2020-01-01"), "that day has passed"),
        (format!("{full} --reason ghp_{SECRET}"), "looks like a secret"),
        (format!("{full} --reason r --policy builtin:strict"), "cannot be edited"),
        (full.clone(), "--reason"),
    ] {
        project.run(&format!("waive {flags}")).exits(2).says(message);
        assert!(!project.path(POLICY).exists());
    }
}

#[test]
fn pinning_a_version_voids_no_suppression_about_something_else() {
    let in_script = |package: &str| json!({ "command": "sh", "args": ["-c", format!("npx -y {package} --insecure")] });
    let with_option = |package: &str| json!({ "command": "npx", "args": ["--odd-option", package] });
    let image = |image: &str| json!({ "command": "sh", "args": ["-c", format!("docker run --privileged {image}")] });
    let digest = format!("notes:2@sha256:{}", "0".repeat(64));
    for (entry, loose, pinned) in [
        (&in_script as &dyn Fn(&str) -> Value, "notes", "notes@1.2.3"),
        (&with_option, "notes@latest", "notes@1.2.3"),
        (&image, "notes:2", &digest),
    ] {
        let project = Project::with(".mcp.json", config(entry(loose)));
        let report = project.report("scan --report ../earlier.json");
        let other = report.findings().iter().find(|it| it["rule_name"] != "unpinned-package").unwrap();
        project.run(&format!("waive {} --reason r", other["fingerprint"].as_str().unwrap())).exits(0);

        project.write(".mcp.json", config(entry(pinned)));
        let after = project.report(SCAN);
        assert_ne!(after.findings()[0]["fingerprint"], other["fingerprint"]);
        assert_eq!((after.rules(), &after.0["coverage"]["warnings"]), (vec![], &json!([])), "{pinned}");
        project.run("scan --known ../earlier.json --fail-on low").exits(0);
        project.run("waive --prune").exits(0).says("up to date");

        project.write(".mcp.json", config(entry(&pinned.replace("notes", "other"))));
        assert_eq!(project.report(SCAN).rules(), [&other["rule_name"]]);
    }
}
