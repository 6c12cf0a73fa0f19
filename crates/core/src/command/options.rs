//! Divides a known program's arguments into options and operands.

use toolvet_rules::commands::{Dialect, Effect, Operand, OptionRole, OptionStyle};

use super::table::{Entry, entries_for};
use super::value::Argument;
use crate::model::Word;

/// Each unknown option adds one reading of the line.
const MAX_READINGS: usize = 16;

#[derive(Clone)]
pub struct Given<'d> {
    pub name: Word<'d>,
    pub role: OptionRole,
    pub value: Option<Argument<'d>>,
}

/// One way to read a command line.
#[derive(Clone)]
pub struct Invocation<'d> {
    pub entry: &'static Entry,
    pub options: Vec<Given<'d>>,
    pub operands: Vec<Argument<'d>>,
}

impl<'d> Invocation<'d> {
    pub fn has(&self, role: OptionRole) -> bool {
        self.options.iter().any(|option| option.role == role)
    }

    pub fn values(&self, role: OptionRole) -> impl Iterator<Item = &Argument<'d>> {
        self.options.iter().filter(move |option| option.role == role).filter_map(|option| option.value.as_ref())
    }
}

pub struct Readings<'d> {
    /// An unknown option may or may not take the next word, so there can be several. Never empty.
    pub invocations: Vec<Invocation<'d>>,
    pub unknown_options: Vec<Word<'d>>,
    pub is_cut_short: bool,
}

/// `None` for a program, or a subcommand, that is not in the table.
pub fn read<'d>(program: &str, arguments: &[Argument<'d>]) -> Option<Readings<'d>> {
    let is_named = |entry: &&Entry| {
        entry.subcommands.iter().all(|name| arguments.iter().any(|word| word.value().eq_ignore_ascii_case(name)))
    };
    entries_for(program).iter().filter(is_named).find_map(|entry| {
        let readings = Readings { invocations: Vec::new(), unknown_options: Vec::new(), is_cut_short: false };
        Reader { entry, rest: arguments, options: Vec::new(), readings, follows_unknown: false }.read()
    })
}

struct Reader<'a, 'd> {
    entry: &'static Entry,
    rest: &'a [Argument<'d>],
    options: Vec<Given<'d>>,
    readings: Readings<'d>,
    /// The next word may be the value of an unknown option.
    follows_unknown: bool,
}

impl<'d> Reader<'_, 'd> {
    fn read(mut self) -> Option<Readings<'d>> {
        let program = self.entry.program;
        let (mut subcommands, mut operands) = (self.entry.subcommands.as_slice(), Vec::new());
        let mixes = matches!(program.operand, Operand::Data | Operand::Packages | Operand::Address | Operand::Unknown)
            || program.operand == Operand::CommandAfterSeparator;
        while let [word, rest @ ..] = self.rest {
            let (here, follows_unknown) = (self.rest, std::mem::take(&mut self.follows_unknown));
            self.rest = rest;
            if subcommands.first().is_some_and(|name| word.value().eq_ignore_ascii_case(name)) {
                subcommands = &subcommands[1..];
            } else if word.value() == "--" {
                let is_kept = matches!(program.operand, Operand::CommandAfterSeparator | Operand::Address);
                if subcommands.is_empty() {
                    self.rest = if is_kept { here } else { rest };
                    break;
                }
            } else if self.is_option(word.value()) {
                if !self.option(word, &mut operands) {
                    break;
                }
            } else if !subcommands.is_empty() {
                follows_unknown.then_some(())?;
            } else if matches!(program.operand, Operand::Address | Operand::CommandAfterSeparator)
                && starts_command(word.value())
            {
                self.rest = here;
                break;
            } else if mixes || operands.len() < program.skip {
                operands.push(word.clone());
            } else if program.registry.is_some() && (follows_unknown || may_vanish(word)) {
                self.add_reading(here);
            } else {
                self.rest = here;
                self.read_later_options();
                break;
            }
        }
        operands.extend_from_slice(self.rest);
        self.readings.invocations.push(Invocation { entry: self.entry, options: self.options, operands });
        subcommands.is_empty().then_some(self.readings)
    }

    fn add_reading(&mut self, operands: &[Argument<'d>]) {
        self.readings.is_cut_short |= self.readings.invocations.len() == MAX_READINGS;
        if !self.readings.is_cut_short {
            let (entry, options) = (self.entry, self.options.clone());
            self.readings.invocations.push(Invocation { entry, options, operands: operands.to_vec() });
        }
    }

    /// `npm exec notes --package other` fetches `other`. Unlike `npx`, npm reads options up to `--`.
    fn read_later_options(&mut self) {
        if !self.entry.program.reads_later_options {
            return;
        }
        let (operands, known, unknown) = (self.rest, self.options.len(), self.readings.unknown_options.len());
        while let [word, rest @ ..] = self.rest
            && word.value() != "--"
        {
            self.rest = rest;
            if word.value().starts_with("--") {
                self.option(word, &mut Vec::new());
            }
        }
        // The author may have meant them for the server, so the operand counts as a package too.
        let later = self.options[known..].iter_mut().filter(|option| option.role == OptionRole::Package);
        later.for_each(|option| option.role = OptionRole::ExtraPackages);
        self.readings.unknown_options.truncate(unknown);
        self.rest = operands;
    }

    fn is_option(&self, word: &str) -> bool {
        let program = self.entry.program;
        let is_path = || word[1..].contains('/') && program.dialect != Some(Dialect::Cmd);
        match word.as_bytes() {
            [b'-', _, ..] => true,
            [b'-'] => program.effect == Some(Effect::PrintEnvironment),
            [b'+', _, ..] => program.dialect == Some(Dialect::Posix),
            [b'/', _, ..] => program.style == OptionStyle::Windows && !is_path(),
            _ => false,
        }
    }

    /// False if no option can follow this one.
    fn option(&mut self, word: &Argument<'d>, operands: &mut Vec<Argument<'d>>) -> bool {
        let (text, program) = (word.value(), self.entry.program);
        if program.dialect == Some(Dialect::Cmd) {
            // `cmd` needs no blank around its options: `/d/cnpx`.
            let lower = text.to_ascii_lowercase();
            let Some(at) = ["/c", "/k", "/r"].iter().filter_map(|option| lower.find(option)).min() else { return true };
            operands.extend(Some(word.suffix(text.len() - text[at + 2..].trim_start().len())));
            operands.retain(|operand| !operand.value().is_empty());
            return false;
        }
        // A list of arguments sometimes holds `--name value` as one item.
        let dividers: &[char] = if program.style == OptionStyle::Windows { &[':', ' '] } else { &['=', ' '] };
        let name = text.split(dividers).next().unwrap_or(text);
        let attached = (name.len() < text.len()).then_some(name.len() + 1);
        match self.role_of(name, word) {
            // `-y notes` as one item works where a client joins the arguments for a shell.
            Some(OptionRole::Switch) if program.operand == Operand::Package && text[name.len()..].starts_with(' ') => {
                self.readings.unknown_options.push(word.word.clone());
                self.take(word, name, OptionRole::Switch, None);
                let packages = text.split_whitespace().filter(|part| !part.starts_with('-')).take(MAX_READINGS);
                self.options.extend(packages.map(|part| Given {
                    name: word.word.part(part),
                    role: OptionRole::ExtraPackages,
                    value: Some(Argument::literal(word.word.part(part))),
                }));
            }
            Some(role) => self.take(word, name, role, attached),
            None if !name.starts_with("--") && program.style != OptionStyle::Windows => self.letters(word),
            None => self.unknown(word, name, attached.is_none()),
        }
        let last = self.options.last().map(|option| option.role);
        let starts_script = last == Some(OptionRole::ScriptFollows) && program.style == OptionStyle::Windows;
        let starts_other = last == Some(OptionRole::CommandStart) && program.operand != Operand::Package;
        !(starts_script || starts_other || last == Some(OptionRole::File))
    }

    fn role_of(&mut self, name: &str, word: &Argument<'d>) -> Option<OptionRole> {
        let (entry, bare) = (self.entry, name.trim_start_matches(['-', '/']));
        let completed = |start: &str| {
            entry
                .roles()
                .iter()
                .filter(|(known, _)| known.starts_with(start))
                .map(|(_, role)| *role)
                .collect::<Vec<_>>()
        };
        match entry.program.style {
            OptionStyle::Posix => entry.role(name),
            OptionStyle::Windows => {
                let name = format!("-{}", bare.to_ascii_lowercase());
                entry.role(&name).or_else(|| completed(&name).into_iter().min())
            }
            OptionStyle::Npm if bare.ends_with(":registry") => Some(OptionRole::Registry),
            OptionStyle::Npm => {
                let (long, short) = (format!("--{bare}"), format!("-{bare}"));
                [name, &long, &short].into_iter().find_map(|name| entry.role(name)).or_else(|| {
                    let [role] = completed(&long)[..] else { return None };
                    self.readings.unknown_options.push(word.word.clone());
                    Some(role).filter(|role| *role > OptionRole::Value)
                })
            }
        }
        .or_else(|| {
            (name.starts_with("--no-") && entry.role(&name.replace("--no-", "--")).is_some())
                .then_some(OptionRole::Switch)
        })
    }

    /// Letters run together, and the last may have a value: `-itv/a:/b`.
    fn letters(&mut self, word: &Argument<'d>) {
        let text = word.value();
        for (at, letter) in text.char_indices().skip(1).take(32) {
            let (name, end) = (format!("-{letter}"), at + letter.len_utf8());
            match self.entry.role(&name) {
                Some(role) if role.takes_value() => {
                    let value = text[end..].trim_start_matches(['=', ' ']);
                    return self.take(word, &name, role, (end < text.len()).then_some(text.len() - value.len()));
                }
                Some(role) => self.options.push(Given { name: word.word.part(&name), role, value: None }),
                None if letter == '=' => return,
                None if self.entry.program.registry.is_some() => return self.unknown(word, text, !text.contains('=')),
                None => {}
            }
        }
    }

    fn take(&mut self, word: &Argument<'d>, name: &str, role: OptionRole, attached: Option<usize>) {
        let is_boolean = |next: &Argument| matches!(next.value(), "true" | "false");
        let is_npm = self.entry.program.style == OptionStyle::Npm;
        let value = match (attached, self.rest) {
            (Some(start), _) => Some(word.suffix(start)),
            (None, [next, rest @ ..]) if role.takes_value() || (is_npm && is_boolean(next)) => {
                // `npx` leaves an option without a value where another option follows.
                let is_left_out = is_npm && role == OptionRole::Value && next.value().starts_with('-');
                self.rest = if is_left_out { self.rest } else { rest };
                Some(next.clone()).filter(|_| !is_left_out)
            }
            _ => None,
        };
        self.options.push(Given { name: word.word.part(name), role, value });
    }

    fn unknown(&mut self, word: &Argument<'d>, name: &str, may_take_value: bool) {
        // Wrappers list only the options that take a value. If one is missing, that value is an unknown program.
        if self.entry.program.registry.is_some() {
            self.readings.unknown_options.push(word.word.clone());
            self.follows_unknown = may_take_value;
        }
        self.options.push(Given { name: word.word.part(name), role: OptionRole::Switch, value: None });
    }
}

/// Whether the word names a runner, a shell or an interpreter, whose options are its own.
pub fn starts_command(word: &str) -> bool {
    let starts = |entry: &Entry| {
        entry.program.registry.is_some() || matches!(entry.program.operand, Operand::File | Operand::Line)
    };
    !word.contains("://") && entries_for(word).iter().any(starts)
}

/// A variable of unknown value may be empty, or hold options.
fn may_vanish(word: &Argument) -> bool {
    word.value().is_empty()
        || (word.is_expansion && word.data.text.is_none() && !super::specifier::is_local(word.value()))
}
