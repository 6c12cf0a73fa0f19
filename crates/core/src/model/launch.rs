//! What really runs, or is reached, when a client starts a server.

use std::ops::Range;

use serde::Serialize;

use crate::doc::Node;

/// One word of a launch line, and the scalar that it came from.
#[derive(Clone)]
pub struct Word<'d> {
    pub text: String,
    pub node: Node<'d>,
}

impl<'d> Word<'d> {
    pub fn whole(node: Node<'d>) -> Self {
        Self { text: node.text().into(), node }
    }

    pub fn part(&self, text: &str) -> Self {
        Self { text: text.into(), node: self.node }
    }

    /// Its place in the scalar, or all of it where quoting changed the word.
    pub fn range(&self) -> Range<usize> {
        self.node.text().find(&self.text).map_or(0..self.node.text().len(), |start| start..start + self.text.len())
    }

    /// The word with each `${NAME:-default}` replaced by its default.
    pub fn with_defaults(&self) -> String {
        let mut parts = self.text.split("${");
        let mut out = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match part.split_once('}').and_then(|(inside, after)| Some((inside.split_once(":-")?.1, after))) {
                Some((default, after)) => out.extend([default, after]),
                None => out.extend(["${", part]),
            }
        }
        out
    }

    /// The word as a program's name: `C:\nodejs\NPX.cmd` is `npx`.
    pub fn program(&self) -> String {
        let name = self.text.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
        [".exe", ".cmd", ".bat", ".ps1"].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name).into()
    }
}

/// One simple command, with the wrappers around it taken off.
pub struct Step<'d> {
    pub program: Word<'d>,
    pub arguments: Vec<Word<'d>>,
    /// Whether the step before it is piped into it.
    pub is_piped: bool,
}

pub struct Variable<'d> {
    pub name: String,
    pub value: Word<'d>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Registry {
    Npm,
    PyPi,
    Oci,
    NuGet,
    /// A git repository or an archive's address.
    Url,
}

impl Registry {
    pub const ALL: [Self; 5] = [Self::Npm, Self::PyPi, Self::Oci, Self::NuGet, Self::Url];

    pub fn name(self) -> &'static str {
        match self {
            Self::Npm => "npm",
            Self::PyPi => "pypi",
            Self::Oci => "oci",
            Self::NuGet => "nuget",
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
            Self::Npm | Self::NuGet | Self::Url => name,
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
    pub packages: Vec<Package<'d>>,
    /// The options of `docker run` and its like, each with its value if it takes one.
    pub container_options: Vec<(Word<'d>, Option<Word<'d>>)>,
    pub variables: Vec<Variable<'d>>,
    pub urls: Vec<Word<'d>>,
    /// Addresses that a local bridge such as `mcp-remote` connects to.
    pub bridged_urls: Vec<Word<'d>>,
    /// How much more shell text may be split. A script can hold parts that are read twice, at every level.
    pub script_allowance: usize,
    /// Where wrappers were nested too deep to follow.
    pub unresolved: Option<Word<'d>>,
}

impl<'d> Launch<'d> {
    /// A header command is listed as a launch too, and is never run.
    pub fn starts_the_server(&self) -> bool {
        self.digests().is_some() && self.line.first().is_none_or(|word| word.node.key_text() != "headersHelper")
    }

    pub fn endpoints(&self) -> impl Iterator<Item = &Word<'d>> {
        self.urls.iter().chain(&self.bridged_urls)
    }
}
