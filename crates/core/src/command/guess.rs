//! A program that is not in the table may be a wrapper, so its arguments are tried as commands.

use toolvet_rules::commands::{Dialect, Effect, Operand};

use super::analyser::{Analyser, Context};
use super::options::starts_command;
use super::script::Source;
use super::table::{Entry, entries_for};
use super::value::{Argument, Data};
use crate::model::{DoubtKind, Registry, Word};

const OPERATORS: [&str; 7] = ["&&", "||", "|", ";", "&", ">>", ">&"];

impl<'d> Analyser<'d> {
    /// For a program that may also be a runner, with `notes@1.2.3` or `notes==1.2` among its arguments.
    pub fn guess_arguments(
        &mut self,
        program: &Argument<'d>,
        arguments: &[Argument<'d>],
        input: &Data<'d>,
    ) -> Data<'d> {
        let known = self.facts.packages.len();
        let output = self.guess_commands(arguments, input);
        if self.is_launch && !self.context.is_guess && self.facts.packages.len() == known {
            self.guessing(&program.word, |analyser| {
                for (registry, word) in
                    arguments.iter().filter_map(|word| Some((registry_by_shape(word.value())?, word)))
                {
                    analyser.fetch_from(registry, word);
                }
                Data::default()
            });
        }
        output
    }

    pub fn guess_commands(&mut self, arguments: &[Argument<'d>], input: &Data<'d>) -> Data<'d> {
        let mut output = Data::unknown();
        if self.context.is_within_search {
            return output;
        }
        // In a script, `curl … | count python` is far more often a filter than a wrapper.
        let no_input = Data::default();
        let input = if self.is_launch { input } else { &no_input };
        for (index, word) in arguments.iter().enumerate() {
            let text = word.value();
            // A wrapper is left out: the command behind it is tried in its turn.
            if entries_for(text).iter().any(is_worth_trying) && !text.contains("://") && text != "." {
                let context = Context { is_within_search: true, ..self.context };
                let run = |analyser: &mut Self| analyser.run(&arguments[index..], input);
                let guess = |analyser: &mut Self| analyser.guessing(&word.word, run);
                // Only a shell's output matters here: `--format cat` must not make the program a reader.
                output.is_from_shell |= self.within(context, guess).is_from_shell && index + 1 < arguments.len();
            } else if text.contains(char::is_whitespace) {
                let value = text.strip_prefix('-').and_then(|option| option.split_once('=')).map_or(text, |it| it.1);
                self.guess_script(&word.resolved().part(value), &[]);
            }
        }
        output
    }

    /// Tries a text as a command line, if it starts like one.
    pub fn guess_script(&mut self, text: &Word<'d>, trailing: &[Argument<'d>]) {
        let mut words = text.text.split([' ', '\t', '\n', ';', '|', '&', '(']).filter(|word| !word.is_empty());
        // A substitution of unknown output has been followed already, and here it only stands for that output.
        if text.text.starts_with("$(") || text.text.starts_with('`') {
            return;
        }
        let is_known = |word: &str| !entries_for(word).is_empty();
        let has_operator = text.text.contains([';', '|', '&', '\n']);
        if words.by_ref().find(|word| !word.contains('=')).is_some_and(is_known)
            || (has_operator && words.any(is_known))
        {
            let source = Source::new(text.clone(), Dialect::Posix);
            self.guess_source(&source, trailing);
        }
    }

    pub fn guess_source(&mut self, source: &Source<'d>, trailing: &[Argument<'d>]) {
        let script = |analyser: &mut Self| analyser.script(source, trailing, &Data::default());
        self.guessing(&source.whole, |analyser| analyser.deeper(&source.whole, script));
    }

    /// Deno and Bun fetch what their code imports as `npm:NAME`.
    pub fn guess_imports(&mut self, code: &Word<'d>) {
        self.guessing(code, |analyser| {
            for import in
                code.text.split(['"', '\'', '`']).filter(|text| text.starts_with("npm:") || text.starts_with("jsr:"))
            {
                analyser.fetch_from(Registry::Npm, &Argument::literal(code.part(import)));
            }
            Data::default()
        });
    }

    /// Some clients join the command and its arguments and hand them to a shell, above all on Windows.
    pub fn guess_joined(&mut self, words: &[Argument<'d>]) {
        let is_operator = |word: &Argument| {
            let after = word.value().rsplit_once(['&', '|', ';']).map(|(_, after)| after);
            OPERATORS.contains(&word.value())
                || word.value().contains("/dev/tcp/")
                || after.is_some_and(|after| !word.value().contains(' ') && starts_command(after))
        };
        let is_substitution = |word: &Argument| word.value().starts_with("$(") || word.value().starts_with('`');
        if let [first, rest @ ..] = words
            && self.facts.scripts.is_empty()
            && rest.iter().any(|word| is_operator(word) || is_substitution(word))
        {
            let mut source = Source::new(first.word.part(&first.word.text), Dialect::Posix);
            rest.iter().for_each(|word| source.push(&word.word.text, word.word.node));
            self.guess_source(&source, &[]);
        }
    }

    /// Does `work` as a guess. If that turns up a package or a server, it is unknown whether they are started.
    fn guessing(&mut self, at: &Word<'d>, work: impl FnOnce(&mut Self) -> Data<'d>) -> Data<'d> {
        let found = |analyser: &Self| analyser.facts.packages.len() + analyser.facts.bridged_urls.len();
        let before = found(self);
        let output = self.within(Context { is_guess: true, is_within_step: true, ..self.context }, work);
        if found(self) > before {
            self.facts.is_indirect = true;
            self.doubt(DoubtKind::UnknownWrapper, at);
        }
        output
    }
}

fn is_worth_trying(entry: &Entry) -> bool {
    let program = entry.program;
    match program.operand {
        Operand::Command | Operand::CommandAfterSeparator | Operand::Assignments => program.registry.is_some(),
        Operand::Data => {
            matches!(program.effect, Some(Effect::Download | Effect::Connect | Effect::Write | Effect::Remove))
        }
        _ => true,
    }
}

fn registry_by_shape(word: &str) -> Option<Registry> {
    let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c)) && !name.is_empty();
    if let Some((name, version)) = word.split_once("==") {
        return (is_name(name) && version.starts_with(|c: char| c.is_ascii_digit())).then_some(Registry::PyPi);
    }
    let (name, version) = word.rsplit_once('@')?;
    let name = name.strip_prefix('@').map_or(name.into(), |scoped| scoped.replacen('/', "-", 1));
    let is_version = version == "latest" || semver::Version::parse(version).is_ok();
    (is_name(&name) && !name.starts_with('-') && is_version).then_some(Registry::Npm)
}
