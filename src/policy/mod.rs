//! What a team allows, and what it has waived.

use serde::Serialize;

use crate::finding::Threshold;
use crate::secret::Safe;

#[derive(Default, Serialize)]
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
