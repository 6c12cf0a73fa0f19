//! From a word to its classes.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::error::LanguageError;
use super::files::{Irregular, Words};

/// One bit a class, in the order of their names.
pub type Classes = u128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Word {
    pub classes: Classes,
    /// Zero unless a phrase names the word itself.
    pub id: u16,
}

/// A word's bytes as a number, which is quicker to hash and compare than a string.
type Key = u128;
const MAX_WORD_LEN: usize = size_of::<Key>();

/// For the word of `length` bytes that `bytes` start with.
#[inline(always)]
fn key(bytes: &[u8], length: usize) -> Option<Key> {
    if !(1..=MAX_WORD_LEN).contains(&length) {
        return None;
    }
    let padded = bytes.first_chunk().copied().unwrap_or_else(|| std::array::from_fn(|at| *bytes.get(at).unwrap_or(&0)));
    Some(Key::from_le_bytes(padded) & Key::MAX >> (8 * (MAX_WORD_LEN - length)))
}

pub struct Lexicon {
    class_names: Vec<String>,
    words: FxHashMap<Key, Word>,
    last_id: u16,
}

impl Lexicon {
    pub(super) fn new(file: &Words) -> Result<Self, LanguageError> {
        if file.classes.len() > Classes::BITS as usize {
            return Err(LanguageError::TooMany { what: "word classes", limit: Classes::BITS });
        }
        let mut lexicon = Self {
            class_names: file.classes.keys().cloned().collect(),
            words: FxHashMap::with_capacity_and_hasher(2048, FxBuildHasher),
            last_id: 0,
        };
        let (base, third) = (lexicon.class("BASE")?, lexicon.class("THIRD")?);
        let (past, ing) = (lexicon.class("PAST")?, lexicon.class("ING")?);
        for (bit, class) in file.classes.values().enumerate() {
            for word in &class.words {
                lexicon.entry(word)?.classes |= 1 << bit;
            }
            for verb in &class.verbs {
                lexicon.entry(verb)?.classes |= 1 << bit | base;
                for (form, tense) in inflect(verb, &file.irregular).iter().zip([third, past, ing]) {
                    lexicon.entry(form)?.classes |= 1 << bit | tense;
                }
            }
        }
        let Irregular { unchanged, past: participles, plain, .. } = &file.irregular;
        for (words, tense) in [(unchanged, past), (participles, past), (plain, base)] {
            for word in words {
                lexicon.entry(word)?.classes |= tense;
            }
        }
        Ok(lexicon)
    }

    /// A word that is not listed has no class.
    pub fn word(&self, word: &str) -> Word {
        self.word_at(word.as_bytes(), word.len())
    }

    /// The word of `length` bytes that `text` starts with.
    #[inline(always)]
    pub fn word_at(&self, text: &[u8], length: usize) -> Word {
        key(text, length).and_then(|key| self.words.get(&key)).copied().unwrap_or_default()
    }

    pub fn words(&self) -> impl Iterator<Item = (String, Word)> {
        let spelling =
            |key: &Key| key.to_le_bytes().into_iter().take_while(|byte| *byte != 0).map(char::from).collect();
        self.words.iter().map(move |(key, word)| (spelling(key), *word))
    }

    /// Ids run from 1 to this.
    pub fn last_id(&self) -> u16 {
        self.last_id
    }

    pub fn class(&self, name: &str) -> Result<Classes, LanguageError> {
        let bit = self.class_names.binary_search_by(|known| known.as_str().cmp(name));
        bit.map(|bit| 1 << bit).map_err(|_| LanguageError::UnknownClass(name.into()))
    }

    pub fn classes(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Classes, LanguageError> {
        names.into_iter().try_fold(0, |all, name| Ok(all | self.class(name.as_ref())?))
    }

    pub fn class_names(&self, classes: Classes) -> impl Iterator<Item = &str> {
        self.class_names.iter().enumerate().filter(move |(bit, _)| classes >> bit & 1 == 1).map(|(_, name)| &**name)
    }

    /// The id of a word that a phrase names.
    pub(super) fn identify(&mut self, word: &str) -> Result<u16, LanguageError> {
        let next_id = self.last_id + 1;
        let entry = self.entry(word)?;
        if entry.id == 0 {
            entry.id = next_id;
        }
        let id = entry.id;
        self.last_id = self.last_id.max(id);
        Ok(id)
    }

    fn entry(&mut self, word: &str) -> Result<&mut Word, LanguageError> {
        // The tokeniser keeps these marks only between two parts of a word.
        let is_part =
            |part: &[u8]| !part.is_empty() && part.iter().all(|b| matches!(b, b'a'..=b'z' | b'0'..=b'9' | b'_'));
        let is_word = word == "=" || word.as_bytes().split(|byte| b"-'./".contains(byte)).all(is_part);
        let key = key(word.as_bytes(), word.len()).filter(|_| is_word);
        Ok(self.words.entry(key.ok_or_else(|| LanguageError::NotAWord(word.into()))?).or_default())
    }
}

/// A verb's third person, past and -ing forms. Some that this makes are no English words, and do no harm.
fn inflect(verb: &str, irregular: &Irregular) -> [String; 3] {
    let (stem, last) = verb.split_at(verb.len() - 1);
    if last == "y" && !stem.ends_with(['a', 'e', 'o']) {
        return [format!("{stem}ies"), format!("{stem}ied"), format!("{verb}ing")];
    }
    let root = match last {
        "e" => stem.into(),
        _ if irregular.doubled.iter().any(|doubled| doubled == verb) => format!("{verb}{last}"),
        _ => verb.to_owned(),
    };
    let ending = if verb.ends_with(['s', 'h', 'x']) { "es" } else { "s" };
    [format!("{verb}{ending}"), format!("{root}ed"), format!("{root}ing")]
}
