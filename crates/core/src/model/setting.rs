//! One thing that an agent file makes a client do: run a command, grant a right, redirect data or install a plugin.

use serde::Serialize;

use super::{Artifact, Digest, Launch, Word, content_digest};
use crate::doc::Node;

pub struct Setting<'d> {
    pub artifact: Artifact<'d>,
    pub client: &'static str,
    pub effect: Effect<'d>,
    /// A hook has one for each system that it names.
    pub launches: Vec<Launch<'d>>,
    /// The files that its commands name, and then those that these name.
    pub scripts: Vec<Script<'d>>,
    /// Values outside its node that decide when it applies, such as a hook's matcher.
    pub conditions: Vec<Node<'d>>,
    /// False where the text rules read it as a part of another artifact.
    pub has_own_texts: bool,
    /// The rules on skills report what a skill runs without asking.
    pub is_in_skill: bool,
}

pub enum Effect<'d> {
    Runs(Trigger),
    /// With what the agent may then do, as in "run any shell command".
    Grants(Reach, &'static str),
    Denies,
    /// With what goes elsewhere, as in "the requests to the model".
    Redirects(&'static str),
    /// A variable that adds code to the programs which the client starts.
    Loads,
    Installs(Source<'d>),
    Instructs,
}

/// When a command runs, the least attended first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trigger {
    /// The user only has to open the folder, or start the client in it.
    Start,
    /// Something happens while the agent works.
    Event,
    /// Before a call, which it can refuse or approve.
    BeforeCall,
    /// The user or the model picks it.
    Use,
    /// An environment is prepared for an agent, most often in the cloud.
    Setup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reach {
    Narrow,
    Broad,
    /// It amounts to any command.
    Blanket,
    SafeguardOff,
}

/// Where a plugin or a marketplace comes from.
pub enum Source<'d> {
    /// A folder that is scanned, from the root of the marketplace. Empty for a plugin's own manifest.
    Folder(&'d str),
    /// A marketplace that is named elsewhere.
    Marketplace,
    Remote {
        address: Word<'d>,
        is_pinned: bool,
    },
    /// A command makes it, at every start.
    Command,
}

pub struct Script<'d> {
    /// From the root of the project or plugin if it was read, and otherwise as it is written.
    pub path: &'d str,
    pub state: ScriptState<'d>,
    /// Whether it is handed to an interpreter, so that it must be code.
    pub is_interpreted: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScriptState<'d> {
    /// One in a folder of dependencies differs between checkouts, and has no digest.
    Read {
        root: Node<'d>,
        digest: Option<Digest>,
    },
    Missing,
    Outside,
    /// A variable decides where it is.
    Unknown,
}

impl<'d> Setting<'d> {
    pub fn file(&self) -> &'d str {
        self.artifact.node.document().name()
    }

    /// A local plugin is pinned through what it brings.
    pub fn is_pinned(&self) -> bool {
        !matches!(self.effect, Effect::Installs(Source::Folder(_)))
    }

    pub fn script_digests(&self) -> impl Iterator<Item = (&'d str, Digest)> {
        self.scripts.iter().filter_map(|script| match script.state {
            ScriptState::Read { digest, .. } => Some((script.path, digest?)),
            _ => None,
        })
    }

    /// It changes with anything that decides what the setting does.
    pub fn digest(&self) -> Digest {
        let values = [self.artifact.node].into_iter().chain(self.conditions.iter().copied()).map(content_digest);
        Digest::of_list(&values.chain(self.script_digests().map(|(_, digest)| digest)).collect::<Vec<_>>())
    }

    /// Each command as one line, and each address that it calls.
    pub fn lines(&self) -> Vec<String> {
        let line = |launch: &Launch| {
            let words = launch.line.iter().chain(&launch.urls);
            words.map(|word| word.text.trim()).collect::<Vec<_>>().join(" ")
        };
        self.launches.iter().map(line).filter(|line| !line.is_empty()).collect()
    }
}

impl Trigger {
    /// Completes "It runs …".
    pub fn described(self) -> &'static str {
        match self {
            Self::Start => "at start, with no action by the user",
            Self::Event => "by itself while the agent works",
            Self::BeforeCall => "before the agent's calls",
            Self::Use => "without a prompt when it is used",
            Self::Setup => "when an agent's environment is set up",
        }
    }
}
