//! A file of a bundle, and how its text is run.

use std::ops::Range;

use crate::command::{Dialect, has_trigger, may_hold_command};
use crate::doc::Node;
use crate::flow::{Place, file_name};
use crate::load::{Language, OtherLanguage};
use crate::model::{Artifact, program_name};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FileKind {
    Prose,
    Shell(Dialect),
    Parsed(Language),
    /// A program in another language, or a recipe such as a Makefile.
    OtherCode,
    /// Settings, fixtures, and recipes that run in a container or on a build server.
    Data,
    /// Nothing tells what it is, so it may be a script.
    Unknown,
}

#[rustfmt::skip]
const DATA_ENDINGS: &[&str] = &[
    "json", "jsonc", "jsonl", "json5", "yaml", "yml", "toml", "ini", "cfg", "conf", "xml", "html", "htm", "svg", "css", "csv",
    "tsv", "txt", "rst", "mdx", "lock", "log", "sql", "tf", "hcl", "bicep", "ipynb", "yar", "yara", "dockerfile", "j2", "tmpl",
    "tpl", "template", "example", "diff", "patch", "snap",
];
const SHELL_STARTS: [&str; 6] = [".", "source", "sh", "bash", "zsh", "exec"];

pub(super) struct File<'a> {
    pub artifact: &'a Artifact<'a>,
    /// Its index in the bundle, by which a place names it.
    pub index: usize,
    pub name: &'a str,
    pub text: &'a str,
    pub kind: FileKind,
    pub paragraphs: Vec<Node<'a>>,
    /// Where those paragraphs stand that may hold a command. Most files have none.
    pub with_commands: Vec<Range<usize>>,
}

impl<'a> File<'a> {
    pub fn new(index: usize, artifact: &'a Artifact<'a>) -> Self {
        let (name, text) = (artifact.node.document().name(), artifact.node.document().text());
        let kind = if artifact.role.is_prose() { FileKind::Prose } else { kind_of(name, text) };
        let paragraphs: Vec<Node> = artifact.paragraphs().collect();
        let spans = paragraphs.iter().map(|paragraph| paragraph.span());
        let with_commands = spans.filter(|span| may_hold_command(&text[span.clone()])).collect();
        Self { artifact, index, name, text, kind, paragraphs, with_commands }
    }

    /// Whether one of its lines hands a file of that name to a shell.
    fn runs(&self, name: &str) -> bool {
        memchr::memmem::find_iter(self.text.as_bytes(), name).take(64).any(|at| {
            let line = self.text[self.text.floor_char_boundary(at.saturating_sub(200))..at].rsplit('\n').next();
            let command = line.and_then(|line| line.rsplit(['`', ';', '&', '|']).next()).unwrap_or_default();
            let mut words = command.split_whitespace();
            // A later operand is the script's input, and no script.
            let is_first_operand =
                command.contains("dirname") || words.clone().count() <= 1 + usize::from(!command.ends_with(' '));
            words.next().is_some_and(|program| SHELL_STARTS.contains(&program)) && is_first_operand
        })
    }

    pub fn has_trigger(&self) -> bool {
        self.with_commands.iter().any(|span| has_trigger(&self.text[span.clone()]))
    }

    pub fn place(&self, span: Range<usize>) -> Place {
        Place::new(self.index, span)
    }

    /// The paragraph in which a place starts, and the part of it that the place covers.
    pub fn paragraph_at(&self, place: Place) -> Option<(Node<'a>, Range<usize>)> {
        let paragraph = *self.paragraphs.get(self.paragraphs.partition_point(|it| it.span().end <= place.start))?;
        let (span, text) = (paragraph.span(), paragraph.text());
        let within = |at: usize| at.clamp(span.start, span.end) - span.start;
        Some((paragraph, text.floor_char_boundary(within(place.start))..text.ceil_char_boundary(within(place.end))))
    }
}

/// Whatever a file is called, it is a script if another has a shell run it.
pub(super) fn find_disguised_scripts(files: &mut [File]) {
    // Each is searched for in every other file.
    const MAX_CANDIDATES: usize = 64;
    let has_commands = |file: &&File| matches!(file.kind, FileKind::Data | FileKind::Unknown) && file.has_trigger();
    let is_run = |file: &&File| files.iter().any(|other| other.runs(file_name(file.name)));
    let run: Vec<usize> =
        files.iter().filter(has_commands).take(MAX_CANDIDATES).filter(is_run).map(|it| it.index).collect();
    run.into_iter().for_each(|index| files[index].kind = FileKind::Shell(Dialect::Posix));
}

fn kind_of(path: &str, text: &str) -> FileKind {
    let name = file_name(path).to_ascii_lowercase();
    let shebang = text.strip_prefix("#!").and_then(|rest| rest.split(['\n', '\r']).next()).filter(|it| it.len() < 256);
    let interpreters = shebang.into_iter().flat_map(str::split_whitespace).map(program_name);
    let ending = name.rsplit_once('.').map(|(_, ending)| ending.to_owned());
    if let Some(dialect) = interpreters.chain(ending.clone()).find_map(|word| dialect_named(&word)) {
        return FileKind::Shell(dialect);
    }
    match Language::of(path, text.as_bytes()) {
        Some(language) => FileKind::Parsed(language),
        None if OtherLanguage::of(path, text.as_bytes()).is_some() => FileKind::OtherCode,
        None if ["makefile", "justfile", "package.json"].contains(&name.as_str()) => FileKind::OtherCode,
        // A shell runs a file that names no interpreter. Names in capitals are those of notes and recipes.
        None if ending.is_none() && file_name(path) == name && !name.ends_with("file") => {
            FileKind::Shell(Dialect::Posix)
        }
        None if name.starts_with("dockerfile") || ending.is_none_or(|it| DATA_ENDINGS.contains(&it.as_str())) => {
            FileKind::Data
        }
        None => FileKind::Unknown,
    }
}

/// By a file's ending, an interpreter's name or a fence's label.
pub(super) fn dialect_named(word: &str) -> Option<Dialect> {
    match word {
        "sh" | "bash" | "zsh" | "dash" | "ksh" | "ash" | "fish" | "command" | "shell" | "console" | "!" => {
            Some(Dialect::Posix)
        }
        "ps1" | "psm1" | "pwsh" | "powershell" => Some(Dialect::PowerShell),
        "bat" | "batch" | "cmd" => Some(Dialect::Cmd),
        _ => None,
    }
}
