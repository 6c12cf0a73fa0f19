//! The calls that run, fetch, open or revive what they are given.

use tree_sitter::Node;

use super::code_finding::CodeFinding;
use super::syntax::Call;
use super::value::{Influence, Scope, Value};
use super::walk::Walk;
use crate::finding::Severity;
use crate::rules::registry::*;
use crate::text::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sink {
    Shell,
    /// Starts a program, through a shell only if asked to.
    Program,
    Code,
    Module,
    Request,
    File,
    /// Takes a source and a destination.
    Files,
    Revival,
    /// Revives objects unless it is given a safe loader.
    Yaml,
}

#[rustfmt::skip]
const SINKS: &[(Sink, &str, &[&str])] = &[
    (Sink::Shell, "child_process", &["exec", "execSync"]),
    (Sink::Shell, "shelljs", &["exec"]),
    (Sink::Shell, "execa", &["execaCommand", "execaCommandSync", "command", "commandSync"]),
    (Sink::Shell, "os", &["system", "popen"]),
    (Sink::Shell, "subprocess", &["getoutput", "getstatusoutput"]),
    (Sink::Shell, "asyncio", &["create_subprocess_shell"]),
    (Sink::Shell, "asyncio.subprocess", &["create_subprocess_shell"]),
    (Sink::Program, "child_process", &["spawn", "spawnSync", "execFile", "execFileSync", "fork"]),
    (Sink::Program, "", &["execa", "cross-spawn"]),
    (Sink::Program, "execa", &["execa", "execaSync", "sync"]),
    (Sink::Program, "Bun", &["spawn", "spawnSync"]),
    (Sink::Program, "Deno", &["Command"]),
    (Sink::Program, "subprocess", &["run", "call", "check_call", "check_output", "Popen"]),
    (Sink::Program, "asyncio", &["create_subprocess_exec"]),
    (Sink::Program, "anyio", &["run_process", "open_process"]),
    (Sink::Program, "os", &["execl", "execlp", "execv", "execve", "execvp", "execvpe", "posix_spawn", "startfile"]),
    (Sink::Program, "pty", &["spawn"]),
    (Sink::Code, "", &["eval", "exec", "Function"]),
    (Sink::Code, "vm", &["runInThisContext", "runInNewContext", "runInContext", "compileFunction", "Script"]),
    (Sink::Module, "", &["require", "import", "__import__"]),
    (Sink::Module, "importlib", &["import_module"]),
    (Sink::Module, "runpy", &["run_path", "run_module"]),
    (Sink::Request, "", &["fetch", "node-fetch", "cross-fetch", "axios", "got", "ky"]),
    (Sink::Request, "axios", VERBS),
    (Sink::Request, "got", VERBS),
    (Sink::Request, "ky", VERBS),
    (Sink::Request, "superagent", VERBS),
    (Sink::Request, "undici", &["fetch", "request", "stream"]),
    (Sink::Request, "http", &["get", "request"]),
    (Sink::Request, "https", &["get", "request"]),
    (Sink::Request, "requests", VERBS),
    (Sink::Request, "httpx", VERBS),
    (Sink::Request, "aiohttp", VERBS),
    (Sink::Request, "urllib.request", &["urlopen", "urlretrieve"]),
    (Sink::Request, "http.client", &["HTTPConnection", "HTTPSConnection"]),
    (Sink::File, "fs", &[
        "readFile", "readFileSync", "writeFile", "writeFileSync", "appendFile", "appendFileSync", "createReadStream",
        "createWriteStream", "open", "openSync", "readdir", "readdirSync", "unlink", "unlinkSync", "rm", "rmSync",
        "rmdir", "rmdirSync", "remove", "outputFile", "readJson", "writeJson",
    ]),
    (Sink::File, "Bun", &["file", "write"]),
    (Sink::File, "Deno", &["readFile", "readTextFile", "writeFile", "writeTextFile", "remove"]),
    (Sink::File, "", &["open"]),
    (Sink::File, "io", &["open"]),
    (Sink::File, "codecs", &["open"]),
    (Sink::File, "aiofiles", &["open"]),
    (Sink::File, "os", &["open", "remove", "unlink", "rmdir", "listdir", "scandir", "walk"]),
    (Sink::File, "shutil", &["rmtree"]),
    (Sink::Files, "fs", &["rename", "renameSync", "copyFile", "copyFileSync", "cp", "cpSync", "copy", "move"]),
    (Sink::Files, "os", &["rename", "replace"]),
    (Sink::Files, "shutil", &["copy", "copy2", "copyfile", "copytree", "move"]),
    (Sink::Revival, "pickle", LOADS),
    (Sink::Revival, "_pickle", LOADS),
    (Sink::Revival, "cloudpickle", LOADS),
    (Sink::Revival, "dill", LOADS),
    (Sink::Revival, "marshal", LOADS),
    (Sink::Revival, "joblib", LOADS),
    (Sink::Revival, "jsonpickle", &["decode", "loads"]),
    (Sink::Revival, "shelve", &["open"]),
    (Sink::Revival, "pandas", &["read_pickle"]),
    (Sink::Revival, "yaml", &["unsafe_load", "unsafe_load_all"]),
    (Sink::Revival, "node-serialize", &["unserialize"]),
    (Sink::Revival, "serialize-to-js", &["deserialize"]),
    (Sink::Revival, "funcster", &["deepDeserialize"]),
    (Sink::Yaml, "yaml", &["load", "load_all"]),
];
const VERBS: &[&str] = &["get", "post", "put", "patch", "delete", "head", "options", "request", "stream"];
const LOADS: &[&str] = &["load", "loads", "Unpickler"];
/// Methods that only a `pathlib` path has.
const PATH_METHODS: [&str; 7] = ["read_text", "read_bytes", "write_text", "write_bytes", "unlink", "iterdir", "rglob"];
const SHELLS: [&str; 8] = ["sh", "bash", "zsh", "dash", "cmd", "powershell", "pwsh", "osascript"];
pub(super) const ADDRESS_KEYS: &[&str] = &["url", "uri", "hostname", "host", "baseURL"];

fn sink(path: &str) -> Option<Sink> {
    let (module, name) = path.rsplit_once('.').unwrap_or(("", path));
    SINKS.iter().find(|(_, owner, names)| *owner == module && names.contains(&name)).map(|(sink, ..)| *sink)
}

pub(super) fn is_sink(path: &str) -> bool {
    sink(path).is_some()
}

pub(super) fn starts_a_process(path: &str) -> bool {
    matches!(sink(path), Some(Sink::Shell | Sink::Program))
}

impl<'t> Walk<'t> {
    pub(super) fn check_sink(&mut self, call: &Call<'t>, path: &str, scope: Scope) {
        let Some((sink, influence)) = self.operand(call, path, scope) else { return };
        let (rule, what) = match sink {
            Sink::Shell => (&COMMAND_INJECTION, "a shell command"),
            Sink::Program => (&COMMAND_INJECTION, "the name of a program to run"),
            Sink::Code => (&CODE_EXECUTION, "text that is run as code"),
            Sink::Module => (&CODE_EXECUTION, "the name of a module to load"),
            Sink::Request => (&REQUEST_FORGERY, "the host of a request"),
            Sink::File | Sink::Files => (&PATH_TRAVERSAL, "a file's path"),
            Sink::Revival | Sink::Yaml => (&UNSAFE_DESERIALIZATION, "data that is revived as objects"),
        };
        let present = |note: String| CodeFinding {
            severity: Severity::Low,
            note: Some(note),
            ..CodeFinding::new(rule, call.node.byte_range(), format!("A variable decides {what}"))
        };
        self.findings.push(match influence {
            Influence::Constant => return,
            // Choosing files, hosts and programs is what settings are for.
            Influence::Operator if !matches!(sink, Sink::Shell | Sink::Code | Sink::Revival | Sink::Yaml) => return,
            Influence::Operator => present("it comes from the environment or the command line".into()),
            Influence::Unknown => present("no tool argument was seen to reach it within this function".into()),
            Influence::Checked(check) => present(format!("a tool argument reaches it through {}", quoted(check))),
            Influence::Argument(name) => CodeFinding {
                note: Some(format!("it comes from the handler's parameter {}", quoted(name))),
                ..CodeFinding::new(rule, call.node.byte_range(), format!("A tool argument reaches {what}"))
            },
        });
    }

    /// What kind of sink a call is, and who can influence the part of it that matters.
    fn operand(&self, call: &Call<'t>, path: &str, scope: Scope) -> Option<(Sink, Influence<'t>)> {
        let (code, of) = (self.code, |node: Node<'t>| self.value(node, scope));
        let argument = |index: usize, names: &[&str]| {
            code.option(call, names).filter(|_| code.is_python).or(call.positional.get(index).copied()).map(of)
        };
        let worst = |count: usize| call.positional.iter().take(count).map(|node| of(*node).whole).max();
        let sink = sink(if call.callee.kind() == "import" { "import" } else { path });
        let Some(sink) = sink.filter(|_| code.is_python || !matches!(path, "exec" | "open" | "yaml.load")) else {
            return match call.name {
                name if code.is_python && PATH_METHODS.contains(&name) => Some((Sink::File, of(call.receiver?).whole)),
                "open" if code.is_python => Some((Sink::File, of(call.receiver?).whole))
                    .filter(|(_, influence)| *influence > Influence::Unknown),
                // A browser's page, under any name.
                "goto" => Some((Sink::Request, argument(0, &["url"])?.lead)),
                _ => None,
            };
        };
        let influence = match sink {
            Sink::Program => return Some(self.program(call, argument(0, &["args"])?, scope)),
            Sink::Code if path == "Function" => worst(usize::MAX)?,
            Sink::Files => worst(2)?,
            Sink::Request => {
                let follows_method = code.is_python && matches!(path.rsplit('.').next(), Some("request" | "stream"));
                argument(usize::from(follows_method), &["url"])?.lead
            }
            Sink::Yaml => {
                let loader = code.option(call, &["Loader"]).or(call.positional.get(1).copied());
                let is_safe = |name: &str| ["SafeLoader", "BaseLoader"].iter().any(|safe| name.ends_with(safe));
                if loader.is_some_and(|loader| is_safe(code.of(loader)) || is_safe(of(loader).path())) {
                    return None;
                }
                argument(0, &["stream"])?.whole
            }
            _ => argument(0, &["cmd", "command", "file", "path", "name"])?.whole,
        };
        Some((sink, influence))
    }

    /// A list of arguments is safe from a shell, unless a shell or an interpreter is what it starts.
    fn program(&self, call: &Call<'t>, first: Value<'t>, scope: Scope) -> (Sink, Influence<'t>) {
        let code = self.code;
        let words =
            || call.positional.iter().filter(|node| node.kind() != "object").take(if code.is_python { 8 } else { 2 });
        let all = || words().map(|node| self.value(*node, scope).whole).fold(first.whole, Ord::max);
        let has_flag = |flags: &[&str]| {
            words().flat_map(|node| code.of(*node).split(['"', '\''])).any(|word| flags.contains(&word))
        };
        let name = first.literal.and_then(|path| path.rsplit(['/', '\\']).next()).unwrap_or_default();
        let name = name.trim_end_matches(".exe");
        let asks_for_shell = code.option(call, &["shell"]).is_some_and(|shell| shell.kind() != "false");
        if asks_for_shell || (SHELLS.contains(&name) && has_flag(&["-c", "-lc", "/c", "/C", "-Command", "-e"])) {
            (Sink::Shell, all())
        } else if (name.starts_with("python") || name == "node" || first.lead == Influence::Constant && name.is_empty())
            && has_flag(&["-c", "-e", "--eval"])
        {
            (Sink::Code, all())
        } else {
            (Sink::Program, if code.is_python { first.lead } else { first.whole })
        }
    }
}
