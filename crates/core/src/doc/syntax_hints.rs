//! Marks of pasting and merging, which say more about a syntax error than the reader's own cause.

/// The place and the cure of the first such mark up to the end of the line where a reader stopped.
pub(super) fn explain(text: &str, stopped_at: usize) -> Option<(usize, &'static str)> {
    let (mut start, mut unusual_space) = (0, None);
    for line in text.split_inclusive('\n') {
        if start > stopped_at {
            break;
        }
        if line.starts_with("<<<<<<< ") {
            return Some((start, "this is the mark of a merge conflict; resolve it"));
        }
        if line.starts_with("```") {
            return Some((start, "this is a Markdown code fence; remove it and the closing one"));
        }
        // Within a value it does no harm.
        let after_key = line.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_-.:= ".contains(c));
        let before = line[..line.len() - after_key.len()].trim();
        if after_key.starts_with('\u{a0}') && (before.is_empty() || before.ends_with([':', '=', '-'])) {
            unusual_space = unusual_space.or(Some(start + line.len() - after_key.len()));
        }
        start += line.len();
    }
    unusual_space.map(|at| (at, "this is a no-break space; type a plain one"))
}
