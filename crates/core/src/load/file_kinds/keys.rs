//! How the value under a key of an agent file is read.

use crate::model::{ArtifactKind, Reach, Trigger};

/// A route and how to read what it leads to.
///
/// A route has `.` between keys, and `*` for any key or item. It also matches a key that has the dots in it, as
/// VS Code's do. The empty route is the whole file.
pub type Key = (&'static str, Reading);

#[derive(Clone, Copy)]
pub enum Reading {
    /// Handlers by event, in any client's shape.
    Hooks,
    /// A line, a list of words, or a map with a `command`.
    Command(ArtifactKind, Trigger),
    /// A list of lines, or one.
    Lines(ArtifactKind, Trigger),
    /// An editor's tasks. Those that run when a folder opens count, with the tasks that they depend on.
    Tasks,
    /// The file is itself what runs. With no trigger, its name is the event.
    Program(ArtifactKind, Option<Trigger>),
    /// Any value below that starts with `!` is run.
    MarkedCommands,
    /// Text that may hold ``!`command` `` or `!{command}`. At the empty route, all of a Markdown file.
    InlineCommands,
    /// Instructions, which may hold inline commands too.
    Prompt,
    /// Servers by name, or a list of names and of such maps.
    Servers,
    /// A map whose `serverCommand` starts a server.
    ServerCommand,
    /// With one of these values, it lets the agent do what the text says. With none listed, any value does.
    Switch(&'static [&'static str], Reach, &'static str),
    /// With one of these values it is a safeguard, whose removal needs a review.
    Safeguard(&'static [&'static str]),
    /// Each entry lets the agent do what the text says.
    Grants(Reach, &'static str),
    /// Entries such as `Bash(git status:*)`.
    AllowRules,
    /// The same, as one permission that holds only while its command or skill is in use.
    AllowedTools,
    /// Entries that are shell commands, or patterns of them.
    AllowedCommands,
    DenyRules,
    /// Maps from a tool and a pattern to `allow` or `deny`, or a list of such rules.
    Decisions,
    Environment,
    Endpoint,
    /// A map from `plugin@marketplace` to whether it is on.
    EnabledPlugins,
    Marketplaces,
    /// The entries of a marketplace.
    PluginEntries,
    /// A plugin's own manifest.
    Manifest,
    /// Plugins that are npm packages or scripts.
    PluginPackages,
    /// Paths of files or folders, or globs.
    Files(Part),
    /// Names of instruction files, which count in any folder.
    FileNames,
}

/// What a file is to the plugin or the setting that names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Instructions,
    Commands,
    Subagents,
    OutputStyles,
    Hooks,
    LanguageServers,
    Monitors,
    Settings,
    Workflows,
    Programs,
    Scripts,
}

impl Part {
    /// The files that count when a folder is named.
    pub fn patterns(self) -> &'static [&'static str] {
        match self {
            Self::Instructions | Self::Subagents | Self::OutputStyles => &["*.md", "*.mdc"],
            Self::Commands => &["*.md", "*.toml"],
            Self::Hooks | Self::LanguageServers | Self::Monitors | Self::Settings => &["*.json"],
            Self::Workflows => &["*.js", "*.mjs", "*.cjs", "*.ts"],
            Self::Programs | Self::Scripts => &["*"],
        }
    }
}
