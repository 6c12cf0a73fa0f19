use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::super::tree::{Names, Node, Tree};
use super::parse;

/// `None` if the grammar finds a fault.
fn by_grammar(code: &str) -> Option<Tree> {
    static NAMES: std::sync::OnceLock<Names> = std::sync::OnceLock::new();
    let (grammar, mut parser) = (tree_sitter_python::LANGUAGE.into(), tree_sitter::Parser::new());
    parser.set_language(&grammar).unwrap();
    let parsed = parser.parse(code, None).filter(|parsed| !parsed.root_node().has_error())?;
    Some(Tree::of(&parsed, NAMES.get_or_init(|| Names::of(&grammar))))
}

/// All that the rules can tell of a tree.
fn outline(node: Node, code: &str) -> String {
    let inner = |nodes: &mut dyn Iterator<Item = Node>| nodes.map(|it| outline(it, code)).collect::<String>();
    let (kind, written) = (node.kind(), &code[node.span()]);
    let operator = node.field("operator").filter(|_| matches!(kind, "binary_operator" | "boolean_operator"));
    match kind {
        "comment" | "line_continuation" | "operator" => String::new(),
        "string_content" => format!("({kind} {written:?})"),
        // The grammar has nodes of its own for types, in which only a call matters.
        "type" => {
            let calls = node.named_descendants().filter(|it| it.kind() == "call");
            format!("({kind} {written:?}{})", inner(&mut calls.flat_map(Node::named_children)))
        }
        _ => {
            // A block may end with a comment.
            let has_blocks = node.named_descendants().any(|it| it.kind() == "block") || kind == "module";
            let text = if has_blocks || kind == "decorator" { "" } else { written };
            let operator = operator.map_or("", |it| &code[it.span()]);
            format!("\n({}:{kind} {text:?}{operator}{})", node.field_name(), inner(&mut node.named_children()))
        }
    }
}

/// Whether the shortcut was taken.
fn compare(code: &str) -> bool {
    let Some(own) = parse(code.as_bytes()) else { return false };
    let Some(plain) = by_grammar(code) else { panic!("the grammar finds a fault in:\n{code}") };
    assert_eq!(outline(own.root(), code), outline(plain.root(), code), "in:\n{code}");
    let comments = |tree: &Tree| {
        let all = tree.root().named_descendants().filter(|it| it.kind() == "comment");
        all.map(|it| code[it.span()].trim_end()).collect::<Vec<_>>()
    };
    assert_eq!(comments(&own), comments(&plain), "in:\n{code}");
    true
}

/// Each `§` takes an expression.
#[rustfmt::skip]
const EXPRESSIONS: [&str; 28] = [
    "§ + §", "§ * § - §", "§ % § / §", "(§ and § or not §)", "(§ if § else §)", "(§ < § is not §)", "(§ not in §)",
    "(§).name", "run(§, key=§, **more)", "run(§)(*more)", "table[§]", "table[§:, ::§]", "[§, §,]", "(§,)", "{§: §, **more}",
    "{§}", "[§ for a, (b, *c) in § if §]", "{a: § async for a in §}", "run(§ for a in §)", "(lambda a, *b, c=§: §)",
    "(a := §)", "(await run(§))", "(yield §)", "(-§)", "f'''a{{ { § !r:>{width}} b'''", "(\n  § # why\n)", "§ \\\n  | §",
    "(2 ** §)",
];
#[rustfmt::skip]
const ATOMS: [&str; 14] = [
    "name", "a.b", "0x1F", "1_000", "1.5e-3", "None", "True", "...", "[]", "'a\\'b'", "r\"a\\\"b\"", "(b'a' B\"#\")",
    "\"\"\"a\n\" b\"\"\"", "f\"{a}\\n{b[0]=:.2f}\"",
];
/// Each `¶` takes a block.
#[rustfmt::skip]
const STATEMENTS: [&str; 22] = [
    "§", "a = b.c = §", "a, [b, c[0]] = §, §", "a: List[int] = §", "a //= §; del a, b;", "return §", "raise § from §",
    "assert §, §  # why", "import a.b as c, d", "from ..a import (b as c,\n d,)", "from a import *", "global a, b",
    "if §:¶elif §:¶else:¶", "if §: pass", "for a, b in §, §:¶else:¶", "while §:¶", "# why\n",
    "try:¶except (A, B) as error:¶except:¶else:¶finally:¶", "async with run(§) as a, b:¶",
    "with (run(§) as a, b as c):¶", "@a.b(§)\nasync def f(a, /, b: A | None = §, *, c, **d: Of(§)) -> A:¶", "class A(B, c=§):¶",
];

fn filled(template: &str, blank: char, fillings: Vec<String>) -> String {
    fillings.iter().fold(template.into(), |text: String, filling| text.replacen(blank, filling, 1))
}

fn expression() -> impl Strategy<Value = String> {
    select(&ATOMS[..]).prop_map(String::from).prop_recursive(2, 8, 3, |inner| {
        let parts = (select(&EXPRESSIONS[..]), prop::collection::vec(inner, 3));
        parts.prop_map(|(template, parts)| filled(template, '§', parts))
    })
}

fn program() -> impl Strategy<Value = String> {
    Just("pass\n".to_owned()).prop_recursive(3, 8, 2, |inner| {
        let block = inner.prop_map(|lines| format!("\n\t{}\n", lines.trim_end().replace('\n', "\n\t")));
        let statement = (select(&STATEMENTS[..]), prop::collection::vec(expression(), 3), block)
            .prop_map(|(template, values, block)| filled(template, '§', values).replace('¶', &block) + "\n");
        prop::collection::vec(statement, 1..3).prop_map(|lines| lines.concat() + "pass\n")
    })
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn it_gives_the_tree_that_the_grammar_gives(code in program(), line_end in select(&["\n", "\r\n"][..])) {
        prop_assert!(compare(&code.replace('\n', line_end)), "not parsed:\n{}", code);
    }
}

#[test]
fn it_leaves_faults_and_rare_syntax_to_the_grammar() {
    let deep = |opening: &str| format!("{}a", opening.repeat(100_000));
    let faults =
        ["print 'a'", "a = (", "a = 'b\nc'", " a", "if a:\n  b\n c", "f'{a'", "f'}'", "a\x0cb", "1if a else b"];
    let rare = ["match a:\n  case 1: b", "def f[T](): a", "é = 1"].map(String::from);
    let nested = ["(", "-", "not ", "lambda: ", "a=", "a**", "yield ", "f'{", "a if a else "].map(deep);
    for code in faults.map(String::from).iter().chain(&rare).chain(&nested) {
        assert!(parse(code.as_bytes()).is_none(), "{}", &code[..code.len().min(40)]);
    }
}
