//! The sealed sandbox, as its caller sees it.
//!
//! ```text
//! toolvet ── supervisor (new user and network namespaces; the sinkhole)
//!              └─ strace ── bwrap (new mount, pid and ipc namespaces) ── init ── server
//! ```
//!
//! One socket joins toolvet to the init, which is process 1. However toolvet ends, that socket
//! closes, the init exits, and the kernel ends everything else.

mod control;
mod errands;
mod http;
mod init;
mod layout;
mod network;
mod relay;
mod seal;
mod seccomp;
mod sinkhole;
mod supervisor;
mod tls;
pub(super) mod trace;

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{env, fs};

use control::{Launch, Notice, Order, Plan};
use rustix::process::{Resource, getrlimit};

use super::recording::{Errand, Extras, Fetched};
use super::{Action, Canaries, Enclosure, Event, HOME, Limits, Moment, Program, ServerEnds, WORK, runtime};

const SUPERVISOR: &str = "__sandbox-supervisor";
const INIT: &str = "__sandbox-init";
const SET_UP_TIME: Duration = Duration::from_secs(60);
/// How long a server may take to leave by itself, and then again its children.
const GRACE: Duration = Duration::from_secs(3);
const MAX_RECORDED_BYTES: usize = 128 << 20;

pub(super) fn enter_if_helper(arguments: &[OsString]) {
    let result = match arguments {
        [_, role] if role == SUPERVISOR => supervisor::run(),
        [_, role] if role == INIT => init::run(),
        _ => return,
    };
    if let Err(error) = &result {
        eprintln!("{error}");
    }
    std::process::exit(i32::from(result.is_err()));
}

pub(super) struct Sealed {
    control: UnixStream,
    supervisor: Child,
    recorder: Option<JoinHandle<Vec<Event>>>,
    ending: Option<String>,
    is_empty: bool,
    /// What came with the last notice.
    attached: Vec<OwnedFd>,
    is_wound_down: bool,
}

impl Sealed {
    pub fn open(program: &Program, canaries: &Canaries, limits: Limits, extras: Extras) -> Result<Self, String> {
        let find = |name: &str, package: &str| {
            runtime::on_path(name).ok_or(format!("`{name}` is not on the PATH. Install the package {package}"))
        };
        let plan = Plan {
            bwrap: find("bwrap", "bubblewrap")?,
            strace: find("strace", "strace")?,
            mounts: program.mounts.clone(),
            files: super::seeds(canaries, HOME, WORK),
            is_detailed: extras.is_detailed,
            upstream: extras.upstream.as_ref().map(|upstream| upstream.destination.clone()),
        };
        let relay = extras.upstream.map(relay::serve).transpose();
        let relay = relay.map_err(|error| format!("its relay does not start: {error}"))?;
        let mut variables = super::environment(program, canaries, HOME);
        variables.extend(layout::CA_VARIABLES.map(|name| (name.into(), layout::CA_FILE.into())));
        let launch = Launch { words: program.words.clone(), variables, limits, outside: seal::namespaces() };

        let mut sealed = Self::spawn().map_err(|error| format!("its supervisor does not start: {error}"))?;
        let answer = control::send(&sealed.control, &plan, relay.as_ref().map(AsFd::as_fd).as_slice())
            .and_then(|()| control::send(&sealed.control, &launch, &[]))
            .and_then(|()| sealed.notice(SET_UP_TIME));
        match answer {
            Ok(Notice::Sealed) => Ok(sealed),
            Ok(Notice::Failed(cause)) => Err(format!("its seal does not hold: {cause}")),
            _ => Err(with_cure(&sealed.last_words())),
        }
    }

    fn spawn() -> io::Result<Self> {
        let (control, theirs) = UnixStream::pair()?;
        // With its own environment left behind, no /proc/PID/environ can show the caller's.
        let mut command = Command::new(env::current_exe()?);
        command.arg(SUPERVISOR).env_clear().current_dir("/").process_group(0);
        let mut supervisor =
            command.stdin(OwnedFd::from(theirs)).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let recorder = supervisor.stdout.take().map(|events| thread::spawn(|| record(events)));
        Ok(Self {
            control,
            supervisor,
            recorder,
            ending: None,
            is_empty: true,
            attached: Vec::new(),
            is_wound_down: false,
        })
    }

    fn notice(&mut self, patience: Duration) -> io::Result<Notice> {
        if !control::is_readable(&self.control, patience)? {
            return Err(io::ErrorKind::TimedOut.into());
        }
        let (notice, attached) = control::receive(&self.control)?;
        self.attached = attached;
        match &notice {
            Notice::Started => (self.ending, self.is_empty, self.is_wound_down) = (None, false, false),
            Notice::Ended(how) => self.ending = self.ending.take().or(Some(how.clone())),
            Notice::Empty => self.is_empty = true,
            Notice::Sealed | Notice::Failed(_) | Notice::Done(_) => {}
        }
        Ok(notice)
    }

    fn wait_until(&mut self, patience: Duration, is_done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + patience;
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

    fn last_words(&mut self) -> String {
        self.close();
        let mut words = String::new();
        let _ = self.supervisor.stderr.take().map(|errors| errors.take(2000).read_to_string(&mut words));
        words.lines().next().unwrap_or("its supervisor ended without a word").into()
    }
}

impl Enclosure for Sealed {
    fn start(&mut self, (input, output, errors): ServerEnds) -> Result<(), String> {
        let lost = |_| "the sandbox has ended".to_owned();
        control::send(&self.control, &Order::Start, &[input.as_fd(), output.as_fd(), errors.as_fd()]).map_err(lost)?;
        loop {
            match self.notice(SET_UP_TIME).map_err(lost)? {
                Notice::Started => return Ok(()),
                Notice::Failed(cause) => return Err(cause),
                _ => {}
            }
        }
    }

    fn ending(&mut self, patience: Duration) -> Option<String> {
        self.wait_until(patience, |sealed| sealed.ending.is_some());
        self.ending.clone()
    }

    fn run_errand(&mut self, errand: Errand) -> Result<Fetched, String> {
        let lost = |_| "the sandbox has ended".to_owned();
        control::send(&self.control, &Order::Errand(errand), &[]).map_err(lost)?;
        loop {
            match self.notice(SET_UP_TIME).map_err(lost)? {
                Notice::Done(files) => return Ok(Fetched { files, connection: self.attached.pop().map(Into::into) }),
                Notice::Failed(cause) => return Err(cause),
                _ => {}
            }
        }
    }

    fn wind_down(&mut self) {
        if self.is_wound_down {
            return;
        }
        if self.ending(GRACE).is_none() {
            let _ = control::send(&self.control, &Order::Terminate, &[]);
        }
        // Telemetry is often sent last, by a child that outlives the server.
        self.wait_until(GRACE, |sealed| sealed.is_empty);
        self.is_wound_down = true;
    }

    fn finish(mut self: Box<Self>) -> Vec<Event> {
        self.wind_down();
        let is_whole = self.close();
        let mut events = self.recorder.take().and_then(|recorder| recorder.join().ok()).unwrap_or_default();
        events.extend((!is_whole).then(|| gap("the recording ended early")));
        events
    }
}

impl Drop for Sealed {
    fn drop(&mut self) {
        self.close();
    }
}

fn gap(reason: &str) -> Event {
    Event { at: Moment::now(), action: Action::Gap(reason.into()) }
}

fn record(stream: impl Read) -> Vec<Event> {
    let (mut events, mut bytes) = (Vec::new(), 0);
    for line in BufReader::new(stream).lines().map_while(Result::ok) {
        bytes += line.len();
        if bytes <= MAX_RECORDED_BYTES {
            events.push(serde_json::from_str(&line).unwrap_or_else(|_| gap("a record was damaged")));
        }
    }
    events.extend((bytes > MAX_RECORDED_BYTES).then(|| gap("the server did more than can be recorded")));
    events
}

fn with_cure(cause: &str) -> String {
    let is_set = |name: &str, value: &str| {
        fs::read_to_string(format!("/proc/sys/{name}")).is_ok_and(|text| text.trim() == value)
    };
    let cure = if cause.contains("Unknown option") || cause.contains("unrecognized option") {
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
    };
    format!("{cause}. {cure}")
}
