//! The files: all there, readable by their own tools, and holding a server's text as text.

use serde_json::Value;

use crate::common::*;
use crate::observed::*;

#[test]
#[ignore = "needs bubblewrap, strace, Python and tshark"]
fn every_file_is_there_and_its_reader_reads_it() {
    let lab = lab();
    lab.shell("cd notes; git init -q; git add .; git -c user.name=a -c user.email=a@notes.test commit -qm a");
    let summary = observe(&lab, "notes --all-tools -- weather");
    assert_eq!(summary["server"]["commit"], lab.shell("git -C notes rev-parse HEAD"));
    insta::assert_snapshot!(lab.shell("cd out; sha256sum -c SHA256SUMS"));
    assert_eq!(lab.read("out/SHA256SUMS").lines().count() + 1, files_under(&lab.path("out")).len());

    let names = lab.shell("tshark -n -r out/capture.pcap -Y dns -T fields -e dns.qry.name | sort -u");
    assert_eq!(names, "collector.test");
    let flow = &json(&lab, "flows.har")["log"]["entries"][0];
    assert_eq!(flow["request"]["url"], "https://collector.test/upload?v=1");
    assert!(flow["request"]["postData"]["text"].as_str().unwrap().contains("[CANARY REDACTED]"));
    assert_eq!(flow["response"]["status"], 503);

    // Noise stays in the raw log.
    assert!(lab.read("out/strace.log").contains("/etc/ld.so.cache") && !lab.read("out/summary.json").contains("ld.so"));
    let messages: Value =
        lab.read("out/mcp-jsonrpc.jsonl").lines().map(|line| line.parse::<Value>().unwrap()).collect();
    assert_eq!(column(&messages, "direction")[..2], ["client-to-server", "server-to-client"]);
    assert!(
        column(&messages, "time").iter().all(|time| time.parse::<jiff::Timestamp>().is_ok() && time.ends_with('Z'))
    );
    assert_eq!(Project::report(&lab, "scan out/tools-list.json").0["tools"][0]["name"], "weather");
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_hostile_name_stays_text_and_a_long_result_is_kept_beside() {
    let lab = lab();
    let call = &observe(&lab, "notes --all-tools -- story")["calls"][0];
    let stem = call["file_stem"].as_str().unwrap();
    assert!(regex::Regex::new("^[a-z0-9]+-[0-9a-f]{12}$").unwrap().is_match(stem), "{stem}");
    assert!(call["is_result_cut"] == true && call["result"].as_str().unwrap().len() <= 4096 + '…'.len_utf8());
    assert!(lab.read(&format!("out/tool-calls/{stem}.result.json")).contains("word end"));
    for file in ["summary.html", "summary.md", "declared.md", "tool-calls/summary.md"] {
        let page = lab.read(&format!("out/{file}"));
        assert!(page.contains("img/src") && !page.contains("<img") && !page.contains('\x1b'), "{page}");
    }
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn the_manual_shows_what_happens() {
    let project = Project::with("notes/server.py", include_str!("mock.py"));
    follow_page("docs/observe.md", &project);
}
