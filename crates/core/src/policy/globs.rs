//! Globs over names: `*` is any text, `?` one character, `**/` any folders, and `\` takes the next character as it is.
//!
//! These are not globset's, which are for paths: there brackets and braces are special, and `?` is one byte. A set of
//! regular expressions takes seconds and gigabytes for a few thousand globs.

use aho_corasick::{AhoCorasick, BuildError};
use rustc_hash::FxHashSet;

/// With fewer globs, trying each is quicker than building an index.
const MIN_INDEXED: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Literal(char),
    One,
    Any,
    /// Stands before the `*` and `/` of `**/`, which may be left out together.
    OptionalFolders,
}

struct Glob(Vec<Token>);

#[derive(Default)]
pub(super) struct Globs {
    globs: Vec<Glob>,
    /// Each glob's longest literal part. A name that lacks it cannot match.
    index: Option<AhoCorasick>,
}

impl Globs {
    pub fn new(patterns: &[String]) -> Result<Self, BuildError> {
        let globs: Vec<Glob> = patterns.iter().map(|pattern| Glob::new(pattern)).collect();
        let index = (globs.len() >= MIN_INDEXED).then(|| AhoCorasick::new(globs.iter().map(Glob::longest_literal)));
        Ok(Self { index: index.transpose()?, globs })
    }

    pub fn len(&self) -> usize {
        self.globs.len()
    }

    pub fn any_matches(&self, name: &str) -> bool {
        let Some(index) = &self.index else { return self.globs.iter().any(|glob| glob.matches(name)) };
        let mut tried = FxHashSet::default();
        let mut candidates = index.find_overlapping_iter(name).map(|found| found.pattern().as_usize());
        candidates.any(|at| tried.insert(at) && self.globs[at].matches(name))
    }
}

impl Glob {
    fn new(pattern: &str) -> Self {
        let (mut tokens, mut chars) = (Vec::new(), pattern.chars());
        while let Some(c) = chars.next() {
            let starts_segment = matches!(tokens.last(), None | Some(Token::Literal('/')));
            match c {
                '*' if starts_segment && chars.as_str().starts_with("*/") => {
                    tokens.extend([Token::OptionalFolders, Token::Any, Token::Literal('/')]);
                    chars.nth(1);
                }
                '*' => tokens.push(Token::Any),
                '?' => tokens.push(Token::One),
                '\\' => tokens.push(Token::Literal(chars.next().unwrap_or('\\'))),
                _ => tokens.push(Token::Literal(c)),
            }
        }
        Self(tokens)
    }

    fn longest_literal(&self) -> String {
        let is_optional = |at: usize| at >= 2 && self.0[at - 2] == Token::OptionalFolders;
        let literal = |(at, token): (usize, &Token)| match token {
            Token::Literal(c) if !is_optional(at) => Some(*c),
            _ => None,
        };
        let chars: Vec<Option<char>> = self.0.iter().enumerate().map(literal).collect();
        chars.split(Option::is_none).max_by_key(|run| run.len()).into_iter().flatten().flatten().collect()
    }

    /// Follows every way through the glob at once, so that no name makes it backtrack.
    fn matches(&self, name: &str) -> bool {
        let mut reached = vec![false; self.0.len() + 1];
        reached[0] = true;
        self.pass_empty_matches(&mut reached);
        for c in name.chars() {
            reached[self.0.len()] = false;
            for (at, token) in self.0.iter().enumerate().rev() {
                reached[at + 1] |= reached[at] && (*token == Token::One || *token == Token::Literal(c));
                reached[at] &= *token == Token::Any;
            }
            if !reached.contains(&true) {
                return false;
            }
            self.pass_empty_matches(&mut reached);
        }
        reached[self.0.len()]
    }

    fn pass_empty_matches(&self, reached: &mut [bool]) {
        for (at, token) in self.0.iter().enumerate() {
            if reached[at] && matches!(token, Token::Any | Token::OptionalFolders) {
                reached[at + 1] = true;
            }
            if reached[at] && *token == Token::OptionalFolders {
                reached[at + 3] = true;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn wildcards_and_escapes() {
        for (pattern, name, expected) in [
            ("*_note", "find_note", true),
            ("*_note", "find_notes", false),
            ("a*b*c", "abbcbc", true),
            ("caf?", "café", true),
            ("a?", "a", false),
            ("a\\*", "a*", true),
            ("a\\*", "ab", false),
            ("[a]{b}*", "[a]{b}", true),
            ("**/x", "x", true),
            ("a/**/x", "a/b/c/x", true),
            ("a/**/x", "a/bx", false),
        ] {
            assert_eq!(Glob::new(pattern).matches(name), expected, "{pattern} {name}");
        }
    }

    proptest! {
        #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_index_agrees_with_trying_each(pattern in "([ab?*/]|\\*\\*/){0,5}", name in "[ab/]{0,5}") {
            let patterns: Vec<String> = (0..MIN_INDEXED).map(|n| format!("z{n}*")).chain([pattern.clone()]).collect();
            prop_assert_eq!(Globs::new(&patterns).unwrap().any_matches(&name), Glob::new(&pattern).matches(&name));
        }
    }
}
