//! Packages against the bundled OSV records and added ones.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use toolvet_core::doc::Document;
use toolvet_core::finding::Hit;
use toolvet_core::load::{self, Origin, ParsedFile};
use toolvet_core::model::Registry;
use toolvet_core::rules::{Advisories, AdvisoryExport, ExportReader, WantedPackages};

fn document(value: &Value) -> Document {
    Document::parse("input.json", value.to_string().into()).unwrap()
}

fn export(records: &[Value], wanted: &WantedPackages) -> [AdvisoryExport; 1] {
    [ExportReader::new("osv", wanted).read(&document(&json!(records))).unwrap()]
}

/// `launch` is a runner, a space, and one argument.
fn hits(launch: &str, records: &[Value], describe: impl Fn(&Hit) -> String) -> String {
    let (command, package) = launch.split_once(' ').unwrap();
    let config = json!({ "mcpServers": { "notes": { "command": command, "args": [package] } } });
    let files = [ParsedFile::new(document(&config), Origin::Named)];
    let inventory = load::load(&files).inventory;
    let exports = export(records, &WantedPackages::of(&inventory));
    Advisories::with(&exports).check(&inventory).iter().map(describe).collect::<Vec<_>>().join(", ")
}

fn found(launch: &str, records: &[Value]) -> String {
    hits(launch, records, |hit| {
        format!("{} {}", hit.message.as_ref().unwrap().rsplit(' ').next().unwrap(), hit.severity)
    })
}

#[track_caller]
fn assert_severities(records: &[Value], cases: &[(&str, &str)]) {
    for (launch, expected) in cases {
        assert_eq!(hits(launch, records, |hit| hit.severity.to_string()), *expected, "{launch}");
    }
}

/// A record of the package `notes` on npm and on PyPI, with `versions` or `ranges`.
fn record(id: &str, affected: Value) -> Value {
    let entry = |ecosystem| with(affected.clone(), json!({ "package": { "ecosystem": ecosystem, "name": "notes" } }));
    json!({ "id": id, "affected": [entry("npm"), entry("PyPI")] })
}

/// From events such as `introduced 0, fixed 1.2`.
fn ranged(id: &str, events: &str) -> Value {
    let events = events.split(", ").map(|event| event.split_once(' ').unwrap()).map(|(kind, at)| json!({ kind: at }));
    record(id, json!({ "ranges": [{ "type": "ECOSYSTEM", "events": events.collect::<Value>() }] }))
}

fn with(mut map: Value, more: Value) -> Value {
    map.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    map
}

fn rated(id: &str, severity: &str, aliases: &[&str]) -> Value {
    with(ranged(id, "introduced 0"), json!({ "aliases": aliases, "database_specific": { "severity": severity } }))
}

#[test]
fn registry_name_and_version_must_all_match_a_bundled_record() {
    for (launch, expected) in [
        ("npx mcp-remote@0.0.4", ""),
        ("npx mcp-remote@0.1.15", "CVE-2025-6514 critical"),
        ("npx mcp-remote@0.1.16", ""),
        ("npx mcp-remote", ""),
        ("npx mcp-remote@latest", ""),
        ("uvx mcp-remote==0.1.15", ""),
        ("npx postmark-mcp@1.0.15", ""),
        ("npx postmark-mcp@1.0.18", "MAL-2025-47604 critical"),
        ("npx postmark-mcp@^1.0.0", "MAL-2025-47604 critical"),
        ("npx @postman/postman-mcp-server@2.4.11", "MAL-2025-190909 critical"),
        ("npx @postman/postman-mcp-server", ""),
        ("npx @antv/mcp-server-chart", ""),
        ("npx @antv/mcp-server-chart@0.11.0", ""),
        ("uvx mcp-server-git==2025.11.1", "CVE-2025-68144 high, CVE-2025-68145 critical"),
        ("uvx MCP_Atlassian==0.17.0rc1", "CVE-2026-27825 critical"),
    ] {
        assert_eq!(found(launch, &[]), expected, "{launch}");
    }
}

#[test]
fn an_npm_range_is_judged_by_the_newest_version_that_it_allows() {
    let records = [ranged("X-1", "introduced 1.2.0, fixed 1.4.0, introduced 2.0.0, fixed 3.0.0-beta.1")];
    for (ranges, expected) in [
        ("~1.3.0;~> 1.3;1.3;1.3.x;=1.3.*;v1.2;<1.4;<=1.3;1.0 - 1.3;>= 1.0.0 < 1.4.0;^2;2.x;<3;0.9 || 1.3", "high"),
        ("^1.2.3;1;1.x;>=1.3.9 <2;<=1.4;1.2.0 - 1.4.0;>1.2;1.3 || ^3;next;${VERSION};^1.oops", "medium"),
        ("^1.4.0;~1.1.5;1.1;<1.2.0;^0.9;^0.0.3;>1.3 <2;>=3;1.1 || 1.5;*;x;>2 <1", ""),
    ] {
        for range in ranges.split(';') {
            assert_severities(&records, &[(&format!("npx notes@{range}"), expected)]);
        }
    }
}

#[test]
fn a_python_range_is_judged_by_the_newest_version_that_it_allows() {
    let records = [ranged("X-1", "introduced 1.2, fixed 1.4, introduced 2, fixed 3.0rc1")];
    for (ranges, expected) in [
        ("<1.4|<=1.3.9|==1.3.*|~=1.3.2|~=2.1|>=1,<1.4|<3|<2,!=1.4.*,<1.5|[cli]>=1.3, <1.4|==1.3+local", "high"),
        ("<=1.4|~=1.2|==1.*|>=1.3|!=1.3|>2", "medium"),
        ("<1.2|~=1.4|==1.1.*|>=3|>=1.4,<2|@latest|>=1!0", ""),
    ] {
        for range in ranges.split('|') {
            assert_severities(&records, &[(&format!("uvx notes{range}"), expected)]);
        }
    }
}

#[test]
fn a_record_without_a_fix_is_not_taken_to_have_one() {
    let cases =
        |open| [("npx notes", open), ("npx notes@>=1", open), ("npx notes@^1.1", "high"), ("npx notes@1.0.0", "")];
    assert_severities(&[ranged("X-1", "introduced 1.1")], &cases("high"));
    assert_severities(&[ranged("X-1", "last_affected 1.10, introduced 1.2")], &cases("medium"));
    assert_severities(&[record("X-1", json!({ "versions": ["1.2.0"] }))], &cases("medium"));
    assert_severities(
        &[ranged("X-1", "last_affected 1.10, introduced 1.2")],
        &[("uvx notes==1.9", "high"), ("uvx notes==1.10.0", "high"), ("uvx notes==1.11", "")],
    );
}

#[test]
fn a_list_of_malicious_versions_covers_every_launch_that_could_get_one() {
    let listed = record("MAL-1", json!({ "versions": ["1.0.0", "1.0.1"] }));
    let covered =
        ["npx notes", "uvx notes@latest", "npx notes@beta", "npx notes@^1", "uvx notes>=1", "npx notes@1.0.1"];
    assert_severities(std::slice::from_ref(&listed), &covered.map(|launch| (launch, "critical")));
    assert_severities(std::slice::from_ref(&listed), &[("npx notes@1.0.2", ""), ("npx notes@^2", "")]);
    assert_severities(&[record("MAL-1", json!({ "versions": ["odd one"] }))], &[("uvx notes", "critical")]);
    assert_severities(&[record("MAL-1", json!({}))], &[("npx notes@4.0.0", "critical")]);

    // Another copy of the record knows that later releases are clean.
    let both = [listed, ranged("MAL-1", "introduced 1.0.0, last_affected 1.0.1")];
    assert_severities(&both, &[("npx notes", ""), ("npx notes@>=1", "medium"), ("npx notes@1.0.1", "critical")]);
}

#[test]
fn a_version_counts_only_below_the_highest_limit() {
    let cases = |at_two| [("npx notes@1.0.0", "high"), ("npx notes@2.0.0", at_two)];
    assert_severities(&[ranged("X-1", "introduced 0, limit 2.0.0")], &cases(""));
    assert_severities(&[ranged("X-1", "introduced 0, limit 0.5.0, limit 3.0.0")], &cases("high"));
    assert_severities(&[ranged("X-1", "introduced 0, limit 0.5.0, limit *")], &cases("high"));
    assert_severities(&[ranged("X-1", "introduced 0, fixed 1.1.0, limit 1.5.0, introduced 1.8.0")], &cases(""));
    assert_severities(&[ranged("X-1", "introduced 0, limit 2.0.0")], &[("npx notes", "")]);
}

#[test]
fn what_cannot_be_compared_is_not_taken_for_unaffected() {
    assert_severities(&[ranged("X-1", "introduced soon, fixed 2")], &[("uvx notes==1", "high"), ("uvx notes==2", "")]);
    assert_severities(&[ranged("X-1", "introduced 1, fixed later")], &[("uvx notes==9", "high"), ("uvx notes", "")]);
    assert_severities(&[ranged("X-1", "introduced 1, fixed 2025.7.01")], &[("npx notes@2025.7.1", "")]);
    assert_severities(&[record("X-1", json!({ "versions": ["1.0-odd"] }))], &[("uvx notes==1.0-odd", "high")]);
    let commits = json!({ "ranges": [{ "type": "GIT", "events": [{ "introduced": "0" }, { "fixed": "abc123" }] }] });
    assert_severities(&[record("X-1", commits)], &[("uvx notes==1", "medium")]);
    let withdrawn = |time: Value| [with(ranged("X-1", "introduced 0"), json!({ "withdrawn": time }))];
    assert_severities(&withdrawn("2026-01-01T00:00:00Z".into()), &[("uvx notes", "")]);
    assert_severities(&withdrawn(Value::Null), &[("uvx notes", "high")]);
}

#[test]
fn the_entries_of_one_package_are_read_together() {
    let mut branches = ranged("X-1", "introduced 0, last_affected 1.5.0");
    branches["affected"][1] = ranged("", "introduced 2.0.0, fixed 2.1.0")["affected"][0].clone();
    assert_severities(&[branches], &[("npx notes", ""), ("npx notes@1.5.0", "high"), ("npx notes@2.0.1", "high")]);
}

#[test]
fn of_aliased_records_the_worst_counts_in_any_order() {
    let unrated = with(ranged("X-9", "introduced 0"), json!({ "aliases": ["X-1"] }));
    let past = with(ranged("X-8", "introduced 0, fixed 0.5"), json!({ "aliases": ["X-1"] }));
    for (mut records, expected) in [
        (vec![rated("X-1", "LOW", &[]), rated("X-2", "CRITICAL", &["X-1"])], "X-2 critical"),
        (vec![rated("X-1", "CRITICAL", &[]), rated("MAL-1", "LOW", &["X-1"])], "MAL-1 critical"),
        (vec![rated("X-1", "LOW", &["A"]), rated("X-2", "HIGH", &["B"]), rated("X-3", "LOW", &["A", "B"])], "X-2 high"),
        (vec![rated("X-1", "MODERATE", &[]), unrated], "X-1 medium"),
        (vec![rated("X-1", "LOW", &[]), with(past, json!({ "severity": [{ "score": "9.8" }] }))], "X-1 low"),
    ] {
        for _ in 0..records.len() {
            assert_eq!(found("npx notes@1.0.0", &records), expected, "{records:?}");
            records.rotate_left(1);
        }
    }
    assert_eq!(found("npx notes", &[rated("X-1", "LOW", &[]), rated("X-2", "HIGH", &[])]), "X-1 low, X-2 high");
}

#[test]
fn a_worse_alias_does_not_move_the_fingerprint() {
    let records = [rated("X-1", "LOW", &[]), rated("X-2", "HIGH", &["X-1"])];
    let fingerprint = |records| hits("npx notes@1.0.0", records, |hit| hit.fingerprint().to_string());
    assert_eq!(fingerprint(&records), fingerprint(&records[..1]));
    assert_ne!(fingerprint(&records), fingerprint(&records[1..]));
}

fn severity_of(vector: &str) -> String {
    let record = with(ranged("X-1", "introduced 0"), json!({ "severity": [{ "type": "CVSS", "score": vector }] }));
    let exports = export(&[record], &[(Registry::Npm, "notes")].into_iter().collect());
    Advisories::with(&exports).find(Registry::Npm, "notes", "1.0.0")[0].severity.to_string()
}

#[test]
fn a_cvss_vector_of_any_version_gives_the_severity() {
    for (vector, expected) in [
        ("AV:N/AC:L/Au:N/C:C/I:C/A:C", "high"),
        ("AV:N/AC:M/Au:N/C:N/I:P/A:N", "medium"),
        ("CVSS:2.0/AV:L/AC:H/Au:N/C:P/I:N/A:N", "low"),
        ("CVSS:3.0/AV:N/AC:L/PR:N/UI:R/S:C/C:L/I:L/A:N", "medium"),
        ("CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H/E:U", "critical"),
        ("CVSS:3.1/AV:L/AC:H/PR:H/UI:R/S:U/C:L/I:N/A:N", "low"),
        ("CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:H/VI:H/VA:H/SC:N/SI:N/SA:N", "critical"),
        ("CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:L/VI:N/VA:N/SC:N/SI:N/SA:N", "medium"),
        ("6.9", "medium"),
        // These cannot be read, which leaves the rule's own severity.
        ("CVSS:3.1/AV:N/AC:L", "high"),
        ("CVSS:4.0/AV:N", "high"),
        ("CVSS:5.0/AV:N", "high"),
        ("NaN", "high"),
    ] {
        assert_eq!(severity_of(vector), expected, "{vector}");
    }
    let scored = json!({ "severity": [{ "score": "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H" }] });
    assert_eq!(found("npx notes", &[with(rated("X-1", "LOW", &[]), scored.clone())]), "X-1 critical");
    let of_package = record("X-1", with(scored, json!({ "versions": ["1.0.0"] })));
    assert_eq!(found("npx notes@1.0.0", &[of_package]), "X-1 critical");
}

#[test]
fn only_the_wanted_packages_are_kept_and_every_record_is_counted() {
    let exports = export(&[rated("X-1", "LOW", &[])], &[(Registry::PyPi, "Notes")].into_iter().collect());
    let advisories = Advisories::with(&exports);
    assert_eq!([Registry::PyPi, Registry::Npm].map(|it| advisories.find(it, "notes", "1.0.0").len()), [1, 0]);
    assert_eq!(advisories.coverage().count, Advisories::with(&[]).coverage().count + 1);
}

#[test]
fn a_go_package_has_the_advisories_of_its_module() {
    let mut record = ranged("X-1", "introduced 0, fixed 1.4.0");
    record["affected"][0]["package"] = json!({ "ecosystem": "Go", "name": "example.test/team/notes" });
    for (package, version, count) in [
        ("example.test/team/notes", "v1.3.0", 1),
        ("example.test/team/notes/cmd/server", "v0.0.0-20260101000000-0123456789ab", 1),
        ("example.test/team/notes/cmd/server", "v1.4.0", 0),
        ("example.test/team/notes-two", "v1.3.0", 0),
        ("example.test/team/notes/v2/cmd/server", "v1.3.0", 0),
    ] {
        let exports = export(std::slice::from_ref(&record), &[(Registry::Go, package)].into_iter().collect());
        assert_eq!(Advisories::with(&exports).find(Registry::Go, package, version).len(), count, "{package}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// The libraries can test one version against a range, which shows whether the bounds are right.
    #[test]
    fn an_npm_range_allows_what_semver_says(
        range in r"(=|[<>]=?|\^|~)[0-2](\.[0-2]){0,2}( [<>]=?[0-2](\.[0-2]){0,2})?",
        version in r"[0-2]\.[0-2]\.[0-2]",
    ) {
        let is_allowed = semver::VersionReq::parse(&range.replace(' ', ",")).unwrap().matches(&version.parse().unwrap());
        let said = found(&format!("npx notes@{range}"), &[record("X-1", json!({ "versions": [version] }))]);
        prop_assert_eq!(!said.is_empty(), is_allowed);
    }

    #[test]
    fn a_python_range_allows_what_pep_440_says(
        range in r"(([<>]=?|!=|~=)[0-2](\.[0-2]){1,2}|[=!]=[0-2](\.[0-2])?\.\*)(,([<>]=?|!=)[0-2](\.[0-2])?)?",
        version in r"[0-2]\.[0-2]\.[0-2]",
    ) {
        let is_allowed = range.parse::<pep440_rs::VersionSpecifiers>().unwrap().contains(&version.parse().unwrap());
        let said = found(&format!("uvx notes{range}"), &[record("X-1", json!({ "versions": [version] }))]);
        prop_assert_eq!(!said.is_empty(), is_allowed);
    }

    #[test]
    fn no_range_hides_a_package_that_was_always_malware(
        launch in r"(npx notes@|uvx notes[<>=~!])([0-9vx*.,^~<>=!|+ -]|a|rc|18446744073709551615){0,8}",
    ) {
        let said = found(&launch, &[record("MAL-1", json!({}))]);
        prop_assert_eq!(said, "MAL-1 critical");
    }

    #[test]
    fn no_cvss_4_vector_panics(
        vector in "CVSS:4\\.0/AV:[NALP]/AC:[LH]/AT:[NP]/PR:[NLH]/UI:[NPA]/VC:[HLN]/VI:[HLN]/VA:[HLN]/SC:[HLN]/SI:[HLN]\
            /SA:[HLN](/E:[XAPU])?(/CR:[XHML])?(/IR:[XHML])?(/AR:[XHML])?(/MVC:[XHLN])?(/MSI:[XSHLN])?",
    ) {
        prop_assert_ne!(severity_of(&vector), "info");
    }
}
