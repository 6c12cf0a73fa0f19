//! Hands the command line that a call builds to the command analyser.

use toolvet_rules::commands::{Behaviour, Concern};
use toolvet_rules::flow::CallEffect;

use super::evaluated::Evaluated;
use super::sinks::SHELLS;
use super::texts::Texts;
use super::value::{Target, Value};
use super::walk::Walk;
use crate::command::{INSERTED, UNKNOWN, analyse_line};
use crate::flow::{Taint, file_name};

impl<'t> Walk<'t> {
    /// Returns what the process prints.
    pub(super) fn starts_process(&mut self, it: &Evaluated<'t>) -> Value<'t> {
        let node = it.call.node;
        let Some(first) = it.given.get(0, &["args", "cmd", "command"]) else { return Value::unknown() };
        let is_line = it.effect == Some(CallEffect::Shell)
            || it.option(&["shell"]).is_some()
            || first.texts.iter().any(|text| text.contains(' '));
        let (lines, inserted) = match is_line && first.parts.is_none() {
            true => (first.shown(), first.taint.clone()),
            false => self.joined_arguments(it, first),
        };
        self.found.runs_unknown_text |= is_line && lines.iter().any(|line| line.starts_with(UNKNOWN));
        let input = it.option(&["input", "stdin"]).cloned().unwrap_or_default();
        let piped =
            input.texts.first().filter(|_| input.taint.is_empty()).map(|text| format!("echo {} | ", quoted(text)));
        let is_shell = lines.iter().any(|line| {
            let mut words = line.split([' ', '\'']).filter(|word| !matches!(*word, "" | "-i"));
            words.next().is_some_and(|program| SHELLS.contains(&file_name(program).trim_end_matches(".exe")))
                && words.next().is_none()
        });
        if let Some(archive) = self.unpacked.take() {
            self.act(Behaviour::RunsLockedArchive, Concern::Hostile, node, Some(&archive));
        }
        let mut output = Taint::default();
        for line in lines.iter() {
            let Some(left) = self.shell_allowance.checked_sub(line.len() + 256) else { break };
            self.shell_allowance = left;
            let line = piped.clone().unwrap_or_default() + &outside_quotes(line);
            let facts = analyse_line(&line, self.place(node), &inserted, &input.taint, &self.found.saved);
            self.found.actions.extend(facts.actions);
            self.found.saved = facts.saved;
            output.add(&facts.output);
        }
        // What a shell prints is no code of the connection's.
        let taint = output.iter().filter(|source| !source.is_incoming()).cloned().collect();
        Value { target: is_shell.then_some(Target::Shell), ..Value::of_taint(taint) }
    }

    /// A program and its list of arguments, as a shell would be given them.
    fn joined_arguments(&self, it: &Evaluated<'t>, first: &Value<'t>) -> (Texts, Taint) {
        let is_options = |value: &Value| value.parts().iter().any(|(key, _)| key.is_some()) || value.target.is_some();
        let given = match it.given.positional.as_slice() {
            [] => std::slice::from_ref(first),
            all => all,
        };
        let (mut line, mut inserted) = (Texts::of(""), Taint::default());
        for (index, value) in given.iter().enumerate().take_while(|(_, value)| !is_options(value)).take(16) {
            let node = it.call.positional.get(index).copied();
            let members =
                node.filter(|_| value.parts.is_some()).map(|it| Vec::from_iter(it.children())).unwrap_or_default();
            let words: Vec<Texts> = match value.parts.as_deref() {
                None => vec![self.path_in(value, node)],
                Some(parts) => parts
                    .iter()
                    .enumerate()
                    .map(|(at, (_, part))| self.path_in(part, members.get(at).copied()))
                    .collect(),
            };
            line = words.iter().fold(line, |line, word| line.then(" ", &word.map(quoted)));
            inserted.add(&value.taint);
        }
        (line, inserted)
    }
}

fn quoted(word: &str) -> String {
    format!("'{}'", word.replace('\'', r#"'"'"'"#))
}

/// Code puts its values into a line whatever quotes stand around them, and a shell does not expand in single ones.
fn outside_quotes(line: &str) -> String {
    let (mut done, mut quote) = (String::new(), None);
    for (index, piece) in line.split(INSERTED).enumerate() {
        match quote {
            _ if index == 0 => {}
            Some('\'') => done.extend(["'\"", INSERTED, "\"'"]),
            _ => done += INSERTED,
        }
        for c in piece.chars().filter(|c| matches!(c, '\'' | '"')) {
            quote = if quote == Some(c) { None } else { quote.or(Some(c)) };
        }
        done += piece;
    }
    done
}
