//! Each ground on which `trust verify` refuses, against a saved catalog.

use serde_json::{Value, json};

use crate::common::*;
use crate::team::*;

#[test]
fn an_unchanged_server_is_allowed_however_its_package_is_named() {
    let team = Team::attested();
    insta::assert_snapshot!(scrubbed(team.run(VERIFY)));
    team.edit_catalog("/server_ref", "npx -y notes@1.0.0 clean");
    assert_eq!(team.decision(VERIFY), "allowed");
    assert_eq!(team.decision("trust verify --index grades --key team.key.pub --fixtures catalog.json"), "allowed");
}

#[test]
fn any_change_to_the_server_is_refused() {
    let changes: [(&str, Value, &str); 11] = [
        ("/tools/0/description", POISON.into(), "surface-changed"),
        ("/tools/0/annotations", json!({ "readOnlyHint": false, "destructiveHint": false }), "surface-changed"),
        ("/tools/0/unknown", 1.into(), "surface-changed"),
        ("/tools", json!([]), "surface-changed"),
        ("/prompts", json!([{ "name": "summarise" }]), "surface-changed"),
        ("/instructions", "Be brief.".into(), "surface-changed"),
        ("/resolved_package/version", "1.0.1".into(), "package-changed"),
        ("/resolved_package/integrity", "sha512-AAAA".into(), "package-changed"),
        ("/resolved_package/name", "npm/n0tes".into(), "other-server"),
        ("/server_ref", "npm/notes clean --unsafe".into(), "other-server"),
        ("/server_ref", "npx --package other notes clean".into(), "other-server"),
    ];
    let (team, mut said) = (Team::attested(), String::new());
    for (pointer, value, ground) in changes {
        team.write("catalog.json", include_str!("stored/catalog.json"));
        assert_eq!(team.edit_catalog(pointer, value).decision(VERIFY), ground, "{pointer}");
        said += &team.run(VERIFY).stdout;
    }
    insta::assert_snapshot!(said);
}

#[test]
fn only_a_listed_signers_own_words_count() {
    let team = Team::attested();
    team.run("trust keygen --output other.key");
    let with_keys = |keys: &str| team.decision(&VERIFY.replace("team.key.pub", keys));
    assert_eq!(with_keys("other.key.pub"), "unlisted-signer");
    assert_eq!(with_keys("other.key.pub --key team.key.pub"), "allowed");
    team.write("both.pub", team.read("other.key.pub") + &team.read("team.key.pub"));
    assert_eq!(with_keys("both.pub"), "allowed");

    for (pointer, value) in
        [("/signatures", json!([])), ("/signatures/0/sig", "AAAA".into()), ("/payloadType", "a".into())]
    {
        team.attest("");
        assert_eq!(team.edit("notes.att", pointer, value).decision(VERIFY), "bad-signature", "{pointer}");
    }
    team.edit_audit("/grade", "F").attest("");
    team.forge("notes.att", "grade", "A");
    assert_eq!(team.decision(VERIFY), "bad-signature");
}

#[test]
fn it_holds_from_its_signing_to_its_expiry() {
    let team = Team::attested();
    let at = |time| decision(team.run_at(time, &format!("{VERIFY} --format json")));
    let times = [NOW - DAY, NOW - 60, NOW + 90 * DAY - 1, NOW + 90 * DAY];
    assert_eq!(times.map(at), ["not-yet-valid", "allowed", "allowed", "expired"]);
}

#[test]
fn a_revocation_outlasts_a_new_envelope() {
    let team = Team::attested();
    team.revoke();
    team.edit("notes.att", "/signatures/0/keyid", "");
    assert_eq!(team.decision(VERIFY), "allowed");
    insta::assert_snapshot!(team.run(&format!("{VERIFY} --index grades")), @r"
    exit 1
    Refused: the attestation was revoked: on 2027-01-15 (hijacked)
    ");
    team.forge(&team.file_in_index(".revocation.json"), "attestation", "0");
    team.run(&format!("{VERIFY} --index grades")).exits(2).says("the signature does not match");
}

#[test]
fn the_terms_are_the_users() {
    let cases: [(&str, Value, &str, &str, &str); 5] = [
        ("/grade", "D".into(), "", "--min-grade d", "grade-too-low"),
        ("/grade", "B".into(), "--min-grade A", "", "grade-too-low"),
        ("/methodology", "other-1".into(), "", "--methodology other-1", "unaccepted-methodology"),
        ("/tools", json!([{ "name": "search", "calls": 0 }]), "", "--allow-unexercised", "unexercised"),
        ("/categories/1/status", "partial".into(), "--require-egress-verified", "", "egress-unverified"),
    ];
    let team = Team::attested();
    assert_eq!(team.decision(&format!("{VERIFY} --min-grade A --require-egress-verified")), "allowed");
    for (pointer, value, refusing, allowing, ground) in cases {
        team.write("audit.json", include_str!("stored/audit.json"));
        team.edit_audit(pointer, value).attest("");
        assert_eq!([refusing, allowing].map(|flags| team.decision(&format!("{VERIFY} {flags}"))), [ground, "allowed"]);
    }
}

#[test]
fn a_signers_text_stays_text() {
    let team = Team::new();
    team.edit_audit("/methodology", "a\u{1b}[2J\nAllowed").attest("");
    for line in [VERIFY, "trust list --index grades", "trust check npm/notes --index grades"] {
        team.run(&format!("{line} --color always")).says(r"[2J\nAllowed");
    }
}

#[test]
fn an_advisory_against_the_attested_package_is_a_warning() {
    let team = Team::attested();
    let version = team.json("audit.json")["audits"][0]["package"]["version"].clone();
    let affected = serde_json::json!([{ "package": { "ecosystem": "npm", "name": "notes" }, "versions": [version] }]);
    team.write("osv.json", serde_json::json!({ "id": "TEST-0000-1", "affected": affected }));
    for line in [VERIFY, "trust check npm/notes --index grades --key team.key.pub"] {
        assert_eq!(team.run(line).exits(0).stderr, "");
        let run = team.run(&format!("{line} --advisories osv.json --format json")).exits(0);
        assert!(run.stderr.contains("warning: `notes` has a known vulnerability: TEST-0000-1"), "{run}");
        assert_eq!(run.json()["advisories"].as_array().unwrap().len(), 1);
    }
}
