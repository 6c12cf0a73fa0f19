//! A project with a key, and the report and catalog that toolvet wrote for the package `npm/notes`.

use std::ops::Deref;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use crate::common::*;

/// The clock of every test.
pub const NOW: i64 = 1_800_000_000;
pub const DAY: i64 = 86_400;
pub const VERIFY: &str = "trust verify --attestation notes.att --key team.key.pub --fixtures catalog.json";

pub struct Team(Project);

impl Deref for Team {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.0
    }
}

pub fn installed(path: &str) -> String {
    let tools = std::env::var("TOOLVET_TEST_TOOLS").expect("scripts/test installs the peers and says where");
    format!("{tools}/{path}")
}

impl Team {
    pub fn new() -> Self {
        let team = Self(crate::tls::project());
        team.write("audit.json", include_str!("stored/audit.json"));
        team.write("catalog.json", include_str!("stored/catalog.json"));
        team.run("trust keygen --output team.key").exits(0);
        team
    }

    /// With the report signed as `notes.att`, and in the index `grades`.
    pub fn attested() -> Self {
        let team = Self::new();
        team.attest("");
        team
    }

    pub fn attest(&self, flags: &str) -> Run {
        self.run(&format!("trust attest --report audit.json --key team.key --output notes.att --index grades {flags}"))
            .exits(0)
    }

    pub fn revoke(&self) {
        self.run("trust revoke --attestation notes.att --key team.key --index grades --reason hijacked").exits(0);
    }

    pub fn json(&self, file: &str) -> Value {
        serde_json::from_str(&self.read(file)).unwrap()
    }

    pub fn edit(&self, file: &str, pointer: &str, value: impl Into<Value>) -> &Self {
        let (mut document, (holder, key)) = (self.json(file), pointer.rsplit_once('/').unwrap());
        document.pointer_mut(holder).unwrap()[key] = value.into();
        self.write(file, document);
        self
    }

    pub fn edit_audit(&self, pointer: &str, value: impl Into<Value>) -> &Self {
        self.edit("audit.json", &format!("/audits/0{pointer}"), value)
    }

    pub fn edit_catalog(&self, pointer: &str, value: impl Into<Value>) -> &Self {
        self.edit("catalog.json", &format!("/servers/notes{pointer}"), value)
    }

    pub fn statement(&self, file: &str) -> Value {
        serde_json::from_slice(&STANDARD.decode(self.json(file)["payload"].as_str().unwrap()).unwrap()).unwrap()
    }

    /// Changes what an envelope says, and leaves its signature.
    pub fn forge(&self, file: &str, field: &str, value: &str) {
        let mut statement = self.statement(file);
        statement["predicate"][field] = value.into();
        self.edit(file, "/payload", STANDARD.encode(statement.to_string()));
    }

    pub fn file_in_index(&self, ending: &str) -> String {
        format!("grades/{}", self.read("grades/index.txt").lines().find(|name| name.ends_with(ending)).unwrap())
    }

    pub fn run_at(&self, time: i64, line: &str) -> Run {
        Run::of(self.toolvet(line).env("SOURCE_DATE_EPOCH", time.to_string()))
    }

    /// `allowed`, or the ground of the refusal.
    #[track_caller]
    pub fn decision(&self, line: &str) -> String {
        decision(self.run(&line.replacen("verify", "verify --format json", 1)))
    }
}

#[track_caller]
pub fn decision(run: Run) -> String {
    let decision = run.json();
    assert_eq!(decision["allowed"], decision["refusal"].is_null());
    run.exits(i32::from(decision["allowed"] != true));
    decision["refusal"].as_str().unwrap_or("allowed").into()
}

/// Keys are new in every run, and so are their ids.
pub fn scrubbed(run: Run) -> String {
    regex::Regex::new(r"\b[0-9a-f]{16}\b").unwrap().replace_all(&run.to_string(), "[ID]").into()
}
