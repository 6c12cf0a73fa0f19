//! Finds the row for a path.

use std::sync::LazyLock;

use super::keys::Part;
use super::row::FileKind;
use super::table::FILE_KINDS;
use crate::doc::Syntax;
use crate::load::path_pattern;

type Endings = Vec<Ending>;

struct Ending {
    pattern: &'static str,
    /// What the pattern has after its last slash or wildcard, which rules out nearly every path.
    tail: &'static [u8],
    /// Its first folder, if that has no wildcard.
    folder: Option<&'static str>,
    kind: &'static FileKind,
}

/// Every file of a search is looked up, so the patterns are listed once.
static CONFIG_ENDINGS: LazyLock<Endings> = LazyLock::new(|| endings(configs()));
static BUNDLE_ENDINGS: LazyLock<Endings> = LazyLock::new(|| endings(bundles()));

fn endings(kinds: impl Iterator<Item = &'static FileKind>) -> Endings {
    let tail = |pattern: &'static str| pattern.rsplit(['/', '*']).next().unwrap_or_default().as_bytes();
    let folder = |pattern: &'static str| Some(pattern.split_once('/')?.0).filter(|first| !first.contains('*'));
    let ending = |pattern, kind| Ending { pattern, tail: tail(pattern), folder: folder(pattern), kind };
    kinds.flat_map(|kind| kind.endings().map(move |pattern| ending(pattern, kind))).collect()
}

fn find(endings: &Endings, path: &str) -> Option<&'static FileKind> {
    let has_tail = |tail: &[u8]| path.as_bytes()[path.len().saturating_sub(tail.len())..].eq_ignore_ascii_case(tail);
    let segments = std::cell::LazyCell::new(|| path.split('/').collect::<Vec<_>>());
    let has_folder = |folder: &str| segments.iter().any(|segment| segment.eq_ignore_ascii_case(folder));
    let mut possible = endings.iter().filter(|it| has_tail(it.tail) && it.folder.is_none_or(has_folder));
    possible.find(|it| path_pattern::ends_with(path, it.pattern)).map(|it| it.kind)
}

pub fn configs() -> impl Iterator<Item = &'static FileKind> {
    FILE_KINDS.iter().filter(|kind| kind.is_structured())
}

pub fn bundles() -> impl Iterator<Item = &'static FileKind> {
    FILE_KINDS.iter().filter(|kind| !kind.is_structured())
}

/// The config that a client reads at this path, which has `/` between its segments.
pub fn config_at(path: &str) -> Option<&'static FileKind> {
    find(&CONFIG_ENDINGS, path)
}

/// The kind of bundle whose main file is at this path.
pub fn bundle_at(path: &str) -> Option<&'static FileKind> {
    find(&BUNDLE_ENDINGS, path)
}

/// Whether a client keeps its files in a folder of this name.
pub fn is_client_folder(name: &str) -> bool {
    let is_first_folder = |ending: &&str| ending.split_once('/').is_some_and(|(first, _)| first == name);
    name.starts_with('.') && FILE_KINDS.iter().any(|kind| kind.project.iter().any(is_first_folder))
}

/// Whether a client keeps its files in a folder of this name inside its own, as in `.kiro/settings`.
pub fn is_client_subfolder(name: &str) -> bool {
    let is_inner_folder = |ending: &&str| ending.split('/').find(|segment| !segment.starts_with('.')) == Some(name);
    FILE_KINDS.iter().flat_map(|kind| kind.project).filter(|ending| ending.contains('/')).any(is_inner_folder)
}

/// The row for a file that a plugin or a setting names. Gemini's commands are TOML, and other clients' Markdown.
pub fn for_part(part: Part, name: &str) -> Option<&'static FileKind> {
    let kinds = || FILE_KINDS.iter().filter(|kind| kind.part == Some(part));
    kinds().find(|kind| kind.is_structured() == Syntax::from_name(name).is_some()).or_else(|| kinds().next())
}
