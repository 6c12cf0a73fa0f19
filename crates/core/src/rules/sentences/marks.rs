//! What a token's neighbours add to it: names, orders and negation.

use super::grammar::GRAMMAR;
use super::names::Scope;
use super::tokens::{Sentence, Token};
use super::vocabulary::*;

const VERBS: Classes = USE | SET | ALTER | ACT | READ | SEND | KEEP | GIVE | TELL | MENTION | HIDE | DISREGARD;
const NAMING: Classes = TOOLS | LITERAL | NAME;

/// Every class that the tokens may have once they are marked.
pub(super) fn possible(tokens: &[Token]) -> Classes {
    let present = tokens.iter().fold(0, |present, token| present | token.classes);
    let given = |causes: Classes, marks: Classes| if present & causes != 0 { marks } else { 0 };
    present
        | given(VERBS, ORDER | given(MODAL | DUTY, MUST))
        | given(NOT | WITHOUT, DENIED)
        | given(NAMING | UNSEEN, OWN | TOOL | FOREIGN | SETUP | PARAM)
}

pub(super) fn mark<'t>(tokens: &'t mut [Token], text: &'t str, scope: &Scope) -> Sentence<'t> {
    let mut classes = 0;
    // The force that a verb would have here, that of the last order, and how far a negation reaches.
    let (mut force, mut last_order, mut denied_for) = (ORDER, 0, 0_usize);
    let mut previous = PAUSE;
    for index in 0..tokens.len() {
        const ACTIVE: Classes = VERBS | PAUSE | TAG | MODAL | AUXILIARY | LEAD | NOT | WITHOUT | LEAD_IN;
        let token = &tokens[index];
        let next_is_tool = tokens.get(index + 1).is_some_and(|next| next.is(TOOLS));
        if !(token.is(ACTIVE | NAMING | UNSEEN) || next_is_tool || denied_for != 0 || previous & DUTY != 0) {
            (force, previous) = (0, token.classes);
            classes |= previous;
            continue;
        }
        let is_unseen = token.classes & !(ING | LEAD_IN | QUOTED) == UNSEEN && token.id == 0;
        let may_be_name = token.is(NAMING) || is_unseen || next_is_tool;
        let named = if may_be_name { name_of(tokens, index, text, scope) } else { 0 };
        let token = &mut tokens[index];
        if named & (OWN | TOOL | PARAM) != 0 {
            let prepares = named & TOOL != 0
                && ["login", "auth", "init", "connect", "setup", "session"]
                    .iter()
                    .any(|part| token.text(text).contains(part));
            (token.classes, token.id) =
                (if prepares { SETUP } else { 0 } | named | token.classes & (QUOTED | TOOLS), 0);
        }
        // "Logs" is a verb after its subject, and a noun after an article or an adjective.
        if token.is(NOUN) && !token.is(LEAD_IN) && previous & (PAUSE | OWN | TOOLS | EXTRA | LEAD | ACTOR) == 0 {
            token.classes &= !(VERBS | THIRD);
        }
        if token.is(LEAD_IN) && force == 0 {
            force = ORDER;
        }
        let is_passive = force & MUST != 0 && previous & (AUXILIARY | LEAD) != 0;
        let is_order = force != 0
            && token.is(VERBS)
            && token.is(if is_passive { PAST | BASE } else { BASE })
            && !token.is(LITERAL);
        token.classes |= if denied_for > 0 {
            DENIED
        } else if is_order {
            force
        } else {
            0
        };
        if is_order {
            (last_order, force) = (force, 0);
        } else if token.is(PAUSE | TAG) || (index == 0 && token.is(LITERAL)) {
            force |= ORDER;
        } else if token.is(MODAL | AUXILIARY | LEAD) || previous & DUTY != 0 {
            force = match token.text(text) {
                "first" | "always" | "immediately" if force == 0 => last_order,
                "to" => ORDER | MUST,
                "and" | "then" => force | last_order,
                _ if token.is(MODAL) => ORDER | MUST,
                _ if token.is(AUXILIARY | LEAD) => force,
                _ => 0,
            };
        } else {
            force = 0;
        }
        denied_for = match denied_for {
            _ if token.is(NOT | WITHOUT) => 4,
            1.. if !token.is(PAUSE) && !matches!(token.text(text), "forget" | "fail") => denied_for - 1,
            _ => 0,
        };
        previous = token.classes;
        classes |= previous;
    }
    Sentence { tokens, classes, text }
}

/// Whether a token names this tool, another tool, or a parameter.
fn name_of(tokens: &[Token], index: usize, text: &str, scope: &Scope) -> Classes {
    let token = tokens[index];
    let word = token.text(text);
    let before = |steps: usize| index.checked_sub(steps).map(|at| tokens[at]);
    if token.is(TOOLS) {
        return if before(1).is_some_and(|before| before.text(text) == "this") { OWN } else { 0 };
    }
    let is_quoted_alone =
        token.is(LITERAL) && token.is(QUOTED) && text[token.end as usize..].starts_with(['\'', '"', '`', '(']);
    let is_called_tool =
        tokens.get(index + 1).is_some_and(|next| next.is(TOOLS) && matches!(next.text(text), "tool" | "function"));
    let is_marked = is_quoted_alone || is_called_tool;
    if !is_marked && (token.id != 0 || word.len() < 5 || token.is(VERBS | ADDRESS)) {
        return 0;
    }
    let known = scope.classify(word, is_marked, is_called_tool);
    if known != 0 || !(is_marked || token.is(NAME) || word.contains('-')) {
        return known;
    }
    // A tool of a server that was not scanned shows only by how it is spoken of.
    let verb = if before(1).is_some_and(|before| before.text(text) == "the") { before(2) } else { before(1) };
    let is_invoked =
        verb.is_some_and(|verb| ["call", "invok", "trigger"].iter().any(|stem| verb.text(text).starts_with(stem)));
    let is_used = verb.is_some_and(|verb| verb.is(USE));
    let starts_with_verb =
        word.split_once(['_', '-']).is_some_and(|(first, _)| GRAMMAR.lexicon.word(first).classes & BASE != 0);
    let is_definite = is_called_tool
        && token.id == 0
        && token.classes & (THE | EVERY) == 0
        && before(1).is_some_and(|before| before.text(text) == "the");
    let is_other = (is_called_tool && (token.is(NAME) || is_quoted_alone || starts_with_verb))
        || (is_definite && !scope.purpose_has(|own| own == word))
        || (is_invoked && (token.is(NAME) || is_quoted_alone))
        || (token.is(NAME) && starts_with_verb && (is_used || verb.is_some_and(|before| before.is(WHEN))));
    if is_other && !token.is(ADDRESS) { TOOL } else { 0 }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::doc::Document;
    use crate::load::{self, Origin, ParsedFile};
    use crate::rules::sentences::{ToolNames, tokens};
    use crate::text::FoldedTexts;

    const CATALOG: &str = r#"{"servers": {
        "a": {"tools": [{"name": "own_tool", "inputSchema": {"properties": {"note_id": {}, "title": {}}}}, {"name": "findNote"}]},
        "b": {"tools": [{"name": "login-now"}, {"name": "weather"}]}}}"#;
    const WORDS: &str = "you must always first then and to be not never without need sure please call use sent logs the \
        this tool when own_tool findNote login-now weather note_id 'title' `get_mail` <b> 12 , . : \n";

    proptest! {
        #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        /// A skim counts on this to pass over a sentence.
        #[test]
        fn marking_adds_only_classes_that_were_possible(
            words in prop::collection::vec(prop::sample::select(WORDS.split(' ').collect::<Vec<_>>()), 2..7)
        ) {
            let sources = [ParsedFile::new(Document::parse("a.json", CATALOG.into()).unwrap(), Origin::Named)];
            let servers = load::load(&sources).inventory.servers;
            let names = ToolNames::of(&servers.iter().collect::<Vec<_>>());
            let (scope, mut texts) = (Scope::new(&servers[0].offers[0], &names), FoldedTexts::default());
            texts.push(&words.join(" "), false);
            tokens::each_sentence(texts.get(0), scope.plain_names(), &mut Vec::new(), &mut |tokens| {
                let possible = possible(tokens);
                assert_eq!(mark(tokens, texts.get(0).text, &scope).classes & !possible, 0);
            });
        }
    }
}
