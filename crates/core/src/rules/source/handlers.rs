//! A first look at a file: which functions a client can call, and which variables change.

use rustc_hash::FxHashSet;

use super::kinds::{Field, Kind};
use super::syntax::{Code, unwrapped};
use super::tree::Node;

/// The SDKs' methods and decorators that take a handler.
#[rustfmt::skip]
const REGISTRARS: &[&str] = &[
    "tool", "registerTool", "addTool", "defineTool", "add_tool", "register_tool", "from_function", "call_tool",
    "resource", "registerResource", "read_resource", "prompt", "registerPrompt", "get_prompt", "setRequestHandler",
];
const HANDLER_KEYS: &[&str] = &["handler", "handle", "execute", "run", "call", "callback", "cb", "invoke", "apply"];
const SCHEMA_KEYS: &[&str] = &["inputSchema", "parameters", "schema", "paramsSchema"];

#[derive(Default)]
pub(super) struct FileOutline<'t> {
    functions: FxHashSet<usize>,
    /// Handlers that are registered by name.
    names: FxHashSet<&'t str>,
    /// Variables that are given something other than a literal after their declaration.
    pub changing: FxHashSet<&'t str>,
}

impl<'t> FileOutline<'t> {
    pub fn of(root: Node<'t>, code: Code<'t>, finds_handlers: bool) -> Self {
        let mut outline = Self::default();
        for node in root.descendants() {
            outline.note_change(node, code);
            if finds_handlers {
                outline.note_handler(node, code);
            }
        }
        outline
    }

    pub fn has_handlers(&self) -> bool {
        !(self.functions.is_empty() && self.names.is_empty())
    }

    pub fn is_handler(&self, function: Node, name: &str) -> bool {
        self.functions.contains(&function.id()) || self.names.contains(name)
    }

    fn note_handler(&mut self, node: Node<'t>, code: Code<'t>) {
        let registers = |node: Node<'t>| {
            REGISTRARS.contains(&code.call(node).map_or_else(|| code.last_name(node), |call| call.name))
        };
        match node.kind() {
            Kind::Call => {
                let Some(call) = code.call(node).filter(|call| registers(unwrapped(call.callee))) else { return };
                // Other libraries have a `prompt` or a `resource` too, but take no name before the function.
                if call.positional.len() > 1 || !matches!(call.name, "prompt" | "resource") {
                    let handler = if code.is_python { call.positional.first() } else { call.positional.last() };
                    self.mark(code.option(&call, &["fn"]).or(handler.copied()), code);
                }
            }
            Kind::Decorated => {
                let mut decorators = node.children().filter(|child| child.kind() == Kind::Decorator);
                if decorators.any(|decorator| decorator.child(0).is_some_and(registers)) {
                    self.mark(node.field(Field::Definition), code);
                }
            }
            Kind::Object => {
                if let Some(handler) =
                    code.entry(node, HANDLER_KEYS).filter(|_| code.entry(node, SCHEMA_KEYS).is_some())
                {
                    self.mark(Some(handler), code);
                }
            }
            Kind::Class | Kind::ClassDefinition => {
                let Some(body) = node.field(Field::Body) else { return };
                if code.text.get(node.span().start..body.span().start).is_some_and(|head| head.contains("Tool")) {
                    let methods = body.children().filter(|it| HANDLER_KEYS.contains(&code.field(*it, Field::Name)));
                    self.functions.extend(methods.map(|method| method.id()));
                }
            }
            _ => {}
        }
    }

    fn note_change(&mut self, node: Node<'t>, code: Code<'t>) {
        match node.kind() {
            Kind::Assignment | Kind::AugmentedAssignment
                if !code.is_python
                    && node
                        .field(Field::Right)
                        .is_some_and(|value| !matches!(value.kind(), Kind::String | Kind::Number)) =>
            {
                self.changing.insert(code.field(node, Field::Left));
            }
            Kind::Global => {
                self.changing.extend(node.children().map(|name| code.of(name)));
            }
            _ => {}
        }
    }

    /// A handler may be written in place, named, bound, or wrapped in other calls.
    fn mark(&mut self, handler: Option<Node<'t>>, code: Code<'t>) {
        let mut waiting = Vec::from_iter(handler);
        while let Some(node) = waiting.pop().map(unwrapped) {
            match code.call(node) {
                Some(call) if call.name == "bind" => waiting.extend(call.receiver),
                Some(call) => waiting.extend(call.positional.last()),
                None if node.kind().is_function() => drop(self.functions.insert(node.id())),
                // A minifier gives one short name to many functions.
                None if node.kind() != Kind::String => {
                    self.names.extend(Some(code.last_name(node)).filter(|it| it.len() > 2))
                }
                None => {}
            }
        }
    }
}
