//! The one table of the files that toolvet reads: whose each is, where it lies, and what it holds.
//!
//! Adding a client, or a kind of file, is one row. How a file is read follows from the kind of artifact that it is.

use super::path_pattern;
use crate::model::{ArtifactKind, ArtifactLayout};

/// Which members of a server list are servers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entries {
    /// The key is MCP's own, so all of them; anything else there is an error.
    All,
    /// The key is a common word: all of them in a file known to be a config, else those that look like one.
    AllIfExpected,
    /// Servers stand among other things.
    LookingLikeServers,
    /// The route leads to one server, and not to a list. It counts only in the client's own files.
    Single,
}

pub struct FileKind {
    pub client: &'static str,
    /// What the file is. If that kind has parts, they are the other files of its folder.
    pub artifact: ArtifactKind,
    /// Endings of paths in a project, written as [`path_pattern`] describes.
    pub project: &'static [&'static str],
    /// Paths from `~`, `APP` (the platform's settings folder) or `$VARIABLE`. A folder is searched, and a path that
    /// ends in `/` must be one.
    pub user: &'static [&'static str],
    pub system: &'static [&'static str],
    /// Routes from the root to a map or list of servers, with `/` between keys and `*` for any key or item.
    pub servers: &'static [(&'static str, Entries)],
    /// Root keys that hold MCP settings but no servers.
    pub settings: &'static [&'static str],
    /// The key and the value with which the client leaves a server off. It starts one that has any other spelling.
    pub off_switch: Option<(&'static str, bool)>,
    /// The root key under which a user's file lists project folders, and what the client reads in each.
    pub projects: Option<(&'static str, &'static [&'static str])>,
}

const CONFIG: FileKind = FileKind {
    client: "",
    artifact: ArtifactKind::Config,
    project: &[],
    user: &[],
    system: &[],
    servers: &[("mcpServers", Entries::All)],
    settings: &[],
    off_switch: None,
    projects: None,
};
const DISABLED: Option<(&str, bool)> = Some(("disabled", true));
const NOT_ENABLED: Option<(&str, bool)> = Some(("enabled", false));
const TEXT: FileKind = FileKind { servers: &[], ..CONFIG };

pub const SKILL_FILE: &str = "SKILL.md";
/// This row has a name because `audit` and the examples of rules ask for skills alone.
#[rustfmt::skip]
pub const SKILL: FileKind = FileKind {
    client: "Any client",
    artifact: ArtifactKind::Skill,
    // Outside a folder of skills, a `skill.md` is more likely a page about them.
    project: &[SKILL_FILE, "skills/*/skill.md"],
    // Each is named by itself, since installers link skills in from elsewhere.
    user: &[
        "~/.claude/skills/*/", "$CLAUDE_CONFIG_DIR/skills/*/", "~/.cursor/skills/*/", "~/.codeium/windsurf/skills/*/",
        "~/.codex/skills/*/", "~/.gemini/skills/*/", "~/.config/opencode/skills/*/", "~/.copilot/skills/*/", "~/.agents/skills/*/",
        "$CODEX_HOME/skills/*/", "$COPILOT_HOME/skills/*/", "$GEMINI_CLI_HOME/.gemini/skills/*/", "$OPENCODE_CONFIG_DIR/skills/*/",
    ],
    ..TEXT
};

/// Where several rows match a path, the first counts.
#[rustfmt::skip]
pub static FILE_KINDS: &[FileKind] = &[
    FileKind {
        client: "Claude Desktop",
        project: &["claude_desktop_config.json"],
        user: &["APP/Claude/claude_desktop_config.json", "$LOCALAPPDATA/Packages/Claude_*/LocalCache/Roaming/Claude/claude_desktop_config.json"],
        ..CONFIG
    },
    FileKind {
        client: "Claude Code",
        project: &[".mcp.json", ".claude.json", ".claude-plugin/plugin.json", ".claude/settings.json", ".claude/settings.local.json", "managed-mcp.json"],
        user: &["~/.claude.json", "$CLAUDE_CONFIG_DIR/.claude.json", "~/.claude/settings.json", "$CLAUDE_CONFIG_DIR/settings.json", "~/.claude/plugins/cache", "$CLAUDE_CONFIG_DIR/plugins/cache/"],
        system: &["/etc/claude-code/managed-mcp.json", "/Library/Application Support/ClaudeCode/managed-mcp.json", "$ProgramFiles/ClaudeCode/managed-mcp.json"],
        servers: &[("mcpServers", Entries::All), ("projects/*/mcpServers", Entries::All)],
        settings: &["enableAllProjectMcpServers", "enabledMcpjsonServers", "disabledMcpjsonServers", "permissions"],
        projects: Some(("projects", &[".mcp.json", ".claude/settings.json", ".claude/settings.local.json", ".claude/skills/*/"])),
        ..CONFIG
    },
    FileKind {
        client: "Plugin marketplace",
        project: &[".claude-plugin/marketplace.json"],
        servers: &[("plugins/*/mcpServers", Entries::LookingLikeServers)],
        ..CONFIG
    },
    FileKind {
        client: "Agent plugin",
        project: &[".codex-plugin/plugin.json", ".cursor-plugin/plugin.json", ".github/plugin/plugin.json", ".plugin/plugin.json"],
        ..CONFIG
    },
    FileKind { client: "Cursor", project: &[".cursor/mcp.json"], user: &["~/.cursor/mcp.json"], ..CONFIG },
    FileKind {
        client: "VS Code",
        project: &[".vscode/mcp.json", ".vscode/settings.json", "*.code-workspace"],
        user: &["APP/Code/User/mcp.json", "APP/Code/User/profiles/*/mcp.json", "APP/Code/User/settings.json"],
        servers: &[
            ("servers", Entries::AllIfExpected),
            ("mcp/servers", Entries::All),
            ("mcp.servers", Entries::All),
            ("settings/mcp/servers", Entries::All),
            ("settings/mcp.servers", Entries::All),
        ],
        settings: &["inputs", "chat.tools.autoApprove", "chat.tools.global.autoApprove"],
        ..CONFIG
    },
    FileKind {
        client: "Dev container",
        project: &[".devcontainer/devcontainer.json", ".devcontainer/*/devcontainer.json", ".devcontainer.json"],
        servers: &[
            ("customizations/vscode/mcp/servers", Entries::All),
            ("customizations/vscode/settings/mcp/servers", Entries::All),
            ("customizations/vscode/settings/mcp.servers", Entries::All),
        ],
        ..CONFIG
    },
    FileKind {
        client: "Windsurf",
        project: &[".devin/mcp_config.json", ".devin/mcp_config.local.json"],
        user: &["~/.codeium/windsurf/mcp_config.json", "~/.config/devin/mcp_config.json"],
        off_switch: DISABLED,
        ..CONFIG
    },
    FileKind {
        client: "Zed",
        project: &[".zed/settings.json"],
        user: &["~/.config/zed/settings.json", "APP/Zed/settings.json"],
        // Settings can be given again for a system, a release channel or a profile.
        servers: &[
            ("context_servers", Entries::All),
            ("*/context_servers", Entries::LookingLikeServers),
            ("profiles/*/context_servers", Entries::LookingLikeServers),
        ],
        off_switch: NOT_ENABLED,
        ..CONFIG
    },
    FileKind {
        client: "Cline",
        project: &["cline_mcp_settings.json"],
        user: &["~/.cline/data/settings/cline_mcp_settings.json", "APP/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json"],
        off_switch: DISABLED,
        ..CONFIG
    },
    FileKind {
        client: "Roo",
        project: &[".roo/mcp.json"],
        user: &["APP/Code/User/globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json"],
        off_switch: DISABLED,
        ..CONFIG
    },
    FileKind {
        client: "Codex",
        project: &[".codex/config.toml"],
        user: &["~/.codex/config.toml", "$CODEX_HOME/config.toml"],
        system: &["/etc/codex/config.toml", "$ProgramData/OpenAI/Codex/config.toml"],
        servers: &[("mcp_servers", Entries::All)],
        off_switch: NOT_ENABLED,
        ..CONFIG
    },
    FileKind {
        client: "Gemini CLI",
        project: &[".gemini/settings.json", "gemini-extension.json"],
        user: &["~/.gemini/settings.json", "~/.gemini/extensions", "$GEMINI_CLI_HOME/.gemini/settings.json", "$GEMINI_CLI_HOME/.gemini/extensions"],
        system: &[
            "/etc/gemini-cli/settings.json", "/etc/gemini-cli/system-defaults.json",
            "/Library/Application Support/GeminiCli/settings.json", "/Library/Application Support/GeminiCli/system-defaults.json",
            "$ProgramData/gemini-cli/settings.json", "$ProgramData/gemini-cli/system-defaults.json",
            "$GEMINI_CLI_SYSTEM_SETTINGS_PATH", "$GEMINI_CLI_SYSTEM_DEFAULTS_PATH",
        ],
        ..CONFIG
    },
    FileKind { client: "Antigravity", user: &["~/.gemini/antigravity/mcp_config.json"], ..CONFIG },
    FileKind {
        client: "Continue",
        project: &[".continue/mcpServers/*.yaml", ".continue/mcpServers/*.yml", ".continue/mcpServers/**/*.json", ".continuerc.json"],
        user: &["~/.continue/config.yaml", "~/.continue/config.json", "~/.continue/mcpServers"],
        servers: &[("mcpServers", Entries::All), ("experimental/modelContextProtocolServers", Entries::All), ("", Entries::Single)],
        ..CONFIG
    },
    FileKind {
        client: "Goose",
        user: &["~/.config/goose/config.yaml", "APP/Block/goose/config/config.yaml"],
        servers: &[("extensions", Entries::LookingLikeServers), ("recipe/extensions", Entries::LookingLikeServers)],
        settings: &["GOOSE_MODE"],
        off_switch: NOT_ENABLED,
        ..CONFIG
    },
    FileKind {
        client: "opencode",
        project: &["opencode.json", "opencode.jsonc"],
        user: &["~/.config/opencode/opencode.json*", "~/.config/opencode/config.json", "$OPENCODE_CONFIG", "$OPENCODE_CONFIG_DIR/opencode.json*"],
        system: &["/etc/opencode/opencode.json*", "/Library/Application Support/opencode/opencode.json*", "$ProgramData/opencode/opencode.json*"],
        servers: &[("mcp", Entries::LookingLikeServers)],
        settings: &["permission"],
        off_switch: NOT_ENABLED,
        ..CONFIG
    },
    FileKind {
        client: "Kiro",
        project: &[".kiro/settings/mcp.json", ".kiro/agents/*.json"],
        user: &["~/.kiro/settings/mcp.json", "~/.kiro/agents/*.json"],
        servers: &[("mcpServers", Entries::All), ("powers/mcpServers", Entries::All)],
        off_switch: DISABLED,
        ..CONFIG
    },
    FileKind {
        client: "Amazon Q",
        project: &[".amazonq/mcp.json", ".amazonq/cli-agents/*.json"],
        user: &["~/.aws/amazonq/mcp.json", "~/.aws/amazonq/agents/*.json", "~/.aws/amazonq/cli-agents/*.json"],
        settings: &["allowedTools"],
        off_switch: DISABLED,
        ..CONFIG
    },
    FileKind {
        client: "Copilot CLI",
        project: &[".github/mcp.json", ".copilot/mcp-config.json"],
        user: &["~/.copilot/mcp-config.json", "~/.copilot/installed-plugins/", "$COPILOT_HOME/mcp-config.json", "$COPILOT_HOME/installed-plugins/"],
        ..CONFIG
    },
    FileKind {
        client: "Amp",
        project: &[".amp/settings.json", ".amp/settings.jsonc"],
        user: &["~/.config/amp/settings.json", "~/.config/amp/settings.jsonc"],
        servers: &[("amp.mcpServers", Entries::All), ("settings/amp.mcpServers", Entries::All)],
        settings: &["amp.permissions"],
        ..CONFIG
    },
    FileKind {
        client: "Crush",
        project: &["crush.json", ".crush.json"],
        user: &["~/.config/crush/crush.json"],
        servers: &[("mcp", Entries::LookingLikeServers)],
        off_switch: DISABLED,
        ..CONFIG
    },
    FileKind { client: "Qwen Code", project: &[".qwen/settings.json", "qwen-extension.json"], user: &["~/.qwen/settings.json", "~/.qwen/extensions/"], ..CONFIG },
    FileKind { client: "LibreChat", project: &["librechat.yaml", "librechat.yml"], ..CONFIG },
    FileKind { client: "Junie", project: &[".junie/mcp/mcp.json"], user: &["~/.junie/mcp/mcp.json"], ..CONFIG },
    FileKind {
        client: "MCP client",
        project: &["mcp.json", "mcp.jsonc", "mcp_config.json", "mcp-config.json", "mcp_settings.json"],
        ..CONFIG
    },
    SKILL,
];

impl FileKind {
    /// Whether it is JSON, YAML or TOML. Any other kind is loaded as a bundle.
    pub fn is_structured(&self) -> bool {
        self.artifact.layout() == ArtifactLayout::Structured
    }

    /// Whether the other files of its folder belong to it.
    pub fn takes_folder(&self) -> bool {
        self.artifact.parts().next().is_some()
    }

    /// The names that the main file of its folder may have, the usual one first.
    pub fn main_files(&self) -> impl Iterator<Item = &'static str> {
        self.project.iter().filter(|_| self.takes_folder()).filter_map(|pattern| pattern.rsplit('/').next())
    }

    /// On Windows and macOS, a client opens it in any case.
    pub fn is_main_file(&self, name: &str) -> bool {
        self.main_files().any(|main| main.eq_ignore_ascii_case(name))
    }

    /// Per-user paths count too, since people commit copies of them, but not by a bare `config.toml`.
    fn matches(&self, path: &str) -> bool {
        let per_user = self.user.iter().chain(self.system).filter_map(|path| Some(path.split_once('/')?.1));
        let mut endings = self.project.iter().copied().chain(per_user.filter(|ending| ending.contains('/')));
        endings.any(|ending| path_pattern::ends_with(path, ending))
    }
}

pub fn configs() -> impl Iterator<Item = &'static FileKind> {
    FILE_KINDS.iter().filter(|kind| kind.is_structured())
}

pub fn bundles() -> impl Iterator<Item = &'static FileKind> {
    FILE_KINDS.iter().filter(|kind| !kind.is_structured())
}

/// The config that a client reads at this path, which has `/` between its segments.
pub fn config_at(path: &str) -> Option<&'static FileKind> {
    configs().find(|kind| kind.matches(path))
}

/// The kind of bundle whose main file is at this path.
pub fn bundle_at(path: &str) -> Option<&'static FileKind> {
    bundles().find(|kind| kind.matches(path))
}

/// Whether a client keeps its files in a folder of this name.
pub fn is_client_folder(name: &str) -> bool {
    let is_first_folder = |ending: &&str| ending.split_once('/').is_some_and(|(first, _)| first == name);
    name.starts_with('.') && FILE_KINDS.iter().any(|kind| kind.project.iter().any(is_first_folder))
}

/// Whether a client keeps its files in a folder of this name inside its own, as in `.kiro/settings`.
pub fn is_client_subfolder(name: &str) -> bool {
    let is_inner_folder = |ending: &&str| ending.split('/').find(|segment| !segment.starts_with('.')) == Some(name);
    FILE_KINDS.iter().flat_map(|kind| kind.project).filter(|ending| ending.contains('/')).any(is_inner_folder)
}
