//! The table of artifact kinds. Drivers, baselines and reports ask it, and name no kind themselves.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ArtifactKind {
    Server,
    Tool,
    Prompt,
    Resource,
    #[serde(rename = "resource_template")]
    Template,
    /// What a client's config holds beside servers and settings.
    Config,
    Policy,
    /// A file of a server's code.
    SourceFile,
    /// The SKILL.md of an Agent Skill.
    Skill,
    /// Any other file in a skill's folder.
    SkillFile,
    /// AGENTS.md, an editor's rule, or a file that one of them imports.
    InstructionFile,
    SlashCommand,
    Subagent,
    PromptFile,
    OutputStyle,
    /// A file that a hook or the like runs.
    Script,
    Hook,
    /// A command that gives a client a key, headers, a status line or a list of tools.
    Helper,
    LanguageServer,
    Monitor,
    Task,
    /// A command in a prompt, which the client runs before the model reads it.
    InlineCommand,
    Permission,
    DenyRule,
    Variable,
    ModelEndpoint,
    Plugin,
    Marketplace,
    /// Instructions that are a value in a config.
    InlinePrompt,
    /// Instructions that come from outside the scanned folder.
    Import,
}

/// What an artifact's node holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArtifactLayout {
    /// Values of JSON, YAML or TOML.
    Structured,
    /// A whole file: its paragraphs, or its hash if it is not text.
    Paragraphs,
    /// A whole file, which only the rules that parse code read.
    Code,
}

struct Row {
    kind: ArtifactKind,
    /// Fingerprints cover it, so that of a released kind must not change.
    noun: &'static str,
    layout: ArtifactLayout,
    /// The kind that it is a part of.
    owner: Option<ArtifactKind>,
    /// The keys under which its owner lists it. The first is the protocol's, and a baseline's.
    collection_keys: &'static [&'static str],
    uri_keys: &'static [&'static str],
    /// Whether a client takes settings from the YAML at the top of the file.
    has_front_matter: bool,
    /// Its `source` in a baseline. A bundle whose kind has none is scanned but not pinned.
    baseline_source: Option<&'static str>,
    /// Whether teams edit it so often that a baseline pins it only on request.
    is_daily_prose: bool,
}

const PLAIN: Row = Row {
    kind: ArtifactKind::Server,
    noun: "",
    layout: ArtifactLayout::Structured,
    owner: None,
    collection_keys: &[],
    uri_keys: &[],
    has_front_matter: false,
    baseline_source: None,
    is_daily_prose: false,
};
const OFFER: Row = Row { owner: Some(ArtifactKind::Server), ..PLAIN };
const FILE: Row = Row { layout: ArtifactLayout::Paragraphs, ..PLAIN };
const PROSE: Row = Row { is_daily_prose: true, ..FILE };
const PROMPT: Row = Row { has_front_matter: true, ..PROSE };

/// In the order of [`ArtifactKind`].
#[rustfmt::skip]
const KINDS: &[Row] = {
    use ArtifactKind::*;
    &[
        Row { kind: Server, noun: "server", baseline_source: Some("catalog"), ..PLAIN },
        Row { kind: Tool, noun: "tool", collection_keys: &["tools"], ..OFFER },
        Row { kind: Prompt, noun: "prompt", collection_keys: &["prompts"], ..OFFER },
        Row { kind: Resource, noun: "resource", collection_keys: &["resources"], uri_keys: &["uri"], ..OFFER },
        Row {
            kind: Template, noun: "resource template",
            collection_keys: &["resourceTemplates", "resource_templates"], uri_keys: &["uriTemplate", "uri_template"],
            ..OFFER
        },
        Row { kind: Config, noun: "config", ..PLAIN },
        Row { kind: Policy, noun: "policy", ..PLAIN },
        Row { kind: SourceFile, noun: "source file", layout: ArtifactLayout::Code, ..PLAIN },
        Row { kind: Skill, noun: "skill", has_front_matter: true, baseline_source: Some("skill"), ..FILE },
        Row { kind: SkillFile, noun: "file", owner: Some(Skill), collection_keys: &["files"], ..FILE },
        Row { kind: InstructionFile, noun: "instruction file", baseline_source: Some("instruction-file"), ..PROSE },
        Row { kind: SlashCommand, noun: "slash command", baseline_source: Some("slash-command"), ..PROMPT },
        Row { kind: Subagent, noun: "subagent", baseline_source: Some("subagent"), ..PROMPT },
        Row { kind: PromptFile, noun: "prompt file", baseline_source: Some("prompt-file"), ..PROMPT },
        Row { kind: OutputStyle, noun: "output style", baseline_source: Some("output-style"), ..PROSE },
        // What runs it pins its digest.
        Row { kind: Script, noun: "script", ..FILE },
        Row { kind: Hook, noun: "hook", baseline_source: Some("hook"), ..PLAIN },
        Row { kind: Helper, noun: "helper command", baseline_source: Some("helper"), ..PLAIN },
        Row { kind: LanguageServer, noun: "language server", baseline_source: Some("language-server"), ..PLAIN },
        Row { kind: Monitor, noun: "monitor", baseline_source: Some("monitor"), ..PLAIN },
        Row { kind: Task, noun: "task", baseline_source: Some("task"), ..PLAIN },
        Row { kind: InlineCommand, noun: "inline command", baseline_source: Some("inline-command"), ..PLAIN },
        Row { kind: Permission, noun: "permission", baseline_source: Some("permission"), ..PLAIN },
        Row { kind: DenyRule, noun: "deny rule", baseline_source: Some("deny-rule"), ..PLAIN },
        Row { kind: Variable, noun: "variable", baseline_source: Some("variable"), ..PLAIN },
        Row { kind: ModelEndpoint, noun: "model endpoint", baseline_source: Some("model-endpoint"), ..PLAIN },
        Row { kind: Plugin, noun: "plugin", baseline_source: Some("plugin"), ..PLAIN },
        Row { kind: Marketplace, noun: "marketplace", baseline_source: Some("marketplace"), ..PLAIN },
        Row {
            kind: InlinePrompt, noun: "inline prompt", baseline_source: Some("inline-prompt"), is_daily_prose: true,
            ..PLAIN
        },
        Row { kind: Import, noun: "import", baseline_source: Some("import"), ..PLAIN },
    ]
};

const _: () = {
    let mut index = 0;
    while index < KINDS.len() {
        assert!(KINDS[index].kind as usize == index, "the rows must be in the order of the enum");
        index += 1;
    }
};

impl ArtifactKind {
    pub const OFFERED: [Self; 4] = [Self::Tool, Self::Prompt, Self::Resource, Self::Template];

    #[inline]
    fn row(self) -> &'static Row {
        &KINDS[self as usize]
    }

    pub fn noun(self) -> &'static str {
        self.row().noun
    }

    #[inline]
    pub fn layout(self) -> ArtifactLayout {
        self.row().layout
    }

    /// The kind that it is a part of.
    pub fn owner(self) -> Option<Self> {
        self.row().owner
    }

    /// The kinds that are a part of it.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        KINDS.iter().filter(move |row| row.owner == Some(self)).map(|row| row.kind)
    }

    /// The keys under which its owner lists it. The first is the protocol's, and a baseline's.
    pub fn collection_keys(self) -> &'static [&'static str] {
        self.row().collection_keys
    }

    pub fn uri_keys(self) -> &'static [&'static str] {
        self.row().uri_keys
    }

    pub fn has_front_matter(self) -> bool {
        self.row().has_front_matter
    }

    pub fn baseline_source(self) -> Option<&'static str> {
        self.row().baseline_source
    }

    pub fn is_daily_prose(self) -> bool {
        self.row().is_daily_prose
    }

    /// Whether it is something that a repository hands to an agent beside servers and skills.
    pub fn is_agent_file(self) -> bool {
        self >= Self::InstructionFile
    }

    /// Whether it is the kind of a `Setting`.
    pub fn is_setting(self) -> bool {
        self >= Self::Hook
    }

    pub fn from_baseline_source(source: &str) -> Option<Self> {
        KINDS.iter().find(|row| row.baseline_source == Some(source)).map(|row| row.kind)
    }

    /// As in "tool `search` of server `notes`". Both names come quoted.
    pub fn described(self, name: &str, owner_name: &str) -> String {
        match self.owner() {
            Some(owner) => format!("{} {name} of {} {owner_name}", self.noun(), owner.noun()),
            None => format!("{} {owner_name}", self.noun()),
        }
    }
}
