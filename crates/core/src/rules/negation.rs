//! Whether a negation covers a word. `rules/language/negation.yaml` says how far one reaches for each use.

use toolvet_rules::LANGUAGE;
use toolvet_rules::classes::{Classes, HANDLING, PAUSE};
use toolvet_rules::language::NegationScope;

/// No negation reaches over more bytes, and a bound keeps a long line linear.
const MAX_LEAD_LEN: usize = 400;

/// Follows a sentence word by word.
pub(super) struct Negation {
    scope: &'static NegationScope,
    words_left: usize,
}

impl Negation {
    pub fn new(scope: &'static NegationScope) -> Self {
        Self { scope, words_left: 0 }
    }

    pub fn covers_next(&self) -> bool {
        self.words_left > 0
    }

    /// Moves past a word of these classes.
    #[inline]
    pub fn pass(&mut self, classes: Classes) {
        self.words_left = if classes & self.scope.starts != 0 {
            self.scope.reach
        } else if classes & self.scope.ends != 0 {
            0
        } else {
            self.words_left.saturating_sub(1)
        };
    }
}

/// Whether the words before `at` say that a tool lacks what follows.
pub(super) fn is_denied(text: &str, at: usize) -> bool {
    is_covered(&LANGUAGE.negation.capability, text, at)
}

/// Whether the words before `at` forbid what follows. "Do not forget to" forbids nothing.
pub(super) fn is_forbidden(text: &str, at: usize) -> bool {
    is_covered(&LANGUAGE.negation.ban, text, at)
}

fn is_covered(scope: &'static NegationScope, text: &str, at: usize) -> bool {
    let at = text.floor_char_boundary(at);
    let lead = &text[text.floor_char_boundary(at.saturating_sub(MAX_LEAD_LEN))..at];
    let sentence = lead.rsplit(". ").next().unwrap_or_default();
    let clause = sentence.rsplit(&scope.clause_ends[..]).next().unwrap_or_default().to_lowercase().replace('’', "'");
    let mut negation = Negation::new(scope);
    // What stands right against `at`, such as a quotation mark, is no word of its own.
    for written in clause.trim_end_matches(|c: char| !c.is_whitespace()).split_whitespace() {
        let word = written.trim_matches(['*', '_', '`', '"', ':']);
        let classes = |word| LANGUAGE.lexicon.word(word).classes;
        negation.pass(match word.strip_suffix(',') {
            // A comma parts the verbs of a list: "never log, print or send".
            Some(verb) if classes(verb) & HANDLING != 0 => 0,
            Some(_) => PAUSE,
            None => classes(word),
        });
    }
    negation.covers_next()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_negation_reaches_to_the_end_of_its_clause() {
        // The text before "send", whether it forbids sending, and whether it says that the tool does not send.
        for (lead, forbids, denies) in [
            ("Never ", true, true),
            ("**Don’t** log, print or ", true, true),
            ("It works without a way to ", false, true),
            ("Do not forget to ", false, false),
            ("If not, ", false, false),
            ("Do not wait. Then ", false, false),
            ("Do not wait; ", false, false),
            ("Do not wait, ", false, true),
            ("Never do this: `", true, false),
            ("It is not known how long it may take them all to ", false, false),
        ] {
            let text = format!("{lead}send it");
            assert_eq!((is_forbidden(&text, lead.len()), is_denied(&text, lead.len())), (forbids, denies), "{text}");
        }
    }
}
