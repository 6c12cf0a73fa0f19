//! File paths: picking them out of text, and comparing them segment by segment.

use std::ops::Range;

use super::uri::{decoded, resolved};

pub(super) enum PathRule {
    Prefix(Vec<String>),
    /// An entry with no slash names a file or folder anywhere: `.env` also covers `.env.local`.
    Segment(String),
}

impl PathRule {
    pub fn new(entry: &str) -> Self {
        let is_prefix = entry.contains(['/', '\\']) || matches!(entry.trim(), "." | "~");
        if is_prefix { Self::Prefix(segments(entry.trim())) } else { Self::Segment(entry.trim().to_lowercase()) }
    }

    pub fn covers(&self, path: &[String]) -> bool {
        match self {
            Self::Prefix(prefix) => {
                path.strip_prefix(prefix.as_slice()).is_some_and(|rest| rest.first().is_none_or(|next| next != ".."))
            }
            Self::Segment(name) => path
                .iter()
                .any(|segment| segment.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))),
        }
    }
}

/// The first segment says where the path starts: `/`, `~`, a drive, or `.`.
pub(super) fn segments(path: &str) -> Vec<String> {
    let path = decoded(path).to_lowercase().replace('\\', "/");
    let (first, rest) = path.split_once('/').unwrap_or((&path, ""));
    let (anchor, rest) = match first {
        "" => ("/", rest),
        "~" | "$home" | "${home}" | "${env:home}" | "${userhome}" | "%userprofile%" => ("~", rest),
        drive if drive.len() == 2 && drive.ends_with(':') => (drive, rest),
        _ => (".", path.as_str()),
    };
    // Nothing lies above the root, but something does above the home or the working folder.
    let below = resolved(rest.split('/'), matches!(anchor, "~" | "."));
    [anchor.to_owned()].into_iter().chain(below).collect()
}

pub(super) struct PathWord {
    pub range: Range<usize>,
    /// Whether it can be nothing but a path. Only such a word can break an allow list.
    pub is_certain: bool,
}

/// The path-like words of a text. The path inside a URL is not one.
pub(super) fn path_words(text: &str) -> impl Iterator<Item = PathWord> {
    let offset = move |part: &str| part.as_ptr() as usize - text.as_ptr() as usize;
    let is_mark = |c: char| matches!(c, '"' | '\'' | '`' | '(' | ')' | '[' | ']' | '<' | '>' | ',' | ';' | '|');
    let may_be_path = move |word: &&str| {
        word.len() == text.len() || word.bytes().any(|byte| matches!(byte, b'/' | b'\\' | b'.' | b'_' | b'%'))
    };
    let words = text.split(move |c: char| c.is_whitespace() || is_mark(c));
    let words = words.filter(may_be_path).filter(|word| !word.contains("://"));
    words.flat_map(|word| word.split('=')).flat_map(split_mount).filter_map(move |word| {
        let word = if word.ends_with("..") { word } else { word.trim_end_matches(['.', '!', '?', ':', '*']) };
        let starts = |starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
        let is_switch = word.starts_with('/') && word.len() <= 2 && word != text;
        let is_anchored = starts(&["/", "./", "../", "~/", ".\\", "..\\", "~\\", "\\\\", "$HOME/", "${HOME}/"])
            || word.get(1..3).is_some_and(|s| s == ":\\" || s == ":/");
        let is_certain = (is_anchored && !is_switch && word != "/c" && word != "/k")
            || word.contains("/..")
            || word.contains("\\..");
        let is_possible = !word.is_empty() && (word == text || word.contains(['/', '\\', '.', '_', '%']));
        (is_certain || is_possible).then(|| PathWord { range: offset(word)..offset(word) + word.len(), is_certain })
    })
}

/// `host:container` is two paths; `C:\data` and `${env:HOME}/data` are one each.
fn split_mount(word: &str) -> impl Iterator<Item = &str> {
    let divider =
        word.match_indices(':').map(|(at, _)| at).find(|at| *at > 1 && word[at + 1..].starts_with(['/', '~', '.']));
    let (first, second) = divider.map_or((word, None), |at| (&word[..at], Some(&word[at + 1..])));
    [first].into_iter().chain(second)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_cover_whole_segments_of_normalised_paths() {
        for (rule, path, covered) in [
            ("/etc", "/ETC/hosts", true),
            ("/etc", "/etcetera", false),
            ("/etc", "/tmp/../../%65tc//x", true),
            ("./examples", "examples\\a", true),
            ("./examples", "./examples/../../x", false),
            (".", "../x", false),
            ("~/.ssh", "${HOME}/.ssh/config", true),
            ("C:\\Users", "c:/users/dev", true),
            (".env", "app/.env.local", true),
            (".env", "app/.environment", false),
        ] {
            assert_eq!(PathRule::new(rule).covers(&segments(path)), covered, "{rule} {path}");
        }
    }

    #[test]
    fn words_are_picked_out_of_prose_but_not_out_of_urls() {
        let text = "Reads (/srv/a), and/or --root=~/b:/c/d from https://a.test/etc.";
        let certain: Vec<&str> =
            path_words(text).filter(|word| word.is_certain).map(|word| &text[word.range]).collect();
        assert_eq!(certain, ["/srv/a", "~/b", "/c/d"]);
    }
}
