//! Values that have the shape of a credential, and that someone typed for a manual.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};

use super::values::is_placeholder;

/// No sample is longer, and a private key is not judged by its letters.
const MAX_LEN: usize = 1024;

pub fn is_sample(value: &str) -> bool {
    value.len() <= MAX_LEN && (counts_up(value) || encodes_placeholder(value) || has_sample_claims(value))
}

/// As in `abc123def456` or `A1B2C3`. By chance about one character in ten follows the last of its kind.
fn counts_up(value: &str) -> bool {
    let (mut last, mut steps, mut length) = ([0; 2], 0, 0);
    for byte in value.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase()) {
        let previous = std::mem::replace(&mut last[usize::from(byte.is_ascii_digit())], byte);
        steps += usize::from(byte == previous + 1);
        length += 1;
    }
    steps >= 8 && steps * 5 >= length * 2
}

/// Kubernetes manifests hold their samples in base64.
fn encodes_placeholder(value: &str) -> bool {
    let decoded = STANDARD.decode(value).ok().and_then(|bytes| String::from_utf8(bytes).ok());
    decoded.is_some_and(|text| {
        let words = text.trim_end().trim_end_matches(|c: char| c.is_ascii_digit() || c.is_ascii_punctuation());
        text.trim_end().bytes().all(|byte| byte.is_ascii_graphic()) && is_placeholder(words)
    })
}

/// A JSON Web Token with a word for a signature, or about a made-up person.
fn has_sample_claims(value: &str) -> bool {
    let [_, claims, signature] = value.split('.').collect::<Vec<_>>()[..] else { return false };
    let Ok(claims) = URL_SAFE_NO_PAD.decode(claims) else { return false };
    let claims = String::from_utf8_lossy(&claims);
    let is_word = signature.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    claims.starts_with('{') && (is_word || ["\"1234567890\"", " Doe\""].iter().any(|sign| claims.contains(sign)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_value_is_a_sample_and_a_generated_one_is_not() {
        let token =
            |claims: &str, signature| format!("eyJhbGciOiJIUzI1NiJ9.{}.{signature}", URL_SAFE_NO_PAD.encode(claims));
        for value in
            ["key_mno345pqr678stu901", "K4L5M6N7O8P9Q0R1", &STANDARD.encode("secret-2031"), &token("{}", "signed")]
        {
            assert!(is_sample(value), "{value}");
        }
        for value in ["u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H", &STANDARD.encode("Zr9Tb4Xn7Lc3"), &token("{}", "u8Kq2Wm5Zr9Tb4Xn")] {
            assert!(!is_sample(value), "{value}");
        }
    }
}
