//! One pass over a file in the order that it runs, binding names on the way.

use std::collections::VecDeque;
use std::ops::Range;

use tree_sitter::Node;

use super::code_finding::CodeFinding;
use super::handlers::FileOutline;
use super::syntax::{Call, Code, children, field, is_function};
use super::value::{Influence, Scope, Scopes, Value};
use crate::rules::registry::INCOMPLETE_ANALYSIS;

const MAX_SCOPE_DEPTH: usize = 400;

pub(super) struct Walk<'t> {
    pub code: Code<'t>,
    pub scopes: Scopes<'t>,
    /// Modules of `from module import *`.
    pub wildcards: Vec<Value<'t>>,
    pub findings: Vec<CodeFinding>,
    pub secrets: Vec<Range<usize>>,
    outline: FileOutline<'t>,
    /// A function is read after the code around it, whose later names it can see.
    functions: VecDeque<Step<'t>>,
    is_incomplete: bool,
}

#[derive(Clone, Copy)]
struct Step<'t> {
    node: Node<'t>,
    scope: Scope,
    /// The variable, key or keyword that the node is the value of.
    label: &'t str,
}

/// The findings, and every credential met.
pub(super) fn run<'t, 's: 't>(root: Node<'t>, text: &'s str, is_python: bool) -> (Vec<CodeFinding>, Vec<&'s str>) {
    let code = Code { text, is_python };
    let mut walk = Walk {
        code,
        scopes: Scopes::default(),
        wildcards: Vec::new(),
        findings: Vec::new(),
        secrets: Vec::new(),
        outline: FileOutline::of(root, code),
        functions: VecDeque::new(),
        is_incomplete: false,
    };
    let scope = walk.scopes.open(None, true);
    // JavaScript's imports hold from the first line, wherever they stand.
    for statement in children(root).into_iter().filter(|statement| statement.kind() == "import_statement") {
        walk.import(statement, scope);
    }
    walk.read(Step { node: root, scope, label: "" });
    while let Some(function) = walk.functions.pop_front() {
        walk.function(function);
    }
    (walk.findings, walk.secrets.into_iter().filter_map(|span| text.get(span)).collect())
}

impl<'t> Walk<'t> {
    /// With a list for a stack: a bundle's tree is deeper than any thread's.
    fn read(&mut self, first: Step<'t>) {
        let (mut waiting, mut cursor) = (vec![first], first.node.walk());
        while let Some(step @ Step { node, mut scope, .. }) = waiting.pop() {
            if self.scopes.depth(scope) > MAX_SCOPE_DEPTH {
                self.give_up(node, "The code nests too deeply to follow");
                continue;
            }
            if is_function(node) {
                if node.kind().ends_with("_declaration") || node.kind() == "function_definition" {
                    self.scopes.set(scope, self.code.field(node, "name"), Value::unknown());
                }
                self.functions.push_back(step);
                continue;
            }
            let outer = scope;
            if matches!(node.kind(), "statement_block" | "for_in_statement" | "class_definition") {
                scope = self.scopes.open(Some(outer), node.kind() == "class_definition");
            }
            let labelled = self.visit(step, scope);
            let start = waiting.len();
            waiting.extend(node.named_children(&mut cursor).map(|child| {
                let label = labelled.filter(|(value, _)| *value == child).map_or("", |(_, label)| label);
                Step { node: child, scope, label }
            }));
            waiting[start..].reverse();
        }
    }

    /// Returns the child that is given a name here, and that name.
    fn visit(&mut self, Step { node, label, .. }: Step<'t>, scope: Scope) -> Option<(Node<'t>, &'t str)> {
        let code = self.code;
        let pair = |name, value| field(node, name).zip(field(node, value));
        let (name, value) = match node.kind() {
            "assignment" | "assignment_expression" | "augmented_assignment" | "augmented_assignment_expression" => {
                pair("left", "right").inspect(|(target, value)| self.assign(node, *target, *value, scope))?
            }
            "named_expression" => {
                pair("name", "value").inspect(|(name, value)| self.assign(node, *name, *value, scope))?
            }
            "variable_declarator" | "keyword_argument" | "public_field_definition" => pair("name", "value")?,
            "field_definition" => pair("property", "value")?,
            "pair" => pair("key", "value")?,
            // A fallback, as in `process.env.TOKEN || "…"`, is a value of the same name.
            "binary_expression" | "boolean_operator" if matches!(code.field(node, "operator"), "||" | "??" | "or") => {
                let (left, right) = pair("left", "right")?;
                return Some((right, if label.is_empty() { code.last_name(left) } else { label }));
            }
            _ => {
                self.visit_unnamed(node, label, scope);
                return None;
            }
        };
        self.check_setting(node, code.last_name(name), value);
        Some((value, code.last_name(name)))
    }

    fn visit_unnamed(&mut self, node: Node<'t>, label: &'t str, scope: Scope) {
        match node.kind() {
            "import_statement" | "import_from_statement" => self.import(node, scope),
            "lexical_declaration" | "variable_declaration" => self.declare(node, scope),
            "for_in_statement" | "for_statement" => self.bind_each(field(node, "left"), field(node, "right"), scope),
            "list_comprehension" | "generator_expression" | "set_comprehension" | "dictionary_comprehension" => {
                for clause in children(node).into_iter().filter(|clause| clause.kind() == "for_in_clause") {
                    self.bind_each(field(clause, "left"), field(clause, "right"), scope);
                }
            }
            "as_pattern" => {
                if let Some((target, source)) = field(node, "alias").zip(node.named_child(0)) {
                    let value = self.value(source, scope);
                    self.bind(target, &value, |scopes, name, value| scopes.set(scope, name, value));
                }
            }
            "string" | "template_string" | "comment" => self.check_literal(node, label),
            // What the grammar does not know is mostly new syntax for types, which can hide no call.
            "ERROR" if self.code.of(node).contains('(') => self.give_up(node, "Part of the code could not be parsed"),
            _ => {
                if let Some(call) = self.code.call(node) {
                    let callee = self.value(call.callee, scope);
                    self.check_sink(&call, callee.path(), scope);
                    self.check_breadth(&call, callee.path(), scope);
                    self.check_fallback(&call, callee.path());
                    self.extend_list(&call, scope);
                }
            }
        }
    }

    fn function(&mut self, Step { node, scope: outer, label }: Step<'t>) {
        let (code, scope) = (self.code, self.scopes.open(Some(outer), true));
        let is_handler = self.outline.is_handler(node, field(node, "name").map_or(label, |name| code.of(name)));
        let parameters = field(node, "parameters").map_or(Vec::from_iter(field(node, "parameter")), children);
        for (index, parameter) in parameters.iter().enumerate() {
            // The SDKs pass their own context beside the arguments, and hold a number to its type.
            let annotation = code.field(*parameter, "type");
            let is_text = !annotation.contains("Context") && !matches!(annotation, "int" | "float" | "bool");
            for (name, _) in code.bound_names(*parameter) {
                let is_argument = if code.is_python { !matches!(name, "self" | "cls" | "ctx") } else { index == 0 };
                let is_reached = is_handler && is_argument && is_text;
                self.scopes.set(
                    scope,
                    name,
                    Value::of(if is_reached { Influence::Argument(name) } else { Influence::Unknown }),
                );
            }
        }
        for node in parameters.into_iter().chain(field(node, "body")) {
            self.read(Step { node, scope, label: "" });
        }
    }

    fn bind(&mut self, pattern: Node<'t>, value: &Value<'t>, put: impl Fn(&mut Scopes<'t>, &'t str, Value<'t>)) {
        for (name, key) in self.code.bound_names(pattern) {
            put(&mut self.scopes, name, key.map_or_else(|| value.clone(), |key| value.member(key)));
        }
    }

    fn bind_each(&mut self, pattern: Option<Node<'t>>, collection: Option<Node<'t>>, scope: Scope) {
        if let Some((pattern, collection)) = pattern.zip(collection) {
            let item = Value::of(self.value(collection, scope).whole);
            self.bind(pattern, &item, |scopes, name, value| scopes.set(scope, name, value));
        }
    }

    fn declare(&mut self, declaration: Node<'t>, scope: Scope) {
        let keyword = declaration.child(0).map_or("", |keyword| keyword.kind());
        let home = if keyword == "var" { self.scopes.function(scope) } else { scope };
        for declarator in children(declaration) {
            let Some(pattern) = field(declarator, "name") else { continue };
            let mut value = field(declarator, "value").map(|value| self.value(value, scope)).unwrap_or_default();
            if keyword != "const" && self.outline.changing.contains(self.code.of(pattern)) {
                value.whole = value.whole.max(Influence::Unknown);
                value.lead = if value.is_lead_closed { value.lead } else { value.lead.max(Influence::Unknown) };
            }
            self.bind(pattern, &value, |scopes, name, value| scopes.set(home, name, value));
        }
    }

    fn assign(&mut self, assignment: Node<'t>, target: Node<'t>, source: Node<'t>, scope: Scope) {
        let mut value = self.value(source, scope);
        if assignment.kind().starts_with("augmented") {
            value = self.value(target, scope).then(value);
        }
        if let Some(holder) = field(target, "object").or(field(target, "value")) {
            return self.add_to(holder, Value { lead: Influence::Constant, ..Value::of(value.whole) }, scope);
        }
        let is_python = self.code.is_python;
        if is_python && self.outline.changing.contains(self.code.of(target)) {
            value = Value::unknown().or(value);
        }
        self.bind(target, &value, |scopes, name, value| {
            let home = scopes.find(scope, name).filter(|_| !is_python).map_or(scope, |(home, _)| home);
            scopes.merge(home, name, value);
        });
    }

    fn extend_list(&mut self, call: &Call<'t>, scope: Scope) {
        if let Some(list) = call.receiver.filter(|_| matches!(call.name, "push" | "append" | "extend")) {
            for item in &call.positional {
                self.add_to(list, self.value(*item, scope), scope);
            }
        }
    }

    fn add_to(&mut self, holder: Node<'t>, item: Value<'t>, scope: Scope) {
        let name = self.code.of(holder);
        let found = (holder.kind() == "identifier").then(|| self.scopes.find(scope, name)).flatten();
        if let Some((home, old)) = found.filter(|(_, old)| old.path.is_none()) {
            self.scopes.set(home, name, old.clone().then(item));
        }
    }

    fn give_up(&mut self, node: Node, why: &str) {
        if !std::mem::replace(&mut self.is_incomplete, true) {
            self.findings.push(CodeFinding::new(&INCOMPLETE_ANALYSIS, node.byte_range(), why));
        }
    }
}
