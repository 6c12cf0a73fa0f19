//! What really runs, or is reached, when a client starts a server.

use std::ops::Range;

use serde::Serialize;
use toolvet_rules::COMMAND_PATTERNS;
use toolvet_rules::commands::Behaviour;

use crate::doc::Node;
use crate::flow::{Action, Concern, Place, Source};

pub const URL_KEYS: [&str; 6] = ["url", "serverUrl", "httpUrl", "uri", "endpoint", "base_url"];
pub const ENV_KEYS: [&str; 3] = ["env", "envs", "environment"];
pub const HEADER_KEYS: [&str; 2] = ["headers", "http_headers"];
/// The keys of a command that a client runs to get a server's headers.
pub const HEADER_HELPER_KEYS: [&str; 2] = ["headersHelper", "http_headers_helper"];

/// One word of a launch line, and the scalar that it came from.
#[derive(Clone)]
pub struct Word<'d> {
    /// Without its quotes, and with its variables as they are written.
    pub text: String,
    /// With the variables filled in that the same entry sets or gives a default, if that changes it.
    pub expanded: Option<String>,
    pub node: Node<'d>,
}

impl<'d> Word<'d> {
    pub fn whole(node: Node<'d>) -> Self {
        Self { text: node.text().into(), expanded: None, node }
    }

    pub fn part(&self, text: &str) -> Self {
        Self { text: text.into(), expanded: None, node: self.node }
    }

    pub fn value(&self) -> &str {
        self.expanded.as_deref().unwrap_or(&self.text)
    }

    /// Its place in the scalar, or all of it where quoting changed the word.
    pub fn range(&self) -> Range<usize> {
        self.node.text().find(&self.text).map_or(0..self.node.text().len(), |start| start..start + self.text.len())
    }

    /// The word with each `${NAME:-default}` replaced by its default.
    pub fn with_defaults(&self) -> String {
        let mut parts = self.value().split("${");
        let mut out = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match part.split_once('}').and_then(|(inside, after)| Some((inside.split_once(":-")?.1, after))) {
                Some((default, after)) => out.extend([default, after]),
                None => out.extend(["${", part]),
            }
        }
        out
    }

    pub fn program(&self) -> String {
        program_name(&self.text)
    }
}

/// `C:\nodejs\NPX.cmd` is `npx`.
pub fn program_name(path: &str) -> String {
    let mut name = path.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
    let stem = [".exe", ".cmd", ".bat", ".ps1"].iter().find_map(|ending| name.strip_suffix(ending));
    name.truncate(stem.unwrap_or(&name).len());
    name
}

/// One simple command, with the wrappers around it taken off.
pub struct Step<'d> {
    pub program: Word<'d>,
    pub arguments: Vec<Word<'d>>,
}

/// A program's text that is given to an interpreter on its command line.
pub struct InlineCode<'d> {
    pub word: Word<'d>,
    /// Whether it is encoded, or runs what it downloads or decodes.
    pub runs_unseen_code: bool,
}

/// One place where a command shows a behaviour.
pub struct Act<'d> {
    pub behaviour: Behaviour,
    pub word: Word<'d>,
    pub concern: Concern,
    /// The command that does it, if the analyser was given a text and not a launch.
    pub sink: Place,
    pub source: Option<Source>,
    /// It is in the arguments of an unknown program, which may not run it.
    pub is_guess: bool,
    /// It is in [`InlineCode`].
    pub is_in_code: bool,
}

impl Act<'_> {
    pub fn runs_unseen_code(&self) -> bool {
        use Behaviour::*;
        matches!(self.behaviour, RunsDownload | RunsDecoded | RunsLockedArchive | ReverseShell)
    }

    pub fn to_action(&self) -> Action {
        Action { behaviour: self.behaviour, concern: self.concern, sink: self.sink, source: self.source.clone() }
    }
}

/// A reason why it is not certain what a command starts.
pub struct Doubt<'d> {
    pub kind: DoubtKind,
    pub word: Word<'d>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoubtKind {
    UnknownOption,
    UnknownWrapper,
    VariablePackage,
    VariableProgram,
    VariableScript,
    Syntax,
    /// A file, an archive or a registry decides it, and toolvet does not read that.
    Unread,
}

#[derive(Clone)]
pub struct Variable<'d> {
    pub name: String,
    pub value: Word<'d>,
}

impl Variable<'_> {
    pub fn preloads_code(&self) -> bool {
        let (name, value) = (self.name.to_ascii_uppercase(), self.value.with_defaults());
        let is_given = |option: &String| {
            // A short option may have its value attached.
            value
                .split([' ', '=', ':', '"', '\''])
                .any(|word| word == option || (option.len() == 2 && word.starts_with(option)))
        };
        let is_named = |known: &str| known.strip_suffix('*').map_or(known == name, |start| name.starts_with(start));
        let options = COMMAND_PATTERNS.preload_variables.iter().find(|(known, _)| is_named(known)).map(|(_, it)| it);
        options.is_some_and(|options| !value.trim().is_empty() && (options.is_empty() || options.iter().any(is_given)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Registry {
    Npm,
    PyPi,
    Oci,
    NuGet,
    Jsr,
    Go,
    /// A git repository or an archive's address.
    Url,
}

impl Registry {
    pub const ALL: [Self; 7] = [Self::Npm, Self::PyPi, Self::Oci, Self::NuGet, Self::Jsr, Self::Go, Self::Url];

    pub fn name(self) -> &'static str {
        match self {
            Self::Npm => "npm",
            Self::PyPi => "pypi",
            Self::Oci => "oci",
            Self::NuGet => "nuget",
            Self::Jsr => "jsr",
            Self::Go => "go",
            Self::Url => "url",
        }
    }

    /// The one spelling of a name that this registry knows in several.
    pub fn canonical(self, name: &str) -> String {
        let name = name.to_lowercase();
        match self {
            Self::PyPi => name.split(['-', '_', '.']).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-"),
            Self::Oci => {
                let hub = ["docker.io/", "index.docker.io/", "registry-1.docker.io/"]
                    .iter()
                    .find_map(|hub| name.strip_prefix(hub));
                hub.unwrap_or(&name).trim_start_matches("library/").into()
            }
            Self::Npm | Self::NuGet | Self::Jsr | Self::Go | Self::Url => name,
        }
    }
}

pub struct Package<'d> {
    pub registry: Registry,
    pub name: String,
    /// A version, range, tag, digest or commit, as written.
    pub version: Option<String>,
    /// Whether `version` names exactly one release.
    pub is_pinned: bool,
    pub word: Word<'d>,
}

#[derive(Default)]
pub struct Launch<'d> {
    /// The command and its arguments as the config gives them.
    pub line: Vec<Word<'d>>,
    pub steps: Vec<Step<'d>>,
    /// Shell text that was split into `steps`.
    pub scripts: Vec<Word<'d>>,
    pub inline_code: Vec<InlineCode<'d>>,
    /// Where there are `doubts`, every word that could be a package is among them.
    pub packages: Vec<Package<'d>>,
    /// The names of those that are only installed beside what runs, as by `uvx --with`.
    pub extra_packages: Vec<String>,
    /// Whether a package is fetched by something that a step starts, and not by the step itself.
    pub is_indirect: bool,
    /// The addresses that packages come from, in place of a registry's own or beside it.
    pub registries: Vec<(Registry, Word<'d>)>,
    /// The options of `docker run` and its like, each with its value if it takes one.
    pub container_options: Vec<(Word<'d>, Option<Word<'d>>)>,
    pub variables: Vec<Variable<'d>>,
    pub urls: Vec<Word<'d>>,
    /// Addresses that a local bridge such as `mcp-remote` connects to.
    pub bridged_urls: Vec<Word<'d>>,
    /// Machines that the line reaches in other ways, such as `ssh` or `nc`.
    pub hosts: Vec<Word<'d>>,
    pub acts: Vec<Act<'d>>,
    pub doubts: Vec<Doubt<'d>>,
    /// Where the line is too long, or nested too deep, to follow.
    pub unresolved: Option<Word<'d>>,
}

impl<'d> Launch<'d> {
    /// A header command is listed as a launch too, and is never run.
    pub fn starts_the_server(&self) -> bool {
        self.digests().is_some()
            && self.line.first().is_none_or(|word| !HEADER_HELPER_KEYS.contains(&word.node.key_text()))
    }

    /// Whether it is certain that one command does all of it, with packages from their own registries.
    pub fn is_one_plain_step(&self) -> bool {
        let is_certain = self.doubts.is_empty() && self.unresolved.is_none();
        self.steps.len() == 1 && is_certain && !self.is_indirect && self.registries.is_empty()
    }

    pub fn endpoints(&self) -> impl Iterator<Item = &Word<'d>> {
        self.urls.iter().chain(&self.bridged_urls)
    }
}
