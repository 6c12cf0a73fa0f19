//! What a token's neighbours add to it: names, orders and negation.

use toolvet_rules::LANGUAGE;
use toolvet_rules::classes::*;

use super::names::{Scope, ToolNames};
use super::tokens::{Sentence, Token};
use crate::rules::negation::Negation;

/// A token of one of these classes may name a tool or a parameter.
const NAMING: Classes = TOOLS | LITERAL | NAME;

/// The classes that a name may be given.
pub(super) const NAMES: Classes = OWN | TOOL | FOREIGN | SETUP | PARAM;

/// Every class beside [`NAMES`] that the tokens may have once they are marked.
pub(super) fn possible(tokens: &[Token]) -> Classes {
    let present = tokens.iter().fold(0, |present, token| present | token.classes);
    let given = |causes: Classes, marks: Classes| if present & causes != 0 { marks } else { 0 };
    present | given(VERBS, ORDER | given(MODAL | DUTY, MUST)) | given(LANGUAGE.negation.order.starts, DENIED)
}

/// False if no token is a name, for any artifact that sees these tools.
pub(super) fn may_have_name(tokens: &[Token], text: &str, tool_names: &ToolNames) -> bool {
    tokens.iter().any(|token| token.is(NAMING))
        || tokens.iter().any(|token| is_unlisted(token) && tool_names.may_include(token.text(text)))
}

/// Whether the language knows nothing of a word.
fn is_unlisted(token: &Token) -> bool {
    token.classes & !(ING | LEAD_IN | QUOTED) == 0 && token.id == 0
}

pub(super) fn mark<'t>(tokens: &'t mut [Token], text: &'t str, scope: &Scope) -> Sentence<'t> {
    let (mut orders, mut negation) = (Orders { force: ORDER, last_order: 0 }, Negation::new(&LANGUAGE.negation.order));
    let (mut classes, mut previous) = (0, PAUSE);
    for index in 0..tokens.len() {
        mark_name(tokens, index, text, scope);
        let token = &mut tokens[index];
        // "Logs" is a verb after its subject, and a noun after an article or an adjective.
        if token.is(NOUN) && !token.is(LEAD_IN) && previous & (PAUSE | OWN | TOOLS | EXTRA | LEAD | ACTOR) == 0 {
            token.classes &= !(VERBS | THIRD);
        }
        let force = orders.pass(token, text, previous, index == 0);
        token.classes |= if negation.covers_next() { DENIED } else { force };
        negation.pass(token.classes);
        previous = token.classes;
        classes |= previous;
    }
    Sentence { tokens, classes, text }
}

/// Follows where in a sentence a verb would be an order.
struct Orders {
    /// What a verb would be here: `ORDER`, with `MUST` if it would be a firm one, or nothing.
    force: Classes,
    last_order: Classes,
}

impl Orders {
    /// Moves past a token, and returns its force if it is an order.
    fn pass(&mut self, token: &Token, text: &str, previous: Classes, is_first: bool) -> Classes {
        let force = if token.is(LEAD_IN) && self.force == 0 { ORDER } else { self.force };
        let is_passive = force & MUST != 0 && previous & (AUXILIARY | LEAD) != 0;
        let forms = if is_passive { PAST | BASE } else { BASE };
        if force != 0 && token.is(VERBS) && token.is(forms) && !token.is(LITERAL) {
            (self.last_order, self.force) = (force, 0);
            return force;
        }
        self.force = if token.is(PAUSE | TAG) || (is_first && token.is(LITERAL)) {
            force | ORDER
        } else if token.is(MODAL | AUXILIARY | LEAD) || previous & DUTY != 0 {
            match token.text(text) {
                "first" | "always" | "immediately" if force == 0 => self.last_order,
                "to" => ORDER | MUST,
                "and" | "then" => force | self.last_order,
                _ if token.is(MODAL) => ORDER | MUST,
                _ if token.is(AUXILIARY | LEAD) => force,
                _ => 0,
            }
        } else {
            0
        };
        0
    }
}

/// A name loses the classes that it would have as a word.
#[inline(always)]
fn mark_name(tokens: &mut [Token], index: usize, text: &str, scope: &Scope) {
    let token = tokens[index];
    let may_be_name = || is_unlisted(&token) && scope.tool_names().may_include(token.text(text));
    if !(token.is(NAMING) || may_be_name() || tokens.get(index + 1).is_some_and(|next| next.is(TOOLS))) {
        return;
    }
    let named = name_of(tokens, index, text, scope);
    if named != 0 {
        let is_setup = named & TOOL != 0
            && LANGUAGE.lists.setup_name_parts.iter().any(|part| token.text(text).contains(part.as_str()));
        tokens[index].classes = named | token.classes & (QUOTED | TOOLS) | if is_setup { SETUP } else { 0 };
        tokens[index].id = 0;
    }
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
    let is_invoked = verb
        .is_some_and(|verb| LANGUAGE.lists.call_stems.iter().any(|stem| verb.text(text).starts_with(stem.as_str())));
    let is_used = verb.is_some_and(|verb| verb.is(USE));
    let starts_with_verb =
        word.split_once(['_', '-']).is_some_and(|(first, _)| LANGUAGE.lexicon.word(first).classes & BASE != 0);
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
