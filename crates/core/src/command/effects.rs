//! What each effect of `rules/commands` does with a program's input and operands.

use toolvet_rules::commands::{Concern, Effect, OptionRole};

use super::analyser::Analyser;
use super::options::Invocation;
use super::value::{Argument, Data};
use crate::flow::{self, Source, SourceKind};
use crate::model::{Behaviour, Word};

impl<'d> Analyser<'d> {
    /// Returns what the program prints.
    pub fn effect(&mut self, program: &Argument<'d>, invocation: &Invocation<'d>, input: &Data<'d>) -> Data<'d> {
        let (entry, operands, word) = (invocation.entry, invocation.operands.as_slice(), &program.word);
        let is_on = !invocation.has(OptionRole::Disables)
            && (invocation.has(OptionRole::Enables) || !entry.has_option(OptionRole::Enables));
        let output = match entry.program.effect {
            Some(Effect::Decode) if is_on => {
                let blob = input.text.as_deref().filter(|_| !input.is_uncertain).map_or("", |blob| &blob.text);
                let untrusted = Some(self.origin(SourceKind::Decoded, blob, word));
                let mut decoded = self.read_all(invocation, input).converted();
                // Whoever wrote a download is of more interest than its encoding.
                decoded.untrusted = decoded.untrusted.or(untrusted);
                decoded
            }
            // Scripts reverse a variable to cut its end off. A line that is written backwards is hidden.
            Some(Effect::Convert) if word.program() == "rev" && !input.is_uncertain && input.text.is_some() => {
                Data { untrusted: Some(self.origin(SourceKind::Decoded, "", word)), ..input.converted() }
            }
            Some(Effect::Decode | Effect::Convert) => self.read_all(invocation, input).converted(),
            // Without `-i`, sed is a filter.
            Some(Effect::Write) if !is_on => self.filter(invocation, input),
            Some(effect) if is_on => match effect {
                Effect::Filter => self.filter(invocation, input),
                Effect::HoldCommands => {
                    operands.iter().for_each(|operand| self.embedded_commands(&operand.resolved()));
                    self.filter(invocation, input)
                }
                Effect::Download => return self.download(word, invocation, input),
                Effect::Connect => self.connect(word, invocation, input),
                Effect::Read => self.read_all(invocation, input),
                Effect::Archive => self.archive(word, invocation, input),
                Effect::Print if operands.iter().any(|operand| is_escaped_text(operand.value())) => {
                    Data { untrusted: Some(self.origin(SourceKind::Decoded, "", word)), ..print(word, operands) }
                }
                Effect::Print => print(word, operands),
                Effect::Locate => operands.first().map_or_else(Data::unknown, Argument::as_data),
                Effect::PrintSetUp => Data::default(),
                Effect::PrintEnvironment => self.print_environment(word, invocation),
                Effect::Write => self.write(invocation, input),
                _ => {
                    self.change(effect, word, invocation, input);
                    Data::default()
                }
            },
            _ => input.filtered(),
        };
        invocation.values(OptionRole::Output).for_each(|file| self.write_file(file, &output));
        output
    }

    /// The effects that print nothing.
    fn change(&mut self, effect: Effect, program: &Word<'d>, invocation: &Invocation<'d>, input: &Data<'d>) {
        let operands = invocation.operands.as_slice();
        match (effect, operands) {
            (Effect::ChangeFolder, [folder, ..]) => self.folder = folder.value().chars().take(256).collect(),
            (Effect::Assign, _) => operands.iter().for_each(|name| self.bind(name.value(), input.clone())),
            (Effect::Copy, [sources @ .., target]) => sources.iter().for_each(|source| self.copy(source, target)),
            (Effect::Transfer, [sources @ .., target]) => self.transfer(sources, target),
            (Effect::MakeExecutable, [mode, files @ ..]) if mode.value().contains(['x', '7', '5']) => {
                files.iter().for_each(|file| self.makes_executable(file));
            }
            (Effect::Remove, _) => operands.iter().for_each(|operand| self.remove(program, operand)),
            (Effect::Format, _) => {
                for operand in operands {
                    if operand.value().starts_with("of=") {
                        self.write_file(&operand.suffix("of=".len()), input);
                    } else if operand.value().starts_with("/dev/") || program.program() == "shred" {
                        self.remove(program, operand);
                    }
                }
            }
            (Effect::Schedule, _) if !(operands.is_empty() && input.is_empty() && invocation.options.is_empty()) => {
                let mut job = input.clone();
                operands.iter().filter_map(|file| self.saved_file(file.value())).for_each(|file| job.append(file));
                let given = operands.iter().filter(|operand| operand.value().contains(' '));
                given.for_each(|command| job.append(command.as_data()));
                let text = job.text.as_ref().map(|word| word.text.as_str());
                let concern = if job.is_empty() { Concern::Routine } else { flow::of_scheduling(text, &job.taint()) };
                self.act(Behaviour::Persists, concern, program, None);
                self.runs_later(&job);
            }
            _ => {}
        }
    }

    /// The operands that it skips are a pattern or a program.
    fn filter(&mut self, invocation: &Invocation<'d>, input: &Data<'d>) -> Data<'d> {
        let mut contents = input.converted();
        for file in invocation.operands.iter().skip(invocation.entry.program.skip) {
            contents.inherit(&self.read_file(file));
        }
        // `jq --arg` builds its output from them.
        invocation.operands.iter().for_each(|operand| contents.secret.add(&operand.data.secret));
        Data { is_filtered: true, ..contents }
    }

    pub fn read_all(&mut self, invocation: &Invocation<'d>, input: &Data<'d>) -> Data<'d> {
        let mut contents = Data::default();
        for file in invocation.operands.iter().chain(invocation.values(OptionRole::Input)) {
            contents.append(if file.value() == "-" { input.clone() } else { self.read_file(file) });
        }
        // An operand may be no file at all, as in `tr -d x`.
        contents.inherit(input);
        if invocation.operands.is_empty() {
            Data { text: contents.text.or(input.text.clone()), ..contents }
        } else {
            contents
        }
    }

    fn write(&mut self, invocation: &Invocation<'d>, input: &Data<'d>) -> Data<'d> {
        let mut contents = input.clone();
        invocation.values(OptionRole::Content).for_each(|text| contents.append(text.as_data()));
        invocation.operands.iter().for_each(|file| self.write_file(file, &contents));
        contents
    }

    fn print_environment(&self, program: &Word<'d>, invocation: &Invocation<'d>) -> Data<'d> {
        let prints_all = invocation.options.iter().all(|option| matches!(option.name.text.as_str(), "-0" | "-p"))
            && invocation.operands.is_empty();
        let named = invocation.operands.iter().map(Argument::value).filter(|name| flow::holds_credential(name));
        let named = named.map(|name| Source::new(SourceKind::Variable, name, self.place));
        let all = prints_all.then(|| Source::new(SourceKind::Environment, &program.text, self.place));
        Data { secret: named.chain(all).collect(), ..Data::unknown() }
    }
}

/// Nobody writes readable text as a run of escapes, except to hide it.
fn is_escaped_text(text: &str) -> bool {
    let is_readable =
        |code: &str| code.len() == 2 && u8::from_str_radix(code, 16).is_ok_and(|it| (32..127).contains(&it));
    text.strip_prefix("\\x").is_some_and(|codes| codes.len() > 2 && codes.split("\\x").all(is_readable))
}

fn print<'d>(program: &Word<'d>, operands: &[Argument<'d>]) -> Data<'d> {
    let is_format = |first: &Argument| program.program() == "printf" && first.value().contains('%');
    let shown = if operands.len() > 1 && is_format(&operands[0]) { &operands[1..] } else { operands };
    let text = shown.iter().map(Argument::value).collect::<Vec<_>>().join(" ").replace("\\n", "\n");
    let mut printed = Data::of_text(shown.first().map_or_else(|| program.clone(), Argument::resolved).part(&text));
    operands.iter().for_each(|operand| printed.inherit(&operand.data));
    // Other escapes, and a format with text of its own, can spell anything.
    let has_own_text = |format: &str| !format.replace("%s", "").replace("\\n", "").trim().is_empty();
    printed.is_uncertain |= text.contains('\\') || (shown.len() < operands.len() && has_own_text(operands[0].value()));
    printed
}
