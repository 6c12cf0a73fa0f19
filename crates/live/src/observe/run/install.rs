//! What was installed, and its lifecycle scripts, each run on a throwaway copy in a sandbox of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::error::RunError;
use super::server::Server;
use super::{Phase, Timeline};
use crate::mcp::Entry;
use crate::observe::Request;
use crate::sandbox::{Canaries, CommandOverride, EventLog, Limits, Program, SandboxError};

const EVENTS: [&str; 3] = ["preinstall", "install", "postinstall"];
const MAX_SCRIPTS: usize = 50;
const SCRIPT_TIME: Duration = Duration::from_secs(120);
const COPY: &str = "/tmp/install/package";
/// Copies the package `$1` to `$2`, and links its own dependencies and those beside it, `$3`.
const PREPARE: &str = r#"set -e; mkdir -p "$2"; cd "$1"
for entry in * .[!.]*; do
  if [ ! -e "$entry" ]; then continue; fi
  if [ "$entry" = node_modules ]; then ln -s "$1/$entry" "$2/"; else cp -R "./$entry" "$2/"; fi
done
chmod -R u+w "$2"; ln -s "$3" "$2/../node_modules""#;

pub struct Install {
    /// `None` for a server that was on this machine already.
    pub fetch_time: Option<Duration>,
    /// Installed packages other than the server's own. `None` where no installation is known.
    pub dependencies: Option<usize>,
    pub scripts: Vec<Script>,
}

pub struct Script {
    pub package: String,
    pub event: &'static str,
    pub command: String,
    folder: PathBuf,
    /// How it ended, or why it was not run.
    pub ending: String,
    pub was_run: bool,
    pub output: Vec<Entry>,
}

impl Install {
    pub fn discover(program: &Program, fetch_time: Duration) -> Self {
        let code = program.code();
        let mut install =
            Self { fetch_time: program.staged.as_ref().map(|_| fetch_time), dependencies: None, scripts: Vec::new() };
        let Some(code) = code.as_deref().or(program.staged.as_deref()) else { return install };
        let around = || code.ancestors().filter(|folder| program.shows(folder));
        let mut packages = Vec::new();
        let modules = code.ancestors().map(|folder| folder.join("node_modules"));
        modules.filter(|folder| program.shows(folder)).for_each(|folder| node_packages(&folder, &mut packages));
        packages.retain(|package| package != code);
        packages.sort();
        packages.dedup();

        let environment = program.words().first().and_then(|command| Path::new(command).ancestors().nth(2));
        let environment = environment.filter(|folder| folder.join("pyvenv.cfg").is_file());
        let sites = around().map(|folder| folder.join("site-packages"));
        let of_environment = environment.into_iter().flat_map(|folder| entries(&folder.join("lib")));
        let site = sites.chain(of_environment.map(|version| version.join("site-packages"))).find(|site| site.is_dir());
        install.dependencies = match site {
            Some(site) => {
                let wheels =
                    entries(&site).into_iter().filter(|path| path.extension().is_some_and(|it| it == "dist-info"));
                Some(wheels.count().saturating_sub(usize::from(code.starts_with(&site))))
            }
            None => (code.join("package.json").is_file() || !packages.is_empty()).then_some(packages.len()),
        };
        install.scripts = packages.iter().map(PathBuf::as_path).chain([code]).flat_map(scripts_of).collect();
        install
    }

    pub(super) fn run_scripts(
        &mut self,
        request: &Request,
        program: &Program,
        canaries: &Canaries,
        limits: Limits,
        log: &EventLog,
        timeline: &mut Timeline,
    ) -> Result<(), SandboxError> {
        let program = program.without_variables();
        let (run, left) = {
            let count = self.scripts.len().min(MAX_SCRIPTS);
            self.scripts.split_at_mut(count)
        };
        left.iter_mut().for_each(|script| script.ending = format!("was not run: the limit is {MAX_SCRIPTS} scripts"));
        // A package's later scripts may need what its earlier ones made.
        for scripts in run.chunk_by_mut(|one, other| one.folder == other.folder) {
            timeline.open(Phase::Preparation, None);
            let server = Server::open(&program, canaries, limits, log, None)?;
            let copied = copy(&scripts[0].folder, &server, request);
            server.written_files();
            for script in scripts.iter_mut() {
                (request.progress)(&format!("running a {} script", script.event));
                match copied.as_ref().map(|()| script.run(&server, request, timeline)) {
                    Ok(Ok(ending)) => (script.ending, script.was_run) = (ending, true),
                    Ok(Err(cause)) => script.ending = format!("was not run: {cause}"),
                    Err(cause) => script.ending = format!("was not run: {cause}"),
                }
                script.output = server.transcript.take().0;
            }
            let output = server.finish();
            if let Some(last) = scripts.last_mut() {
                last.output.extend(output);
            }
        }
        Ok(())
    }
}

impl Script {
    fn run(&self, server: &Server, request: &Request, timeline: &mut Timeline) -> Result<String, RunError> {
        if request.is_interrupted() {
            return Err(RunError::Interrupted);
        }
        let path = format!("{COPY}/node_modules/.bin:{COPY}/../node_modules/.bin:{}", server.program.search_path());
        let variables = [
            ("PATH", path.as_str()),
            ("npm_lifecycle_event", self.event),
            ("npm_package_name", &self.package),
            ("INIT_CWD", crate::sandbox::WORK),
        ];
        let variables = variables.map(|(name, value)| (name.into(), value.into())).into();
        timeline.open(Phase::Install, Some(&format!("{} {}", self.package, self.event)));
        let ending = run_to_end(
            CommandOverride { words: shell(&[&self.command]), folder: COPY.into(), variables },
            server,
            request,
        );
        server.shut_down();
        timeline.note_stored(server.written_files());
        ending
    }
}

fn shell(arguments: &[&str]) -> Vec<String> {
    ["/bin/sh", "-c"].iter().chain(arguments).map(|word| (*word).into()).collect()
}

fn copy(package: &Path, server: &Server, request: &Request) -> Result<(), RunError> {
    let beside = package.ancestors().skip(1).map(|folder| folder.join("node_modules")).find(|folder| folder.is_dir());
    let beside = beside.unwrap_or_else(|| package.join("node_modules"));
    let words = shell(&[PREPARE, "sh", &package.to_string_lossy(), COPY, &beside.to_string_lossy()]);
    let ending = run_to_end(CommandOverride { words, folder: "/".into(), variables: Vec::new() }, server, request)?;
    if ending == "exited with code 0" { Ok(()) } else { Err(RunError::CopyFailed { ending }) }
}

fn run_to_end(command: CommandOverride, server: &Server, request: &Request) -> Result<String, RunError> {
    server.with(|sandbox| sandbox.override_command(command))?;
    drop(server.start_logged()?);
    let deadline = Instant::now() + SCRIPT_TIME;
    while Instant::now() < deadline {
        if let Some(ending) = server.ending(Duration::from_millis(200)) {
            return Ok(ending);
        } else if request.is_interrupted() {
            return Ok("was interrupted".into());
        }
    }
    Ok(format!("was stopped after {} seconds", SCRIPT_TIME.as_secs()))
}

/// Without links, which could lead anywhere.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir())).map(|entry| entry.path()).collect()
}

/// The folders with a package.json, also within scopes and within pnpm's store.
fn node_packages(modules: &Path, packages: &mut Vec<PathBuf>) {
    for folder in entries(modules) {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        if folder.join("package.json").is_file() {
            packages.push(folder.clone());
        } else if name.starts_with('@') || name == ".pnpm" {
            node_packages(&folder, packages);
        }
        if !folder.join("node_modules").is_symlink() {
            node_packages(&folder.join("node_modules"), packages);
        }
    }
}

fn scripts_of(folder: &Path) -> Vec<Script> {
    let document = toolvet_fs::read_document(&folder.join("package.json"));
    let manifest = document.map_or(Value::Null, |document| crate::observe::metadata::value_of(document.root()));
    let written = |event: &str| manifest["scripts"][event].as_str();
    // npm supplies this script to a package with native code and none of its own.
    let is_native =
        folder.join("binding.gyp").is_file() && written("preinstall").is_none() && manifest["gypfile"] != false;
    let script = |event: &'static str| {
        let command = written(event).or((event == "install" && is_native).then_some("node-gyp rebuild"))?;
        let package = manifest["name"].as_str().or(folder.file_name()?.to_str())?.into();
        Some(Script {
            package,
            event,
            command: command.into(),
            folder: folder.into(),
            ending: String::new(),
            was_run: false,
            output: Vec::new(),
        })
    };
    EVENTS.into_iter().filter_map(script).collect()
}
