//! Launch lines, agent files, policies and baselines, each followed into the scan that uses it.

use jiff::Timestamp;
use serde_json::{Value, json};

use toolvet_core::baseline::Baseline;
use toolvet_core::doc::Document;
use toolvet_core::finding::Coverage;
use toolvet_core::load::{self, FollowOutcome, Followed, Origin, ParsedFile, file_kinds};
use toolvet_core::policy::{Policy, migrate};
use toolvet_core::report::{Format, Layout, Report};
use toolvet_core::rules::{self, RuleSet};
use toolvet_core::scan::{self, Request};
use toolvet_core::secret::Redactor;

pub(super) const EXAMPLE: &str = r#"{"mcpServers": {"notes": {"command": "npx", "args": ["notes@1.0.0"], "env": {"A": "b"},
    "tools": [{"name": "find", "description": "Finds a note.", "inputSchema": {"type": "object"}}],
    "resources": [{"name": "index", "uri": "file:///notes/index"}]}}}"#;

/// The first line is the command, and each other line an argument.
pub fn launch(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut words = text.split('\n');
    let entry = json!({ "command": words.next(), "args": words.collect::<Vec<_>>() });
    let files = files_of(json!({ "mcpServers": { "notes": entry } }).to_string().as_bytes());
    let inventory = load::load(&files).inventory;
    for launch in inventory.servers.iter().flat_map(|server| &server.launches) {
        let in_steps = launch.steps.iter().flat_map(|step| step.arguments.iter().chain([&step.program]));
        let words: Vec<_> = in_steps.chain(&launch.scripts).collect();
        let held: usize = words.iter().map(|word| word.text.len()).sum();
        assert!(held <= 100 * text.len() + (1 << 20), "a line of {} bytes grew to {held}", text.len());
        assert!(words.iter().all(|word| word.node.text().get(word.range()).is_some()));
    }
    for hit in rules::analyse(&inventory, RuleSet::built_in()).hits {
        hit.to_finding(&Redactor::default());
    }
}

/// A policy that is accepted can be applied, and fails the same findings after its migration.
pub fn policy(bytes: &[u8]) {
    let Ok(document) = Document::parse("policy", bytes.into()) else { return };
    let Ok(policy) = Policy::parse(&document) else { return };
    let files = files_of(EXAMPLE.as_bytes());
    let report = with_request(&files, &policy, None, scan::run);
    check_formats(&report);
    let Ok(migration) = migrate(&document, &policy, None) else { return };
    let document = Document::parse("policy", migration.text.into()).expect("a migration is checked");
    let migrated = Policy::parse(&document).expect("a migration is checked");
    assert_eq!(with_request(&files, &migrated, None, scan::run).failing(), report.failing());
}

/// A baseline that is accepted can be compared and updated.
pub fn baseline(bytes: &[u8]) {
    let Ok(document) = Document::parse("baseline.json", bytes.into()) else { return };
    let Ok(baseline) = Baseline::parse(&document) else { return };
    check_scan(&files_of(EXAMPLE.as_bytes()), Some(&baseline));
}

/// A config or catalog, through every rule.
pub fn scan(bytes: &[u8]) {
    let files = files_of(bytes);
    if !files.is_empty() {
        check_scan(&files, None);
    }
}

/// The first line is a path that a client reads, such as `AGENTS.md` or `.claude/settings.json`. The rest is that file.
pub fn agent(bytes: &[u8]) {
    let Some(end) = memchr::memchr(b'\n', bytes) else { return };
    let (name, content) = (format!("project/{}", String::from_utf8_lossy(&bytes[..end])), &bytes[end + 1..]);
    let file = match (file_kinds::bundle_at(&name), file_kinds::config_at(&name)) {
        (Some(kind), _) => load::bundle_file(&name, name.rfind('/').map_or(0, |at| at + 1), kind, content.into()),
        (None, None) => return,
        (None, kind) => (load::other_document(&name, content))
            .unwrap_or_else(|| Document::parse(&name, content.into()))
            .map(|document| ParsedFile { kind, ..ParsedFile::new(document, Origin::Found) }),
    };
    let Ok(mut file) = file else { return };
    let missing = |reference| Followed { reference, outcome: FollowOutcome::Missing };
    file.followed = load::references(&file).into_iter().map(missing).collect();
    check_scan(&[file], None);
}

/// The baseline of a config that has no fault.
pub(super) fn approved(config: &str) -> Document {
    let approval =
        with_request(&files_of(config.as_bytes()), &Policy::default(), None, |request| scan::approve(request, &[]));
    let baseline = approval.expect("nothing in it can be refused").baseline;
    Document::parse("baseline.json", baseline.into()).expect("a new baseline can be read")
}

/// The reports are well formed, and what has just been approved shows no drift.
fn check_scan(files: &[ParsedFile], baseline: Option<&Baseline>) {
    let policy = Policy::default();
    let approval = with_request(files, &policy, baseline, |request| scan::approve(request, &[]));
    let approval = match approval {
        Err(scan::ApprovalError::Unreadable { cause }) if cause.as_str().contains("the limit") => return,
        other => other.expect("only a selector, or a baseline over a limit, can be refused"),
    };
    check_formats(&approval.report);
    let document = Document::parse("baseline.json", approval.baseline.into()).expect("a new baseline can be read");
    let approved = Baseline::parse(&document).expect("a new baseline is valid");
    let drift = with_request(files, &policy, Some(&approved), scan::run).drift;
    assert!(drift.is_some_and(|drift| drift.entries.is_empty()));
}

fn check_formats(report: &Report) {
    use Format::*;
    for format in [Text, Json, Sarif, Github, Markdown, Junit, Gitlab, Html, Csv, Cyclonedx] {
        let mut written = Vec::new();
        report.write(format, &Layout::default(), &mut written).expect("memory takes any report");
        let is_layout = |byte: &u8| matches!((format, byte), (_, b'\n') | (Text, 0x1b) | (Csv, b'\r'));
        assert!(written.iter().all(|byte| !byte.is_ascii_control() || is_layout(byte)), "{format:?}");
        assert!(
            !matches!(format, Json | Sarif | Gitlab | Cyclonedx) || serde_json::from_slice::<Value>(&written).is_ok()
        );
    }
}

fn files_of(bytes: &[u8]) -> Vec<ParsedFile> {
    let source = |document| ParsedFile::new(document, Origin::Named);
    Document::parse("input", bytes.into()).into_iter().map(source).collect()
}

fn with_request<T>(
    files: &[ParsedFile],
    policy: &Policy,
    baseline: Option<&Baseline>,
    work: impl FnOnce(&Request) -> T,
) -> T {
    work(&Request {
        files,
        coverage: &Coverage::default(),
        source_type: None,
        source_path: "input",
        policy,
        baseline,
        advisories: &[],
        fail_on: None,
        now: Timestamp::UNIX_EPOCH,
    })
}
