//! A server's command and arguments, with what the command analyser finds in them.

pub(super) use crate::command::{image, is_exact_version};

use crate::command::{analyse_arguments, analyse_launch, analyse_words};
use crate::doc::Node;
use crate::model::{Guard, Launch, Variable, Word};

/// `environment` is what the entry sets. It is only consulted: the launch's `variables` are those of the line itself.
pub(super) fn parse<'d>(command: Node<'d>, arguments: Option<Node<'d>>, environment: &[Variable<'d>]) -> Launch<'d> {
    let given = arguments.iter().flat_map(|list| list.values()).filter(|item| !item.text().is_empty());
    let line = command.values().chain(given).map(Word::whole).collect();
    Launch { line, ..analyse_launch(command, arguments, environment) }
}

/// The server that a guard starts or reaches.
pub(super) fn behind<'d>(guard: &Guard<'d>, environment: Vec<Variable<'d>>) -> Launch<'d> {
    let mut launch = match guard.command.split_first() {
        Some((program, arguments)) => analyse_words(*program, arguments, &environment),
        None => Launch { urls: Vec::from_iter(guard.url().cloned()), ..Launch::default() },
    };
    launch.line = guard.command.iter().copied().filter(|word| !word.text().is_empty()).map(Word::whole).collect();
    launch.variables.extend(environment);
    launch
}

/// Codex merges its configs key by key, so a project may give only the arguments of a server that the user defined.
pub(super) fn without_command(arguments: Node<'_>) -> Launch<'_> {
    analyse_arguments(arguments)
}
