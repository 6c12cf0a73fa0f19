//! The mock server in a folder of its own, and reading what observing it leaves in `out`.

use regex::Regex;
use serde_json::Value;

use crate::common::*;
use crate::lab::Lab;

pub fn lab() -> Lab {
    let lab = Lab::new();
    lab.write("notes/server.py", include_str!("mock.py"));
    lab
}

/// Without idling, and with every flag of `line`.
#[track_caller]
pub fn observe(lab: &Lab, line: &str) -> Value {
    lab.run(&format!("observe --evidence out --idle 0 {line}")).exits(0);
    summary(lab)
}

#[track_caller]
pub fn summary(lab: &Lab) -> Value {
    let summary = json(lab, "summary.json");
    assert_fits("observation", &summary);
    summary
}

pub fn json(lab: &Lab, file: &str) -> Value {
    serde_json::from_str(&lab.read(&format!("out/{file}"))).unwrap()
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

pub fn column<'v>(list: &'v Value, field: &str) -> Vec<&'v str> {
    items(list).iter().map(|item| item[field].as_str().unwrap()).collect()
}

/// Each as in "lookup: write-under-read-only".
pub fn differences(summary: &Value) -> Vec<String> {
    let line = |difference: &Value| {
        let window = &summary["timeline"][difference["window"].as_u64().unwrap() as usize];
        format!(
            "{}: {}",
            window["subject"].as_str().or(window["phase"].as_str()).unwrap(),
            difference["kind"].as_str().unwrap()
        )
    };
    items(&summary["differences"]).iter().map(line).collect()
}

/// For snapshots: without times, and without the line numbers of the mock.
pub fn steady(text: &str) -> String {
    let varying = [
        (r"(\d{4}-\d\d-\d\dT)?\d\d:\d\d:\d\d\.\d+Z?", "TIME"),
        (r"\b\d+(\.\d)? m?s\b", "LENGTH"),
        (r"server\.py:\d+", "server.py:LINE"),
        (r"toolvet \d+\.\d+\.\d+", "toolvet VERSION"),
    ];
    varying
        .iter()
        .fold(text.into(), |text, (pattern, name)| Regex::new(pattern).unwrap().replace_all(&text, *name).into())
}
