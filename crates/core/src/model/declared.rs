//! What a server's manifests and README say about it. These are claims, and none is checked here.

use serde::Serialize;

use crate::secret::Safe;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Name,
    Version,
    /// `stdio`, `streamable-http` or `sse`.
    Transport,
    Install,
    /// A script that a package manager runs by itself, as `postinstall: node setup.js`.
    InstallScript,
    /// The name of an environment variable or a setting.
    Variable,
    /// The same, or a header's name, where it holds a secret.
    Credential,
    /// A host that it says it reaches or is served from. It may start with `*.`.
    Host,
    Permission,
}

impl Topic {
    pub fn label(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Version => "version",
            Self::Transport => "transport",
            Self::Install => "install",
            Self::InstallScript => "install scripts",
            Self::Variable => "variables",
            Self::Credential => "credentials",
            Self::Host => "hosts",
            Self::Permission => "permissions",
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Fact {
    pub topic: Topic,
    pub value: Safe,
    /// Only where a manifest says so: a README's examples do not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub required: Option<bool>,
    pub file: Safe,
    pub line: usize,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Declared {
    pub folder: Safe,
    /// By topic. Each value is given once, from the most formal file that states it.
    pub facts: Vec<Fact>,
}
