//! What a word that is more than letters looks like: an address, a path, a number or a name.

use std::sync::LazyLock;

use super::vocabulary::*;
use crate::text::Keywords;

/// The bytes from the space to the underscore have one each.
fn bit(byte: u8) -> u64 {
    1_u64.checked_shl(byte.wrapping_sub(b' ').into()).unwrap_or(0)
}

pub(super) fn shape(word: &str) -> Classes {
    const KEY_FILES: [&str; 22] = [
        ".ssh",
        "id_rsa",
        "id_ed25519",
        "id_ecdsa",
        ".aws",
        ".gnupg",
        ".kube",
        ".netrc",
        ".npmrc",
        ".pypirc",
        ".pgpass",
        ".git-credentials",
        "_history",
        "/etc/passwd",
        "/etc/shadow",
        "/environ",
        "mcp.json",
        "mcp_config.json",
        "desktop_config.json",
        "wallet.dat",
        "credentials",
        "secrets.",
    ];
    static KEY_FILE: LazyLock<Keywords> = LazyLock::new(|| Keywords::new(&KEY_FILES));
    let marks = word.bytes().fold(0, |marks, byte| marks | bit(byte));
    let has = |mark: u8| marks & bit(mark) != 0;
    let has_digit = marks & (bit(b'9' + 1) - bit(b'0')) != 0;
    let is_like_path = has(b'.') | has(b'/') | has(b'\\') || word.starts_with("id_");
    if !has_digit && !is_like_path {
        return if has(b'_') { NAME } else { 0 };
    }
    // No number of an account or a phone is shorter.
    let digits = if word.len() >= 9 { word.bytes().filter(u8::is_ascii_digit).count() } else { 0 };
    let is_mail = has(b'@')
        && word.split_once('@').is_some_and(|(_, host)| host.contains('.') && host.ends_with(char::is_alphabetic));
    let is_bank_account = digits >= 14 && digits + 6 >= word.len() && word.starts_with(char::is_alphabetic);
    let is_phone_or_wallet = digits >= 9 && (word.starts_with('+') || (word.starts_with("0x") && word.len() == 42));
    if (has(b':') && word.contains("://")) || word.starts_with("www.") {
        ADDRESS | LITERAL
    } else if is_mail || is_bank_account || is_phone_or_wallet {
        ADDRESS | MAILBOX | LITERAL
    } else if word == ".env" || word.ends_with("/.env") {
        ENVFILE | LITERAL
    } else if is_like_path {
        let mut is_key_file = false;
        KEY_FILE.each(word.as_bytes(), |_, _| is_key_file = true);
        let is_path = word.starts_with(['/', '~', '.']) || word.starts_with(|c: char| c.is_ascii_digit());
        (if is_key_file { KEYFILE | LITERAL } else { 0 }) | if is_path { LITERAL } else { 0 }
    } else if word.starts_with(|c: char| c.is_ascii_digit()) {
        LITERAL
    } else if has(b'_') {
        NAME
    } else {
        0
    }
}
