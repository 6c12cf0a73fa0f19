//! From code to a syntax tree, at a cost in proportion to the code.

use std::borrow::Cow;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use regex::bytes::Regex;
use tree_sitter::Parser;

use super::python;
use super::tree::{Names, Tree};
use crate::doc::limits;
use crate::load::{Language, without_lone_returns};

/// How often the parser may go over the text, which it is given in chunks.
const MAX_PASSES: usize = 200;
const CHUNK_BYTES: usize = 4096;
/// A file with more tokens waits for other such files, so that the memory of their trees does not add up.
const LARGE_TOKENS: usize = 500_000;
const MIN_TABLE_BYTES: usize = 4096;
const MAX_COMMENT_LINES: usize = 64;

#[derive(Debug, thiserror::Error)]
pub(super) enum ParseError {
    #[error("The code could not be parsed")]
    Failed,
    #[error("The code is over the limit of {} words and punctuation marks", limits::CODE_TOKENS)]
    TooManyTokens,
    #[error("The code is over the limit of {MAX_PASSES} passes of the parser")]
    TooManyPasses,
}

/// The tree's offsets are those of `text`.
pub(super) fn with_tree<T>(
    text: &str,
    language: Option<Language>,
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
    if language == Language::Python {
        if let Some(tree) = python::parse(&code) {
            return Ok(read(tree));
        }
        join_comment_lines(text, &mut code);
    }
    by_grammar(&code, language).map(read)
}

fn by_grammar(code: &[u8], language: Language) -> Result<Tree, ParseError> {
    static NAMES: [OnceLock<Names>; 4] = [const { OnceLock::new() }; 4];
    let grammar = tree_sitter::Language::new(match language {
        Language::JavaScript => tree_sitter_javascript::LANGUAGE,
        Language::TypeScript => tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
        Language::Tsx => tree_sitter_typescript::LANGUAGE_TSX,
        Language::Python => tree_sitter_python::LANGUAGE,
    });
    let mut parser = Parser::new();
    parser.set_language(&grammar).map_err(|_| ParseError::Failed)?;
    // A token that lies across two chunks has both read again, so the allowance is never less than a few thousand.
    let mut chunks_left = MAX_PASSES * (code.len() / CHUNK_BYTES + 50);
    let mut chunk = |start: usize, _| {
        chunks_left = chunks_left.saturating_sub(1);
        let rest = code.get(start..).filter(|_| chunks_left > 0).unwrap_or_default();
        &rest[..rest.len().min(CHUNK_BYTES)]
    };
    let parsed = parser.parse_with_options(&mut chunk, None, None).ok_or(ParseError::Failed)?;
    if chunks_left == 0 {
        return Err(ParseError::TooManyPasses);
    }
    Ok(Tree::of(&parsed, NAMES[language as usize].get_or_init(|| Names::of(&grammar))))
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
