//! The server that the guard was told to start or to reach.

use serde_json::json;

use toolvet_core::model::endpoint::Endpoint;
use toolvet_core::secret::{Context, in_context, redacted};

pub enum Launch {
    Command(Vec<String>),
    /// With the address as it was given, which is how a config has it.
    Url(String, Endpoint),
}

impl Launch {
    /// A client's config that holds this server alone. `shown` gives what to write for each word.
    pub(super) fn as_config(&self, id: &str, shown: impl Fn(&str, Context) -> String) -> String {
        let entry = match self {
            Self::Url(url, _) => json!({ "url": shown(url, Context { label: None, is_setting: true }) }),
            Self::Command(words) => {
                match &in_context(words).map(|(word, context)| shown(word, context)).collect::<Vec<_>>()[..] {
                    [command, arguments @ ..] if !arguments.is_empty() => {
                        json!({ "command": command, "args": arguments })
                    }
                    words => json!({ "command": words.first() }),
                }
            }
        };
        format!("{:#}\n", json!({ "mcpServers": { id: entry } }))
    }

    /// As a catalog's `server_ref` has it.
    pub(super) fn reference(&self) -> String {
        match self {
            Self::Command(words) => redacted(words),
            Self::Url(_, endpoint) => endpoint.to_string(),
        }
    }
}
