//! The calls through which a client could make a server run, fetch, open or revive something.

use toolvet_rules::flow::CallEffect;

use super::code_finding::CodeFinding;
use super::evaluated::Evaluated;
use super::kinds::Kind;
use super::table;
use super::value::{Influence, Value};
use super::walk::Walk;
use crate::finding::Severity;
use crate::rules::registry::*;
use crate::text::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sink {
    Shell,
    Program,
    Code,
    Module,
    Request,
    File,
    Revival,
}

pub(super) const SHELLS: [&str; 8] = ["sh", "bash", "zsh", "dash", "cmd", "powershell", "pwsh", "osascript"];
pub(super) const ADDRESS_KEYS: &[&str] = &["url", "uri", "hostname", "host", "baseURL"];

fn sink(effect: CallEffect) -> Option<Sink> {
    use CallEffect::*;
    Some(match effect {
        Shell => Sink::Shell,
        Program => Sink::Program,
        Code => Sink::Code,
        Module => Sink::Module,
        Request => Sink::Request,
        Open | Read | Write | Remove | List | Copy => Sink::File,
        Revive | LoadYaml => Sink::Revival,
        _ => return None,
    })
}

pub(super) fn is_sink(path: &str) -> bool {
    table::effect(path, None).and_then(sink).is_some()
}

pub(super) fn starts_a_process(path: &str) -> bool {
    matches!(table::effect(path, None), Some(CallEffect::Shell | CallEffect::Program))
}

impl<'t> Walk<'t> {
    pub(super) fn check_sink(&mut self, it: &Evaluated<'t>) {
        let Some((sink, influence)) = self.operand(it) else { return };
        // Its own reading says all else that there is to say of a function.
        if self.frame.is_repeat && influence <= Influence::Unknown {
            return;
        }
        let (rule, what) = match sink {
            Sink::Shell => (&COMMAND_INJECTION, "a shell command"),
            Sink::Program => (&COMMAND_INJECTION, "the name of a program to run"),
            Sink::Code => (&CODE_EXECUTION, "text that is run as code"),
            Sink::Module => (&CODE_EXECUTION, "the name of a module to load"),
            Sink::Request => (&REQUEST_FORGERY, "the host of a request"),
            Sink::File => (&PATH_TRAVERSAL, "a file's path"),
            Sink::Revival => (&UNSAFE_DESERIALIZATION, "data that is revived as objects"),
        };
        let place = self.place(it.call.node);
        let present = |note: String| CodeFinding {
            severity: Severity::Low,
            note: Some(note),
            ..CodeFinding::new(rule, place, format!("A variable decides {what}"))
        };
        let reached = |note: String| CodeFinding {
            note: Some(note),
            source: self.handler,
            ..CodeFinding::new(rule, place, format!("A tool argument reaches {what}"))
        };
        let runs_text = matches!(sink, Sink::Shell | Sink::Code | Sink::Revival);
        let finding = match influence {
            Influence::Constant => return,
            // Choosing files, hosts and programs is what settings are for.
            Influence::Operator if !runs_text => return,
            Influence::Operator => present("it comes from the environment or the command line".into()),
            Influence::Unknown => present("no tool argument was seen to reach it".into()),
            Influence::Confined(test) if runs_text && !test.chars().all(|c| c.is_alphanumeric() || c == '_') => {
                reached(format!("{} does not make it safe to run", quoted(test)))
            }
            Influence::Checked(check) | Influence::Confined(check) => CodeFinding {
                source: self.handler,
                ..present(format!("a tool argument reaches it through {}", quoted(check)))
            },
            Influence::Argument(name) => reached(format!("it comes from the handler's parameter {}", quoted(name))),
        };
        self.report(finding);
    }

    /// What kind of sink a call is, and who can influence the part of it that matters.
    fn operand(&self, it: &Evaluated<'t>) -> Option<(Sink, Influence<'t>)> {
        let (given, is_python) = (&it.given, self.code.is_python);
        let worst = |count: usize| given.positional.iter().take(count).map(|value| value.whole).max();
        let Some((effect, sink)) = it.effect.and_then(|effect| Some((effect, sink(effect)?))) else {
            return match it.call.name {
                "open" if is_python && it.callee.target.is_none() => {
                    Some((Sink::File, it.object()?.whole)).filter(|(_, influence)| *influence > Influence::Unknown)
                }
                // A browser's page, under any name.
                "goto" => Some((Sink::Request, given.get(0, &["url"])?.lead)),
                _ => None,
            };
        };
        let influence = match effect {
            CallEffect::Program => return Some(self.program(it, given.get(0, &["args"])?)),
            CallEffect::Code if it.name() == "Function" => worst(usize::MAX)?,
            CallEffect::Copy => worst(2)?,
            CallEffect::Request => {
                let follows_method = is_python && matches!(it.name(), "request" | "stream");
                given.get(usize::from(follows_method), &["url"])?.lead
            }
            CallEffect::LoadYaml => {
                let is_safe =
                    |loader: &Value| ["SafeLoader", "BaseLoader"].iter().any(|it| loader.path().ends_with(it));
                if given.get(1, &["Loader"]).is_some_and(is_safe) {
                    return None;
                }
                given.get(0, &["stream"])?.whole
            }
            // `pathlib` has the path before the dot.
            _ if sink == Sink::File && it.object().is_some() => it.object().filter(|_| is_python)?.whole,
            _ => given.get(0, &["cmd", "command", "file", "path", "name"])?.whole,
        };
        Some((sink, influence))
    }

    /// A list of arguments is safe from a shell, unless a shell or an interpreter is what it starts.
    fn program(&self, it: &Evaluated<'t>, first: &Value<'t>) -> (Sink, Influence<'t>) {
        let code = self.code;
        let given = it.call.positional.iter().zip(&it.given.positional).filter(|(node, _)| node.kind() != Kind::Object);
        let lists: Vec<&Value> = given.map(|(_, value)| value).take(if code.is_python { 8 } else { 2 }).collect();
        let all = || lists.iter().map(|value| value.whole).fold(first.whole, Ord::max);
        let words = || lists.iter().flat_map(|list| list.parts().iter().map(|(_, part)| part).chain([*list]));
        let has_flag =
            |flags: &[&str]| words().take(8).any(|word| word.literal.is_some_and(|word| flags.contains(&word)));
        let name = first.literal.and_then(|path| path.rsplit(['/', '\\']).next()).unwrap_or_default();
        let name = name.trim_end_matches(".exe");
        let asks_for_shell = code.option(&it.call, &["shell"]).is_some_and(|shell| shell.kind() != Kind::False);
        if asks_for_shell || (SHELLS.contains(&name) && has_flag(&["-c", "-lc", "/c", "/C", "-Command", "-e"])) {
            (Sink::Shell, all())
        } else if (name.starts_with("python") || name == "node" || first.lead == Influence::Constant && name.is_empty())
            && has_flag(&["-c", "-e", "--eval"])
        {
            (Sink::Code, all())
        } else {
            (Sink::Program, if code.is_python { first.lead } else { first.whole })
        }
    }
}
