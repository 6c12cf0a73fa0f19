//! `--no-sandbox`: the server gets scratch folders and canaries, and keeps all the user's rights.

use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use tempfile::TempDir;

use super::backend::{Backend, InitReply, InitRequest, ServerEnds};
use super::{Canaries, Program, SandboxError, ScratchKind, WORK, environment};

const GRACE: Duration = Duration::from_secs(2);

pub(super) struct Unisolated {
    scratch: TempDir,
    words: Vec<String>,
    variables: Vec<(String, String)>,
    server: Option<Child>,
}

impl Unisolated {
    pub fn open(program: &Program, canaries: &Canaries) -> io::Result<Self> {
        let scratch = tempfile::Builder::new().prefix("toolvet-").tempdir()?;
        let [home, work] = ["home", "work"].map(|name| scratch.path().join(name).to_string_lossy().into_owned());
        for (path, content) in environment::files(canaries, &home, &work) {
            if let Some(folder) = Path::new(&path).parent().filter(|folder| folder.starts_with(scratch.path())) {
                fs::create_dir_all(folder)?;
                fs::write(&path, content)?;
            }
        }
        let mut variables = environment::variables(program, canaries, &home);
        variables.extend(std::env::var("SYSTEMROOT").map(|root| ("SYSTEMROOT".into(), root)));
        Ok(Self { scratch, words: program.words.clone(), variables, server: None })
    }

    pub fn work(&self) -> PathBuf {
        self.scratch.path().join("work")
    }

    /// Its input is closed by now. It has real files, so it is given time to leave them whole.
    fn stop(&mut self) {
        #[cfg(unix)]
        if self.server.is_some() && self.ending(GRACE).is_none() {
            group::ask_to_end();
        }
        self.ending(GRACE);
        if let Some(mut server) = self.server.take() {
            #[cfg(unix)]
            group::end();
            let _ = server.kill();
            let _ = server.wait();
        }
    }
}

impl Backend for Unisolated {
    fn start(&mut self, (input, output, errors): ServerEnds) -> Result<(), SandboxError> {
        self.stop();
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).env_clear().envs(self.variables.iter().cloned()).current_dir(self.work());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let server = command.stdin(input).stdout(output).stderr(errors).spawn();
        let server = server.map_err(|source| SandboxError::Spawn { program: self.words[0].clone(), source })?;
        #[cfg(unix)]
        group::adopt(&server, self.scratch.path());
        self.server = Some(server);
        Ok(())
    }

    /// It sees the user's real folders, so only its working folder is filled.
    fn request(&mut self, request: InitRequest) -> Result<InitReply, SandboxError> {
        let InitRequest::WriteFiles(files) = request else { return Err(SandboxError::NotIsolated) };
        for file in files {
            let Ok(path) = file.path.strip_prefix(WORK).map(|below| self.work().join(below)) else { continue };
            let written =
                if file.kind == ScratchKind::Folder { fs::create_dir_all(path) } else { fs::write(path, file.content) };
            written.map_err(SandboxError::ScratchFolder)?;
        }
        Ok(InitReply { files: Vec::new(), connection: None })
    }

    fn ending(&mut self, timeout: Duration) -> Option<String> {
        let (server, deadline) = (self.server.as_mut()?, Instant::now() + timeout);
        loop {
            match server.try_wait().ok()? {
                Some(status) => {
                    return Some(status.code().map_or("was killed".into(), |code| format!("exited with code {code}")));
                }
                None if Instant::now() >= deadline => return None,
                None => thread::sleep(Duration::from_millis(10)),
            }
        }
    }
}

impl Drop for Unisolated {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The server's process group, which is ended when toolvet is.
#[cfg(unix)]
mod group {
    use std::sync::{Mutex, Once};

    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    use super::*;

    static RUNNING: Mutex<Option<(Pid, PathBuf)>> = Mutex::new(None);

    pub fn adopt(server: &Child, scratch: &Path) {
        static WATCH: Once = Once::new();
        if let Ok(mut running) = RUNNING.lock() {
            *running = Some((Pid::from_child(server), scratch.into()));
        }
        WATCH.call_once(|| {
            let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP]) else { return };
            thread::spawn(move || {
                for signal in signals.forever() {
                    let _ = end().map(fs::remove_dir_all);
                    let _ = signal_hook::low_level::emulate_default_handler(signal);
                }
            });
        });
    }

    pub fn ask_to_end() {
        if let Ok(Some((group, _))) = RUNNING.lock().as_deref() {
            let _ = kill_process_group(*group, Signal::TERM);
        }
    }

    /// Returns its scratch folder.
    pub fn end() -> Option<PathBuf> {
        let (group, scratch) = RUNNING.lock().ok()?.take()?;
        let _ = kill_process_group(group, Signal::KILL);
        Some(scratch)
    }
}
