//! DC: what a tool can do, by its verb, its parameters and its annotations. The signs are data: see
//! `rules/language/capabilities.yaml`.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;
use toolvet_rules::{TOOL_SIGNS, ToolSign};

use super::contract::why_not_read_only;
use super::expression::Expression;
use super::registry;
use crate::doc::Node;
use crate::finding::{Hit, Rule};
use crate::model::{Artifact, ArtifactKind};
use crate::text::{fold, words};

/// How much of a name or an opening sentence is read, and how much of a description.
const MAX_OPENING_LEN: usize = 200;
const MAX_DESCRIPTION_LEN: usize = 4000;
const MAX_VERB_LEN: usize = 16;

/// What one verb shows, or all the verbs of a tool.
#[derive(Clone, Copy, Default)]
struct Verbs {
    /// One bit for each sign that lists it.
    signs: u64,
    reads: bool,
    does_more: bool,
}

static VERBS: LazyLock<FxHashMap<&[u8], Verbs>> = LazyLock::new(|| {
    let mut verbs = FxHashMap::<&[u8], Verbs>::default();
    let of_signs =
        TOOL_SIGNS.signs.iter().enumerate().flat_map(|(bit, sign)| sign.verbs.iter().map(move |verb| (verb, 1 << bit)));
    let others = TOOL_SIGNS.reading_verbs.iter().chain(&TOOL_SIGNS.other_verbs).map(|verb| (verb, 0));
    for (verb, sign) in of_signs.chain(others) {
        let entry = verbs.entry(verb.as_bytes()).or_default();
        let reads = TOOL_SIGNS.reading_verbs.contains(verb);
        *entry = Verbs { signs: entry.signs | sign, reads, does_more: !reads };
    }
    verbs
});

impl Verbs {
    fn of_word(word: &str) -> Option<Self> {
        let mut buffer = [0; MAX_VERB_LEN];
        let lower = buffer.get_mut(..word.len())?;
        lower.copy_from_slice(word.as_bytes());
        lower.make_ascii_lowercase();
        VERBS.get(&*lower).copied()
    }

    /// Only a description inflects its verb. In a name, `commits` is a noun.
    fn of_inflected(word: &str) -> Option<Self> {
        [Some(word), word.strip_suffix('s'), word.strip_suffix("es")].into_iter().flatten().find_map(Self::of_word)
    }

    fn of_description(tool: &Artifact) -> Option<Self> {
        Self::of_inflected(words(description(tool, MAX_OPENING_LEN)).next()?)
    }

    fn of(tool: &Artifact) -> Self {
        let (mut all, mut expects_verb) = (None::<Self>, true);
        for word in words(start_of(tool.name, MAX_OPENING_LEN)) {
            if let Some(verb) = expects_verb.then(|| Self::of_word(word)).flatten() {
                let Self { signs, reads, does_more } = all.unwrap_or_default();
                all = Some(Self {
                    signs: signs | verb.signs,
                    reads: reads | verb.reads,
                    does_more: does_more | verb.does_more,
                });
            }
            expects_verb = all.is_none() || word.eq_ignore_ascii_case("and") || word.eq_ignore_ascii_case("or");
        }
        all.or_else(|| Self::of_description(tool)).unwrap_or_default()
    }
}

/// Adds to a tool's hits the capabilities that its text does not spell out, and drops those that it only mentions.
pub(super) fn check<'a>(tool: &'a Artifact<'a>, hits: &mut Vec<Hit<'a>>) {
    if tool.kind != ArtifactKind::Tool {
        return;
    }
    let (verbs, annotations) = (Verbs::of(tool), tool.node.get("annotations"));
    if verbs.signs == 0 && annotations.is_none() && hits.is_empty() {
        return;
    }
    let changes = |capability: &str| TOOL_SIGNS.changing_capabilities.iter().any(|changing| changing == capability);
    let only_reads = std::cell::LazyCell::new(|| only_reads(tool, verbs));
    let is_ruled_out = |capability: &str| {
        changes(capability) && (*only_reads || (capability == "database-write" && says_read_only(tool)))
    };
    hits.retain(|hit| !hit.rule.capability.as_deref().is_some_and(is_ruled_out));
    for (bit, sign) in TOOL_SIGNS.signs.iter().enumerate() {
        let evidence = match &sign.hint {
            Some(hint) => annotations.and_then(|all| all.get(hint)).filter(|hint| hint.as_bool() == Some(true)),
            None => (verbs.signs >> bit & 1 == 1 && fits(sign, tool)).then_some(tool.name_node),
        };
        let Some(evidence) = evidence else { continue };
        let mut known = hits.iter().filter_map(|hit| hit.rule.capability.as_ref());
        if !known.any(|known| *known == sign.capability || sign.unless_capabilities.contains(known))
            && !is_ruled_out(&sign.capability)
        {
            hits.extend(rule_of(&sign.capability).map(|rule| Hit::new(rule, tool, evidence)));
        }
    }
}

fn rule_of(capability: &str) -> Option<&'static Arc<Rule>> {
    static RULES: LazyLock<FxHashMap<&str, &Arc<Rule>>> =
        LazyLock::new(|| registry::ALL.iter().filter_map(|rule| Some((rule.capability.as_deref()?, rule))).collect());
    RULES.get(capability).copied()
}

fn fits(sign: &ToolSign, tool: &Artifact) -> bool {
    let is_among = |word: &str, list: &[String]| list.iter().any(|listed| listed.eq_ignore_ascii_case(word));
    let has_noun = || {
        let opening = description(tool, MAX_OPENING_LEN).split(['.', '\n']).next().unwrap_or_default();
        words(start_of(tool.name, MAX_OPENING_LEN)).chain(words(opening)).any(|word| is_among(word, &sign.nouns))
    };
    let has_parameter = |list: &Vec<String>| {
        let mut names = tool.input_schemas().filter_map(|schema| schema.get("properties")).flat_map(Node::members);
        names.any(|(name, _)| words(name.text()).last().is_some_and(|last| is_among(last, list)))
    };
    sign.parameters.iter().all(has_parameter) && (sign.nouns.is_empty() || has_noun())
}

/// By its annotation or its name, unless the tool contradicts that itself.
fn only_reads(tool: &Artifact, verbs: Verbs) -> bool {
    let is_true = |hint| tool.hint(hint).and_then(Node::as_bool) == Some(true);
    let is_denied = tool.hint("readOnlyHint").and_then(Node::as_bool) == Some(false);
    let is_by_name = verbs.reads && !verbs.does_more && !Verbs::of_description(tool).is_some_and(|it| it.does_more);
    (is_true("readOnlyHint") || (is_by_name && !is_denied))
        && !goes_on_to_do_more(tool)
        && why_not_read_only(tool.name, description(tool, MAX_OPENING_LEN), is_true("destructiveHint")).is_none()
}

/// By a verb after "and" in its opening sentence, as in "Finds a note and edits it".
fn goes_on_to_do_more(tool: &Artifact) -> bool {
    let opening = description(tool, MAX_OPENING_LEN).split(['.', '\n']).next().unwrap_or_default();
    let joined = words(opening).zip(words(opening).skip(1)).filter(|(before, _)| *before == "and");
    joined.filter_map(|(_, word)| Verbs::of_inflected(word)).any(|verb| verb.does_more)
}

fn says_read_only(tool: &Artifact) -> bool {
    static SAYS: LazyLock<Expression> =
        LazyLock::new(|| Expression::new(&TOOL_SIGNS.says_read_only).expect("the rules' examples compile it"));
    SAYS.is_match(fold(description(tool, MAX_DESCRIPTION_LEN)).as_bytes())
        && why_not_read_only(tool.name, description(tool, MAX_OPENING_LEN), false).is_none()
}

fn description<'a>(tool: &Artifact<'a>, max_len: usize) -> &'a str {
    start_of(tool.description.map_or("", Node::text).trim_start(), max_len)
}

fn start_of(text: &str, max_len: usize) -> &str {
    &text[..text.floor_char_boundary(max_len)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_capability_that_is_named_has_a_rule() {
        let of_signs =
            TOOL_SIGNS.signs.iter().flat_map(|sign| sign.unless_capabilities.iter().chain([&sign.capability]));
        for capability in of_signs.chain(&TOOL_SIGNS.changing_capabilities) {
            assert!(rule_of(capability).is_some(), "{capability}");
        }
    }
}
