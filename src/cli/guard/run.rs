//! The guard itself.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use crate::cli::gate::{read_baseline, read_policy};
use crate::cli::live::Connection;
use crate::cli::output::{self, WARNING};
use crate::cli::{Failure, Outcome, Verdict, shell};
use toolvet_core::baseline::{Baseline, Reviewed};
use toolvet_core::model::Digest;
use toolvet_core::policy::Policy;
use toolvet_core::secret::{Redactor, Safe};
use toolvet_core::text::{closest, escape, quoted};
use toolvet_live::guard::{self, Approval, Filter, Launch, Log, Options, Withheld};
use toolvet_live::mcp::http::{HttpTransport, Relay};

#[derive(Clone, Copy, ValueEnum)]
enum Mode {
    Enforce,
    Report,
}

#[derive(Clone, Copy, ValueEnum)]
enum Replies {
    Off,
    Warn,
    Block,
}

// The flags that `install` passes on.
#[derive(Args)]
pub struct Behaviour {
    /// The policy whose allow and deny lists also apply
    #[arg(long, value_name = "FILE")]
    pub policy: Option<PathBuf>,

    /// `report` only logs what it would withhold or refuse [default: enforce]
    #[arg(long, value_enum)]
    mode: Option<Mode>,

    /// Scan tool results for prompt injection too [default: off]
    #[arg(long, value_enum, value_name = "ACTION")]
    replies: Option<Replies>,

    /// Append what happens to this file, as redacted JSON lines
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
}

impl Behaviour {
    /// As flags again. `path` gives what to write for a file.
    pub fn words(&self, path: impl Fn(&Path) -> String) -> Vec<String> {
        fn name(value: impl ValueEnum) -> Option<String> {
            value.to_possible_value().map(|value| value.get_name().into())
        }
        let flags = [
            ("--policy", self.policy.as_deref().map(|file| if is_built_in(file) { shown(file) } else { path(file) })),
            ("--mode", self.mode.and_then(name)),
            ("--replies", self.replies.and_then(name)),
            ("--log", self.log.as_deref().map(&path)),
        ];
        flags.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?])).flatten().collect()
    }
}

#[derive(Args)]
pub struct Run {
    /// The reviewed baseline
    #[arg(long, value_name = "FILE", required = true)]
    baseline: Option<PathBuf>,

    /// The server's id in the baseline
    #[arg(long, value_name = "ID", required = true, allow_hyphen_values = true)]
    server: Option<String>,

    #[command(flatten)]
    behaviour: Behaviour,

    /// A remote server, in place of a command. Its stored sign-in is used
    #[arg(long, value_name = "URL", conflicts_with = "command")]
    url: Option<String>,

    /// How the entry was spelt before `guard install`, for `guard uninstall`
    #[arg(long, value_name = "KEY", hide = true)]
    was: Vec<String>,

    /// The server's command and its arguments
    #[arg(last = true, value_name = "COMMAND", required_unless_present = "url")]
    command: Vec<OsString>,

    #[command(flatten)]
    connection: Connection,
}

impl Run {
    pub(super) fn run(self) -> Outcome {
        let (Some(file), Some(id)) = (&self.baseline, &self.server) else {
            return Err(Failure::new("the guard needs --baseline and --server"));
        };
        let words: Vec<String> = self.command.iter().map(|word| word.to_string_lossy().into()).collect();
        let launch = match &self.url {
            Some(url) => Launch::Url(url.clone(), self.connection.web.endpoint("--url", url)?),
            None if self.connection.has_credentials() => {
                return Err(Failure::new("a local server gets its credentials from the environment, not from flags"));
            }
            None => Launch::Command(words.clone()),
        };
        // Nothing is fetched for an address, not even a token, before that address has been checked.
        let filter = self.checked(file, id, &launch, guard::with_given_secrets(Redactor::default(), &words))?;
        match (&launch, self.command.split_first()) {
            (Launch::Url(_, endpoint), _) => {
                let relay = Relay::new(endpoint, &self.connection.access()?).map_err(Failure::new)?;
                let transport = self.connection.transport(HttpTransport::default());
                guard::relay_http(filter, relay, transport).map_err(Failure::new).map(|()| Verdict::Pass)
            }
            (_, Some((program, arguments))) => match guard::relay_process(filter, program, arguments) {
                Ok(code) => std::process::exit(code),
                Err(error) => Err(Failure::new(format!("{}: {error}", program.display()))),
            },
            (_, None) => Err(Failure::new("the guard needs a command after `--`, or --url")),
        }
    }

    /// The filter for a launch that may go ahead. It keeps only digests of the baseline.
    fn checked(&self, file: &Path, id: &str, launch: &Launch, redactor: Redactor) -> Result<Filter, Failure> {
        let Behaviour { policy, mode, replies, log } = &self.behaviour;
        let document = read_baseline(file)?;
        let baseline = Baseline::parse(&document)?;
        let reviewed = baseline.reviewed(id);
        warn_of_gaps(&baseline, &reviewed, id);
        // The policy is in use until the process ends.
        let rules = policy.as_deref().map(read_policy).transpose()?.map(|document| &*Box::leak(Box::new(document)));
        let approval = Approval::new(id, &reviewed, rules.map(Policy::parse).transpose()?.unwrap_or_default());

        let inputs: Vec<PathBuf> = policy.iter().cloned().chain([file.into()]).collect();
        toolvet_fs::check_outputs(log.as_deref().filter(|log| log.is_file()), &inputs)?;
        let log = Log::open(log.as_deref(), id, redactor).map_err(|error| {
            Failure::new(format!("--log: the file cannot be opened: {}", toolvet_fs::describe(&error)))
        })?;
        let copy = copy_of_withheld(&absolute(file), id);
        let options = Options {
            mode: if matches!(mode, Some(Mode::Report)) { guard::Mode::Report } else { guard::Mode::Enforce },
            replies: match replies {
                None | Some(Replies::Off) => guard::Replies::Off,
                Some(Replies::Warn) => guard::Replies::Warn,
                Some(Replies::Block) => guard::Replies::Block,
            },
            review_command: review_command(file, policy.as_deref(), &copy),
        };
        let filter = Filter::new(approval, options, log, Withheld::new(copy, id));
        if filter.admits(launch, &reviewed) { Ok(filter) } else { Err(Failure::new("the server was not started")) }
    }
}

fn warn_of_gaps(baseline: &Baseline, reviewed: &Reviewed, id: &str) {
    let gap = match closest(id, baseline.server_ids()) {
        _ if reviewed.has_catalog() => return,
        _ if !reviewed.is_empty() => format!("no catalog of {}, so none of its tools is approved", quoted(id)),
        Some(meant) => format!("no server {}; did you mean {}?", quoted(id), quoted(meant)),
        None => format!("no server {}", quoted(id)),
    };
    output::complain(WARNING, &[Safe::new(format!("the baseline has {gap}"))]);
}

/// In the user's cache, one for each baseline and server.
fn copy_of_withheld(baseline: &str, id: &str) -> PathBuf {
    let cache = toolvet_fs::user_cache().unwrap_or_else(env::temp_dir);
    cache.join("toolvet").join("withheld").join(format!("{}.json", &Digest::of([baseline, id]).to_string()[..12]))
}

/// It works from any folder.
fn review_command(baseline: &Path, policy: Option<&Path>, copy: &Path) -> String {
    let policy = policy.map(|file| if is_built_in(file) { shown(file) } else { absolute(file) });
    let policy = policy.map_or(String::new(), |file| format!(" --policy {}", for_shell(&file)));
    let (baseline, copy) = (for_shell(&absolute(baseline)), for_shell(&absolute(copy)));
    escape(&format!("toolvet guard review --baseline {baseline}{policy} {copy}")).into()
}

fn for_shell(word: &str) -> String {
    match word.chars().all(|c| c.is_alphanumeric() || "/._-:+@".contains(c)) {
        true => word.into(),
        false if cfg!(windows) => format!("\"{word}\""),
        false => shell::quote(word).into_owned(),
    }
}

fn is_built_in(policy: &Path) -> bool {
    policy.to_str().is_some_and(|name| name.starts_with("builtin:"))
}

fn shown(path: &Path) -> String {
    toolvet_fs::with_slashes(path)
}

pub(super) fn absolute(path: &Path) -> String {
    shown(&std::path::absolute(path).unwrap_or_else(|_| path.into()))
}
