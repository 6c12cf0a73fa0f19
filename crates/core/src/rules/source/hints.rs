//! Whether code is worth parsing, by the words in it. `hints` in `rules/flow/calls.yaml` lists them.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};
use rustc_hash::FxHashSet;
use toolvet_rules::flow::Names;
use toolvet_rules::{CALLS, COMMAND_PATTERNS, CREDENTIAL_FILES, FLOW_FILES, PathPattern};

use crate::text::WordSearch;

static ACTS: LazyLock<Regex> = LazyLock::new(|| compile(&CALLS.hints.acts));
static PRIVATE: LazyLock<Regex> = LazyLock::new(|| compile(&CALLS.hints.private));
static SENDS: LazyLock<Regex> = LazyLock::new(|| compile(&CALLS.hints.sends));
static DISGUISES: LazyLock<Regex> = LazyLock::new(|| compile(&CALLS.hints.disguises));
static FILE_NAMES: LazyLock<WordSearch<usize>> =
    LazyLock::new(|| WordSearch::new(notable_file_names().map(|name| (name.into(), name.len()))));

fn compile(hints: &Names) -> Regex {
    let any = hints.iter().collect::<Vec<_>>().join("|");
    RegexBuilder::new(&any).unicode(false).build().expect("the tests use every list")
}

/// `user.profile` and `boto3.aws_region` are code, and name no file.
fn is_in_path(code: &str, name: Range<usize>) -> bool {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == ')';
    !(code[name.start..].starts_with('.') && code[..name.start].ends_with(is_in_word))
}

fn acts(code: &str) -> bool {
    FILE_NAMES.any(code, |length, start| is_in_path(code, start..start + length)) || ACTS.is_match(code.as_bytes())
}

/// The parts of the paths that are a finding to read or write. One that is a plain word counts only below a folder
/// that is a hint itself.
fn notable_file_names() -> impl Iterator<Item = &'static str> {
    let (flow, commands) = (&*FLOW_FILES, &*COMMAND_PATTERNS);
    let lists = [&flow.credentials, &flow.agent_files, &commands.lasting_files, &commands.start_up_files];
    let paths = lists.into_iter().flatten().map(String::as_str).filter(|path| !path.contains('*'));
    let parts = paths.flat_map(|path| path.split('/')).chain(CREDENTIAL_FILES.certain.iter().map(PathPattern::keyword));
    parts.filter(|part| part.contains(['.', '_']) && ![".config", ".local", "config.json"].contains(part))
}

/// For the code blocks of instructions, most of which show a library with its own key.
pub(super) fn in_example(code: &str) -> bool {
    acts(code) || (PRIVATE.is_match(code.as_bytes()) && SENDS.is_match(code.as_bytes()))
}

pub(super) fn in_script(code: &str) -> bool {
    acts(code) || [&PRIVATE, &SENDS, &DISGUISES].iter().any(|hints| hints.is_match(code.as_bytes()))
}

/// Whether Python code may import one of these modules, whose functions may then act for it.
pub(super) fn imports_any(code: &str, modules: &FxHashSet<&str>) -> bool {
    static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)\b(?:from\s+[\w.]+\s+)?import\b\s*(?:\([^)]*|(?:\\\r?\n|.)*)").expect("a test runs it")
    });
    let statements = IMPORT.find_iter(code.as_bytes()).filter_map(|statement| code.get(statement.range()));
    statements.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_')).any(|word| modules.contains(word))
}

#[cfg(test)]
mod tests {
    use toolvet_rules::flow::CallEffect::*;

    use super::*;

    #[test]
    fn every_call_that_reaches_out_is_a_hint() {
        let outward = [Shell, Program, Code, Module, LoadFile, Revive, Request, Notify, Client, Connect, Socket];
        let tables = outward.iter().map(|effect| &CALLS.effects[effect]).chain(CALLS.sources.values());
        for (module, names) in tables.flatten() {
            for name in names.iter() {
                let calls = match module.as_str() {
                    // Scripts in JavaScript are always parsed.
                    "got" | "ky" | "http" | "https" | "net" | "tls" | "dgram" | "vm" => vec![],
                    "global" if ["got", "ky", "ws"].contains(&name) || name.contains('-') => vec![],
                    "global" => vec![format!("{name}(a)")],
                    "any" => vec![format!("a.{name}(b)")],
                    _ => {
                        vec![format!("import {module} as a\na.{name}(b)"), format!("from {module} import {name} as a")]
                    }
                };
                calls.iter().for_each(|call| assert!(in_script(call), "{call}"));
            }
        }
    }

    #[test]
    fn every_example_with_a_finding_has_a_hint() {
        let examples = CALLS.examples.iter().filter(|example| !example.finds.is_empty());
        for code in examples.flat_map(|example| example.python.iter().chain(&example.javascript)) {
            assert!(in_script(code), "{code}");
        }
    }

    #[test]
    fn an_import_is_seen_in_any_of_its_forms() {
        let modules = FxHashSet::from_iter(["net"]);
        for code in ["import a, net", "from lib.net import send", "from . import (\n  a,\n  net,\n)", "import \\\n net"]
        {
            assert!(imports_any(code, &modules), "{code}");
        }
        assert!(!imports_any("import network\nnet = 1", &modules));
    }
}
