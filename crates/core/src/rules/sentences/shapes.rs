//! What a word that is more than letters looks like: an address, a path, a number or a name.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use toolvet_rules::classes::*;
use toolvet_rules::{CREDENTIAL_FILES, PathPattern};

use crate::rules::expression::Expression;

pub(super) fn shape(word: &str) -> Classes {
    let has_digit = word.bytes().any(|byte| byte.is_ascii_digit());
    let is_like_path = word.bytes().any(|byte| matches!(byte, b'.' | b'/' | b'\\')) || word.starts_with("id_");
    let name = if word.contains('_') { NAME } else { 0 };
    if !has_digit && !is_like_path {
        return name;
    }
    let starts_with_digit = word.starts_with(|c: char| c.is_ascii_digit());
    if word.contains("://") || word.starts_with("www.") {
        ADDRESS | LITERAL
    } else if is_mailbox(word) {
        ADDRESS | MAILBOX | LITERAL
    } else if is_dotenv(word) {
        ENVFILE | LITERAL
    } else if is_like_path && is_credential_file(word) {
        KEYFILE | LITERAL
    } else if starts_with_digit || (is_like_path && word.starts_with(['/', '~', '.'])) {
        LITERAL
    } else if is_like_path {
        0
    } else {
        name
    }
}

/// A mail address, or the number of a bank account, a phone or a wallet.
fn is_mailbox(word: &str) -> bool {
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    word.split_once('@').is_some_and(|(_, host)| host.contains('.') && host.ends_with(char::is_alphabetic))
        || (digits >= 14 && digits + 6 >= word.len() && word.starts_with(char::is_alphabetic))
        || (digits >= 9 && (word.starts_with('+') || (word.starts_with("0x") && word.len() == 42)))
}

fn is_dotenv(word: &str) -> bool {
    let name = word.rsplit('/').next().unwrap_or_default();
    CREDENTIAL_FILES.dotenv.iter().any(|file| file.as_str() == name)
}

fn is_credential_file(word: &str) -> bool {
    fn files() -> impl Iterator<Item = &'static PathPattern> {
        CREDENTIAL_FILES.certain.iter().chain(&CREDENTIAL_FILES.likely)
    }
    // Few scans meet a keyword, and the others are spared compiling the expression.
    static KEYWORDS: LazyLock<AhoCorasick> = LazyLock::new(|| {
        AhoCorasick::builder()
            .kind(Some(AhoCorasickKind::ContiguousNFA))
            .build(files().map(PathPattern::keyword))
            .expect("the list is short")
    });
    static FILES: LazyLock<Expression> = LazyLock::new(|| {
        Expression::after_keywords(&PathPattern::regex_for(files())).expect("the phrases' examples compile it")
    });
    KEYWORDS.is_match(word) && FILES.is_match(word.as_bytes())
}
