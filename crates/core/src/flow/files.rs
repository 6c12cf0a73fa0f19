//! What a path names: private data, a whole folder, or something else.
//!
//! A `*` in a path stands for the files that a search or a pattern finds.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use regex::bytes::Regex;
use toolvet_rules::flow::SourceKind;
use toolvet_rules::{CREDENTIAL_FILES, FLOW_FILES, PathPattern};

use crate::text::compile_ascii;

static CREDENTIAL_FILE: LazyLock<Regex> =
    LazyLock::new(|| compile_ascii(&PathPattern::regex_for(&CREDENTIAL_FILES.certain)));
static DOTENV: LazyLock<Regex> = LazyLock::new(|| compile_ascii(&PathPattern::regex_for(&CREDENTIAL_FILES.dotenv)));
/// Finds a piece of every listed path. Nearly all paths have none.
static ANY_LISTED: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let patterns = CREDENTIAL_FILES.certain.iter().chain(&CREDENTIAL_FILES.dotenv).map(PathPattern::keyword);
    let parts = [&FLOW_FILES.history, &FLOW_FILES.conversation, &FLOW_FILES.credentials].into_iter().flatten();
    AhoCorasick::new(patterns.chain(parts.map(String::as_str)).chain(["*.env"])).expect("the lists are short")
});

/// A regular expression for the names of files that no service needs to be sent.
pub fn credential_file_pattern() -> String {
    PathPattern::regex_for(CREDENTIAL_FILES.certain.iter().chain(&CREDENTIAL_FILES.dotenv))
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// In the form that the lists of paths have.
pub(super) fn normalized(path: &str) -> String {
    format!("/{}", path.to_ascii_lowercase().replace('\\', "/"))
}

pub(super) fn has_any(path: &str, parts: &[String]) -> bool {
    parts.iter().any(|part| path.contains(part.as_str()))
}

/// The kind of private data that reading this path gives.
pub fn private_file(written: &str) -> Option<SourceKind> {
    if written.len() > 1024 || written.contains("://") {
        return None;
    }
    let (path, files) = (normalized(written), &*FLOW_FILES);
    let is_listed = |list: &[PathPattern], regex: &LazyLock<Regex>| {
        list.iter().any(|file| path.contains(file.keyword())) && regex.is_match(&path.as_bytes()[1..])
    };
    Some(match path.as_str() {
        // PowerShell lists the environment as a drive.
        "/env:" | "/env:*" | "/env:/" => SourceKind::Environment,
        _ if !ANY_LISTED.is_match(&path) && !is_personal(searched_folder(written)) => return None,
        _ if has_any(&path, &files.harmless) => return None,
        _ if has_any(&path, &files.history) && path.contains("/.") | path.contains("/library/") => SourceKind::History,
        _ if has_any(&path, &files.conversation) => SourceKind::Conversation,
        _ if is_listed(&CREDENTIAL_FILES.certain, &CREDENTIAL_FILE) => SourceKind::Credentials,
        _ if has_any(&path, &files.credentials) => SourceKind::Credentials,
        _ if is_listed(&CREDENTIAL_FILES.dotenv, &DOTENV) || path.ends_with("*.env") => SourceKind::Dotenv,
        _ if is_personal(searched_folder(written)) => SourceKind::PersonalFiles,
        _ => return None,
    })
}

pub fn is_credential_file(path: &str) -> bool {
    private_file(path).is_some_and(|kind| kind <= SourceKind::History)
}

/// Whether it holds nothing but credentials, so that a script has little other reason to read it.
pub fn is_credential_store(path: &str) -> bool {
    let is_search = file_name(path).starts_with('*') && whole_folder(searched_folder(path)).is_none();
    private_file(path) == Some(SourceKind::Credentials)
        && !has_any(&normalized(path), &FLOW_FILES.settings)
        && (!is_search || private_file(searched_folder(path)).is_some())
}

/// Whether it is such a store in the home folder.
pub fn is_users_keys(path: &str) -> bool {
    path.starts_with(['~', '$']) && is_credential_store(path)
}

/// What stands before the first pattern.
pub(super) fn searched_folder(path: &str) -> &str {
    path.find('*').map_or(path, |at| &path[..path[..at].rfind(['/', '\\']).map_or(0, |slash| slash + 1)])
}

/// Whether it is a whole home folder, or one of those in it that hold the user's own work.
pub(super) fn is_personal(folder: &str) -> bool {
    let folder = folder.trim_end_matches(['/', '\\']);
    let (name, is_home) = (file_name(folder), |path| whole_folder(path).is_some_and(|it| it.contains("home")));
    let is_listed = FLOW_FILES.personal_folders.iter().any(|listed| listed.eq_ignore_ascii_case(name));
    is_home(folder) || (is_listed && is_home(&folder[..folder.len() - name.len()]))
}

/// What to call the path, if it is the root folder or a whole home folder.
pub fn whole_folder(path: &str) -> Option<&'static str> {
    const HOMES: [&str; 9] = [
        "~",
        "$home",
        "${home}",
        "${env:home}",
        "${userhome}",
        "%userprofile%",
        "${userprofile}",
        "${env:userprofile}",
        "$env:userprofile",
    ];
    let path = path.to_ascii_lowercase().replace('\\', "/");
    let below_drive =
        path.get(1..).and_then(|rest| rest.strip_prefix(':')).filter(|_| path.starts_with(char::is_alphabetic));
    let path = below_drive.unwrap_or(&path);
    let is_absolute = path.starts_with('/') || (below_drive.is_some() && path.is_empty());
    let mut segments = Vec::new();
    for segment in path.split('/').filter(|segment| !matches!(*segment, "" | ".")) {
        if segment == ".." && (is_absolute || segments.len() > 1) {
            segments.pop();
        } else {
            segments.push(segment);
        }
    }
    match segments[..] {
        [] if is_absolute => Some("the root folder"),
        ["home" | "users", "shared" | "public"] => None,
        ["root" | "home" | "users"] | ["home" | "users", _] if is_absolute => Some("a whole home folder"),
        [home] | [home, "..", ..] if HOMES.contains(&home) && segments.len() <= 2 => Some("the whole home folder"),
        _ => None,
    }
}
