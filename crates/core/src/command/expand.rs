//! Fills in the variables that the same text sets or gives a default, and follows substitutions.

use std::rc::Rc;

use toolvet_rules::commands::Dialect;

use super::analyser::Analyser;
use super::script::Source;
use super::syntax::{self, Part, Token};
use super::value::{Argument, Data};
use crate::flow::{self, SourceKind};
use crate::model::Word;

/// Stands in a value where a shell splits it into words.
const FIELD_BREAK: char = '\u{1f}';

/// Variables whose values are as good as known, unless the text sets them.
const PRESETS: [(&str, &str); 5] =
    [("IFS", " "), ("SHELL", "sh"), ("BASH", "bash"), ("COMSPEC", "cmd"), ("PATHSEPARATOR", "/")];

impl<'d> Analyser<'d> {
    /// A value of a config, which no shell reads, with the references that a client fills in.
    pub fn expand_references(&mut self, word: Word<'d>) -> Argument<'d> {
        if !word.text.contains(['$', '%']) {
            return Argument::literal(word);
        }
        let token = syntax::references(&word.text);
        let mut argument = self.expand_one(&token, &Source::new(word.part(""), Dialect::Cmd), &Data::default());
        argument.word.text = word.text;
        argument
    }

    pub fn expand_one(&mut self, token: &Token, source: &Source<'d>, input: &Data<'d>) -> Argument<'d> {
        self.substitute(token, source, input, false)
    }

    pub fn expand(&mut self, token: &Token, source: &Source<'d>, input: &Data<'d>) -> Vec<Argument<'d>> {
        if let Some(Part::Variable { name, .. }) = only_part(token) {
            let named = match name.parse::<usize>() {
                Ok(index) => self.parameters.get(index..=index),
                Err(_) => self.parameters.get(1..).filter(|_| matches!(name.as_str(), "@" | "*")),
            };
            let is_one_line = |words: &&[Argument]| words.len() == 1 && words[0].value().contains(' ');
            if let Some(words) = named.filter(|words| !is_one_line(words)).map(<[_]>::to_vec) {
                let is_affordable = self.spend(words.iter().map(|word| word.value().len() + 8).sum(), &source.whole);
                return if is_affordable { words } else { Vec::new() };
            }
        }
        let is_assignment = token.parts.first().is_some_and(|first| is_assignment_start(first.written()));
        let argument = self.substitute(token, source, input, !is_assignment);
        if !argument.value().contains(FIELD_BREAK) {
            return vec![argument];
        }
        let (whole, fields) = (argument.resolved(), argument.value().split(FIELD_BREAK));
        let field = |text: &str| Argument {
            data: Data { text: None, ..argument.data.clone() },
            variable: argument.variable.as_ref().map(|_| 0..text.len()),
            ..Argument::literal(whole.part(text))
        };
        let mut words: Vec<_> = fields.filter(|text| !text.is_empty()).map(field).collect();
        words.iter_mut().take(1).for_each(|first| first.alternatives.clone_from(&argument.alternatives));
        words
    }

    fn substitute(&mut self, token: &Token, source: &Source<'d>, input: &Data<'d>, splits: bool) -> Argument<'d> {
        let mut argument = Argument::literal(source.word_at(token.start, token.written()));
        if token.parts.iter().all(|part| matches!(part, Part::Text(_))) {
            return argument;
        }
        argument.is_expansion = only_part(token).is_some();
        let mut value = String::new();
        for (index, part) in token.parts.iter().enumerate() {
            let (mut data, is_quoted) = match part {
                Part::Text(text) => {
                    value += text;
                    continue;
                }
                Part::Variable { written, .. } if written == "${/}" => (Data::of_text(argument.word.part("/")), true),
                Part::Variable { name, operand, is_quoted, .. } => {
                    let default = operand.as_ref().map(|operand| self.expand_one(operand, source, input));
                    let mut data = self.variable(name, default, &mut argument);
                    self.mark_credential(name, &mut data);
                    if !argument.is_expansion && index + 1 == token.parts.len() {
                        self.add_earlier_values(name, &value, &mut argument);
                    }
                    (data, *is_quoted)
                }
                Part::Substitution { script, is_quoted, .. } => {
                    let inner = Source::new(argument.word.part(script), source.dialect);
                    (self.deeper(&inner.whole, |analyser| analyser.script(&inner, &[], input)), *is_quoted)
                }
            };
            let known = data.text.as_ref().map(|word| word.text.as_str()).or(data.is_empty().then_some(""));
            if !self.spend(known.map_or(0, str::len), &argument.word) {
                break;
            }
            // A downloaded version number inside a path or a sentence is not code.
            let leads = value.trim().is_empty() || (is_assignment_start(&value) && value.ends_with('='));
            let is_folder = token.parts.get(index + 1).is_some_and(|next| next.written().starts_with('/'));
            let start = value.len();
            match known {
                Some(text) if splits && !is_quoted => value.extend(with_field_breaks(text)),
                text => value += text.unwrap_or(part.written()),
            }
            if data.is_uncertain {
                argument.variable.get_or_insert(start..start).end = value.len();
            }
            let is_method_call = source.dialect == Dialect::PowerShell && matches!(part, Part::Substitution { .. });
            if !is_method_call && (!leads || is_folder) {
                data.untrusted = None;
            }
            if data.is_filtered {
                data.secret = data.secret.as_part(true);
            }
            argument.data.inherit(&Data { is_from_shell: false, ..data.clone() });
            argument.data.text = data.text.filter(|_| argument.is_expansion);
        }
        argument.word.expanded = (value != argument.word.text).then_some(value);
        argument
    }

    /// A variable holds the user's credential unless the script has given it a text of its own.
    fn mark_credential(&self, name: &str, data: &mut Data<'d>) {
        let name = name.strip_prefix("env:").unwrap_or(name);
        let is_own = self.variables.contains_key(name) && !self.is_launch;
        if !is_own && !name.contains(char::is_lowercase) && flow::holds_credential(name) {
            data.secret.add(&flow::Source::new(SourceKind::Variable, name, self.place).into());
        }
    }

    /// A loop's variable at the end of a word, as in `@$file`, makes one word for each of its values.
    fn add_earlier_values(&self, name: &str, start: &str, argument: &mut Argument<'d>) {
        if let Some(binding) = self.variables.get(&name.to_ascii_uppercase()).filter(|_| !self.is_launch) {
            let short = binding.earlier.iter().filter(|word| start.len() + word.text.len() < 256);
            argument.alternatives.extend(short.map(|word| Rc::new(word.part(&format!("{start}{}", word.text)))));
        }
    }

    /// The variable's value, or else its default. Any other value that it may have is noted in `argument`.
    fn variable(&mut self, name: &str, default: Option<Argument<'d>>, argument: &mut Argument<'d>) -> Data<'d> {
        let name = name.to_ascii_uppercase();
        let default = default.map(|default| Data { is_uncertain: true, ..default.as_data() });
        if name.is_empty() {
            return default.unwrap_or_default().converted();
        }
        let parameter = match name.as_str() {
            "@" | "*" => self.parameters.get(1).filter(|_| self.parameters.len() == 2),
            _ => name.parse::<usize>().ok().and_then(|index| self.parameters.get(index)),
        };
        let preset = PRESETS.iter().find(|preset| preset.0 == name).map(|preset| argument.word.part(preset.1));
        // The rules know the home folder better by its name than by any value.
        let Some(binding) = self.variables.get(&name).filter(|_| !matches!(name.as_str(), "HOME" | "USERPROFILE"))
        else {
            let known = parameter.map(Argument::as_data).or(preset.map(Data::of_text));
            return known.or(default).unwrap_or_else(Data::unknown);
        };
        let mut value = binding.value.clone();
        if argument.is_expansion {
            argument.alternatives.extend(binding.earlier.iter().map(Rc::clone));
        }
        if let Some(default) = default {
            value.inherit(&default);
            // `"PACKAGE": "${PACKAGE}"` only passes a variable on, and says nothing of its value.
            match value.text.as_ref().is_some_and(|word| !word.text.is_empty() && !word.text.starts_with('$')) {
                true => argument.alternatives.extend(default.text.filter(|_| argument.is_expansion)),
                false => value.text = default.text,
            }
        }
        value
    }
}

/// A value holds `$(a b)` as written where the output of that is unknown, and it is no more than one word.
fn with_field_breaks(text: &str) -> impl Iterator<Item = char> {
    let (mut open_brackets, mut in_backticks) = (0_usize, false);
    text.chars().map(move |c| {
        match c {
            '(' | '{' => open_brackets += 1,
            ')' | '}' => open_brackets = open_brackets.saturating_sub(1),
            '`' => in_backticks = !in_backticks,
            _ => {}
        }
        if c.is_ascii_whitespace() && open_brackets == 0 && !in_backticks { FIELD_BREAK } else { c }
    })
}

/// The expansion that is all of a word.
fn only_part(token: &Token) -> Option<&Part> {
    let mut parts = token.parts.iter().filter(|part| !part.written().trim().is_empty());
    parts.next().filter(|part| !matches!(part, Part::Text(_)) && parts.next().is_none())
}

fn is_assignment_start(text: &str) -> bool {
    text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_+-".contains(c)).starts_with('=')
}
