//! What a script's own web server is sent. To run that is to open a backdoor.

use super::evaluated::Evaluated;
use super::kinds::{Field, Kind};
use super::tree::Node;
use super::value::{Scope, Target, Value};
use super::walk::{Purpose, Walk};
use crate::flow::{SourceKind, Taint};

const ANY_INTERFACE: &str = "0.0.0.0";
const ROUTE_METHODS: [&str; 6] = ["get", "post", "put", "all", "use", "route"];

impl<'t> Walk<'t> {
    /// An MCP server is there to take requests, and has its own rules for what it does with them.
    pub(super) fn web_request(&self, node: Node) -> Taint {
        if self.purpose == Purpose::Server {
            return Taint::default();
        }
        // The address is given far from the handler, and often as a default, so the whole file is asked.
        let text = self.files.all[self.entry].text;
        let is_local = || !text.contains(ANY_INTERFACE) && (text.contains("127.0.0.1") || text.contains("localhost"));
        let address = if *self.listens_locally.get_or_init(is_local) { "localhost" } else { ANY_INTERFACE };
        self.source(SourceKind::Request, address, node)
    }

    /// What the callbacks of `createServer(…)` or `app.get("/path", …)` are called with.
    pub(super) fn routed_request(&self, it: &Evaluated<'t>) -> Option<Value<'t>> {
        let (first, last) = it.given.positional.first().zip(it.given.positional.last())?;
        let is_route =
            || ROUTE_METHODS.contains(&it.call.name) && first.texts.first().is_some_and(|path| path.starts_with('/'));
        let takes_requests =
            matches!(last.target, Some(Target::Function(_))) && (it.name() == "createServer" || is_route());
        takes_requests.then(|| Value::of_taint(self.web_request(it.call.node)))
    }

    /// Under `@app.get("/path")`, a function's parameters are parts of a request.
    pub(super) fn note_route(&mut self, decorated: Node<'t>) {
        let is_route = |decorator: Node| {
            let call = self.code.of(decorator).split_once('(');
            call.is_some_and(|(callee, path)| {
                let is_method = callee.rsplit_once('.').is_some_and(|(_, name)| ROUTE_METHODS.contains(&name));
                is_method && path.trim_start_matches(['"', '\'']).starts_with('/')
            })
        };
        if decorated.children().filter(|child| child.kind() == Kind::Decorator).any(is_route) {
            self.routes.extend(decorated.field(Field::Definition).map(|function| function.id()));
        }
    }

    /// The handlers of Python's `http.server` find the request among their own members.
    pub(super) fn add_request_members(&mut self, class: Node<'t>, members: Scope) {
        let Some(bases) = class.field(Field::Superclasses).filter(|it| self.code.of(*it).contains("RequestHandler"))
        else {
            return;
        };
        let request = Value::of_taint(self.web_request(bases));
        ["path", "headers", "rfile"].into_iter().for_each(|name| self.scopes.set(members, name, request.clone()));
    }
}
