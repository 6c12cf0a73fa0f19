//! What a text is for, which decides the rules that apply to it.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// A model reads it, and it should only describe: a tool's description, a schema.
    Metadata,
    /// It is meant to give the model orders: a skill's prose.
    Instructions,
    /// A client runs it: a server's command and arguments.
    Command,
    /// A script, or any other file that is not prose.
    Code,
    /// A client uses it, and no model sees it: a variable, a header, a URL.
    Setting,
}

impl Role {
    pub const ALL: [Self; 5] = [Self::Metadata, Self::Instructions, Self::Command, Self::Code, Self::Setting];

    pub fn name(self) -> &'static str {
        ["metadata", "instructions", "command", "code", "setting"][self as usize]
    }

    /// Whether a client uses the text as it is written, so that nothing in it is an example.
    pub fn is_configuration(self) -> bool {
        matches!(self, Self::Command | Self::Setting)
    }

    /// Whether it may quote what it warns against, or show it as an example.
    pub fn can_quote(self) -> bool {
        matches!(self, Self::Instructions | Self::Code)
    }

    /// Whether it is sentences for a model to read.
    pub fn is_prose(self) -> bool {
        matches!(self, Self::Metadata | Self::Instructions)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("expected metadata, instructions, command, code or setting")]
pub struct UnknownRole;

impl FromStr for Role {
    type Err = UnknownRole;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|role| role.name().eq_ignore_ascii_case(name)).ok_or(UnknownRole)
    }
}
