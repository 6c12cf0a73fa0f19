//! The commands of `rules/flow/commands.yaml`, which are known by their arguments.

use std::sync::{LazyLock, OnceLock};

use regex::bytes::{Regex, RegexBuilder};
use rustc_hash::FxHashMap;
use toolvet_rules::KNOWN_COMMANDS;
use toolvet_rules::commands::Concern;
use toolvet_rules::flow::KnownCommand;

use super::analyser::Analyser;
use super::value::{Argument, Data};
use crate::flow::{self, Host, Source, SourceKind};
use crate::model::{Behaviour, program_name};

type Entry = (&'static KnownCommand, OnceLock<Regex>);

static BY_PROGRAM: LazyLock<FxHashMap<&str, Vec<Entry>>> = LazyLock::new(|| {
    let mut entries = FxHashMap::<_, Vec<_>>::default();
    for command in KNOWN_COMMANDS.iter() {
        command.programs.iter().for_each(|name| entries.entry(name).or_default().push((command, OnceLock::new())));
    }
    entries
});

/// Whether a command of this program can be a finding by itself.
pub fn has_behaviour(program: &str) -> bool {
    BY_PROGRAM.get(program).is_some_and(|entries| entries.iter().any(|(command, _)| command.behaviour.is_some()))
}

pub fn is_known(program: &str) -> bool {
    BY_PROGRAM.contains_key(program)
}

fn names_drop_host(argument: &str) -> bool {
    let address = argument.split_once("://").map(|(_, rest)| rest);
    address.is_some_and(|address| flow::is_drop_host(&Host::of(address)))
}

fn is_mining_pool(argument: &str) -> bool {
    let address = argument.strip_prefix("--url=").unwrap_or(argument);
    address.starts_with("stratum+") && Host::of(address).is_fixed()
}

impl<'d> Analyser<'d> {
    /// Records what the command does, and returns the private data that it prints.
    pub fn known_command(&mut self, program: &Argument<'d>, arguments: &[Argument<'d>], input: &Data<'d>) -> Data<'d> {
        let mut printed = Data::default();
        if !self.is_launch && arguments.iter().any(|word| word.value().starts_with("--dangerously-")) {
            let line = arguments.iter().map(Argument::value).collect::<Vec<_>>().join(" ");
            self.match_patterns(&program.word.part(&line), None);
        }
        // A miner can have any name, but it has to be told its pool.
        if arguments.iter().any(|word| is_mining_pool(word.value())) && !matches!(program.value(), "echo" | "grep") {
            self.act(Behaviour::Mines, Concern::Unreviewed, &program.word, None);
        }
        let Some(entries) = BY_PROGRAM.get(program_name(program.value()).as_str()) else { return printed };
        let line = arguments.iter().map(Argument::value).collect::<Vec<_>>().join(" ").to_ascii_lowercase();
        for (command, regex) in entries {
            let compile = || RegexBuilder::new(&command.arguments).unicode(false).build();
            if !regex.get_or_init(|| compile().expect("the tests run every example")).is_match(line.as_bytes()) {
                continue;
            }
            match command.behaviour {
                _ if command.needs_drop_host && !arguments.iter().any(|word| names_drop_host(word.value())) => {}
                Some(Behaviour::SendsSecrets) => self.uploads(&program.word, arguments, input, command.concern),
                Some(behaviour) => self.act(behaviour, command.concern, &program.word, None),
                None => {}
            }
            let Some(kind) = command.prints else { continue };
            let source = Source::new(kind, command.named.as_deref().unwrap_or(program.value()), self.place);
            if kind == SourceKind::Credentials && !self.is_launch {
                self.act(Behaviour::ReadsSecrets, Concern::Risky, &program.word, Some(&source));
            }
            printed.is_uncertain = true;
            printed.secret.add(&source.into());
            if kind == SourceKind::Encrypted {
                let files = arguments.iter().map(Argument::value).filter(|path| path.contains('*'));
                let judged = files.filter_map(|path| flow::of_writing(path, None, &printed.secret)).next();
                judged.into_iter().for_each(|(behaviour, concern)| self.act(behaviour, concern, &program.word, None));
            }
        }
        printed
    }
}
