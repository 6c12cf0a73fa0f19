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
    /// The MCP settings of a client that belong to no one server.
    Config,
    Policy,
    /// A file of a server's code.
    SourceFile,
    /// The SKILL.md of an Agent Skill.
    Skill,
    /// Any other file in a skill's folder.
    SkillFile,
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
};
const OFFER: Row = Row { owner: Some(ArtifactKind::Server), ..PLAIN };
const FILE: Row = Row { layout: ArtifactLayout::Paragraphs, ..PLAIN };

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
