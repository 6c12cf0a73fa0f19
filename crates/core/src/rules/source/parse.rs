//! From code to a syntax tree, at a cost in proportion to the code.

use std::borrow::Cow;
use std::sync::{LazyLock, Mutex, PoisonError};

use regex::bytes::Regex;

use super::grammar::{self, ParseError};
use super::tree::Tree;
use super::{blocks, javascript, python};
use crate::doc::limits;
use crate::load::{Language, without_lone_returns};

/// A file with more tokens waits for other such files, so that the memory of their trees does not add up.
const LARGE_TOKENS: usize = 500_000;
const MIN_TABLE_BYTES: usize = 4096;
const MAX_COMMENT_LINES: usize = 64;

/// The tree's offsets are those of `text`. If that was joined from several blocks, `blocks` says where each starts.
pub(super) fn with_tree<T>(
    text: &str,
    language: Option<Language>,
    blocks: &[usize],
    read: impl FnOnce(Tree) -> T,
) -> Result<T, ParseError> {
    static ONE_LARGE_TREE: Mutex<()> = Mutex::new(());
    let language = language.ok_or(ParseError::Failed)?;
    let lines = if language == Language::Python { without_lone_returns(text) } else { Cow::Borrowed(text) };
    let text: &str = &lines;
    let mut code = Cow::Borrowed(text.as_bytes());
    blank_number_tables(text, &mut code);
    // No token is shorter than a byte.
    let tokens = if code.len() > LARGE_TOKENS { count_tokens(&code) } else { 0 };
    if tokens > limits::CODE_TOKENS {
        return Err(ParseError::TooManyTokens);
    }
    let _turn = (tokens > LARGE_TOKENS).then(|| ONE_LARGE_TREE.lock().unwrap_or_else(PoisonError::into_inner));
    let faultless = if language == Language::Python { python::parse } else { javascript::parse };
    if let Some(tree) = faultless(&code) {
        return Ok(read(tree));
    }
    if language == Language::Python {
        join_comment_lines(text, &mut code);
    }
    let tree = match blocks {
        [] | [_] => grammar::parse(&code, language),
        _ => blocks::parse(&code, blocks, language, faultless),
    };
    tree.map(read)
}

/// A long list of numbers is data. No rule reads it, and its tree would be a hundred times its size.
fn blank_number_tables(text: &str, code: &mut Cow<[u8]>) {
    static TABLE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u),(?:\s*-?[0-9][0-9a-fA-Fx.]*\s*,){8,}").expect("the tests blank a table"));
    if text.len() < 16 * MIN_TABLE_BYTES {
        return;
    }
    for table in TABLE.find_iter(text.as_bytes()).filter(|table| table.len() >= MIN_TABLE_BYTES) {
        let items = &mut code.to_mut()[table.start() + 1..table.end()];
        items.iter_mut().filter(|byte| !byte.is_ascii_whitespace()).for_each(|byte| *byte = b' ');
    }
}

/// At each comment, Python's grammar looks past all that follow it. Joined into one line, they are passed once.
///
/// Inside a string this only turns line ends into spaces, and rules read strings from the original.
fn join_comment_lines(text: &str, code: &mut Cow<[u8]>) {
    let (mut start, mut count, mut last_end) = (0, 0, 0);
    for line in text.split_inclusive('\n') {
        let visible = line.trim_ascii();
        if visible.starts_with('#') {
            count += 1;
            if count > MAX_COMMENT_LINES {
                code.to_mut()[last_end..start].fill(b' ');
            }
            last_end = start + line.trim_ascii_end().len();
        } else if !visible.is_empty() {
            count = 0;
        }
        start += line.len();
    }
}

fn count_tokens(code: &[u8]) -> usize {
    let in_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
    let starts_token = |pair: &&[u8]| if in_word(pair[1]) { !in_word(pair[0]) } else { !pair[1].is_ascii_whitespace() };
    code.windows(2).filter(starts_token).count()
}
