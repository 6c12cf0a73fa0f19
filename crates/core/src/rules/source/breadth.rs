//! Code that takes, or hands out, more access than a server needs.

use super::code_finding::CodeFinding;
use super::evaluated::Evaluated;
use super::kinds::Kind;
use super::sinks;
use super::tree::Node;
use super::value::{Influence, Value};
use super::walk::Walk;
use crate::rules::registry::PERMISSION_BREADTH;

const EVERY_INTERFACE: &str = "The server listens on every network interface";
const ANY_ORIGIN: &str = "Any web page may call the server";

impl<'t> Walk<'t> {
    pub(super) fn check_breadth(&mut self, it: &Evaluated<'t>) {
        let (code, call, path) = (self.code, &it.call, it.callee.path());
        let first = || it.given.positional.first().cloned().unwrap_or_default();
        let is_everywhere = |value: &Value| value.parts.is_none() && matches!(value.literal, Some("0.0.0.0" | "::"));
        let in_pair =
            it.given.positional.first().and_then(|first| Some(&first.parts().first().filter(|it| it.0.is_none())?.1));
        let message = match call.name {
            "listen" | "bind" | "serve" | "run" | "run_async" | "FastMCP" | "Config" | "start"
                if it
                    .given
                    .positional
                    .iter()
                    .chain(in_pair)
                    .chain(it.option(&["host", "hostname"]))
                    .any(is_everywhere) =>
            {
                EVERY_INTERFACE
            }
            _ if path == "cors" && call.positional.is_empty() => ANY_ORIGIN,
            _ if path == "cors" && code.option(call, &["origin"]).is_some_and(|it| self.allows_all(it)) => ANY_ORIGIN,
            "setHeader" | "header" | "set" if call.positional.len() == 2 => {
                return self.check_setting(call.node, code.name(call.positional[0]), call.positional[1]);
            }
            "chmod" | "chmodSync" if call.positional.last().is_some_and(|mode| lets_all_write(code.name(*mode))) => {
                "A file is made writable by every user"
            }
            "stringify" | "dumps" if self.is_environment(it) => "The whole environment is written out",
            "walk" | "readdir" | "readdirSync" | "listdir" | "scandir"
                if sinks::is_sink(path) && first().whole == Influence::Constant && first().literal == Some("/") =>
            {
                "The root of the file system is listed"
            }
            _ if sinks::starts_a_process(path)
                && first().literal.is_some_and(|line| matches!(line.split(' ').next(), Some("sudo" | "doas"))) =>
            {
                "A command is run as the superuser"
            }
            _ => return,
        };
        self.report(CodeFinding::new(&PERMISSION_BREADTH, self.place(call.node), message));
    }

    /// `place` gives `value` to a key, keyword or variable called `name`.
    pub(super) fn check_setting(&mut self, place: Node<'t>, name: &str, value: Node<'t>) {
        let is_origin = name.eq_ignore_ascii_case("access-control-allow-origin") || name == "allow_origins";
        if is_origin && self.allows_all(value) {
            self.report(CodeFinding::new(&PERMISSION_BREADTH, self.place(place), ANY_ORIGIN));
        }
    }

    fn allows_all(&self, origins: Node<'t>) -> bool {
        let is_star = |node: Node| self.code.quoted(node) == Some("*");
        origins.kind() == Kind::True || is_star(origins) || origins.children().any(is_star)
    }

    fn is_environment(&mut self, it: &Evaluated<'t>) -> bool {
        let Some(first) = it.call.positional.first().copied() else { return false };
        let copied = self.code.call(first).filter(|copy| copy.name == "dict").and_then(|mut it| it.positional.pop());
        matches!(self.value(copied.unwrap_or(first), it.scope).path(), "process.env" | "os.environ")
    }
}

fn lets_all_write(mode: &str) -> bool {
    matches!(mode.trim_start_matches(['0', 'o']), "777" | "666" | "511" | "438")
}
