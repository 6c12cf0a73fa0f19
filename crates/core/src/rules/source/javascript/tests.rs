use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::super::kinds::{Field, Kind};
use super::super::tree::{Node, Tree};
use super::super::{generated, grammar};
use super::parse;
use crate::load::Language;

/// All that the rules can tell of a tree. They look through a cast, and read no type but a parameter's.
fn outline(node: Node, field: Field, code: &str) -> String {
    let is_read = |child: &Node| match child.kind() {
        Kind::Type => node.kind() == Kind::Parameter,
        Kind::Operator => node.kind() == Kind::Binary,
        Kind::Statement => &code[child.span()] != ";",
        Kind::Heritage => code[child.span()].starts_with("extends"),
        _ => node.kind() != Kind::Type,
    };
    let inner: String = node.children().filter(is_read).map(|it| outline(it, it.own_field(), code)).collect();
    match node.kind() {
        Kind::Cast => outline(node.child(0).unwrap(), field, code),
        Kind::Comment => code[node.span()].trim_end().into(),
        Kind::Other if code[node.span()].starts_with("#!") && node.size() == 1 => String::new(),
        kind @ (Kind::Call | Kind::New) => format!("\n({field:?}:{kind:?} {:?}{inner})", node.span()),
        kind if inner.is_empty() && !kind.is_statement() => format!("\n({field:?}:{kind:?} {})", &code[node.span()]),
        kind => format!("\n({field:?}:{kind:?}{inner})"),
    }
}

fn outlines(code: &str) -> [Option<String>; 2] {
    let of_tree = |tree: Tree| outline(tree.root(), Field::Other, code);
    [parse(code.as_bytes()), grammar::parse_faultless(code, Language::TypeScript)].map(|tree| tree.map(of_tree))
}

#[rustfmt::skip]
const EXPRESSIONS: [&str; 30] = [
    "§ + §", "§ * § - §", "§ % § / §", "(§ && § || !§)", "(§ ?? §)", "(§ ? § : §)", "(§ === § >>> §)", "(§ in §)",
    "(§).name", "(§)?.name?.[§]?.(§)", "run(§, ...§)", "(run<A, B<C[]>>(§)(§))", "table[§]", "[§, , §,]", "(§, §)",
    "({ a: §, [§]: 1, 'b': 2, c, ...§, async *d(e) {}, get f() { return § } })", "(a => §)", "(async (a, { b = § }) => {})",
    "(<T,>(a?: T, ...b: T[]): a is B => §)", "(function* a(b = §) { yield § })", "(a = §)", "(a.b ||= §)", "([a, { b: c.d }] = §)",
    "(await run(§))", "new A.B(§).c", "`a${§}\\`${ { b: § }.b }`", "tag`a${§}`", "((§) as A | 'b')", "(\n  § // why\n)", "(typeof §)",
];
#[rustfmt::skip]
const ATOMS: [&str; 16] = [
    "name", "a.#b", "0x1E", "1_000n", "1.5e-3", "null", "true", "this", "[]", "'a\\'b'", "\"\"", "/[/\\]]a\\//gi", "(a++)",
    "(a!.b)", "import.meta.url", "import('a')",
];
#[rustfmt::skip]
const STATEMENTS: [&str; 22] = [
    "run(§)", "const a = §, { b, c: [d = §], ...e }: A<B> = §;", "let a: (b: B) => C[]\nvar d", "return §", "throw §; /* why */",
    "import a, { b as c, type D } from 'a'", "import * as a from 'a'; import 'b';", "export { a as b } from 'a'; export * from 'b';",
    "export default run(§);", "export async function f<T extends A = B>(a: T, b = §): Promise<void> {¶}",
    "if (§) {¶} else if (§) run()\nelse {¶}", "for (const [a, b] of §) {¶}", "for (let a = 0; §; a++) {¶}", "for (;;) break",
    "outer: while (§) { continue outer }", "do {¶} while (§);", "try {¶} catch (error: unknown) {¶} finally {¶}",
    "switch (§) { case 1: default: {¶} }", "type A<T> = T extends B ? { c(): D } : `e${F}`;\ninterface G extends H<I> { j: K }",
    "enum A { B, C = 2 }", "class A<T> extends B<T> implements C {\n  private readonly a?: D = §;\n  static {¶}\n  @e(§)\n  async f(public g: H) {¶}\n}",
    "// why",
];

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn it_gives_the_tree_that_the_grammar_gives(
        code in generated::program(&STATEMENTS, &EXPRESSIONS, &ATOMS, "end();\n"),
        line_end in select(&["\n", "\r\n"][..]),
    ) {
        let [own, plain] = outlines(&code.replace('\n', line_end));
        prop_assert!(own.is_some(), "not parsed:\n{}", code);
        prop_assert_eq!(own, plain, "in:\n{}", code);
    }
}

#[test]
fn what_looks_like_a_type_hides_no_call() {
    let compared = ["a < (run()) > (b)", "a < [run()] > (b)", "a < [run`a`] > (b)"];
    let named = ["type\nA = run()", "interface\nA\n{ run() }", "interface in { a: run() }", "a\nas\n(run())"];
    for code in compared.into_iter().chain(named) {
        let is_run = |node: Node| node.kind() == Kind::Call && code[node.span()].starts_with("run");
        assert!(parse(code.as_bytes()).is_none_or(|tree| tree.root().descendants().any(is_run)), "{code}");
    }
}

#[test]
fn it_leaves_faults_and_rare_syntax_to_the_grammar() {
    let faults = ["a b", "a = (", "a = 'b\nc'", "[a)", "`${a`", "/* a", "a = ...", "{ a: 1, b: 2 }"];
    let rare = ["<a>b</a>", "é = 1", "namespace A {}", "if (a) /b/.test(c)", "a!\n/b/ c"];
    let hiding = ["// a\u{2028}run()", "// a\rrun()", "a <!--b /*\nrun() // */"];
    let deep = |(opener, closer): (&str, &str)| format!("{}a{}", opener.repeat(50_000), closer.repeat(50_000));
    let brackets = [("(", ")"), ("[", "]"), ("{", "}"), ("`${", "}`"), ("a<(", ")"), ("class extends ", "{}")];
    let chains = ["!", "new ", "a=>", "a=", "a**", "yield ", "a?a:", "if(a)", "export ", "a:", "@", "let a:A<"];
    let nested = brackets.into_iter().chain(chains.map(|opener| (opener, ""))).map(deep);
    for code in faults.into_iter().chain(rare).chain(hiding).map(String::from).chain(nested) {
        assert!(parse(code.as_bytes()).is_none(), "{}", &code[..code.len().min(40)]);
    }
}
