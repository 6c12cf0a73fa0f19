//! Help, and what is said of a command line that cannot be parsed.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Command, CommandFactory};

use super::{Cli, Outcome, Verdict, output};
use toolvet_core::secret::Redactor;

/// A flag that people expect, the flag that a command must have for the tip to hold, and the tip.
const EXPECTED_FLAGS: [(&str, &str, &str); 6] = [
    ("--json", "format", "for JSON, use '--format json'"),
    ("--output", "emit", "to write a report to a file, use '--emit FORMAT=FILE'"),
    ("-o", "output", "the flag is '--output'"),
    ("-o", "emit", "to write a report to a file, use '--emit FORMAT=FILE'"),
    ("--baseline", "output", "the file to create is '--output'"),
    ("--url", "emit", "'toolvet inspect --url' scans a remote server"),
];

/// Help and version, or a usage error. That quotes the argument at fault, which may be a secret.
pub fn report(mut error: clap::Error, arguments: &[OsString]) -> Outcome {
    if !error.use_stderr() {
        return output::print(|out| write!(out, "{}", error.render().ansi()));
    }
    improve_tips(&mut error, arguments);
    let plain = error.render().to_string();
    let redactor = Redactor::default();
    let lines: String = plain.lines().map(|line| format!("{}\n", redactor.safe(line))).collect();
    let _ = write!(anstream::stderr(), "{}", if lines == plain { error.render().ansi().to_string() } else { lines });
    Ok(Verdict::Incomplete)
}

fn improve_tips(error: &mut clap::Error, arguments: &[OsString]) {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let command = arguments.iter().skip(1).fold(&root, |outer, word| outer.find_subcommand(word).unwrap_or(outer));
    let typed = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let tip = match error.kind() {
        ErrorKind::InvalidSubcommand => for_command(&root, &typed(ContextKind::InvalidSubcommand)),
        ErrorKind::UnknownArgument => for_flag(command, &typed(ContextKind::InvalidArg)),
        _ => return,
    };
    // clap advises putting an unknown flag after `--`, which helps only where a server's arguments go.
    if !command.get_positionals().any(|argument| argument.is_last_set()) {
        error.remove(ContextKind::Suggested);
    }
    if let Some(tip) = tip {
        error.remove(ContextKind::SuggestedSubcommand);
        error.remove(ContextKind::SuggestedArg);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
}

fn for_command(root: &Command, typed: &str) -> Option<String> {
    let owners = root.get_subcommands().filter(|outer| outer.find_subcommand(typed).is_some());
    let meant: Vec<String> = owners.map(|outer| format!("'toolvet {} {typed}'", outer.get_name())).collect();
    if meant.is_empty() {
        return Path::new(typed).exists().then(|| format!("to scan it, use 'toolvet scan {typed}'"));
    }
    Some(format!("did you mean {}?", meant.join(" or ")))
}

fn for_flag(command: &Command, typed: &str) -> Option<String> {
    let has = |name: &str| command.get_arguments().any(|flag| flag.get_long() == Some(name));
    if typed.contains("://") && has("url") {
        return Some("an address follows '--url'".into());
    }
    EXPECTED_FLAGS.iter().find(|(expected, own, _)| *expected == typed && has(own)).map(|(.., tip)| (*tip).into())
}

/// ArgusGate also takes `-config`, as Go programs do.
pub fn with_two_dashes(argument: OsString) -> OsString {
    let name = argument.to_str().and_then(|text| text.strip_prefix('-')).and_then(|flag| flag.split('=').next());
    let is_long = name.is_some_and(|name| {
        name.len() > 2 && name.starts_with(|c: char| c.is_ascii_lowercase()) && !name.contains(' ')
    });
    if is_long { ["-".as_ref(), argument.as_os_str()].into_iter().collect() } else { argument }
}
