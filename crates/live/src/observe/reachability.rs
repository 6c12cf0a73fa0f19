//! For each category of the source scan, whether the run showed what it is about.
//!
//! A trace names system calls and not lines of code, so the two meet only by kind.

use super::activity::command_line;
use super::run::Phase;
use super::summary::{Activity, Category, Contact, Reachability, Window, Written, code};
use crate::probe::some_of;
use toolvet_core::finding::{Finding, Rule};
use toolvet_core::report::Report;
use toolvet_core::rules::registry::{
    CODE_EXECUTION, COMMAND_INJECTION, HARDCODED_SECRET, PATH_TRAVERSAL, PERMISSION_BREADTH, REQUEST_FORGERY,
    UNSAFE_DESERIALIZATION,
};
use toolvet_core::secret::Safe;

const INTERPRETERS: [&str; 7] = ["node", "python", "perl", "ruby", "php", "deno", "bun"];

/// A verb, and what of a window's activity it applies to.
type Sign = fn(&Activity) -> (&'static str, Vec<String>);

pub fn compare(report: &Report, windows: &[Window]) -> Vec<Category> {
    // With each, whether the lack of its sign means anything.
    let categories: [(&Rule, Option<Sign>, bool); 7] = [
        (
            &COMMAND_INJECTION,
            Some(|seen| ("ran", seen.processes.iter().map(|words| command_line(words)).collect())),
            true,
        ),
        (&REQUEST_FORGERY, Some(|seen| ("contacted", seen.hosts.iter().map(Contact::described).collect())), true),
        (&CODE_EXECUTION, Some(inline_code), false),
        (&PATH_TRAVERSAL, Some(files), true),
        (&HARDCODED_SECRET, None, false),
        (&UNSAFE_DESERIALIZATION, None, false),
        (&PERMISSION_BREADTH, Some(broad_access), false),
    ];
    let category = |(rule, sign, is_observable): (&'static Rule, Option<Sign>, bool)| {
        let places: Vec<Safe> = report.findings.iter().filter(|finding| finding.rule.is(rule)).map(place_of).collect();
        // Where the code has the category, the question is whether a call reached it.
        let asked = windows.iter().filter(|window| places.is_empty() || window.phase == Phase::Call);
        let signs =
            asked.filter_map(|window| Some((window, sign?(&window.activity)))).filter(|(_, (_, all))| !all.is_empty());
        let observed: Vec<String> =
            signs.map(|(window, (verb, all))| format!("{} {verb} {}", window.label(), some_of(all, 2))).collect();
        let status = match (places.is_empty(), observed.is_empty()) {
            (false, false) => Reachability::Reached,
            (false, true) if is_observable => Reachability::NotReached,
            (true, true) if is_observable => Reachability::Neither,
            (_, true) => Reachability::NotObservable,
            (true, false) => Reachability::NoStaticCounterpart,
        };
        Category { category: &rule.name, places, status, observed }
    };
    categories.map(category).into()
}

pub fn place_of(finding: &Finding) -> Safe {
    let line = finding.region.as_ref().map(|region| format!(":{}", region.start.line));
    Safe::new(format!("{}{}", finding.file, line.unwrap_or_default()))
}

fn inline_code(seen: &Activity) -> (&'static str, Vec<String>) {
    let is_inline = |words: &&Vec<Safe>| {
        let program = words.first().and_then(|path| path.as_str().rsplit('/').next()).unwrap_or_default();
        INTERPRETERS.iter().any(|name| program.starts_with(name))
            && words.iter().any(|word| matches!(word.as_str(), "-c" | "-e" | "--eval"))
    };
    ("ran", seen.processes.iter().filter(is_inline).map(|words| command_line(words)).collect())
}

fn files(seen: &Activity) -> (&'static str, Vec<String>) {
    let only_read = seen.files_read.iter().filter(|path| seen.files_written.iter().all(|file| file.path != **path));
    ("opened", seen.files_written.iter().map(Written::described).chain(only_read.map(code)).collect())
}

fn broad_access(seen: &Activity) -> (&'static str, Vec<String>) {
    let is_everywhere = |address: &&Safe| ["0.0.0.0:", "[::]:"].iter().any(|any| address.as_str().starts_with(any));
    ("listened on", seen.listening.iter().filter(is_everywhere).map(code).collect())
}

impl Reachability {
    pub fn described(self) -> &'static str {
        match self {
            Self::Reached => "a call did this kind of thing",
            Self::NotReached => "no call did this kind of thing",
            Self::NoStaticCounterpart => "seen, without a static finding",
            Self::NotObservable => "not visible in a trace",
            Self::Neither => "neither found nor seen",
        }
    }
}
