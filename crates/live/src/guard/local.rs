//! Runs a server as a child, with the guard's environment, folder, standard error and signals.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Write};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::client::{self, TIME_TO_FINISH};
use super::filter::Filter;
use super::lines::Lines;
use super::log::Action;

/// Clients kill the guard two seconds after they tell it to end, which would leave the server behind.
const TIME_TO_END: Duration = Duration::from_millis(1500);
const TICK: Duration = Duration::from_millis(50);

#[derive(Debug, thiserror::Error)]
#[error("the server cannot be started: {}", toolvet_fs::describe(.0))]
pub struct NotStarted(#[from] io::Error);

enum Event {
    ClientGone,
    OutputEnded,
    #[cfg(unix)]
    Signal(i32),
}

/// Returns the server's exit code, which is 128 and the signal's number if one ended it.
pub fn relay_process(filter: Filter, program: &OsString, arguments: &[OsString]) -> Result<i32, NotStarted> {
    let (filter, (events, inbox)) = (Arc::new(filter), mpsc::channel());
    #[cfg(unix)]
    signals::listen(events.clone())?;
    let mut child = spawn(program, arguments)?;
    filter.note(Action::Started, "launch", None);
    let is_waiting = Arc::new(AtomicBool::new(false));
    if let (Some(mut input), Some(output)) = (child.stdin.take(), child.stdout.take()) {
        let (requests, responses) = (Arc::clone(&filter), Arc::clone(&filter));
        let output = Output { pipe: output, is_waiting: Arc::clone(&is_waiting) };
        watch(&events, move || {
            client::read(&requests, |line| input.write_all(line.bytes()));
            Some(Event::ClientGone)
        })?;
        watch(&events, move || {
            let _ = Lines::new(output).try_for_each(|line| client::deliver(&responses, line));
            Some(Event::OutputEnded)
        })?;
        watch(&events, || client::wait_until_closed().then_some(Event::ClientGone))?;
    }

    let mut supervisor = Supervisor { child, inbox, has_output: true };
    let status = supervisor.wait(&filter)?;
    supervisor.drain(&is_waiting);
    let code = exit_code(status);
    filter.note(Action::Stopped, "launch", Some(format!("the exit code is {code}")));
    Ok(code)
}

fn spawn(program: &OsString, arguments: &[OsString]) -> io::Result<Child> {
    let spawn = |program| Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    match spawn(program.clone()) {
        // There `npx` is `npx.cmd`, and only a shell adds that ending.
        Err(error) if cfg!(windows) && error.kind() == ErrorKind::NotFound => {
            spawn([program.as_os_str(), ".cmd".as_ref()].into_iter().collect())
        }
        outcome => outcome,
    }
}

fn watch(events: &Sender<Event>, work: impl FnOnce() -> Option<Event> + Send + 'static) -> io::Result<()> {
    let events = events.clone();
    thread::Builder::new().spawn(move || work().map(|event| events.send(event).is_ok())).map(drop)
}

/// The server's output, which tells whether it is being waited for.
struct Output {
    pipe: ChildStdout,
    is_waiting: Arc<AtomicBool>,
}

impl Read for Output {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.is_waiting.store(true, Ordering::Relaxed);
        let outcome = self.pipe.read(buffer);
        self.is_waiting.store(false, Ordering::Relaxed);
        outcome
    }
}

struct Supervisor {
    child: Child,
    inbox: Receiver<Event>,
    has_output: bool,
}

impl Supervisor {
    fn wait(&mut self, filter: &Filter) -> io::Result<ExitStatus> {
        // Since when the conversation has been over or stalled, and how many answers there had been then.
        let mut over: Option<(Instant, u64)> = None;
        let mut told_to_end: Option<Instant> = None;
        loop {
            if let Some(status) = self.child.try_wait()? {
                return Ok(status);
            }
            let event = match over {
                None if cfg!(unix) => self.inbox.recv().ok(),
                _ => self.inbox.recv_timeout(TICK).ok(),
            };
            match event {
                #[cfg(unix)]
                Some(Event::Signal(signal)) => {
                    signals::pass_on(&self.child, signal);
                    told_to_end = told_to_end.or((signal == signals::SIGTERM).then(Instant::now));
                }
                Some(event) => {
                    self.has_output &= !matches!(event, Event::OutputEnded);
                    over.get_or_insert((Instant::now(), filter.answered()));
                }
                None => {}
            }
            let Some((since, answered)) = over else { continue };
            match told_to_end {
                Some(told) if told.max(since).elapsed() > TIME_TO_END => self.child.kill()?,
                None if filter.answered() != answered => over = Some((Instant::now(), filter.answered())),
                None if since.elapsed() > TIME_TO_FINISH => {
                    #[cfg(unix)]
                    signals::pass_on(&self.child, signals::SIGTERM);
                    told_to_end = Some(Instant::now());
                }
                _ => {}
            }
        }
    }

    /// Lets the server's last words through. A process that it left behind may hold the pipe open for ever.
    fn drain(&mut self, is_waiting: &AtomicBool) {
        let (started, mut idle_ticks) = (Instant::now(), 0);
        while self.has_output && idle_ticks < 4 && started.elapsed() < TIME_TO_FINISH {
            match self.inbox.recv_timeout(TICK) {
                Ok(event) => self.has_output = !matches!(event, Event::OutputEnded),
                Err(_) => idle_ticks = if is_waiting.load(Ordering::Relaxed) { idle_ticks + 1 } else { 0 },
            }
        }
    }
}

fn exit_code(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal;
    }
    status.code().unwrap_or(1)
}

#[cfg(unix)]
mod signals {
    use std::io;
    use std::process::Child;
    use std::sync::mpsc::Sender;

    use rustix::process::{Pid, Signal, kill_process};
    pub use signal_hook::consts::SIGTERM;
    use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGUSR1, SIGUSR2};
    use signal_hook::iterator::Signals;

    use super::Event;

    pub fn listen(events: Sender<Event>) -> io::Result<()> {
        let mut signals = Signals::new([SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGCHLD])?;
        let forward = move || signals.forever().all(|signal| events.send(Event::Signal(signal)).is_ok());
        std::thread::Builder::new().spawn(forward).map(drop)
    }

    /// The child has not been waited for, so its id is still its own.
    pub fn pass_on(child: &Child, signal: i32) {
        if let Some(signal) = Signal::from_named_raw(signal).filter(|_| signal != SIGCHLD) {
            // It may have ended meanwhile.
            let _ = kill_process(Pid::from_child(child), signal);
        }
    }
}
