//! What the command analyser knows of programs. `docs/commands.md` explains how to add one.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProgramTable {
    /// Options that several programs of the file share.
    #[serde(default)]
    pub option_sets: BTreeMap<String, Options>,
    pub programs: Vec<Program>,
}

/// For each role, the options that have it, with blanks between them.
pub type Options = BTreeMap<OptionRole, String>;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Program {
    /// In lower case, each followed by its subcommands: `uv tool run`.
    pub names: Vec<String>,
    pub operand: Operand,
    /// How many operands come before that one, such as the duration of `timeout`.
    pub skip: usize,
    /// Where its packages come from. Such a program lists all its options, so any other is reported.
    pub registry: Option<PackageSource>,
    pub effect: Option<Effect>,
    /// The language of the scripts that it runs, if it is a shell.
    pub dialect: Option<Dialect>,
    pub style: OptionStyle,
    /// It also takes its own options from among the arguments after the package, up to `--`.
    pub reads_later_options: bool,
    /// Its command would work as well without it, so it is not a step of the launch.
    pub transparent: bool,
    /// A variable with this prefix sets the option that the rest of its name spells.
    pub variable_prefix: Option<String>,
    /// Names from `option_sets`. Its own `options` win over them.
    pub uses: Vec<String>,
    pub options: Options,
    /// Command lines, and all that the analyser must find in each.
    pub examples: BTreeMap<String, String>,
}

/// What a program makes of the words after its options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Operand {
    /// Files, addresses or text, which its `effect` explains.
    #[default]
    Data,
    /// Another command and its arguments.
    Command,
    /// The same, but only after `--`.
    CommandAfterSeparator,
    /// Words that it joins and hands to a shell.
    Line,
    /// A script file. Without one it runs its input.
    File,
    /// A program's text.
    Code,
    Assignments,
    /// A package that it fetches and starts, and the arguments for it.
    Package,
    /// Packages that it installs.
    Packages,
    /// The address of a remote server, or a command that it bridges to.
    Address,
    /// What it starts is named in a file, or comes from a registry that toolvet does not know.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PackageSource {
    Npm,
    PyPi,
    Oci,
    NuGet,
    Go,
    Url,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    Posix,
    Cmd,
    PowerShell,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OptionStyle {
    /// `--name value`, `--name=value`, and letters that run together.
    #[default]
    Posix,
    /// The same, but one dash does for two, a name may be cut short, and a switch takes `true` or `false`.
    Npm,
    /// `-Name value` or `/name`, in any case, and cut short.
    Windows,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OptionRole {
    // These take no value.
    /// The operand is shell text, as after `sh -c`.
    ScriptFollows,
    Switch,
    /// The script comes from the input, whatever operands follow.
    ReadsInput,
    /// The program has its effect only with one of these.
    Enables,
    /// The program has no effect with one of these.
    Disables,
    /// A download is saved under the last part of its address.
    KeepsName,

    // These take one.
    /// A script in base64.
    Encoded,
    /// The script file. What follows is its arguments.
    File,
    Value,
    /// It names the package, so the operand is only a command inside it.
    Package,
    /// More packages, with commas between them.
    ExtraPackages,
    Registry,
    /// A file or a setting that decides what is fetched, and that toolvet does not read.
    Unread,
    /// It is passed on as the variable that `variable_prefix` gives it.
    Setting,
    /// `NAME=value`.
    Variable,
    Host,
    /// Shell text.
    Script,
    /// The start of a command, which the operands continue.
    CommandStart,
    /// A program's text.
    Code,
    /// A module that is loaded first.
    Preload,
    /// A file that is read.
    Input,
    /// A file that is written.
    Output,
    /// Text that is sent or written. `@FILE` stands for a file's contents.
    Content,
    /// It tells a service who is asking.
    Login,
    /// It opens a locked archive.
    Password,
}

impl OptionRole {
    pub fn takes_value(self) -> bool {
        self >= Self::Encoded
    }
}

/// What a program does with its input, its files and the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    /// Makes a request, and prints or saves the answer.
    Download,
    /// Joins its input and output to a network connection.
    Connect,
    /// Runs its command on the host that is its first operand.
    RunRemotely,
    /// Copies files to another host.
    Transfer,
    Decode,
    /// Prints its files or its input as they are.
    Read,
    /// Prints all of them, in another form.
    Convert,
    /// Prints a part of them.
    Filter,
    /// Its operands are in a language of its own, and may hold commands.
    HoldCommands,
    ChangeFolder,
    /// Packs or unpacks files.
    Archive,
    /// Prints its operands.
    Print,
    /// Prints the path of the program that it is given.
    Locate,
    /// Prints shell text that only sets up `PATH` and the like.
    PrintSetUp,
    /// Prints every variable, when it is given nothing else to do.
    PrintEnvironment,
    /// Adds its input to its command's arguments.
    AppendInput,
    /// Stores its input in variables.
    Assign,
    /// Writes its input to files.
    Write,
    Copy,
    MakeExecutable,
    Remove,
    /// Overwrites the device that it is given.
    Format,
    /// Has the system start something later, or at every login.
    Schedule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Behaviour {
    RunsDownload,
    RunsDecoded,
    ReverseShell,
    SendsSecrets,
    Destroys,
    Persists,
    SkipsPermissions,
    RunsLockedArchive,
    /// It reads a file that holds nothing but credentials, and was not seen to send it.
    ReadsSecrets,
    /// It sends something to a host that is made to collect requests.
    ContactsDropHost,
    EditsAgentConfig,
    DisablesSafeguards,
    EncryptsFiles,
    Mines,
    RunsRequest,
}

/// How much speaks against a behaviour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Concern {
    /// Install and deployment scripts do the same.
    Routine,
    /// An honest author may do it, and a reviewer should know.
    #[default]
    Risky,
    /// An attack where it runs by itself. Instructions may offer it to a reader who decides.
    Unreviewed,
    Hostile,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CommandPatterns {
    /// Parts of the paths of files that let someone in, or start something.
    pub lasting_files: Vec<String>,
    /// The same for the files that a shell runs when it starts.
    pub start_up_files: Vec<String>,
    /// Variables that hold the path of a local folder.
    pub folder_variables: Vec<String>,
    /// The registries that runners use by default, each by the name that it has under `.org`.
    pub default_registries: Vec<String>,
    /// Variables that load code into a process, each with the options that it must hold to do so.
    /// A `*` stands for the rest of a name.
    pub preload_variables: BTreeMap<String, Vec<String>>,
    /// Finds code that runs whatever it is piped.
    pub runs_input: String,
    pub code: Vec<CodePattern>,
}

/// A behaviour in a language that is not parsed, such as Python or JavaScript.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CodePattern {
    pub behaviour: Behaviour,
    pub concern: Concern,
    /// The expression is compiled and run only on text in which a word starts with one of these, if there are any.
    #[serde(default)]
    pub keywords: Vec<String>,
    /// It ignores case. `{LINE}` is the rest of a line, and `{CREDENTIAL_FILE}` the name of such a file.
    pub regex: String,
    /// Too loose for a file: it is for the short scripts of launch lines.
    #[serde(default)]
    pub launch_only: bool,
    pub example: String,
}

/// The parts of an order to send a secret away. All but the verbs are regular expressions for folded text.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExfiltrationWords {
    pub verbs: Vec<String>,
    pub destination: String,
    pub pronoun: String,
    pub private: String,
    pub credentials: String,
    pub signing_in: String,
}

#[derive(Debug, thiserror::Error)]
pub enum CommandDataError {
    #[error("a program needs `names` in lower case and an example; `{0}` lacks one")]
    Incomplete(String),
    #[error("`{0}` is listed twice")]
    Repeated(String),
    #[error("there is no option set `{0}`")]
    UnknownSet(String),
    #[error("`{0}` is not an option: it must start with `-`")]
    NotAnOption(String),
    #[error("`{0}` takes packages, so it needs a `registry`")]
    NoRegistry(String),
    #[error("the example of the pattern `{0}` holds none of its keywords, which are in lower case")]
    NeverTried(String),
    #[error("an expression is empty, and would match everything")]
    Empty,
}

impl ProgramTable {
    pub fn check(&self) -> Result<(), CommandDataError> {
        check_unique(self.programs.iter().flat_map(|program| &program.names).map(String::as_str))?;
        self.option_sets.values().try_for_each(check_options)?;
        for program in &self.programs {
            let name = program.names.first().cloned().unwrap_or_default();
            if name.is_empty() || program.examples.is_empty() || program.names.concat().contains(char::is_uppercase) {
                return Err(CommandDataError::Incomplete(name));
            }
            if matches!(program.operand, Operand::Package | Operand::Packages) && program.registry.is_none() {
                return Err(CommandDataError::NoRegistry(name));
            }
            if let Some(set) = program.uses.iter().find(|set| !self.option_sets.contains_key(*set)) {
                return Err(CommandDataError::UnknownSet(set.clone()));
            }
            check_options(&program.options)?;
        }
        Ok(())
    }
}

fn check_options(options: &Options) -> Result<(), CommandDataError> {
    let names = || options.values().flat_map(|names| names.split_whitespace());
    match names().find(|name| !name.starts_with('-')) {
        Some(name) => Err(CommandDataError::NotAnOption(name.into())),
        None => check_unique(names()),
    }
}

fn check_unique<'n>(mut names: impl Iterator<Item = &'n str>) -> Result<(), CommandDataError> {
    let mut seen = BTreeSet::new();
    names.find(|name| !seen.insert(*name)).map_or(Ok(()), |name| Err(CommandDataError::Repeated(name.into())))
}

impl CommandPatterns {
    pub fn check(&self) -> Result<(), CommandDataError> {
        check_unique(self.lasting_files.iter().chain(&self.start_up_files).map(String::as_str))?;
        let is_tried = |pattern: &&CodePattern| {
            (pattern.launch_only && pattern.keywords.is_empty())
                || pattern.keywords.iter().any(|keyword| pattern.example.to_lowercase().contains(keyword))
        };
        let untried = self.code.iter().find(|pattern| !is_tried(pattern));
        untried.map_or(Ok(()), |pattern| Err(CommandDataError::NeverTried(pattern.regex.clone())))
    }
}

impl ExfiltrationWords {
    pub fn check(&self) -> Result<(), CommandDataError> {
        let all = [&self.destination, &self.pronoun, &self.private, &self.credentials, &self.signing_in];
        if all.iter().any(|expression| expression.is_empty()) { Err(CommandDataError::Empty) } else { Ok(()) }
    }
}
