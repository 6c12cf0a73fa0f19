//! A policy in numbers, as the JSON report gives it.

use serde::Serialize;

use super::{Policy, Scope};
use crate::finding::Threshold;
use crate::secret::Safe;

#[derive(Serialize)]
pub struct PolicySummary {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Safe>,
    pub version: &'static str,
    pub fail_on: Threshold,
    pub allow_unknown_tools: bool,
    pub allow_unknown_prompts: bool,
    pub allow_unknown_resources: bool,
    pub denied_tools: usize,
    pub denied_prompts: usize,
    pub denied_keywords: usize,
    pub denied_paths: usize,
    pub allowed_paths: usize,
    pub denied_resource_uris: usize,
    pub allowed_resource_uris: usize,
    pub suppressions: usize,
    pub server_rules: usize,
}

impl Policy<'_> {
    pub fn summary(&self, fail_on: Threshold) -> PolicySummary {
        let allows_unknown = |written: Option<bool>, entries: fn(&Scope) -> usize| {
            let mut scopes = self.servers.iter().map(|entry| &entry.scope).chain([&self.global]);
            written.unwrap_or(self.is_argusgate || scopes.all(|scope| entries(scope) == 0))
        };
        PolicySummary {
            path: self.artifact.as_ref().map(|artifact| Safe::new(artifact.node.document().name())),
            version: self.version.name(),
            fail_on,
            allow_unknown_tools: allows_unknown(self.allow_unknown_tools, |scope| scope.tools.allow.len()),
            allow_unknown_prompts: allows_unknown(self.allow_unknown_prompts, |scope| scope.prompts.allow.len()),
            allow_unknown_resources: allows_unknown(self.allow_unknown_resources, |scope| scope.uris.allow.len()),
            denied_tools: self.global.tools.deny.len(),
            denied_prompts: self.global.prompts.deny.len(),
            denied_keywords: self.keywords.as_ref().map_or(0, |(_, keywords)| keywords.len()),
            denied_paths: self.paths.deny.len(),
            allowed_paths: self.paths.allow.len(),
            denied_resource_uris: self.global.uris.deny.len(),
            allowed_resource_uris: self.global.uris.allow.len(),
            suppressions: self.suppressions.len(),
            server_rules: self.servers.len(),
        }
    }
}
