//! Every command in the manual is run, or its page says that it needs a network.
//!
//! A `console` block is run by `follow_page`, which also compares the output. Any other command, in an
//! `sh` block or between backticks, is run here, unless `(network)` is in its line, row or paragraph.

#![cfg(target_os = "linux")]
#[path = "../common/mod.rs"]
mod common;

mod page;
mod samples;
mod workshop;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use common::*;
use page::{Command, Page};
use workshop::{Workshop, filled_in};

fn commands() -> Vec<Command> {
    let mut seen = BTreeSet::new();
    let all = Page::all().into_iter().flat_map(|page| page.commands());
    all.filter(|command| seen.insert((command.line.clone(), command.is_marked))).collect()
}

/// More than Rust and a shell.
fn needs_tools(command: &Command) -> bool {
    command.line.starts_with("scripts/")
        || command.arguments().is_some_and(|words| ["audit", "capture", "observe"].contains(&words[0]))
}

fn run_unmarked(with_tools: bool) -> usize {
    let mut commands = commands();
    commands.retain(|command| !command.is_marked && needs_tools(command) == with_tools);
    let workshop = Workshop::new();
    let failures: Vec<String> =
        commands.iter().filter_map(|command| Some(format!("{command} {}", workshop.run(command).err()?))).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    commands.len()
}

#[test]
fn every_unmarked_command_runs() {
    assert!(run_unmarked(false) >= 20);
}

#[test]
#[ignore = "needs bubblewrap, strace, Python and jq"]
fn every_unmarked_command_that_needs_other_tools_runs() {
    assert!(run_unmarked(true) >= 3);
}

/// The parser reads a line from the left, and stops with success at `--help`.
#[test]
fn a_command_that_needs_a_network_is_still_spelt_right() {
    let (project, mut checked) = (Project::new(), 0);
    for command in commands().iter().filter(|command| command.is_marked) {
        let Some(words) = command.arguments() else { continue };
        let own: Vec<&str> = words.into_iter().take_while(|word| *word != "--").collect();
        let run = project.run(&format!("{} --help", filled_in(&own.join(" "))));
        assert_eq!(run.code, 0, "{command}\n{run}");
        checked += 1;
    }
    assert!(checked >= 10);
}

#[test]
fn a_commands_help_opens_with_its_summary_from_the_overview() {
    let project = Project::new();
    let help = project.run("--help").stdout;
    let overview = help.split_once("Commands:\n").unwrap().1.split_once("\n\n").unwrap().0;
    assert!(overview.starts_with(" Start here\n  scan "), "{overview}");
    let overview = &overview.lines().filter(|line| line.starts_with("  ")).collect::<Vec<_>>().join("\n");
    let names = overview.lines().filter(|line| !line.starts_with("   ")).map(|line| line.split_whitespace().next());
    let in_one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let opening = |name| in_one_line(project.run(&format!("{name} -h")).stdout.split_once("\n\n").unwrap().0);
    let own: Vec<String> = names.flatten().map(|name| format!("{name} {}", opening(name))).collect();
    assert_eq!(own.join(" "), in_one_line(overview));
}

/// Such as `baseline update --only NAME`, in running text.
#[test]
fn a_command_that_is_only_named_has_the_flags_named_with_it() {
    let project = Project::new();
    let help = project.run("--help").stdout;
    let overview = help.split_once("Options:").unwrap().0;
    let is_command = |word: &str| !word.starts_with('-') && overview.contains(&format!("\n  {word} "));
    let mut checked = 0;
    for page in Page::all() {
        for span in page.spans().filter(|span| span.split_once(' ').is_some_and(|(first, _)| is_command(first))) {
            let names = span.split(' ').take_while(|word| word.bytes().all(|b| b.is_ascii_lowercase()));
            let help = project.run(&format!("help {}", names.collect::<Vec<_>>().join(" ")));
            let mut flags = span.split(' ').filter(|word| word.starts_with("--"));
            let is_right = help.code == 0 && flags.all(|flag| help.stdout.split_whitespace().any(|word| word == flag));
            assert!(is_right, "{}: `{span}`", page.name);
            checked += 1;
        }
    }
    assert!(checked >= 10);
}

#[test]
fn every_console_block_is_followed_by_a_test() {
    let sources = files_under(&Path::new(REPOSITORY).join("tests"));
    let sources = sources.iter().filter(|file| file.extension().is_some_and(|ending| ending == "rs"));
    let tests: String = sources.map(|file| fs::read_to_string(file).unwrap()).collect();
    for page in Page::all() {
        let has_block = page.blocks("console").next().is_some();
        assert_eq!(has_block, tests.contains(&format!("follow_page({:?},", page.name)), "{}", page.name);
    }
}

#[test]
fn a_command_that_would_fail_is_noticed() {
    let text = "Run `toolvet scan --absent` or\n`cargo test`.\n\n```sh\ntoolvet scan \\\n  absent.json\n\
        toolvet inspect --url https://mcp.example.com\ncurl https://example.com # (network)\n```\n";
    let (workshop, commands) = (Workshop::new(), Page::new("page.md", text).commands());
    assert_eq!(
        commands.iter().map(|command| command.is_marked).collect::<Vec<_>>(),
        [false, false, true, false, false]
    );
    assert!(commands.iter().all(|command| command.is_marked || workshop.run(command).is_err()));
}
