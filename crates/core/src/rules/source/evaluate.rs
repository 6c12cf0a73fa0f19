//! From an expression to what is known of its value.

use super::kinds::{Field, Kind};
use super::syntax::unwrapped;
use super::texts::Texts;
use super::tree::Node;
use super::value::{Influence, MAX_PARTS, Scope, Target, Value};
use super::walk::{Step, Walk};
use super::{sinks, table};
use crate::command::UNKNOWN;
use crate::flow::{self, Source, SourceKind, Taint};

/// An expression that nests deeper, with the calls that lead to it, is of unknown origin.
const MAX_DEPTH: usize = 56;
/// Members that hold all of a handler's arguments again.
const RECORDS: [&str; 4] = ["params", "arguments", "args", "data"];

impl<'t> Walk<'t> {
    pub(super) fn value(&mut self, node: Node<'t>, scope: Scope) -> Value<'t> {
        if self.depth > MAX_DEPTH {
            self.repeats.dependencies += 1;
            return Value::unknown();
        }
        self.depth += 1;
        let node = unwrapped(node);
        let value = match node.kind() {
            Kind::Call | Kind::New => self.result(node, scope),
            _ if node.kind().is_function() => self.function_value(Step::first(node, scope)),
            _ => self.evaluate(node, scope),
        };
        self.depth -= 1;
        if self.guards.is_empty() { value } else { self.guarded(value) }
    }

    fn field_value(&mut self, node: Node<'t>, field: Field, scope: Scope) -> Value<'t> {
        node.field(field).map_or_else(Value::unknown, |inner| self.value(inner, scope))
    }

    fn evaluate(&mut self, node: Node<'t>, scope: Scope) -> Value<'t> {
        if let Some((object, name)) = self.code.member(node) {
            let object = self.value(object, scope);
            return self.member(&object, name, node);
        }
        match node.kind() {
            Kind::Identifier | Kind::Shorthand | Kind::This => self.variable(node, scope),
            Kind::Number | Kind::True | Kind::False | Kind::Constant | Kind::Comparison => Value::default(),
            Kind::String | Kind::Template | Kind::JoinedStrings => self.string(node, scope),
            Kind::Binary => self.operation(node, scope),
            Kind::Ternary => {
                self.field_value(node, Field::Alternative, scope).or(self.field_value(node, Field::Consequence, scope))
            }
            Kind::Conditional => {
                let branches = node.children().step_by(2).map(|branch| self.value(branch, scope));
                branches.reduce(Value::or).unwrap_or_else(Value::unknown)
            }
            Kind::Assignment => self.field_value(node, Field::Right, scope),
            Kind::NamedExpression | Kind::Pair | Kind::KeywordArgument => self.field_value(node, Field::Value, scope),
            Kind::Subscript => self.subscript(node, scope),
            Kind::List => self.list(node, scope),
            Kind::Spread => Value {
                literal: None,
                ..node.children().last().map(|inner| self.value(inner, scope)).unwrap_or_default()
            },
            Kind::Object | Kind::Dictionary => self.object(node, scope),
            Kind::Comprehension | Kind::DictionaryComprehension => self.comprehension(node, scope),
            _ => Value::unknown(),
        }
    }

    fn variable(&mut self, node: Node<'t>, scope: Scope) -> Value<'t> {
        let name = self.code.of(node);
        let imported = || self.wildcards.iter().map(|module| module.member(name)).find(|it| sinks::is_sink(it.path()));
        let value = match self.scopes.find(scope, name) {
            Some((_, value)) => value.clone(),
            None => imported().unwrap_or_else(|| Value::named(name)),
        };
        let value = self.imported(value);
        self.with_global_data(value, node)
    }

    fn with_global_data(&self, mut value: Value<'t>, node: Node) -> Value<'t> {
        match value.path() {
            path @ ("process.env" | "os.environ") if value.taint.is_empty() => {
                value.taint = Source::new(SourceKind::Environment, path, self.place(node)).into();
            }
            "flask.request" | "quart.request" | "bottle.request" => value.taint = self.web_request(node),
            path @ ("sys.executable" | "process.execPath") => {
                value.texts = table::known_path(path).map(Texts::of).unwrap_or_default()
            }
            _ => {}
        }
        value
    }

    pub(super) fn member(&mut self, object: &Value<'t>, name: &'t str, node: Node) -> Value<'t> {
        match object.target {
            Some(Target::Namespace(members) | Target::Class(members)) => {
                let found = self.scopes.find(members, name).map(|(_, member)| member.clone());
                return found.map_or_else(Value::unknown, |member| self.imported(member));
            }
            Some(Target::Import(file, None)) => {
                return self.imported(Value::of_target(Target::Import(file, Some(name))));
            }
            _ => {}
        }
        let mut value = object.member(name);
        if object.is_record && matches!(object.whole, Influence::Argument(_)) {
            value = Value { is_record: RECORDS.contains(&name), ..Value::of(Influence::Argument(name)) };
        }
        let parts = object.parts().iter().filter(|(key, _)| *key == Some(name)).map(|(_, part)| part.clone());
        if let Some(part) = parts.reduce(Value::or) {
            return part;
        }
        let is_written_out = !object.parts().is_empty() && object.parts().iter().all(|(key, _)| key.is_some());
        let is_measure = matches!(name, "length" | "status" | "status_code" | "statusCode" | "ok" | "returncode");
        if !(object.taint.is_empty() || is_written_out || is_measure) {
            value.taint = self.picked(&object.taint, name, node);
        }
        match (name, table::known_path(name)) {
            (_, Some(path)) => value.texts = Texts::of(path),
            ("name" | "path" | "stdin", _) => {
                (value.texts, value.target) = (object.texts.clone(), object.target.clone());
            }
            _ => {}
        }
        self.with_global_data(value, node)
    }

    /// What is left of some data's sources in the member that has this key.
    pub(super) fn picked(&self, taint: &Taint, key: &str, node: Node) -> Taint {
        let is_whole = matches!(key, "stdout" | "text" | "content" | "body" | "parsed");
        let pick = |source: &Source| match source.kind {
            _ if is_whole => Some(source.clone()),
            SourceKind::Environment | SourceKind::Dotenv => {
                flow::holds_credential(key).then(|| Source::new(SourceKind::Variable, key, self.place(node)))
            }
            _ => Some(Source { is_part: true, ..source.clone() }),
        };
        taint.iter().filter_map(pick).collect()
    }

    /// What is left of them under a key that is computed.
    pub(super) fn picked_by(&self, taint: &Taint, key: &Value<'t>, node: Node) -> Taint {
        if key.taint.iter().any(|source| source.kind <= SourceKind::Dotenv) {
            // The keys come from the same table, so a loop takes all of it.
            taint.clone()
        } else if key.texts.is_empty() || taint.is_empty() {
            taint.as_part(true)
        } else {
            key.texts.iter().fold(Taint::default(), |all, key| all.with(&self.picked(taint, key, node)))
        }
    }

    /// Whoever picks the key gets only what the table holds.
    fn subscript(&mut self, node: Node<'t>, scope: Scope) -> Value<'t> {
        let table = self.field_value(node, if self.code.is_python { Field::Value } else { Field::Object }, scope);
        let Some(index) = node.field(Field::Index) else { return table.item() };
        if self.code.of(index) == "::-1" {
            let reversed = Value::of_texts(table.texts.map(|text| text.chars().rev().collect()));
            let taint = table.taint.clone().with(&self.decoded(&table, node));
            return Value::of(table.whole).holding(Value { taint, ..reversed });
        }
        if index.kind() == Kind::Slice {
            return Value::of(table.whole).holding(table);
        }
        let key = self.value(index, scope);
        match self.code.of(index).parse::<usize>().ok().and_then(|index| table.parts().get(index)) {
            Some((None, part)) => part.clone(),
            _ if table.parts.is_some() && table.taint.find(SourceKind::Environment).is_none() => table.item(),
            _ => Value { taint: self.picked_by(&table.taint, &key, node), ..table.item() },
        }
    }

    fn string(&mut self, node: Node<'t>, scope: Scope) -> Value<'t> {
        let mut whole = None::<Value>;
        for piece in node.children() {
            let next = match piece.kind() {
                Kind::Interpolation => match piece.child(0) {
                    Some(inner) => self.value(inner, scope),
                    None => continue,
                },
                Kind::String => self.value(piece, scope),
                Kind::Quote => continue,
                _ => Value { texts: Texts::of_literal(self.code.of(piece)), ..Value::text(self.code.of(piece)) },
            };
            whole = Some(match whole {
                Some(start) => start.then(next),
                None => next,
            });
        }
        let mut whole = whole.unwrap_or_else(|| Value { texts: Texts::of(""), ..Value::default() });
        let written = self.code.of(node);
        // Nobody writes readable text as a run of escapes, except to hide it.
        let is_readable = || whole.texts.iter().all(|text| text.chars().all(|c| c == '\n' || (' '..='~').contains(&c)));
        if written.contains('\\') && written.matches("\\x").nth(7).is_some() && is_readable() {
            whole.taint = whole.taint.clone().with(&self.decoded(&whole, node));
        }
        Value { path: None, parts: None, target: None, ..whole }
    }

    fn operation(&mut self, mut node: Node<'t>, scope: Scope) -> Value<'t> {
        // `a + b + c` nests to the left, and may be far longer than `MAX_DEPTH`.
        let mut rest = Vec::new();
        while let (operator @ ("+" | "/"), Some(left), Some(right)) =
            (self.code.field(node, Field::Operator), node.field(Field::Left), node.field(Field::Right))
        {
            rest.push((operator, right));
            node = left;
        }
        if !rest.is_empty() {
            let first = self.value(node, scope);
            return rest.into_iter().rev().fold(first, |start, (operator, next)| match operator {
                "/" => path_of(start, self.value(next, scope)),
                _ => start.then(self.value(next, scope)),
            });
        }
        let (left, right) = (self.field_value(node, Field::Left, scope), self.field_value(node, Field::Right, scope));
        match self.code.field(node, Field::Operator) {
            "%" if right.parts.is_some() => filled(left, &right.parts().iter().map(|it| &it.1).collect::<Vec<_>>()),
            "%" => filled(left, &[&right]),
            "&&" | "and" => left.or(right.clone()).holding(right),
            "||" | "??" | "or" | "|" => left.or(right),
            // A cipher of one's own.
            "^" => {
                let taint = left.taint.with(&right.taint).with(&self.source(SourceKind::Decoded, "", node));
                Value::default().holding(Value::of_taint(taint))
            }
            _ => Value::default(),
        }
    }

    fn list(&mut self, node: Node<'t>, scope: Scope) -> Value<'t> {
        let (mut list, mut first) = (Value::default(), None);
        for member in node.children() {
            let item = self.value(member, scope);
            list.whole = list.whole.max(item.whole);
            first.get_or_insert_with(|| item.clone());
            match member.kind() {
                Kind::Spread if item.parts.is_some() => {
                    item.parts().iter().for_each(|(_, part)| list.add_part(None, part.clone()));
                }
                _ => list.add_part(None, item),
            }
        }
        let Some(first) = first else { return Value { parts: Some(Default::default()), ..list } };
        let lead = if first.is_lead_closed && first.literal.is_none() { first.lead } else { first.whole };
        Value { lead, is_lead_closed: true, literal: first.literal, ..list }
    }

    fn object(&mut self, node: Node<'t>, scope: Scope) -> Value<'t> {
        let mut object = Value::default();
        for member in node.children() {
            let key = match member.kind() {
                Kind::Shorthand => Some(member),
                _ => member.field(Field::Key).or(member.field(Field::Name)),
            };
            let is_computed =
                |key: &Node| key.kind() == if self.code.is_python { Kind::Identifier } else { Kind::ComputedKey };
            let key = key.filter(|key| !is_computed(key)).map(|key| self.code.name(key));
            let value = self.value(member, scope);
            object.whole = object.whole.max(value.whole);
            if member.field(Field::Key).is_none() && key.is_none() && (1..MAX_PARTS).contains(&value.parts().len()) {
                value.parts().iter().for_each(|(key, part)| object.add_part(*key, part.clone()));
            } else {
                object.add_part(key, value);
            }
        }
        let lead =
            object.part(sinks::ADDRESS_KEYS).map_or(object.whole.min(Influence::Unknown), |address| address.lead);
        Value { lead, ..object }
    }

    fn comprehension(&mut self, node: Node<'t>, scope: Scope) -> Value<'t> {
        let clauses = node.children().filter(|clause| clause.kind() == Kind::ForClause);
        clauses.for_each(|clause| self.bind_each(clause, scope));
        let mut item = self.field_value(node, Field::Body, scope);
        if node.kind() == Kind::DictionaryComprehension {
            item.taint = item.taint.as_part(false);
        }
        let mut all = Value::of(item.whole);
        all.add_part(None, item);
        all
    }
}

/// A name that a server has supplied says where a file is, and is not what the file holds.
pub(super) fn path_of<'t>(folder: Value<'t>, name: Value<'t>) -> Value<'t> {
    let plain = |value: Value<'t>| Value { taint: Taint::default(), ..value };
    plain(folder).joined("/", plain(name))
}

/// A format string with its blanks filled.
pub(super) fn filled<'t>(template: Value<'t>, fillings: &[&Value<'t>]) -> Value<'t> {
    let filling = fillings.iter().map(|value| value.whole).max().unwrap_or_default();
    let taint = fillings.iter().fold(template.taint.clone(), |all, value| all.with(&value.taint));
    let texts = template.texts.map(|text| {
        let (mut done, mut rest) = (String::new(), text);
        for shown in fillings.iter().take(16).map(|value| value.shown()) {
            let Some(start) = rest.find("%s").or(rest.find('{')) else { break };
            let length =
                if rest[start..].starts_with('%') { 2 } else { rest[start..].find('}').map_or(1, |end| end + 1) };
            done.extend([&rest[..start], shown.first().unwrap_or(UNKNOWN)]);
            rest = &rest[start + length..];
        }
        done + rest
    });
    let start = template.literal.and_then(|text| text.split(['{', '%']).next());
    let whole = template.whole.max(filling);
    let start = start.filter(|_| template.whole == Influence::Constant).map_or(template, Value::text);
    Value { whole, texts, taint, ..start.then(Value::of(filling)) }
}
