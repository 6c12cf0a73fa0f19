use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::super::kinds::{Field, Kind};
use super::super::tree::{Node, Tree};
use super::super::{generated, grammar};
use super::parse;
use crate::load::Language;

/// All that the rules can tell of a tree.
fn outline(node: Node, code: &str) -> String {
    let inner = |nodes: &mut dyn Iterator<Item = Node>| nodes.map(|it| outline(it, code)).collect::<String>();
    let (kind, written) = (node.kind(), &code[node.span()]);
    let operator = node.field(Field::Operator).filter(|_| kind == Kind::Binary);
    match kind {
        Kind::Comment | Kind::Operator => String::new(),
        // The grammar has nodes of its own for types, in which only a call matters.
        Kind::Type => {
            let calls = node.descendants().filter(|it| it.kind() == Kind::Call);
            format!("({kind:?} {written:?}{})", inner(&mut calls.flat_map(Node::children)))
        }
        _ => {
            // A block may end with a comment.
            let has_blocks = node.descendants().any(|it| it.kind() == Kind::Block);
            let text = if has_blocks || kind == Kind::Decorator { "" } else { written };
            let operator = operator.map_or("", |it| &code[it.span()]);
            format!("\n({:?}:{kind:?} {text:?}{operator}{})", node.own_field(), inner(&mut node.children()))
        }
    }
}

/// Whether the shortcut was taken.
fn compare(code: &str) -> bool {
    let Some(own) = parse(code.as_bytes()) else { return false };
    let Some(plain) = grammar::parse_faultless(code, Language::Python) else {
        panic!("the grammar finds a fault in:\n{code}")
    };
    let statements = |tree: &Tree| tree.root().children().map(|it| outline(it, code)).collect::<String>();
    assert_eq!(statements(&own), statements(&plain), "in:\n{code}");
    let comments = |tree: &Tree| {
        let all = tree.root().children().filter(|it| it.kind() == Kind::Comment);
        all.map(|it| code[it.span()].trim_end()).collect::<Vec<_>>()
    };
    assert_eq!(comments(&own), comments(&plain), "in:\n{code}");
    true
}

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
#[rustfmt::skip]
const STATEMENTS: [&str; 22] = [
    "§", "a = b.c = §", "a, [b, c[0]] = §, §", "a: List[int] = §", "a //= §; del a, b;", "return §", "raise § from §",
    "assert §, §  # why", "import a.b as c, d", "from ..a import (b as c,\n d,)", "from a import *", "global a, b",
    "if §:¶elif §:¶else:¶", "if §: pass", "for a, b in §, §:¶else:¶", "while §:¶", "# why\n",
    "try:¶except (A, B) as error:¶except:¶else:¶finally:¶", "async with run(§) as a, b:¶",
    "with (run(§) as a, b as c):¶", "@a.b(§)\nasync def f(a, /, b: A | None = §, *, c, **d: Of(§)) -> A:¶", "class A(B, c=§):¶",
];

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn it_gives_the_tree_that_the_grammar_gives(
        code in generated::program(&STATEMENTS, &EXPRESSIONS, &ATOMS, "pass\n"),
        line_end in select(&["\n", "\r\n"][..]),
    ) {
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
