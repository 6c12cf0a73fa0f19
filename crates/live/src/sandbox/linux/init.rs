//! Process 1 of the sandbox: checks the isolation, starts the server, and holds it to its limits.

use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, io};

use rustix::io::Errno;
use rustix::process::{self, DumpableBehavior, Pid, Resource, Rlimit, Signal, WaitOptions, WaitStatus};

use super::control::{self, Launch, Notice, Order};
use super::isolation;
use super::requests::{self, Collector};
use crate::sandbox::backend::InitRequest;
use crate::sandbox::{CommandOverride, InitError};

const TICK: Duration = Duration::from_millis(20);

struct Init {
    control: UnixStream,
    launch: Launch,
    server: Option<Pid>,
    is_empty: bool,
    started: Instant,
    collector: Collector,
    next_command: Option<CommandOverride>,
}

pub fn run() -> io::Result<()> {
    // Anywhere else, a signal to every process would reach the user's own.
    if !process::getpid().is_init() {
        return Err(io::Error::other("this is a part of the sandbox, and cannot run outside it"));
    }
    // The server runs as the same user, and must reach neither this memory nor these descriptors.
    process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    close_fds::set_fds_cloexec(3, &[]);
    let control = control::inherited()?;
    let (launch, _): (Launch, _) = control::receive(&control)?;
    if let Err(cause) = isolation::check(&launch.outside) {
        return control::send(&control, &Notice::Failed(cause.into()), &[]);
    }
    let limits = launch.limits;
    // The kernel's limits are a backstop for what happens between two ticks. Runtimes reserve more than they use.
    for (resource, max) in
        [(Resource::Core, 0), (Resource::Nproc, limits.tasks * 2), (Resource::Data, limits.memory_bytes + (4 << 30))]
    {
        let max = Some(process::getrlimit(resource).maximum.map_or(max, |hard| hard.min(max)));
        process::setrlimit(resource, Rlimit { current: max, maximum: max })?;
    }
    let mut init = Init {
        control,
        launch,
        server: None,
        is_empty: true,
        started: Instant::now(),
        collector: Collector::default(),
        next_command: None,
    };
    // Every way out of this loop is toolvet hanging up.
    let _ = init.tell(Notice::Isolated).and_then(|()| init.serve());
    Ok(())
}

impl Init {
    fn serve(&mut self) -> io::Result<()> {
        loop {
            if control::is_readable(&self.control, TICK)? {
                match control::receive(&self.control)? {
                    (Order::Start, streams) => self.start(streams)?,
                    (Order::Request(request), _) => self.carry_out(request)?,
                    (Order::Terminate, _) => {
                        let _ = self.server.map(|server| process::kill_process(server, Signal::TERM));
                    }
                }
            }
            if let Some(limit) = self.exceeded_limit().filter(|_| !self.is_empty) {
                self.tell(Notice::Ended(format!("was stopped at the sandbox's limit of {limit}")))?;
                self.end_all();
            }
            self.reap()?;
        }
    }

    fn tell(&self, notice: Notice) -> io::Result<()> {
        control::send(&self.control, &notice, &[])
    }

    fn carry_out(&mut self, request: InitRequest) -> io::Result<()> {
        let (mut files, mut connection) = (Vec::new(), None);
        let mut outcome = Ok(());
        match request {
            InitRequest::WriteFiles(new) => {
                outcome = requests::write_files(&new).map_err(|error| InitError::Write { cause: error.to_string() });
            }
            InitRequest::ChangedFiles(folders) => files = self.collector.changed(&folders),
            InitRequest::OverrideCommand(command) => self.next_command = Some(command),
            InitRequest::Connect(port) => match requests::connect(port) {
                Ok(stream) => connection = Some(stream),
                Err(error) => outcome = Err(InitError::Connect { port, cause: error.to_string() }),
            },
        }
        let notice = outcome.map_or_else(Notice::Failed, |()| Notice::Done(files));
        control::send(&self.control, &notice, connection.as_ref().map(AsFd::as_fd).as_slice())
    }

    fn start(&mut self, streams: Vec<OwnedFd>) -> io::Result<()> {
        self.end_all();
        let [input, output, errors] = <[OwnedFd; 3]>::try_from(streams).map_err(|_| io::ErrorKind::InvalidData)?;
        let server = || CommandOverride {
            words: self.launch.words.clone(),
            folder: self.launch.folder.clone(),
            variables: Vec::new(),
        };
        let command = self.next_command.take().unwrap_or_else(server);
        let (program, arguments) = command.words.split_first().ok_or(io::ErrorKind::InvalidData)?;
        let spawned = Command::new(program)
            .args(arguments)
            .env_clear()
            .envs(self.launch.variables.iter().cloned())
            .envs(command.variables)
            .current_dir(command.folder)
            .stdin(input)
            .stdout(output)
            .stderr(errors)
            .spawn();
        match spawned {
            Ok(server) => {
                (self.server, self.is_empty) = (Some(Pid::from_child(&server)), false);
                self.tell(Notice::Started)
            }
            Err(error) => {
                self.tell(Notice::Failed(InitError::Spawn { program: program.clone(), cause: error.to_string() }))
            }
        }
    }

    fn end_all(&mut self) {
        self.server = None;
        // The group of process 1 stands for every other process of the namespace.
        let _ = process::kill_process_group(Pid::INIT, Signal::KILL);
        while matches!(process::wait(WaitOptions::empty()), Ok(_) | Err(Errno::INTR)) {}
    }

    fn reap(&mut self) -> io::Result<()> {
        loop {
            match process::wait(WaitOptions::NOHANG) {
                Ok(Some((child, status))) if self.server == Some(child) => {
                    self.server = None;
                    self.tell(Notice::Ended(described(status)))?;
                }
                Ok(Some(_)) => {}
                Err(Errno::CHILD) if !self.is_empty => {
                    self.is_empty = true;
                    return self.tell(Notice::Empty);
                }
                _ => return Ok(()),
            }
        }
    }

    fn exceeded_limit(&self) -> Option<String> {
        let limits = self.launch.limits;
        let (mut tasks, mut bytes) = (0, 0);
        let entries = fs::read_dir("/proc").ok()?.flatten();
        for entry in entries.filter(|entry| entry.file_name().to_string_lossy().parse().is_ok_and(|id: u32| id != 1)) {
            let status = fs::read(entry.path().join("status")).unwrap_or_default();
            let status = String::from_utf8_lossy(&status);
            let number = |name| isolation::field(&status, name).and_then(|value| value.parse().ok()).unwrap_or(0_u64);
            tasks += number("Threads");
            bytes += (number("RssAnon") + number("RssShmem") + number("VmSwap")) << 10;
        }
        if tasks > limits.tasks {
            Some(format!("{} processes and threads", limits.tasks))
        } else if bytes > limits.memory_bytes {
            Some(format!("{} MiB of memory", limits.memory_bytes >> 20))
        } else {
            (self.started.elapsed() > limits.lifetime).then(|| format!("{} seconds", limits.lifetime.as_secs()))
        }
    }
}

fn described(status: WaitStatus) -> String {
    match status.exit_status() {
        Some(code) => format!("exited with code {code}"),
        None => format!("was killed by signal {}", status.terminating_signal().unwrap_or_default()),
    }
}
