//! Random programs, for the tests that compare our own parsers with the grammars.

use proptest::prelude::*;
use proptest::sample::select;

type Templates = &'static [&'static str];

fn filled(template: &str, fillings: Vec<String>) -> String {
    template
        .split('§')
        .zip([String::new()].iter().chain(fillings.iter().cycle()))
        .flat_map(|(after, filling)| [filling, after])
        .collect()
}

fn expression(expressions: Templates, atoms: Templates) -> impl Strategy<Value = String> {
    select(atoms).prop_map(String::from).prop_recursive(2, 8, 3, move |inner| {
        (select(expressions), prop::collection::vec(inner, 3)).prop_map(|(template, parts)| filled(template, parts))
    })
}

/// In a template, each `§` takes an expression and each `¶` an indented block. Every block ends in the line `last`.
pub(super) fn program(
    statements: Templates,
    expressions: Templates,
    atoms: Templates,
    last: &'static str,
) -> impl Strategy<Value = String> {
    Just(last.to_owned()).prop_recursive(3, 8, 2, move |inner| {
        let block = inner.prop_map(|lines| format!("\n\t{}\n", lines.trim_end().replace('\n', "\n\t")));
        let statement = (select(statements), prop::collection::vec(expression(expressions, atoms), 3), block)
            .prop_map(|(template, values, block)| filled(template, values).replace('¶', &block) + "\n");
        prop::collection::vec(statement, 1..3).prop_map(move |lines| lines.concat() + last)
    })
}
