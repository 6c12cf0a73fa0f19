//! A shortcut: a call gives what an earlier one gave, if its arguments and all else that the function can see are the same.

use rustc_hash::FxHashMap;

use super::evaluated::Arguments;
use super::scopes::Scopes;
use super::value::Value;
use crate::flow::{SavedFiles, Source, SourceKind};

/// What a call returns, and what it leaves in its parameters.
pub(super) type Outcome<'t> = (Value<'t>, Vec<Value<'t>>);

/// What a function at the top level can see beside its arguments.
#[derive(PartialEq)]
pub(super) struct Surroundings {
    shared_changes: usize,
    saved: SavedFiles,
    unpacked: Option<Source>,
}

impl Surroundings {
    pub fn new(scopes: &Scopes, saved: &SavedFiles, unpacked: Option<Source>) -> Self {
        // Any file that is read counts as a local one.
        let telling = saved.iter().filter(|(_, taint)| taint.iter().any(|source| source.kind != SourceKind::LocalFile));
        let saved = telling.map(|(name, taint)| (name.clone(), taint.clone())).collect();
        Self { shared_changes: scopes.shared_changes, saved, unpacked }
    }
}

#[derive(Default)]
pub(super) struct Repeats<'t> {
    /// By the function's node.
    calls: FxHashMap<usize, Vec<(Surroundings, Arguments<'t>, Outcome<'t>)>>,
    /// How often a reading has depended on the calls that led to it. Such a one stands for no other.
    pub dependencies: usize,
}

impl<'t> Repeats<'t> {
    pub fn find(&self, function: usize, around: &Surroundings, given: &Arguments<'t>) -> Option<Outcome<'t>> {
        let same = self.calls.get(&function)?.iter().find(|call| call.0 == *around && call.1 == *given);
        same.map(|(.., outcome)| outcome.clone())
    }

    /// Whether a call has given the function this many arguments, and nothing was known of any.
    pub fn has_blank_call(&self, function: usize, around: &Surroundings, parameters: usize) -> bool {
        let is_blank = |given: &Arguments| given.all().count() == parameters && given.all().all(Value::is_blank);
        self.calls.get(&function).is_some_and(|calls| calls.iter().any(|call| call.0 == *around && is_blank(&call.1)))
    }

    pub fn keep(&mut self, function: usize, around: Surroundings, given: &Arguments<'t>, outcome: &Outcome<'t>) {
        self.calls.entry(function).or_default().push((around, given.clone(), outcome.clone()));
    }
}
