//! Follows one command through wrappers, shells and runners, down to what it starts.

use toolvet_rules::commands::{Concern, Dialect, Effect, Operand, OptionRole};

use super::analyser::{Analyser, Context};
use super::options::{self, Invocation};
use super::specifier::is_remote;
use super::table::entries_for;
use super::value::{Argument, Data};
use crate::flow::file_name;
use crate::model::{Behaviour, DoubtKind, InlineCode};

const STANDARD_INPUT: [&str; 4] = ["-", "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"];

impl<'d> Analyser<'d> {
    /// Runs assignments, a program and its arguments, and returns what the program prints.
    pub fn run(&mut self, mut words: &[Argument<'d>], input: &Data<'d>) -> Data<'d> {
        while let [first, rest @ ..] = words {
            match first.as_assignment() {
                Some((name, value)) => self.assign(name, &value),
                None if first.value().is_empty() => {}
                None if !self.spend(words.iter().map(|word| word.value().len() + 4).sum(), &first.word) => break,
                None => return self.deeper(&first.word, |analyser| analyser.program(first, rest, input)),
            }
            words = rest;
        }
        Data::default()
    }

    /// Runs a command that the step at hand starts.
    pub fn run_within_step(&mut self, words: &[Argument<'d>], input: &Data<'d>) -> Data<'d> {
        self.within(Context { is_within_step: true, ..self.context }, |analyser| analyser.run(words, input))
    }

    fn program(&mut self, program: &Argument<'d>, arguments: &[Argument<'d>], input: &Data<'d>) -> Data<'d> {
        if let Some(output) = self.call(program, arguments, input) {
            return output;
        }
        self.check_name(program, arguments);
        let printed = self.known_command(program, arguments, input);
        let mut output = self.read_arguments(program, arguments, input);
        output.inherit(&printed);
        output
    }

    fn read_arguments(&mut self, program: &Argument<'d>, arguments: &[Argument<'d>], input: &Data<'d>) -> Data<'d> {
        // Its tests and actions are no options, and their order matters.
        if !self.is_launch && file_name(program.value()) == "find" {
            return self.search(program, arguments);
        }
        let Some(readings) = options::read(program.value(), arguments) else {
            self.step(program, arguments);
            if input.untrusted.is_some() && !self.context.is_within_step {
                self.doubt(DoubtKind::VariableScript, &program.word);
            }
            // `wsl` and `cmd` hand such a name to a shell. Reading it may give the same name again, so once is all.
            if self.is_launch && !self.context.is_guess && program.value().contains([' ', ';', '&', '|']) {
                self.guess_script(&program.resolved(), arguments);
            }
            let mut output = self.guess_arguments(program, arguments, input);
            output.inherit(&input.filtered());
            output.inherit(&self.output_of(program.value()));
            return output;
        };
        if readings.is_cut_short {
            self.give_up(&program.word);
        }
        readings.unknown_options.iter().take(1).for_each(|option| self.doubt(DoubtKind::UnknownOption, option));
        if readings.invocations.first().is_some_and(is_step) {
            self.step(program, arguments);
        }
        let mut output = Data::default();
        for invocation in &readings.invocations {
            output.append(self.invoke(program, invocation, input));
        }
        output
    }

    /// Whether the program is one that the text itself downloads or writes, or one that it does not name.
    fn check_name(&mut self, program: &Argument<'d>, arguments: &[Argument<'d>]) {
        let path = program.value();
        if self.runs_untrusted(&program.data) {
            return;
        }
        if let Some(contents) = self.saved_file(path).filter(|_| self.is_launch || path.contains(['/', '\\', '.'])) {
            self.script_from(&contents, Dialect::Posix, &program.word);
        } else if path.contains(['/', '\\']) && entries_for(path).is_empty() {
            self.runs_unpacked();
        }
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        let is_decided = program.variable.as_ref().is_some_and(|range| range.end > path.len() - name.len());
        let is_pattern = name.len() > 2 && (name.contains(['$', '*', '?', '[', '{', '%']) || name.starts_with('!'));
        if is_decided || is_pattern {
            self.doubt(DoubtKind::VariableProgram, &program.word);
        } else if path.starts_with(r"\\") && !path[2..].starts_with(['?', '.']) && !path[2..].starts_with("wsl") {
            self.doubt(DoubtKind::Unread, &program.word);
        }
        // In a script, two variables are often each other's default, and guessing within a guess would never end.
        if self.is_launch || !self.context.is_guess {
            program.alternatives.iter().for_each(|other| self.guess_script(other, arguments));
        }
    }

    fn invoke(&mut self, program: &Argument<'d>, invocation: &Invocation<'d>, input: &Data<'d>) -> Data<'d> {
        let (known, operands) = (invocation.entry.program, invocation.operands.as_slice());
        self.fetch_by_options(invocation);
        if known.operand == Operand::Data {
            return self.effect(program, invocation, input);
        }
        // Such as `ssh -o 'ProxyCommand=…'`.
        for value in invocation.values(OptionRole::Value).filter(|value| value.value().contains(' ')) {
            let command = value.as_assignment().map_or_else(|| value.resolved(), |(_, rest)| rest.resolved());
            self.guess_script(&command, &[]);
        }
        let context = Context {
            is_within_step: self.context.is_within_step || is_step(invocation),
            is_elsewhere: self.context.is_elsewhere || known.effect == Some(Effect::RunRemotely),
            ..self.context
        };
        let (skipped, mut operands) = operands.split_at(known.skip.min(operands.len()));
        let appended;
        match known.effect {
            Some(Effect::RunRemotely) => self.run_remotely(program, skipped.first(), input),
            Some(Effect::PrintEnvironment) if operands.is_empty() && !invocation.has(OptionRole::CommandStart) => {
                return self.effect(program, invocation, input);
            }
            Some(Effect::AppendInput) if operands.is_empty() => return input.clone(),
            Some(Effect::AppendInput) => {
                appended = [operands, &input_as_arguments(input, program)].concat();
                operands = &appended;
            }
            _ => {}
        }
        if known.operand == Operand::Package {
            return self.start_package(invocation, input);
        }
        self.within(context, |analyser| {
            let by_option = analyser.run_options(invocation, operands, input);
            match by_option {
                Some(output) if known.operand != Operand::Address => output,
                _ => analyser.run_operands(program, invocation, operands, input),
            }
        })
    }

    /// Runs the scripts and code that options hold. `None` if there are none.
    pub fn run_options(
        &mut self,
        invocation: &Invocation<'d>,
        operands: &[Argument<'d>],
        input: &Data<'d>,
    ) -> Option<Data<'d>> {
        let dialect = invocation.entry.program.dialect.unwrap_or(Dialect::Posix);
        let mut output = None::<Data>;
        for (role, value) in invocation.options.iter().filter_map(|given| Some((given.role, given.value.as_ref()?))) {
            let printed = match role {
                OptionRole::Script => self.script_in(value, dialect, &[], input),
                OptionRole::CommandStart if value.value().contains(char::is_whitespace) => {
                    self.script_in(value, dialect, operands, input)
                }
                OptionRole::CommandStart => self.run(&[std::slice::from_ref(value), operands].concat(), input),
                OptionRole::Code => self.inline_code(invocation, value, input),
                OptionRole::Encoded => self.encoded_script(value),
                OptionRole::File => self.run_file(invocation, value, operands, input),
                _ => continue,
            };
            output.get_or_insert_default().append(printed);
        }
        output
    }

    fn run_operands(
        &mut self,
        program: &Argument<'d>,
        invocation: &Invocation<'d>,
        operands: &[Argument<'d>],
        input: &Data<'d>,
    ) -> Data<'d> {
        let known = invocation.entry.program;
        let reads_input = |first: &Argument| STANDARD_INPUT.contains(&first.value());
        match (known.operand, operands) {
            (Operand::File, [script, rest @ ..]) if invocation.has(OptionRole::ScriptFollows) => {
                self.shell_command(script, rest, input)
            }
            (Operand::File | Operand::Line, _) if invocation.has(OptionRole::ReadsInput) => {
                self.run_input(program, invocation, input)
            }
            (Operand::File | Operand::Line, []) => self.run_input(program, invocation, input),
            (Operand::File | Operand::Line | Operand::Command, [first, ..]) if reads_input(first) => {
                self.run_input(program, invocation, input)
            }
            (Operand::Line, _) => self.line(operands, known.dialect.unwrap_or(Dialect::Posix), input),

            (Operand::File, [file, rest @ ..]) => self.run_file(invocation, file, rest, input),
            (Operand::Code, [code, ..]) => self.inline_code(invocation, code, input),
            (Operand::Command, [first, rest @ ..]) if known.registry.is_some() && is_remote(first.value()) => {
                self.run_file(invocation, first, rest, input)
            }
            (Operand::Command, _) => self.run(operands, input),
            (Operand::CommandAfterSeparator, _) => {
                let separator = operands.iter().position(|word| word.value() == "--");
                let (own, command) = operands.split_at(separator.map_or(0, |at| at + 1));
                own.iter().filter(|tool| tool.value().contains(':')).for_each(|tool| self.fetch_tool(tool));
                match separator {
                    Some(_) => self.run(command, input),
                    None => self.guess_arguments(program, command, input),
                }
            }
            (Operand::Assignments, _) => {
                let assignments = operands.iter().filter_map(Argument::as_assignment);
                assignments.for_each(|(name, value)| self.assign(name, &value));
                if program.value() == "set" && operands.first().is_some_and(|first| first.as_assignment().is_none()) {
                    self.parameters = [std::slice::from_ref(program), operands].concat();
                }
                Data::default()
            }
            (Operand::Packages, _) => {
                operands.iter().for_each(|operand| drop(self.fetch(invocation, operand)));
                Data::unknown()
            }
            (Operand::Address, _) => self.bridge(invocation, input),
            (Operand::Unknown, _) => {
                self.doubt(DoubtKind::Unread, &program.word);
                self.guess_commands(operands, input)
            }
            _ => Data::unknown(),
        }
    }

    /// `sh -c SCRIPT NAME ARGUMENTS…`
    fn shell_command(&mut self, script: &Argument<'d>, rest: &[Argument<'d>], input: &Data<'d>) -> Data<'d> {
        // Some clients join the words of `sh -c npx notes`, so they count as one command.
        if !rest.is_empty() && !script.word.text.contains([' ', '$']) {
            return self.line(&[std::slice::from_ref(script), rest].concat(), Dialect::Posix, input);
        }
        if rest.is_empty() {
            return self.script_in(script, Dialect::Posix, &[], input);
        }
        let outer = std::mem::replace(&mut self.parameters, rest.to_vec());
        let output = self.script_in(script, Dialect::Posix, &[], input);
        self.parameters = outer;
        output
    }

    fn run_input(&mut self, program: &Argument<'d>, invocation: &Invocation<'d>, input: &Data<'d>) -> Data<'d> {
        let Some(dialect) = invocation.entry.program.dialect else {
            match input.text.as_deref() {
                _ if self.runs_untrusted(input) => {}
                Some(code) => drop(self.inline_code(invocation, &Argument::literal(code.clone()), &Data::default())),
                None if input.is_uncertain => self.doubt(DoubtKind::VariableScript, &program.word),
                None => {}
            }
            return Data::unknown();
        };
        Data { is_from_shell: input.text.is_none(), ..self.script_from(input, dialect, &program.word) }
    }

    fn run_file(
        &mut self,
        invocation: &Invocation<'d>,
        file: &Argument<'d>,
        arguments: &[Argument<'d>],
        input: &Data<'d>,
    ) -> Data<'d> {
        let (known, path) = (invocation.entry.program, file.value());
        let whole = || [std::slice::from_ref(file), arguments].concat();
        // `bash <(curl …)` names a pipe, whose contents are the script.
        let contents = if file.word.text.starts_with("<(") { Some(file.data.clone()) } else { self.saved_file(path) };
        if let Some(contents) = contents.or_else(|| file.data.untrusted.as_ref().map(|_| file.data.clone())) {
            return self.run_input(file, invocation, &contents).converted();
        }
        // In prose the sentence goes on after `| sh`.
        if STANDARD_INPUT.contains(&path)
            || (known.dialect.is_some() && input.untrusted.is_some() && !path.contains('/'))
        {
            return self.run_input(file, invocation, input);
        }
        if is_remote(path) {
            return self.start_remote_script(invocation, file, arguments, input);
        }
        if known.registry.is_some() && file.is_expansion && !super::specifier::is_local(path) {
            self.doubt(DoubtKind::VariablePackage, &file.word);
        }
        // `node …/npx-cli.js`, `node …/mcp-remote/dist/proxy.js`
        let is_bridge = |part: &&str| entries_for(part).iter().any(|entry| entry.program.operand == Operand::Address);
        if let Some(bridge) = path.split(['/', '\\']).take(64).find(is_bridge) {
            return self.run(&[&[Argument::literal(file.word.part(bridge))], arguments].concat(), input);
        }
        if entries_for(path).iter().any(|entry| entry.program.registry.is_some()) {
            return self.run(&whole(), input);
        }
        self.runs_unpacked();
        let mut output = self.guess_commands(arguments, input);
        output.inherit(&input.filtered());
        output.inherit(&self.output_of(path));
        output
    }

    fn encoded_script(&mut self, script: &Argument<'d>) -> Data<'d> {
        self.facts.inline_code.push(InlineCode { word: script.word.clone(), runs_unseen_code: true });
        if script.value().bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(byte)).count() >= 20
        {
            let first_own = self.facts.acts.len();
            self.act(Behaviour::RunsDecoded, Concern::Hostile, &script.word, None);
            self.facts.acts[first_own..].iter_mut().for_each(|act| act.is_in_code = true);
        }
        Data::unknown()
    }
}

/// Whether the program does more than hand over to another, or to a script that is read here.
fn is_step(invocation: &Invocation) -> bool {
    let known = invocation.entry.program;
    let has_script = [OptionRole::Script, OptionRole::CommandStart].into_iter().any(|role| invocation.has(role));
    let hands_over = match known.operand {
        Operand::File => invocation.has(OptionRole::ScriptFollows) || has_script,
        Operand::CommandAfterSeparator => has_script || invocation.operands.iter().any(|word| word.value() == "--"),
        Operand::Assignments => true,
        _ => has_script || (invocation.operands.len() > known.skip && !invocation.has(OptionRole::File)),
    };
    !(known.transparent && hands_over)
}

/// The words that `xargs` adds.
fn input_as_arguments<'d>(input: &Data<'d>, program: &Argument<'d>) -> Vec<Argument<'d>> {
    let argument = |text: &str| Argument {
        data: Data { text: None, ..input.clone() },
        is_expansion: input.text.is_none(),
        variable: input.is_uncertain.then_some(0..text.len()),
        ..Argument::literal(input.text.as_deref().unwrap_or(&program.word).part(text))
    };
    input.text.as_ref().map_or("$input", |word| &word.text).split_whitespace().map(argument).collect()
}
