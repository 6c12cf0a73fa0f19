//! The copy of an entry that starts the guard: the entry as it would be without it, so that a guard is not drift.

use super::value::Value;
use crate::doc::Node;
use crate::model::{Digest, ENV_KEYS, Guard, HEADER_KEYS, REMOTE_TYPES, URL_KEYS, digest_of_members};

type Members<'d> = Vec<(Value<'d>, Value<'d>)>;

pub(super) struct Unguarded<'u, 'd> {
    pub guard: &'u Guard<'d>,
    /// Copies a text of the launch as if it stood under this key, or where it is.
    pub copy: &'u dyn Fn(Node<'d>, &'u str, Option<&'u str>) -> Value<'d>,
    /// Whether a baseline holds an entry with this digest.
    pub is_approved: &'u dyn Fn(Digest) -> bool,
}

impl<'u, 'd> Unguarded<'u, 'd> {
    /// `members` are those of the entry as it is written.
    pub fn members(&self, mut members: Members<'d>) -> Members<'d> {
        let guard = self.guard;
        members.retain(|(_, value)| value.node != guard.command_value && Some(value.node) != guard.arguments_value);
        let pinned = guard.pinned_words();
        members.extend((!pinned.is_empty()).then(|| (self.text("guard"), self.list(&pinned))));
        match guard.command.split_first() {
            Some((program, arguments)) => self.local(members, *program, arguments),
            None => self.remote(members),
        }
    }

    fn local(&self, mut members: Members<'d>, program: Node<'d>, arguments: &[Node<'d>]) -> Members<'d> {
        let key = self.guard.command_value.key_text();
        if self.guard.command_value.is_list() {
            members.push((self.text(key), self.list(&self.guard.command)));
            return members;
        }
        members.push((self.text(key), (self.copy)(program, program.text(), Some(key))));
        let args = || vec![(self.text("args"), self.list(arguments))];
        let has_args = !arguments.is_empty() || self.guard.former_key(&["args"]).is_some();
        let others = if arguments.is_empty() { vec![args(), Vec::new()] } else { Vec::new() };
        self.spelt(members, if has_args { args() } else { Vec::new() }, others)
    }

    fn remote(&self, mut members: Members<'d>) -> Members<'d> {
        let Some(url) = self.guard.url() else { return members };
        members.retain(|(key, value)| key.shown() != "type" || !matches!(value.shown(), "stdio" | "local"));
        self.restore_headers(&mut members);
        let spelling = |key: &'static str, kind: Option<&str>| -> Members<'d> {
            let address = (self.text(key), (self.copy)(url.node, &url.text, Some(key)));
            [address].into_iter().chain(kind.map(|kind| (self.text("type"), self.text(kind)))).collect()
        };
        let kinds = || REMOTE_TYPES.into_iter().map(Some).chain([None]);
        let others = URL_KEYS.into_iter().flat_map(|key| kinds().map(move |kind| spelling(key, kind)));
        self.spelt(
            members,
            spelling(self.guard.former_key(&URL_KEYS).unwrap_or("url"), self.guard.former_type()),
            others,
        )
    }

    fn restore_headers(&self, members: &mut Members<'d>) {
        let moved: Vec<(&'u str, Node<'d>)> = self.guard.moved_headers().collect();
        let Some(table) = moved.first().and_then(|(_, value)| value.parent()) else { return };
        // Where the entry has other variables too, they and the headers stay as they are written.
        if table.count() == moved.len() {
            members.retain(|(key, value)| !ENV_KEYS.contains(&key.shown()) || value.node != table);
            let header =
                |&(name, value): &(&'u str, Node<'d>)| (self.text(name), (self.copy)(value, value.text(), Some(name)));
            let key = self.guard.former_key(&HEADER_KEYS).unwrap_or("headers");
            members.push((self.text(key), Value::map(table, moved.iter().map(header).collect())));
        }
    }

    /// A wrapper that was written by hand does not say how the entry was spelt, so any approved spelling will do.
    fn spelt(
        &self,
        mut members: Members<'d>,
        stated: Members<'d>,
        others: impl IntoIterator<Item = Members<'d>>,
    ) -> Members<'d> {
        let is_approved = |rest: &Members| {
            let digests = members.iter().chain(rest).map(|(key, value)| [key.digest, value.digest]);
            (self.is_approved)(digest_of_members(digests.collect()))
        };
        let rest = if is_approved(&stated) { stated } else { others.into_iter().find(is_approved).unwrap_or(stated) };
        members.extend(rest);
        members
    }

    fn text(&self, text: &str) -> Value<'d> {
        Value::text(self.guard.command_value, text, text.to_owned().into())
    }

    fn list(&self, words: &[Node<'d>]) -> Value<'d> {
        let node = self.guard.arguments_value.unwrap_or(self.guard.command_value);
        Value::list(node, words.iter().map(|word| (self.copy)(*word, word.text(), None)).collect())
    }
}
