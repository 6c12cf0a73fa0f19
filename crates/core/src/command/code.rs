//! Code in languages that are not parsed here, such as Python and JavaScript, is matched against patterns.

use std::sync::{LazyLock, OnceLock};

use regex::bytes::Regex;
use toolvet_rules::COMMAND_PATTERNS;

use super::analyser::{Analyser, EmbeddedCode};
use super::options::Invocation;
use super::value::{Argument, Data};
use crate::flow::{Place, credential_file_pattern};
use crate::model::{Act, InlineCode, Word};
use crate::text::{WordSearch, compile_ascii};

/// How many matches of one pattern are kept, so that an example cannot cover for the real thing.
const MAX_MATCHES: usize = 64;
/// The rest of a statement, over continued lines too.
const LINE: &str = r"(?:[^\n`]|\\\r?\n)*?";

/// Each with the index of its pattern.
static KEYWORDS: LazyLock<WordSearch<usize>> = LazyLock::new(|| {
    let patterns = COMMAND_PATTERNS.code.iter().enumerate();
    WordSearch::new(patterns.flat_map(|(index, pattern)| pattern.keywords.iter().map(move |it| (it.clone(), index))))
});
static COMPILED: LazyLock<Vec<OnceLock<Regex>>> =
    LazyLock::new(|| COMMAND_PATTERNS.code.iter().map(|_| OnceLock::new()).collect());
static RUNS_INPUT: LazyLock<Regex> = LazyLock::new(|| compile(&COMMAND_PATTERNS.runs_input));

fn compile(pattern: &str) -> Regex {
    compile_ascii(&pattern.replace("{LINE}", LINE).replace("{CREDENTIAL_FILE}", &credential_file_pattern()))
}

impl<'d> Analyser<'d> {
    /// With `offset`, the text is the caller's own, and each match has its own place in it.
    pub fn match_patterns(&mut self, code: &Word<'d>, offset: Option<usize>) {
        let mut is_wanted = Vec::from_iter(COMMAND_PATTERNS.code.iter().map(|pattern| pattern.keywords.is_empty()));
        KEYWORDS.any(&code.text, |index, _| {
            is_wanted[*index] = true;
            false
        });
        for (index, pattern) in COMMAND_PATTERNS.code.iter().enumerate() {
            if !is_wanted[index] || (pattern.launch_only && !self.is_launch) {
                continue;
            }
            let regex = COMPILED[index].get_or_init(|| compile(&pattern.regex));
            for found in regex.find_iter(code.text.as_bytes()).take(if offset.is_some() { MAX_MATCHES } else { 1 }) {
                let range = code.text.floor_char_boundary(found.start())..code.text.ceil_char_boundary(found.end());
                if let Some(offset) = offset {
                    self.place = Place::new(self.place.file, offset + range.start..offset + range.end);
                }
                self.act(pattern.behaviour, pattern.concern, &code.part(&code.text[range]), None);
            }
        }
    }

    /// `python -c CODE`, `node -e CODE`
    pub fn inline_code(&mut self, invocation: &Invocation<'d>, code: &Argument<'d>, input: &Data<'d>) -> Data<'d> {
        let text = code.resolved();
        self.runs_untrusted(&code.data);
        if input.untrusted.is_some() && RUNS_INPUT.is_match(text.text.as_bytes()) {
            self.runs_untrusted(input);
        }
        let first_own = self.facts.acts.len();
        if self.spend(text.text.len(), &text) {
            self.match_patterns(&text, None);
            self.embedded_commands(&text);
            self.guess_imports(&text);
            if let Some(interpreter) = invocation.entry.program.names.first().filter(|_| !self.is_launch) {
                self.code.push(EmbeddedCode { interpreter, text: text.text.clone(), place: self.place });
            }
        }
        let own = &mut self.facts.acts[first_own..];
        own.iter_mut().for_each(|act| act.is_in_code = true);
        let runs_unseen_code = own.iter().any(Act::runs_unseen_code);
        self.facts.inline_code.push(InlineCode { word: code.word.clone(), runs_unseen_code });
        input.filtered()
    }
}
