//! The scopes that bind names to values.

use rustc_hash::FxHashMap;

use super::value::{Influence, Scope, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ScopeKind {
    /// A module's or a class's, which outlasts any call.
    Shared,
    Function,
    Block,
}

struct Bindings<'t> {
    kind: ScopeKind,
    outer: Option<Scope>,
    /// The function or module that it is a block of.
    function: Scope,
    depth: usize,
    names: FxHashMap<&'t str, Value<'t>>,
}

#[derive(Default)]
pub(super) struct Scopes<'t> {
    all: Vec<Bindings<'t>>,
    /// How often a name in a shared scope has got another value.
    pub shared_changes: usize,
}

impl<'t> Scopes<'t> {
    pub fn open(&mut self, outer: Option<Scope>, kind: ScopeKind) -> Scope {
        let scope = Scope(self.all.len());
        let function = outer.filter(|_| kind == ScopeKind::Block).map_or(scope, |outer| self.function(outer));
        let depth = outer.map_or(0, |outer| self.depth(outer) + 1);
        self.all.push(Bindings { kind, outer, function, depth, names: FxHashMap::default() });
        scope
    }

    /// Frees the variables of a call, whose own scope this is. No closure may be left that sees them.
    pub fn close(&mut self, function: Scope) {
        let own = self.all[function.0..].iter_mut().filter(|scope| scope.function == function);
        own.for_each(|scope| scope.names = FxHashMap::default());
    }

    fn outwards(&self, scope: Scope) -> impl Iterator<Item = Scope> {
        std::iter::successors(Some(scope), |scope| self.all[scope.0].outer)
    }

    /// Whether it and all around it are shared.
    pub fn is_top_level(&self, scope: Scope) -> bool {
        self.outwards(scope).all(|scope| self.all[scope.0].kind == ScopeKind::Shared)
    }

    pub fn function(&self, scope: Scope) -> Scope {
        self.all[scope.0].function
    }

    pub fn depth(&self, scope: Scope) -> usize {
        self.all[scope.0].depth
    }

    pub fn find(&self, scope: Scope, name: &str) -> Option<(Scope, &Value<'t>)> {
        self.outwards(scope).find_map(|scope| Some((scope, self.all[scope.0].names.get(name)?)))
    }

    pub fn set(&mut self, scope: Scope, name: &'t str, value: Value<'t>) {
        let Bindings { kind, names, .. } = &mut self.all[scope.0];
        self.shared_changes += usize::from(*kind == ScopeKind::Shared && names.get(name) != Some(&value));
        names.insert(name, value);
    }

    /// Branches are not told apart, so a name keeps the worst that it was given, until it is checked.
    pub fn merge(&mut self, scope: Scope, name: &'t str, value: Value<'t>) {
        let is_checked = matches!(value.whole, Influence::Checked(_) | Influence::Confined(_));
        let old = self.all[scope.0].names.get(name).filter(|_| !is_checked).cloned();
        self.set(scope, name, if let Some(old) = old { old.or(value) } else { value });
    }
}
