use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::{Body, Command, Part, Token, bash, compound, fragment};

/// All that the analyser can tell. Words that are not run matter only for what they substitute.
fn outline(commands: &[Command]) -> String {
    let line = |command: &Command| {
        let written = |tokens: &[Token]| tokens.iter().map(Token::written).collect::<Vec<_>>();
        let body = match &command.body {
            Body::Words(tokens) => format!("{:?}", written(tokens)),
            Body::Group(commands) => format!("({})", outline(commands)),
            Body::Function { name, commands, .. } => format!("{name}({})", outline(commands)),
            Body::Value { variable: Some(name), tokens } => format!("{name} in {:?}", written(tokens)),
            Body::Value { tokens, .. } => {
                let parts = tokens.iter().flat_map(|token| &token.parts);
                return parts.filter(|part| matches!(part, Part::Substitution { .. })).map(Part::written).collect();
            }
        };
        let targets: Vec<String> = command.redirects.iter().map(|it| it.target.written().trim().into()).collect();
        format!("{body} {targets:?} {}\n", command.is_piped)
    };
    commands.iter().map(line).collect()
}

#[rustfmt::skip]
const PIECES: [&str; 32] = [
    "curl", "sh", "a.txt", "-o", "x=1", "'a b'", "\"$x; y\"", "$(cat a | sh)", "`id`", "${x:-b}", "<(ls)", "> f", "2>&1",
    "< f", "|", "&&", "||", ";", "&", "\n", "\\\n", "# (note\n", "(", ")", "{", "}", "if", "then", "fi", "!", "export",
    "https://a.test/?a=1&b=2",
];
/// Each `¶` takes a script.
#[rustfmt::skip]
const STATEMENTS: [&str; 16] = [
    "curl -s \"$(cat a)\" | sh # (quick)", "x=(a 'b c') rm \"${x[@]}\" &> f &", "if ! ls; then ¶fi", "if ¶then ¶elif ¶then ¶else ¶fi > f",
    "while ¶do ¶done < <(ls)", "ls | while read -r a; do ¶done | sh;", "for a in b \"$(ls)\" ~/c; do ¶done", "until ¶do ¶done",
    "case \"$(ls)\" in\n a|b) ¶;;\n (*) ¶esac", "f() {\n¶}", "function g {\n¶}", "( ¶) || { ¶}",
    "[[ -f a && $(ls) < b ]] && ls", "cat <<E | sh\nfi $(ls) \"\nE", "cat > f <<-'E'\n\t$(ls) done\n\tE", "sh <<< 'a' # <<E",
];

fn script() -> impl Strategy<Value = String> {
    Just("ls\n".to_owned()).prop_recursive(3, 8, 2, |inner| {
        let statement =
            (select(&STATEMENTS[..]), inner).prop_map(|(template, inner)| template.replace('¶', &inner) + "\n");
        prop::collection::vec(statement, 1..3).prop_map(|lines| lines.concat())
    })
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_shortcut_finds_the_commands_that_the_grammar_finds(pieces in prop::collection::vec(select(&PIECES[..]), 1..8)) {
        let text = format!("cat {}", pieces.join(" "));
        let by_grammar = bash::parse(&text);
        if let Some(own) = compound::parse(&text).filter(|_| !by_grammar.has_error) {
            prop_assert_eq!(outline(&own.commands), outline(&by_grammar.commands), "{}", text);
        }
    }

    #[test]
    fn and_the_same_branches_loops_and_documents(text in script()) {
        let own = compound::parse(&text).map(|own| outline(&own.commands));
        prop_assert_eq!(own, Some(outline(&bash::parse(&text).commands)), "{}", text);
    }
}

#[test]
fn it_leaves_faults_and_doubts_to_the_grammar() {
    let faults =
        ["if a; then b", "a; done", "(a", "a)", "echo 'a", "cat <<E\na\n E", "[[ a; b ]]", "f(x) { a; }", "a;\r# ; b"];
    let doubts = ["echo $(case a in b) c;; esac)", "a=$(cat <<E\n)\nE\n)", "(( $a > 1 ))", "cat <<E \\\nE\nb\nE"];
    let shifts = ["((a<<b))\nls\nb", "a[1<<2]=b\nls\n2]=b", "echo $[1<<2]\nls\n2]"];
    let delimiters = ["cat <<\"'E'\"\n'E'\nls\nE", "cat <<\\\\E\n\\E\nls\nE", "cat <<E\nE\\\n\nls\nE"];
    let deep = ["(", "{ ", "f() { ", "if ", "case a in a) "].map(|opener| opener.repeat(20_000));
    for text in faults.into_iter().chain(doubts).chain(shifts).chain(delimiters).map(String::from).chain(deep) {
        assert!(compound::parse(&text).is_none(), "{}", &text[..text.len().min(40)]);
    }
}

#[test]
fn a_fragment_needs_the_grammar_only_for_a_piped_group() {
    assert!(fragment::parse("rm -rf a) and it's gone").is_some());
    assert!(fragment::parse("curl a |& (cd b; sh)").is_none());
}
