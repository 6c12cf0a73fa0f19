//! What is known of an expression.

use std::rc::Rc;

use super::texts::Texts;
use crate::command::{INSERTED, UNKNOWN};
use crate::flow::Taint;

/// A list or an object keeps this many of its members apart.
pub(super) const MAX_PARTS: usize = 48;
/// And objects inside it are kept apart to this depth, which also bounds the work of dropping one.
const MAX_NESTING: u8 = 4;

/// Who can influence a value, from nobody to the caller of a tool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Influence<'t> {
    #[default]
    Constant,
    /// Whoever starts the server, through its environment or command line.
    Operator,
    Unknown,
    /// A handler's argument that has been through the function of this name.
    Checked(&'t str),
    /// One that this test holds to a folder or a host, which does not make it safe in a command.
    Confined(&'t str),
    /// The handler's argument of this name.
    Argument(&'t str),
}

/// What a value stands for, where that is more than data.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Target<'t> {
    /// By its index in the walk's list.
    Function(usize),
    /// The scope of its members, which all its instances share.
    Class(Scope),
    /// A module, or an instance of a class.
    Namespace(Scope),
    /// Another file or one of its members, which is read when it is first used.
    Import(usize, Option<&'t str>),
    /// The function that settles a promise. The result is kept in this scope.
    Resolver(Scope),
    /// With its addresses.
    Connection(Texts),
    /// One that is open for writing, with its paths.
    File(Texts),
    Archive(Texts),
    /// A running shell that takes commands from its input.
    Shell,
}

/// A member of a list or an object, with its key if that is known.
pub(super) type Part<'t> = (Option<&'t str>, Value<'t>);

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Value<'t> {
    /// The global or the module member that it is, as `child_process.exec`.
    pub path: Option<Rc<str>>,
    pub whole: Influence<'t>,
    /// The influence on its start: the host of an address, or the program of a command.
    pub lead: Influence<'t>,
    /// Whether nothing that is appended can still change its start.
    pub is_lead_closed: bool,
    /// The text of a string, or of the first string in a list.
    pub literal: Option<&'t str>,
    /// It holds all of a handler's arguments, so each of its members is one.
    pub is_record: bool,
    pub texts: Texts,
    pub taint: Taint,
    pub parts: Option<Rc<Vec<Part<'t>>>>,
    /// How deep `parts` goes.
    pub nesting: u8,
    pub target: Option<Target<'t>>,
}

impl<'t> Value<'t> {
    pub fn of(influence: Influence<'t>) -> Self {
        Self { whole: influence, lead: influence, ..Self::default() }
    }

    pub fn unknown() -> Self {
        Self::of(Influence::Unknown)
    }

    pub fn of_target(target: Target<'t>) -> Self {
        Self { target: Some(target), ..Self::unknown() }
    }

    pub fn of_taint(taint: Taint) -> Self {
        Self { taint, ..Self::unknown() }
    }

    pub fn of_texts(texts: Texts) -> Self {
        Self { texts, ..Self::unknown() }
    }

    pub fn text(text: &'t str) -> Self {
        let end_of_lead = |text: &str| text.bytes().position(|byte| matches!(byte, b'/' | b'?' | b'#' | b' '));
        let is_lead_closed = end_of_lead(text).is_some_and(|end| {
            let has_scheme = text[..end].ends_with(':') && text[end..].starts_with("//");
            !has_scheme || end_of_lead(&text[end + 2..]).is_some()
        });
        Self { is_lead_closed, literal: Some(text), ..Self::default() }
    }

    /// Spellings of one module member get one path: `node:fs/promises` is `fs`.
    pub fn named(path: &str) -> Self {
        const MAX_LEN: usize = 80;
        let is_noise = |part: &&str| {
            matches!(*part, "" | "default" | "promises" | "globalThis" | "global" | "window")
                || matches!(*part, "builtins" | "__builtins__" | "__dict__")
        };
        if path.len() > MAX_LEN {
            return Self::unknown();
        }
        let written = path.strip_prefix("node:").unwrap_or(path);
        let mut parts = written.split(['.', '/']).filter(|it| !is_noise(it));
        let first = parts.next().map_or("", |it| if matches!(it, "fs-extra" | "graceful-fs") { "fs" } else { it });
        let mut later = parts.clone();
        let influence = match (first, later.next(), later.next()) {
            ("__dirname" | "__filename" | "__file__" | "undefined", None, _)
            | ("process", Some("execPath" | "platform" | "pid"), None)
            | ("sys", Some("executable"), None)
            | ("path" | "os", Some("sep"), None) => Influence::Constant,
            ("process", Some("env" | "argv"), _) | ("os", Some("environ"), _) | ("sys", Some("argv"), _) => {
                Influence::Operator
            }
            _ => Influence::Unknown,
        };
        let parts = [first].into_iter().chain(parts.flat_map(|part| [".", part]));
        let is_as_written = parts.clone().try_fold(written, str::strip_prefix) == Some("");
        let path = if is_as_written { written.into() } else { parts.collect::<String>().into() };
        Self { path: Some(path), ..Self::of(influence) }
    }

    pub fn member(&self, name: &str) -> Self {
        match &self.path {
            Some(path) if self.whole == Influence::Unknown => Self::named(&[path, ".", name].concat()),
            _ => Self::of(self.whole),
        }
    }

    /// Whether it tells no more than [`Self::unknown`] of what a script does.
    pub fn is_blank(&self) -> bool {
        let has_data = !self.texts.is_empty() || !self.taint.is_empty() || self.parts.is_some();
        self.whole != Influence::Constant && !has_data && self.path.is_none() && self.target.is_none()
    }

    pub fn parts(&self) -> &[Part<'t>] {
        self.parts.as_deref().map_or(&[], Vec::as_slice)
    }

    pub fn part(&self, keys: &[&str]) -> Option<&Self> {
        self.parts().iter().rev().find(|(key, _)| key.is_some_and(|key| keys.contains(&key))).map(|(_, value)| value)
    }

    pub fn add_part(&mut self, key: Option<&'t str>, mut value: Self) {
        self.taint.add(&value.taint);
        if value.nesting >= MAX_NESTING {
            (value.parts, value.nesting) = (None, 0);
        }
        if self.parts().len() < MAX_PARTS {
            self.nesting = self.nesting.max(value.nesting + 1);
            Rc::make_mut(self.parts.get_or_insert_default()).push((key, value));
        }
    }

    /// Any one of the things that it holds.
    pub fn item(&self) -> Self {
        let any = self.parts().iter().map(|(_, part)| part.clone()).reduce(Self::or);
        let any = any.unwrap_or_else(|| Self::of_texts(self.texts.clone()));
        Self { whole: self.whole, lead: self.whole, path: None, literal: None, taint: self.taint.clone(), ..any }
    }

    /// Its texts, or what stands for it inside another text.
    pub fn shown(&self) -> Texts {
        match () {
            () if !self.texts.is_empty() => self.texts.clone(),
            () => Texts::of(if self.taint.is_empty() { UNKNOWN } else { INSERTED }),
        }
    }

    /// Its keys and texts at any depth, as they would be written out.
    pub fn written_out(&self, text: &mut String) {
        text.extend(self.texts.iter().take(4).flat_map(|own| [own, "\n"]));
        for (key, part) in self.parts() {
            if text.len() < 4096 {
                text.extend([key.unwrap_or_default(), " "]);
                part.written_out(text);
            }
        }
    }

    /// Takes what `data` holds and stands for, and keeps who can influence it.
    pub fn holding(self, data: Self) -> Self {
        let Self { texts, taint, parts, nesting, target, .. } = data;
        Self { texts, taint, parts, nesting, target, ..self }
    }

    pub fn path(&self) -> &str {
        self.path.as_deref().unwrap_or_default()
    }

    /// One or the other.
    pub fn or(self, other: Self) -> Self {
        Self {
            path: other.path.filter(|path| &**path != "undefined").or(self.path),
            whole: self.whole.max(other.whole),
            lead: self.lead.max(other.lead),
            is_lead_closed: self.is_lead_closed && other.is_lead_closed,
            literal: self.literal.or(other.literal),
            is_record: self.is_record || other.is_record,
            texts: other.texts.or(&self.texts),
            taint: self.taint.with(&other.taint),
            nesting: self.nesting.max(other.nesting),
            parts: match (self.parts, other.parts) {
                (Some(own), Some(more)) if own.len() + more.len() <= MAX_PARTS && !is_list(&own) => {
                    Some(Rc::new([own.as_slice(), &more].concat()))
                }
                (own, more) => more.or(own),
            },
            target: other.target.or(self.target),
        }
    }

    /// One followed by the other. What follows a base address is taken to be a path below it.
    pub fn then(self, next: Self) -> Self {
        self.joined("", next)
    }

    pub fn joined(self, between: &str, next: Self) -> Self {
        let is_closed = self.is_lead_closed || self.lead != Influence::Constant;
        let is_known = !(self.texts.is_empty() && next.texts.is_empty());
        let mut list = Self { taint: self.taint.clone().with(&next.taint), ..Self::default() };
        if self.parts.is_some() || next.parts.is_some() {
            self.parts().iter().chain(next.parts()).for_each(|(key, part)| list.add_part(*key, part.clone()));
        }
        Self {
            texts: if is_known { self.shown().then(between, &next.shown()) } else { Texts::default() },
            whole: self.whole.max(next.whole),
            lead: if is_closed { self.lead } else { next.lead },
            is_lead_closed: is_closed || next.is_lead_closed,
            literal: self.literal.or(next.literal),
            ..list
        }
    }
}

fn is_list(parts: &[Part]) -> bool {
    parts.iter().all(|(key, _)| key.is_none())
}

/// By its index in the walk's list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Scope(pub usize);
