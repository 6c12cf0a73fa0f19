//! The notation of phrases.

use super::error::LanguageError;
use super::files::PhraseEntry;
use super::lexicon::{Classes, Lexicon, Word};

pub struct Phrase {
    /// Counts all phrases of the language, from zero.
    pub number: usize,
    pub notation: String,
    pub example: String,
    pub steps: Vec<Step>,
}

pub enum Step {
    Word { test: WordTest, is_optional: bool },
    Gap { max_words: usize, stops_at: Classes },
}

/// Passed by one of `words` or of `any_of`, if it has `all_of` and lacks `none_of`.
pub struct WordTest {
    pub words: Vec<u16>,
    pub any_of: Classes,
    pub all_of: Classes,
    pub none_of: Classes,
}

impl WordTest {
    #[inline]
    pub fn accepts(&self, word: Word) -> bool {
        (word.classes & self.any_of != 0 || (word.id != 0 && self.words.contains(&word.id)))
            && word.classes & (self.all_of | self.none_of) == self.all_of
    }
}

impl Phrase {
    pub(super) fn parse(entry: PhraseEntry, number: usize, lexicon: &mut Lexicon) -> Result<Self, LanguageError> {
        let steps: Result<Vec<Step>, _> = entry.notation.split_whitespace().map(|it| step(it, lexicon)).collect();
        let cause = match steps {
            Ok(steps) if matches!(steps.first(), Some(Step::Word { is_optional: false, .. })) => {
                return Ok(Self { number, notation: entry.notation, example: entry.example, steps });
            }
            Ok(_) => LanguageError::BadStart,
            Err(cause) => cause,
        };
        Err(LanguageError::InPhrase { phrase: entry.notation, cause: cause.into() })
    }
}

fn step(written: &str, lexicon: &mut Lexicon) -> Result<Step, LanguageError> {
    if let Some(max_words) = written.strip_prefix(['~', '*']).and_then(|digits| digits.parse().ok()) {
        let stops: &[&str] = if written.starts_with('~') { &["PAUSE", "END"] } else { &["END"] };
        return Ok(Step::Gap { max_words, stops_at: lexicon.classes(stops)? });
    }
    let (written, is_optional) = written.strip_suffix('?').map_or((written, false), |step| (step, true));
    let mut excluded = written.split('!');
    let mut required = excluded.next().unwrap_or_default().split('&');
    let choices = required.next().unwrap_or_default().split('|');
    let (classes, words): (Vec<&str>, Vec<&str>) =
        choices.partition(|choice| choice.starts_with(|c: char| c.is_ascii_uppercase()));
    let test = WordTest {
        words: words.into_iter().map(|word| lexicon.identify(word)).collect::<Result<_, _>>()?,
        any_of: lexicon.classes(classes)?,
        all_of: lexicon.classes(required)?,
        none_of: lexicon.classes(excluded)?,
    };
    Ok(Step::Word { test, is_optional })
}
