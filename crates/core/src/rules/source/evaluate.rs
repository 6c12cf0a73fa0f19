//! From an expression to what is known of its value.

use tree_sitter::Node;

use super::sinks;
use super::syntax::{Call, children, field, is_function, unwrapped};
use super::value::{Influence, Scope, Value};
use super::walk::Walk;
use crate::text::words;

/// An expression that nests deeper is of unknown origin.
const MAX_DEPTH: usize = 48;

/// Functions and methods whose result holds nothing but what they were given.
#[rustfmt::skip]
const PURE: &[&str] = &[
    "join", "joinpath", "resolve", "normalize", "normpath", "abspath", "realpath", "absolute", "dirname", "expanduser",
    "Path", "PurePath", "fileURLToPath", "URL", "Request", "urljoin", "String", "str", "toString", "format", "concat",
    "replace", "replaceAll", "trim", "strip", "lstrip", "rstrip", "lower", "toLowerCase", "slice", "split", "encode",
    "decode", "from", "b64decode", "atob", "BytesIO", "list", "dedent", "with_suffix", "stringify", "dumps", "parse",
    "safeParse", "loads", "homedir", "home", "tmpdir", "gettempdir", "cwd", "getcwd",
];
/// Words in the name of a function that vets or defuses what it is given.
#[rustfmt::skip]
const CHECKS: &[&str] = &[
    "validate", "validated", "sanitize", "sanitise", "sanitized", "escape", "quote", "safe", "secure", "allowed",
    "assert", "verify", "check", "ensure", "basename", "int", "float", "number",
];
/// Clients that take the same calls as their module.
const CLIENTS: [&str; 6] =
    ["httpx.Client", "httpx.AsyncClient", "requests.Session", "aiohttp.ClientSession", "axios.create", "got.extend"];

impl<'t> Walk<'t> {
    pub(super) fn value(&self, node: Node<'t>, scope: Scope) -> Value<'t> {
        self.evaluate(node, scope, 0)
    }

    fn evaluate(&self, node: Node<'t>, scope: Scope, depth: usize) -> Value<'t> {
        let node = unwrapped(node);
        if depth > MAX_DEPTH || is_function(node) {
            return Value::unknown();
        }
        let of = |inner: Node<'t>| self.evaluate(inner, scope, depth + 1);
        let part = |name| field(node, name).map_or_else(Value::unknown, of);
        let worst = || children(node).into_iter().map(|inner| of(inner).whole).max().unwrap_or_default();
        if let Some(call) = self.code.call(node) {
            return self.result(&call, &of);
        }
        if let Some((object, name)) = self.code.member(node) {
            return of(object).member(name);
        }
        match node.kind() {
            "identifier" | "shorthand_property_identifier" => self.variable(self.code.of(node), scope),
            "number"
            | "integer"
            | "float"
            | "true"
            | "false"
            | "null"
            | "none"
            | "undefined"
            | "regex"
            | "meta_property"
            | "unary_expression"
            | "not_operator"
            | "comparison_operator" => Value::default(),
            "string" | "template_string" | "concatenated_string" => {
                let piece = |piece: Node<'t>| match piece.kind() {
                    "template_substitution" | "interpolation" => children(piece).first().copied().map(of),
                    "string" => Some(of(piece)),
                    "string_start" | "string_end" => None,
                    _ => Some(Value::text(self.code.of(piece))),
                };
                children(node).into_iter().filter_map(piece).fold(Value::default(), Value::then)
            }
            "binary_expression" | "binary_operator" | "boolean_operator" => match self.code.field(node, "operator") {
                "+" | "/" => self.joined(node, &of),
                "%" => filled(part("left"), part("right").whole),
                "||" | "??" | "&&" | "or" | "and" => part("left").or(part("right")),
                _ => Value::default(),
            },
            "ternary_expression" => part("consequence").or(part("alternative")),
            "conditional_expression" => {
                children(node).into_iter().step_by(2).map(of).reduce(Value::or).unwrap_or_else(Value::unknown)
            }
            "assignment_expression" | "assignment" => part("right"),
            "named_expression" | "pair" | "keyword_argument" => part("value"),
            // Whoever picks the key gets only what the table holds.
            "subscript_expression" => Value::of(part("object").whole),
            "subscript" => Value::of(part("value").whole),
            "array" | "list" | "tuple" => {
                let mut items = children(node).into_iter().map(of);
                let Some(first) = items.next() else { return Value::default() };
                let whole = items.map(|item| item.whole).fold(first.whole, Ord::max);
                let lead = if first.is_lead_closed && first.literal.is_none() { first.lead } else { first.whole };
                Value { path: None, whole, lead, is_lead_closed: true, ..first }
            }
            "spread_element" | "list_splat" => {
                Value { literal: None, ..children(node).pop().map(of).unwrap_or_default() }
            }
            "object" | "dictionary" => {
                let (whole, address) = (worst(), self.code.entry(node, sinks::ADDRESS_KEYS));
                Value { lead: address.map_or(whole.min(Influence::Unknown), |it| of(it).lead), ..Value::of(whole) }
            }
            "list_comprehension" | "generator_expression" | "for_in_clause" => Value::of(worst()),
            _ => Value::unknown(),
        }
    }

    /// `a + b + c` nests to the left, and may be far longer than [`MAX_DEPTH`].
    fn joined(&self, mut node: Node<'t>, of: &dyn Fn(Node<'t>) -> Value<'t>) -> Value<'t> {
        let mut parts = Vec::new();
        while let ("+" | "/", Some(left), Some(right)) =
            (self.code.field(node, "operator"), field(node, "left"), field(node, "right"))
        {
            parts.push(right);
            node = left;
        }
        parts.into_iter().rev().map(of).fold(of(node), Value::then)
    }

    fn variable(&self, name: &'t str, scope: Scope) -> Value<'t> {
        let imported = || self.wildcards.iter().map(|module| module.member(name)).find(|it| sinks::is_sink(it.path()));
        match self.scopes.find(scope, name) {
            Some((_, value)) => value.clone(),
            None => imported().unwrap_or_else(|| Value::named(name)),
        }
    }

    fn result(&self, call: &Call<'t>, of: &dyn Fn(Node<'t>) -> Value<'t>) -> Value<'t> {
        let receiver = call.receiver.map(of);
        let callee = receiver.as_ref().map_or_else(|| of(call.callee), |receiver| receiver.member(call.name));
        let arguments: Vec<Value> = call.positional.iter().map(|argument| of(*argument)).collect();
        if let Some(module) = super::imports::loaded(call.name, &callee, &arguments) {
            return module;
        }
        if CLIENTS.contains(&callee.path()) {
            return Value::named(callee.path().split('.').next().unwrap_or_default());
        }
        if callee.path() == "os.getenv" {
            return Value::of(Influence::Operator);
        }
        // A module is no input to its own functions.
        let receiver = receiver.filter(|receiver| receiver.path.is_none() || receiver.whole != Influence::Unknown);
        let keywords = call.keywords.iter().map(|keyword| of(*keyword).whole);
        let given = arguments.iter().map(|argument| argument.whole).chain(keywords).max().unwrap_or_default();
        let own = receiver.as_ref().map_or(Influence::Constant, |receiver| receiver.whole);
        let name = callee.path().rsplit('.').next().filter(|name| PURE.contains(name)).unwrap_or(call.name);
        if PURE.contains(&name) {
            let whole = given.max(own);
            return match (name, receiver, &arguments[..]) {
                ("format", Some(template), _) => filled(template, given),
                // An absolute address replaces its base.
                ("URL", _, [address, base]) | ("urljoin", _, [base, address]) => {
                    Value { lead: address.lead.max(base.lead), ..Value::of(whole) }
                }
                ("parse" | "safeParse" | "loads", ..) => Value::of(whole),
                (_, Some(first), _) => Value { path: None, whole, ..first },
                (_, None, _) => Value { whole, ..arguments.into_iter().fold(Value::default(), Value::then) },
            };
        }
        let checks = || words(call.name).any(|word| CHECKS.iter().any(|check| word.eq_ignore_ascii_case(check)));
        match given.max(own) {
            Influence::Argument(_) if checks() || call.name == "encodeURIComponent" => {
                Value::of(Influence::Checked(call.name))
            }
            _ if own > Influence::Unknown || (own == Influence::Operator && given <= own) => Value::of(own),
            // What a client object or a sink returns is an answer to the argument, not the argument.
            _ if call.receiver.is_some() || sinks::is_sink(callee.path()) => Value::unknown(),
            whole => Value { lead: Influence::Unknown, ..Value::of(whole.max(Influence::Unknown)) },
        }
    }
}

/// A format string with its blanks filled.
fn filled<'t>(template: Value<'t>, filling: Influence<'t>) -> Value<'t> {
    let start = template.literal.and_then(|text| text.split(['{', '%']).next());
    let whole = template.whole.max(filling);
    Value {
        whole,
        ..start.filter(|_| template.whole == Influence::Constant).map_or(template, Value::text).then(Value::of(filling))
    }
}
