//! The language of a file of code.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    JavaScript,
    TypeScript,
    Tsx,
    Python,
}

impl Language {
    /// By the file's ending, or else by the interpreter that its first line names.
    pub fn of(name: &str, start: &[u8]) -> Option<Self> {
        match name.rsplit_once('.').map_or("", |(_, ending)| ending).to_ascii_lowercase().as_str() {
            "js" | "mjs" | "cjs" | "jsx" => return Some(Self::JavaScript),
            "ts" | "mts" | "cts" => return Some(Self::TypeScript),
            "tsx" => return Some(Self::Tsx),
            "py" | "pyw" => return Some(Self::Python),
            _ => {}
        }
        let first = shebang(name, start)?;
        first.split([' ', '/', '\r']).find_map(|word| match word {
            "node" => Some(Self::JavaScript),
            "tsx" | "ts-node" | "deno" | "bun" => Some(Self::TypeScript),
            _ => (word == "uv" || word.starts_with("python")).then_some(Self::Python),
        })
    }
}

/// Bun's starts with `#!`, so that running it prints it as text.
pub(super) fn is_binary_lockfile(name: &str, start: &[u8]) -> bool {
    name.ends_with(".lockb") && start.starts_with(b"#!/usr/bin/env bun\nbun-lockfile-format-")
}

/// The rest of a first line that starts with `#!`.
fn shebang<'s>(name: &str, start: &'s [u8]) -> Option<Cow<'s, str>> {
    let start = Some(start).filter(|_| !is_binary_lockfile(name, start))?;
    Some(String::from_utf8_lossy(start.strip_prefix(b"#!")?.split(|byte| *byte == b'\n').next()?))
}

/// Whether a file's name is that of a script or a program.
pub fn is_runnable(name: &str) -> bool {
    Language::of(name, b"").is_some() || OtherLanguage::of(name, b"").is_some()
}

/// Code that the source rules cannot analyse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OtherLanguage {
    pub name: &'static str,
    /// Whether most files in it only build or display a server, and are no part of one.
    pub is_auxiliary: bool,
}

/// A name, whether it is auxiliary, and its endings and interpreters.
#[rustfmt::skip]
const OTHER_LANGUAGES: &[(&str, bool, &[&str])] = &[
    ("C or C++", false, &["c", "cc", "cpp", "cxx"]),
    ("C#", false, &["cs", "csx"]),
    ("Clojure", false, &["clj", "cljs", "bb"]),
    ("CoffeeScript", false, &["coffee"]),
    ("compiled", false, &["class", "dll", "dylib", "exe", "jar", "node", "pyc", "pyd", "so", "wasm"]),
    ("Cython", false, &["pyx"]),
    ("Dart", false, &["dart"]),
    ("Elixir or Erlang", false, &["ex", "exs", "erl", "elixir"]),
    ("F#", false, &["fs", "fsx"]),
    ("Go", false, &["go"]),
    ("Groovy", false, &["groovy"]),
    ("Haskell", false, &["hs"]),
    ("Java", false, &["java"]),
    ("Julia", false, &["jl", "julia"]),
    ("Kotlin", false, &["kt"]),
    ("Lua", false, &["lua"]),
    ("Nim", false, &["nim"]),
    ("Objective-C or MATLAB", false, &["m", "mm"]),
    ("OCaml", false, &["ml"]),
    ("Perl", false, &["pl", "pm", "perl"]),
    ("PHP", false, &["php"]),
    ("R", false, &["r", "rscript"]),
    ("Ruby", false, &["rb", "ruby"]),
    ("Rust", false, &["rs"]),
    ("Scala", false, &["scala"]),
    ("Swift", false, &["swift"]),
    ("Visual Basic", false, &["vb", "vbs"]),
    ("Zig", false, &["zig"]),
    ("shell", true, &["sh", "bash", "dash", "fish", "ksh", "zsh", "bat", "cmd", "ps1", "psm1", "pwsh"]),
    ("web component", true, &["astro", "svelte", "vue"]),
];

impl OtherLanguage {
    /// By the file's ending, by the interpreter that its first line names, or as a program.
    pub fn of(name: &str, start: &[u8]) -> Option<Self> {
        let named = |word: &str| {
            let is_its = |words: &[&str]| words.iter().any(|own| own.eq_ignore_ascii_case(word));
            let &(name, is_auxiliary, _) = OTHER_LANGUAGES.iter().find(|(.., words)| is_its(words))?;
            Some(Self { name, is_auxiliary })
        };
        let by_interpreter = || {
            let first = shebang(name, start)?;
            first.split([' ', '/', '\r']).find_map(named).or(Some(Self { name: "interpreted", is_auxiliary: true }))
        };
        let is_program = start.starts_with(b"\x7fELF") || start.starts_with(b"\xcf\xfa\xed\xfe");
        let by_ending = name.rsplit_once('.').and_then(|(_, ending)| named(ending));
        by_ending.or_else(by_interpreter).or_else(|| named("exe").filter(|_| is_program))
    }
}
