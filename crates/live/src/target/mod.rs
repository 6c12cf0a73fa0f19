//! The server that a command names: a command, a path, a package, or a server that a file describes.

mod config;
mod local;
mod mcpr;

use std::path::Path;

pub use config::{Choice, choices, from_config, unknown_server};
pub use local::{Local, MAX_TASKS, Options, Watch, credentials};
use serde_json::json;

use crate::inspect::{Identity, Resolved};
use crate::sandbox::{Line, Program, Wanted};
use toolvet_core::doc::{Document, Position, Problem};
use toolvet_core::load::{self, Origin, Source};
use toolvet_core::model::{Digest, launch_digests};
use toolvet_core::secret::{Safe, redacted};

pub struct Target {
    pub id: String,
    /// Its launch line or package, redacted.
    pub reference: String,
    pub launch_digest: Digest,
    /// Its entry in a file.
    pub place: Option<(Safe, Position)>,
    pub kind: Kind,
}

pub enum Kind {
    Local(Box<Line>),
    Remote(String),
    /// It cannot be run, for this reason.
    Unsupported(String),
    /// It is left out on purpose.
    Skipped(&'static str),
}

/// What the command line adds to every target.
pub struct Given<'g> {
    /// What follows `--`.
    pub arguments: &'g [String],
    /// The only variables that a file may expand.
    pub variables: &'g [(String, String)],
}

impl Target {
    pub fn named(name: &str, given: &Given) -> Result<Self, Problem> {
        let (path, problem) = (Path::new(name), |cause: String| Problem::new(name, cause));
        if name.starts_with("https://") || name.starts_with("http://") {
            return Ok(Self::at(name));
        }
        if let Some(wanted) = Wanted::parse(name) {
            let wanted = wanted.map_err(problem)?;
            let id = last_part(&wanted.name).into();
            let line = Line { package: Some(wanted), words: given.arguments.into(), ..Line::default() };
            return Ok(Self::of_line(id, &[&[name.into()], given.arguments].concat(), Kind::Local(line.into())));
        }
        match path.extension().and_then(|ending| ending.to_str()) {
            Some("mcpr") => mcpr::read(path, given),
            Some("json" | "jsonc" | "yaml" | "yml" | "toml") => Err(problem("name a config with --config".into())),
            _ if !path.exists() => Err(problem(
                "no such file or folder; a package is npm/NAME, pypi/NAME or github/OWNER/NAME, and a command needs --command".into(),
            )),
            _ => {
                let words = [Program::words_for(path).map_err(problem)?, given.arguments.into()].concat();
                let shown = [&[name.into()], given.arguments].concat();
                Ok(Self::of_line(id_of(&words), &shown, Kind::Local(Line { words, ..Line::default() }.into())))
            }
        }
    }

    /// Its address is shown without the query, which may hold a credential.
    pub fn at(url: &str) -> Self {
        let host =
            url::Url::parse(url).ok().and_then(|url| Some(url.host_str()?.to_owned())).unwrap_or("remote".into());
        let reference = Safe::new(url.split(['?', '#']).next().unwrap_or_default()).to_string();
        Self { reference, ..Self::of_line(host, &[url.into()], Kind::Remote(url.into())) }
    }

    pub fn of_command(command: &str, given: &Given) -> Result<Self, Problem> {
        let words = split(command).map_err(|cause| Problem::new("--command", cause))?;
        Self::of_words([words, given.arguments.into()].concat(), Line::default())
            .map_err(|cause| Problem::new("--command", cause))
    }

    /// `resolved` is the package that was fetched to run it.
    pub fn identity(&self, resolved: Option<&Resolved>) -> Identity {
        Identity {
            id: self.id.clone(),
            server_ref: self.reference.clone(),
            launch_digest: self.launch_digest,
            package: resolved.cloned(),
        }
    }

    /// Read as a config's entry would be, so that `npx` and `docker` are known in the same way.
    fn of_words(words: Vec<String>, line: Line) -> Result<Self, String> {
        let entry = json!({ "mcpServers": { "server": { "command": words } } });
        let document =
            Document::parse("command.json", entry.to_string().into()).map_err(|problem| problem.cause.to_string())?;
        let source = [Source { document, origin: Origin::Named, client: None, is_mcp_file: true }];
        let loaded = load::load(&source);
        let launch = loaded.inventory.servers.first().and_then(|server| server.launches.first());
        let kind = config::kind_of(
            launch.ok_or("the command is empty")?,
            Line { words: words.clone(), ..line },
            &str::to_owned,
        );
        let id = match &kind {
            Kind::Local(line) => {
                line.package.as_ref().map_or_else(|| id_of(&line.words), |wanted| last_part(&wanted.name).into())
            }
            _ => id_of(&words),
        };
        Ok(Self::of_line(id, &words, kind))
    }

    fn of_line(id: String, words: &[String], kind: Kind) -> Self {
        let launch_digest = launch_digests(words.iter().map(String::as_str))[0];
        Self { id, reference: redacted(words), launch_digest, place: None, kind }
    }
}

fn last_part(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// The script's name, or its folder's where that says nothing.
fn id_of(words: &[String]) -> String {
    const VAGUE: [&str; 9] = ["index", "main", "server", "cli", "dist", "build", "src", "bin", "lib"];
    let module = words.windows(2).find(|pair| pair[0] == "-m").map(|pair| &pair[1]);
    let script = words.get(1).filter(|word| Path::new(word).extension().is_some() && Path::new(word).is_file());
    let path = Path::new(module.or(script).or(words.first()).map_or("", String::as_str));
    let mut names = path.ancestors().filter_map(|part| part.file_stem()?.to_str());
    let first = names.clone().next();
    names.find(|name| !VAGUE.contains(name)).or(first).unwrap_or("server").into()
}

/// At spaces, with quotes honoured. No shell is involved.
fn split(command: &str) -> Result<Vec<String>, &'static str> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut chars = command.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\\' if quote != Some('\'') && matches!(chars.peek(), Some('"' | '\'' | ' ')) => {
                word.get_or_insert_default().extend(chars.next())
            }
            _ if quote == Some(c) => quote = None,
            '"' | '\'' if quote.is_none() => (quote, _) = (Some(c), word.get_or_insert_default()),
            _ if quote.is_none() && c.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    match quote {
        Some(_) => Err("a quote is not closed"),
        None if words.is_empty() => Err("the command is empty"),
        None => Ok(words),
    }
}

/// Fills in `${NAME}`, `${env:NAME}`, `${env.NAME}` and `${NAME:-default}`. Any other variable stays as written.
fn expand(text: &str, variables: &[(String, String)]) -> String {
    let mut parts = text.split("${");
    let mut out = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let filled = part.split_once('}').and_then(|(inside, after)| {
            let (name, default) =
                inside.split_once(":-").map_or((inside, None), |(name, default)| (name, Some(default)));
            let name = name.strip_prefix("env:").or(name.strip_prefix("env.")).unwrap_or(name);
            let value = variables.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.as_str());
            Some([value.or(default)?, after])
        });
        out.extend(filled.unwrap_or(["${", part]));
    }
    out
}
