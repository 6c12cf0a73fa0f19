//! Telling a literal credential from a reference, a placeholder or an ordinary value.

use super::names::Naming;
use crate::text::words;

/// One of these words makes a placeholder of a value.
#[rustfmt::skip]
const TELLTALES: &[&str] = &[
    "your", "my", "example", "sample", "placeholder", "changeme", "change", "replace", "insert", "paste", "enter",
    "here", "dummy", "fake", "todo", "tbd", "redacted", "xxx", "optional", "required", "needed", "unused", "goes",
];
/// So does having no words but these.
#[rustfmt::skip]
const GENERIC: &[&str] = &[
    "api", "key", "token", "secret", "password", "pass", "passwd", "pwd", "pw", "access", "auth", "bearer", "user",
    "username", "value", "string", "the", "a", "test", "none", "null", "nil", "empty", "true", "false", "yes", "no",
    "on", "off", "basic", "client", "personal", "private", "abc", "foo", "bar", "db", "not", "set",
];

/// Whether the value is filled in from somewhere else, in any client's syntax.
pub fn is_reference(value: &str) -> bool {
    let is_variable =
        |name: &str| !name.is_empty() && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"_:".contains(&b));
    ["${", "$(", "{{", "{env:", "{file:"].iter().any(|opening| value.contains(opening))
        || ["op://", "env:", "vault:", "secretref:", "keyring:", "process.env.", "os.environ", "`"]
            .iter()
            .any(|p| value.starts_with(p))
        || value.strip_prefix('$').is_some_and(|name| is_variable(name) && !looks_random(name))
        || value.strip_prefix('%').and_then(|rest| rest.strip_suffix('%')).is_some_and(is_variable)
        || (value.starts_with('{') && value.ends_with('}'))
}

pub(super) fn is_placeholder(value: &str) -> bool {
    let has = |list: &[&str], word: &str| list.iter().any(|listed| listed.eq_ignore_ascii_case(word));
    let bracketed = |open, close| value.starts_with(open) && value.ends_with(close);
    let repeats = |c: &[u8]| c.iter().all(|b| *b == c[0]) && b"xX*0#_".contains(&c[0]);
    let counting = |run: &str| value.as_bytes().windows(run.len()).any(|w| w.eq_ignore_ascii_case(run.as_bytes()));
    // Random text splits into short words too, so those count only where the value is readable.
    let telltale = |word: &str| has(TELLTALES, word) && (word.len() > 4 || !looks_random(value));

    (value.contains('<') && value.contains('>'))
        || bracketed('[', ']')
        || bracketed('(', ')')
        || value.contains("...")
        || value.contains('…')
        || value.as_bytes().windows(6).any(repeats)
        || (value.len() < 6 && value.as_bytes().windows(3).any(repeats))
        || value.ends_with("EXAMPLE")
        || value.ends_with("EXAMPLEKEY")
        || counting("yourapi")
        || counting("yourpass")
        || counting("yourtoken")
        || words(value).any(telltale)
        || words(value).all(|word| has(GENERIC, word))
}

fn is_location(value: &str) -> bool {
    const KEY_FILES: [&str; 9] = [".json", ".pem", ".key", ".txt", ".p12", ".pfx", ".p8", ".yaml", ".env"];
    // Base64 can start with a slash, but then has no dot and reads as random.
    let absolute = value.starts_with('/') && (value.contains('.') || !looks_random(value));
    absolute
        || ["./", "../", "~/", ".\\", "~\\", "\\\\"].iter().any(|start| value.starts_with(start))
        || matches!(value.as_bytes(), [drive, b':', b'\\' | b'/', ..] if drive.is_ascii_alphabetic())
        || value.contains("://")
        || KEY_FILES.iter().any(|end| value.ends_with(end))
}

fn is_variable_name(value: &str) -> bool {
    let shouted = value.bytes().all(|b| b.is_ascii_uppercase() || b.is_ascii_digit() || b == b'_');
    shouted && value.contains('_') && !looks_random(value)
}

/// A call, a path with a variable in it, or the name of an algorithm, such as `HMAC-SHA256`.
fn is_code(value: &str) -> bool {
    let is_wordy = |name: &str| name.bytes().all(|b| b.is_ascii_alphabetic() || b"._:".contains(&b));
    let is_variable = |part: &str| part.strip_prefix('$').is_some_and(|name| name.len() > 2 && is_wordy(name));
    // A function's name may have a version in it.
    let is_function = |name: &str| name.len() >= 6 && is_wordy(&name.replacen(|c: char| c.is_ascii_digit(), "", 2));
    value.split_once('(').is_some_and(|(name, _)| is_function(name))
        || (value.contains('/') && value.split('/').any(is_variable))
        || value.split('-').any(|part| matches!(part, "HMAC" | "SHA256" | "SHA512"))
}

/// Generated text keeps switching between digits, capitals and small letters; names do not.
pub(super) fn looks_random(value: &str) -> bool {
    if value.len() < 12 || !value.bytes().all(|b| b.is_ascii_graphic()) {
        return false;
    }
    let (mut switches, mut capitals) = (0, 0);
    for pair in value.as_bytes().windows(2) {
        let both_alphanumeric = pair.iter().all(u8::is_ascii_alphanumeric);
        let digit_edge = both_alphanumeric && pair[0].is_ascii_digit() != pair[1].is_ascii_digit();
        let hump = pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
        switches += 2 * usize::from(digit_edge) + usize::from(hump);
        capitals += usize::from(pair[1].is_ascii_uppercase());
    }
    let evenly_cased = switches >= 3 && (value.len()..value.len() * 2).contains(&(capitals * 3));
    let long_hex = value.len() >= 32 && value.bytes().all(|b| b.is_ascii_hexdigit());
    (switches >= 6 && switches * 4 >= value.len().min(64)) || evenly_cased || long_hex
}

/// `None` if the value is no credential; otherwise whether it is certainly one.
pub(super) fn judge(value: &str, naming: Naming, is_setting: bool) -> Option<bool> {
    if value.len() < 3 || is_reference(value) || is_location(value) || is_variable_name(value) || is_placeholder(value)
    {
        return None;
    }
    let has_digit = value.bytes().any(|b| b.is_ascii_digit());
    let one_word = !value.contains(char::is_whitespace);
    let random = looks_random(value);
    if !is_setting {
        // Blockchain addresses and the UUIDs of examples are routinely called tokens.
        let is_uuid = value.trim_end_matches('>').split('-').map(str::len).eq([8, 4, 4, 4, 12]);
        let generated = random && value.len() >= 16 && !value.starts_with("0x") && !is_uuid && !is_code(value);
        let doubtful = one_word && value.len() >= 6 && has_digit && naming != Naming::Ambiguous;
        return (random || doubtful).then_some(generated && naming != Naming::Ambiguous);
    }
    match naming {
        Naming::Password => Some(value.len() >= 4),
        Naming::Credential => {
            let unbroken = value.len() >= 20 && value.bytes().all(|b| b.is_ascii_alphabetic());
            let certain = random || unbroken || (one_word && has_digit && value.len() >= 8);
            (value.len() >= 6).then_some(certain)
        }
        Naming::Ambiguous => random.then_some(value.len() >= 16),
    }
}
