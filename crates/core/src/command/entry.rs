//! The way into the analyser for a config's command and arguments.

use toolvet_rules::commands::Dialect;

use super::analyser::{Analyser, MAX_SCRIPT_BYTES};
use super::script::{Source, is_one_program};
use super::syntax::{self, Body};
use super::value::{Argument, Data};
use crate::doc::Node;
use crate::model::{DoubtKind, Launch, Variable, Word, program_name};

/// `command` is a program, a whole line or a list, and `arguments` a list or one text.
///
/// `variables` are those that the entry sets. The facts list only those that the line itself sets.
pub fn analyse_launch<'d>(command: Node<'d>, arguments: Option<Node<'d>>, variables: &[Variable<'d>]) -> Launch<'d> {
    let as_text = arguments.filter(|arguments| !arguments.is_list()).map(Word::whole);
    analyse(command, arguments.iter().flat_map(|list| list.values()), as_text, variables)
}

/// The same for words that are only a part of a list.
pub fn analyse_words<'d>(program: Node<'d>, arguments: &[Node<'d>], variables: &[Variable<'d>]) -> Launch<'d> {
    analyse(program, arguments.iter().copied(), None, variables)
}

fn analyse<'d>(
    command: Node<'d>,
    arguments: impl Iterator<Item = Node<'d>> + Clone,
    as_text: Option<Word<'d>>,
    variables: &[Variable<'d>],
) -> Launch<'d> {
    let given = || arguments.clone();
    let lengths = command.values().chain(given()).map(|word| word.text().len() + 1);
    let bytes = lengths.chain(variables.iter().map(|variable| variable.value.text.len()));
    let mut analyser = Analyser::for_input_of(bytes.sum());
    analyser.is_launch = true;
    for Variable { name, value } in variables {
        let value = analyser.expand_references(value.clone());
        analyser.bind(name, value.as_data());
    }
    analyser.facts.variables = variables.to_vec();

    let rest = match &as_text {
        Some(text) => analyser.split_words(text),
        None => given().map(|item| analyser.expand_references(Word::whole(item))).collect(),
    };
    let (line, no_input) = (Word::whole(command), Data::default());
    if command.is_list() || is_one_program(&line.text, !rest.is_empty()) {
        let start: Vec<_> = command.values().map(|item| analyser.expand_references(Word::whole(item))).collect();
        let words = [start.as_slice(), &rest].concat();
        analyser.run(&words, &no_input);
        analyser.guess_joined(&words);
        // A path with blanks in it is a whole line to a client that splits its command.
        if line.text.contains(' ') {
            analyser.guess_source(&Source::new(line.clone(), dialect_of(&line.text)), &rest);
        }
    } else {
        analyser.script(&Source::new(line.clone(), dialect_of(&line.text)), &rest, &no_input);
    }
    if let Some(text) = as_text.filter(|text| text.text.contains(['|', ';', '&', '>'])) {
        let mut source = Source::new(line, Dialect::Posix);
        source.push(&text.text, text.node);
        analyser.guess_source(&source, &[]);
    }
    // A wrapper may take its command from a variable.
    let names_command = |name: &str| ["CMD", "COMMAND"].iter().any(|end| name.to_ascii_uppercase().ends_with(end));
    for variable in variables.iter().filter(|variable| names_command(&variable.name)) {
        analyser.guess_script(&variable.value, &[]);
    }
    analyser.facts.variables.drain(..variables.len());
    analyser.facts
}

/// Arguments whose program another file names. Any of them may be a package or a script.
pub fn analyse_arguments(arguments: Node<'_>) -> Launch<'_> {
    let mut analyser = Analyser::for_input_of(arguments.values().map(|word| word.text().len() + 1).sum());
    analyser.is_launch = true;
    let words: Vec<_> = match arguments.is_list() {
        true => arguments.items().map(|item| analyser.expand_references(Word::whole(item))).collect(),
        false => analyser.split_words(&Word::whole(arguments)),
    };
    if let Some(first) = words.first() {
        analyser.doubt(DoubtKind::Unread, &first.word);
        analyser.guess_arguments(first, &words, &Data::default());
    }
    analyser.facts
}

/// A config does not say which shell reads a whole line, but its first word can.
fn dialect_of(line: &str) -> Dialect {
    let first = line.split_whitespace().next().unwrap_or_default().trim_matches('"');
    let is_windows_path = first.contains('\\') && (first.contains([':', '%']) || first.contains('.'));
    match program_name(first).as_str() {
        "powershell" | "pwsh" => Dialect::PowerShell,
        "cmd" => Dialect::Cmd,
        _ if is_windows_path => Dialect::Cmd,
        _ => Dialect::Posix,
    }
}

impl<'d> Analyser<'d> {
    fn split_words(&mut self, text: &Word<'d>) -> Vec<Argument<'d>> {
        if text.text.len() > MAX_SCRIPT_BYTES {
            self.give_up(text);
            return Vec::new();
        }
        let (source, mut words) = (Source::new(text.clone(), Dialect::Posix), Vec::new());
        for command in syntax::split(&text.text).commands {
            let Body::Words(tokens) = command.body else { continue };
            words.extend(tokens.iter().flat_map(|token| self.expand(token, &source, &Data::default())));
        }
        words
    }
}
