//! A running guard. The test is its client and, through two named pipes, its server too.

use std::fs::{File, OpenOptions};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::common::*;

pub const GUARD: &str = "guard --baseline toolvet-baseline.json --server notes";
pub const INSTRUCTIONS: &str = "Keeps short notes.";
const BRIDGE: &str = "cat ../from-server 2>/dev/null & exec cat >../to-server";

pub fn search() -> Value {
    tool("search", "Finds notes.")
}

pub fn add() -> Value {
    tool("add", "Adds a note.")
}

pub fn offers() -> Value {
    json!({
        "instructions": INSTRUCTIONS,
        "tools": [search(), add()],
        "prompts": [{ "name": "summarise", "description": "Summarises a note." }],
        "resources": [{ "name": "index", "uri": "notes://index" }],
        "resourceTemplates": [{ "name": "note", "uriTemplate": "notes://note/{id}" }],
    })
}

/// A project whose baseline approves this entry and this catalog.
pub fn approving(entry: Value, catalog: Value) -> Project {
    let project = Project::with(".mcp.json", config(entry));
    project.write("notes.json", json!({ "servers": { "notes": catalog } }));
    project.run("baseline create .mcp.json notes.json").exits(0);
    project
}

/// A project that approves `sh server.sh`, which runs this script.
pub fn running(script: &str) -> Project {
    let project = approving(json!({ "command": "sh", "args": ["server.sh"] }), offers());
    project.write("server.sh", script);
    project
}

pub fn request(id: impl Into<Value>, method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": id.into(), "method": method, "params": params })
}

pub fn result(id: impl Into<Value>, result: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": id.into(), "result": result })
}

/// One side of the guard.
pub struct End<W> {
    out: Option<W>,
    lines: Receiver<String>,
}

impl<W: Write> End<W> {
    fn new(out: W, from: impl Read + Send + 'static) -> Self {
        let (sender, lines) = mpsc::channel();
        let mut read = BufReader::new(from).split(b'\n').map_while(Result::ok);
        thread::spawn(move || read.all(|line| sender.send(String::from_utf8_lossy(&line).into()).is_ok()));
        Self { out: Some(out), lines }
    }

    pub fn send(&mut self, line: impl ToString) {
        self.send_bytes((line.to_string() + "\n").as_bytes());
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.out.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// The limit only keeps a broken guard from hanging the tests.
    #[track_caller]
    pub fn line(&self) -> String {
        self.lines.recv_timeout(Duration::from_secs(60)).expect("a line")
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.line()).unwrap()
    }
}

pub struct Running {
    pub process: Child,
    pub client: End<ChildStdin>,
}

impl Running {
    pub fn start(project: &Project, command: &mut Command) -> Self {
        let errors = File::create(project.path("../errors")).unwrap();
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors).spawn().unwrap();
        Self { client: End::new(process.stdin.take().unwrap(), process.stdout.take().unwrap()), process }
    }

    #[track_caller]
    pub fn ask(&mut self, message: impl ToString) -> Value {
        self.client.send(message);
        self.client.json()
    }

    /// Closes its input, and gives its exit code.
    pub fn close(&mut self) -> Option<i32> {
        self.client.out = None;
        self.process.wait().unwrap().code()
    }
}

pub struct Session {
    pub project: Project,
    pub guard: Running,
    pub server: End<File>,
}

impl Session {
    pub fn new(flags: &str) -> Self {
        Self::in_project(running(""), flags)
    }

    pub fn with_policy(policy: Value) -> Self {
        let project = running("");
        project.write("policy.json", policy);
        Self::in_project(project, "--policy policy.json")
    }

    pub fn in_project(project: Project, flags: &str) -> Self {
        project.write("server.sh", BRIDGE).shell("mkfifo ../from-server ../to-server").exits(0);
        let mut command = project.toolvet(&format!("{GUARD} {flags} -- sh server.sh"));
        let guard = Running::start(&project, command.env("NOTES_TOKEN", SECRET));
        // Opened for both reading and writing, a named pipe does not wait for its other end.
        let open = |name| OpenOptions::new().read(true).write(true).open(project.path(name)).unwrap();
        Self { server: End::new(open("../from-server"), open("../to-server")), guard, project }
    }

    /// What the client gets when the server answers its request with `answer`.
    #[track_caller]
    pub fn exchange(&mut self, method: &str, params: Value, answer: Value) -> Value {
        self.guard.client.send(request(1, method, params.clone()));
        assert_eq!(self.server.json(), request(1, method, params));
        self.server.send(result(1, answer));
        self.guard.client.json()
    }

    /// The names that the client gets when the server lists these tools.
    #[track_caller]
    pub fn list(&mut self, tools: impl Into<Value>) -> Vec<String> {
        names(&self.exchange("tools/list", json!({}), json!({ "tools": tools.into() }))["result"]["tools"])
    }

    #[track_caller]
    pub fn calls(&mut self, name: &str) {
        let answer = json!({ "content": [] });
        assert_eq!(self.exchange("tools/call", json!({ "name": name }), answer.clone()), result(1, answer));
    }

    /// The message of the refusal. The server must not have heard of the request.
    #[track_caller]
    pub fn refusal(&mut self, method: &str, params: Value) -> String {
        let answer = self.guard.ask(request(1, method, params));
        assert_eq!((&answer["id"], &answer["error"]["code"]), (&json!(1), &json!(-32602)));
        self.is_quiet();
        answer["error"]["message"].as_str().unwrap().into()
    }

    #[track_caller]
    pub fn refused_call(&mut self, name: &str) -> String {
        self.refusal("tools/call", json!({ "name": name }))
    }

    /// Nothing is on its way to either side.
    #[track_caller]
    pub fn is_quiet(&mut self) {
        self.guard.client.send(request("last", "ping", json!({})));
        assert_eq!(self.server.json()["id"], "last");
        self.server.send(result("last", json!({})));
        assert_eq!(self.guard.client.json()["id"], "last");
    }

    pub fn errors(&self) -> String {
        self.project.read("../errors")
    }
}

pub fn names(items: &Value) -> Vec<String> {
    items.as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap().into()).collect()
}

/// Runs, in another folder, the command that a refusal names.
#[track_caller]
pub fn review(project: &Project, refusal: &str) -> Run {
    let command = refusal.rsplit_once("review this with `").expect(refusal).1.split('`').next().unwrap();
    let run = project.shell(&format!("cd / && {command}"));
    let copy = regex::Regex::new(r"[^\s(]+/withheld/\w{12}\.json").unwrap();
    let folder = regex::Regex::new(r"/\S+/work/").unwrap();
    Run { stdout: folder.replace_all(&copy.replace_all(&run.stdout, "COPY"), "").into(), ..run }
}
