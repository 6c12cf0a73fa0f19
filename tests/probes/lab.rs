//! A project that holds the mock server, and running toolvet in it, also as a user who is not root.

use std::fs;
use std::io::{BufRead, BufReader};
use std::ops::Deref;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::common::*;

const NOBODY: u32 = 65534;

pub struct Lab {
    project: Project,
    /// Set where root runs the tests and has stepped down.
    binary_of_nobody: Option<PathBuf>,
}

impl Deref for Lab {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.project
    }
}

impl Lab {
    pub fn new() -> Self {
        Self { project: Project::with("mock.py", include_str!("mock.py")), binary_of_nobody: None }
    }

    /// From here on, toolvet runs as a user who is not root.
    pub fn unprivileged(mut self) -> Self {
        if self.path("").metadata().unwrap().uid() == 0 {
            self.shell(&format!("chown -R {NOBODY}:{NOBODY} .."));
            // The build folder may be closed to other users.
            let binary = self.path("../toolvet");
            if fs::hard_link(BINARY, &binary).is_err() {
                Run::of(self.command("cp").arg(BINARY).arg(&binary)).exits(0);
            }
            self.binary_of_nobody = Some(binary);
        }
        self
    }

    pub fn shell(&self, script: &str) -> String {
        Run::of(self.command("sh").args(["-ec", script])).exits(0).stdout.trim().into()
    }

    pub fn as_its_user(&self, program: &str) -> Command {
        let mut command = self.command(program);
        if self.binary_of_nobody.is_some() {
            command.uid(NOBODY).gid(NOBODY).env("PATH", "/usr/bin:/bin");
        }
        command
    }

    /// `line` holds the arguments with spaces between them; `~` stands for a space within one.
    pub fn toolvet(&self, line: &str) -> Command {
        let mut command = self.as_its_user(self.binary_of_nobody.as_ref().map_or(BINARY, |own| own.to_str().unwrap()));
        let mut words: Vec<String> = line.split_whitespace().map(|word| word.replace('~', " ")).collect();
        // A loaded machine must not turn into a hang.
        if !line.contains("--timeout") {
            words.insert(1, "--timeout=2m".into());
        }
        command.args(words);
        command
    }

    pub fn run(&self, line: &str) -> Run {
        Run::of(&mut self.toolvet(line))
    }

    pub fn report(&self, line: &str) -> Report {
        checked(&self.run(&line.replacen(' ', " --format=json ", 1)))
    }
}

/// A server on loopback, which ends with the test.
pub struct Server(Child);

impl Server {
    /// Waits for the first line that it prints, and returns that too.
    pub fn start(command: &mut Command) -> (Self, String) {
        let mut server = Self(command.stdout(Stdio::piped()).spawn().unwrap());
        let line = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        (server, line)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn checked(run: &Run) -> Report {
    let report = run.json();
    assert_fits("report", &report);
    assert_eq!(report["exit_decision"]["exit_code"], run.code);
    Report(report)
}

/// As in "F 65 canary-in-output": the grade, the score, and the rules behind them.
#[track_caller]
pub fn outcome(report: &Report) -> String {
    let audit = &report.0["audit"];
    let grade = audit["grade"].as_str().unwrap_or_else(|| panic!("not graded: {}", report.0["coverage"]));
    let is_probes =
        |finding: &&Value| ["audit-probe", "tool-poisoning"].iter().any(|category| finding["category"] == *category);
    let mut rules: Vec<&str> =
        report.findings().iter().filter(is_probes).map(|finding| finding["rule_name"].as_str().unwrap()).collect();
    rules.sort_unstable();
    rules.dedup();
    format!("{grade} {} {}", audit["score"], rules.join(" ")).trim().into()
}

#[track_caller]
pub fn probe<'r>(report: &'r Report, id: &str) -> &'r Value {
    report.0["audit"]["probes"].as_array().unwrap().iter().find(|probe| probe["id"] == id).unwrap()
}

#[track_caller]
pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !holds() {
        assert!(Instant::now() < deadline, "it never happened that {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

pub fn processes_with(marker: &str) -> usize {
    let lines =
        fs::read_dir("/proc").unwrap().flatten().filter_map(|process| fs::read(process.path().join("cmdline")).ok());
    lines.filter(|line| String::from_utf8_lossy(line).contains(marker)).count()
}

/// A registry on loopback, with the name and the digest of the image that it holds under the tag 1.0.0.
pub fn with_image(project: &Project) -> (Server, String, String) {
    project.write("../images/image.py", include_str!("image.py"));
    let (server, line) =
        Server::start(project.command("python3").arg("image.py").current_dir(project.path("../images")));
    let (name, digest) = line.split_once(' ').unwrap();
    (server, name.into(), digest.into())
}
