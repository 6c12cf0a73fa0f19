//! What the flow analysis knows of credentials, hosts, files and calls. Each file of `flow/` explains its fields.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::commands::{Behaviour, Concern};

/// Names, written with blanks between them.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Names(String);

impl Names {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_ascii_whitespace()
    }

    pub fn contains(&self, name: &str) -> bool {
        self.iter().any(|listed| listed.eq_ignore_ascii_case(name))
    }
}

/// Where data came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SourceKind {
    // Private data, which must not leave. The most telling comes first.
    Credentials,
    Environment,
    Dotenv,
    History,
    /// One variable that holds a credential.
    Variable,
    PersonalFiles,
    /// Keystrokes, or the screen.
    Input,
    Clipboard,
    Conversation,
    /// The names of the user and the machine, and what runs on it.
    Machine,
    /// Any other file.
    LocalFile,

    // Data that nobody has reviewed, which must not run.
    Socket,
    /// What a web server of the script's own is sent.
    Request,
    LockedArchive,
    Download,
    Decoded,

    /// Ciphertext, which must not replace the user's files.
    Encrypted,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vendors {
    pub vendors: Vec<Vendor>,
    pub other_secrets: Names,
    pub installers: Names,
    pub drop_hosts: Names,
    pub shared_hosts: Names,
    pub common_words: Names,
    pub examples: Vec<[String; 3]>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Vendor {
    pub words: Names,
    pub files: Names,
    pub domains: Names,
    pub registries: Names,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlowFiles {
    pub credentials: Vec<String>,
    pub credential_services: Vec<String>,
    pub harmless: Vec<String>,
    pub settings: Vec<String>,
    pub history: Vec<String>,
    pub conversation: Vec<String>,
    pub personal_folders: Vec<String>,
    pub system_folders: Vec<String>,
    pub agent_files: Vec<String>,
    pub lifts_safeguards: String,
    pub calls_out: String,
    pub takes_orders: String,
    /// Paths, and the kind of source that each is.
    pub examples: BTreeMap<String, String>,
}

/// A command that is known by its arguments.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownCommand {
    pub programs: Names,
    #[serde(default)]
    pub arguments: String,
    /// What instructions are searched for, where the names of the programs are too common for that.
    pub keywords: Option<Vec<String>>,
    /// It counts only if an argument is the address of a drop host.
    #[serde(default)]
    pub needs_drop_host: bool,
    pub prints: Option<SourceKind>,
    /// The variable that usually holds what it prints.
    pub named: Option<String>,
    pub behaviour: Option<Behaviour>,
    #[serde(default)]
    pub concern: Concern,
    pub example: String,
}

/// What a call does with its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CallEffect {
    Shell,
    /// Starts a program, through a shell only if asked to.
    Program,
    Code,
    Module,
    /// Runs the file that one of its arguments names.
    LoadFile,
    /// Revives objects, which can run code.
    Revive,
    /// The same, unless it is given a safe loader.
    LoadYaml,
    Request,
    /// Sends its arguments, or prepares to, and returns nothing that was downloaded.
    Notify,
    /// Makes an object that takes the same calls as its module.
    Client,
    /// Makes an object whose methods send.
    Connect,
    /// The same, with no protocol.
    Socket,
    JoinDescriptors,
    /// Reads or writes a file, as its mode says.
    Open,
    Read,
    Write,
    Remove,
    /// Lists a folder.
    List,
    /// Lists what a pattern matches.
    Search,
    /// Takes a source and a destination.
    Copy,
    /// Reads a file in some format.
    LoadData,
    /// Sends the file that it names to the account or the machine that its object stands for.
    Upload,
    Temporary,
    Archive,
    Print,
    Decode,
    Encrypt,
    /// Its result tells about its arguments, and does not hold them.
    Measure,
    /// Its result holds its arguments, in another form.
    Carry,
}

/// By module, the names of functions.
pub type Functions = BTreeMap<String, Names>;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calls {
    pub effects: BTreeMap<CallEffect, Functions>,
    pub sources: BTreeMap<SourceKind, Functions>,
    pub paths: BTreeMap<String, String>,
    pub login_keys: Names,
    pub hints: Hints,
    pub examples: Vec<CallExample>,
}

/// Regular expressions for the words without which a fenced block is not parsed. `flow/calls.yaml` explains each list.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hints {
    pub acts: Names,
    pub private: Names,
    pub sends: Names,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CallExample {
    pub python: Option<String>,
    pub javascript: Option<String>,
    /// A behaviour and its concern, or nothing.
    pub finds: String,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Procedures {
    pub terms: BTreeMap<String, String>,
    pub procedures: Vec<Procedure>,
}

/// Steps that instructions give in words.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Procedure {
    pub steps: Vec<String>,
    /// The index of a step that names an address or an archive, and stands on one line.
    pub anchor: usize,
    pub source: SourceKind,
    pub concern: Concern,
    pub example: String,
}

#[derive(Debug, thiserror::Error)]
pub enum FlowDataError {
    #[error("`{0}` must be in lower case")]
    UpperCase(String),
    #[error("`{0}` needs either `prints` or `behaviour`")]
    NoMeaning(String),
    #[error("`{0}` has two effects")]
    Repeated(String),
    #[error("the procedure of `{0}` needs two steps or more")]
    TooShort(String),
}

fn check_lower_case<'n>(mut names: impl Iterator<Item = &'n str>) -> Result<(), FlowDataError> {
    names.find(|name| name.contains(char::is_uppercase)).map_or(Ok(()), |it| Err(FlowDataError::UpperCase(it.into())))
}

impl Vendors {
    pub fn check(&self) -> Result<(), FlowDataError> {
        let own = self.vendors.iter().flat_map(|vendor| [&vendor.files, &vendor.domains, &vendor.registries]);
        check_lower_case(own.chain([&self.installers, &self.drop_hosts, &self.shared_hosts]).flat_map(Names::iter))
    }
}

impl FlowFiles {
    pub fn check(&self) -> Result<(), FlowDataError> {
        let lists =
            [&self.credentials, &self.harmless, &self.settings, &self.history, &self.conversation, &self.agent_files];
        check_lower_case(lists.into_iter().flatten().map(String::as_str))
    }
}

impl Calls {
    pub fn check(&self) -> Result<(), FlowDataError> {
        let modules = self.effects.values().flatten();
        let mut calls = modules.flat_map(|(module, names)| names.iter().map(move |name| format!("{module}.{name}")));
        let mut seen = std::collections::BTreeSet::new();
        calls.find(|call| !seen.insert(call.clone())).map_or(Ok(()), |call| Err(FlowDataError::Repeated(call)))
    }
}

impl Procedures {
    pub fn check(&self) -> Result<(), FlowDataError> {
        let short = self.procedures.iter().find(|procedure| procedure.steps.len() < 2);
        short.map_or(Ok(()), |procedure| Err(FlowDataError::TooShort(procedure.example.clone())))
    }
}

impl KnownCommand {
    pub fn check(&self) -> Result<(), FlowDataError> {
        if self.prints.is_some() == self.behaviour.is_some() {
            return Err(FlowDataError::NoMeaning(self.example.clone()));
        }
        check_lower_case(self.programs.iter())
    }
}
