//! What a word that is more than letters looks like: an address, a path, a number or a name.

use std::sync::LazyLock;

use toolvet_rules::classes::*;
use toolvet_rules::{CREDENTIAL_FILES, PathPattern};

use crate::rules::expression::Expression;
use crate::text::WordSearch;

pub(super) fn shape(word: &str) -> Classes {
    let (mut has_digit, mut is_like_path, mut name) = (false, word.starts_with("id_"), 0);
    let (mut has_at, mut has_scheme) = (false, false);
    for byte in word.bytes().filter(|byte| !byte.is_ascii_lowercase()) {
        match byte {
            b'0'..=b'9' => has_digit = true,
            b'.' | b'/' | b'\\' => is_like_path = true,
            b'@' => has_at = true,
            b':' => has_scheme = has_scheme || word.contains("://"),
            b'_' => name = NAME,
            _ => {}
        }
    }
    if !has_digit && !is_like_path {
        return name;
    }
    let starts_with_digit = word.starts_with(|c: char| c.is_ascii_digit());
    if is_like_path && (has_scheme || word.starts_with("www.")) {
        ADDRESS | LITERAL
    } else if (has_at || (has_digit && word.len() >= 9)) && is_mailbox(word) {
        ADDRESS | MAILBOX | LITERAL
    } else if is_like_path && is_dotenv(word) {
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
    let mut folders = CREDENTIAL_FILES.dotenv.iter().filter_map(|file| word.strip_suffix(file.as_str()));
    folders.any(|folder| folder.is_empty() || folder.ends_with('/'))
}

fn is_credential_file(word: &str) -> bool {
    fn files() -> impl Iterator<Item = &'static PathPattern> {
        CREDENTIAL_FILES.certain.iter().chain(&CREDENTIAL_FILES.likely)
    }
    // Few scans meet a keyword, and the others are spared compiling the expression.
    static KEYWORDS: LazyLock<WordSearch<()>> =
        LazyLock::new(|| WordSearch::new(files().map(|file| (file.keyword().into(), ()))));
    static FILES: LazyLock<Expression> = LazyLock::new(|| {
        Expression::after_keywords(&PathPattern::regex_for(files())).expect("the phrases' examples compile it")
    });
    KEYWORDS.any(word, |(), _| true) && FILES.is_match(word.as_bytes())
}
