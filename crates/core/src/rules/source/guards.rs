//! Tests that vet a handler's argument before it is used.

use super::evaluated::Evaluated;
use super::kinds::{Field, Kind};
use super::syntax::{Call, Code};
use super::texts::Texts;
use super::tree::Node;
use super::value::{Influence, Scope, Value};
use super::walk::Walk;
use crate::flow::private_file;
use crate::text::words;

const MAX_GUARDS: usize = 32;
/// How many nodes of a condition, and statements of a branch, are looked at.
const MAX_NODES: usize = 64;

/// Words in the name of a function that vets or defuses what it is given.
#[rustfmt::skip]
const CHECKS: &[&str] = &[
    "validate", "validated", "valid", "sanitize", "sanitise", "sanitized", "escape", "quote", "safe", "secure",
    "allowed", "assert", "verify", "check", "ensure", "basename", "int", "float", "number", "slugify", "within",
];
/// Unless it has one of these too: that a file is there, or of some kind, says nothing of where it is.
const OTHER_MATTERS: [&str; 6] = ["exists", "exist", "scheme", "extension", "size", "format"];
/// Words of a statement, or of the function that it calls, that goes no further.
const EXITS: [&str; 7] = ["return", "raise", "throw", "continue", "exit", "abort", "fail"];
/// Methods that hold a text to a pattern or a list.
const SHAPE_TESTS: [&str; 7] = ["test", "match", "fullmatch", "isalnum", "isdigit", "isidentifier", "has"];
/// And those that hold it to a folder or a host.
const PLACE_TESTS: [&str; 6] = ["startsWith", "startswith", "endsWith", "endswith", "is_relative_to", "commonpath"];
/// Parts of a regular expression's class that match no slash.
const PLAIN_CLASSES: [&str; 8] = ["a-z", "A-Z", "0-9", r"\w", r"\d", r"\s", r"\-", r"\."];

pub(super) fn names_a_check(name: &str) -> bool {
    let is_beside_the_point = |word: &str| OTHER_MATTERS.iter().any(|other| word.eq_ignore_ascii_case(other));
    let is_check = |word: &str| CHECKS.iter().any(|check| word.eq_ignore_ascii_case(check));
    name == "encodeURIComponent"
        || (!matches!(name, "check_output" | "check_call")
            && words(name).any(is_check)
            && !words(name).any(is_beside_the_point))
}

impl<'t> Walk<'t> {
    /// The value, with what tests have shown of the argument that it comes from.
    pub(super) fn guarded(&self, mut value: Value<'t>) -> Value<'t> {
        for influence in [&mut value.whole, &mut value.lead] {
            let guards = self.guards.iter().filter(|(name, _)| *influence == Influence::Argument(name));
            *influence = guards.map(|(_, guard)| *guard).min().unwrap_or(*influence);
        }
        value
    }

    fn guard(&mut self, value: &Value<'t>, guard: Influence<'t>) {
        if let Influence::Argument(name) = value.whole
            && !value.is_record
            && self.guards.len() < MAX_GUARDS
        {
            self.guards.push((name, guard));
        }
    }

    /// `validate_path(path)` and `path.relative_to(root)` throw, so they guard even where their result is not used.
    pub(super) fn note_check(&mut self, it: &Evaluated<'t>) {
        let throws =
            |word: &str| ["validate", "assert", "verify", "check"].iter().any(|it| word.eq_ignore_ascii_case(it));
        let name = it.call.name;
        if name == "relative_to" {
            it.object().into_iter().for_each(|path| self.guard(path, Influence::Confined(name)));
        } else if self.handler.is_some() && words(name).any(throws) && names_a_check(name) {
            it.given.all().for_each(|value| self.guard(value, Influence::Confined(name)));
        }
    }

    /// The pattern of a call that leaves a name with no folder in it, as `name.replace(/[^a-z]/g, "")` does.
    pub(super) fn filter_of_names(&self, call: &Call<'t>) -> Option<&'t str> {
        let code = self.code;
        let pattern = match (call.name, &call.positional[..]) {
            ("sub", [pattern, _, _]) if call.keywords.is_empty() => code.quoted(*pattern),
            ("replace" | "replaceAll", [regex, _]) if code.field(*regex, Field::Flags).contains('g') => {
                Some(code.field(*regex, Field::Pattern))
            }
            _ => None,
        };
        let kept = pattern.and_then(|it| it.trim_end_matches('+').strip_prefix("[^")?.strip_suffix(']'));
        let is_plain = |kept: &str| {
            let others = PLAIN_CLASSES.iter().fold(kept.to_owned(), |rest, class| rest.replace(class, ""));
            others.trim_matches('-').chars().all(|c| "_. ".contains(c))
        };
        let adds_none = || code.quoted(call.positional[1]).is_some_and(|it| !it.contains(['/', '\\']));
        pattern.filter(|_| kept.is_some_and(is_plain) && adds_none())
    }

    pub(super) fn test(&mut self, statement: Node<'t>, scope: Scope) {
        let Some(condition) = statement.field(Field::Condition).or(statement.child(0)) else { return };
        self.narrow_search(condition, scope);
        if self.handler.is_none() || !(statement.kind() == Kind::Assert || leaves(statement, self.code)) {
            return;
        }
        for node in first_nodes(condition) {
            if let Some((subjects, guard)) = self.vetted_by(node, scope) {
                for subject in subjects {
                    let value = self.value(subject, scope);
                    self.guard(&value, guard);
                }
            }
        }
    }

    /// What one part of a condition vets, and how far.
    fn vetted_by(&mut self, node: Node<'t>, scope: Scope) -> Option<(Vec<Node<'t>>, Influence<'t>)> {
        let (code, written) = (self.code, self.code.of(node));
        let shown = &written[..written.floor_char_boundary(60)];
        let (whole, part) = match code.call(node) {
            Some(call) => {
                let all = call.receiver.into_iter().chain(call.positional.iter().copied()).collect();
                let operand = call.positional.first().map(|operand| code.of(*operand)).unwrap_or_default();
                // A scheme or a file's ending is a choice of what to do with it, and confines nothing.
                let is_kind = call.name.starts_with("ends") && !code.of(call.callee).contains("host")
                    || ["http", "file:", "s3:", "data:", "~"]
                        .iter()
                        .any(|it| operand.contains(it) && operand.len() < 26);
                match call.name {
                    "includes" => (call.receiver?, *call.positional.first()?),
                    name if SHAPE_TESTS.contains(&name) || names_a_check(name) => {
                        return Some((all, Influence::Checked(shown)));
                    }
                    name if PLACE_TESTS.contains(&name) && !is_kind => return Some((all, Influence::Confined(shown))),
                    _ => return None,
                }
            }
            None if node.kind() == Kind::Comparison && written.contains(" in ") => (node.child(1)?, node.child(0)?),
            None => return None,
        };
        match code.quoted(part) {
            Some(".." | "../" | "/" | "/../") => Some((vec![whole], Influence::Confined(shown))),
            Some(_) => None,
            None if code.of(whole).ends_with(".parents") => Some((vec![whole], Influence::Confined(shown))),
            None => {
                (self.value(whole, scope).whole <= Influence::Unknown).then(|| (vec![part], Influence::Checked(shown)))
            }
        }
    }

    /// In `if name.endswith(".pem")`, a file that a search has found is known to be of that kind.
    fn narrow_search(&mut self, condition: Node<'t>, scope: Scope) {
        if self.code.of(condition).len() > 400 {
            return;
        }
        let names = || condition.descendants().filter(|node| node.kind() == Kind::Identifier);
        let bound =
            || names().filter_map(|node| Some((self.code.of(node), self.scopes.find(scope, self.code.of(node))?)));
        let is_searched = |value: &Value| value.texts.iter().any(|it| it.ends_with("**"));
        let Some((name, (home, found))) = bound().find(|(_, (_, value))| is_searched(value)) else { return };
        let listed = bound().filter(|(_, (_, value))| !is_searched(value)).map(|(_, (_, value))| value.item().texts);
        let written = condition.descendants().filter_map(|node| self.code.quoted(node)).map(Texts::of);
        let kinds = listed.chain(written).flat_map(|texts| {
            let patterns = texts.iter().flat_map(|kind| [kind.to_owned(), format!("*{kind}*")]);
            patterns.filter(|pattern| private_file(pattern).is_some()).collect::<Vec<_>>()
        });
        let narrowed = found.texts.then("/", &kinds.collect());
        if !narrowed.is_empty() && !["not ", "!"].iter().any(|negation| self.code.of(condition).contains(negation)) {
            let value = Value { texts: narrowed, ..found.clone() };
            self.scopes.set(home, name, value);
        }
    }
}

fn first_nodes(top: Node<'_>) -> Vec<Node<'_>> {
    let (mut nodes, mut next) = (vec![top], 0);
    while next < nodes.len() && nodes.len() < MAX_NODES {
        let node = nodes[next];
        nodes.extend(node.children().take(MAX_NODES));
        next += 1;
    }
    nodes
}

/// Whether a branch of the statement ends the function or the loop's round.
fn leaves(statement: Node, code: Code) -> bool {
    let is_exit = |node: &Node| {
        let name = code.of(*node).split(['(', '\n']).next().unwrap_or_default();
        let stops = |word: &str| EXITS.iter().any(|exit| word.eq_ignore_ascii_case(exit));
        words(&name[..name.floor_char_boundary(60)]).any(stops) && node.kind().is_statement()
    };
    let branches =
        [statement.field(Field::Consequence), statement.field(Field::Alternative).and_then(|it| it.children().last())];
    branches
        .into_iter()
        .flatten()
        .any(|branch| is_exit(&branch) || branch.children().last().as_ref().is_some_and(is_exit))
}
