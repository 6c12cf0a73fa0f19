//! The log behind `-v`.

use insta::assert_snapshot;
use regex::Regex;
#[cfg(unix)]
use serde_json::json;

use crate::common::*;

fn log_of(run: &Run) -> String {
    Regex::new(r" \d+\.\d{3}s ").unwrap().replace_all(&run.stderr, " ").into()
}

#[test]
fn each_step_is_logged_and_the_report_stays_the_same() {
    let project = Project::with("notes.json", catalog([tool("search", POISON)]));
    project.run("baseline create").exits(0);
    let line = "scan --policy builtin:strict --baseline toolvet-baseline.json --sarif ../out.sarif";
    let [quiet, steps, details] = ["", "-v", "-vv"].map(|flag| project.run(&format!("{line} {flag}")).exits(1));
    assert_eq!((quiet.stderr.as_str(), &steps.stdout, &details.stdout), ("", &quiet.stdout, &quiet.stdout));
    assert_snapshot!(log_of(&steps));
    assert!(log_of(&details).contains("debug scanned file=notes.json\n"), "{details}");
    project.run("-vvv scan").says("found rule=TV-TP001");
}

#[cfg(unix)]
#[test]
fn a_secret_does_not_reach_the_log_and_a_name_stays_one_line() {
    // Only the config shows that this value is a secret; in a name it is a word like any other.
    let entry = json!({ "command": "notes", "env": { "API_KEY": SECRET } });
    let project = Project::with(".mcp.json", json!({ "mcpServers": { format!("notes-{SECRET}"): entry } }));
    project.write(&format!("{SECRET}\n::error::\u{1b}[2J ##[error].json"), catalog([tool("search", POISON)]));
    let token = format!("ghp_{}", "7Hq2Lm9Xw4Rt6Bn3Kd8Vz5Cp1Js0Fy2Ga4Ue");
    let run = project.run(&format!("scan -vvv --report ../{token}.json")).exits(1);

    let log = log_of(&run);
    for masked in ["id=notes-[REDACTED]", r"file=[REDACTED]\n::error::", "file=../[REDACTED]"] {
        assert!(log.contains(masked), "no {masked} in\n{log}");
    }
    assert!([SECRET, &token, "\u{1b}", "##["].iter().all(|text| !log.contains(text)), "{log}");
    assert!(log.lines().all(|line| ["info", "debug", "trace"].iter().any(|level| line.starts_with(level))), "{log}");
}
