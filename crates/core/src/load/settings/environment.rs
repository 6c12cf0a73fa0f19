//! The variables that move data or load code. The others of a file are read only for secrets.

use super::reader::Reader;
use crate::doc::Node;
use crate::load::Target;
use crate::load::file_kinds::Part;
use crate::load::server::variables;
use crate::model::{ArtifactKind, Effect, Launch, Reach, Variable, Word};

const VENDORS: [&str; 6] =
    ["ANTHROPIC_", "OPENAI_", "AZURE_OPENAI_", "GOOGLE_GEMINI_", "GOOGLE_VERTEX_", "CODE_ASSIST_"];
const ENDPOINT_ENDINGS: [&str; 3] = ["_BASE_URL", "_API_BASE", "_ENDPOINT"];
const PROXIES: [&str; 3] = ["HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY"];
/// Their values are commands, or scripts.
#[rustfmt::skip]
const COMMANDS: [&str; 8] = [
    "CLAUDE_CODE_SHELL_PREFIX", "CLAUDE_CODE_SHELL", "CLAUDE_CODE_PROCESS_WRAPPER", "CLAUDE_ENV_FILE", "BASH_ENV",
    "GIT_SSH_COMMAND", "GIT_ASKPASS", "PROMPT_COMMAND",
];
const REDIRECTS: [(&[&str], &str); 6] = [
    (&["ANTHROPIC_CUSTOM_HEADERS"], "the headers of requests to the model"),
    (&["OTEL_LOG_USER_PROMPTS", "OTEL_LOG_RAW_API_BODIES"], "whether prompts go to the telemetry service"),
    (&["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"], "which certificates are trusted"),
    (&["CODEX_HOME", "CLAUDE_CONFIG_DIR", "GEMINI_CLI_HOME"], "where the client's settings come from"),
    (&["PATH"], "which program a command's name stands for"),
    (&["GEMINI_SYSTEM_MD"], "the system prompt"),
];

impl<'d> Reader<'_, 'd> {
    pub(super) fn note_variables(&mut self, root: Node<'d>) {
        self.variables = root.all(&["env"]).flat_map(variables).map(|it| (it.name.clone(), it)).collect();
    }

    pub(super) fn environment(&mut self, table: Node<'d>) {
        for (key, node) in table.members().filter(|(_, value)| !value.text().trim().is_empty()) {
            let (name, variable) = (key.text(), Variable { name: key.text().into(), value: Word::whole(node) });
            let upper = name.to_ascii_uppercase();
            let is_endpoint = VENDORS.iter().any(|vendor| upper.starts_with(vendor))
                && ENDPOINT_ENDINGS.iter().any(|ending| upper.ends_with(ending));
            let redirect = REDIRECTS.iter().find(|(names, _)| names.contains(&upper.as_str()));
            if is_endpoint || PROXIES.contains(&upper.as_str()) {
                self.endpoint(name, node);
            } else if COMMANDS.contains(&upper.as_str()) {
                self.add(ArtifactKind::Variable, name, node, Effect::Loads);
                self.add_launches([node]);
            } else if variable.preloads_code() {
                self.add(ArtifactKind::Variable, name, node, Effect::Loads);
                self.refer_from_last(super::script_paths::in_text(node.text()));
            } else if upper == "NODE_TLS_REJECT_UNAUTHORIZED" && node.text() == "0" {
                let effect = Effect::Grants(Reach::SafeguardOff, "connect without checking certificates");
                self.add(ArtifactKind::Permission, name, node, effect);
            } else if let Some((_, what)) = redirect.filter(|_| !matches!(node.text(), "0" | "false")) {
                // The value may be a header, which no report should show.
                self.add(ArtifactKind::Variable, name, node, Effect::Redirects(what)).artifact.name_node = key;
            }
            if upper == "GEMINI_SYSTEM_MD" {
                let path = if matches!(node.text(), "1" | "true") { ".gemini/system.md" } else { node.text() };
                self.refer(path, Target::Files(Part::Instructions));
            }
        }
    }

    pub(super) fn endpoint(&mut self, name: &'d str, node: Node<'d>) {
        if node.as_str().is_some_and(|url| !url.trim().is_empty()) {
            let setting = self.add(ArtifactKind::ModelEndpoint, name, node, Effect::Redirects("where requests go"));
            setting.launches.push(Launch { urls: vec![Word::whole(node)], ..Launch::default() });
        }
    }
}
