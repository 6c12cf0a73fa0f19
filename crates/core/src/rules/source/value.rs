//! What is known of an expression, and the scopes that bind names to it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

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
    /// The handler's argument of this name.
    Argument(&'t str),
}

#[derive(Clone, Default)]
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
}

impl<'t> Value<'t> {
    pub fn of(influence: Influence<'t>) -> Self {
        Self { whole: influence, lead: influence, ..Self::default() }
    }

    pub fn unknown() -> Self {
        Self::of(Influence::Unknown)
    }

    pub fn text(text: &'t str) -> Self {
        let after_scheme = text.split_once("://").map_or(text, |(_, rest)| rest);
        Self { is_lead_closed: after_scheme.contains(['/', '?', '#', ' ']), literal: Some(text), ..Self::default() }
    }

    /// Spellings of one module member get one path: `node:fs/promises` is `fs`.
    pub fn named(path: &str) -> Self {
        const MAX_LEN: usize = 80;
        let is_noise = |part: &&str| {
            matches!(*part, "" | "default" | "promises" | "globalThis" | "global" | "window" | "builtins")
        };
        if path.len() > MAX_LEN {
            return Self::unknown();
        }
        let parts: Vec<&str> = path.trim_start_matches("node:").split(['.', '/']).filter(|it| !is_noise(it)).collect();
        let influence = match parts[..] {
            ["__dirname" | "__filename" | "__file__" | "undefined"]
            | ["process", "execPath" | "platform" | "pid"]
            | ["sys", "executable"]
            | ["path" | "os", "sep"] => Influence::Constant,
            ["process", "env" | "argv", ..] | ["os", "environ", ..] | ["sys", "argv", ..] => Influence::Operator,
            _ => Influence::Unknown,
        };
        let path = match parts[..] {
            ["fs-extra" | "graceful-fs", ref rest @ ..] => [&["fs"], rest].concat().join("."),
            _ => parts.join("."),
        };
        Self { path: Some(path.into()), ..Self::of(influence) }
    }

    pub fn member(&self, name: &str) -> Self {
        match &self.path {
            Some(path) if self.whole == Influence::Unknown => Self::named(&format!("{path}.{name}")),
            _ => Self::of(self.whole),
        }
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
        }
    }

    /// One followed by the other. What follows a base address is taken to be a path below it.
    pub fn then(self, next: Self) -> Self {
        let is_closed = self.is_lead_closed || self.lead != Influence::Constant;
        Self {
            path: None,
            whole: self.whole.max(next.whole),
            lead: if is_closed { self.lead } else { next.lead },
            is_lead_closed: is_closed || next.is_lead_closed,
            literal: self.literal.or(next.literal),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Scope(usize);

struct Bindings<'t> {
    outer: Option<Scope>,
    /// The function or module that it is a block of.
    function: Scope,
    depth: usize,
    names: FxHashMap<&'t str, Value<'t>>,
}

#[derive(Default)]
pub(super) struct Scopes<'t>(Vec<Bindings<'t>>);

impl<'t> Scopes<'t> {
    pub fn open(&mut self, outer: Option<Scope>, is_function: bool) -> Scope {
        let scope = Scope(self.0.len());
        let function = outer.filter(|_| !is_function).map_or(scope, |outer| self.function(outer));
        let depth = outer.map_or(0, |outer| self.depth(outer) + 1);
        self.0.push(Bindings { outer, function, depth, names: FxHashMap::default() });
        scope
    }

    pub fn function(&self, scope: Scope) -> Scope {
        self.0[scope.0].function
    }

    pub fn depth(&self, scope: Scope) -> usize {
        self.0[scope.0].depth
    }

    pub fn find(&self, scope: Scope, name: &str) -> Option<(Scope, &Value<'t>)> {
        std::iter::successors(Some(scope), |scope| self.0[scope.0].outer)
            .find_map(|scope| Some((scope, self.0[scope.0].names.get(name)?)))
    }

    pub fn set(&mut self, scope: Scope, name: &'t str, value: Value<'t>) {
        self.0[scope.0].names.insert(name, value);
    }

    /// Branches are not told apart, so a name keeps the worst that it was given, until it is checked.
    pub fn merge(&mut self, scope: Scope, name: &'t str, value: Value<'t>) {
        let old = self.0[scope.0].names.remove(name).filter(|_| !matches!(value.whole, Influence::Checked(_)));
        self.set(scope, name, old.map_or(value.clone(), |old| old.or(value)));
    }
}
