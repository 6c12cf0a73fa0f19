//! Goose fills in a recipe's template tags before it reads the YAML, so as written a recipe may not be YAML at all.

use memchr::memmem;

/// A recipe with each `{{ value }}` written as a variable, and its other tags as spaces, so that no place moves.
///
/// Every branch of a condition is kept. `None` for a file that is no recipe, or has no tags.
pub fn recipe_without_tags(bytes: &[u8]) -> Option<Vec<u8>> {
    if !bytes.starts_with(b"extensions:") && memmem::find(bytes, b"\nextensions:").is_none() {
        return None;
    }
    let (mut plain, mut done) = (bytes.to_vec(), 0);
    for start in memchr::memchr_iter(b'{', bytes) {
        let closing = match bytes.get(start + 1) {
            _ if start < done => continue,
            Some(b'{') => b"}}",
            Some(b'%') => b"%}",
            Some(b'#') => b"#}",
            _ => continue,
        };
        let Some(length) = memmem::find(&bytes[start + 2..], closing) else { break };
        done = start + length + 4;
        let tag = &mut plain[start..done];
        if closing == b"}}" {
            tag.iter_mut().filter(|byte| !byte.is_ascii_alphanumeric()).for_each(|byte| *byte = b'_');
            tag[0] = b'$';
        } else {
            tag.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        }
    }
    (done > 0).then_some(plain)
}
