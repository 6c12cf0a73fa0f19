//! A regular expression for folded text.

use std::ops::Range;
use std::sync::Mutex;

use regex_automata::Input;
use regex_automata::meta::{Cache, Config, Regex};
use regex_automata::util::iter::Searcher;
use regex_automata::util::syntax;

use crate::text::fold_pattern;

const SIZE_LIMIT: usize = 1 << 20;

pub struct Expression {
    regex: Regex,
    /// The automaton is built as it is used, which costs more than searching. Threads that take turns build it once.
    shared: Mutex<Option<Box<Cache>>>,
}

impl Expression {
    /// Text is folded before it is searched, so classes such as `\w` and `\b` need only know ASCII.
    pub fn new(pattern: &str) -> Result<Self, String> {
        Self::build(pattern, Config::new())
    }

    /// For texts that keywords have picked. A second filter would take longer to build than it saves.
    pub(super) fn after_keywords(pattern: &str) -> Result<Self, String> {
        Self::build(pattern, Config::new().auto_prefilter(false))
    }

    fn build(pattern: &str, config: Config) -> Result<Self, String> {
        let built = Regex::builder()
            .configure(config.utf8_empty(false).nfa_size_limit(Some(SIZE_LIMIT)))
            .syntax(syntax::Config::new().unicode(false).utf8(false))
            .build(&fold_pattern(pattern));
        built.map(|regex| Self { regex, shared: Mutex::default() }).map_err(|error| {
            match (error.syntax_error(), error.size_limit()) {
                // The message draws the expression first; its last line is the cause.
                (Some(fault), _) => {
                    fault.to_string().lines().last().unwrap_or_default().trim_start_matches("error: ").into()
                }
                (None, Some(limit)) => format!("once compiled, it exceeds the size limit of {limit} bytes"),
                (None, None) => error.to_string(),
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
