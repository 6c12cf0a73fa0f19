//! A shortcut in front of the grammar, for a script with no branch, loop, group, function or here-document.

use toolvet_rules::commands::Dialect;

use super::commands::split;
use super::tree::{Body, Command, Part, Script, Token};
use super::words::Substitutions;

#[rustfmt::skip]
const RESERVED_WORDS: [&str; 20] = [
    "if", "then", "elif", "else", "fi", "for", "select", "while", "until", "do", "done", "case", "esac", "function",
    "coproc", "time", "{", "}", "!", "[[",
];

/// `None` if it takes the grammar to tell where the commands are.
pub fn parse(text: &str) -> Option<Script> {
    if text.contains("<<") || text.contains("((") {
        return None;
    }
    let script = split(text, 0..text.len(), Dialect::Posix, &Substitutions::default());
    (!script.has_error && script.commands.iter().all(is_simple) && !has_group(&script, text)).then_some(script)
}

/// For a piece of a line that starts at a program's name. Its quotes and brackets need not pair, and what they cover
/// is a fragment in its turn. A group matters only where a pipe leads into it or out of it.
pub fn parse_fragment(text: &str) -> Option<Script> {
    let script = split(text, 0..text.len(), Dialect::Posix, &Substitutions::default());
    let has_pipe = script.commands.iter().any(|command| command.is_piped);
    (script.commands.iter().all(is_simple) && !(has_pipe && has_group(&script, text))).then_some(script)
}

/// What the splitter takes for a separator is in no command's span.
fn has_group(script: &Script, text: &str) -> bool {
    let ends = [0].into_iter().chain(script.commands.iter().map(|command| command.span.end));
    let starts = script.commands.iter().map(|command| command.span.start).chain([text.len()]);
    let has_bracket = |line: &str| line.split('#').next().is_some_and(|code| code.contains(['(', ')']));
    ends.zip(starts).any(|(end, start)| text.get(end..start).is_none_or(|gap| gap.lines().any(has_bracket)))
}

fn is_simple(command: &Command) -> bool {
    let Body::Words(tokens) = &command.body else { return false };
    let first = tokens.first().and_then(|token| token.parts.first()).map_or("", Part::written);
    let targets = command.redirects.iter().map(|redirect| &redirect.target);
    !RESERVED_WORDS.contains(&first) && tokens.iter().chain(targets).all(has_plain_ends)
}

/// Whether counting brackets finds where its substitutions end. A comment or a `case` may hold one with no partner.
fn has_plain_ends(token: &Token) -> bool {
    token.parts.iter().all(|part| match part {
        Part::Text(_) => true,
        Part::Variable { operand, .. } => operand.as_ref().is_none_or(has_plain_ends),
        Part::Substitution { script, .. } => !script.contains('#') && !script.contains("case"),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::{Config, RngSeed};

    use super::super::bash;
    use super::*;

    #[rustfmt::skip]
    const PIECES: [&str; 32] = [
        "curl", "sh", "a.txt", "-o", "x=1", "'a b'", "\"$x; y\"", "$(cat a | sh)", "`id`", "${x:-b}", "<(ls)", "> f", "2>&1",
        "< f", "|", "&&", "||", ";", "&", "\n", "\\\n", "# (note\n", "(", ")", "{", "}", "if", "then", "fi", "!", "export",
        "https://a.test/?a=1&b=2",
    ];

    fn outline(script: &Script) -> Vec<String> {
        let line = |command: &Command| {
            let Body::Words(tokens) = &command.body else { return "a group".into() };
            let words: Vec<String> = tokens.iter().map(Token::written).collect();
            let targets: Vec<String> = command.redirects.iter().map(|it| it.target.written()).collect();
            format!("{words:?} {targets:?} {}", command.is_piped)
        };
        script.commands.iter().map(line).collect()
    }

    proptest! {
        #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn it_finds_the_commands_that_the_grammar_finds(pieces in prop::collection::vec(select(&PIECES[..]), 1..8)) {
            let text = format!("cat {}", pieces.join(" "));
            let by_grammar = bash::parse(&text);
            if let Some(flat) = parse(&text).filter(|_| !by_grammar.has_error) {
                prop_assert_eq!(outline(&flat), outline(&by_grammar), "{}", text);
            }
        }
    }

    #[test]
    fn only_a_flat_script_takes_the_short_way() {
        assert!(parse("curl -s \"$(cat a)\" | sh # (quick)\nx=1 rm a > b").is_some());
        for text in ["(cd a; ls)", "f() { ls; }", "if a; then b; fi", "cat <<E\na\nE", "echo $(case a in b) c;; esac)"]
        {
            assert!(parse(text).is_none(), "{text}");
        }
        assert!(parse_fragment("rm -rf a) and it's gone").is_some());
        assert!(parse_fragment("curl a |& (cd b; sh)").is_none());
    }
}
