//! A config entry that starts `toolvet guard` in place of its server.
//!
//! A scan looks at the server behind the wrapper. So that nothing can hide in the wrapper, only the words that are
//! known to be harmless are overlooked, and a baseline pins the rest.

use super::launch::{ENV_KEYS, URL_KEYS, Word, program_name};
use crate::doc::Node;

/// Starts the name of a variable into which `guard install` has moved one of the entry's headers.
pub const HEADER_VARIABLE: &str = "TOOLVET_HEADER_";
/// What clients call a remote server in an entry's `type`.
pub const REMOTE_TYPES: [&str; 6] = ["http", "sse", "remote", "streamable-http", "streamable_http", "streamableHttp"];

const SWITCHES: [&str; 5] = ["--allow-loopback-http", "--verbose", "-v", "-vv", "-vvv"];
/// Like the switches, these cannot start a program, send a credential or write a file.
const HARMLESS_FLAGS: [&str; 8] =
    ["--baseline", "--mode", "--policy", "--replies", "--server", "--transport", "--url", "--was"];
const LOG_ENDINGS: [&str; 3] = [".log", ".jsonl", ".ndjson"];
const SYSTEM_FOLDERS: [&str; 6] = [
    "/usr/bin",
    "/usr/local/bin",
    "/opt/homebrew/bin",
    "/opt/local/bin",
    "/home/linuxbrew/.linuxbrew/bin",
    "c:/program files/toolvet",
];

pub struct Guard<'d> {
    pub program: Node<'d>,
    pub flags: Vec<GuardFlag<'d>>,
    /// The words after `--`. None for a remote server.
    pub command: Vec<Node<'d>>,
    /// The value that holds the program, which may be a list of all the words.
    pub command_value: Node<'d>,
    pub arguments_value: Option<Node<'d>>,
}

pub struct GuardFlag<'d> {
    pub name: &'d str,
    pub value: Word<'d>,
    /// One word, or the name and then the value.
    pub words: Vec<Node<'d>>,
}

impl<'d> Guard<'d> {
    /// `None` unless `entry` starts the guard, and can be read in only that way.
    pub fn of(entry: Node<'d>) -> Option<Self> {
        let is_nested = matches!(entry.key_text(), "command" | "transport");
        let command_keys = if is_nested { &["command", "path"] } else { &["command", "cmd"] };
        let command_value = entry.first_of(command_keys).filter(|command| !command.is_map())?;
        let arguments_value = entry.get("args");
        let mut words = command_value.values().chain(arguments_value.into_iter().flat_map(Node::items));
        let (program, _) = (words.next()?, words.next().filter(|word| word.text() == "guard")?);
        let is_repeated = entry.all(command_keys).count() > 1 || entry.all(&["args"]).count() > 1;
        let is_list_of_words = arguments_value.is_none_or(Node::is_list) && !words.clone().any(Node::is_container);
        if is_repeated || !is_list_of_words || !is_toolvet(program.text()) {
            return None;
        }

        let mut flags = Vec::new();
        while let Some(word) = words.next().filter(|word| word.text() != "--") {
            flags.push(GuardFlag::read(word, &mut words)?);
        }
        let guard = Self { program, flags, command: words.collect(), command_value, arguments_value };
        let has_own_url = entry.members().any(|(_, value)| URL_KEYS.contains(&value.key_text()));
        (guard.all("--url").count() == usize::from(guard.command.is_empty()) && !has_own_url).then_some(guard)
    }

    pub fn all<'g>(&'g self, name: &'g str) -> impl Iterator<Item = &'g Word<'d>> {
        self.flags.iter().filter(move |flag| flag.name == name).map(|flag| &flag.value)
    }

    pub fn flag(&self, name: &str) -> Option<&Word<'d>> {
        self.flags.iter().find(|flag| flag.name == name).map(|flag| &flag.value)
    }

    pub fn url(&self) -> Option<&Word<'d>> {
        self.flag("--url")
    }

    /// The one of `keys` that `--was` says the entry had.
    pub fn former_key(&self, keys: &[&'static str]) -> Option<&'static str> {
        keys.iter().copied().find(|key| self.all("--was").any(|was| was.text == *key))
    }

    /// The `type` that `--was` says the entry had.
    pub fn former_type(&self) -> Option<&'static str> {
        REMOTE_TYPES.into_iter().find(|name| self.all("--was").any(|was| was.text.strip_prefix("type=") == Some(name)))
    }

    /// The headers that were moved into the entry's environment: each name, and the value there.
    pub fn moved_headers(&self) -> impl Iterator<Item = (&str, Node<'d>)> {
        self.flags.iter().filter_map(|flag| self.moved_header(flag))
    }

    fn moved_header<'g>(&self, flag: &'g GuardFlag<'d>) -> Option<(&'g str, Node<'d>)> {
        let (name, variable) = flag.value.text.split_once('=').filter(|_| flag.name == "--header-env")?;
        let table = self.command_value.parent()?.first_of(&ENV_KEYS)?;
        let is_moved = |value: &Node| variable.starts_with(HEADER_VARIABLE) && !value.is_container();
        Some((name, table.get(variable).filter(is_moved).filter(|_| self.command.is_empty())?))
    }

    /// Whether the program is found on the `PATH` or where installers put it, and so is no file of a repository.
    pub fn is_installed_program(&self) -> bool {
        is_installed(self.program.text())
    }

    /// The words of the wrapper that count as a part of the launch.
    pub fn pinned_words(&self) -> Vec<Node<'d>> {
        let is_harmless = |flag: &GuardFlag<'d>| {
            let is_log = flag.name == "--log" && LOG_ENDINGS.iter().any(|ending| flag.value.text.ends_with(ending));
            HARMLESS_FLAGS.contains(&flag.name)
                || SWITCHES.contains(&flag.name)
                || is_log
                || self.moved_header(flag).is_some()
        };
        let flags = self.flags.iter().filter(|flag| !is_harmless(flag)).flat_map(|flag| flag.words.iter().copied());
        (!self.is_installed_program()).then_some(self.program).into_iter().chain(flags).collect()
    }
}

impl<'d> GuardFlag<'d> {
    fn read(word: Node<'d>, rest: &mut impl Iterator<Item = Node<'d>>) -> Option<Self> {
        let whole = Word::whole(word);
        let flag = match word.text().split_once('=') {
            Some((name, value)) => Self { name, value: whole.part(value), words: vec![word] },
            None if SWITCHES.contains(&word.text()) => Self { name: word.text(), value: whole, words: vec![word] },
            None => {
                // Otherwise a switch that is not known here would hide the flag after it.
                let is_flag = |text: &str| text == "--" || (text.starts_with('-') && word.text() != "--server");
                let value = rest.next().filter(|value| !is_flag(value.text()))?;
                Self { name: word.text(), value: Word::whole(value), words: vec![word, value] }
            }
        };
        // An address is scanned as one, and its query may hold an `&`.
        let is_plain = !has_shell_syntax(flag.name) && (flag.name == "--url" || !has_shell_syntax(&flag.value.text));
        // The command line also takes `-mode` for `--mode`, and a policy that looks for one would miss the other.
        ((flag.name.starts_with("--") || SWITCHES.contains(&flag.name)) && is_plain).then_some(flag)
    }
}

/// Some clients hand their words to a shell, so a wrapper with this in it is analysed like any other command.
pub fn has_shell_syntax(word: &str) -> bool {
    word.contains(['|', '&', ';', '<', '>', '`', '"', '\n', '\r']) || word.contains("$(")
}

fn is_toolvet(program: &str) -> bool {
    let is_one_word = !program.contains(char::is_whitespace) || is_installed(program);
    program_name(program) == "toolvet" && is_one_word && !has_shell_syntax(program)
}

fn is_installed(program: &str) -> bool {
    let path = program.replace('\\', "/").to_lowercase();
    let (folder, name) = path.rsplit_once('/').map_or((None, path.as_str()), |(folder, name)| (Some(folder), name));
    let is_home = |home: &str| {
        let user = ["/home/", "/users/", "c:/users/"].iter().find_map(|users| home.strip_prefix(users));
        ["~", "/root", "${home}", "${env:home}", "${userhome}"].contains(&home)
            || user.is_some_and(|user| !user.contains(['/', '$', '%', '{']) && user != "..")
    };
    let is_for_programs = |folder: &str| {
        SYSTEM_FOLDERS.contains(&folder)
            || ["/.cargo/bin", "/.local/bin"].iter().any(|ending| folder.strip_suffix(ending).is_some_and(is_home))
    };
    matches!(name, "toolvet" | "toolvet.exe") && folder.is_none_or(is_for_programs)
}
