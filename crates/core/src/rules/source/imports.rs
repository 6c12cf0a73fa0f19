//! Which module member a name stands for, however it was imported.

use tree_sitter::Node;

use super::syntax::{children, field};
use super::value::{Influence, Scope, Value};
use super::walk::Walk;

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

/// The result of a call that loads a module, or hands one of its members on.
pub(super) fn loaded<'t>(name: &str, callee: &Value<'t>, arguments: &[Value<'t>]) -> Option<Value<'t>> {
    let literal = |value: &Value<'t>| value.literal.filter(|_| value.whole == Influence::Constant);
    let name = callee.path().rsplit('.').next().filter(|name| !name.is_empty()).unwrap_or(name);
    match (name, arguments) {
        ("createRequire", _) => Some(Value::named("require")),
        ("getattr", [object, member, ..]) => Some(object.member(literal(member)?)),
        // A minifier renames the wrapper, but what it wraps still shows.
        (_, [inner, ..]) if inner.path.is_some() && WRAPPERS.contains(&name) => Some(inner.clone()),
        (_, [inner] | [inner, _]) if name.len() <= 3 && matches!(inner.path(), "child_process" | "fs" | "vm") => {
            Some(inner.clone())
        }
        (_, [module]) => {
            let module = literal(module)?;
            let loads = name.contains("require")
                || matches!(name, "import" | "__import__" | "import_module" | "getBuiltinModule");
            let is_node_module =
                module.starts_with("node:") || matches!(module, "child_process" | "fs" | "fs/promises");
            (loads || is_node_module).then(|| of_module(module))
        }
        _ => None,
    }
}

/// The project's own `./fs` is not Node's.
fn of_module<'t>(module: &str) -> Value<'t> {
    if module.starts_with('.') { Value::unknown() } else { Value::named(module) }
}

impl<'t> Walk<'t> {
    pub(super) fn import(&mut self, statement: Node<'t>, scope: Scope) {
        let code = self.code;
        let source = field(statement, "source").or(field(statement, "module_name"));
        let module = source.map(|source| of_module(code.name(source)));
        let mut waiting = children(statement);
        while let Some(node) = waiting.pop() {
            let member = |name: &str| module.as_ref().map_or_else(|| Value::named(name), |module| module.member(name));
            let (name, value) = match node.kind() {
                _ if Some(node) == source => continue,
                "identifier" => (code.of(node), member("default")),
                "import_specifier" | "aliased_import" => {
                    let name = field(node, "name").map_or("", |name| code.name(name));
                    (field(node, "alias").map_or(name, |alias| code.of(alias)), member(name))
                }
                "dotted_name" => {
                    let first = code.of(node).split('.').next().unwrap_or_default();
                    (first, member(first))
                }
                "import_require_clause" => {
                    let module = field(node, "source").map_or("", |source| code.name(source));
                    (node.named_child(0).map_or("", |name| code.of(name)), of_module(module))
                }
                "wildcard_import" => {
                    self.wildcards.extend(module.clone().filter(|_| self.wildcards.len() < 32));
                    continue;
                }
                _ => {
                    waiting.extend(children(node));
                    continue;
                }
            };
            self.scopes.set(scope, name, value);
        }
    }
}
