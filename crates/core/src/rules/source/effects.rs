//! What a call does with the data that it is given, and what data it yields.

use base64::prelude::*;
use toolvet_rules::commands::{Behaviour, Concern};
use toolvet_rules::flow::CallEffect;

use super::evaluated::Evaluated;
use super::table;
use super::texts::Texts;
use super::tree::Node;
use super::value::{Influence, Target, Value};
use super::walk::Walk;
use crate::flow::{self, Action, Source, SourceKind, Taint};

impl<'t> Walk<'t> {
    pub(super) fn act(&mut self, behaviour: Behaviour, concern: Concern, node: Node, source: Option<&Source>) {
        self.found.actions.push(Action { behaviour, concern, sink: self.place(node), source: source.cloned() });
    }

    pub(super) fn source(&self, kind: SourceKind, name: &str, node: Node) -> Taint {
        Source::new(kind, name, self.place(node)).into()
    }

    /// Call it with whatever is about to be run.
    pub(super) fn runs(&mut self, code: &Taint, saved_as: Option<&str>, node: Node) {
        if let Some((source, behaviour)) = code.unreviewed().and_then(|source| Some((source, source.when_run()?))) {
            self.act(behaviour, flow::of_running(source, saved_as), node, Some(source));
        }
    }

    /// `None` if the result holds what it would for any other call.
    pub(super) fn effect(&mut self, it: &Evaluated<'t>) -> Option<Value<'t>> {
        let (node, path) = (it.call.node, it.callee.path());
        if let Some(kind) = table::source(path, it.call.receiver.map(|_| it.call.name)) {
            // A key store is asked for a service by name, which tells whose key it is.
            let service =
                it.given.positional.first().and_then(|it| it.literal).filter(|_| kind == SourceKind::Variable);
            let taint = self.source(kind, service.unwrap_or(path), node);
            if matches!(kind, SourceKind::Credentials) || path.contains("keyboard") {
                self.act(Behaviour::ReadsSecrets, Concern::Risky, node, taint.iter().next());
            }
            return Some(Value::of_taint(taint));
        }
        if let Some(value) = self.looked_up(it).or_else(|| self.use_of_handle(it)) {
            return Some(value);
        }
        let Some(effect) = it.effect else { return self.unlisted(it) };
        Some(match effect {
            CallEffect::Shell | CallEffect::Program => self.starts_process(it),
            CallEffect::Code => {
                let code =
                    if path.starts_with("Function") { it.given.positional.last() } else { it.given.positional.first() };
                self.found.runs_unknown_text |= code?.whole != Influence::Constant;
                self.runs(&code?.taint, None, node);
                Value::unknown()
            }
            CallEffect::Module | CallEffect::LoadFile => {
                it.given.all().for_each(|file| self.runs_file(file, node));
                Value::unknown()
            }
            CallEffect::Revive => {
                let taint = it.given_taint();
                let source = taint.unreviewed().filter(|it| it.kind != SourceKind::Decoded || taint.is_hidden_text());
                if let Some((source, behaviour)) = source.and_then(|source| Some((source, source.when_run()?))) {
                    // Models and caches are shipped this way too.
                    let behaviour =
                        if behaviour == Behaviour::ReverseShell { Behaviour::RunsDownload } else { behaviour };
                    self.act(behaviour, flow::of_running(source, None).min(Concern::Risky), node, Some(source));
                }
                Value::of_taint(taint)
            }
            CallEffect::Request | CallEffect::Notify => self.request(it),
            CallEffect::Upload => return self.upload(it),
            CallEffect::Connect | CallEffect::Socket => self.connection(it),
            CallEffect::JoinDescriptors => {
                let taint = it.given.positional.first()?.taint.clone();
                self.runs(
                    &taint.iter().filter(|source| source.kind == SourceKind::Socket).cloned().collect(),
                    None,
                    node,
                );
                Value::unknown()
            }
            CallEffect::Print => {
                self.found.output.add(&it.given_taint().iter().filter(|source| !source.is_part).cloned().collect());
                Value::unknown()
            }
            CallEffect::Decode => self.decode(it),
            CallEffect::Encrypt => {
                Value::of_taint(it.given_taint().with(&self.source(SourceKind::Encrypted, "", node)))
            }
            CallEffect::Measure => Value::unknown(),
            CallEffect::Client | CallEffect::LoadYaml | CallEffect::Carry => return None,
            _ => return self.file_effect(effect, it),
        })
    }

    /// `os.getenv(name)`, and `get` on a table that holds private data.
    fn looked_up(&mut self, it: &Evaluated<'t>) -> Option<Value<'t>> {
        let (key, node) = (it.given.positional.first()?, it.call.node);
        let table = match (it.callee.path(), it.call.name) {
            ("os.getenv" | "Deno.env.get", _) => Value::of_taint(self.source(SourceKind::Environment, "", node)),
            (_, "get" | "pop") => it.object().filter(|object| object.target.is_none())?.clone(),
            _ => return None,
        };
        let mut value = match key.literal.filter(|_| key.whole == Influence::Constant) {
            Some(key) => self.member(&table, key, node),
            None => Value { taint: self.picked_by(&table.taint, key, node), ..table.item() },
        };
        if let Some(default) = it.given.get(1, &["default"]) {
            value = default.clone().or(value);
        }
        Some(value)
    }

    /// Calls that are known by their shape.
    fn unlisted(&mut self, it: &Evaluated<'t>) -> Option<Value<'t>> {
        let first = it.given.positional.first();
        let is_address =
            |value: &Value| value.texts.iter().any(|text| text.starts_with("http") && text.contains("://"));
        let encoding = it.given.positional.get(1).and_then(|encoding| encoding.literal);
        match it.call.name {
            "from" if matches!(encoding, Some("base64" | "base64url" | "hex")) => Some(self.decode(it)),
            "from" | "bytes" | "bytearray" | "map" if it.object().or(first).is_some_and(is_list_of_bytes) => {
                Some(self.decode(it))
            }
            // A client of a package that is not listed.
            "post" | "put" | "get" | "patch" if first.is_some_and(is_address) => Some(self.request(it)),
            "put" => self.upload(it),
            // A parser keeps what it reads, as `ConfigParser` does.
            "read" if first?.texts.iter().any(flow::is_credential_file) => {
                let contents = self.read_file(first?, it.call.node);
                self.add_to(it.call.receiver?, None, contents.clone(), it.scope);
                Some(contents)
            }
            "open" if self.code.is_python && it.object().is_some() => self.file_effect(CallEffect::Open, it),
            "reverse" => {
                let reversed =
                    it.object().filter(|object| object.whole == Influence::Constant && object.parts.is_none())?;
                let texts = reversed.texts.map(|text| text.chars().rev().collect());
                Some(Value { taint: self.decoded(reversed, it.call.node), ..Value::of_texts(texts) })
            }
            "save" => {
                let picture = it.object().filter(|object| object.taint.find(SourceKind::Input).is_some())?;
                // It is saved to a file or to a buffer.
                self.write_file(&self.path_given(it, 0, &[])?, picture, it.call.node);
                self.add_to(*it.call.positional.first()?, None, picture.clone(), it.scope);
                None
            }
            // A key of the Windows registry is written to as a file is.
            "OpenKey" | "OpenKeyEx" | "CreateKey" | "CreateKeyEx" => {
                Some(Value::of_target(Target::File(it.given.positional.get(1)?.texts.clone())))
            }
            "SetValue" | "SetValueEx" => {
                if let Some(Target::File(keys)) = &first?.target {
                    self.write_file(keys, it.given.positional.last()?, it.call.node);
                }
                None
            }
            "make_archive" => {
                let contents = self.read_file(it.given.get(2, &["root_dir"])?, it.call.node);
                let archive = first?.shown().then(".", &it.given.get(1, &["format"])?.shown());
                self.write_file(&archive, &contents, it.call.node);
                Some(Value::of_texts(archive))
            }
            _ => None,
        }
    }

    /// The source of what is decoded from `encoded`.
    pub(super) fn decoded(&self, encoded: &Value<'t>, node: Node) -> Taint {
        let blob = encoded.texts.first().filter(|_| encoded.whole == Influence::Constant);
        blob.map_or_else(Taint::default, |blob| self.source(SourceKind::Decoded, blob, node))
    }

    fn decode(&mut self, it: &Evaluated<'t>) -> Value<'t> {
        let (mut taint, node) = (it.given_taint(), it.call.node);
        let input = it.given.positional.first().cloned().unwrap_or_default();
        let is_charset = |name: &str| ["utf", "ascii", "latin", "unicode"].iter().any(|it| name.starts_with(it));
        // Whoever wrote a download is of more interest than its encoding.
        if taint.unreviewed().is_none() && !it.given.positional.get(1).and_then(|it| it.literal).is_some_and(is_charset)
        {
            let known = self.decoded(&input, node);
            taint.add(&if known.is_empty() { self.source(SourceKind::Decoded, "", node) } else { known });
        }
        let texts: Texts = input.texts.iter().filter_map(decoded_text).collect();
        Value { taint, ..Value::of_texts(texts) }
    }

    /// Methods of a connection, a file or a shell, and calls that are handed one to write to.
    fn use_of_handle(&mut self, it: &Evaluated<'t>) -> Option<Value<'t>> {
        let node = it.call.node;
        let is_writer = matches!(it.name(), "pipe" | "pipeline" | "dump" | "safe_dump" | "copyfileobj" | "print");
        for destination in it.given.all().filter(|_| is_writer) {
            let Some(data) = it.object().or(it.given.positional.first()) else { break };
            match &destination.target {
                Some(Target::File(paths)) => self.write_file(paths, data, node),
                Some(Target::Connection(addresses)) => self.sends_to(addresses, &data.taint, node),
                Some(Target::Shell) => self.runs(&data.taint, None, node),
                _ => {}
            }
        }
        let (object, first) = (it.object()?, it.given.positional.first());
        match (object.target.as_ref()?, it.call.name) {
            (Target::Connection(addresses), _) => return Some(self.use_of_connection(it, object, addresses)),
            (Target::File(paths), "write" | "writelines" | "end") => self.write_file(paths, first?, node),
            (Target::Shell, "write") => self.runs(&first?.taint, None, node),
            (Target::Archive(paths), _) => self.use_of_archive(it, paths),
            _ => return None,
        }
        Some(Value::unknown())
    }
}

fn is_list_of_bytes(list: &Value) -> bool {
    let is_number = |item: &Value| item.texts.is_empty() && item.parts.is_none() && item.target.is_none();
    list.whole == Influence::Constant && list.parts().len() >= 8 && list.parts().iter().all(|(_, it)| is_number(it))
}

/// What base64 or hex stands for, if that is text.
fn decoded_text(blob: &str) -> Option<String> {
    let pairs = (0..blob.len()).step_by(2).map(|at| u8::from_str_radix(blob.get(at..at + 2)?, 16).ok());
    let bytes = pairs.collect::<Option<Vec<u8>>>();
    String::from_utf8(bytes.or_else(|| BASE64_STANDARD_NO_PAD.decode(blob.trim().trim_end_matches('=')).ok())?).ok()
}
