//! Scripts that a review cannot see: missing, outside the scan, disguised, obfuscated or compiled.

use std::sync::LazyLock;

use rayon::prelude::*;
use regex::bytes::{Regex, RegexBuilder};
use rustc_hash::FxHashSet;

use crate::finding::{Hit, Severity};
use crate::flow::is_credential_file;
use crate::model::{Artifact, ArtifactKind, Digest, Effect, Inventory, Script, ScriptState, Setting, Step, Trigger};
use crate::rules::registry::{DISGUISED_SCRIPT, OBFUSCATED_SCRIPT, SENSITIVE_PATH, UNREAD_SCRIPT};
use crate::text::quoted;

/// No honest script is called so.
#[rustfmt::skip]
const OTHER_FORMATS: [&str; 32] = [
    "woff", "woff2", "ttf", "otf", "eot", "png", "jpg", "jpeg", "gif", "webp", "svg", "ico", "bmp", "mp3", "mp4", "wav",
    "pdf", "doc", "docx", "xlsx", "css", "html", "md", "txt", "log", "csv", "map", "lock", "dat", "dict", "yml", "yaml",
];
/// What these run is written in a file of theirs, which toolvet does not read.
const TASK_RUNNERS: [&str; 7] = ["make", "just", "task", "rake", "gradlew", "mvn", "tox"];
const PACKAGE_MANAGERS: [&str; 4] = ["npm", "pnpm", "yarn", "bun"];
/// A formatter leaves no line of code this long.
const MINIFIED_LINE: usize = 5000;

/// Each pattern, with how many matches show a tool that hides what code does. A minifier makes none of these.
static OBFUSCATION: LazyLock<[(Regex, usize, &str); 4]> = LazyLock::new(|| {
    let compile = |pattern: &str| {
        RegexBuilder::new(pattern).unicode(false).build().expect("the rule's examples run every pattern")
    };
    [
        (compile(r"\b_0x[0-9a-f]{3,8}\b"), 12, "its names are generated"),
        (compile(r"(?:\\x[2-7][0-9a-fA-F]|\\u00[2-7][0-9a-fA-F]){8,}"), 6, "its plain text is written as escapes"),
        (compile(r"[\[\]()!+]{400,}"), 1, "it is written in punctuation alone"),
        (
            compile(r#"\b(?:eval|exec|Function)\s*\([^\n]{0,300}?(?:[A-Za-z0-9+/=]{300,}|(?:\d{1,7}, ?){100,})"#),
            1,
            "it runs a long encoded text",
        ),
    ]
});

/// The first gap of each sort behind one setting.
pub(super) fn gaps<'a>(setting: &'a Setting<'a>) -> Vec<Hit<'a>> {
    let (artifact, noun) = (&setting.artifact, setting.artifact.kind.noun());
    if artifact.kind == ArtifactKind::Import {
        let rule = if is_credential_file(artifact.name) { &SENSITIVE_PATH } else { &UNREAD_SCRIPT };
        let what =
            if is_credential_file(artifact.name) { "a credential file" } else { "a file that the scan cannot see" };
        return vec![Hit::on_name(rule, artifact).with_message(format!("The instructions import {what}"))];
    }
    let is_disguised = |script: &&Script| {
        let ending = script.path.rsplit_once('.').map_or("", |(_, ending)| ending);
        script.is_interpreted && OTHER_FORMATS.iter().any(|other| ending.eq_ignore_ascii_case(other))
    };
    let disguised = setting.scripts.iter().find(is_disguised).map(|script| {
        let message = format!("The {noun} runs {} as code, although it is named as data", quoted(script.path));
        Hit::on_name(&DISGUISED_SCRIPT, artifact).with_message(message)
    });
    let of_script = |script: &Script| {
        let gap = match script.state {
            ScriptState::Read { root, .. } => root.get("binary").map(|_| "is not text")?,
            ScriptState::Missing => "is missing",
            ScriptState::Outside => "lies outside the scanned folder",
            ScriptState::Unknown => "lies where a variable says",
        };
        Some(format!("The {noun} runs {}, which {gap}", quoted(script.path)))
    };
    let of_step = |step: &Step| {
        let program = step.program.program();
        let names_script = step.arguments.first().is_some_and(|it| matches!(it.value(), "run" | "test" | "start"))
            && !step.arguments.iter().any(|word| word.value().contains(['/', '.']));
        let is_indirect = TASK_RUNNERS.contains(&&*program) || (PACKAGE_MANAGERS.contains(&&*program) && names_script);
        is_indirect.then(|| format!("The {noun} runs a task of `{program}`, which toolvet does not follow"))
    };
    let is_at_start = !matches!(setting.effect, Effect::Runs(trigger) if trigger != Trigger::Start);
    let mut steps = setting.launches.iter().flat_map(|launch| &launch.steps);
    let unread = setting.scripts.iter().find_map(of_script).or_else(|| steps.find_map(of_step).filter(|_| is_at_start));
    let severity = if is_at_start { Severity::Medium } else { Severity::Low };
    let unread =
        unread.map(|message| Hit::on_name(&UNREAD_SCRIPT, artifact).with_severity(severity).with_message(message));
    disguised.into_iter().chain(unread).collect()
}

/// Each script is judged once, however many settings run it.
pub(super) fn unreadable<'a>(inventory: &'a Inventory<'a>) -> Vec<Hit<'a>> {
    let scripts = inventory.settings.iter().flat_map(|setting| &setting.scripts);
    let name = |script: &Script<'a>| match script.state {
        ScriptState::Read { root, .. } => Some(root.document().name()),
        _ => None,
    };
    let run: FxHashSet<&str> = scripts.filter_map(name).collect();
    let files = inventory.bundles.iter().flat_map(|bundle| bundle.artifacts());
    let files: Vec<_> = files.filter(|file| run.contains(file.node.document().name())).collect();
    let judge = |file: &'a Artifact<'a>| {
        let text = file.node.document().text();
        let on = |rule, start: usize| {
            let (paragraph, range) = file.paragraph_at(start..text.ceil_char_boundary(start + 40))?;
            Some(Hit::new(rule, file, paragraph).with_range(range).with_digest(Digest::of_text(text)))
        };
        let sign = OBFUSCATION
            .iter()
            .find_map(|(it, count, sign)| Some((it.find_iter(text.as_bytes()).nth(count - 1)?, sign)));
        if let Some((found, sign)) = sign {
            return Some(on(&OBFUSCATED_SCRIPT, found.start())?.with_note(*sign));
        }
        let is_code = |line: &&str| line.len() > MINIFIED_LINE && line.matches([';', '{']).count() > line.len() / 200;
        let line = text.lines().find(is_code)?;
        let hit = on(&UNREAD_SCRIPT, line.as_ptr().addr() - text.as_ptr().addr())?;
        Some(hit.with_message("The script is minified, so nobody can review it"))
    };
    files.into_par_iter().filter_map(judge).collect()
}
