//! One pass over a file in the order that it runs, binding names on the way.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::code_finding::CodeFinding;
use super::files::CodeFiles;
use super::handlers::FileOutline;
use super::kinds::{Field, Kind};
use super::repeats::Repeats;
use super::scopes::{ScopeKind, Scopes};
use super::syntax::Code;
use super::tree::Node;
use super::value::{Influence, Scope, Target, Value};
use crate::flow::{Action, Place, SavedFiles, Source, Taint};
use crate::rules::registry::INCOMPLETE_ANALYSIS;

const MAX_SCOPE_DEPTH: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// What a client can make a server do, and what its code does by itself.
    Server,
    /// Only the latter.
    Script,
}

/// All that a walk finds.
#[derive(Default)]
pub(super) struct Found {
    pub findings: Vec<CodeFinding>,
    pub secrets: Vec<Range<usize>>,
    pub actions: Vec<Action>,
    pub saved: SavedFiles,
    pub output: Taint,
    /// Whether it hands a shell or an interpreter something of which nothing is known.
    pub runs_unknown_text: bool,
    pub is_incomplete: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Function<'t> {
    pub node: Node<'t>,
    pub scope: Scope,
    pub file: usize,
    /// The variable, key or keyword that it is the value of.
    pub label: &'t str,
    /// The members of the class that it is a method of.
    pub class: Option<Scope>,
}

/// What tests have shown of a handler's arguments so far, by their names.
pub(super) type Guards<'t> = Vec<(&'t str, Influence<'t>)>;

/// The state of the function, or the top of the file, that is being read.
#[derive(Default)]
pub(super) struct Frame<'t> {
    /// Of the calls in the statement at hand, by node, so that each has its effect once.
    pub results: FxHashMap<usize, Value<'t>>,
    pub returned: Option<Value<'t>>,
    /// The code is read for one of its callers, and has its own reading besides.
    pub is_repeat: bool,
    /// A caller has given it something that the functions inside it should see too.
    pub is_informed: bool,
}

/// A function is read by itself after the code around it, whose later names it can see.
pub(super) struct Waiting<'t> {
    pub function: Function<'t>,
    pub is_repeat: bool,
    pub guards: Guards<'t>,
    pub handler: Option<Place>,
}

pub(super) struct Walk<'t> {
    pub purpose: Purpose,
    pub files: &'t CodeFiles<'t>,
    /// The file that the walk is about, and the one that it has followed a call into.
    pub entry: usize,
    pub file: usize,
    pub code: Code<'t>,
    pub outline: FileOutline<'t>,
    pub scopes: Scopes<'t>,
    /// The top scopes of the files that have been read.
    pub modules: FxHashMap<usize, Scope>,
    /// Modules of `from module import *`.
    pub wildcards: Vec<Value<'t>>,
    pub functions: Vec<Function<'t>>,
    pub waiting: VecDeque<Waiting<'t>>,
    pub frame: Frame<'t>,
    /// The functions that calls have led into, by node.
    pub callers: Vec<usize>,
    /// How often each has been followed.
    pub follow_counts: FxHashMap<usize, usize>,
    pub repeats: Repeats<'t>,
    /// How many more nodes may be read for callers, and how many bytes handed to the command analyser.
    pub allowance: usize,
    pub shell_allowance: usize,
    /// Expressions inside each other, across calls.
    pub depth: usize,
    pub guards: Guards<'t>,
    /// The parameters of the handler that is being read.
    pub handler: Option<Place>,
    /// The last archive that was opened with a password.
    pub unpacked: Option<Source>,
    /// The functions that answer web requests, by node.
    pub routes: FxHashSet<usize>,
    /// Whether a web server that the script starts can be reached only from this machine.
    pub listens_locally: OnceCell<bool>,
    pub found: Found,
}

#[derive(Clone, Copy)]
pub(super) struct Step<'t> {
    pub node: Node<'t>,
    pub scope: Scope,
    /// The variable, key or keyword that the node is the value of.
    pub label: &'t str,
    /// The members of the class whose body it stands in.
    pub class: Option<Scope>,
    /// It stands in a branch or a loop, so an assignment may leave the old value.
    pub is_conditional: bool,
}

impl<'t> Step<'t> {
    pub fn first(node: Node<'t>, scope: Scope) -> Self {
        Self { node, scope, label: "", class: None, is_conditional: false }
    }
}

pub(super) fn run<'t>(
    root: Node<'t>,
    files: &'t CodeFiles<'t>,
    entry: usize,
    purpose: Purpose,
    saved: SavedFiles,
) -> Found {
    let code = Code { text: files.all[entry].text, is_python: files.all[entry].is_python() };
    let mut walk = Walk {
        purpose,
        files,
        entry,
        file: entry,
        code,
        outline: FileOutline::of(root, code, purpose == Purpose::Server),
        scopes: Scopes::default(),
        modules: FxHashMap::default(),
        wildcards: Vec::new(),
        functions: Vec::new(),
        waiting: VecDeque::new(),
        frame: Frame::default(),
        callers: Vec::new(),
        follow_counts: FxHashMap::default(),
        repeats: Repeats::default(),
        allowance: 60_000 + root.size().min(200_000),
        shell_allowance: (64 << 10) + code.text.len(),
        depth: 0,
        guards: Guards::new(),
        handler: None,
        unpacked: None,
        routes: FxHashSet::default(),
        listens_locally: OnceCell::new(),
        found: Found { saved, ..Found::default() },
    };
    walk.read_module(root);
    while let Some(waiting) = walk.waiting.pop_front() {
        walk.read_by_itself(waiting);
    }
    walk.found
}

impl<'t> Walk<'t> {
    pub fn place(&self, node: Node) -> Place {
        Place::new(self.files.first_index + self.file, node.span())
    }

    pub fn read_module(&mut self, root: Node<'t>) -> Scope {
        let scope = self.scopes.open(None, ScopeKind::Shared);
        self.modules.insert(self.file, scope);
        // JavaScript's imports and functions hold from the first line, wherever they stand.
        for statement in root.children() {
            match statement.kind() {
                Kind::ImportStatement => self.import(statement, scope),
                Kind::FunctionDeclaration => self.define(Step::first(statement, scope)),
                _ => {}
            }
        }
        self.read(Step::first(root, scope));
        scope
    }

    /// With a list for a stack: a bundle's tree is deeper than any thread's.
    pub fn read(&mut self, first: Step<'t>) {
        let mut waiting = vec![first];
        while let Some(mut step @ Step { node, .. }) = waiting.pop() {
            if self.frame.is_repeat {
                let Some(left) = self.allowance.checked_sub(1) else { return };
                self.allowance = left;
            }
            if self.scopes.depth(step.scope) > MAX_SCOPE_DEPTH {
                self.give_up(node, "The code nests too deeply to follow");
                continue;
            }
            let kind = node.kind();
            if kind.is_function() {
                self.define(step);
                self.read_later(step);
                continue;
            }
            if !self.frame.results.is_empty() && (kind.is_statement() || kind == Kind::Declaration) {
                self.frame.results.clear();
                // Clearing takes as long as the table is large.
                self.frame.results.shrink_to(16);
            }
            if kind.is_class() {
                step.class = Some(self.define_class(step));
            }
            match kind {
                Kind::ScopedBlock | Kind::ForIn => step.scope = self.scopes.open(Some(step.scope), ScopeKind::Block),
                Kind::ClassDefinition => step.scope = self.scopes.open(Some(step.scope), ScopeKind::Shared),
                _ => {}
            }
            step.is_conditional |= kind.is_branch_or_loop();
            let labelled = self.visit(step);
            let start = waiting.len();
            // Most nodes do nothing by themselves, but a server's strings and settings are checked wherever they stand.
            let is_checked =
                |child: Node| self.is_first_reading() && (child.size() > 1 || child.kind() == Kind::Comment);
            for child in node.children().filter(|child| !child.is_passive() || is_checked(*child)) {
                let label = labelled.filter(|(value, _)| *value == child).map_or("", |(_, label)| label);
                waiting.push(Step { node: child, label, ..step });
            }
            waiting[start..].reverse();
        }
    }

    /// Whether the rules about a server's strings and settings are still to see the code at hand.
    pub fn is_first_reading(&self) -> bool {
        self.purpose == Purpose::Server && !self.frame.is_repeat
    }

    /// Returns the child that is given a name here, and that name.
    fn visit(&mut self, step @ Step { node, label, .. }: Step<'t>) -> Option<(Node<'t>, &'t str)> {
        let code = self.code;
        let pair = |name, value| node.field(name).zip(node.field(value));
        let (name, value) = match node.kind() {
            Kind::Assignment | Kind::AugmentedAssignment => {
                pair(Field::Left, Field::Right).inspect(|(target, value)| self.assign(step, *target, *value))?
            }
            Kind::NamedExpression => {
                pair(Field::Name, Field::Value).inspect(|(name, value)| self.assign(step, *name, *value))?
            }
            Kind::Declarator | Kind::KeywordArgument => pair(Field::Name, Field::Value)?,
            Kind::FieldDefinition => pair(Field::Name, Field::Value)
                .or(pair(Field::Property, Field::Value))
                .inspect(|(name, value)| self.assign(step, *name, *value))?,
            Kind::Pair => pair(Field::Key, Field::Value)?,
            // A fallback, as in `process.env.TOKEN || "…"`, is a value of the same name.
            Kind::Binary if matches!(code.field(node, Field::Operator), "||" | "??" | "or") => {
                let (left, right) = pair(Field::Left, Field::Right)?;
                return Some((right, if label.is_empty() { code.last_name(left) } else { label }));
            }
            _ => {
                self.visit_unnamed(step);
                return None;
            }
        };
        if self.is_first_reading() {
            self.check_setting(node, code.last_name(name), value);
        }
        Some((value, code.last_name(name)))
    }

    fn visit_unnamed(&mut self, Step { node, label, scope, .. }: Step<'t>) {
        match node.kind() {
            Kind::ImportStatement | Kind::ImportFrom => self.import(node, scope),
            Kind::Export => self.export(node, scope),
            Kind::Declaration => self.declare(node, scope),
            Kind::ForIn | Kind::For | Kind::ForClause => self.bind_each(node, scope),
            Kind::Comprehension | Kind::DictionaryComprehension => {
                self.value(node, scope);
            }
            Kind::Decorated => self.note_route(node),
            Kind::AsPattern => {
                if let Some((target, source)) = node.field(Field::Alias).zip(node.child(0)) {
                    let value = self.value(source, scope);
                    self.bind(target, &value, |scopes, name, value| scopes.set(scope, name, value));
                }
            }
            Kind::If | Kind::Elif | Kind::Assert => self.test(node, scope),
            Kind::Return | Kind::Yield if !self.callers.is_empty() => {
                if let Some(value) = node.children().last().map(|value| self.value(value, scope)) {
                    self.frame.returned =
                        Some(self.frame.returned.take().into_iter().fold(value, |new, old| old.or(new)));
                }
            }
            Kind::String | Kind::Template | Kind::Comment if self.is_first_reading() => self.check_literal(node, label),
            // What the grammar does not know is mostly new syntax for types, which can hide no call.
            Kind::Error if self.code.of(node).contains('(') => {
                self.give_up(node, "Part of the code could not be parsed")
            }
            Kind::Call | Kind::New if !self.frame.results.contains_key(&node.id()) => drop(self.value(node, scope)),
            _ => {}
        }
    }

    /// Gives a function its name.
    fn define(&mut self, step @ Step { node, .. }: Step<'t>) {
        // A method of an object that is written out has no name in the scope around it.
        if node.kind() != Kind::Lambda && (step.class.is_some() || node.kind() != Kind::Method) {
            let value = self.function_value(step);
            self.scopes.set(step.class.unwrap_or(step.scope), self.code.field(node, Field::Name), value);
        }
    }

    pub fn function_value(&mut self, Step { node, scope, label, class, .. }: Step<'t>) -> Value<'t> {
        self.functions.push(Function { node, scope, file: self.file, label, class });
        Value::of_target(Target::Function(self.functions.len() - 1))
    }

    fn read_later(&mut self, Step { node, scope, label, class, .. }: Step<'t>) {
        if !self.frame.is_repeat || self.frame.is_informed {
            let function = Function { node, scope, file: self.file, label, class };
            let (is_repeat, guards, handler) = (self.frame.is_repeat, self.guards.clone(), self.handler);
            self.waiting.push_back(Waiting { function, is_repeat, guards, handler });
        }
    }

    fn define_class(&mut self, Step { node, scope, label, .. }: Step<'t>) -> Scope {
        let heritage = || node.children().find(|child| child.kind() == Kind::Heritage);
        let base = node.field(Field::Superclasses).or_else(heritage).and_then(|list| list.child(0));
        let base = base.map(|base| base.field(Field::Value).unwrap_or(base)).map(|base| self.value(base, scope).target);
        let base = if let Some(Some(Target::Class(members))) = base { Some(members) } else { None };
        let members = self.scopes.open(base.filter(|base| self.scopes.depth(*base) < 16), ScopeKind::Shared);
        self.add_request_members(node, members);
        let name = node.field(Field::Name).map_or(label, |name| self.code.of(name));
        self.scopes.set(scope, name, Value::of_target(Target::Class(members)));
        members
    }

    fn give_up(&mut self, node: Node, why: &str) {
        if !self.frame.is_repeat && !std::mem::replace(&mut self.found.is_incomplete, true) {
            self.report(CodeFinding::new(&INCOMPLETE_ANALYSIS, self.place(node), why));
        }
    }

    pub fn report(&mut self, finding: CodeFinding) {
        self.found.findings.push(finding);
    }
}
