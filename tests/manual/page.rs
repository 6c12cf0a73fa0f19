//! The blocks, code spans and commands of a page.

use std::path::Path;
use std::sync::LazyLock;
use std::{fmt, fs};

use regex::Regex;

use crate::common::*;

const MARK: &str = "(network)";
const LANGUAGES: [&str; 10] = ["console", "sh", "js", "json", "markdown", "python", "rust", "text", "toml", "yaml"];

static BLOCK: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?ms)^( *)```(\S*)\n(.*?)^ *```$").unwrap());
static SPAN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"``.+?``|`([^`]+)`").unwrap());
/// Between backticks, other programs are talked about. These are there to be typed.
static TYPED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:[A-Z_]+=\S+ )*(?:(?:toolvet|cargo|rustup|gh|sha256sum|sudo) |scripts/)").unwrap()
});

pub struct Page {
    pub name: String,
    text: String,
}

pub struct Command {
    page: String,
    pub line: String,
    pub is_marked: bool,
}

impl Page {
    pub fn new(name: &str, text: &str) -> Self {
        for block in BLOCK.captures_iter(text) {
            assert!(LANGUAGES.contains(&&block[2]), "{name}: label each block as one of {LANGUAGES:?}");
        }
        Self { name: name.into(), text: text.into() }
    }

    pub fn named(name: &str) -> Self {
        Self::new(name, &fs::read_to_string(Path::new(REPOSITORY).join(name)).unwrap())
    }

    pub fn all() -> Vec<Self> {
        let top = fs::read_dir(REPOSITORY).unwrap().map(|entry| entry.unwrap().path());
        let files = top.chain(files_under(&Path::new(REPOSITORY).join("docs")));
        let pages = files.filter(|file| file.extension().is_some_and(|ending| ending == "md"));
        pages.map(|file| Self::named(file.strip_prefix(REPOSITORY).unwrap().to_str().unwrap())).collect()
    }

    /// Without the indentation that a block has in a list.
    pub fn blocks(&self, language: &str) -> impl Iterator<Item = String> {
        BLOCK.captures_iter(&self.text).filter(move |block| &block[2] == language).map(|block| {
            block[3].lines().map(|line| format!("{}\n", line.strip_prefix(&block[1]).unwrap_or(line))).collect()
        })
    }

    /// Paragraphs and table rows, each on one line. An indented example is neither.
    pub fn passages(&self) -> Vec<String> {
        let prose = BLOCK.replace_all(&self.text, "").replace("\n|", "\n\n|");
        let passages = prose.split("\n\n").filter(|passage| !passage.starts_with("    "));
        passages.map(on_one_line).collect()
    }

    pub fn spans(&self) -> impl Iterator<Item = String> {
        self.passages().into_iter().flat_map(|passage| spans(&passage))
    }

    /// All but those of `console` blocks.
    pub fn commands(&self) -> Vec<Command> {
        let mut commands = Vec::new();
        let mut add = |line: &str, context: &str| {
            // No test may change the machine that it runs on.
            let is_marked = context.contains(MARK) || line.starts_with("sudo ");
            commands.push(Command { page: self.name.clone(), line: on_one_line(line), is_marked });
        };
        for block in self.blocks("sh") {
            for line in block.replace("\\\n", " ").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
                add(line.split(" #").next().unwrap(), line);
            }
        }
        for passage in self.passages() {
            // A script's bare name says where something is.
            let is_path = |span: &String| Path::new(REPOSITORY).join(span).exists();
            spans(&passage).iter().filter(|it| TYPED.is_match(it) && !is_path(it)).for_each(|it| add(it, &passage));
        }
        commands
    }
}

fn spans(passage: &str) -> Vec<String> {
    SPAN.captures_iter(passage).filter_map(|span| Some(span.get(1)?.as_str().to_owned())).collect()
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Command {
    /// The words after `toolvet`, if that is the program.
    pub fn arguments(&self) -> Option<Vec<&str>> {
        Some(self.line.strip_prefix("toolvet ")?.split(' ').collect())
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: `{}`", self.page, self.line)
    }
}
