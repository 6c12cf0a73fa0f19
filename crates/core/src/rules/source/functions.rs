//! Reads a function: once by itself, and again for each call that gives it something new.

use super::evaluated::Arguments;
use super::kinds::{Field, Kind};
use super::repeats::{Outcome, Surroundings};
use super::scopes::ScopeKind;
use super::syntax::Code;
use super::tree::Node;
use super::value::{Influence, Scope, Target, Value};
use super::walk::{Frame, Function, Purpose, Step, Waiting, Walk};

const MAX_CALL_DEPTH: usize = 6;
/// How often a function is read for calls that give it only texts, and for any calls.
const MAX_PLAIN_FOLLOWS: usize = 12;
const MAX_FOLLOWS: usize = 96;
/// The name under which a promise's result is kept.
const SETTLED: &str = "settled";

fn parameters(function: Node<'_>) -> Vec<Node<'_>> {
    function
        .field(Field::Parameters)
        .into_iter()
        .flat_map(Node::children)
        .chain(function.field(Field::Parameter))
        .collect()
}

impl<'t> Walk<'t> {
    /// Does `work` in the code of a file, and returns the frame that it leaves.
    pub(super) fn in_frame(&mut self, file: usize, frame: Frame<'t>, work: impl FnOnce(&mut Self)) -> Frame<'t> {
        let (outer_file, outer_code, outer) = (self.file, self.code, std::mem::replace(&mut self.frame, frame));
        self.file = file;
        self.code = Code { text: self.files.all[file].text, is_python: self.files.all[file].is_python() };
        work(self);
        (self.file, self.code) = (outer_file, outer_code);
        std::mem::replace(&mut self.frame, outer)
    }

    pub(super) fn read_by_itself(&mut self, Waiting { function, is_repeat, guards, handler }: Waiting<'t>) {
        if self.is_covered_by_call(function) {
            return;
        }
        (self.guards, self.handler) = (guards, handler);
        self.in_frame(function.file, Frame { is_repeat, is_informed: is_repeat, ..Frame::default() }, |walk| {
            let (code, node) = (walk.code, function.node);
            let name = node.field(Field::Name).map_or(function.label, |name| code.of(name));
            let is_handler = walk.purpose == Purpose::Server && !is_repeat && walk.outline.is_handler(node, name);
            if is_handler {
                walk.handler =
                    Some(walk.place(node.field(Field::Parameters).or(node.field(Field::Parameter)).unwrap_or(node)));
            }
            let scope = walk.open_function(function);
            for (index, parameter) in walk.own_parameters(function).into_iter().enumerate() {
                let annotation = code.field(parameter, Field::Type);
                for (name, key) in code.bound_names(parameter) {
                    let is_argument = if code.is_python { name != "ctx" } else { index == 0 };
                    let is_record = if code.is_python { annotation.starts_with(['d', 'D']) } else { key.is_none() };
                    let value = match is_handler && is_argument && is_free_text(annotation) {
                        true => Value { is_record, ..Value::of(Influence::Argument(name)) },
                        false if walk.routes.contains(&node.id()) => Value::of_taint(walk.web_request(parameter)),
                        false => Value::unknown(),
                    };
                    walk.scopes.set(scope, name, value);
                }
            }
            parameters(node).into_iter().for_each(|parameter| walk.read(Step::first(parameter, scope)));
            node.field(Field::Body).into_iter().for_each(|body| walk.read(Step::first(body, scope)));
        });
    }

    fn open_function(&mut self, function: Function<'t>) -> Scope {
        let scope = self.scopes.open(Some(function.scope), ScopeKind::Function);
        if let Some(members) = function.class {
            for name in if self.code.is_python { &["self", "cls"][..] } else { &["this"] } {
                self.scopes.set(scope, name, Value::of_target(Target::Namespace(members)));
            }
        }
        scope
    }

    /// Without the one that stands for the object itself.
    fn own_parameters(&self, function: Function<'t>) -> Vec<Node<'t>> {
        let mut all = parameters(function.node);
        all.retain(|parameter| !matches!(self.code.of(*parameter), "self" | "cls" | "*" | "/"));
        all
    }

    /// `None` if the code does not define what is called, or the limits on following calls are reached.
    pub(super) fn follow(&mut self, callee: &Value<'t>, given: &Arguments<'t>) -> Option<Outcome<'t>> {
        match *callee.target.as_ref()? {
            Target::Function(index) => self.follow_function(self.functions[index], given),
            Target::Class(members) => {
                let constructor = ["__init__", "constructor"].iter().find_map(|name| self.scopes.find(members, name));
                match constructor.map(|(_, constructor)| constructor.target.clone()) {
                    Some(Some(Target::Function(index))) => drop(self.follow_function(self.functions[index], given)),
                    // A data class takes its members as keywords.
                    _ => given.keywords.iter().for_each(|(name, value)| self.set_member(members, name, value.clone())),
                }
                Some((Value::of_target(Target::Namespace(members)), Vec::new()))
            }
            Target::Resolver(slot) => {
                self.scopes.merge(slot, SETTLED, given.positional.first()?.clone());
                Some((Value::unknown(), Vec::new()))
            }
            _ => None,
        }
    }

    fn follow_function(&mut self, function: Function<'t>, given: &Arguments<'t>) -> Option<Outcome<'t>> {
        // A closure sees the variables of a call, and a handler's reading also leaves guards behind.
        if self.handler.is_some() || !self.scopes.is_top_level(function.scope) {
            self.repeats.dependencies += 1;
            return self.read_for_call(function, given);
        }
        let (id, dependencies) = (function.node.id(), self.repeats.dependencies);
        let around = self.surroundings();
        self.repeats.find(id, &around, given).or_else(|| {
            let outcome = self.read_for_call(function, given)?;
            if self.repeats.dependencies == dependencies && self.surroundings() == around {
                self.repeats.keep(id, around, given, &outcome);
            }
            Some(outcome)
        })
    }

    fn surroundings(&self) -> Surroundings {
        Surroundings::new(&self.scopes, &self.found.saved, self.unpacked.clone())
    }

    /// Whether a call has shown all that reading the function by itself would. Only that reading reports a fault, and
    /// gets to the functions inside it.
    fn is_covered_by_call(&self, function: Function<'t>) -> bool {
        let (id, is_plain) =
            (function.node.id(), |node: Node| !node.kind().is_function() && node.kind() != Kind::Error);
        self.purpose == Purpose::Script
            && !self.routes.contains(&id)
            && self.repeats.has_blank_call(id, &self.surroundings(), self.own_parameters(function).len())
            && function.node.descendants().skip(1).all(is_plain)
    }

    fn read_for_call(&mut self, function: Function<'t>, given: &Arguments<'t>) -> Option<Outcome<'t>> {
        let (id, is_informed) = (function.node.id(), given.are_telling());
        let count = self.follow_counts.entry(id).or_default();
        let is_within_limits = *count < if is_informed { MAX_FOLLOWS } else { MAX_PLAIN_FOLLOWS }
            // The last of the allowance is kept for calls that carry something.
            && self.allowance > function.node.size() + if is_informed { 0 } else { 30_000 };
        // A server is large, and what matters in it is where a tool's arguments go.
        let is_needless = self.purpose == Purpose::Server && !is_informed && (*count > 1 || self.callers.len() > 1);
        let is_too_deep = self.callers.len() >= MAX_CALL_DEPTH || self.callers.contains(&id);
        if !is_within_limits || is_needless || is_too_deep {
            self.repeats.dependencies += usize::from(is_within_limits);
            return None;
        }
        *count += 1;
        self.callers.push(id);
        let mut left = Vec::new();
        let frame = self.in_frame(function.file, Frame { is_repeat: true, is_informed, ..Frame::default() }, |walk| {
            let (scope, parameters) = (walk.open_function(function), walk.own_parameters(function));
            let closures = walk.functions.len() + walk.waiting.len();
            for (index, parameter) in parameters.iter().enumerate() {
                let value = walk.given_to(*parameter, index, given, scope);
                walk.bind(*parameter, &value, |scopes, name, value| scopes.set(scope, name, value));
            }
            let Some(body) = function.node.field(Field::Body) else { return };
            if matches!(body.kind(), Kind::Block | Kind::ScopedBlock) {
                walk.read(Step::first(body, scope));
            } else {
                walk.frame.returned = Some(walk.value(body, scope));
                walk.read(Step::first(body, scope));
            }
            let last_value = |parameter: &Node<'t>| {
                let name = walk.code.bound_names(*parameter).pop().map_or("", |(name, _)| name);
                walk.scopes.find(scope, name).map(|(_, value)| value.clone()).unwrap_or_default()
            };
            left = parameters.iter().map(last_value).collect();
            if walk.functions.len() + walk.waiting.len() == closures {
                walk.scopes.close(scope);
            }
        });
        self.callers.pop();
        Some((frame.returned.unwrap_or_else(Value::unknown), left))
    }

    fn given_to(&mut self, parameter: Node<'t>, index: usize, given: &Arguments<'t>, scope: Scope) -> Value<'t> {
        let written = self.code.of(parameter);
        if written.starts_with(['*', '.']) {
            let named = given.keywords.iter().map(|(name, value)| (Some(*name), value));
            let rest: Vec<_> = match written.starts_with("**") {
                true => named.collect(),
                false => given.positional.iter().skip(index).map(|value| (None, value)).collect(),
            };
            let mut all = Value::of(rest.iter().map(|(_, value)| value.whole).max().unwrap_or_default());
            all.lead = rest.first().map_or(Influence::Unknown, |(_, first)| first.lead);
            rest.into_iter().for_each(|(key, value)| all.add_part(key, value.clone()));
            return all;
        }
        let name = self.code.bound_names(parameter).pop().map_or("", |(name, _)| name);
        let default = parameter.field(Field::Value).or(parameter.field(Field::Right));
        let value = given.get(index, &[name]).cloned().or_else(|| Some(self.value(default?, scope)));
        value.unwrap_or_else(Value::unknown)
    }

    /// `new Promise((resolve) => …)`
    pub(super) fn promise(&mut self, executor: &Value<'t>) -> Value<'t> {
        let slot = self.scopes.open(None, ScopeKind::Shared);
        let positional = vec![Value::of_target(Target::Resolver(slot))];
        self.follow(executor, &Arguments { positional, keywords: Vec::new() });
        self.scopes.find(slot, SETTLED).map_or_else(Value::unknown, |(_, value)| value.clone())
    }
}

/// The SDKs pass their own context beside the arguments, and hold a number or a choice to its type.
fn is_free_text(annotation: &str) -> bool {
    let is_wrapper = |word: &&str| matches!(*word, "" | "Annotated" | "Optional" | "typing");
    let first = annotation.split(|c: char| !c.is_alphanumeric()).find(|word| !is_wrapper(word)).unwrap_or_default();
    let is_union_with_text = annotation.split(',').next().is_some_and(|own| own.contains("| str"));
    !first.ends_with("Context")
        && (is_union_with_text || !matches!(first, "int" | "float" | "bool" | "Literal" | "UUID"))
}
