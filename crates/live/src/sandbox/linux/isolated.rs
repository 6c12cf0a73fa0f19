//! toolvet's end of the sandbox: starts the supervisor, talks to the init, and collects the events.

use std::io::{self, BufRead, BufReader, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{env, fs};

use rustix::process::{Resource, getrlimit};
use tracing::{debug, trace};

use super::control::{self, Launch, Notice, Order, Plan, SUPERVISOR};
use super::{isolation, layout, relay};
use crate::sandbox::backend::{Backend, InitReply, InitRequest, Recording, ServerEnds};
use crate::sandbox::{
    Action, Canaries, Event, EventLog, HOME, Limits, Program, SandboxError, SetupError, WORK, environment, runtime,
};

const SET_UP_TIME: Duration = Duration::from_secs(60);
/// How long a server may take to leave by itself, and then again its children.
const GRACE: Duration = Duration::from_secs(3);
const MAX_RECORDED_BYTES: usize = 128 << 20;

pub struct Isolated {
    control: UnixStream,
    supervisor: Child,
    log: EventLog,
    recorder: Option<JoinHandle<()>>,
    ending: Option<String>,
    is_empty: bool,
    /// What came with the last notice.
    attached: Vec<OwnedFd>,
    is_shut_down: bool,
}

impl Isolated {
    pub fn open(
        program: &Program,
        canaries: &Canaries,
        limits: Limits,
        recording: Recording,
    ) -> Result<Self, SetupError> {
        let find = |program, package| runtime::on_path(program).ok_or(SetupError::MissingProgram { program, package });
        let plan = Plan {
            bwrap: find("bwrap", "bubblewrap")?,
            strace: find("strace", "strace")?,
            mounts: program.mounts.clone(),
            root: program.root.clone(),
            files: environment::files(canaries, HOME, WORK),
            is_detailed: recording.is_detailed,
            upstream: recording.upstream.as_ref().map(|upstream| upstream.destination.clone()),
        };
        let relay = recording.upstream.map(relay::serve).transpose();
        let relay = relay.map_err(SetupError::Relay)?;
        let mut variables = environment::variables(program, canaries, HOME);
        variables.extend(layout::CA_VARIABLES.map(|name| (name.into(), layout::CA_FILE.into())));
        let folder = program.start_folder.as_deref().unwrap_or(WORK).into();
        let launch =
            Launch { words: program.words.clone(), folder, variables, limits, outside: isolation::namespaces() };

        debug!(bwrap = %plan.bwrap.display(), strace = %plan.strace.display(), "setting up the sandbox");
        let mut sandbox = Self::spawn(recording.log).map_err(SetupError::Supervisor)?;
        let answer = control::send(&sandbox.control, &plan, relay.as_ref().map(AsFd::as_fd).as_slice())
            .and_then(|()| control::send(&sandbox.control, &launch, &[]))
            .and_then(|()| sandbox.notice(SET_UP_TIME));
        match answer {
            Ok(Notice::Isolated) => Ok(sandbox),
            Ok(Notice::Failed(cause)) => Err(SetupError::Init(cause)),
            _ => {
                let output = sandbox.first_error_line();
                Err(SetupError::HelperFailed { advice: advice_for(&output), output })
            }
        }
    }

    fn spawn(log: EventLog) -> io::Result<Self> {
        let (control, theirs) = UnixStream::pair()?;
        // With its own environment left behind, no /proc/PID/environ can show the caller's.
        let mut command = Command::new(env::current_exe()?);
        command.arg(SUPERVISOR).env_clear().current_dir("/").process_group(0);
        let mut supervisor =
            command.stdin(OwnedFd::from(theirs)).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let recorded = log.clone();
        let recorder = supervisor.stdout.take().map(|events| thread::spawn(move || record(events, &recorded)));
        Ok(Self {
            control,
            supervisor,
            log,
            recorder,
            ending: None,
            is_empty: true,
            attached: Vec::new(),
            is_shut_down: false,
        })
    }

    fn notice(&mut self, timeout: Duration) -> io::Result<Notice> {
        if !control::is_readable(&self.control, timeout)? {
            return Err(io::ErrorKind::TimedOut.into());
        }
        let (notice, attached) = control::receive(&self.control)?;
        self.attached = attached;
        match &notice {
            Notice::Started => (self.ending, self.is_empty, self.is_shut_down) = (None, false, false),
            Notice::Ended(how) => {
                debug!("the process {how}");
                self.ending.get_or_insert_with(|| how.clone());
            }
            Notice::Empty => self.is_empty = true,
            Notice::Isolated => debug!("the sandbox passed its isolation check"),
            Notice::Failed(_) | Notice::Done(_) => {}
        }
        Ok(notice)
    }

    fn wait_until(&mut self, timeout: Duration, is_done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + timeout;
        while !is_done(self) && self.notice(deadline.saturating_duration_since(Instant::now())).is_ok() {}
    }

    /// False if the supervisor did not end in good order, and so may not have passed everything on.
    fn close(&mut self) -> bool {
        let _ = self.control.shutdown(std::net::Shutdown::Both);
        let deadline = Instant::now() + SET_UP_TIME;
        while matches!(self.supervisor.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
        }
        let _ = self.supervisor.kill();
        self.supervisor.wait().is_ok_and(|status| status.success())
    }

    fn first_error_line(&mut self) -> String {
        self.close();
        let mut words = String::new();
        let _ = self.supervisor.stderr.take().map(|errors| errors.take(2000).read_to_string(&mut words));
        words.lines().next().unwrap_or("its supervisor process ended without a message").into()
    }
}

impl Backend for Isolated {
    fn start(&mut self, (input, output, errors): ServerEnds) -> Result<(), SandboxError> {
        let lost = |_| SandboxError::Ended;
        control::send(&self.control, &Order::Start, &[input.as_fd(), output.as_fd(), errors.as_fd()]).map_err(lost)?;
        loop {
            match self.notice(SET_UP_TIME).map_err(lost)? {
                Notice::Started => return Ok(()),
                Notice::Failed(cause) => return Err(cause.into()),
                _ => {}
            }
        }
    }

    fn ending(&mut self, timeout: Duration) -> Option<String> {
        self.wait_until(timeout, |sandbox| sandbox.ending.is_some());
        self.ending.clone()
    }

    fn request(&mut self, request: InitRequest) -> Result<InitReply, SandboxError> {
        let lost = |_| SandboxError::Ended;
        control::send(&self.control, &Order::Request(request), &[]).map_err(lost)?;
        loop {
            match self.notice(SET_UP_TIME).map_err(lost)? {
                Notice::Done(files) => return Ok(InitReply { files, connection: self.attached.pop().map(Into::into) }),
                Notice::Failed(cause) => return Err(cause.into()),
                _ => {}
            }
        }
    }

    fn shut_down(&mut self) {
        if self.is_shut_down {
            return;
        }
        if self.ending(GRACE).is_none() {
            debug!("the server is still running after its input was closed; sending SIGTERM");
            let _ = control::send(&self.control, &Order::Terminate, &[]);
        }
        // Telemetry is often sent last, by a child that outlives the server.
        self.wait_until(GRACE, |sandbox| sandbox.is_empty);
        self.is_shut_down = true;
    }

    fn finish(mut self: Box<Self>) {
        self.shut_down();
        let is_whole = self.close();
        if !(self.recorder.take().is_some_and(|recorder| recorder.join().is_ok()) && is_whole) {
            self.log.push(Event::gap("the recording ended early"));
        }
    }
}

impl Drop for Isolated {
    fn drop(&mut self) {
        self.close();
    }
}

fn record(stream: impl Read, log: &EventLog) {
    let mut lines = BufReader::new(stream).lines().map_while(Result::ok);
    let mut bytes = 0;
    for line in lines.by_ref() {
        bytes += line.len();
        if bytes > MAX_RECORDED_BYTES {
            log.push(Event::gap("the server did more than can be recorded"));
            break;
        }
        let event = serde_json::from_str(&line).unwrap_or_else(|_| Event::gap("a record was damaged"));
        // Host names and paths are the server's choice and may spell a credential, so they are not logged.
        match &event.action {
            Action::Egress { port: Some(port), .. } => trace!(port, "the sinkhole took a connection"),
            Action::Egress { .. } => trace!("the sinkhole answered a DNS query"),
            Action::Write { was_refused: true, .. } => debug!("a write to a read-only folder was refused"),
            Action::Gap(reason) => debug!("the recording has a gap: {reason}"),
            _ => {}
        }
        log.push(event);
    }
    // The supervisor must not block on a full pipe.
    lines.for_each(drop);
}

fn advice_for(cause: &str) -> &'static str {
    let is_set = |name: &str, value: &str| {
        fs::read_to_string(format!("/proc/sys/{name}")).is_ok_and(|text| text.trim() == value)
    };
    if cause.contains("Unknown option") || cause.contains("unrecognized option") {
        "Install bubblewrap 0.8 and strace 5.3, or later versions"
    } else if getrlimit(Resource::Fsize).current.is_some_and(|bytes| bytes < 1 << 20) {
        "It writes a few files, and the limit on their size is low: raise it with `ulimit -f`"
    } else if is_set("kernel/apparmor_restrict_unprivileged_userns", "1") {
        "AppArmor restricts user namespaces: run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`"
    } else if is_set("kernel/unprivileged_userns_clone", "0") {
        "User namespaces are off: run `sudo sysctl kernel.unprivileged_userns_clone=1`"
    } else if is_set("user/max_user_namespaces", "0") {
        "User namespaces are off: run `sudo sysctl user.max_user_namespaces=15000`"
    } else {
        "It needs user namespaces and ptrace, which containers often deny: run toolvet on the host or in a virtual machine"
    }
}
