//! `trust check` and `trust list`, from a folder and over HTTPS.

use std::fs;

use crate::mock::{Mock, Reply};
use crate::team::*;

fn check(team: &Team, server: &str) -> crate::common::Run {
    team.run(&format!("trust check {server} --index grades --key team.key.pub"))
}

#[test]
fn a_grade_is_found_or_the_way_to_one() {
    let team = Team::new();
    team.edit("audit.json", "/scanned_at", "2027-01-02T00:00:00Z").attest("");
    team.edit("audit.json", "/scanned_at", "2027-01-09T00:00:00Z");
    team.edit_audit("/package/version", "1.1.0").edit_audit("/grade", "F").attest("");
    let servers = ["npm/Notes@1.0.0", "npm/notes", "npm/notes@2.0.0", "pypi/notes", "https://notes.test/mcp"];
    insta::assert_snapshot!(servers.map(|server| scrubbed(check(&team, server))).concat());
    insta::assert_snapshot!(scrubbed(team.run("trust list --index grades")));
    let found = check(&team, "npm/notes --format json --min-grade F").exits(0).json();
    assert_eq!(
        [&found["status"], &found["attestation"]["grade"], &found["other_versions"][0]],
        ["graded", "F", "1.0.0"]
    );
    team.run("trust check npm/notes").exits(2).says("--index");
}

#[test]
fn an_older_grade_never_stands_in_for_the_latest() {
    let team = Team::new();
    team.edit("audit.json", "/scanned_at", "2027-01-02T00:00:00Z").attest("");
    team.write("old.json", team.read("audit.json"));
    team.edit("audit.json", "/scanned_at", "2027-01-09T00:00:00Z").edit_audit("/grade", "B").attest("--expires 1d");
    // Nor does signing the older report again.
    team.run_at(NOW + 1, "trust attest --report old.json --key team.key --index grades").exits(0);
    check(&team, "npm/notes").exits(0).says("has grade B");
    team.run_at(NOW + DAY, "trust check npm/notes --index grades").exits(1).says("has expired");
    team.revoke();
    check(&team, "npm/notes").exits(1).says("was revoked");
    team.run("trust list --index grades").exits(0).says("revoked");
}

#[test]
fn a_stranger_can_neither_grade_nor_revoke() {
    let team = Team::attested();
    team.run("trust keygen --output other.key");
    // The same report at the same time makes the same statement, whoever signs it.
    team.run("trust attest --report audit.json --key other.key --output theirs.att --index grades").exits(0);
    team.run("trust revoke --attestation theirs.att --key other.key --index grades").exits(0);
    check(&team, "npm/notes").exits(0).says("left out 2 files");
    team.edit_audit("/package/name", "npm/docs");
    team.run("trust attest --report audit.json --key other.key --index grades").exits(0);
    check(&team, "npm/docs").exits(1);
    team.run("trust check npm/docs --index grades").exits(0).says("the keys in the index are trusted");
}

#[test]
fn signatures_are_verified_on_every_read() {
    let team = Team::new();
    team.edit_audit("/grade", "F").attest("");
    check(&team, "npm/notes").exits(1);
    team.forge(&team.file_in_index(".json"), "grade", "A");
    for line in ["check npm/notes", "check npm/notes --key team.key.pub", "list"] {
        let run = team.run(&format!("trust {line} --index grades")).exits(2).says("the signature does not match");
        assert!(!run.stdout.contains("npm/notes"), "{run}");
    }
    check(&team, "npm/docs").exits(1);
}

#[test]
fn a_files_name_decides_nothing() {
    let team = Team::attested();
    team.write("by-hand/notes.json", team.read("notes.att"));
    team.run("trust check npm/notes --index by-hand --key team.key.pub").exits(0);
    team.run("trust check npm/docs --index by-hand --key team.key.pub").exits(1);

    let notes = team.read("notes.att");
    team.edit_audit("/package/name", "npm/docs").attest("");
    assert!(team.file_in_index(".json").contains("npm-docs"));
    team.write(&team.file_in_index(".json"), notes);
    check(&team, "npm/docs").exits(1);
}

#[test]
fn additions_at_the_same_time_are_all_listed() {
    let team = Team::new();
    std::thread::scope(|threads| {
        for days in 1..=4 {
            let (team, line) = (&team, "trust attest --report audit.json --key team.key --index grades");
            threads.spawn(move || team.run(&format!("{line} --expires {days}d")).exits(0));
        }
    });
    assert_eq!(team.read("grades/index.txt").matches(".json").count(), 4);
}

#[test]
fn the_same_folder_serves_over_https() {
    let team = Team::attested();
    team.edit_audit("/package/name", "npm/docs");
    team.run("trust attest --report audit.json --key team.key --index grades").exits(0);
    let folder = team.path("");
    let site = Mock::new(move |request| match fs::read_to_string(folder.join(&request.path[1..])) {
        _ if request.path.starts_with("/moved") => Reply::status(301).with("Location", "/grades/index.txt"),
        Ok(text) => Reply::typed(200, "text/plain", text),
        Err(_) => Reply::status(404),
    });
    let flags = |path: &str| format!("--index https://localhost:{}/{path} --ca-cert ca.pem", site.port);
    let check = |path: &str| team.run(&format!("trust check npm/notes --key team.key.pub {}", flags(path)));
    check("grades").exits(0).says("has grade A");
    assert_eq!(site.methods(), ["GET"; 2], "the listing, and that server's file");
    team.run(&format!("trust list {}", flags("grades/"))).exits(0).says("2 attestations");
    check("moved").exits(2).says("follows no redirect");
    check("missing").exits(2).says("HTTP 404");

    team.revoke();
    assert_eq!(team.decision(&format!("{VERIFY} {}", flags("grades"))), "revoked");
    fs::remove_file(team.path(&team.file_in_index(".revocation.json"))).unwrap();
    check("grades").exits(2).says("revocation.json: the answer is HTTP 404");
    team.write("grades/index.txt", "toolvet-index 1\na/../../audit.json\n");
    check("grades").exits(2);
    assert_eq!(site.received().last().unwrap().path, "/grades/a%2F..%2F..%2Faudit.json");
    team.write("grades/index.txt", "<html>");
    check("grades").exits(2).says("not an index's listing");
}
