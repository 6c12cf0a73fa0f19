//! A shortcut in front of the grammar, for a piece of a line that starts at a program's name.

use toolvet_rules::commands::Dialect;

use super::commands::split;
use super::tree::{Body, Command, Script};
use super::words::{RESERVED_WORDS, Substitutions};

/// Its quotes and brackets need not pair, and what they cover is a fragment in its turn. A group, a branch or a loop
/// matters only where a pipe leads into it or out of it.
pub fn parse(text: &str) -> Option<Script> {
    let script = split(text, 0..text.len(), Dialect::Posix, &Substitutions::default());
    let has_pipe = script.commands.iter().any(|command| command.is_piped);
    let is_grouped = || script.commands.iter().any(starts_with_keyword) || has_group(&script, text);
    (script.commands.iter().all(Command::has_plain_ends) && !(has_pipe && is_grouped())).then_some(script)
}

/// What the splitter takes for a separator is in no command's span.
fn has_group(script: &Script, text: &str) -> bool {
    let ends = [0].into_iter().chain(script.commands.iter().map(|command| command.span.end));
    let starts = script.commands.iter().map(|command| command.span.start).chain([text.len()]);
    let has_bracket = |line: &str| line.split('#').next().is_some_and(|code| code.contains(['(', ')']));
    ends.zip(starts).any(|(end, start)| text.get(end..start).is_none_or(|gap| gap.lines().any(has_bracket)))
}

fn starts_with_keyword(command: &Command) -> bool {
    let Body::Words(tokens) = &command.body else { return false };
    tokens.first().and_then(|token| token.parts.first()).is_some_and(|first| RESERVED_WORDS.contains(&first.written()))
}
