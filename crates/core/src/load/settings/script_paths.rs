//! The paths of scripts in a command, and in a script.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashSet;

use crate::command::{Operand, operand_of};
use crate::doc::Document;
use crate::load::{Language, Reference, Start, Target, without_lone_returns};
use crate::model::{DoubtKind, Launch, Step, Word};
use crate::text::compile;

#[rustfmt::skip]
const SCRIPT_ENDINGS: [&str; 17] = [
    "sh", "bash", "zsh", "fish", "ps1", "bat", "cmd", "py", "js", "mjs", "cjs", "ts", "mts", "rb", "pl", "php", "lua",
];
/// A program there is the system's, and no gap in the scan.
const SYSTEM_FOLDERS: [&str; 8] =
    ["/bin/", "/usr/", "/sbin/", "/opt/homebrew/", "/dev/", "/system/", "c:/windows/", "c:/program files"];
/// These lie in those folders, but any user can write to them.
const WRITABLE_FOLDERS: [&str; 5] = ["/dev/shm/", "/dev/mqueue/", "/usr/tmp/", "/system/volumes/", "c:/windows/temp/"];
const MODULE_ENDINGS: [&str; 7] = ["", ".js", ".cjs", ".mjs", ".ts", "/index.js", "/index.ts"];
/// A bundled program names thousands of files that are long gone.
const MAX_PATHS: usize = 2000;

static JAVASCRIPT_IMPORT: LazyLock<Regex> =
    LazyLock::new(|| compile(r#"\b(?:require|import|from)[\s(]*["'`](\.\.?/[^"'`\s]{1,300})["'`]"#));
static PYTHON_IMPORT: LazyLock<Regex> =
    LazyLock::new(|| compile(r"(?m)^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t(]+([\w., \t]+)"));
/// What a shell script starts or reads in, whatever that file is called.
static SHELL_START: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        r"(?m)(?:^|[;&|(])[ \t]*(?:(?:exec|source|\.|bash|sh|zsh|node|python3?)[ \t]+([^\s;&|<>)-][^\s;&|<>)]*)|([.$][^\s;&|<>)=]*/[^\s;&|<>)]+))",
    )
});

fn has_ending(path: &str, endings: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, ending)| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

/// `folders` are where the commands are said to run.
pub(super) fn in_commands(launches: &[Launch], folders: &[&str]) -> Vec<Reference> {
    let steps = || launches.iter().flat_map(|launch| launch.steps.iter().map(move |step| (launch, step)));
    let changes = steps().filter(|(_, step)| matches!(step.program.program().as_str(), "cd" | "pushd"));
    let folders = folders.iter().copied().chain(changes.filter_map(|(_, step)| Some(step.arguments.last()?.value())));
    let folders: Vec<String> =
        folders.take(8).flat_map(|folder| Reference::new(&format!("{folder}/"), Target::Import).paths).collect();

    let words =
        launches.iter().flat_map(|launch| launch.line.iter().chain(launch.variables.iter().map(|it| &it.value)));
    let found = steps().flat_map(|(launch, step)| of_step(launch, step)).chain(words.flat_map(|it| in_text(&it.text)));
    let mut found = distinct(found);
    for reference in found.iter_mut().filter(|reference| reference.start == Start::Nearby) {
        let paths = reference.paths.clone();
        reference
            .paths
            .extend(folders.iter().flat_map(|folder| paths.iter().map(move |path| format!("{folder}{path}"))));
    }
    found
}

fn is_system(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    let root = if path.starts_with('/') { "/" } else { "" };
    let segments: Vec<&str> = path.split('/').filter(|segment| !matches!(*segment, "" | ".")).collect();
    let plain = format!("{root}{}", segments.join("/"));
    let is_in = |folders: &[&str]| folders.iter().any(|folder| plain.starts_with(folder));
    // After a link, `..` may lead anywhere.
    is_in(&SYSTEM_FOLDERS) && !is_in(&WRITABLE_FOLDERS) && !segments.contains(&"..")
}

fn distinct(references: impl Iterator<Item = Reference>) -> Vec<Reference> {
    let mut seen = FxHashSet::default();
    references
        .filter(|it| !it.paths.iter().any(|path| is_system(path)) && seen.insert(it.paths.clone()))
        .take(MAX_PATHS)
        .collect()
}

fn of_step(launch: &Launch, step: &Step) -> Vec<Reference> {
    let script = |word: &Word, is_certain, is_interpreted| {
        // A root variable keeps its meaning whatever default the line gives it.
        let as_written = Reference::new(&word.text, Target::Script { is_certain, is_interpreted });
        if as_written.start == Start::Variable || !word.text.contains('/') {
            Reference::new(word.value(), as_written.target)
        } else {
            as_written
        }
    };
    let program = step.program.value();
    let is_file = program.contains(['/', '\\']) || has_ending(program, &["sh", "ps1", "py", "js"]);
    let mut found = Vec::from_iter(is_file.then(|| script(&step.program, true, false)));
    let is_code = |word: &Word| launch.inline_code.iter().take(8).any(|code| code.word.text == word.text);
    let operands = || step.arguments.iter().filter(|word| !word.value().starts_with('-') && !is_code(word));
    // A dispatcher is given the name of a script beside it.
    if let Some((folder, _)) = step.program.text.rsplit_once(['/', '\\']) {
        let name = operands().next().filter(|word| !word.text.contains(['/', '.', '$', ' ']));
        found.extend(name.map(|name| Reference::new(&format!("{folder}/{}", name.text), Target::POSSIBLE_SCRIPT)));
    }
    if operand_of(program) == Some(Operand::File) {
        if let [.., option, module] = &step.arguments[..step.arguments.len().min(2)]
            && option.text == "-m"
        {
            found.push(python_module(module.value()));
        } else if let Some(file) = operands().find(|word| has_ending(word.value(), &SCRIPT_ENDINGS)) {
            found.push(script(file, true, true));
        }
        // Whatever it is called, the word right after an interpreter is what runs.
        let is_option = |word: &&Word| word.value().starts_with('-');
        let first = step.arguments.iter().take_while(|word| !is_option(word)).next();
        found.extend(first.map(|word| script(word, word.value().contains(['/', '\\', '.']), true)));
        found.extend(operands().next().filter(|word| !word.value().contains(".env")).map(|it| script(it, false, true)));
    } else if launch.doubts.iter().take(8).any(|doubt| doubt.kind == DoubtKind::VariableScript) {
        // As in `cat FILE | sh`.
        found.extend(operands().map(|word| script(word, false, false)));
    } else if matches!(step.program.program().as_str(), "cat" | "type" | "get-content") {
        // What a hook prints reaches the model.
        let prose = operands().filter(|word| has_ending(word.value(), &["md", "txt"]));
        found.extend(prose.map(|word| Reference::new(word.value(), Target::Import)));
    }
    found
}

/// Every word that ends as a script does.
pub(super) fn in_text(text: &str) -> Vec<Reference> {
    let plain = unquoted(text);
    let words = plain.split(|c: char| c.is_whitespace() || ";|&()<>=,`[]".contains(c));
    let paths = words.filter(|word| word.len() < 1024 && has_ending(word, &SCRIPT_ENDINGS) && !word.contains("://"));
    // A pattern such as `*.js` picks the files to work on, and is not what runs.
    distinct(paths.filter(|path| !path.contains('*')).map(|path| Reference::new(path, Target::POSSIBLE_SCRIPT)))
}

/// With a variable in place of what a command gives, as in `"$(dirname "$0")"/lib.sh`.
fn unquoted(text: &str) -> String {
    text.replace(['"', '\''], "").replace(")/", ") $PWD/")
}

fn python_module(module: &str) -> Reference {
    let parents = "../".repeat(module.bytes().take_while(|byte| *byte == b'.').count().saturating_sub(1));
    let path = parents + &module.trim_start_matches('.').replace('.', "/");
    let paths = [".py", "/__init__.py", "/__main__.py"].map(|ending| format!("{path}{ending}")).into();
    Reference { paths, ..Reference::new(&path, Target::POSSIBLE_SCRIPT) }
}

/// What a script imports or starts. Only those that exist count.
pub(super) fn in_script(script: &Document) -> Vec<Reference> {
    let is_comment = |line: &&str| ["#", "//", "* "].iter().any(|mark| line.trim_start().starts_with(mark));
    let language = Language::of(script.name(), script.text().as_bytes());
    // To a shell, a carriage return is part of a word.
    let text = if language.is_some() { without_lone_returns(script.text()) } else { script.text().into() };
    let code = text.lines().filter(|line| !is_comment(line)).collect::<Vec<_>>().join("\n");
    let imported: Vec<Reference> = match language {
        Some(Language::Python) => PYTHON_IMPORT.captures_iter(&code).flat_map(python_imports).take(MAX_PATHS).collect(),
        Some(_) => {
            let module = |path: &str| {
                // TypeScript is imported under the name that it will be compiled to.
                let source = path.strip_suffix(".js").map(|stem| format!("{stem}.ts"));
                let paths = MODULE_ENDINGS.iter().map(|ending| format!("{path}{ending}")).chain(source).collect();
                Reference { paths, ..Reference::new(path, Target::POSSIBLE_SCRIPT) }
            };
            JAVASCRIPT_IMPORT.captures_iter(&code).map(|found| module(&found[1])).take(MAX_PATHS).collect()
        }
        None => {
            let plain = unquoted(&code).replace("$(dirname $0) ", "").replace("$(dirname ${BASH_SOURCE[0]}) ", "");
            let paths = SHELL_START.captures_iter(&plain).filter_map(|found| found.get(1).or(found.get(2)));
            let paths = paths.map(|path| path.as_str()).filter(|path| !path.contains('*') && !path.ends_with(".env"));
            paths.map(|path| Reference::new(path, Target::POSSIBLE_SCRIPT)).take(MAX_PATHS).collect()
        }
    };
    // A script that names a TypeScript file most often checks it, and does not run it.
    let named = in_text(&code).into_iter().filter(|it| !has_ending(&it.written, &["ts", "mts"]));
    distinct(imported.into_iter().chain(named))
}

fn python_imports(found: regex::Captures) -> Vec<Reference> {
    let names = found[2].split(',').filter_map(|name| name.split_whitespace().next());
    let Some(package) = found.get(1).map(|package| package.as_str()) else { return names.map(python_module).collect() };
    let inner = names.map(|name| format!("{package}{}{name}", if package.ends_with('.') { "" } else { "." }));
    inner.chain([package.to_owned()]).map(|module| python_module(&module)).collect()
}
