//! SRC: what code in Python, JavaScript and TypeScript could do, from its syntax tree.
//!
//! `parse` makes that tree, with a parser of our own if it can and otherwise with a `grammar`.
//!
//! `walk` binds each name to a `value`: what it stands for, who can influence it, and which sources its data came
//! from. `functions` and `imports` follow calls into other functions and files. `effects` says what calls do with
//! data, for `scripts` and `servers` alike. For a server, `handlers` finds the functions that a client can call, and
//! `sinks`, `guards`, `breadth` and `literals` judge the calls and strings met on the way.

mod bindings;
mod blocks;
mod breadth;
mod calls;
mod code_finding;
mod effects;
mod evaluate;
mod evaluated;
mod files;
mod functions;
#[cfg(test)]
mod generated;
mod grammar;
mod guards;
mod handlers;
mod hints;
mod imports;
mod javascript;
mod kinds;
mod literals;
mod network;
mod parse;
mod parser;
mod processes;
mod python;
mod repeats;
mod scopes;
mod scripts;
mod servers;
mod sinks;
mod storage;
mod syntax;
mod table;
mod texts;
mod tree;
mod value;
mod walk;
mod web_requests;

pub(super) use hints::is_notable_example;
pub(super) use scripts::Scripts;
pub(super) use servers::check;
