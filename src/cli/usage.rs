//! Help, and what is said of a command line that cannot be parsed.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use clap::Command;
use clap::error::{ContextKind, ContextValue, ErrorKind};

use super::features::Feature;
use super::{Outcome, Verdict, output};
use toolvet_core::secret::Redactor;
use toolvet_core::text::{closest, listed};

/// A flag that people expect, the flag that a command must have for the tip to hold, and the tip.
const EXPECTED_FLAGS: [(&str, &str, &str); 7] = [
    ("--json", "format", "for JSON, use '--format json'"),
    ("--output", "emit", "to write a report to a file, use '--emit FORMAT=FILE'"),
    ("-o", "output", "the flag is '--output'"),
    ("-o", "emit", "to write a report to a file, use '--emit FORMAT=FILE'"),
    ("--baseline", "output", "the file to create is '--output'"),
    ("--url", "emit", "'toolvet inspect --url' scans a remote server"),
    ("--url", "remote-only", "add the server to a config, or use 'toolvet inspect --url URL --save FILE'"),
];
/// These work in any build, and have further flags with the feature `live`.
const COMMANDS_WITH_LIVE_FLAGS: [&str; 3] = ["toolvet baseline ", "toolvet trust check", "toolvet trust list"];

/// Help and version, or a usage error. That quotes the argument at fault, which may be a secret.
pub fn report(mut error: clap::Error, arguments: &[OsString], root: Command) -> Outcome {
    if !error.use_stderr() {
        return output::print(|out| write!(out, "{}", error.render().ansi()));
    }
    improve_tips(&mut error, arguments, root);
    let plain = error.render().to_string();
    let redactor = Redactor::default();
    let lines: String = plain.lines().map(|line| format!("{}\n", redactor.safe(line))).collect();
    let _ = write!(anstream::stderr(), "{}", if lines == plain { error.render().ansi().to_string() } else { lines });
    Ok(Verdict::Incomplete)
}

fn improve_tips(error: &mut clap::Error, arguments: &[OsString], root: Command) {
    let mut root = root.disable_help_subcommand(true);
    root.build();
    let command = arguments.iter().skip(1).fold(&root, |outer, word| outer.find_subcommand(word).unwrap_or(outer));
    let typed = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let tip = match error.kind() {
        ErrorKind::InvalidSubcommand => for_command(&root, &typed(ContextKind::InvalidSubcommand)).or_else(|| {
            let is_nested = command.get_name() != root.get_name();
            let names =
                command.get_subcommands().filter(|it| !it.is_hide_set()).map(|it| format!("'{}'", it.get_name()));
            (is_nested && error.get(ContextKind::SuggestedSubcommand).is_none())
                .then(|| format!("choose {}", listed(names, "or")))
        }),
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
    if !typed.starts_with('-') && has("path") {
        return Some("a file follows '--path'".into());
    }
    // A command that also takes flags of its own, as `guard` does, sees a mistyped subcommand as an argument.
    if let Some(meant) = closest(typed, command.get_subcommands().map(Command::get_name)) {
        return Some(format!("did you mean '{} {meant}'?", command.get_bin_name().unwrap_or_default()));
    }
    let name = command.get_bin_name().unwrap_or_default();
    let reaches_servers = COMMANDS_WITH_LIVE_FLAGS.iter().any(|start| name.starts_with(start));
    let missing = Feature::Live.require("a flag for reaching a server").err().filter(|_| reaches_servers);
    let expected = EXPECTED_FLAGS.iter().find(|(expected, own, _)| *expected == typed && has(own));
    missing.map(|missing| missing.to_string()).or(expected.map(|(.., tip)| (*tip).into()))
}

/// ArgusGate also takes `-config`, as Go programs do.
pub fn with_two_dashes(argument: OsString) -> OsString {
    let name = argument.to_str().and_then(|text| text.strip_prefix('-')).and_then(|flag| flag.split('=').next());
    let is_long = name.is_some_and(|name| {
        let is_short_flags = name.bytes().all(|letter| b"qv".contains(&letter));
        name.len() > 2 && !is_short_flags && name.starts_with(|c: char| c.is_ascii_lowercase()) && !name.contains(' ')
    });
    if is_long { ["-".as_ref(), argument.as_os_str()].into_iter().collect() } else { argument }
}
