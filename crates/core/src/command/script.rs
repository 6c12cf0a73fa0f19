//! Goes through a script's commands, and follows data along their pipes and redirections.

use std::rc::Rc;

use toolvet_rules::commands::Dialect;

use super::analyser::{Analyser, Context, Function, MAX_SCRIPT_BYTES};
use super::syntax::{self, Body, Command, Redirect, RedirectKind, Script};
use super::value::{Argument, Data};
use crate::doc::Node;
use crate::flow::{Place, SourceKind};
use crate::model::{DoubtKind, Word};

const MAX_OPEN_GROUPS: usize = 64;
/// In a script with more, a call is followed only if its arguments could matter.
const MAX_FUNCTIONS_ALWAYS_FOLLOWED: usize = 12;

/// Shell text, which may have been joined from several values of a config.
pub struct Source<'d> {
    /// All of the text, placed at its first value.
    pub whole: Word<'d>,
    /// Where each later value starts in it.
    later: Vec<(usize, Node<'d>)>,
    pub dialect: Dialect,
    /// Where it stands in the text that the caller gave, if it is part of that.
    pub offset: usize,
    /// It was cut out of other text, from a program's name on.
    pub is_fragment: bool,
}

impl<'d> Source<'d> {
    pub fn new(whole: Word<'d>, dialect: Dialect) -> Self {
        Self { whole, later: Vec::new(), dialect, offset: 0, is_fragment: false }
    }

    pub fn push(&mut self, text: &str, node: Node<'d>) {
        self.later.push((self.whole.text.len() + 1, node));
        self.whole.text.extend([" ", text]);
    }

    pub fn word_at(&self, start: usize, text: String) -> Word<'d> {
        let before = self.later.partition_point(|(from, _)| *from <= start).checked_sub(1);
        Word { text, expanded: None, node: before.map_or(self.whole.node, |index| self.later[index].1) }
    }
}

impl<'d> Analyser<'d> {
    /// `trailing` words continue the script's last command.
    pub fn script(&mut self, source: &Source<'d>, trailing: &[Argument<'d>], input: &Data<'d>) -> Data<'d> {
        let whole = &source.whole;
        if whole.text.len() > MAX_SCRIPT_BYTES {
            self.give_up(whole);
            return Data::unknown();
        }
        // Parsing costs many times what copying does.
        if !self.spend(4 * whole.text.len() + 16, whole) {
            return Data::unknown();
        }
        let script = self.parsed(source);
        if script.is_too_deep {
            self.give_up(whole);
        } else if script.has_error {
            self.doubt(DoubtKind::Syntax, whole);
        }
        if self.is_launch && !self.context.is_guess {
            self.facts.scripts.push(whole.clone());
        }
        if source.dialect == Dialect::PowerShell && self.depth > 0 {
            self.match_patterns(whole, None);
        }
        let context = Context { is_within_step: false, is_within_search: false, ..self.context };
        self.within(context, |analyser| {
            let mut output = analyser.commands(&script.commands, source, trailing, input);
            if !matches!(script.commands.last(), Some(Command { body: Body::Words(_), .. })) {
                output.append(analyser.run(trailing, input));
            }
            output
        })
    }

    fn parsed(&mut self, source: &Source<'d>) -> Rc<Script> {
        let (text, dialect) = (source.whole.text.as_str(), source.dialect);
        if self.is_launch {
            return Rc::new(syntax::parse(text, dialect));
        }
        if let Some(known) = self.scripts.get(text).filter(|_| dialect == Dialect::Posix) {
            return Rc::clone(known);
        }
        // Most guesses are sentences, whose faults the grammar is slow to recover from.
        let as_guess = || self.context.is_guess.then(|| syntax::parse_quickly(text, dialect, true))?;
        let quick = syntax::parse_quickly(text, dialect, source.is_fragment).or_else(as_guess);
        let is_kept = dialect == Dialect::Posix && (quick.is_none() || text.starts_with('{'));
        let script = Rc::new(quick.unwrap_or_else(|| syntax::parse(text, dialect)));
        if is_kept {
            self.scripts.insert(text.into(), Rc::clone(&script));
        }
        script
    }

    /// Runs an argument as shell text.
    pub fn script_in(
        &mut self,
        script: &Argument<'d>,
        dialect: Dialect,
        trailing: &[Argument<'d>],
        input: &Data<'d>,
    ) -> Data<'d> {
        if self.runs_untrusted(&script.data) && script.is_expansion {
            return Data::unknown();
        }
        let mut texts = Vec::new();
        if script.is_expansion {
            if script.variable.is_some() {
                self.doubt(DoubtKind::VariableScript, &script.word);
            }
            texts.extend(script.data.text.iter().chain(&script.alternatives).map(|text| Word::clone(text)));
        } else {
            // As written, the text shows what variables decide. Filled in, it may hold more commands.
            let operators = |text: &str| text.matches([';', '|', '&', '\n', '(', '`', '>']).count();
            texts.push(script.word.part(&script.word.text));
            let outside_references = script.word.text.split("${").enumerate().map(|(index, piece)| {
                operators(piece.split_once('}').filter(|_| index > 0).map_or(piece, |(_, after)| after))
            });
            let has_more = script.word.expanded.is_some() && operators(script.value()) > outside_references.sum();
            texts.extend(has_more.then(|| script.resolved()));
        }
        let mut output = Data::default();
        for text in texts {
            output.append(self.script(&Source::new(text, dialect), trailing, input));
        }
        output
    }

    /// Runs what a pipe or a file holds as shell text.
    pub fn script_from(&mut self, code: &Data<'d>, dialect: Dialect, reader: &Word<'d>) -> Data<'d> {
        if !self.runs_untrusted(code) && code.is_uncertain {
            self.doubt(DoubtKind::VariableScript, reader);
        }
        let Some(text) = code.text.as_deref() else { return Data::unknown() };
        self.script(&Source::new(text.clone(), dialect), &[], &Data::default())
    }

    /// Runs words that a shell joins with blanks and reads anew, as `eval` and `cmd /c` do.
    pub fn line(&mut self, words: &[Argument<'d>], dialect: Dialect, input: &Data<'d>) -> Data<'d> {
        let is_cmd = dialect == Dialect::Cmd;
        let [first, rest @ ..] = words else { return Data::default() };
        let has_blank = |text: &str| text.contains(char::is_whitespace);
        let is_program = !has_blank(first.value()) || (is_cmd && is_one_program(first.value(), !rest.is_empty()));
        let is_plain = |word: &Argument| {
            let (text, is_json) = (word.value(), word.value().starts_with(['{', '[']));
            let has_escape = text.contains(if dialect == Dialect::Posix { '\\' } else { '^' });
            !(text.contains(['&', '|', '<', '>', '(', ';', '\n', '`'])
                || has_escape
                || (text.contains(['"', '\'']) && !is_json)
                || (has_blank(text) && !is_cmd))
        };
        if is_program && words.iter().all(is_plain) && !(first.is_expansion && rest.is_empty()) {
            return self.run(words, input);
        }
        if rest.is_empty() && !(is_program && has_blank(first.value())) {
            return self.script_in(first, dialect, &[], input);
        }
        self.runs_untrusted(&first.data);
        // Whoever starts `cmd` puts quotes around an argument that holds a blank.
        let quoted = |text: &str| if is_cmd && has_blank(text) { format!("\"{text}\"") } else { text.into() };
        let text_of = |word: &'_ Argument| match word.is_expansion && word.value().contains([';', '|', '&', '\n']) {
            true => word.value().to_owned(),
            false => word.word.text.clone(),
        };
        let start = if is_program { quoted(&text_of(first)) } else { text_of(first) };
        let mut source = Source::new(first.word.part(&start), dialect);
        rest.iter().for_each(|word| source.push(&quoted(&text_of(word)), word.word.node));
        self.script(&source, &[], input)
    }

    fn commands(
        &mut self,
        commands: &[Command],
        source: &Source<'d>,
        trailing: &[Argument<'d>],
        input: &Data<'d>,
    ) -> Data<'d> {
        let (mut output, mut last) = (Data::default(), Data::default());
        for (index, command) in commands.iter().enumerate() {
            if self.depth == self.placed_depth {
                self.place = self.place_of(&command.span, source);
            }
            let mut piped = std::mem::take(&mut last);
            if !command.is_piped {
                output.append(std::mem::replace(&mut piped, input.clone()));
            }
            let trailing = if index + 1 == commands.len() { trailing } else { &[] };
            last = self.command(command, source, trailing, piped);
            if !self.spend(last.text.as_ref().map_or(0, |text| text.text.len()), &source.whole) {
                break;
            }
        }
        output.append(last);
        output
    }

    fn command(
        &mut self,
        command: &Command,
        source: &Source<'d>,
        trailing: &[Argument<'d>],
        mut input: Data<'d>,
    ) -> Data<'d> {
        let mut targets = Vec::new();
        // `> >(command)` is a pipe, which has nothing to carry yet.
        let is_pipe =
            |redirect: &&Redirect| redirect.target.parts.first().is_some_and(|it| it.written().starts_with(">("));
        for Redirect { kind, target } in command.redirects.iter().filter(|redirect| !is_pipe(redirect)) {
            targets.push((*kind, self.expand_one(target, source, &input)));
        }
        let mut is_on_socket = false;
        for (kind, target) in &targets {
            let opens_socket = ["/dev/tcp/", "/dev/udp/"].iter().any(|start| target.value().starts_with(start));
            if opens_socket {
                let host = target.value().split('/').nth(3).unwrap_or_default();
                self.socket = Some(self.origin(SourceKind::Socket, host, &target.word));
            }
            let is_descriptor = target.value().parse::<u8>().is_ok_and(|number| number > 2);
            let socket = self.socket.clone().filter(|_| opens_socket || is_descriptor);
            is_on_socket |= socket.is_some();
            match (kind, socket) {
                (RedirectKind::Text, _) => input = target.as_data(),
                (RedirectKind::Input, Some(socket)) => {
                    input = Data { untrusted: Some(socket), ..Data::unknown() };
                }
                (RedirectKind::Input, None) if target.value() != "/dev/null" => input = self.read_file(target),
                _ => {}
            }
        }
        let steps = self.facts.steps.len();
        let mut output = self.body(&command.body, source, trailing, &input);
        self.add_to_last_step(steps, &targets);
        for pipe in command.redirects.iter().filter(is_pipe) {
            self.expand_one(&pipe.target, source, &output);
        }
        if let Some(socket) = self.socket.clone().filter(|_| is_on_socket) {
            self.send(&output, &socket.source.name, &socket.word);
        }
        let is_file = |target: &Argument| target.value().parse::<u8>().is_err() && !target.value().starts_with("/dev/");
        for (_, target) in targets.iter().filter(|(kind, _)| *kind == RedirectKind::Output) {
            self.write_file(target, &output);
            if is_file(target) {
                // The redirection may be of errors alone, so what is dangerous also flows on.
                output = Data { text: None, ..output };
            }
        }
        output
    }

    fn body(&mut self, body: &Body, source: &Source<'d>, trailing: &[Argument<'d>], input: &Data<'d>) -> Data<'d> {
        match body {
            Body::Words(tokens) => {
                let mut words: Vec<_> = tokens.iter().flat_map(|token| self.expand(token, source, input)).collect();
                words.extend_from_slice(trailing);
                self.run(&words, input)
            }
            Body::Value { variable, tokens } => {
                let values: Vec<_> = tokens.iter().map(|token| self.expand_one(token, source, input)).collect();
                let mut output = Data::default();
                match variable {
                    Some(name) => values.iter().for_each(|value| self.bind(name, value.as_data())),
                    // An expression is not evaluated, and may hold a command: `$item in npx notes`.
                    None if source.dialect == Dialect::PowerShell => {
                        output = self.guess_commands(values.get(1..).unwrap_or_default(), input);
                        values.iter().for_each(|value| output.append(value.as_data()));
                    }
                    None => {}
                }
                output
            }
            Body::Group(_) | Body::Function { .. } if self.open_groups >= MAX_OPEN_GROUPS => {
                self.give_up(&source.whole);
                Data::unknown()
            }
            Body::Group(commands) => self.group(commands, source, input),
            // It is read where it stands too, since a trap or another file may call it.
            Body::Function { name, body, commands } => {
                let output = self.group(commands, source, input);
                if self.is_launch {
                    return output;
                }
                let place = (self.depth == self.placed_depth).then(|| self.place_of(body, source));
                let body = source.whole.part(source.whole.text.get(body.clone()).unwrap_or_default());
                self.functions.insert(name.clone(), Rc::new(Function { body, place, output }));
                Data::default()
            }
        }
    }

    fn group(&mut self, commands: &[Command], source: &Source<'d>, input: &Data<'d>) -> Data<'d> {
        let (place, folder) = (self.place, self.folder.clone());
        self.open_groups += 1;
        let output = self.commands(commands, source, &[], input);
        self.open_groups -= 1;
        self.place = place;
        if !self.is_launch {
            self.folder = folder;
        }
        output
    }

    fn place_of(&self, span: &std::ops::Range<usize>, source: &Source<'d>) -> Place {
        Place::new(self.place.file, source.offset + span.start..source.offset + span.end)
    }

    /// Reads a function again with the arguments of one call. `None` if the text defines no such function.
    pub fn call(&mut self, name: &Argument<'d>, arguments: &[Argument<'d>], input: &Data<'d>) -> Option<Data<'d>> {
        // It is taken out while it runs, which ends a recursion and lets `curl() { command curl …; }` reach the program.
        let (key, function) = self.functions.remove_entry(name.value())?;
        let mut given = [input].into_iter().chain(arguments.iter().map(|argument| &argument.data));
        let matters = given.any(|data| data.untrusted.is_some() || !data.secret.is_empty())
            || arguments.iter().any(|argument| argument.value().contains('/') && !argument.value().contains(' '))
            || self.functions.len() < MAX_FUNCTIONS_ALWAYS_FOLLOWED;
        let mut output = function.output.converted();
        if matters && self.can_add_detail() {
            let parameters = std::mem::replace(&mut self.parameters, [std::slice::from_ref(name), arguments].concat());
            let (place, placed_depth, folder) = (self.place, self.placed_depth, self.folder.clone());
            let mut source = Source::new(function.body.clone(), Dialect::Posix);
            if let Some(body) = function.place {
                (self.place, self.placed_depth, source.offset) = (body, self.depth, body.start);
            }
            output = self.script(&source, &[], input);
            (self.parameters, self.place, self.placed_depth, self.folder) = (parameters, place, placed_depth, folder);
        }
        self.functions.insert(key, function);
        Some(output)
    }

    /// A step lists the files that it is redirected to among its arguments, as it is written.
    fn add_to_last_step(&mut self, first_new: usize, targets: &[(RedirectKind, Argument<'d>)]) {
        let Some(step) = self.facts.steps[first_new..].last_mut() else { return };
        for (kind, target) in targets {
            step.arguments.push(target.word.part(if *kind == RedirectKind::Output { ">" } else { "<" }));
            step.arguments.extend((*kind != RedirectKind::Text).then(|| target.word.clone()));
        }
    }
}

/// Whether a command is one path, perhaps with blanks in it, and not a whole line.
pub fn is_one_program(command: &str, has_arguments: bool) -> bool {
    let is_path = command.split(' ').next().is_some_and(|first| first.contains(['/', '\\']));
    let ends_like_program =
        [".exe", ".cmd", ".bat"].iter().any(|ending| command.to_ascii_lowercase().ends_with(ending));
    let has_operator = command.contains(['|', ';', '`', '\n']) || command.contains("$(") || command.contains("&&");
    let has_options = command.contains(" -") || command.contains('"');
    let has_blank = command.contains(char::is_whitespace) || command.contains("IFS");
    !has_operator && (!has_blank || (is_path && !has_options && (has_arguments || ends_like_program)))
}
