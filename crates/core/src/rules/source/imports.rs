//! Which module member a name stands for, however it was imported.

use super::evaluated::Evaluated;
use super::kinds::{Field, Kind};
use super::tree::Node;
use super::value::{Influence, Scope, Target, Value};
use super::walk::{Frame, Purpose, Walk};

/// How many other files one walk reads.
const MAX_MODULES: usize = 48;

/// Wrappers that compilers and `util` put around a module or a function.
const WRAPPERS: [&str; 7] = [
    "promisify",
    "__toESM",
    "__importStar",
    "__importDefault",
    "_interopRequireDefault",
    "_interopRequireWildcard",
    "_interopNamespace",
];

impl<'t> Walk<'t> {
    /// The result of a call that loads a module, or hands one of its members on.
    pub(super) fn loaded(&mut self, it: &Evaluated<'t>) -> Option<Value<'t>> {
        let constant =
            |value: &Value<'t>| value.texts.first().filter(|_| value.whole == Influence::Constant).map(String::from);
        match (it.name(), &it.given.positional[..]) {
            ("createRequire", _) => Some(Value::named("require")),
            ("getattr", [object, member, ..]) => {
                Some(object.member(member.texts.first().filter(|it| !it.contains('$'))?))
            }
            // A minifier renames the wrapper, but what it wraps still shows.
            (name, [inner, ..]) if (inner.path.is_some() || inner.target.is_some()) && WRAPPERS.contains(&name) => {
                Some(inner.clone())
            }
            (name, [inner] | [inner, _])
                if name.len() <= 3 && matches!(inner.path(), "child_process" | "fs" | "vm") =>
            {
                Some(inner.clone())
            }
            (name, [given]) => {
                let loads = name.contains("require")
                    || matches!(name, "import" | "__import__" | "import_module" | "getBuiltinModule");
                let is_node_module =
                    |it: &str| it.starts_with("node:") || matches!(it, "child_process" | "fs" | "fs/promises");
                let module = (loads || given.literal.is_some_and(is_node_module)).then(|| constant(given))??;
                self.runs_file(given, it.call.node);
                if module.starts_with("data:") && module.contains(";base64,") {
                    self.runs(&self.decoded(given, it.call.node), None, it.call.node);
                }
                Some(self.module(&module))
            }
            _ => None,
        }
    }

    /// The project's own `./fs` is not Node's.
    fn module(&self, name: &str) -> Value<'t> {
        // A server's other files matter where a handler leads into them.
        let follows = self.purpose == Purpose::Script || self.outline.has_handlers();
        match follows.then(|| self.files.resolve(self.file, name)).flatten() {
            Some(file) => Value::of_target(Target::Import(file, None)),
            None if name.starts_with('.') => Value::unknown(),
            None => Value::named(name),
        }
    }

    /// What a member of another file is. That file is read now, if it has not been.
    pub(super) fn imported(&mut self, mut value: Value<'t>) -> Value<'t> {
        // A file may only hand on what it imports.
        for _ in 0..4 {
            let Some(Target::Import(file, Some(name))) = value.target else { break };
            if let Some(root) = (!self.modules.contains_key(&file) && self.modules.len() < MAX_MODULES)
                .then(|| self.files.root(file))
                .flatten()
            {
                let frame = Frame { is_repeat: true, ..Frame::default() };
                self.in_frame(file, frame, |walk| _ = walk.read_module(root));
            }
            let member = self.modules.get(&file).and_then(|scope| self.scopes.find(*scope, name));
            value = match member {
                Some((_, member)) => member.clone(),
                None if name == "default" => Value::of_target(Target::Import(file, None)),
                None => Value::unknown(),
            };
        }
        value
    }

    /// Calling a whole module calls what it exports.
    pub(super) fn as_callee(&mut self, callee: Value<'t>) -> Value<'t> {
        match callee.target {
            Some(Target::Import(file, None)) => self.imported(Value::of_target(Target::Import(file, Some("default")))),
            _ => callee,
        }
    }

    /// `export default value`, `export { a } from "./b"`
    pub(super) fn export(&mut self, statement: Node<'t>, scope: Scope) {
        if statement.field(Field::Source).is_some() {
            self.import(statement, scope);
        } else if let Some(value) = statement.field(Field::Value) {
            let value = self.value(value, scope);
            self.scopes.set(scope, "default", value);
        }
    }

    /// `module.exports = value`, `exports.name = value`. False for any other assignment.
    pub(super) fn assign_export(&mut self, target: Node<'t>, value: &Value<'t>) -> bool {
        let written = self.code.of(target);
        let (Some(rest), Some(&top)) =
            (written.trim_start_matches("module.").strip_prefix("exports"), self.modules.get(&self.file))
        else {
            return false;
        };
        let Some(name) = rest.strip_prefix('.').or((rest.is_empty() && written != "exports").then_some("default"))
        else {
            return false;
        };
        let members = value.parts().iter().filter_map(|(key, part)| Some(((*key)?, part))).filter(|_| rest.is_empty());
        for (name, value) in members.chain([(name, value)]) {
            // Compilers first set every export to nothing, and the file's own name for it comes before another.
            if (value.target.is_some() || !value.texts.is_empty()) && self.scopes.find(top, name).is_none() {
                self.scopes.set(top, name, value.clone());
            }
        }
        true
    }

    pub(super) fn import(&mut self, statement: Node<'t>, scope: Scope) {
        let code = self.code;
        let source = statement.field(Field::Source);
        let module = source.map(|source| self.module(code.name(source)));
        let mut waiting = Vec::from_iter(statement.children());
        while let Some(node) = waiting.pop() {
            let member = |name: &'t str| {
                let Some((module, written)) = module.as_ref().zip(source.map(|source| code.name(source))) else {
                    return self.module(name);
                };
                // In Python, what is imported from a package may be one of its files.
                let between = if written.ends_with('.') { "" } else { "." };
                let file = code.is_python.then(|| self.module(&format!("{written}{between}{name}")));
                match (file.filter(|file| file.target.is_some()), &module.target) {
                    (Some(file), _) => file,
                    (None, Some(Target::Import(file, _))) => Value::of_target(Target::Import(*file, Some(name))),
                    (None, _) => module.member(name),
                }
            };
            let (name, value) = match node.kind() {
                _ if Some(node) == source => continue,
                Kind::Identifier => (code.of(node), member("default")),
                Kind::Specifier => {
                    let name = node.field(Field::Name).map_or("", |name| code.name(name));
                    (node.field(Field::Alias).map_or(name, |alias| code.of(alias)), member(name))
                }
                Kind::DottedName => {
                    let first = code.of(node).split('.').next().unwrap_or_default();
                    (first, member(first))
                }
                Kind::RequireClause => {
                    let module = node.field(Field::Source).map_or("", |source| code.name(source));
                    (node.child(0).map_or("", |name| code.of(name)), self.module(module))
                }
                Kind::Wildcard => {
                    self.wildcards.extend(module.clone().filter(|_| self.wildcards.len() < 32));
                    continue;
                }
                _ => {
                    waiting.extend(node.children());
                    continue;
                }
            };
            self.scopes.set(scope, name, value);
        }
    }
}
