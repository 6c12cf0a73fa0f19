//! A regular expression for folded text.

use std::ops::Range;
use std::sync::Mutex;

use regex_automata::Input;
use regex_automata::meta::{BuildError, Cache, Config, Regex};
use regex_automata::util::iter::Searcher;
use regex_automata::util::syntax;
use toolvet_rules::{CREDENTIAL_FILES, PathPattern};

use crate::text::fold_pattern;

const SIZE_LIMIT: usize = 1 << 20;

pub struct Expression {
    regex: Regex,
    /// The automaton is built as it is used, which costs more than searching. Threads that take turns build it once.
    shared: Mutex<Option<Box<Cache>>>,
}

#[derive(Debug, thiserror::Error)]
pub enum ExpressionError {
    #[error("{0}")]
    Syntax(String),
    #[error("once compiled, it exceeds the size limit of {0} bytes")]
    TooLarge(usize),
    #[error(transparent)]
    Other(Box<BuildError>),
}

impl Expression {
    /// Text is folded before it is searched, so classes such as `\w` and `\b` need only know ASCII.
    pub fn new(pattern: &str) -> Result<Self, ExpressionError> {
        Self::build(pattern, Config::new())
    }

    /// For texts that keywords have picked. A second filter would take longer to build than it saves.
    pub(super) fn after_keywords(pattern: &str) -> Result<Self, ExpressionError> {
        Self::build(pattern, Config::new().auto_prefilter(false))
    }

    fn build(pattern: &str, config: Config) -> Result<Self, ExpressionError> {
        let built = Regex::builder()
            .configure(config.utf8_empty(false).onepass(false).nfa_size_limit(Some(SIZE_LIMIT)))
            .syntax(syntax::Config::new().unicode(false).utf8(false))
            .build(&credential_files(pattern).map_or_else(|| fold_pattern(pattern), PathPattern::regex_for));
        built.map(|regex| Self { regex, shared: Mutex::default() }).map_err(|error| {
            match (error.syntax_error(), error.size_limit()) {
                // The message draws the expression first; its last line is the cause.
                (Some(fault), _) => ExpressionError::Syntax(
                    fault.to_string().lines().last().unwrap_or_default().trim_start_matches("error: ").into(),
                ),
                (None, Some(limit)) => ExpressionError::TooLarge(limit),
                (None, None) => ExpressionError::Other(error.into()),
            }
        })
    }

    pub fn is_match(&self, text: &[u8]) -> bool {
        self.regex.is_match(text)
    }

    pub fn find_iter(&self, text: &[u8]) -> impl Iterator<Item = Range<usize>> {
        let mut searcher = Searcher::new(Input::new(text));
        let search = |input: &Input| match self.shared.try_lock() {
            Ok(mut cache) => {
                Ok(self.regex.search_with(cache.get_or_insert_with(|| self.regex.create_cache().into()), input))
            }
            Err(_) => Ok(self.regex.search(input)),
        };
        std::iter::from_fn(move || Some(searcher.advance(search)?.range()))
    }
}

/// A keyword or an expression may be the name of a group in `rules/credential-files.yaml`, which stands for its files.
pub(super) fn credential_files(written: &str) -> Option<&'static [PathPattern]> {
    match written {
        "{credential-files.certain}" => Some(&CREDENTIAL_FILES.certain),
        "{credential-files.dotenv}" => Some(&CREDENTIAL_FILES.dotenv),
        _ => None,
    }
}
