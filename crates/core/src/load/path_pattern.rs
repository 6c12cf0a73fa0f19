//! The patterns of the table of file kinds.
//!
//! A pattern matches the end of a path. `*` stands for any part of one segment, and `**` for any number of segments.
//! Case is ignored, as it is on Windows and macOS, except in a bare name that has capitals.

use std::str::RSplit;

pub fn ends_with(path: &str, pattern: &str) -> bool {
    matched_segments(path, pattern).is_some()
}

/// How many segments at the end of the path the pattern stands for.
pub fn matched_segments(path: &str, pattern: &str) -> Option<usize> {
    // Every file of a search meets every pattern, and the last letter rules out nearly all.
    let (wanted, last) = (pattern.bytes().last().unwrap_or(b'*'), path.bytes().last().unwrap_or_default());
    if wanted != b'*' && !wanted.eq_ignore_ascii_case(&last) {
        return None;
    }
    let is_exact = || !pattern.contains(['/', '*']) && pattern.bytes().any(|byte| byte.is_ascii_uppercase());
    match_backwards(path.rsplit('/'), pattern.rsplit('/')).filter(|_| path.ends_with(pattern) || !is_exact())
}

fn match_backwards(mut path: RSplit<char>, mut patterns: RSplit<char>) -> Option<usize> {
    let mut count = 0;
    while let Some(pattern) = patterns.next() {
        if pattern == "**" {
            loop {
                if let Some(rest) = match_backwards(path.clone(), patterns.clone()) {
                    return Some(count + rest);
                }
                path.next()?;
                count += 1;
            }
        }
        path.next().filter(|segment| segment_matches(pattern, segment))?;
        count += 1;
    }
    Some(count)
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
