//! What a text is for, which decides the rules that apply to it.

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

    /// Whether it is sentences for a model to read.
    pub fn is_prose(self) -> bool {
        matches!(self, Self::Metadata | Self::Instructions)
    }
}
