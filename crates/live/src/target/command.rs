//! A server that is given as a command line.

use serde_json::json;

use super::error::CommandError;
use super::words::{id_of, last_part, split};
use super::{Given, Kind, Target, config};
use crate::sandbox::LaunchLine;
use toolvet_core::doc::{Document, Problem};
use toolvet_core::load::{self, Origin, ParsedFile};

impl Target {
    pub fn of_command(command: &str, given: &Given) -> Result<Self, Problem> {
        let words = split(command).map_err(|cause| Problem::new("--command", cause.to_string()))?;
        Self::of_words([words, given.arguments.into()].concat(), LaunchLine::default())
            .map_err(|cause| Problem::new("--command", cause.to_string()))
    }

    /// Read as a config's entry would be, so that `npx` and `docker` are known in the same way.
    pub(super) fn of_words(words: Vec<String>, line: LaunchLine) -> Result<Self, CommandError> {
        let entry = json!({ "mcpServers": { "server": { "command": words } } });
        let document = Document::parse("command.json", entry.to_string().into())
            .map_err(|problem| CommandError::Unreadable(problem.cause))?;
        let source = [ParsedFile { is_mcp_file: true, ..ParsedFile::new(document, Origin::Named) }];
        let loaded = load::load(&source);
        let launch = loaded.inventory.servers.first().and_then(|server| server.launches.first());
        let kind = config::kind_of(
            launch.ok_or(CommandError::Empty)?,
            LaunchLine { words: words.clone(), ..line },
            &str::to_owned,
        );
        let id = match &kind {
            Kind::Local(line) => {
                let name =
                    line.package.as_ref().map(|it| &it.name).or(line.image.as_ref().map(|it| &it.reference.name));
                name.map_or_else(|| id_of(&line.words), |name| last_part(name).into())
            }
            _ => id_of(&words),
        };
        Ok(Self::of_line(id, &words, kind))
    }
}
