//! Enough of a GitHub runner to run the real action.yml: expressions, `if`, `env` and outputs.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;

use regex::{Captures, Regex};
use serde_json::{Value, json};

use super::server::Server;
use crate::common::*;
use crate::samples::commands;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
pub const TARGET: &str = "x86_64-unknown-linux-gnu";
/// Made up.
pub const JOB_TOKEN: &str = "job-token-5Zr9Tb4Xn7Lc";

pub struct Job {
    /// The workspace. What the server serves is in `../served`.
    pub project: Project,
    pub server: Server,
    pub event: Value,
    pub env: BTreeMap<&'static str, String>,
    pub upload_outcome: &'static str,
}

pub struct Finished {
    pub run: Run,
    pub outputs: BTreeMap<String, String>,
    pub summary: String,
    /// The inputs of the upload step, if it was reached.
    pub upload: Option<BTreeMap<String, String>>,
}

impl Job {
    /// With a release of this version on the server.
    pub fn new(project: Project) -> Self {
        let server = Server::of(project.path("../served"));
        let env = [
            ("GITHUB_ACTION_PATH", REPOSITORY),
            ("GITHUB_SERVER_URL", &server.url),
            ("GITHUB_API_URL", &server.url),
            ("GITHUB_REPOSITORY", "team/app"),
            ("GITHUB_RUN_ID", "42"),
            ("RUNNER_OS", "Linux"),
            ("RUNNER_ARCH", "X64"),
        ];
        let env = env.map(|(name, value)| (name, value.to_owned())).into();
        let job = Self { project, server, event: json!({}), env, upload_outcome: "success" };
        job.release(TARGET);
        job
    }

    /// The archive holds a launcher of the real binary, which is far quicker to pack than a debug build.
    pub fn release(&self, target: &str) {
        self.script("../launcher", &format!("exec '{BINARY}' \"$@\""));
        self.pack(target);
    }

    /// Publishes `../launcher` as the release.
    pub fn pack(&self, target: &str) {
        let mut package = self.project.command(&format!("{REPOSITORY}/scripts/package"));
        let sum = Run::of(package.args([target, "../launcher", &release_file("")])).exits(0).stdout;
        self.project.write(&release_file("SHA256SUMS"), format!("{}  another.tar.gz\n{sum}", "0".repeat(64)));
    }

    pub fn script(&self, name: &str, body: &str) {
        self.project.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.project.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// Serves an error of GitHub's API at a path under the repository's.
    pub fn forbid(&self, path: &str, message: &str) {
        self.project.write(&format!("../served/repos/team/app/{path}"), json!({ "message": message, "status": "403" }));
    }

    /// The Action's first use in a new job, which starts with an empty temporary folder.
    pub fn run(&self, inputs: Value) -> Finished {
        let _ = fs::remove_dir_all(self.project.path("../temp"));
        self.run_again(inputs)
    }

    /// A further use in the same job.
    pub fn run_again(&self, inputs: Value) -> Finished {
        let action = action();
        let github = json!({ "action_repository": "OWNER/toolvet", "token": JOB_TOKEN, "event": self.event });
        let mut context = json!({ "github": github, "inputs": {}, "steps": {} });
        for (name, input) in action["inputs"].as_object().unwrap() {
            let default = input.get("default").map(|default| expand(default, &context));
            context["inputs"][name] = default.into();
        }
        for (name, value) in inputs.as_object().unwrap() {
            *context["inputs"].get_mut(name).expect("an input of the Action") = value.clone();
        }
        self.project.write("../temp/summary", "");

        let (mut run, mut upload) = (Run { code: 0, stdout: String::new(), stderr: String::new() }, None);
        for step in action["runs"]["steps"].as_array().unwrap() {
            let condition = step["if"].as_str().map(|condition| condition.split_once(" == ").unwrap());
            if run.code != 0 || condition.is_some_and(|(a, b)| evaluate(a, &context) != evaluate(b, &context)) {
                continue;
            }
            context["steps"][step["id"].as_str().unwrap_or_default()] = match step["run"].as_str() {
                Some(script) => json!({ "outputs": self.step(script, expand_all(&step["env"], &context), &mut run) }),
                None => {
                    assert!(self.upload_outcome == "success" || step["continue-on-error"] == true);
                    upload = Some(expand_all(&step["with"], &context));
                    json!({ "outcome": self.upload_outcome })
                }
            };
        }
        let outputs = action["outputs"].as_object().unwrap().iter();
        let outputs = outputs.map(|(name, output)| (name.clone(), expand(&output["value"], &context))).collect();
        Finished { run, outputs, summary: self.project.read("../temp/summary"), upload }
    }

    fn step(&self, script: &str, env: BTreeMap<String, String>, log: &mut Run) -> Value {
        assert!(!script.contains("${{"), "inputs reach scripts only through the environment");
        self.project.write("../temp/output", "");
        let files = [
            ("GITHUB_WORKSPACE", ""),
            ("RUNNER_TEMP", "../temp"),
            ("GITHUB_OUTPUT", "../temp/output"),
            ("GITHUB_PATH", "../temp/path"),
            ("GITHUB_STEP_SUMMARY", "../temp/summary"),
        ];
        let mut bash = self.project.command("bash");
        bash.args(["--noprofile", "--norc", "-eo", "pipefail", "-c", script]).envs(&self.env).envs(env);
        bash.envs(
            files.map(|(name, file)| (name, self.project.path(file).components().collect::<std::path::PathBuf>())),
        );
        let run = Run::of(&mut bash);
        log.code = run.code;
        log.stdout += &run.stdout;
        log.stderr += &run.stderr;
        self.project.read("../temp/output").lines().map(|line| line.split_once('=').unwrap()).collect()
    }
}

impl Finished {
    #[track_caller]
    pub fn exits(mut self, code: i32) -> Self {
        self.run = self.run.exits(code);
        assert_eq!(self.outputs["exit-code"], code.to_string());
        let shown = format!("{}{}", self.run, self.summary);
        assert!(!shown.contains(JOB_TOKEN));
        assert!(["trusted-ref: none", "upload-sarif: false"].iter().all(|switch| !shown.contains(switch)), "{shown}");
        self
    }

    #[track_caller]
    pub fn shows(self, text: &str) -> Self {
        assert!(self.summary.contains(text), "no {text:?} in\n{}\n{}", self.summary, self.run);
        self
    }

    /// The annotations of one level that GitHub would show: the first ten of all the Action's steps.
    pub fn annotations(&self, level: &str) -> Vec<String> {
        self.commands().into_iter().filter(|line| line.starts_with(&format!("::{level} "))).take(10).collect()
    }

    /// The workflow commands in the log, but for the pair that encloses the scanner's output.
    pub fn commands(&self) -> Vec<String> {
        let log = self.run.to_string();
        let token = Regex::new("::stop-commands::(.{32})\n").unwrap().captures(&log).map(|found| found[1].to_owned());
        let is_pair = |line: &&str| token.as_ref().is_some_and(|token| line.contains(token));
        assert!(token.is_none() || commands(&log).into_iter().filter(is_pair).count() == 2, "{log}");
        commands(&log).into_iter().filter(|line| !is_pair(line)).map(Into::into).collect()
    }
}

pub fn action() -> Value {
    serde_saphyr::from_str(&fs::read_to_string(format!("{REPOSITORY}/action.yml")).unwrap()).unwrap()
}

pub fn release_file(name: &str) -> String {
    format!("../served/OWNER/toolvet/releases/download/v{VERSION}/{name}")
}

fn evaluate(expression: &str, context: &Value) -> String {
    let operand = |text: &str| match text.strip_prefix('\'') {
        Some(literal) => literal.trim_end_matches('\'').to_owned(),
        None => text.split('.').fold(context, |value, key| &value[key]).as_str().unwrap_or_default().to_owned(),
    };
    expression.split(" || ").map(operand).find(|value| !value.is_empty()).unwrap_or_default()
}

fn expand(template: &Value, context: &Value) -> String {
    let expression = Regex::new(r"\$\{\{ (.*?) \}\}").unwrap();
    expression.replace_all(template.as_str().unwrap(), |found: &Captures| evaluate(&found[1], context)).into()
}

fn expand_all(templates: &Value, context: &Value) -> BTreeMap<String, String> {
    templates.as_object().unwrap().iter().map(|(name, template)| (name.clone(), expand(template, context))).collect()
}
