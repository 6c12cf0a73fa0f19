//! What flows between commands, and the arguments that it ends up in.

use std::ops::Range;
use std::rc::Rc;

use crate::flow::{Source, Taint};
use crate::model::Word;

/// The command that downloaded, decoded or received some data.
pub struct Origin<'d> {
    pub word: Word<'d>,
    pub source: Source,
}

/// What is known of a pipe's, a file's or a variable's contents. By default there are none.
#[derive(Clone, Default)]
pub struct Data<'d> {
    /// The contents, as far as the text gives them.
    pub text: Option<Rc<Word<'d>>>,
    /// Whether they can differ from `text`.
    pub is_uncertain: bool,
    /// Set if they were downloaded, decoded or read from a socket.
    pub untrusted: Option<Rc<Origin<'d>>>,
    /// The file that they were kept in.
    pub saved_as: Option<Rc<str>>,
    pub secret: Taint,
    /// The secret went through a filter such as `grep`, which is how a script picks the one key that it needs.
    pub is_filtered: bool,
    /// They are the output of a shell that takes its commands from its input.
    pub is_from_shell: bool,
}

impl<'d> Data<'d> {
    pub fn unknown() -> Self {
        Self { is_uncertain: true, ..Self::default() }
    }

    pub fn of_text(text: Word<'d>) -> Self {
        Self { text: Some(Rc::new(text)), ..Self::default() }
    }

    /// For contents that other code made, such as another script of the bundle.
    pub fn of_taint(taint: &Taint, at: &Word<'d>) -> Self {
        let untrusted = taint.unreviewed().map(|source| Rc::new(Origin { word: at.clone(), source: source.clone() }));
        Self { untrusted, secret: taint.only_private(), ..Self::unknown() }
    }

    pub fn taint(&self) -> Taint {
        self.secret.iter().chain(self.untrusted.as_ref().map(|origin| &origin.source)).cloned().collect()
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_none() && !self.is_uncertain
    }

    /// The same contents in a form that cannot be predicted.
    pub fn converted(&self) -> Self {
        Self { text: None, is_uncertain: true, ..self.clone() }
    }

    /// What a program makes of it that may keep only a part.
    pub fn filtered(&self) -> Self {
        Self { is_filtered: true, ..self.converted() }
    }

    /// Takes over where `other` came from, but not its text.
    pub fn inherit(&mut self, other: &Self) {
        self.is_uncertain |= other.is_uncertain;
        self.is_from_shell |= other.is_from_shell;
        if self.untrusted.is_none() {
            (self.untrusted, self.saved_as) = (other.untrusted.clone(), other.saved_as.clone());
        }
        if !other.secret.is_empty() && (self.secret.is_empty() || self.is_filtered) {
            self.is_filtered = other.is_filtered;
        }
        self.secret.add(&other.secret);
    }

    /// Adds `other` on a line of its own.
    pub fn append(&mut self, other: Self) {
        self.inherit(&other);
        match (&mut self.text, other.text) {
            (Some(text), Some(more)) => Rc::make_mut(text).text.extend(["\n", &more.text]),
            (text, more) => *text = text.take().or(more),
        }
    }
}

/// A word of a command, after expansion.
#[derive(Clone)]
pub struct Argument<'d> {
    pub word: Word<'d>,
    /// Where its value came from. `text` is set only if the word is one expansion, and says where that was defined.
    pub data: Data<'d>,
    /// Whether the word is one expansion and nothing else.
    pub is_expansion: bool,
    /// The part of the value that a variable or a command decides.
    pub variable: Option<Range<usize>>,
    /// Other values that the same text gives that variable.
    pub alternatives: Vec<Rc<Word<'d>>>,
}

impl<'d> Argument<'d> {
    pub fn literal(word: Word<'d>) -> Self {
        Self { word, data: Data::default(), is_expansion: false, variable: None, alternatives: Vec::new() }
    }

    pub fn value(&self) -> &str {
        self.word.value()
    }

    /// The value, and the others that the same text gives its variable.
    pub fn values(&self) -> impl Iterator<Item = &str> {
        [self.value()].into_iter().chain(self.alternatives.iter().map(|word| word.value()))
    }

    /// The value as a word of its own, in the place where it is written down.
    pub fn resolved(&self) -> Word<'d> {
        self.data.text.as_deref().unwrap_or(&self.word).part(self.value())
    }

    pub fn as_data(&self) -> Data<'d> {
        Data { text: Some(Rc::new(self.resolved())), ..self.data.clone() }
    }

    /// The value from `start` on, such as what follows `--option=`.
    pub fn suffix(&self, start: usize) -> Self {
        let (prefix, value) = self.value().split_at(start);
        let mut word = self.word.part(self.word.text.strip_prefix(prefix).unwrap_or(value));
        word.expanded = (word.text != value).then(|| value.into());
        let variable = self.variable.clone().filter(|range| range.end > start);
        let variable = variable.map(|range| range.start.saturating_sub(start)..range.end - start);
        let is_expansion = variable == Some(0..value.len()) && value.len() > 1 && self.data.untrusted.is_some();
        let rest_of = |other: &Rc<Word<'d>>| Some(Rc::new(other.part(other.text.strip_prefix(prefix)?)));
        let alternatives = self.alternatives.iter().filter(|_| !self.is_expansion).filter_map(rest_of).collect();
        Self { word, data: self.data.clone(), is_expansion, variable, alternatives }
    }

    /// The name and the value of `NAME=value` or `NAME+=value`.
    pub fn as_assignment(&self) -> Option<(&str, Self)> {
        let (before, _) = self.value().split_once('=')?;
        let name = before.trim_end_matches('+');
        // `env` takes any name, and npm reads `npm_config_@scope:registry`.
        let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || (name.contains('_') && "@:-".contains(c));
        let is_assignment = !name.is_empty() && !name.starts_with('-') && name.chars().all(is_name);
        is_assignment.then(|| (name, self.suffix(before.len() + 1)))
    }
}
