//! Runs a server through the Docker or Podman client: shut in, but not watched.

use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use tempfile::TempDir;
use tracing::debug;

use super::backend::{Backend, InitReply, InitRequest, ServerEnds};
use super::engine::{self, PACKAGE, UNPRIVILEGED, VARIABLES};
#[cfg(unix)]
use super::interruption;
use super::program::Contained;
use super::{Canaries, HOME, Limits, Program, SandboxError, ScratchKind, WORK, environment, runtime};

const GRACE: Duration = Duration::from_secs(2);
/// A client adds the user's own, and one may hold a password.
const PROXIES: [&str; 4] = ["HTTP_PROXY", "HTTPS_PROXY", "FTP_PROXY", "ALL_PROXY"];

pub(super) struct Container {
    client: PathBuf,
    /// Only its owner can enter it, so what it holds can be open to whichever user an image runs as.
    scratch: TempDir,
    /// The folders of the container that are kept in `scratch`, each under its number.
    shared: Vec<PathBuf>,
    /// All that follows the container's name.
    arguments: Vec<String>,
    running: Option<(Child, String)>,
}

impl Container {
    pub fn open(program: &Program, how: &Contained, canaries: &Canaries, limits: Limits) -> Result<Self, SandboxError> {
        let name = how.engine.name();
        let client = runtime::on_path(name).ok_or(SandboxError::MissingEngine(name))?;
        let scratch = tempfile::Builder::new().prefix("toolvet-").tempdir().map_err(SandboxError::ScratchFolder)?;
        set_mode(scratch.path(), 0o700).map_err(SandboxError::ScratchFolder)?;
        let is_shared = |folder: &PathBuf| !["/tmp", "/dev/shm"].map(Path::new).contains(&folder.as_path());
        let shared: Vec<PathBuf> = program.scratch_folders().into_iter().filter(is_shared).collect();
        // In a file, since in the client's own environment a config's variable could redirect the client.
        let variables = scratch.path().join(VARIABLES);

        let fixed = ["--rm", "--interactive", "--network", "none", "--read-only", "--tmpfs", "/tmp:rw,exec,size=256m"];
        let mut arguments: Vec<String> = fixed.into_iter().chain(UNPRIVILEGED).map(Into::into).collect();
        arguments.extend([
            format!("--pids-limit={}", limits.tasks),
            format!("--memory={}", limits.memory_bytes),
            format!("--env-file={}", variables.display()),
        ]);
        let volume = |(index, place): (usize, &PathBuf)| {
            engine::volume(&scratch.path().join(index.to_string()), &place.to_string_lossy())
        };
        arguments.extend(shared.iter().enumerate().map(volume));
        match &program.staged {
            Some(package) => {
                arguments.push(engine::volume(package, &format!("{PACKAGE}:ro")));
                arguments.extend(how.engine.as_caller());
            }
            None => arguments.push("--pull=never".into()),
        }
        arguments.extend(program.start_folder.iter().map(|folder| format!("--workdir={folder}")));
        arguments.extend(how.entrypoint.iter().map(|program| format!("--entrypoint={program}")));
        arguments.extend([&how.image].into_iter().chain(&program.words).cloned());

        let container = Self { client, scratch, shared, arguments, running: None };
        #[cfg(unix)]
        interruption::track(container.scratch.path(), &container.client, None);
        fs::write(&variables, variable_lines(program, canaries)?).map_err(SandboxError::ScratchFolder)?;
        let folders = container.shared.iter().try_for_each(|folder| container.write(folder, None));
        let mut files = environment::files(canaries, HOME, WORK).into_iter();
        folders
            .and_then(|()| {
                files.try_for_each(|(path, content)| container.write(path.as_ref(), Some(content.as_bytes())))
            })
            .map_err(SandboxError::ScratchFolder)?;
        debug!(client = %container.client.display(), image = how.image, "prepared a container");
        Ok(container)
    }

    /// A file, or with no content a folder. One outside the shared folders is left out.
    fn write(&self, path: &Path, content: Option<&[u8]>) -> io::Result<()> {
        let holders = self.shared.iter().enumerate().filter_map(|(at, top)| Some((at, path.strip_prefix(top).ok()?)));
        let Some((index, below)) = holders.min_by_key(|(_, below)| below.as_os_str().len()) else { return Ok(()) };
        let path: PathBuf = self.scratch.path().join(index.to_string()).iter().chain(below).collect();
        fs::create_dir_all(path.parent().filter(|_| content.is_some()).unwrap_or(&path))?;
        content.iter().try_for_each(|content| fs::write(&path, content))?;
        let mut made = path.ancestors().take_while(|part| *part != self.scratch.path());
        made.try_for_each(|part| set_mode(part, if part.is_dir() { 0o777 } else { 0o666 }))
    }

    fn stop(&mut self) {
        self.ending(GRACE);
        if let Some((mut client, name)) = self.running.take() {
            engine::remove_container(&self.client, &name);
            let _ = client.kill();
            let _ = client.wait();
        }
    }
}

/// The image keeps its own PATH.
fn variable_lines(program: &Program, canaries: &Canaries) -> Result<String, SandboxError> {
    let proxies =
        PROXIES.iter().flat_map(|name| [(*name).to_owned(), name.to_lowercase()]).map(|name| (name, String::new()));
    // The shared folders belong to another user than the container's.
    let git = ("GIT_CONFIG_PARAMETERS".into(), "'safe.directory=*' 'diff.autoRefreshIndex=false'".into());
    let own = environment::variables(program, canaries, HOME).into_iter().filter(|(name, _)| name != "PATH");
    let line = |(name, value): (String, String)| {
        let is_plain = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c));
        match is_plain && !value.contains(['\n', '\r']) {
            true => Ok(format!("{name}={value}\n")),
            false => Err(SandboxError::UnwritableVariable),
        }
    };
    proxies.chain(own).chain([git]).map(line).collect()
}

#[cfg_attr(not(unix), expect(unused_variables))]
fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))?;
    Ok(())
}

impl Backend for Container {
    fn start(&mut self, (input, output, errors): ServerEnds) -> Result<(), SandboxError> {
        self.stop();
        let (name, mut command) = (engine::container_name().map_err(SandboxError::Random)?, Command::new(&self.client));
        #[cfg(unix)]
        interruption::track(self.scratch.path(), &self.client, Some(&name));
        command.args(["run", "--name", &name]).args(&self.arguments).current_dir(self.scratch.path());
        let client = command.stdin(input).stdout(output).stderr(errors).spawn();
        let failed = |source| SandboxError::Spawn { program: self.client.display().to_string(), source };
        self.running = Some((client.map_err(failed)?, name));
        Ok(())
    }

    fn ending(&mut self, timeout: Duration) -> Option<String> {
        let ((client, _), deadline) = (self.running.as_mut()?, Instant::now() + timeout);
        loop {
            match client.try_wait().ok()?.map(|status| status.code()) {
                Some(Some(code @ 125..=127)) => return Some(format!("was not started by the engine (code {code})")),
                Some(Some(code)) => return Some(format!("exited with code {code}")),
                Some(None) => return Some("was killed".into()),
                None if Instant::now() >= deadline => return None,
                None => thread::sleep(Duration::from_millis(10)),
            }
        }
    }

    /// Only before the first start: after it, the shared folders may hold links that the server made.
    fn request(&mut self, request: InitRequest) -> Result<InitReply, SandboxError> {
        let (InitRequest::WriteFiles(files), None) = (request, &self.running) else {
            return Err(SandboxError::NotIsolated);
        };
        for file in files {
            let content = (file.kind != ScratchKind::Folder).then_some(file.content.as_slice());
            self.write(&file.path, content).map_err(SandboxError::ScratchFolder)?;
        }
        Ok(InitReply { files: Vec::new(), connection: None })
    }
}

impl Drop for Container {
    fn drop(&mut self) {
        self.stop();
        #[cfg(unix)]
        interruption::release(self.scratch.path());
    }
}
