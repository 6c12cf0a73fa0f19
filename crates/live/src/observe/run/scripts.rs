//! Runs the lifecycle scripts of each package on a throwaway copy, in a sandbox of its own.

use std::path::Path;
use std::time::{Duration, Instant};

use super::error::RunError;
use super::install::Script;
use super::server::Server;
use super::{Phase, Recorder};
use crate::mcp::Transcript;
use crate::observe::Request;
use crate::sandbox::{CommandOverride, Program, SandboxError, WORK};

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

pub fn run_all(request: &Request, program: &Program, recorder: &Recorder) -> Result<(), SandboxError> {
    let (program, scripts) = (program.without_variables(), Vec::from_iter(recorder.scripts().into_iter().enumerate()));
    let (scripts, over_limit) = scripts.split_at(scripts.len().min(MAX_SCRIPTS));
    for (index, _) in over_limit {
        recorder
            .update_script(*index, |script| script.ending = format!("was not run: the limit is {MAX_SCRIPTS} scripts"));
    }
    // A package's later scripts may need what its earlier ones made.
    for of_package in scripts.chunk_by(|one, other| one.1.folder == other.1.folder) {
        recorder.open_window(Phase::Preparation, None);
        let output = Transcript::default();
        let server = Server::open(&program, recorder, output.clone(), None)?;
        let copied = copy(&of_package[0].1.folder, &server, request);
        server.written_files();
        for (index, script) in of_package {
            (request.progress)(&format!("running a {} script", script.event));
            recorder.update_script(*index, |script| script.ending = "had not ended".into());
            let (ending, was_run) = match copied.as_ref().map(|()| run(script, &server, request, recorder)) {
                Ok(Ok(ending)) => (ending, true),
                Ok(Err(cause)) => (format!("was not run: {cause}"), false),
                Err(cause) => (format!("was not run: {cause}"), false),
            };
            recorder.update_script(*index, |script| {
                (script.ending, script.was_run, script.output) = (ending, was_run, output.take())
            });
        }
        server.finish();
        recorder.update_script(of_package[of_package.len() - 1].0, |last| last.output.extend(output.take()));
    }
    Ok(())
}

fn run(script: &Script, server: &Server, request: &Request, recorder: &Recorder) -> Result<String, RunError> {
    if request.is_interrupted() {
        return Err(RunError::Interrupted);
    }
    let path = format!("{COPY}/node_modules/.bin:{COPY}/../node_modules/.bin:{}", server.program.search_path());
    let variables = [
        ("PATH", path.as_str()),
        ("npm_lifecycle_event", script.event),
        ("npm_package_name", &script.package),
        ("INIT_CWD", WORK),
    ];
    let variables = variables.map(|(name, value)| (name.into(), value.into())).into();
    recorder.open_window(Phase::Install, Some(&format!("{} {}", script.package, script.event)));
    let ending = run_to_end(
        CommandOverride { words: shell(&[&script.command]), folder: COPY.into(), variables },
        server,
        request,
    );
    server.shut_down();
    recorder.note_stored(server.written_files());
    ending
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
