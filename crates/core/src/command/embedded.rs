//! Finds the commands inside other text: prose, comments, and the strings of other languages.

use std::ops::Range;
use std::sync::LazyLock;

use toolvet_rules::commands::{Dialect, Effect, Operand, OptionRole, Program};
use toolvet_rules::{COMMAND_PATTERNS, FLOW_FILES, KNOWN_COMMANDS};

use super::analyser::Analyser;
use super::known::has_behaviour;
use super::script::Source;
use super::table::{entries_for, programs};
use super::value::Data;
use crate::model::Word;
use crate::text::WordSearch;

/// A longer line is minified code or data, and a command in it ends long before the line does.
const MAX_LINE_BYTES: usize = 8 << 10;
const MAX_BYTES_IN_LONG_LINE: usize = 1 << 10;

/// Those that no table gives.
const OTHER_TRIGGERS: [&str; 8] =
    ["/dev/tcp/", "/dev/udp/", "s3://", "unzip", "7z", "unrar", "--dangerously", "stratum"];

/// Every behaviour needs one of these programs or files, so a text without any is not parsed.
static TRIGGERS: LazyLock<WordSearch<&str>> = LazyLock::new(|| WordSearch::new(triggers()));
/// Those, and the keywords of the patterns for code.
static SIGNS: LazyLock<WordSearch<Option<&str>>> = LazyLock::new(|| {
    let keywords = COMMAND_PATTERNS.code.iter().flat_map(|pattern| &pattern.keywords).map(|word| (word.clone(), None));
    WordSearch::new(triggers().map(|(text, name)| (text, Some(name))).chain(keywords))
});

/// Each as it is searched for, with its name.
fn triggers() -> impl Iterator<Item = (String, &'static str)> {
    use Effect::*;
    let matters = |program: &&Program| {
        matches!(
            program.effect,
            Some(Download | Connect | RunRemotely | Transfer | Decode | Remove | Format | Schedule)
        ) || program.options.contains_key(&OptionRole::Encoded)
    };
    let names = programs().map(|(_, program)| program).filter(matters).flat_map(|program| &program.names);
    let files = COMMAND_PATTERNS.lasting_files.iter().chain(&COMMAND_PATTERNS.start_up_files);
    // `aws` is in many a sentence, and `s3 cp` in few. A single subcommand may be as common as `cp`.
    let telling = |name: &'static String| match name.split_once(' ') {
        Some((_, subcommands)) if subcommands.contains(' ') => subcommands,
        words => words.map_or(name.as_str(), |(program, _)| program),
    };
    let words = names.map(telling).chain(files.map(|file| file.trim_start_matches('/')));
    let known = KNOWN_COMMANDS.iter().filter(|command| command.behaviour.is_some());
    let known = known.flat_map(|command| match &command.keywords {
        Some(keywords) => Vec::from_iter(keywords.iter().map(String::as_str)),
        None => command.programs.iter().collect(),
    });
    let agent_files = FLOW_FILES.agent_files.iter().map(|file| file.trim_start_matches('/'));
    let words = words.chain(known).chain(agent_files).chain(OTHER_TRIGGERS);
    // Minified code is full of names such as `nc` and `dd`, but has no blank after them.
    let endings = |word: &str| if word.len() <= 2 { &[" ", "\t", "\"", "'"][..] } else { &[""] };
    words.flat_map(move |word| endings(word).iter().map(move |ending| ([word, ending].concat(), word)))
}

pub fn has_trigger(text: &str) -> bool {
    TRIGGERS.any(text, |name, start| stands_alone(text, name, start))
}

/// No command that starts after it has a trigger. 0 if there is none.
fn end_of_last_trigger(text: &str) -> usize {
    let mut end = 0;
    TRIGGERS.any(text, |name, start| {
        end = if stands_alone(text, name, start) { end.max(start + name.len()) } else { end };
        false
    });
    end
}

/// False if neither a command nor a pattern for code can be found in the text.
pub fn may_hold_command(text: &str) -> bool {
    SIGNS.any(text, |trigger, start| trigger.is_none_or(|name| stands_alone(text, name, start)))
}

fn stands_alone(text: &str, name: &str, start: usize) -> bool {
    let is_file = name.contains(['/', '.', '$']);
    let is_joined = text[..start].ends_with(['_', '.', '$']);
    is_file || !(is_joined || text[start + name.len()..].starts_with(|c: char| c.is_ascii_alphanumeric()))
}

impl<'d> Analyser<'d> {
    /// For text that a command holds, such as a program's code or a line of a crontab.
    pub fn embedded_commands(&mut self, text: &Word<'d>) {
        for_each_snippet(text, !self.is_launch, &mut |source| {
            self.guess_source(&source, &[]);
            self.facts.unresolved.is_none()
        });
    }

    /// For the caller's own text. Each command is read by itself, and has its own place.
    pub fn commands_in_text(&mut self, text: &Word<'d>) {
        for_each_snippet(text, true, &mut |source| {
            if is_sentence(&source.whole.text) {
                return true;
            }
            (self.variables, self.files, self.socket, self.folder, self.unpacked) = Default::default();
            self.script(&source, &[], &Data::default());
            self.facts.unresolved.is_none()
        });
    }
}

/// Many programs are named as ordinary words are. With no path, option or operator after it, such a word does nothing.
fn is_sentence(snippet: &str) -> bool {
    !snippet.contains(['/', '\\', '|', '$', '<', '>', '~', '@', '*', '%'])
        && !snippet.contains(" -")
        && !has_behaviour(snippet.split(' ').next().unwrap_or_default())
}

/// Visits the text from each known program's name to the end of its line, code span or string, until told to stop.
fn for_each_snippet<'d>(whole: &Word<'d>, needs_trigger: bool, visit: &mut dyn FnMut(Source<'d>) -> bool) {
    let is_wanted = |text: &str| !needs_trigger || has_trigger(text);
    for range in logical_lines(&whole.text) {
        let line = &whole.text[range.clone()];
        let reach = if needs_trigger { end_of_last_trigger(line) } else { line.len() };
        let (mut quote, mut previous) = (None, ' ');
        for (at, c) in line[..reach].char_indices() {
            let is_start = c != ' ' && !(previous.is_alphanumeric() || matches!(previous, '_' | '-' | '.' | '$' | '>'));
            if let Some(dialect) = is_start.then(|| command_at(&line[at..])).flatten() {
                let end = if line.len() > MAX_LINE_BYTES { at + MAX_BYTES_IN_LONG_LINE } else { line.len() };
                let rest = &line[at..line.floor_char_boundary(end)];
                for text in readings(rest, quote).into_iter().filter(|text| is_wanted(text)) {
                    let mut source = Source::new(whole.part(&text), dialect);
                    (source.offset, source.is_fragment) = (range.start + at, true);
                    if !visit(source) {
                        return;
                    }
                }
            }
            quote = match c {
                '`' => None,
                _ if previous == '\\' => quote,
                _ if quote == Some(c) => None,
                '"' if quote.is_none() => Some(c),
                // Not the apostrophe of "don't".
                '\'' if quote.is_none() && !previous.is_alphanumeric() => Some(c),
                _ => quote,
            };
            previous = c;
        }
    }
}

/// Lines, joined where one ends in a backslash or a pipe.
fn logical_lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (mut start, mut end) = (0, 0);
    memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1).chain([text.len()]).filter_map(move |next_end| {
        let line = text[std::mem::replace(&mut end, next_end)..end].trim_end();
        let continues = line.ends_with('\\') || (line.ends_with('|') && !line.trim_start().starts_with('|'));
        (!continues || end == text.len()).then(|| std::mem::replace(&mut start, end)..end)
    })
}

/// The dialect of the command that `text` starts with, if it starts with one.
fn command_at(text: &str) -> Option<Dialect> {
    if text.starts_with('>') {
        // A comparison or an arrow has no path after it.
        let target = text.trim_start_matches(['>', ' ']).bytes().take(64).take_while(|byte| !b" ;,()<".contains(byte));
        return target.into_iter().any(|byte| b"/_\\".contains(&byte)).then_some(Dialect::Posix);
    }
    let length = text.bytes().take(32).take_while(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(byte)).count();
    if length < 2 || !text[length..].starts_with([' ', '\t', '(', '|', '"', '\'']) {
        return None;
    }
    if has_behaviour(&text[..length]) && text[length..].starts_with(' ') {
        return Some(Dialect::Posix);
    }
    // A wrapper is left out, unless it does something of its own: the command behind it is found in its turn.
    let is_wrapper = |program: &Program| {
        matches!(program.operand, Operand::Command | Operand::CommandAfterSeparator | Operand::Assignments)
            && program.effect.is_none()
            && program.registry.is_none()
    };
    let program = entries_for(&text[..length]).iter().map(|entry| entry.program).find(|it| !is_wrapper(it))?;
    // `iex(…)` needs no blank before its bracket. Any other name there is a function's.
    if text[length..].starts_with('(') && !(program.dialect == Some(Dialect::PowerShell) && program.transparent) {
        return None;
    }
    Some(program.dialect.filter(|dialect| *dialect == Dialect::PowerShell).unwrap_or(Dialect::Posix))
}

/// `rest` starts with a command, inside the string that `quote` opened.
fn readings(rest: &str, quote: Option<char>) -> Vec<String> {
    // A table's cell has to escape the pipe. Each replacement keeps the length, and so every place.
    let rest = rest.split('`').next().unwrap_or(rest).replace("\\|", " |");
    let Some(quote) = quote else {
        // A lone carriage return ends the line for a reader, and is part of a word for a shell.
        let first_line = rest.split_once('\r').filter(|(_, after)| !after.starts_with('\n'));
        return first_line.map(|(line, _)| line.to_owned()).into_iter().chain([rest]).collect();
    };
    let end = rest.match_indices(quote).map(|(at, _)| at).find(|at| !rest[..*at].ends_with('\\'));
    let inside = rest[..end.unwrap_or(rest.len())].replace(&format!("\\{quote}"), &quote.to_string());
    // The command may go on in other strings: `"curl " + url + " | sh"`, `["npx", "notes"]`.
    let goes_on = end.is_some_and(|end| rest[end + 1..].trim_start().starts_with(['+', ',']));
    let statement = end.and_then(|end| Some(&rest[..end + rest[end..].find(';')?])).unwrap_or(&rest);
    let joined = goes_on.then(|| statement.replace(['"', '\'', ',', '+', '[', ']'], " "));
    [inside].into_iter().chain(joined).collect()
}
