//! Declarations, assignments and loops: how names and members get their values.

use super::kinds::{Field, Kind};
use super::scopes::Scopes;
use super::syntax::unwrapped;
use super::tree::Node;
use super::value::{Influence, Scope, Target, Value};
use super::walk::{Step, Walk};
use crate::flow::{Source, SourceKind};

/// How many members deep an assignment is traced back to a variable.
const MAX_MEMBERS: usize = 8;

impl<'t> Walk<'t> {
    pub(super) fn bind(
        &mut self,
        pattern: Node<'t>,
        value: &Value<'t>,
        put: impl Fn(&mut Scopes<'t>, &'t str, Value<'t>),
    ) {
        let names = self.code.bound_names(pattern);
        let is_positional = names.len() == value.parts().len() && names.iter().all(|(_, key)| key.is_none());
        for (index, &(name, key)) in names.iter().enumerate() {
            let value = match key {
                Some(key) => self.member(value, key, pattern),
                None if names.len() == 1 => value.clone(),
                // The names come last first.
                None if is_positional => value.parts()[names.len() - 1 - index].1.clone(),
                // `name, text = line.split("=")` picks one setting from a file.
                None => {
                    let picked =
                        |it: &Source| Source { is_part: it.is_part || it.kind == SourceKind::Dotenv, ..it.clone() };
                    Value { taint: value.taint.iter().map(picked).collect(), ..value.item() }
                }
            };
            put(&mut self.scopes, name, value);
        }
    }

    pub(super) fn bind_each(&mut self, clause: Node<'t>, scope: Scope) {
        if let Some((pattern, collection)) = clause.field(Field::Left).zip(clause.field(Field::Right)) {
            let item = self.value(collection, scope).item();
            self.bind(pattern, &item, |scopes, name, value| scopes.set(scope, name, value));
        }
    }

    /// Whether code that has not been read yet may give the variable another value.
    fn changes(&self, name: Node<'t>) -> bool {
        if self.file == self.entry { self.outline.changing.contains(self.code.of(name)) } else { !self.code.is_python }
    }

    pub(super) fn declare(&mut self, declaration: Node<'t>, scope: Scope) {
        let written = self.code.of(declaration);
        let home = if written.starts_with("var") { self.scopes.function(scope) } else { scope };
        for declarator in declaration.children() {
            let Some(pattern) = declarator.field(Field::Name) else { continue };
            let mut value = declarator.field(Field::Value).map(|value| self.value(value, scope)).unwrap_or_default();
            if !written.starts_with("const") && self.changes(pattern) {
                value.whole = value.whole.max(Influence::Unknown);
                value.lead = if value.is_lead_closed { value.lead } else { value.lead.max(Influence::Unknown) };
            }
            self.bind(pattern, &value, |scopes, name, value| scopes.set(home, name, value));
        }
    }

    pub(super) fn assign(&mut self, step @ Step { scope, .. }: Step<'t>, target: Node<'t>, source: Node<'t>) {
        let mut value = self.value(source, scope);
        if step.node.kind() == Kind::AugmentedAssignment {
            value = self.value(target, scope).then(value);
        }
        if self.assign_export(target, &value) {
            return;
        }
        if let Some(holder) = target.field(Field::Object).or(target.field(Field::Value)) {
            let key = self.code.member(target).map(|(_, key)| key);
            // Settings that are gathered under their own names are the whole file again.
            if key.is_none() {
                value.taint = value.taint.as_part(false);
            }
            return self.add_to(holder, key, Value { lead: Influence::Constant, ..value }, scope);
        }
        if let Some(members) = step.class {
            self.set_member(members, self.code.of(target), value.clone());
        }
        let (is_python, is_shared) = (self.code.is_python, self.changes(target));
        if is_python && is_shared {
            value = Value::unknown().or(value);
        }
        self.bind(target, &value, |scopes, name, value| {
            let home = scopes.find(scope, name).filter(|_| !is_python || is_shared).map_or(scope, |(home, _)| home);
            let is_certain = !step.is_conditional && scopes.function(home) == scopes.function(scope);
            if is_certain { scopes.set(home, name, value) } else { scopes.merge(home, name, value) }
        });
    }

    /// Any method may have run before another, so a member is never constant, and holds no one call's argument.
    pub(super) fn set_member(&mut self, members: Scope, name: &'t str, value: Value<'t>) {
        let path = value.path.clone().filter(|_| value.whole == Influence::Unknown);
        self.scopes.merge(members, name, Value { path, ..Value::unknown().holding(value) });
    }

    /// Puts `item` into a list or an object, and so into the variable that holds that.
    pub(super) fn add_to(&mut self, holder: Node<'t>, mut key: Option<&'t str>, mut item: Value<'t>, scope: Scope) {
        let mut holder = unwrapped(holder);
        for _ in 0..MAX_MEMBERS {
            let Some(outer) = holder.field(Field::Object).or(holder.field(Field::Value)) else { break };
            let mut inner = Value::of(item.whole);
            inner.add_part(key, item);
            (item, key) = (Value { lead: Influence::Constant, ..inner }, self.code.member(holder).map(|(_, key)| key));
            holder = unwrapped(outer);
        }
        let name = self.code.of(holder);
        let found =
            matches!(holder.kind(), Kind::Identifier | Kind::This).then(|| self.scopes.find(scope, name)).flatten();
        let Some((home, old)) = found.filter(|(_, old)| old.path.is_none()) else { return };
        if let (Some(Target::Namespace(members) | Target::Class(members)), Some(key)) = (&old.target, key) {
            return self.set_member(*members, key, item);
        }
        let mut data = old.clone();
        let grown = old.clone().holding(Value::default()).then(item.clone().holding(Value::default()));
        data.add_part(key, item);
        self.scopes.set(home, name, grown.holding(data));
    }
}
