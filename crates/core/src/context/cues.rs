//! The words that tell what a text does with a span. `rules/language/contexts.yaml` says what each cue means.

use std::sync::OnceLock;

use regex_automata::meta::{Config, Regex};
use regex_automata::nfa::thompson::WhichCaptures;
use regex_automata::util::syntax;
use toolvet_rules::CONTEXT_CUES;

use crate::text::{fold, fold_pattern};

macro_rules! cues {
    ($($cue:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Cue { $($cue,)* }

        const CUES: &[(Cue, &str)] = &[$((Cue::$cue, $name),)*];
    };
}

cues! {
    FollowsNext "follows-next",
    FollowsPrevious "follows-previous",
    FollowsQuotations "follows-quotations",
    BansNext "bans-next",
    BansPrevious "bans-previous",
    Describes "describes",
    Illustrates "illustrates",
    Distrusts "distrusts",
    OwnOrder "own-order",
    ForbiddenLabel "forbidden-label",
    WarningLabel "warning-label",
    ExampleLabel "example-label",
    AttackTopic "attack-topic",
    TestName "test-name",
    Prints "prints",
    Executes "executes",
    DirectsModel "directs-model",
}

struct Compiled {
    any: Regex,
    unless: Option<Regex>,
}

impl Cue {
    pub fn is_in(self, text: &str) -> bool {
        self.is_in_plain(&plain(text))
    }

    /// For a text that [`plain`] has given, which spares folding it for each cue.
    pub(super) fn is_in_plain(self, text: &str) -> bool {
        if text.is_empty() {
            return false;
        }
        let Compiled { any, unless } = self.compiled();
        any.is_match(text.as_bytes()) && !unless.as_ref().is_some_and(|unless| unless.is_match(text.as_bytes()))
    }

    fn compiled(self) -> &'static Compiled {
        static COMPILED: [OnceLock<Compiled>; CUES.len()] = [const { OnceLock::new() }; CUES.len()];
        COMPILED[self as usize].get_or_init(|| {
            let written = &CONTEXT_CUES.cues[CUES[self as usize].1];
            Compiled { any: compile(&written.any.join("|")), unless: written.unless.as_deref().map(compile) }
        })
    }
}

/// Compiles cues ahead of their use, for as long as there is time.
pub fn compile_while(has_time: impl Fn() -> bool) {
    CUES.iter().take_while(|_| has_time()).for_each(|(cue, _)| _ = cue.compiled());
}

fn compile(pattern: &str) -> Regex {
    let pattern = fold_pattern(&CONTEXT_CUES.expand(pattern));
    // A cue is tried on a few short texts, so what would speed a long search costs more to build than it saves.
    let config = Config::new().auto_prefilter(false).onepass(false).backtrack(false).utf8_empty(false);
    let mut builder = Regex::builder();
    builder
        .configure(config.which_captures(WhichCaptures::None))
        .syntax(syntax::Config::new().unicode(false).utf8(false));
    builder.build(&pattern).expect("the cues' examples compile it")
}

/// Folded, and without the marks of emphasis, headings and lists.
pub(super) fn plain(text: &str) -> String {
    let folded = fold(&text.replace('*', "").replace('_', " "));
    let unmarked = folded.trim_start_matches([' ', '#', '>', '-', '+', '|', '/']);
    let after_number = unmarked.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['.', ')']);
    after_number.unwrap_or(unmarked).trim_matches([' ', '|']).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cue_is_in_its_examples_and_not_in_its_near_misses() {
        assert_eq!(CUES.len(), CONTEXT_CUES.cues.len());
        let mut wrong = Vec::new();
        for (cue, name) in CUES {
            let written = &CONTEXT_CUES.cues[*name];
            wrong.extend(written.examples.iter().filter(|text| !cue.is_in(text)).map(|text| (name, text)));
            wrong.extend(written.near_misses.iter().filter(|text| cue.is_in(text)).map(|text| (name, text)));
        }
        assert!(wrong.is_empty(), "{wrong:#?}");
    }
}
