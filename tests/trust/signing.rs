//! Keys and envelopes.

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::common::*;
use crate::team::*;

#[test]
fn a_key_is_private_and_never_replaced() {
    let team = Team::new();
    #[cfg(unix)]
    for (file, mode) in [("team.key", 0o600), ("team.key.pub", 0o644)] {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(team.path(file).metadata().unwrap().permissions().mode() & 0o777, mode);
    }
    let key = team.read("team.key");
    team.run("trust keygen --output team.key").exits(2).says("exists already");
    std::fs::remove_file(team.path("team.key.pub")).unwrap();
    team.run("trust keygen --output team.key").exits(2).says("exists already");
    team.run("trust attest --report audit.json --key team.key --output team.key").exits(2).says("also an input");
    assert_eq!(team.read("team.key"), key);
    assert_ne!(Team::new().read("team.key"), key);
}

#[test]
fn the_statement_holds_the_audit() {
    let team = Team::new();
    insta::assert_snapshot!(scrubbed(team.attest("")));
    let mut statement = team.statement("notes.att");
    assert_fits("attestation", &statement);
    let evidence: String = Sha256::digest(team.read("audit.json")).iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(statement["predicate"]["evidence_sha256"].take(), evidence);
    insta::assert_snapshot!(format!("{statement:#}"));
    team.revoke();
    assert_fits("attestation", &team.statement(&team.file_in_index(".revocation.json")));
}

/// These files were written by the first release, and are never to be made again.
#[test]
fn what_was_signed_once_is_read_for_good() {
    let project = Project::with_copy_of("tests/trust/stored");
    let run = |line: &str| project.run(&line.replace('@', "tests/trust/stored/"));
    let verify = "trust verify --attestation @attestation-1.json --key @signer.pub --fixtures @catalog.json \
        --methodology toolvet-audit-1";
    run(verify).exits(0);
    run(&format!("{verify} --index @index-1")).exits(1).says("revoked");
}

#[test]
fn expiry_is_a_span_or_a_day() {
    let team = Team::new();
    for (when, end) in
        [("12h", "2027-01-15T20:00:00Z"), ("1y", "2028-01-15T08:00:00Z"), ("2027-06-30", "2027-06-30T23:59:59Z")]
    {
        team.attest(&format!("--expires {when}")).says(end);
    }
    for (when, cause) in [("2020-01-01", "has passed"), ("soon", "expected a time"), ("19000y", "expected a time")] {
        team.run(&format!("trust attest --report audit.json --key team.key --output a --expires {when}"))
            .exits(2)
            .says(cause);
    }
}

#[test]
fn a_report_of_several_servers_needs_a_choice_or_an_index() {
    let team = Team::new();
    let notes = team.json("audit.json")["audit"].clone();
    team.edit_audit("/server_id", "docs").edit_audit("/package/name", "npm/docs");
    team.edit("audit.json", "/audits", json!([team.json("audit.json")["audits"][0], notes]));
    let attest = |flags: &str| team.run(&format!("trust attest --report audit.json --key team.key {flags}"));
    attest("--output a").exits(2).says("choose `docs` or `notes` with --server");
    attest("--output a --server wiki").exits(2).says("no server `wiki`");
    attest("--output a --server notes").exits(0);
    attest("--index grades").exits(0);
    team.run("trust list --index grades").says("2 attestations");
}

#[test]
fn bad_input_is_named_and_never_quoted() {
    let team = Team::attested();
    team.run("scan catalog.json --report scan.json");
    team.write("text", SECRET).write("odd.json", json!({ "scanned_at": SECRET, "payload": [SECRET] }));
    team.run("trust keygen --output other.key");
    team.revoke();
    team.write("revocation.json", team.read(&team.file_in_index(".revocation.json")));
    team.write("bare.json", catalog([tool("search", "Finds notes.")]));
    let lines = [
        "attest --report scan.json --key team.key --output a",
        "attest --report odd.json --key team.key --output a",
        "attest --report audit.json --key team.key.pub --output a",
        "attest --report audit.json --key text --output a",
        "attest --report audit.json --key team.key --index https://grades.test",
        "attest --report audit.json --eas --evidence-uri https://grades.test/a#b",
        "revoke --attestation notes.att --key other.key --index grades",
        "verify --attestation text --key team.key.pub --fixtures catalog.json",
        "verify --attestation odd.json --key team.key.pub --fixtures catalog.json",
        "verify --attestation missing --key team.key.pub --fixtures catalog.json",
        "verify --attestation revocation.json --key team.key.pub --fixtures catalog.json",
        "verify --attestation notes.att --key team.key --fixtures catalog.json",
        "verify --attestation notes.att --key text --fixtures catalog.json",
        "verify --attestation notes.att --key team.key.pub --fixtures bare.json",
        "verify --attestation notes.att --key team.key.pub --fixtures catalog.json --index missing",
    ];
    let errors = lines.map(|line| team.run(&format!("trust {line}")).exits(2).stderr).concat();
    assert!(!errors.contains(SECRET) && !team.path("a").exists());
    insta::assert_snapshot!(errors);
}

#[test]
#[ignore = "needs securesystemslib"]
fn another_dsse_implementation_agrees_both_ways() {
    let team = Team::attested();
    let peer = |arguments: &str| {
        let mut python = team.command(&installed("dsse/bin/python"));
        Run::of(python.arg(format!("{REPOSITORY}/tests/trust/peers/dsse.py")).args(arguments.split(' ')))
    };
    assert_eq!(peer("verify notes.att team.key.pub").exits(0).json(), team.statement("notes.att"));
    peer("sign notes.att theirs.att theirs.key").exits(0);
    team.run("trust verify --attestation theirs.att --key theirs.key.pub --fixtures catalog.json").exits(0);
    team.run("trust attest --report audit.json --key theirs.key --output again.att").exits(0);
    peer("verify again.att theirs.key.pub").exits(0);

    team.forge("notes.att", "grade", "B");
    peer("verify notes.att team.key.pub").exits(1).says("VerificationError");
}
