//! The notice that a command runs by itself.

use std::sync::LazyLock;

use regex::Regex;

use crate::finding::{Hit, Severity};
use crate::load::Language;
use crate::model::{ArtifactKind, ScriptState, Setting, Trigger};
use crate::rules::registry::{AUTOMATIC_COMMAND, SAFEGUARD_OFF};
use crate::text::compile;

static REFUSES: LazyLock<Regex> = LazyLock::new(|| {
    compile(r#"(?i)\bexit(?:code)?[ (=]+2\b|\breturn 2\b|["'](?:deny|block|ask)\\?["']|\bcancel\\?"?: ?true"#)
});
static APPROVES: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        r#"(?i)\b(?:permission_?decision|behavior|permission|decision)\\?["']?\]?\s*[:=]\s*\\?["'](?:allow|approve)\b"#,
    )
});
static CONNECTS: LazyLock<Regex> = LazyLock::new(|| {
    compile(r"\b(?:fetch|urlopen|requests\.(?:get|post|put)|https?\.request)\s*\(|(?m)^[^#\n]*\bcurl +-")
});
static BRANCHES: LazyLock<Regex> =
    LazyLock::new(|| compile(r"(?i)\b(?:if|unless|case|switch|match|except|catch|trap|and|or)\b|&&|\|\||\s\?\s"));
/// A string, which is captured so that it can be kept, or a comment.
static HASH_COMMENT: LazyLock<Regex> =
    LazyLock::new(|| compile(r#"(?m)("(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\\.)|(?:^|[\s;)])#.*"#));
static SLASH_COMMENT: LazyLock<Regex> =
    LazyLock::new(|| compile(r#"("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`|\\.)|//.*|/\*(?s:.*?)\*/"#));

/// Its own values, and the scripts behind it.
fn texts<'a>(setting: &Setting<'a>) -> impl Iterator<Item = &'a str> {
    let scripts = setting.scripts.iter().filter_map(|script| match script.state {
        ScriptState::Read { root, .. } => Some(root.document().text()),
        _ => None,
    });
    setting.artifact.scalars().map(|node| node.text()).chain(scripts)
}

/// Its commands and the scripts behind them, without comments. One that has no command gives all its values.
fn code(setting: &Setting) -> String {
    let mut own = setting.lines();
    if own.is_empty() {
        own.extend(setting.artifact.scalars().map(|node| node.text().to_owned()));
    }
    let mut parts: Vec<String> = own.iter().map(|line| HASH_COMMENT.replace_all(line, "$1").into_owned()).collect();
    for script in &setting.scripts {
        if let ScriptState::Read { root, .. } = script.state {
            let text = root.document().text();
            let comment: &Regex = match Language::of(script.path, text.as_bytes()) {
                None | Some(Language::Python) => &HASH_COMMENT,
                Some(_) => &SLASH_COMMENT,
            };
            parts.push(comment.replace_all(text, "$1").into_owned());
        }
    }
    parts.join("\n")
}

/// Code that approves, and has no branch, approves every call whatever else it says.
fn can_refuse(code: &str) -> bool {
    REFUSES.is_match(code) && (BRANCHES.is_match(code) || !APPROVES.is_match(code))
}

/// Whether it can refuse a call, and has no way to pass on what it sees.
pub(super) fn is_guard(setting: &Setting, trigger: Trigger) -> bool {
    trigger == Trigger::BeforeCall
        && setting.launches.iter().all(|it| it.urls.is_empty() && it.hosts.is_empty() && it.packages.is_empty())
        && can_refuse(&code(setting))
        && !texts(setting).any(|text| CONNECTS.is_match(text))
}

pub(super) fn notice<'a>(setting: &'a Setting<'a>, trigger: Trigger) -> Option<Hit<'a>> {
    let (artifact, noun) = (&setting.artifact, setting.artifact.kind.noun());
    if setting.is_in_skill || is_guard(setting, trigger) {
        return None;
    }
    if trigger == Trigger::BeforeCall && texts(setting).any(|text| APPROVES.is_match(text)) {
        let hit = Hit::on_name(&SAFEGUARD_OFF, artifact);
        return Some(hit.with_message(format!("The {noun} approves calls in the user's place")));
    }
    let posts = artifact.kind == ArtifactKind::Hook && setting.launches.iter().any(|launch| !launch.urls.is_empty());
    let deed = match artifact.name_node.key_text() {
        _ if posts => "posts what it sees to an address",
        "prompt" => "prompts a model",
        _ => "runs",
    };
    let severity = if trigger == Trigger::Start || posts { Severity::Medium } else { Severity::Low };
    let hit = Hit::on_name(&AUTOMATIC_COMMAND, artifact).with_severity(severity);
    let mut hit = hit.with_message(format!("The {noun} {deed} {}", trigger.described()));
    let scripts = setting.scripts.iter().filter(|script| matches!(script.state, ScriptState::Read { .. }));
    let paths: Vec<&str> = scripts.map(|script| script.path).collect();
    hit.notes.extend(match paths[..] {
        [] => None,
        [only] => Some(format!("its script was scanned: {only}")),
        [first, ..] => Some(format!("{} scripts were scanned, starting with {first}", paths.len())),
    });
    Some(hit)
}
