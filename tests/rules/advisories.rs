//! `--advisories`: the forms of an export, and what is refused. Matching is tested in process.

use rawzip::CompressionMethod;
use serde_json::{Value, json};

use crate::common::archives::zip;
use crate::common::*;

fn record(id: &str, ecosystem: &str, name: &str) -> Value {
    let ranges = json!([{ "type": "ECOSYSTEM", "events": [{ "introduced": "0" }, { "fixed": "2.0.0" }] }]);
    json!({ "id": id, "aliases": ["CVE-0000-1"], "affected": [{ "package": { "ecosystem": ecosystem, "name": name }, "ranges": ranges }] })
}

/// Rewrites the unpacked size that the archive's directory declares for each file.
fn declaring(size: u32, mut archive: Vec<u8>) -> Vec<u8> {
    let headers: Vec<usize> = (0..archive.len()).filter(|at| archive[*at..].starts_with(b"PK\x01\x02")).collect();
    headers.into_iter().for_each(|at| archive[at + 24..at + 28].copy_from_slice(&size.to_le_bytes()));
    archive
}

fn project() -> Project {
    let servers = json!({ "a": { "command": "npx notes@1.0.0" }, "b": { "command": "uvx Notes_MCP==1.0" } });
    Project::with("mcp.json", json!({ "mcpServers": servers }))
}

#[test]
fn an_export_gives_the_same_findings_in_every_form() {
    let records = [record("X-2", "npm", "notes"), record("X-1", "npm", "notes"), record("X-3", "PyPI", "notes.mcp")];
    let files = records.clone().map(|record| (format!("{}.json", record["id"].as_str().unwrap()), record.to_string()));
    let extras = [("README", "Records."), ("__MACOSX/._X-1.json", "\0")].map(|(name, text)| (name.into(), text.into()));
    let project = project();
    for (name, text) in &files {
        project.write(&format!("unpacked/below/{name}"), text);
    }
    project.write("list.json", json!([records[1], records[0], records[2]]));
    project.write_bytes("all.zip", &zip(CompressionMethod::DEFLATE, files.iter().cloned().chain(extras)));
    project.write_bytes("download", &zip(CompressionMethod::STORE, files.clone()));
    project.write_bytes("osv/npm/all.zip", &zip(CompressionMethod::DEFLATE, files[..2].to_vec()));
    project.write_bytes("osv/PyPI/all.zip", &zip(CompressionMethod::DEFLATE, files[2..].to_vec()));

    let expected = project.report("scan mcp.json --advisories unpacked");
    assert_eq!(expected.rules(), ["vulnerable-package"; 2]);
    for export in ["all.zip", "download", "list.json", "osv", "osv/npm/all.zip --advisories osv/PyPI/all.zip"] {
        assert_eq!(project.report(&format!("scan mcp.json --advisories {export}")).0, expected.0, "{export}");
    }
    project.run("scan mcp.json --advisories list.json --emit json=list.json").exits(2).says("it is also an input");
}

/// Over 65,535 files take the Zip64 format, as OSV's export for npm does.
#[test]
fn the_last_record_of_a_zip64_archive_is_read() {
    let others = (0..66_000).map(|number| (format!("{number}.json"), format!(r#"{{"id":"{number}"}}"#)));
    let last = ("last.json".into(), record("MAL-0000-1", "npm", "notes").to_string());
    let project = project();
    project.write_bytes("all.zip", &zip(CompressionMethod::STORE, others.chain([last])));
    let [with, without] = ["--advisories all.zip", ""].map(|flag| project.report(&format!("scan mcp.json {flag}")));
    let count = |report: &Report| report.0["coverage"]["advisories"]["count"].as_u64().unwrap();
    assert_eq!((with.rules(), count(&with) - count(&without)), (vec!["malicious-package"], 66_001));
}

#[test]
fn an_export_that_cannot_be_read_in_full_is_no_pass() {
    let one = |method, name: &str, text: &str| zip(method, [(name, text.to_owned())]);
    let text = record("X-1", "npm", "other").to_string();
    let (whole, mut altered) =
        (one(CompressionMethod::DEFLATE, "a.json", &text), one(CompressionMethod::STORE, "a.json", &text));
    let in_name = altered.windows(5).position(|bytes| bytes == b"other").unwrap();
    altered[in_name] = b'O';
    let many = zip(CompressionMethod::STORE, (0..100).map(|number| (format!("{number}.json"), text.clone())));
    let archives = [
        whole[..whole.len() - 30].to_vec(),
        altered,
        declaring(9, whole.clone()),
        declaring(17 << 20, whole),
        declaring(15 << 20, many),
        one(CompressionMethod::BZIP2, "a.json", &text),
        one(CompressionMethod::STORE, "a.txt", &text),
        one(CompressionMethod::STORE, "npm/all.zip", ""),
        one(CompressionMethod::STORE, "a.json", "{\n  \"id\": "),
        b"<html>Not found</html>".to_vec(),
    ];
    let project = project();
    let refusal = |bytes: Vec<u8>| {
        let run = project.write_bytes("all.zip", &bytes).run("scan mcp.json --advisories all.zip").exits(2);
        let line = run.stderr.lines().chain(run.stdout.lines()).find(|line| line.contains("all.zip"));
        line.unwrap().trim().to_owned()
    };
    insta::assert_snapshot!(archives.map(refusal).join("\n"));

    project.write("osv/a.json", text).write("osv/b.json", "{}");
    project.run("scan mcp.json --advisories osv").exits(2).says("osv/b.json:1:1: this is not an OSV record");
    project.write("empty/a.txt", "").run("scan mcp.json --advisories empty").exits(2).says("no .json or .zip file");
    project.run("scan mcp.json --advisories gone").exits(2).says("gone: cannot be read");
}

#[test]
fn what_is_kept_of_an_export_is_limited() {
    let huge = |name| {
        let package = json!({ "ecosystem": "npm", "name": name });
        format!(r#"{{"id":"X-1","affected":[{{"package":{package},"versions":[{}1]}}]}}"#, "1,".repeat(2_700_000))
    };
    let project = project();
    project.write("osv.json", huge("notes")).run("scan mcp.json --advisories osv.json").exits(2).says("over 512 MiB");
    project.write("osv.json", huge("other")).run("scan mcp.json --advisories osv.json").exits(0);
}

#[cfg(unix)]
#[test]
fn the_page_on_advisories_is_true() {
    follow_page("docs/advisories.md", &Project::new());
}
