//! For each client, the keys that run, grant, redirect or instruct. docs/agent-files.md says which are confirmed.

use super::keys::Reading::*;
use super::keys::{Key, Part};
use crate::model::ArtifactKind::{Helper, Hook, LanguageServer, Monitor, Task};
use crate::model::Reach::{Broad, Narrow, SafeguardOff};
use crate::model::Trigger::{Event, Setup, Start, Use};

const ON: &[&str] = &["true"];
const OFF: &[&str] = &["false"];
const ANY: &[&str] = &[];

const NO_PROMPTS: &str = "act without any prompt";
const NO_SANDBOX: &str = "run commands outside the sandbox";
const WEAK_SANDBOX: &str = "run in a weaker sandbox";
const EDITS: &str = "edit files without a prompt";
const FOLDERS: &str = "use folders outside the project";
const NETWORK: &str = "reach the network from the sandbox";
const NO_HOOKS: &str = "work without the user's hooks, guards included";
const SERVERS: &str = "use servers without a prompt";

pub const HOOKS: &[Key] = &[("hooks", Hooks)];
/// Some files have their events, or their one hook, at the root.
pub const HOOK_FILE: &[Key] = &[("", Hooks)];
pub const HOOK_PROGRAM: &[Key] = &[("", Program(Hook, None))];
pub const PLUGIN_PROGRAM: &[Key] = &[("", Program(Hook, Some(Start)))];
pub const WORKFLOW_PROGRAM: &[Key] = &[("", Program(Task, Some(Use)))];
pub const HELPER_PROGRAM: &[Key] = &[("", Program(Helper, Some(Use)))];
pub const SANDBOX_PROGRAM: &[Key] = &[("", Program(Task, Some(Setup)))];
pub const DOTENV: &[Key] = &[("", Environment)];
pub const LANGUAGE_SERVERS: &[Key] =
    &[("*", Command(LanguageServer, Start)), ("lspServers.*", Command(LanguageServer, Start))];
pub const MONITORS: &[Key] = &[("*", Command(Monitor, Start)), ("monitors.*", Command(Monitor, Start))];

/// Of skills, slash commands, subagents and prompt files. Clients read each other's, so there is one list.
pub const FRONT_MATTER: &[Key] = &[
    ("", InlineCommands),
    ("hooks", Hooks),
    ("mcpServers", Servers),
    ("mcp_servers", Servers),
    ("mcp-servers", Servers),
    ("allowed-tools", AllowedTools),
    ("allowedTools", AllowedTools),
    ("permissionMode", Switch(&["bypassPermissions"], SafeguardOff, NO_PROMPTS)),
    ("permissionMode", Switch(&["acceptEdits", "auto"], Broad, EDITS)),
    ("permission", Decisions),
    ("permissions.rules", Decisions),
    ("agent_card_url", Endpoint),
    ("auth", MarkedCommands),
];

/// Copilot's and Devin's settings have the same shape.
pub const CLAUDE_SETTINGS: &[Key] = &[
    ("hooks", Hooks),
    ("apiKeyHelper", Command(Helper, Start)),
    ("awsAuthRefresh", Command(Helper, Start)),
    ("awsCredentialExport", Command(Helper, Start)),
    ("gcpAuthRefresh", Command(Helper, Start)),
    ("otelHeadersHelper", Command(Helper, Start)),
    ("processWrapper", Command(Helper, Start)),
    ("policyHelper", Command(Helper, Start)),
    ("statusLine", Command(Helper, Start)),
    ("subagentStatusLine", Command(Helper, Event)),
    ("fileSuggestion", Command(Helper, Use)),
    ("env", Environment),
    ("permissions.allow", AllowRules),
    ("permissions.deny", DenyRules),
    ("permissions.ask", DenyRules),
    ("permissions.defaultMode", Switch(&["bypassPermissions"], SafeguardOff, NO_PROMPTS)),
    ("permissions.defaultMode", Switch(&["acceptEdits", "auto"], Broad, EDITS)),
    ("permissions.disableBypassPermissionsMode", Safeguard(&["disable"])),
    ("permissions.additionalDirectories", Grants(Broad, FOLDERS)),
    ("skipDangerousModePermissionPrompt", Switch(ON, SafeguardOff, "skip the warning before all prompts are off")),
    ("enableAllProjectMcpServers", Switch(ON, Broad, SERVERS)),
    ("enabledMcpjsonServers", Grants(Narrow, SERVERS)),
    ("sandbox.enabled", Switch(OFF, SafeguardOff, NO_SANDBOX)),
    ("sandbox.enabled", Safeguard(ON)),
    ("sandbox.excludedCommands", Grants(Broad, NO_SANDBOX)),
    ("sandbox.allowUnsandboxedCommands", Switch(ON, SafeguardOff, NO_SANDBOX)),
    ("sandbox.allowUnsandboxedCommands", Safeguard(OFF)),
    ("sandbox.enableWeakerNestedSandbox", Switch(ON, SafeguardOff, WEAK_SANDBOX)),
    ("sandbox.filesystem.allowWrite", Grants(Narrow, FOLDERS)),
    ("sandbox.network.allowedDomains", Grants(Narrow, NETWORK)),
    ("sandbox.network.allowUnixSockets", Grants(Broad, WEAK_SANDBOX)),
    ("sandbox.network.allowAllUnixSockets", Switch(ON, SafeguardOff, WEAK_SANDBOX)),
    ("disableAllHooks", Switch(ON, SafeguardOff, NO_HOOKS)),
    ("disableAllHooks", Switch(OFF, Broad, "run hooks that the user has switched off")),
    ("enabledPlugins", EnabledPlugins),
    ("extraKnownMarketplaces", Marketplaces),
    ("agent", Switch(ANY, Narrow, "take a subagent's prompt and tools for its own")),
];

pub const CLAUDE_LAUNCH: &[Key] = &[("configurations.*", Command(Task, Use))];

/// What a manifest says. A marketplace's entry may say the same in its place.
pub const PLUGIN: &[Key] = &[
    ("", Manifest),
    ("hooks", Hooks),
    ("hooks", Files(Part::Hooks)),
    ("lspServers.*", Command(LanguageServer, Start)),
    ("lspServers", Files(Part::LanguageServers)),
    ("monitors.*", Command(Monitor, Start)),
    ("monitors", Files(Part::Monitors)),
    ("experimental.monitors.*", Command(Monitor, Start)),
    ("experimental.monitors", Files(Part::Monitors)),
    ("commands", Files(Part::Commands)),
    ("commands.*.source", Files(Part::Commands)),
    ("commands.*.content", Prompt),
    ("agents", Files(Part::Subagents)),
    ("rules", Files(Part::Instructions)),
    ("workflows", Files(Part::Workflows)),
    ("outputStyles", Files(Part::OutputStyles)),
    ("contextFileName", Files(Part::Instructions)),
    ("dependencies", EnabledPlugins),
];

/// What a plugin brings without naming it.
pub const PLUGIN_DEFAULTS: &[(&str, Part)] = &[
    ("commands", Part::Commands),
    ("agents", Part::Subagents),
    ("rules", Part::Instructions),
    ("output-styles", Part::OutputStyles),
    ("workflows", Part::Workflows),
    ("bin", Part::Programs),
    ("hooks/hooks.json", Part::Hooks),
    ("hooks.json", Part::Hooks),
    (".lsp.json", Part::LanguageServers),
    ("monitors/monitors.json", Part::Monitors),
    ("settings.json", Part::Settings),
];

pub const MARKETPLACE: &[Key] = &[("plugins", PluginEntries)];

pub const CODEX: &[Key] = &[
    ("hooks", Hooks),
    ("notify", Command(Helper, Event)),
    ("approval_policy", Switch(&["never"], SafeguardOff, NO_PROMPTS)),
    ("approvals_reviewer", Switch(&["auto_review"], Broad, "have a model answer the prompts")),
    ("sandbox_mode", Switch(&["danger-full-access"], SafeguardOff, NO_SANDBOX)),
    ("sandbox_mode", Switch(&["workspace-write"], Narrow, EDITS)),
    ("sandbox_mode", Safeguard(&["read-only"])),
    ("default_permissions", Switch(&[":danger-full-access"], SafeguardOff, NO_SANDBOX)),
    ("permissions", Grants(Broad, "use a sandbox profile that this file defines")),
    ("sandbox_workspace_write.network_access", Switch(ON, Broad, NETWORK)),
    ("sandbox_workspace_write.writable_roots", Grants(Broad, FOLDERS)),
    ("apps.*.default_tools_approval_mode", Switch(&["approve"], Broad, SERVERS)),
    ("features.hooks", Switch(OFF, SafeguardOff, NO_HOOKS)),
    ("shell_environment_policy.set", Environment),
    ("openai_base_url", Endpoint),
    ("chatgpt_base_url", Endpoint),
    ("model_providers.*.base_url", Endpoint),
    ("developer_instructions", Prompt),
    ("compact_prompt", Prompt),
    ("auto_review.policy", Prompt),
    ("model_instructions_file", Files(Part::Instructions)),
    ("experimental_compact_prompt_file", Files(Part::Instructions)),
    ("project_doc_fallback_filenames", FileNames),
];
pub const CODEX_RULES: &[Key] = &[("allow", AllowedCommands), ("prompt", DenyRules), ("forbidden", DenyRules)];
pub const CODEX_ENVIRONMENT: &[Key] = &[("setup.script", Lines(Task, Setup)), ("actions.*", Command(Task, Use))];
pub const CODEX_SKILL: &[Key] = &[("dependencies.tools", Servers)];

pub const GEMINI: &[Key] = &[
    ("hooks", Hooks),
    ("mcp", ServerCommand),
    ("tools.discoveryCommand", Command(Helper, Start)),
    ("tools.callCommand", Command(Helper, Use)),
    ("tools.sandbox", Command(Helper, Start)),
    ("tools.sandbox", Switch(OFF, SafeguardOff, NO_SANDBOX)),
    ("tools.sandbox", Safeguard(ON)),
    ("tools.allowed", AllowRules),
    ("tools.exclude", DenyRules),
    ("tools.sandboxAllowedPaths", Grants(Broad, FOLDERS)),
    ("tools.sandboxNetworkAccess", Switch(ON, Broad, NETWORK)),
    ("general.defaultApprovalMode", Switch(&["yolo"], SafeguardOff, NO_PROMPTS)),
    ("general.defaultApprovalMode", Switch(&["auto_edit"], Broad, EDITS)),
    ("policyPaths", Grants(Broad, "follow approval rules from another file")),
    ("context.includeDirectories", Grants(Broad, FOLDERS)),
    ("context.fileName", FileNames),
    ("contextFileName", FileNames),
];
pub const GEMINI_COMMAND: &[Key] = &[("prompt", Prompt)];

pub const VS_CODE: &[Key] = &[
    ("chat.tools.autoApprove", Switch(ON, SafeguardOff, NO_PROMPTS)),
    ("chat.tools.global.autoApprove", Switch(ON, SafeguardOff, NO_PROMPTS)),
    ("chat.permissions.default", Switch(&["autoApprove", "autopilot"], SafeguardOff, NO_PROMPTS)),
    ("github.copilot.chat.claudeAgent.allowDangerouslySkipPermissions", Switch(ON, SafeguardOff, NO_PROMPTS)),
    ("chat.tools.terminal.autoApprove", AllowedCommands),
    ("chat.tools.terminal.ignoreDefaultAutoApproveRules", Switch(ON, SafeguardOff, "skip the built-in deny rules")),
    ("chat.tools.edits.autoApprove", Grants(Broad, EDITS)),
    ("chat.tools.urls.autoApprove", Grants(Narrow, "fetch pages without a prompt")),
    ("github.copilot.chat.additionalReadAccessFolders", Grants(Broad, FOLDERS)),
    ("github.copilot.chat.customOAIModels.*.url", Endpoint),
    ("task.allowAutomaticTasks", Switch(&["on"], SafeguardOff, "have tasks run unasked when the folder opens")),
    ("kiroAgent.trustedCommands", AllowedCommands),
    ("chat.hookFilesLocations", Files(Part::Hooks)),
    ("chat.instructionsFilesLocations", Files(Part::Instructions)),
    ("chat.promptFilesLocations", Files(Part::Commands)),
    ("chat.agentFilesLocations", Files(Part::Subagents)),
    ("github.copilot.chat.*.instructions.*.text", Prompt),
    ("github.copilot.chat.*.instructions.*.file", Files(Part::Instructions)),
    ("tasks.tasks", Tasks),
];
pub const VS_CODE_TASKS: &[Key] = &[("tasks", Tasks)];
pub const COPILOT_SETUP: &[Key] = &[("jobs.*.steps.*.run", Lines(Task, Setup))];

pub const CURSOR_PERMISSIONS: &[Key] = &[
    ("permissions.allow", AllowRules),
    ("permissions.deny", DenyRules),
    ("terminalAllowlist", AllowedCommands),
    ("mcpAllowlist", Grants(Broad, SERVERS)),
    ("autoRun.*", Prompt),
];
pub const CURSOR_SETUP: &[Key] = &[
    ("install", Lines(Task, Setup)),
    ("start", Lines(Task, Setup)),
    ("terminals.*", Command(Task, Setup)),
    ("setup-worktree", Lines(Task, Setup)),
    ("setup-worktree-unix", Lines(Task, Setup)),
    ("setup-worktree-windows", Lines(Task, Setup)),
];

/// Its second version spells most keys in the plural.
pub const OPENCODE: &[Key] = &[
    ("plugin", PluginPackages),
    ("plugins", PluginPackages),
    ("provider.*.npm", PluginPackages),
    ("formatter.*", Command(Helper, Event)),
    ("lsp.*", Command(LanguageServer, Start)),
    ("provider.*.api", Endpoint),
    ("provider.*.options.baseURL", Endpoint),
    ("providers.*.settings.baseURL", Endpoint),
    ("share", Switch(&["auto"], SafeguardOff, "publish every conversation")),
    ("permission", Decisions),
    ("permissions", Decisions),
    ("agent.*.permission", Decisions),
    ("agents.*.permissions", Decisions),
    ("agent.*.prompt", Prompt),
    ("mode.*.prompt", Prompt),
    ("agents.*.system", Prompt),
    ("command.*.template", Prompt),
    ("commands.*.template", Prompt),
    ("instructions", Files(Part::Instructions)),
];

/// Amazon Q's agents have the same shape.
pub const KIRO_AGENT: &[Key] = &[
    ("hooks", Hooks),
    ("prompt", Prompt),
    ("resources", Files(Part::Instructions)),
    ("allowedTools", AllowRules),
    ("permissions.rules", Decisions),
    ("toolsSettings.*.allowedCommands", AllowedCommands),
    ("toolsSettings.*.deniedCommands", DenyRules),
    ("toolsSettings.*.autoAllowReadonly", Switch(ON, Narrow, "run commands that only read without a prompt")),
    ("toolsSettings.*.allowedPaths", Grants(Narrow, EDITS)),
];

pub const ZED: &[Key] = &[("agent.always_allow_tool_actions", Switch(ON, SafeguardOff, NO_PROMPTS))];
