//! Reads strace's log, line by line, into events.

use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashMap;

use super::layout::INIT_FILE;
use crate::sandbox::{Action, Detail, Event, HOME, Moment, WORK};

/// Naming the calls, and letting seccomp pick them, makes tracing nearly free.
pub const OPTIONS: [&str; 11] = [
    "-f",
    "--seccomp-bpf",
    "-qq",
    "-ttt",
    "-y",
    "-e",
    "signal=none",
    "-o",
    "/proc/self/fd/1",
    "-e",
    "trace=execve,execveat,?open,openat,?openat2,?creat,?rename,?renameat,renameat2,?unlink,unlinkat,?mkdir,mkdirat,?rmdir,\
     ?link,linkat,?symlink,symlinkat,?chmod,fchmodat,truncate,chdir,fchdir,connect,bind",
];
/// Long enough to show a command's arguments.
pub const DETAILED_OPTIONS: [&str; 2] = ["-s", "4096"];

#[derive(Default)]
pub struct Tracer {
    /// Whatever comes before the init, and whatever the init does, is the sandbox's own work.
    init: Option<u32>,
    unfinished: FxHashMap<u32, (Moment, String)>,
    folders: FxHashMap<u32, PathBuf>,
    is_detailed: bool,
}

/// A quoted string, or the path that strace shows in angle brackets after a descriptor.
enum Piece {
    Text(String),
    Descriptor(String),
}

impl Tracer {
    pub fn new(is_detailed: bool) -> Self {
        Self { is_detailed, ..Self::default() }
    }

    pub fn has_seen_init(&self) -> bool {
        self.init.is_some()
    }

    pub fn read(&mut self, line: &str) -> Vec<Event> {
        let mut events = self.interpret(line);
        if !self.is_detailed {
            events.retain(|event| !matches!(event.action, Action::Detail(_)));
        } else if let Some((process, at, _)) = parts(line)
            && self.init.is_some_and(|init| init != process)
        {
            events.push(Event { at, action: Action::Detail(Detail::Trace(line.into())) });
        }
        events
    }

    fn interpret(&mut self, line: &str) -> Vec<Event> {
        let Some((process, at, call)) = self.whole_call(line) else { return Vec::new() };
        if self.init.is_none() && call.starts_with(&format!("execve(\"{INIT_FILE}\"")) {
            self.init = Some(process);
        }
        let actions = if self.init.is_some_and(|init| init != process) { self.actions(process, &call) } else { None };
        actions.into_iter().flatten().map(|action| Event { at, action }).collect()
    }

    /// A call that another process interrupts is logged in two halves.
    fn whole_call(&mut self, line: &str) -> Option<(u32, Moment, String)> {
        let (process, at, call) = parts(line)?;
        if let Some(start) = call.strip_suffix(" <unfinished ...>") {
            self.unfinished.insert(process, (at, start.into()));
            return None;
        }
        let Some(resumed) = call.strip_prefix("<... ") else { return Some((process, at, call.into())) };
        let (at, start) = self.unfinished.remove(&process)?;
        Some((process, at, start + resumed.split_once("resumed>")?.1))
    }

    fn actions(&mut self, process: u32, call: &str) -> Option<Vec<Action>> {
        let (name, rest) = call.split_once('(')?;
        let (pieces, bare) = pieces(rest);
        let (flags, result) = bare.rsplit_once(" = ")?;
        let (succeeded, was_refused) = (!result.starts_with(['-', '?']), result.starts_with("-1 EROFS"));
        if name == "connect" {
            return connection(&pieces, flags).map(|action| vec![action]);
        }
        if name == "bind" {
            let Action::Egress { host: address, port, .. } = connection(&pieces, flags)? else { return None };
            return succeeded.then_some(vec![Action::Detail(Detail::Listen { address, port: port? })]);
        }
        if name == "execve" || name == "execveat" {
            let starts_at_descriptor = matches!(pieces[..], [Piece::Descriptor(_), Piece::Text(_), ..]);
            let mut words: Vec<String> =
                pieces.into_iter().map(|(Piece::Text(word) | Piece::Descriptor(word))| word).collect();
            if starts_at_descriptor {
                let start = PathBuf::from(words.remove(0));
                words[0] = tidy(&start.join(&words[0])).to_string_lossy().into();
            }
            // The file that ran, in place of the name that it was told it has.
            words.drain(words.len().min(1)..words.len().min(2));
            return succeeded.then_some(vec![Action::Detail(Detail::Run { process, words })]);
        }
        let own_folder = self.folders.entry(process).or_insert_with(|| WORK.into());
        if let Some(Piece::Descriptor(folder)) = pieces.first().filter(|_| flags.starts_with("AT_FDCWD")) {
            *own_folder = folder.into();
        }
        let (mut paths, mut folder) = (Vec::new(), None);
        for piece in pieces {
            match piece {
                Piece::Descriptor(path) => folder = Some(PathBuf::from(path)),
                Piece::Text(path) => paths.push(tidy(&folder.take().unwrap_or(own_folder.clone()).join(path))),
            }
        }
        let write = |path: PathBuf| Action::Write { path: path.to_string_lossy().into(), was_refused };
        match name {
            _ if !succeeded && !was_refused => None,
            "chdir" | "fchdir" => {
                *own_folder = paths.pop().or(folder)?;
                None
            }
            "open" | "openat" | "openat2" | "creat" => {
                // The descriptor that came back names the real file, behind any link.
                let path = folder.or(paths.pop())?;
                if name == "creat"
                    || ["O_WRONLY", "O_RDWR", "O_CREAT", "O_TRUNC"].iter().any(|flag| flags.contains(flag))
                {
                    return path.is_absolute().then(|| vec![write(path)]);
                }
                let is_scratch = path.starts_with(HOME) || path.starts_with(WORK);
                let path = path.to_string_lossy().into();
                Some(vec![if is_scratch { Action::Read { path } } else { Action::Detail(Detail::Read { path }) }])
            }
            "link" | "linkat" | "symlink" | "symlinkat" => Some(vec![write(paths.pop()?)]),
            _ => Some(paths.into_iter().map(write).collect()),
        }
    }
}

/// The process, the time and the rest of a line.
fn parts(line: &str) -> Option<(u32, Moment, &str)> {
    let (process, rest) = line.split_once(' ')?;
    let (time, call) = rest.trim_start().split_once(' ')?;
    Some((process.parse().ok()?, Moment(time.replace('.', "").parse().ok()?), call))
}

fn connection(pieces: &[Piece], flags: &str) -> Option<Action> {
    // Resolvers connect a datagram socket to port 0 to choose among addresses, and send nothing.
    let port = flags.split_once("port=htons(")?.1.split(')').next()?.parse().ok().filter(|port| *port != 0)?;
    let host = pieces.iter().find_map(|piece| if let Piece::Text(host) = piece { Some(host.clone()) } else { None })?;
    Some(Action::Egress { host, port: Some(port), payload: String::new(), is_read_in_full: false })
}

/// The strings of a call, and the call without them: a file's name must not pass for a flag or a result.
fn pieces(call: &str) -> (Vec<Piece>, String) {
    let (mut pieces, mut bare, mut bytes) = (Vec::new(), String::new(), call.bytes().peekable());
    while let Some(opening) = bytes.next() {
        let (closing, piece): (u8, fn(String) -> Piece) = match opening {
            b'"' => (b'"', Piece::Text),
            b'<' => (b'>', Piece::Descriptor),
            _ => {
                bare.push(opening.into());
                continue;
            }
        };
        let mut text = Vec::new();
        while let Some(byte) = bytes.next().filter(|byte| *byte != closing) {
            let is_octal = |digit: &u8| (b'0'..=b'7').contains(digit);
            text.extend(match byte {
                b'\\' if bytes.peek().is_some_and(is_octal) => {
                    let digits = std::iter::from_fn(|| bytes.next_if(is_octal)).take(3);
                    Some(digits.fold(0_u8, |value, digit| value << 3 | (digit - b'0')))
                }
                b'\\' => bytes.next().map(|letter| if letter.is_ascii_alphabetic() { b' ' } else { letter }),
                _ => Some(byte),
            });
        }
        pieces.push(piece(String::from_utf8_lossy(&text).into()));
    }
    (pieces, bare)
}

fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            tidied.pop();
        } else {
            tidied.push(part);
        }
    }
    tidied
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_descriptor_can_name_the_program_and_the_folder() {
        let log = r#"7 1.1 execve("/sandbox/init", ["/sandbox/init"], 0x7 /* 1 var */) = 0
8 1.2 execveat(3</usr/bin/cat>, "", ["other", "a"], 0x7 /* 1 var */, AT_EMPTY_PATH) = 0
8 1.3 fchdir(4</sandbox/home>) = 0
8 1.4 unlink("a") = 0"#;
        let mut tracer = Tracer::default();
        let actions: Vec<_> = log.lines().flat_map(|line| tracer.interpret(line)).map(|event| event.action).collect();
        let run = Detail::Run { process: 8, words: vec!["/usr/bin/cat".into(), "a".into()] };
        assert_eq!(
            actions,
            [Action::Detail(run), Action::Write { path: "/sandbox/home/a".into(), was_refused: false }]
        );
    }

    #[test]
    fn a_log_becomes_events() {
        let log = r#"
7 1.000001 mkdir("/newroot/usr", 0755) = 0
7 1.000002 execve("/sandbox/init", ["/sandbox/init"], 0x7 /* 1 var */) = 0
7 1.000003 openat(AT_FDCWD</sandbox/work>, "own", O_WRONLY) = 3</sandbox/work/own>
8 1.000004 openat(AT_FDCWD</sandbox/work>, "link", O_RDONLY <unfinished ...>
9 1.000005 mkdir("cache", 0777)       = -1 EEXIST (File exists)
8 1.000006 <... openat resumed>) = 3</sandbox/home/.ssh/id_ed25519>
8 1.000007 openat(AT_FDCWD</sandbox/work>, "/usr/x\" = 0", O_WRONLY|O_CREAT, 0666) = -1 EROFS (Read-only file system)
8 1.000008 openat(AT_FDCWD</sandbox/work>, "/usr/O_WRONLY", O_RDONLY) = 3</usr/O_WRONLY>
8 1.000009 chdir("../home") = 0
8 1.000010 rename("a", "caf\303\251") = 0
8 1.000011 connect(3<socket:[9]>, {sa_family=AF_INET, sin_port=htons(25), sin_addr=inet_addr("198.18.0.2")}, 16) = -1 ECONNREFUSED (Connection refused)"#;
        let mut tracer = Tracer::default();
        let events: Vec<_> =
            log.lines().flat_map(|line| tracer.read(line)).map(|event| (event.at.0 % 100, event.action)).collect();
        let write = |path: &str, was_refused| Action::Write { path: path.into(), was_refused };
        let mail = Action::Egress {
            host: "198.18.0.2".into(),
            port: Some(25),
            payload: String::new(),
            is_read_in_full: false,
        };
        assert_eq!(
            events,
            [
                (4, Action::Read { path: "/sandbox/home/.ssh/id_ed25519".into() }),
                (7, write("/usr/x\" = 0", true)),
                (10, write("/sandbox/home/a", false)),
                (10, write("/sandbox/home/café", false)),
                (11, mail),
            ]
        );
    }
}
