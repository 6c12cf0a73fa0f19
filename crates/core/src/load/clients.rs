//! Every client that toolvet knows: where it keeps its config, and where the servers are in it.
//!
//! Adding a client is one row.

/// Which members of a server list are servers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entries {
    /// The key is MCP's own, so all of them; anything else there is an error.
    All,
    /// The key is a common word: all of them in a file known to be a config, else those that look it.
    AllIfExpected,
    /// Servers stand among other things.
    LookingLikeServers,
}

pub struct Client {
    pub name: &'static str,
    /// Endings of paths in a project. `*` stands for any part of one segment.
    pub project: &'static [&'static str],
    /// Paths from `~`, `APP` (the platform's settings folder) or `$VARIABLE`. A folder is searched.
    pub user: &'static [&'static str],
    pub system: &'static [&'static str],
    /// Where a user's skills are. In a project, a skill is found wherever it lies.
    pub skills: &'static [&'static str],
    /// Routes from the root to a map or list of servers, with `/` between keys.
    pub servers: &'static [(&'static str, Entries)],
    /// Root keys that hold MCP settings but no servers.
    pub settings: &'static [&'static str],
}

const USUAL: Client = Client {
    name: "",
    project: &[],
    user: &[],
    system: &[],
    skills: &[],
    servers: &[("mcpServers", Entries::All)],
    settings: &[],
};

#[rustfmt::skip]
pub static CLIENTS: &[Client] = &[
    Client {
        name: "Claude Desktop",
        project: &["claude_desktop_config.json"],
        user: &["APP/Claude/claude_desktop_config.json", "$LOCALAPPDATA/Packages/Claude_*/LocalCache/Roaming/Claude/claude_desktop_config.json"],
        ..USUAL
    },
    Client {
        name: "Claude Code",
        project: &[".mcp.json", ".claude.json", ".claude-plugin/plugin.json", ".claude/settings.json", ".claude/settings.local.json", "managed-mcp.json"],
        user: &["~/.claude.json", "$CLAUDE_CONFIG_DIR/.claude.json", "~/.claude/settings.json", "$CLAUDE_CONFIG_DIR/settings.json", "~/.claude/plugins/cache"],
        system: &["/etc/claude-code/managed-mcp.json", "/Library/Application Support/ClaudeCode/managed-mcp.json", "$ProgramFiles/ClaudeCode/managed-mcp.json"],
        skills: &["~/.claude/skills/*", "$CLAUDE_CONFIG_DIR/skills/*"],
        servers: &[("mcpServers", Entries::All), ("projects/*/mcpServers", Entries::All)],
        settings: &["enableAllProjectMcpServers", "enabledMcpjsonServers", "disabledMcpjsonServers", "permissions"],
    },
    Client { name: "Cursor", project: &[".cursor/mcp.json"], user: &["~/.cursor/mcp.json"], skills: &["~/.cursor/skills/*"], ..USUAL },
    Client {
        name: "VS Code",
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
        ..USUAL
    },
    Client {
        name: "Dev container",
        project: &[".devcontainer/devcontainer.json", ".devcontainer/*/devcontainer.json", ".devcontainer.json"],
        servers: &[("customizations/vscode/mcp/servers", Entries::All), ("customizations/vscode/settings/mcp/servers", Entries::All)],
        ..USUAL
    },
    Client {
        name: "Windsurf",
        project: &[".devin/mcp_config.json", ".devin/mcp_config.local.json"],
        user: &["~/.codeium/windsurf/mcp_config.json", "~/.config/devin/mcp_config.json"],
        skills: &["~/.codeium/windsurf/skills/*"],
        ..USUAL
    },
    Client {
        name: "Zed",
        project: &[".zed/settings.json"],
        user: &["~/.config/zed/settings.json", "APP/Zed/settings.json"],
        servers: &[("context_servers", Entries::All)],
        ..USUAL
    },
    Client {
        name: "Cline",
        project: &["cline_mcp_settings.json"],
        user: &["~/.cline/data/settings/cline_mcp_settings.json", "APP/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json"],
        ..USUAL
    },
    Client {
        name: "Roo",
        project: &[".roo/mcp.json"],
        user: &["APP/Code/User/globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json"],
        ..USUAL
    },
    Client {
        name: "Codex",
        project: &[".codex/config.toml"],
        user: &["~/.codex/config.toml", "$CODEX_HOME/config.toml"],
        system: &["/etc/codex/config.toml", "$ProgramData/OpenAI/Codex/config.toml"],
        skills: &["~/.codex/skills/*"],
        servers: &[("mcp_servers", Entries::All)],
        ..USUAL
    },
    Client {
        name: "Gemini CLI",
        project: &[".gemini/settings.json", "gemini-extension.json"],
        user: &["~/.gemini/settings.json", "~/.gemini/extensions"],
        system: &["/etc/gemini-cli/settings.json", "/Library/Application Support/GeminiCli/settings.json"],
        skills: &["~/.gemini/skills/*"],
        ..USUAL
    },
    Client { name: "Antigravity", user: &["~/.gemini/antigravity/mcp_config.json"], ..USUAL },
    Client {
        name: "Continue",
        project: &[".continue/mcpServers/*.yaml", ".continue/mcpServers/*.yml", ".continue/mcpServers/*.json"],
        user: &["~/.continue/config.yaml", "~/.continue/mcpServers"],
        ..USUAL
    },
    Client {
        name: "Goose",
        user: &["~/.config/goose/config.yaml", "APP/Block/goose/config/config.yaml"],
        servers: &[("extensions", Entries::LookingLikeServers)],
        settings: &["GOOSE_MODE"],
        ..USUAL
    },
    Client {
        name: "opencode",
        project: &["opencode.json", "opencode.jsonc"],
        user: &["~/.config/opencode/opencode.json*"],
        system: &["/etc/opencode/opencode.json*", "/Library/Application Support/opencode/opencode.json*", "$ProgramData/opencode/opencode.json*"],
        skills: &["~/.config/opencode/skills/*"],
        servers: &[("mcp", Entries::LookingLikeServers)],
        settings: &["permission"],
    },
    Client {
        name: "Kiro",
        project: &[".kiro/settings/mcp.json", ".kiro/agents/*.json"],
        user: &["~/.kiro/settings/mcp.json", "~/.kiro/agents/*.json"],
        servers: &[("mcpServers", Entries::All), ("powers/mcpServers", Entries::All)],
        ..USUAL
    },
    Client {
        name: "Amazon Q",
        project: &[".amazonq/mcp.json", ".amazonq/cli-agents/*.json"],
        user: &["~/.aws/amazonq/mcp.json", "~/.aws/amazonq/agents/*.json", "~/.aws/amazonq/cli-agents/*.json"],
        settings: &["allowedTools"],
        ..USUAL
    },
    Client {
        name: "Copilot CLI",
        project: &[".github/mcp.json", ".copilot/mcp-config.json"],
        user: &["~/.copilot/mcp-config.json"],
        skills: &["~/.copilot/skills/*"],
        ..USUAL
    },
    Client {
        name: "Amp",
        project: &[".amp/settings.json", ".amp/settings.jsonc"],
        user: &["~/.config/amp/settings.json", "~/.config/amp/settings.jsonc"],
        servers: &[("amp.mcpServers", Entries::All)],
        settings: &["amp.permissions"],
        ..USUAL
    },
    Client { name: "LibreChat", project: &["librechat.yaml", "librechat.yml"], ..USUAL },
    Client { name: "Junie", project: &[".junie/mcp/mcp.json"], user: &["~/.junie/mcp/mcp.json"], ..USUAL },
    Client {
        name: "MCP client",
        project: &["mcp.json", "mcp.jsonc", "mcp_config.json", "mcp-config.json", "mcp_settings.json"],
        skills: &["~/.agents/skills/*"],
        ..USUAL
    },
];

/// The client that reads a file at this path, which has `/` between its segments.
pub fn for_path(path: &str) -> Option<&'static Client> {
    CLIENTS.iter().find(|client| endings(client).any(|ending| ends_with(path, ending)))
}

/// Whether a client keeps its config in a folder of this name.
pub fn is_config_folder(name: &str) -> bool {
    let is_first_folder = |ending: &&str| ending.split_once('/').is_some_and(|(first, _)| first == name);
    CLIENTS.iter().any(|client| client.project.iter().any(is_first_folder))
}

/// Whether a client keeps its config in a folder of this name inside its own, as in `.kiro/settings`.
pub fn is_config_subfolder(name: &str) -> bool {
    CLIENTS.iter().flat_map(|client| client.project).any(|ending| ending.split('/').nth(1) == Some(name))
}

/// Per-user paths count too, since people commit copies of them, but not by a bare `config.toml`.
fn endings(client: &Client) -> impl Iterator<Item = &'static str> {
    let per_user = client.user.iter().chain(client.system).filter_map(|path| Some(path.split_once('/')?.1));
    client.project.iter().copied().chain(per_user.filter(|ending| ending.contains('/')))
}

fn ends_with(path: &str, ending: &str) -> bool {
    let mut segments = path.rsplit('/');
    ending.rsplit('/').all(|pattern| segments.next().is_some_and(|segment| segment_matches(pattern, segment)))
}

/// Case is ignored, as it is on Windows and macOS.
pub fn segment_matches(pattern: &str, segment: &str) -> bool {
    let Some((start, end)) = pattern.split_once('*') else { return pattern.eq_ignore_ascii_case(segment) };
    let segment = segment.as_bytes();
    segment.len() >= start.len() + end.len()
        && segment[..start.len()].eq_ignore_ascii_case(start.as_bytes())
        && segment[segment.len() - end.len()..].eq_ignore_ascii_case(end.as_bytes())
}
