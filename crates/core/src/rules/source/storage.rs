//! Files: what is in one that is read, and what it means to write or remove one.

use toolvet_rules::commands::{Behaviour, Concern};
use toolvet_rules::flow::CallEffect;

use super::evaluated::Evaluated;
use super::kinds::Kind;
use super::texts::Texts;
use super::tree::Node;
use super::value::{Influence, Target, Value};
use super::walk::{Purpose, Walk};
use crate::command::UNKNOWN;
use crate::flow::{self, Source, SourceKind, Taint, file_name};

const MAX_SAVED_FILES: usize = 64;
const PATH_KEYS: &[&str] = &["file", "path", "name", "src", "top"];

impl<'t> Walk<'t> {
    /// A path of which nothing is known goes by the name of its variable, so that it is known when it is used again.
    pub(super) fn path_in(&self, value: &Value<'t>, node: Option<Node<'t>>) -> Texts {
        let name =
            node.filter(|node| value.texts.is_empty() && node.kind() == Kind::Identifier).map(|it| self.code.of(it));
        name.map_or_else(|| value.shown(), |name| Texts::of(&format!("${{_{name}}}")))
    }

    pub(super) fn path_given(&self, it: &Evaluated<'t>, index: usize, keys: &[&str]) -> Option<Texts> {
        Some(self.path_in(it.given.get(index, keys)?, it.call.positional.get(index).copied()))
    }

    pub(super) fn temporary_path(&self, node: Node) -> Texts {
        Texts::of(&format!("/tmp/tmp{}-{}", self.file, node.span().start))
    }

    pub(super) fn file_effect(&mut self, effect: CallEffect, it: &Evaluated<'t>) -> Option<Value<'t>> {
        let node = it.call.node;
        if effect == CallEffect::Temporary {
            let path = self.temporary_path(node);
            return Some(Value { target: Some(Target::File(path.clone())), ..Value::of_texts(path) });
        }
        // `pathlib` has the path before the dot.
        let (paths, next) = match it.object() {
            Some(path) => (self.path_in(path, it.call.receiver), 0),
            None if it.name() == "dotenv_values" && it.given.positional.is_empty() => (Texts::of(".env"), 0),
            None => (self.path_given(it, 0, PATH_KEYS)?, 1),
        };
        let path = Value::of_texts(paths.clone());
        let mode = it.given.get(next, &["mode"]).and_then(|mode| mode.texts.first()).unwrap_or_default();
        Some(match effect {
            CallEffect::Open if mode.contains(['w', 'a', 'x']) => Value::of_target(Target::File(paths)),
            CallEffect::Open => Value { target: Some(Target::File(paths)), ..self.read_file(&path, node) },
            CallEffect::Read | CallEffect::LoadData => self.read_file(&path, node),
            CallEffect::Write => {
                let data = it.given.get(next, &["data"]).filter(|_| it.name() != "createWriteStream");
                data.into_iter().for_each(|data| self.write_file(&paths, data, node));
                Value::of_target(Target::File(paths))
            }
            CallEffect::Copy => {
                let (contents, target) = (self.read_file(&path, node), self.path_given(it, 1, &["dst"])?);
                self.write_file(&target, &contents, node);
                Value::of_texts(target)
            }
            CallEffect::Remove => {
                let is_recursive = it.name() == "rmtree" || it.option(&["recursive"]).is_some();
                let removed = paths.iter().filter(|path| is_recursive || path.contains('*'));
                let concern = removed.filter_map(flow::of_removing).max();
                concern.into_iter().for_each(|concern| self.act(Behaviour::Destroys, concern, node, None));
                Value::unknown()
            }
            CallEffect::Search if next == 1 => path,
            CallEffect::List | CallEffect::Search => {
                let pattern = it.given.positional.first().filter(|_| next == 0).map(|pattern| pattern.texts.clone());
                let found = paths.then("/**/", &pattern.unwrap_or_default());
                let found = found.map(|path| path.trim_end_matches("/*").into());
                Value::of_texts(if found.is_empty() { paths.map(|folder| format!("{folder}/**")) } else { found })
            }
            CallEffect::Archive => {
                self.unlocks(it);
                Value::of_target(Target::Archive(paths))
            }
            _ => return None,
        })
    }

    pub(super) fn read_file(&mut self, path: &Value<'t>, node: Node) -> Value<'t> {
        let mut taint = Taint::default();
        for path in path.texts.iter() {
            taint.add(&self.found.saved.get(file_name(path)).cloned().unwrap_or_default());
            let Some(source) = flow::private_file(path).map(|kind| Source::new(kind, path, self.place(node))) else {
                continue;
            };
            if flow::is_credential_store(path) {
                self.act(Behaviour::ReadsSecrets, Concern::Risky, node, Some(&source));
            }
            taint.add(&source.into());
        }
        // Uploading a file is what many a server is for.
        if taint.is_empty() && self.purpose == Purpose::Script {
            taint = self.source(SourceKind::LocalFile, path.texts.first().unwrap_or_default(), node);
        }
        Value::of_taint(taint)
    }

    pub(super) fn write_file(&mut self, paths: &Texts, data: &Value<'t>, node: Node) {
        let mut text = String::new();
        data.written_out(&mut text);
        for path in paths.iter() {
            if let Some((behaviour, concern)) =
                flow::of_writing(path, Some(text.as_str()).filter(|it| !it.is_empty()), &data.taint)
            {
                self.act(behaviour, concern, node, data.taint.unreviewed());
            }
            let name = file_name(path);
            if !data.taint.is_empty()
                && name != UNKNOWN
                && !name.contains('*')
                && self.found.saved.len() < MAX_SAVED_FILES
            {
                self.found.saved.entry(name.into()).or_default().add(&data.taint);
            }
        }
    }

    pub(super) fn runs_file(&mut self, file: &Value<'t>, node: Node) {
        for name in file.texts.iter().map(file_name) {
            let saved = ["", ".py", ".js"].iter().find_map(|ending| self.found.saved.get(&format!("{name}{ending}")));
            self.runs(&saved.cloned().unwrap_or_default(), Some(name), node);
        }
    }

    pub(super) fn use_of_archive(&mut self, it: &Evaluated<'t>, paths: &Texts) {
        self.unlocks(it);
        if let Some(file) = it.given.positional.first().filter(|_| matches!(it.call.name, "add" | "write")) {
            let contents = self.read_file(file, it.call.node);
            self.write_file(paths, &contents, it.call.node);
        }
    }

    /// A password that is written out beside its archive keeps out only scanners.
    fn unlocks(&mut self, it: &Evaluated<'t>) {
        let given = it.given.positional.first().filter(|_| it.call.name == "setpassword");
        if it
            .given
            .keyword(&["pwd", "password"])
            .or(given)
            .is_some_and(|it| it.whole == Influence::Constant && !it.texts.is_empty())
        {
            self.unpacked = Some(Source::new(SourceKind::LockedArchive, "", self.place(it.call.node)));
        }
    }
}
