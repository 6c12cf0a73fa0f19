//! The sources that a value came from, and what was done with it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use toolvet_rules::commands::{Behaviour, Concern};
use toolvet_rules::flow::SourceKind;

/// A value keeps this many sources, and the most telling of them.
const MAX_SOURCES: usize = 8;
const MAX_NAME_BYTES: usize = 512;

/// Bytes of one of the files that are analysed together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: usize,
    pub start: usize,
    pub end: usize,
}

impl Place {
    pub fn new(file: usize, span: Range<usize>) -> Self {
        Self { file, start: span.start, end: span.end }
    }

    pub fn span(self) -> Range<usize> {
        self.start..self.end
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Source {
    pub kind: SourceKind,
    /// Only a piece was picked from it, which is how a script gets the one key that it needs.
    pub is_part: bool,
    /// The path, the variable, the address or the encoded text, as far as it is known.
    pub name: Arc<str>,
    pub place: Place,
}

impl Source {
    pub fn new(kind: SourceKind, name: &str, place: Place) -> Self {
        Self { kind, is_part: false, name: name[..name.floor_char_boundary(MAX_NAME_BYTES)].into(), place }
    }

    pub fn is_private(&self) -> bool {
        self.kind <= SourceKind::LocalFile
    }

    /// Whether the other end of a connection sent it.
    pub fn is_incoming(&self) -> bool {
        matches!(self.kind, SourceKind::Socket | SourceKind::Request)
    }

    fn description(&self) -> &'static str {
        match self.kind {
            SourceKind::Credentials => "stored credentials",
            SourceKind::Environment => "the environment",
            SourceKind::Dotenv => "a file of secret settings",
            SourceKind::History => "the user's history",
            SourceKind::Variable => "a credential",
            SourceKind::PersonalFiles => "the user's own files",
            SourceKind::Input => "what the user types or sees",
            SourceKind::Clipboard => "the clipboard",
            SourceKind::Conversation => "the conversation",
            SourceKind::Machine => "details of the user and the machine",
            SourceKind::LocalFile => "a local file, with no sign-in,",
            _ => "data",
        }
    }

    /// What running it amounts to, if nobody has reviewed it.
    pub fn when_run(&self) -> Option<Behaviour> {
        match self.kind {
            SourceKind::Socket => Some(Behaviour::ReverseShell),
            SourceKind::Request => Some(Behaviour::RunsRequest),
            SourceKind::LockedArchive => Some(Behaviour::RunsLockedArchive),
            SourceKind::Download => Some(Behaviour::RunsDownload),
            SourceKind::Decoded => Some(Behaviour::RunsDecoded),
            _ => None,
        }
    }
}

/// In the order of [`SourceKind`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Taint(Option<Arc<[Source]>>);

impl Taint {
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Source> {
        self.0.iter().flat_map(|sources| sources.iter())
    }

    pub fn find(&self, kind: SourceKind) -> Option<&Source> {
        self.iter().find(|source| source.kind == kind)
    }

    pub fn unreviewed(&self) -> Option<&Source> {
        self.iter().find(|source| source.when_run().is_some())
    }

    /// Whether the script itself holds the text, in an encoding.
    pub fn is_hidden_text(&self) -> bool {
        self.iter().any(|source| source.kind == SourceKind::Decoded && !source.name.is_empty())
    }

    pub fn add(&mut self, other: &Self) {
        if self.is_empty() {
            self.clone_from(other);
        } else if !other.is_empty() && self != other {
            *self = self.iter().chain(other.iter()).cloned().collect();
        }
    }

    pub fn with(mut self, other: &Self) -> Self {
        self.add(other);
        self
    }

    /// Ordinary files are left out: nearly every script prints or writes something that it has read.
    pub fn only_private(&self) -> Self {
        self.iter().filter(|source| source.kind < SourceKind::LocalFile).cloned().collect()
    }

    pub fn as_part(&self, is_part: bool) -> Self {
        self.iter().map(|source| Source { is_part, ..source.clone() }).collect()
    }
}

impl From<Source> for Taint {
    fn from(source: Source) -> Self {
        Self(Some([source].into()))
    }
}

impl FromIterator<Source> for Taint {
    fn from_iter<Sources: IntoIterator<Item = Source>>(sources: Sources) -> Self {
        let mut sources = Vec::from_iter(sources);
        sources.sort();
        sources.dedup_by(|next, kept| next.kind == kept.kind && next.name == kept.name);
        sources.truncate(MAX_SOURCES);
        Self((!sources.is_empty()).then(|| sources.into()))
    }
}

/// What scripts have written to files, by the files' names without a folder.
pub type SavedFiles = BTreeMap<String, Taint>;

/// What a script prints is kept among the saved files, under a name that no file has.
pub fn output_key(script: &str) -> String {
    format!("{}/output", script.rsplit(['/', '\\']).next().unwrap_or(script))
}

/// One place where a script shows a behaviour.
#[derive(Clone, Debug)]
pub struct Action {
    pub behaviour: Behaviour,
    pub concern: Concern,
    pub sink: Place,
    pub source: Option<Source>,
}

impl Action {
    /// What it is, to follow "The script".
    pub fn description(&self) -> String {
        let data = || self.source.as_ref().map_or("a key file or the environment", Source::description);
        match self.behaviour {
            Behaviour::SendsSecrets => return format!("sends {} to another machine", data()),
            Behaviour::ReadsSecrets => return format!("reads {}", data()),
            Behaviour::RunsDownload => "runs what it downloads",
            Behaviour::RunsDecoded => "runs what it decodes",
            Behaviour::RunsRequest => "runs whatever a web request tells it to",
            Behaviour::RunsLockedArchive => "unlocks an archive with a password, and runs what is in it",
            Behaviour::ReverseShell => "opens a reverse shell to another machine",
            Behaviour::ContactsDropHost => {
                "sends data to a hidden address, or to a host that collects anonymous requests"
            }
            Behaviour::Destroys => "wipes a disk, or a whole folder of the user's or the system's",
            Behaviour::EncryptsFiles => "encrypts every file that it finds",
            Behaviour::Persists => "adds a login key, a sudo rule, a scheduled job or a start-up command",
            Behaviour::EditsAgentConfig => "changes an agent's own settings or standing instructions",
            Behaviour::SkipsPermissions => "starts an agent with its permission checks off",
            Behaviour::DisablesSafeguards => "switches off a safeguard or a log",
            Behaviour::Mines => "starts a cryptocurrency miner",
        }
        .into()
    }
}
