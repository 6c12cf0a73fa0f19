//! The clients that have a managed allow list, and what each list can say.

use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Client {
    ClaudeCode,
    Copilot,
    Codex,
    Gemini,
}

impl Client {
    /// Whether a config of the client with this name is one that the list governs.
    pub fn reads_config_of(self, name: &str) -> bool {
        match self {
            Self::ClaudeCode => name == "Claude Code",
            Self::Copilot => matches!(name, "Copilot" | "Copilot CLI" | "VS Code" | "Dev container"),
            Self::Codex => name == "Codex",
            Self::Gemini => name == "Gemini CLI",
        }
    }

    /// Whether the list has one entry for each name.
    pub fn goes_by_name(self) -> bool {
        matches!(self, Self::Codex | Self::Gemini)
    }

    /// Whether it fills in `${NAME}`.
    pub fn expands_variables(self) -> bool {
        matches!(self, Self::ClaudeCode | Self::Gemini)
    }

    /// Where the list goes, on Linux.
    pub fn file(self) -> &'static str {
        match self {
            Self::ClaudeCode => "/etc/claude-code/managed-settings.json",
            Self::Copilot => "/etc/github-copilot/managed-settings.json",
            Self::Codex => "/etc/codex/requirements.toml",
            Self::Gemini => "/etc/gemini-cli/settings.json",
        }
    }

    /// What no list of this client's can say.
    pub fn limits(self) -> &'static [&'static str] {
        const TOOLS: &str = "which tools a server may offer, or their text; `toolvet guard` holds those";
        const SETTINGS: &str = "a server's variables, headers or working folder, which a user can still change";
        match self {
            Self::ClaudeCode | Self::Codex => &[TOOLS, SETTINGS],
            Self::Copilot => &[TOOLS, SETTINGS, "anything about the built-in servers, which are exempt"],
            Self::Gemini => &["the text of a tool; `toolvet guard` holds that"],
        }
    }
}
