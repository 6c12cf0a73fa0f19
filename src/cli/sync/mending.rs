//! The one command that is likeliest to mend a server's failure. It never gives up the sandbox.

use super::flags::{DEFAULT_FOLDER, Sync};
use super::job::{Job, Reference};
use crate::cli::shell::CommandLine;
use toolvet_core::flow::{Ownership, ownership};
use toolvet_live::mcp::{Error, Fault};
use toolvet_live::sandbox::Engine;
use toolvet_live::target::Kind;

/// What a cause may advise, and what is then added to the command.
const ADVISED: [(&str, &str); 6] = [
    ("--allow-loopback-http", "--allow-loopback-http"),
    ("--ca-cert", "--ca-cert FILE"),
    ("--fetch-timeout", "--fetch-timeout 30m"),
    ("--max-memory", "--max-memory 8192"),
    ("--protocol", "--protocol 2026-07-28"),
    ("--timeout", "--timeout 2m"),
];

#[derive(Clone)]
pub struct Unlisted {
    /// It is redacted.
    pub cause: String,
    pub command: String,
}

impl Unlisted {
    pub fn new(cause: String, command: CommandLine) -> Self {
        Self { cause: toolvet_core::secret::Safe::new(cause).to_string(), command: command.to_string() }
    }
}

impl Sync {
    /// This run once more, for one server. The value of `--env NAME=VALUE` is left out.
    pub(super) fn again(&self, job: &Job) -> CommandLine {
        let line = self.selection.repeated(CommandLine::new("toolvet sync"), "").values("--server", [&job.target.id]);
        let line = line.flag("--check", self.check).values("--policy", &self.policy);
        let line = line.values("--catalogs", Some(&self.catalogs).filter(|it| it.as_os_str() != DEFAULT_FOLDER));
        let line = line.values("--env", job.options.variables.iter().map(|(name, _)| name));
        match job.target.kind {
            Kind::Remote(_) => self.with_web(
                line.values("--token-env", &job.credentials.token).values("--header-env", &job.credentials.headers),
            ),
            _ => line
                .values("--mount", &job.options.mounts)
                .values("--fixtures-dir", &self.sandbox.fixtures_dir)
                .values("--engine", job.options.engine.map(Engine::name))
                .flag("--no-sandbox", self.sandbox.no_sandbox),
        }
    }

    fn with_web(&self, line: CommandLine) -> CommandLine {
        line.values("--ca-cert", &self.web.ca_cert).flag("--allow-loopback-http", self.web.allow_loopback_http)
    }

    pub(super) fn mend(&self, job: &Job, cause: String) -> Unlisted {
        let after =
            |words: &str| cause.split_once(words).map(|(_, rest)| rest.split([';', ',']).next().unwrap_or(rest));
        let mut missing: Vec<&String> = unsent(job).filter(|it| it.header.is_none()).map(|it| &it.variable).collect();
        missing.sort();
        missing.dedup();
        let advised = ADVISED.iter().find(|(flag, _)| cause.contains(flag));
        // What follows "it said" is the server's own, and must not choose a folder or a package.
        let is_ours = !cause.contains("it said: ");
        let again = self.again(job);
        let command = match (after("Install the package "), after("allow it with --mount "), advised) {
            (Some(package), ..) if is_ours => CommandLine::new("sudo apt-get install").values("", [package]),
            (_, Some(path), _) if is_ours => again.values("--mount", [path]),
            (.., Some((_, added))) => again.flag(added, true),
            _ if !missing.is_empty() => again.values("--env", missing),
            _ => again.flag("-vv", true),
        };
        Unlisted::new(cause.replace("; use --url", "; name it with --env"), command)
    }

    pub(super) fn mend_remote(&self, job: &Job, error: &Error) -> Unlisted {
        let config = job.target.place.as_ref().map(|(file, _)| file.as_str());
        let login = CommandLine::new("toolvet login").values("--config", config).values("--server", [&job.target.id]);
        let (login, cause) = (self.with_web(login), error.to_string());
        let code = match &error.fault {
            Fault::Status { code: code @ (401 | 403), .. } if job.credentials.is_empty() => code,
            Fault::Status { code, .. } if finds_no_endpoint(error) => {
                let cause = format!("HTTP {code}: no MCP server answers there; check the `type` and the address");
                return Unlisted::new(cause, self.again(job).flag("-vv", true));
            }
            _ => match cause.split_once("; run `toolvet login") {
                Some((cause, _)) => return Unlisted::new(cause.into(), login),
                None => return self.mend(job, cause),
            },
        };
        let add = |line: CommandLine, (header, variable): (&String, &String)| match header
            .eq_ignore_ascii_case("authorization")
        {
            true => line.values("--token-env", [variable]),
            false => line.values("--header-env", [format!("{header}={variable}")]),
        };
        let headers: Vec<_> = unsent(job).filter_map(|it| Some((it.header.as_ref()?, &it.variable))).collect();
        match headers.is_empty() {
            true => Unlisted::new(format!("HTTP {code}: it wants a sign-in, or a token with --token-env"), login),
            false => Unlisted::new(
                format!("HTTP {code}: the headers in a config are sent only when you name their variables"),
                headers.into_iter().fold(self.again(job), add),
            ),
        }
    }

    /// Its entry cannot be run as it is written, so the user must say what it holds.
    pub(super) fn mend_unsupported(&self, job: &Job, cause: String) -> Unlisted {
        let capture = CommandLine::new("toolvet capture TARGET").values("--server-id", [&job.target.id]);
        Unlisted::new(cause, capture)
    }
}

/// How a server answers that has no endpoint for this transport at this address.
pub fn finds_no_endpoint(error: &Error) -> bool {
    matches!(error.fault, Fault::Status { code: 400 | 404 | 405, .. })
}

/// No command is offered that would send one vendor's credential to another.
fn unsent(job: &Job) -> impl Iterator<Item = &Reference> {
    let is_foreign = |it: &Reference| match &job.target.kind {
        Kind::Remote(address) => ownership(&it.variable, address) == Ownership::Foreign,
        _ => false,
    };
    job.references.iter().filter(move |it| !it.is_given && !is_foreign(it))
}
