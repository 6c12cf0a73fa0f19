//! Splits shell text into simple commands.
//!
//! It serves `sh`, `cmd` and PowerShell alike, so a backslash escapes only a quote or a space:
//! elsewhere it is far more often part of a Windows path.

use crate::model::Word;

#[derive(Default)]
pub(super) struct Command<'d> {
    pub words: Vec<Word<'d>>,
    pub is_piped: bool,
}

/// The arguments that a shell is told to run, if `program` is one.
pub(super) fn script_of<'w, 'd>(program: &str, arguments: &'w [Word<'d>]) -> Option<&'w [Word<'d>]> {
    let introduces = |flag: &str| match program {
        "sh" | "bash" | "zsh" | "dash" | "ksh" | "ash" | "fish" => {
            flag.starts_with('-') && !flag.starts_with("--") && flag.contains('c')
        }
        "cmd" => matches!(flag, "/c" | "/k"),
        "powershell" | "pwsh" => matches!(flag, "-c" | "-command" | "/c"),
        _ => false,
    };
    let flag = arguments.iter().position(|argument| introduces(&argument.text.to_ascii_lowercase()))?;
    Some(&arguments[flag + 1..])
}

/// For `cmd /c a && b`, where the operators arrive as arguments of their own.
pub(super) fn split_at_operators<'d>(words: &[Word<'d>]) -> Vec<Command<'d>> {
    let mut commands = vec![Command::default()];
    for word in words {
        match (word.text.as_str(), commands.last_mut()) {
            ("&&" | "||" | "&" | ";" | "|", _) | (_, None) => {
                commands.push(Command { words: Vec::new(), is_piped: word.text == "|" })
            }
            (_, Some(command)) => command.words.push(word.clone()),
        }
    }
    commands
}

pub(super) fn split<'d>(script: &Word<'d>) -> Vec<Command<'d>> {
    let (mut commands, mut command) = (Vec::new(), Command::default());
    let (mut word, mut quote, mut braces) = (String::new(), None, 0_usize);
    let mut chars = script.text.chars().chain(['\n']).peekable();
    while let Some(c) = chars.next() {
        let is_last = chars.peek().is_none();
        match c {
            '\\' if quote != Some('\'') && matches!(chars.peek(), Some('"' | '\'' | ' ')) => word.extend(chars.next()),
            _ if quote == Some(c) => quote = None,
            _ if quote.is_some() && !is_last => word.push(c),
            '"' | '\'' => quote = Some(c),
            '{' if braces > 0 || word.ends_with('$') => (braces, _) = (braces + 1, word.push(c)),
            '}' if braces > 0 => (braces, _) = (braces - 1, word.push(c)),
            _ if braces > 0 && !is_last => word.push(c),
            // `2>&1` and the `&` in a URL's query end no command.
            '&' if word.ends_with('>') || (word.contains('?') && chars.peek() != Some(&'&')) => word.push(c),
            ' ' | '\t' | '\r' | '\n' | ';' | '&' | '|' | '(' | ')' => {
                if !word.is_empty() {
                    command.words.push(Word { text: std::mem::take(&mut word), node: script.node });
                }
                if !matches!(c, ' ' | '\t' | '\r') {
                    let is_piped = c == '|' && chars.next_if_eq(&'|').is_none();
                    commands.push(std::mem::replace(&mut command, Command { words: Vec::new(), is_piped }));
                }
            }
            _ => word.push(c),
        }
    }
    commands.retain(|command| !command.words.is_empty());
    commands
}
