//! A server's command and arguments, with what the command analyser finds in them.

pub(super) use crate::command::{image, is_exact_version};

use crate::command::{Facts, analyse_arguments, analyse_launch};
use crate::doc::Node;
use crate::model::{Launch, Variable, Word};

/// `environment` is what the entry sets. It is only consulted: the launch's `variables` are those of the line itself.
pub(super) fn parse<'d>(command: Node<'d>, arguments: Option<Node<'d>>, environment: &[Variable<'d>]) -> Launch<'d> {
    let given = arguments.iter().flat_map(|list| list.values()).filter(|item| !item.text().is_empty());
    let facts = analyse_launch(command, arguments, environment);
    of_facts(command.values().chain(given).map(Word::whole).collect(), facts)
}

/// Codex merges its configs key by key, so a project may give only the arguments of a server that the user defined.
pub(super) fn without_command(arguments: Node<'_>) -> Launch<'_> {
    of_facts(Vec::new(), analyse_arguments(arguments))
}

fn of_facts<'d>(line: Vec<Word<'d>>, facts: Facts<'d>) -> Launch<'d> {
    Launch {
        line,
        urls: Vec::new(),
        steps: facts.steps,
        scripts: facts.scripts,
        inline_code: facts.inline_code,
        packages: facts.packages,
        is_indirect: facts.is_indirect,
        registries: facts.registries,
        container_options: facts.container_options,
        variables: facts.variables,
        bridged_urls: facts.bridged_urls,
        hosts: facts.hosts,
        acts: facts.acts,
        doubts: facts.doubts,
        unresolved: facts.over_limit,
    }
}
