//! A call with all its parts evaluated.

use toolvet_rules::flow::CallEffect;

use super::syntax::Call;
use super::value::{Influence, Scope, Value};
use crate::flow::Taint;

pub(super) struct Evaluated<'t> {
    pub call: Call<'t>,
    pub scope: Scope,
    pub receiver: Option<Value<'t>>,
    pub callee: Value<'t>,
    pub given: Arguments<'t>,
    pub effect: Option<CallEffect>,
}

impl<'t> Evaluated<'t> {
    /// The function's own name, whatever it was imported as.
    pub fn name(&self) -> &str {
        let path = self.callee.path();
        let name = &path[path.bytes().rposition(|byte| byte == b'.').map_or(0, |dot| dot + 1)..];
        if name.is_empty() { self.call.name } else { name }
    }

    /// The receiver, unless that is a module, which is no input to its own functions.
    pub fn object(&self) -> Option<&Value<'t>> {
        self.receiver.as_ref().filter(|receiver| receiver.path.is_none() || receiver.whole != Influence::Unknown)
    }

    /// A keyword argument, or a member of an options object.
    pub fn option(&self, keys: &[&str]) -> Option<&Value<'t>> {
        self.given.keyword(keys).or_else(|| self.given.positional.iter().find_map(|value| value.part(keys)))
    }

    pub fn given_taint(&self) -> Taint {
        self.given.all().fold(Taint::default(), |all, value| all.with(&value.taint))
    }
}

/// The values that a call gives.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Arguments<'t> {
    pub positional: Vec<Value<'t>>,
    pub keywords: Vec<(&'t str, Value<'t>)>,
}

impl<'t> Arguments<'t> {
    pub fn all(&self) -> impl Iterator<Item = &Value<'t>> {
        self.positional.iter().chain(self.keywords.iter().map(|(_, value)| value))
    }

    pub fn keyword(&self, names: &[&str]) -> Option<&Value<'t>> {
        self.keywords.iter().find(|(name, _)| names.contains(name)).map(|(_, value)| value)
    }

    pub fn get(&self, index: usize, names: &[&str]) -> Option<&Value<'t>> {
        self.keyword(names).or(self.positional.get(index))
    }

    pub fn are_telling(&self) -> bool {
        self.all().any(|value| !value.taint.is_empty() || value.whole > Influence::Unknown)
    }
}
