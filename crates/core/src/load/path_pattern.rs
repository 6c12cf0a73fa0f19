//! The patterns of the table of file kinds.
//!
//! A pattern matches the end of a path. `*` stands for any part of one segment, and `**` for any number of segments.
//! Case is ignored, as it is on Windows and macOS, except in a bare name that has capitals.

use std::str::RSplit;

pub fn ends_with(path: &str, pattern: &str) -> bool {
    // Every file of a search meets every pattern, and the last letter rules out nearly all.
    let (wanted, last) = (pattern.bytes().last().unwrap_or(b'*'), path.bytes().last().unwrap_or_default());
    if wanted != b'*' && !wanted.eq_ignore_ascii_case(&last) {
        return false;
    }
    let is_exact = || !pattern.contains(['/', '*']) && pattern.bytes().any(|byte| byte.is_ascii_uppercase());
    matches_backwards(path.rsplit('/'), pattern.rsplit('/')) && (path.ends_with(pattern) || !is_exact())
}

fn matches_backwards(mut path: RSplit<char>, mut patterns: RSplit<char>) -> bool {
    while let Some(pattern) = patterns.next() {
        if pattern == "**" {
            while !matches_backwards(path.clone(), patterns.clone()) {
                if path.next().is_none() {
                    return false;
                }
            }
            return true;
        }
        if !path.next().is_some_and(|segment| segment_matches(pattern, segment)) {
            return false;
        }
    }
    true
}

pub fn segment_matches(pattern: &str, segment: &str) -> bool {
    let Some((start, end)) = pattern.split_once('*') else { return pattern.eq_ignore_ascii_case(segment) };
    let segment = segment.as_bytes();
    segment.len() >= start.len() + end.len()
        && segment[..start.len()].eq_ignore_ascii_case(start.as_bytes())
        && segment[segment.len() - end.len()..].eq_ignore_ascii_case(end.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wildcards_and_case() {
        for (pattern, path, expected) in [
            (".a/*.json", "/x/.A/b.JSON", true),
            (".a/*.json", "/x/.a/b/c.json", false),
            (".a/**/*.md", ".a/b.md", true),
            (".a/**/*.md", "x/.a/b/c/d.md", true),
            (".a/**/*.md", "x/b/c.md", false),
            ("NOTES.md", "x/NOTES.md", true),
            ("NOTES.md", "x/notes.md", false),
            ("a/*/", "a/b/c", false),
        ] {
            assert_eq!(ends_with(path, pattern), expected, "{pattern} {path}");
        }
    }
}
