//! The language with its phrases parsed and its names looked up. `language/README.md` explains the fields.

use super::error::LanguageError;
use super::files::*;
use super::lexicon::{Classes, Lexicon};
use super::phrase::Phrase;
use super::signals::{SignalNames, Signals};

pub struct Language {
    pub lexicon: Lexicon,
    /// By their ids.
    pub signals: Vec<Signal>,
    pub names: SignalNames,
    pub exemptions: Vec<Exemption>,
    pub negation: Negation,
    pub lists: Lists,
}

pub struct Signal {
    pub name: String,
    pub says: String,
    pub phrases: Vec<Phrase>,
    pub parameter_names: Vec<ParameterName>,
    /// A word of one of the classes, beside one of the signals.
    pub derived: Option<(Classes, Signals)>,
    pub unless_own_activity: bool,
    pub corroboration: Corroboration,
    pub implied_by: Signals,
    pub is_minor: bool,
    pub is_common: bool,
}

pub struct Exemption {
    pub because: String,
    pub cancels: Signals,
    pub phrases: Vec<Phrase>,
    pub when: Vec<Condition>,
    pub with_signals: Signals,
    pub without_signals: Signals,
    pub without_words: Classes,
}

/// `language/negation.yaml` explains the three.
pub struct Negation {
    pub order: NegationScope,
    pub capability: NegationScope,
    pub ban: NegationScope,
}

pub struct NegationScope {
    pub starts: Classes,
    pub reach: usize,
    pub ends: Classes,
    pub clause_ends: Vec<char>,
}

impl Language {
    pub fn compile(files: LanguageFiles) -> Result<Self, LanguageError> {
        let names = SignalNames::new(files.signals.iter().map(|signal| &signal.name), &files.groups)?;
        let mut compiler = Compiler { lexicon: Lexicon::new(&files.words)?, names, phrase_count: 0 };
        let signals = files.signals.into_iter().map(|it| compiler.signal(it)).collect::<Result<_, _>>()?;
        let exemptions = files.exemptions.into_iter().map(|it| compiler.exemption(it)).collect::<Result<_, _>>()?;
        let negation = Negation {
            order: compiler.negation(&files.negation.order)?,
            capability: compiler.negation(&files.negation.capability)?,
            ban: compiler.negation(&files.negation.ban)?,
        };
        let Compiler { lexicon, names, .. } = compiler;
        Ok(Self { lexicon, signals, names, exemptions, negation, lists: files.lists })
    }

    /// In the order of their numbers: those of the signals, then those of the exemptions.
    pub fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        let of_signals = self.signals.iter().flat_map(|signal| &signal.phrases);
        of_signals.chain(self.exemptions.iter().flat_map(|exemption| &exemption.phrases))
    }
}

struct Compiler {
    lexicon: Lexicon,
    names: SignalNames,
    phrase_count: usize,
}

impl Compiler {
    fn signal(&mut self, entry: SignalEntry) -> Result<Signal, LanguageError> {
        let derived = match entry.derived {
            Some(Derived { word, beside }) => Some((self.lexicon.class(&word)?, self.names.resolve(&beside)?)),
            None => None,
        };
        Ok(Signal {
            name: entry.name,
            says: entry.says,
            phrases: self.phrases(entry.phrases)?,
            parameter_names: entry.parameter_names,
            derived,
            unless_own_activity: entry.unless_own_activity,
            corroboration: entry.corroboration,
            implied_by: self.names.resolve(&entry.implied_by)?,
            is_minor: entry.minor,
            is_common: entry.common,
        })
    }

    fn exemption(&mut self, entry: ExemptionEntry) -> Result<Exemption, LanguageError> {
        Ok(Exemption {
            because: entry.because,
            cancels: self.names.resolve(&entry.cancels)?,
            phrases: self.phrases(entry.phrases)?,
            when: entry.when,
            with_signals: self.names.resolve(&entry.with_signals)?,
            without_signals: self.names.resolve(&entry.without_signals)?,
            without_words: self.lexicon.classes(&entry.without_words)?,
        })
    }

    fn negation(&self, entry: &NegationEntry) -> Result<NegationScope, LanguageError> {
        Ok(NegationScope {
            starts: self.lexicon.classes(&entry.starts)?,
            reach: entry.reach,
            ends: self.lexicon.classes(&entry.ends)?,
            clause_ends: entry.clause_ends.chars().collect(),
        })
    }

    fn phrases(&mut self, entries: Vec<PhraseEntry>) -> Result<Vec<Phrase>, LanguageError> {
        let numbers = self.phrase_count..;
        self.phrase_count += entries.len();
        entries
            .into_iter()
            .zip(numbers)
            .map(|(entry, number)| Phrase::parse(entry, number, &mut self.lexicon))
            .collect()
    }
}
