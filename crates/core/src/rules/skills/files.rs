//! A file of a bundle, and how its text is run.

use std::ops::Range;

use crate::command::Dialect;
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
}

pub(super) struct File<'a> {
    pub artifact: &'a Artifact<'a>,
    /// Its index in the bundle, by which a place names it.
    pub index: usize,
    pub name: &'a str,
    pub text: &'a str,
    pub kind: FileKind,
    pub paragraphs: Vec<Node<'a>>,
}

impl<'a> File<'a> {
    pub fn new(index: usize, artifact: &'a Artifact<'a>) -> Self {
        let (name, text) = (artifact.node.document().name(), artifact.node.document().text());
        let kind = if artifact.role.is_prose() { FileKind::Prose } else { kind_of(name, text) };
        Self { artifact, index, name, text, kind, paragraphs: artifact.paragraphs().collect() }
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
        None => FileKind::Data,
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
