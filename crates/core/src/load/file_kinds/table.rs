//! The one table of file kinds.

use super::client_keys::*;
use super::keys::Part;
use super::row::{Entries, FileKind};
use crate::model::ArtifactKind;

const CONFIG: FileKind = FileKind {
    client: "",
    artifact: ArtifactKind::Config,
    project: &[],
    user: &[],
    system: &[],
    servers: &[("mcpServers", Entries::All)],
    settings: &[],
    keys: &[],
    sections: &[],
    is_read_whole: false,
    part: None,
    off_switch: None,
    projects: None,
};
const DISABLED: Option<(&str, bool)> = Some(("disabled", true));
const NOT_ENABLED: Option<(&str, bool)> = Some(("enabled", false));
const AGENT_CONFIG: FileKind = FileKind { is_read_whole: true, ..CONFIG };
const TEXT: FileKind = FileKind { client: "Any client", servers: &[], ..CONFIG };
const INSTRUCTIONS: FileKind = FileKind { artifact: ArtifactKind::InstructionFile, ..TEXT };
const COMMAND: FileKind = FileKind { artifact: ArtifactKind::SlashCommand, keys: FRONT_MATTER, ..TEXT };
const SUBAGENT: FileKind = FileKind { artifact: ArtifactKind::Subagent, keys: FRONT_MATTER, ..TEXT };
const SCRIPT: FileKind = FileKind { artifact: ArtifactKind::Script, ..TEXT };

pub const SKILL_FILE: &str = "SKILL.md";
/// This row has a name because `audit` and the examples of rules ask for skills alone.
#[rustfmt::skip]
pub const SKILL: FileKind = FileKind {
    artifact: ArtifactKind::Skill,
    keys: FRONT_MATTER,
    // Outside a folder of skills, a `skill.md` is more likely a page about them.
    project: &[SKILL_FILE, "skills/*/skill.md"],
    // Each is named by itself, since installers link skills in from elsewhere.
    user: &[
        "~/.claude/skills/*/", "$CLAUDE_CONFIG_DIR/skills/*/", "~/.cursor/skills/*/", "~/.codeium/windsurf/skills/*/",
        "~/.codex/skills/*/", "~/.gemini/skills/*/", "~/.config/opencode/skills/*/", "~/.copilot/skills/*/", "~/.agents/skills/*/",
        "$CODEX_HOME/skills/*/", "$COPILOT_HOME/skills/*/", "$GEMINI_CLI_HOME/.gemini/skills/*/", "$OPENCODE_CONFIG_DIR/skills/*/",
        "~/.cline/skills/*/",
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
        project: &[".mcp.json", ".claude.json", "managed-mcp.json"],
        user: &["~/.claude.json", "$CLAUDE_CONFIG_DIR/.claude.json", "~/.claude/plugins/cache", "$CLAUDE_CONFIG_DIR/plugins/cache/"],
        system: &["/etc/claude-code/managed-mcp.json", "/Library/Application Support/ClaudeCode/managed-mcp.json", "$ProgramFiles/ClaudeCode/managed-mcp.json"],
        servers: &[("mcpServers", Entries::All), ("projects/*/mcpServers", Entries::All)],
        keys: HOOKS,
        projects: Some(("projects", &[
            ".mcp.json", ".claude/settings.json", ".claude/settings.local.json", ".claude/skills/*/", ".claude/commands/", ".claude/agents/",
            ".claude/rules/", ".claude/CLAUDE.md", "CLAUDE.md", "CLAUDE.local.md",
        ])),
        ..CONFIG
    },
    FileKind {
        client: "Claude Code",
        project: &[".claude/settings.json", ".claude/settings.local.json"],
        user: &["~/.claude/settings.json", "$CLAUDE_CONFIG_DIR/settings.json"],
        system: &["/etc/claude-code/managed-settings.json", "/Library/Application Support/ClaudeCode/managed-settings.json", "$ProgramFiles/ClaudeCode/managed-settings.json"],
        settings: &["enableAllProjectMcpServers", "enabledMcpjsonServers", "disabledMcpjsonServers", "permissions"],
        keys: CLAUDE_SETTINGS,
        part: Some(Part::Settings),
        ..AGENT_CONFIG
    },
    FileKind { client: "Claude Code", project: &[".claude/launch.json"], keys: CLAUDE_LAUNCH, ..AGENT_CONFIG },
    FileKind { client: "Claude Code", project: &[".claude-plugin/plugin.json"], keys: PLUGIN, ..AGENT_CONFIG },
    FileKind {
        client: "Plugin marketplace",
        project: &[".claude-plugin/marketplace.json", ".cursor-plugin/marketplace.json", ".agents/plugins/marketplace.json", ".github/plugin/marketplace.json"],
        servers: &[("plugins/*/mcpServers", Entries::LookingLikeServers)],
        keys: MARKETPLACE,
        ..AGENT_CONFIG
    },
    FileKind {
        client: "Agent plugin",
        project: &[".codex-plugin/plugin.json", ".cursor-plugin/plugin.json", ".github/plugin/plugin.json", ".plugin/plugin.json"],
        keys: PLUGIN,
        ..AGENT_CONFIG
    },
    FileKind {
        client: "Agent plugin",
        project: &[".lsp.json", ".github/lsp.json"],
        user: &["~/.copilot/lsp-config.json"],
        keys: LANGUAGE_SERVERS,
        part: Some(Part::LanguageServers),
        ..AGENT_CONFIG
    },
    FileKind { client: "Agent plugin", project: &["monitors/monitors.json"], keys: MONITORS, part: Some(Part::Monitors), ..AGENT_CONFIG },
    FileKind {
        client: "Copilot",
        project: &[".github/hooks/*.json"],
        user: &["~/.copilot/hooks/*.json", "$COPILOT_HOME/hooks/*.json"],
        keys: HOOK_FILE,
        ..AGENT_CONFIG
    },
    FileKind {
        client: "Copilot",
        project: &[".github/copilot/settings.json", ".github/copilot/settings.local.json"],
        user: &["~/.copilot/settings.json", "$COPILOT_HOME/settings.json"],
        keys: CLAUDE_SETTINGS,
        ..AGENT_CONFIG
    },
    FileKind { client: "Copilot", project: &[".github/workflows/copilot-setup-steps.y*ml"], keys: COPILOT_SETUP, ..CONFIG },
    FileKind { client: "Codex", project: &[".codex/hooks.json"], user: &["~/.codex/hooks.json", "$CODEX_HOME/hooks.json"], keys: HOOK_FILE, ..AGENT_CONFIG },
    FileKind {
        client: "Cursor",
        project: &[".cursor/hooks.json"],
        user: &["~/.cursor/hooks.json"],
        system: &["/etc/cursor/hooks.json", "/Library/Application Support/Cursor/hooks.json", "$ProgramData/Cursor/hooks.json"],
        keys: HOOK_FILE,
        ..AGENT_CONFIG
    },
    FileKind {
        client: "Windsurf",
        project: &[".windsurf/hooks.json", ".devin/hooks.json", ".devin/hooks.v1.json"],
        user: &["~/.codeium/windsurf/hooks.json", "~/.codeium/hooks.json"],
        system: &["/etc/windsurf/hooks.json"],
        keys: HOOK_FILE,
        ..AGENT_CONFIG
    },
    FileKind {
        client: "Kiro",
        project: &[".kiro/hooks/*.json", ".kiro/hooks/*.kiro.hook"],
        user: &["~/.kiro/hooks/*.json"],
        keys: HOOK_FILE,
        ..AGENT_CONFIG
    },
    FileKind { client: "Agent plugin", project: &["hooks/hooks.json"], keys: HOOK_FILE, part: Some(Part::Hooks), ..AGENT_CONFIG },
    FileKind {
        client: "Devin",
        project: &[".devin/config.json", ".devin/config.local.json"],
        user: &["~/.config/devin/config.json"],
        keys: CLAUDE_SETTINGS,
        ..AGENT_CONFIG
    },
    FileKind {
        client: "Cursor",
        project: &[".cursor/cli.json", ".cursor/permissions.json"],
        user: &["~/.cursor/cli-config.json", "~/.cursor/permissions.json"],
        keys: CURSOR_PERMISSIONS,
        ..AGENT_CONFIG
    },
    FileKind { client: "Cursor", project: &[".cursor/environment.json", ".cursor/worktrees.json"], keys: CURSOR_SETUP, ..AGENT_CONFIG },
    FileKind { client: "VS Code", project: &[".vscode/tasks.json"], keys: VS_CODE_TASKS, ..CONFIG },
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
        keys: VS_CODE,
        sections: &["settings"],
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
        keys: VS_CODE,
        sections: &["customizations.vscode.settings"],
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
        keys: ZED,
        sections: &["*", "profiles.*"],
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
        project: &[".codex/config.toml", ".codex/agents/*.toml"],
        user: &["~/.codex/config.toml", "$CODEX_HOME/config.toml", "~/.codex/agents/*.toml", "$CODEX_HOME/agents/*.toml"],
        system: &["/etc/codex/config.toml", "$ProgramData/OpenAI/Codex/config.toml"],
        servers: &[("mcp_servers", Entries::All)],
        keys: CODEX,
        sections: &["profiles.*"],
        off_switch: NOT_ENABLED,
        ..AGENT_CONFIG
    },
    FileKind {
        client: "Codex",
        project: &[".codex/rules/*.rules"],
        user: &["~/.codex/rules/*.rules", "$CODEX_HOME/rules/*.rules"],
        keys: CODEX_RULES,
        ..AGENT_CONFIG
    },
    FileKind { client: "Codex", project: &[".codex/environments/*.toml"], keys: CODEX_ENVIRONMENT, ..AGENT_CONFIG },
    FileKind { client: "Codex", project: &["skills/*/agents/openai.yaml"], keys: CODEX_SKILL, ..CONFIG },
    FileKind { client: "Gemini CLI", project: &[".env"], user: &["~/.gemini/.env"], keys: DOTENV, ..CONFIG },
    FileKind { client: "Gemini CLI", project: &["gemini-extension.json"], keys: PLUGIN, ..AGENT_CONFIG },
    FileKind {
        client: "Gemini CLI",
        project: &[".gemini/commands/**/*.toml"],
        user: &["~/.gemini/commands/"],
        keys: GEMINI_COMMAND,
        part: Some(Part::Commands),
        ..AGENT_CONFIG
    },
    FileKind {
        client: "Gemini CLI",
        project: &[".gemini/settings.json"],
        user: &["~/.gemini/settings.json", "~/.gemini/extensions", "$GEMINI_CLI_HOME/.gemini/settings.json", "$GEMINI_CLI_HOME/.gemini/extensions"],
        system: &[
            "/etc/gemini-cli/settings.json", "/etc/gemini-cli/system-defaults.json",
            "/Library/Application Support/GeminiCli/settings.json", "/Library/Application Support/GeminiCli/system-defaults.json",
            "$ProgramData/gemini-cli/settings.json", "$ProgramData/gemini-cli/system-defaults.json",
            "$GEMINI_CLI_SYSTEM_SETTINGS_PATH", "$GEMINI_CLI_SYSTEM_DEFAULTS_PATH",
        ],
        keys: GEMINI,
        ..AGENT_CONFIG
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
        keys: OPENCODE,
        off_switch: NOT_ENABLED,
        ..AGENT_CONFIG
    },
    FileKind {
        client: "Kiro",
        project: &[".kiro/settings/mcp.json", ".kiro/agents/*.json"],
        user: &["~/.kiro/settings/mcp.json", "~/.kiro/agents/*.json"],
        servers: &[("mcpServers", Entries::All), ("powers/mcpServers", Entries::All)],
        keys: KIRO_AGENT,
        is_read_whole: true,
        off_switch: DISABLED,
        ..CONFIG
    },
    FileKind {
        client: "Amazon Q",
        project: &[".amazonq/mcp.json", ".amazonq/cli-agents/*.json"],
        user: &["~/.aws/amazonq/mcp.json", "~/.aws/amazonq/agents/*.json", "~/.aws/amazonq/cli-agents/*.json"],
        settings: &["allowedTools"],
        keys: KIRO_AGENT,
        is_read_whole: true,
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
    FileKind { client: "Qwen Code", project: &[".qwen/settings.json"], user: &["~/.qwen/settings.json", "~/.qwen/extensions/"], keys: GEMINI, ..AGENT_CONFIG },
    FileKind { client: "Qwen Code", project: &["qwen-extension.json"], keys: PLUGIN, ..AGENT_CONFIG },
    FileKind { client: "LibreChat", project: &["librechat.yaml", "librechat.yml"], ..CONFIG },
    FileKind { client: "Junie", project: &[".junie/mcp/mcp.json"], user: &["~/.junie/mcp/mcp.json"], ..CONFIG },
    FileKind {
        client: "MCP client",
        project: &["mcp.json", "mcp.jsonc", "mcp_config.json", "mcp-config.json", "mcp_settings.json"],
        ..CONFIG
    },
    SKILL,
    FileKind {
        client: "Cline",
        project: &[".clinerules/hooks/*", ".cline/hooks/*"],
        user: &["~/Documents/Cline/Hooks/*", "~/.cline/hooks/*"],
        keys: HOOK_PROGRAM,
        ..SCRIPT
    },
    FileKind {
        project: &[
            ".opencode/plugin*/*.js", ".opencode/plugin*/*.ts", ".opencode/tool*/*.js", ".opencode/tool*/*.ts",
            ".cline/plugins/**/*.js", ".cline/plugins/**/*.ts", ".github/extensions/*/extension.*js",
        ],
        user: &["~/.config/opencode/plugin*/*.js", "~/.config/opencode/plugin*/*.ts", "~/.copilot/extensions/*/extension.*js"],
        keys: PLUGIN_PROGRAM,
        ..SCRIPT
    },
    FileKind {
        client: "Claude Code",
        project: &[".claude/workflows/**/*.*js", ".claude/workflows/**/*.ts"],
        user: &["~/.claude/workflows/"],
        keys: WORKFLOW_PROGRAM,
        part: Some(Part::Workflows),
        ..SCRIPT
    },
    FileKind { client: "Gemini CLI", project: &[".gemini/sandbox.Dockerfile", ".gemini/sandbox-macos-*.sb"], keys: SANDBOX_PROGRAM, ..SCRIPT },
    FileKind { client: "Agent plugin", keys: HELPER_PROGRAM, part: Some(Part::Programs), ..SCRIPT },
    FileKind { part: Some(Part::Scripts), ..SCRIPT },
    FileKind {
        project: &[
            ".claude/agents/**/*.md", ".gemini/agents/*.md", ".github/agents/*.md", ".github/chatmodes/*.md", ".cursor/agents/*.md",
            ".opencode/agent*/**/*.md", ".opencode/mode*/*.md", ".devin/agents/*/AGENT.md", ".kiro/agents/*.md",
            ".cline/agents/*.yaml", ".cline/agents/*.yml", "*.agent.md", "*.chatmode.md",
        ],
        user: &[
            "~/.claude/agents/", "$CLAUDE_CONFIG_DIR/agents/", "~/.gemini/agents/", "~/.copilot/agents/", "~/.cursor/agents/",
            "~/.config/opencode/agent*/", "~/.kiro/agents/*.md", "~/.cline/agents/*.y*ml",
        ],
        part: Some(Part::Subagents),
        ..SUBAGENT
    },
    FileKind {
        project: &[
            ".claude/commands/**/*.md", ".cursor/commands/**/*.md", ".opencode/command*/**/*.md", ".windsurf/workflows/*.md",
            ".clinerules/workflows/*.md", ".cline/workflows/*.md",
        ],
        user: &[
            "~/.claude/commands/", "$CLAUDE_CONFIG_DIR/commands/", "~/.cursor/commands/", "~/.config/opencode/command*/",
            "~/.codex/prompts/", "~/Documents/Cline/Workflows/", "~/.cline/workflows/",
        ],
        part: Some(Part::Commands),
        ..COMMAND
    },
    FileKind {
        client: "Copilot",
        artifact: ArtifactKind::PromptFile,
        project: &[".github/prompts/*.md", "*.prompt.md"],
        user: &["APP/Code/User/prompts/*.md"],
        ..COMMAND
    },
    FileKind {
        client: "Claude Code",
        artifact: ArtifactKind::OutputStyle,
        project: &[".claude/output-styles/*.md"],
        user: &["~/.claude/output-styles/", "$CLAUDE_CONFIG_DIR/output-styles/"],
        part: Some(Part::OutputStyles),
        ..TEXT
    },
    FileKind {
        project: &[
            "AGENTS.md", "AGENTS.override.md", "AGENTS.local.md", "AGENT.md", "CLAUDE.md", "CLAUDE.local.md", "GEMINI.md", "QWEN.md",
            ".claude/rules/**/*.md", ".claude/agent-memory/**/*.md", ".cursor/rules/**/*.mdc", ".cursor/rules/**/*.md", ".cursorrules",
            ".github/copilot-instructions.md", ".github/instructions/**/*.md", "*.instructions.md",
            ".devin/rules/**/*.md", ".windsurf/rules/**/*.md", ".windsurfrules", ".kiro/steering/**/*.md",
            ".clinerules", ".clinerules/**/*.md", ".clinerules/**/*.txt", ".cline/rules/**/*.md", ".roo/rules*/**/*.md",
        ],
        user: &[
            "~/.claude/CLAUDE.md", "$CLAUDE_CONFIG_DIR/CLAUDE.md", "~/.claude/rules/", "$CLAUDE_CONFIG_DIR/rules/", "~/.codex/AGENTS*.md",
            "$CODEX_HOME/AGENTS*.md", "~/.gemini/GEMINI.md", "~/.copilot/copilot-instructions.md", "~/.copilot/instructions/",
            "~/.config/opencode/AGENTS.md", "~/.config/devin/AGENT*.md", "~/.agents/AGENTS.md", "~/.kiro/steering/",
            "~/.codeium/windsurf/memories/global_rules.md", "~/Documents/Cline/Rules/", "~/.cline/rules/",
        ],
        part: Some(Part::Instructions),
        ..INSTRUCTIONS
    },
];
