//! A call: its arguments, where it leads, and who can influence its result.

use toolvet_rules::flow::{CallEffect, SourceKind};

use super::evaluate::{filled, path_of};
use super::evaluated::{Arguments, Evaluated};
use super::guards::names_a_check;
use super::kinds::{Field, Kind};
use super::syntax::Call;
use super::texts::Texts;
use super::tree::Node;
use super::value::{Influence, Scope, Target, Value};
use super::walk::{Purpose, Walk};
use super::{sinks, table};

/// Methods that put their arguments into the object that they are called on.
#[rustfmt::skip]
const ADDERS: &[&str] = &[
    "push", "append", "extend", "add", "update", "set", "insert", "unshift", "setdefault", "write", "writestr", "attach",
    "set_content", "set_payload", "add_attachment",
];

impl<'t> Walk<'t> {
    pub(super) fn result(&mut self, node: Node<'t>, scope: Scope) -> Value<'t> {
        if let Some(known) = self.frame.results.get(&node.id()) {
            return known.clone();
        }
        let call = self.code.call(node).map(|call| self.evaluate_parts(call, scope));
        let value = call.map_or_else(Value::unknown, |call| self.perform(&call));
        self.frame.results.insert(node.id(), value.clone());
        value
    }

    fn evaluate_parts(&mut self, call: Call<'t>, scope: Scope) -> Box<Evaluated<'t>> {
        let receiver = call.receiver.map(|receiver| self.value(receiver, scope));
        let callee = match &receiver {
            Some(receiver) => self.member(receiver, call.name, call.callee),
            None if call.callee.kind() == Kind::Import => Value::named("import"),
            None => self.value(call.callee, scope),
        };
        let callee = self.as_callee(callee);
        let mut given = Arguments::default();
        for argument in &call.positional {
            given.positional.push(self.value(*argument, scope));
        }
        for keyword in &call.keywords {
            given
                .keywords
                .push((keyword.field(Field::Name).map_or("", |it| self.code.of(it)), self.value(*keyword, scope)));
        }
        let is_pythons = matches!(callee.path(), "exec" | "open" | "yaml.load" | "print" | "chr");
        let effect = table::effect(callee.path(), call.receiver.map(|_| call.name));
        let effect = effect.filter(|_| callee.target.is_none() && (self.code.is_python || !is_pythons));
        Box::new(Evaluated { call, scope, receiver, callee, given, effect })
    }

    fn perform(&mut self, it: &Evaluated<'t>) -> Value<'t> {
        if self.purpose == Purpose::Server {
            self.check_sink(it);
        }
        if self.is_first_reading() {
            self.check_breadth(it);
            self.check_fallback(&it.call, it.callee.path());
        }
        if let Some(module) = self.loaded(it) {
            return module;
        }
        if let Some((mut returned, left)) = self.follow(&it.callee, &it.given) {
            // A list or an object that it was given may have been filled.
            for ((argument, before), after) in it.call.positional.iter().zip(&it.given.positional).zip(left) {
                if before.taint != after.taint && after.parts.is_some() {
                    self.add_to(*argument, None, Value::default().holding(after), it.scope);
                }
            }
            if matches!(returned.whole, Influence::Argument(_)) && names_a_check(it.call.name) {
                returned = Value::of(Influence::Checked(it.call.name)).holding(returned);
            }
            self.note_check(it);
            return returned;
        }
        self.note_check(it);
        let mut value = influence_of(it);
        let is_argument = |value: &Value| matches!(value.whole, Influence::Argument(_));
        if it.given.all().chain(it.object()).any(is_argument)
            && let Some(pattern) = self.filter_of_names(&it.call)
        {
            value = Value::of(Influence::Confined(pattern)).holding(value);
        }
        if let Some(data) = self.effect(it) {
            value = value.holding(data);
        }
        let is_handle = it.object().is_some_and(|object| object.target.is_some());
        if let Some(holder) = it.call.receiver.filter(|_| ADDERS.contains(&it.call.name) && !is_handle) {
            it.given.all().for_each(|item| self.add_items(holder, item, it));
        }
        self.call_back(it, value)
    }

    fn add_items(&mut self, holder: Node<'t>, item: &Value<'t>, it: &Evaluated<'t>) {
        if matches!(it.call.name, "extend" | "update") && item.parts.is_some() {
            item.parts().iter().for_each(|(key, part)| self.add_to(holder, *key, part.clone(), it.scope));
        } else {
            self.add_to(holder, None, item.clone(), it.scope);
        }
    }

    /// A function that is handed to a call is called with what that call yields: its items, its reply or its data.
    fn call_back(&mut self, it: &Evaluated<'t>, mut value: Value<'t>) -> Value<'t> {
        let is_function = |value: &&Value| matches!(value.target, Some(Target::Function(_) | Target::Resolver(_)));
        if let ("Promise", [executor]) = (it.callee.path(), &it.given.positional[..]) {
            return self.promise(executor);
        }
        // `Thread(target=work, args=(data,))`
        if let Some((work, list)) = it.given.keyword(&["target"]).zip(it.given.keyword(&["args"])) {
            let positional = list.parts().iter().map(|(_, part)| part.clone()).collect();
            self.follow(work, &Arguments { positional, keywords: Vec::new() });
        }
        let yielded = match (it.call.name, it.object()) {
            ("catch" | "finally", Some(object)) => {
                // An error holds the server's answer, which the server's author chose.
                let handler = it.given.positional.first().filter(|_| object.taint.unreviewed().is_some());
                let error = Arguments { positional: vec![object.clone()], keywords: Vec::new() };
                handler.into_iter().for_each(|handler| drop(self.follow(handler, &error)));
                return object.clone();
            }
            ("then", Some(object)) => object.clone(),
            ("map" | "flatMap" | "forEach" | "filter" | "find" | "reduce", Some(object)) => object.item(),
            _ => self.routed_request(it).unwrap_or_else(|| Value::unknown().holding(value.clone())),
        };
        if it.call.name == "then" && it.given.positional.first().is_some_and(|first| first.path() == "eval") {
            self.runs(&yielded.taint, None, it.call.node);
        }
        if yielded.taint.is_empty() && yielded.texts.is_empty() && yielded.whole <= Influence::Unknown {
            return value;
        }
        let given = Arguments { positional: vec![yielded; 2], keywords: Vec::new() };
        for callback in it.given.all().filter(is_function) {
            match (self.follow(callback, &given), it.call.name) {
                (Some((returned, _)), "then" | "reduce") => value = returned,
                (Some((returned, _)), "map" | "flatMap") => {
                    value = Value::of(returned.whole);
                    value.add_part(None, returned);
                }
                _ => {}
            }
        }
        value
    }
}

/// Whether the result of a function or a method holds nothing but what it was given.
#[rustfmt::skip]
fn is_pure(name: &str) -> bool {
    matches!(
        name,
        "join" | "joinpath" | "resolve" | "normalize" | "normpath" | "abspath" | "realpath" | "absolute" | "dirname"
            | "expanduser" | "Path" | "PurePath" | "fileURLToPath" | "URL" | "Request" | "urljoin" | "String" | "str"
            | "toString" | "format" | "concat" | "replace" | "replaceAll" | "trim" | "strip" | "lstrip" | "rstrip"
            | "lower" | "toLowerCase" | "slice" | "split" | "encode" | "decode" | "from" | "b64decode" | "atob"
            | "BytesIO" | "list" | "dedent" | "with_suffix" | "stringify" | "dumps" | "parse" | "safeParse" | "loads"
            | "homedir" | "home" | "tmpdir" | "gettempdir" | "cwd" | "getcwd" | "expandvars" | "sorted" | "urlparse"
    )
}

/// The result of a call that is not followed. It holds what it was given, unless it leads out of the code.
fn influence_of<'t>(it: &Evaluated<'t>) -> Value<'t> {
    let (call, path, object) = (&it.call, it.callee.path(), it.object());
    if it.effect == Some(CallEffect::Client) {
        return Value::named(path.split('.').next().unwrap_or_default());
    }
    if path == "os.getenv" {
        return Value::of(Influence::Operator);
    }
    if let Some(name) = [it.name(), call.name].into_iter().find(|name| is_pure(name)) {
        return pure_result(it, name);
    }
    let given = it.given.all().map(|argument| argument.whole).max().unwrap_or_default();
    let own = object.map_or(Influence::Constant, |object| object.whole);
    let value = match (given.max(own), object.filter(|it| it.is_record), it.given.positional.first()) {
        (Influence::Argument(_), ..) if names_a_check(call.name) => Value::of(Influence::Checked(call.name)),
        (Influence::Argument(_), Some(_), Some(Value { literal: Some(key), .. })) => {
            Value::of(Influence::Argument(key))
        }
        _ if own > Influence::Unknown || (own == Influence::Operator && given <= own) => Value::of(own),
        // What a client object or a sink returns is an answer to the argument, not the argument.
        _ if call.receiver.is_some() || sinks::is_sink(path) => Value::unknown(),
        (whole, ..) => Value { lead: Influence::Unknown, ..Value::of(whole.max(Influence::Unknown)) },
    };
    // A package's class or function keeps a key that it is given to itself.
    let is_built_in = call.receiver.is_none() && !path.contains('.') && !call.name.starts_with(char::is_uppercase);
    let is_own_method = object.is_some_and(|object| !object.taint.is_empty());
    let carries =
        is_built_in || is_own_method || it.effect == Some(CallEffect::Carry) || call.name == "URLSearchParams";
    let mut data = object.or(it.given.positional.first().filter(|_| carries)).cloned().unwrap_or_default();
    if carries {
        data.taint.add(&it.given_taint());
    }
    if matches!(call.name, "group" | "search" | "match" | "exec") {
        data.taint = data.taint.as_part(true);
    }
    if !matches!(it.name(), "filter" | "items" | "values" | "entries" | "copy" | "enumerate" | "set" | "quote" | "get")
    {
        (data.texts, data.parts) = Default::default();
    }
    value.holding(Value { target: None, ..data })
}

fn is_file_ending(text: &str) -> bool {
    let is_ending =
        |(_, ending): (&str, &str)| (2..=4).contains(&ending.len()) && ending.chars().all(char::is_alphanumeric);
    text.starts_with(['.', '_', '-']) && text.rsplit_once('.').is_some_and(is_ending)
}

fn pure_result<'t>(it: &Evaluated<'t>, name: &str) -> Value<'t> {
    let (object, arguments) = (it.object().cloned(), &it.given.positional[..]);
    let whole = it.given.all().chain(&object).map(|value| value.whole).max().unwrap_or_default();
    let taint = object.iter().fold(it.given_taint(), |all, object| all.with(&object.taint));
    let is_path = matches!(name, "join" | "joinpath" | "resolve" | "Path" | "PurePath");
    let value = match (name, object, arguments) {
        ("format", Some(template), _) => filled(template, &it.given.all().collect::<Vec<_>>()),
        // An absolute address replaces its base.
        ("URL", _, [address, base]) | ("urljoin", _, [base, address]) => {
            let texts = base.shown().then("/", &address.shown());
            Value { lead: address.lead.max(base.lead), texts, ..Value::of(whole) }
        }
        ("parse" | "safeParse" | "loads", _, [input, ..]) => Value { is_record: input.is_record, ..Value::of(whole) },
        ("stringify" | "dumps", _, [input, ..]) => {
            let mut text = String::new();
            input.written_out(&mut text);
            // Data that was put in counts for more than the texts around it, unless it is only the file being edited.
            let is_known = taint.iter().all(|source| source.kind == SourceKind::LocalFile) && !text.is_empty();
            Value { texts: if is_known { Texts::of(&text) } else { Texts::default() }, ..Value::of(whole) }
        }
        ("join", Some(object), [other]) => {
            let (list, between) = if object.parts.is_some() { (&object, other) } else { (other, &object) };
            let mut texts = list.parts().iter().map(|(_, part)| part.shown());
            let first = texts.next().unwrap_or_default();
            let texts = texts.fold(first, |all, next| all.then(between.texts.first().unwrap_or_default(), &next));
            Value { path: None, parts: None, texts, ..object.clone() }
        }
        ("joinpath", Some(folder), _) => return Value { whole, ..arguments.iter().cloned().fold(folder, path_of) },
        ("dirname", ..) => Value { lead: arguments.first().map_or(whole, |path| path.lead), ..Value::of(whole) },
        // With another ending it names another file.
        ("replace" | "with_suffix", Some(path), [.., ending]) if ending.texts.iter().any(is_file_ending) => {
            Value { path: None, texts: path.texts.then("", &ending.texts), ..path }
        }
        (_, Some(first), _) => Value { path: None, ..first },
        (_, None, [_, _, ..]) if is_path => {
            return Value { whole, ..arguments.iter().cloned().reduce(path_of).unwrap_or_default() };
        }
        (_, None, _) => Value { path: None, ..arguments.first().cloned().unwrap_or_default() },
    };
    let texts = table::known_path(it.callee.path()).map_or(value.texts.clone(), Texts::of);
    Value { whole, taint, texts, ..value }
}
