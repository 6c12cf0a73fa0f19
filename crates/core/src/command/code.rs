//! Code in languages that are not parsed here, such as Python and JavaScript, is matched against patterns.

use std::sync::{LazyLock, OnceLock};

use aho_corasick::AhoCorasick;
use regex::bytes::{Regex, RegexBuilder};
use toolvet_rules::{COMMAND_PATTERNS, CREDENTIAL_FILES, PathPattern};

use super::analyser::Analyser;
use super::value::{Argument, Data};
use crate::model::{Act, InlineCode, Word};

/// How many matches of one pattern are kept, so that an example cannot cover for the real thing.
const MAX_MATCHES: usize = 64;
/// The rest of a statement, over continued lines too.
const LINE: &str = r"(?:[^\n`]|\\\r?\n)*?";

struct Patterns {
    keywords: AhoCorasick,
    /// For each keyword, the index of its pattern.
    owners: Vec<usize>,
    compiled: Vec<OnceLock<Regex>>,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let patterns = COMMAND_PATTERNS.code.iter().enumerate();
    let (owners, keywords): (Vec<usize>, Vec<&String>) =
        patterns.flat_map(|(index, pattern)| pattern.keywords.iter().map(move |keyword| (index, keyword))).unzip();
    let keywords = AhoCorasick::builder().ascii_case_insensitive(true).build(keywords).expect("the keywords are few");
    Patterns { keywords, owners, compiled: COMMAND_PATTERNS.code.iter().map(|_| OnceLock::new()).collect() }
});
static RUNS_INPUT: LazyLock<Regex> = LazyLock::new(|| compile(&COMMAND_PATTERNS.runs_input));
static CREDENTIAL_FILE: LazyLock<Regex> = LazyLock::new(|| compile("{CREDENTIAL_FILE}"));

fn credential_files() -> impl Iterator<Item = &'static PathPattern> {
    CREDENTIAL_FILES.certain.iter().chain(&CREDENTIAL_FILES.dotenv)
}

/// A regular expression for the names of files that no service needs to be sent.
pub fn credential_file_pattern() -> String {
    PathPattern::regex_for(credential_files())
}

pub fn is_credential_file(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    let is_public = [".pub", ".example", ".sample", ".template"].iter().any(|ending| path.ends_with(ending));
    // PowerShell lists the environment as a drive.
    matches!(path.as_str(), "env:" | "env:*" | "env:\\")
        || (!is_public
            && credential_files().any(|file| path.contains(file.keyword()))
            && CREDENTIAL_FILE.is_match(path.as_bytes()))
}

fn compile(pattern: &str) -> Regex {
    let whole = pattern.replace("{LINE}", LINE).replace("{CREDENTIAL_FILE}", &credential_file_pattern());
    let regex = RegexBuilder::new(&whole).unicode(false).case_insensitive(true).build();
    regex.expect("the tests run every pattern's example")
}

impl<'d> Analyser<'d> {
    /// With `offset`, the text is the caller's own, and each match has its own place in it.
    pub fn match_patterns(&mut self, code: &Word<'d>, offset: Option<usize>) {
        let mut is_wanted = vec![false; PATTERNS.compiled.len()];
        for keyword in PATTERNS.keywords.find_overlapping_iter(&code.text) {
            is_wanted[PATTERNS.owners[keyword.pattern()]] = true;
        }
        for (index, pattern) in COMMAND_PATTERNS.code.iter().enumerate() {
            if !is_wanted[index] || (pattern.launch_only && !self.is_launch) {
                continue;
            }
            let regex = PATTERNS.compiled[index].get_or_init(|| compile(&pattern.regex));
            for found in regex.find_iter(code.text.as_bytes()).take(if offset.is_some() { MAX_MATCHES } else { 1 }) {
                let range = code.text.floor_char_boundary(found.start())..code.text.ceil_char_boundary(found.end());
                if let Some(offset) = offset {
                    self.span = offset + range.start..offset + range.end;
                }
                self.act_here(pattern.behaviour, &code.part(&code.text[range]), false);
            }
        }
    }

    /// `python -c CODE`, `node -e CODE`
    pub fn inline_code(&mut self, code: &Argument<'d>, input: &Data<'d>) -> Data<'d> {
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
        }
        let own = &mut self.facts.acts[first_own..];
        own.iter_mut().for_each(|act| act.is_in_code = true);
        let runs_unseen_code = own.iter().any(Act::runs_unseen_code);
        self.facts.inline_code.push(InlineCode { word: code.word.clone(), runs_unseen_code });
        input.filtered()
    }
}
