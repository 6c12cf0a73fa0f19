//! Sets of signals, and their names.

use std::collections::BTreeMap;
use std::ops::{BitOr, BitOrAssign};

use super::error::LanguageError;

/// A signal's place in the files.
pub type SignalId = usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Signals(u128);

impl Signals {
    pub const NONE: Self = Self(0);

    pub fn of(signal: SignalId) -> Self {
        Self(1 << signal)
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn has(self, signal: SignalId) -> bool {
        self.has_any(Self::of(signal))
    }

    pub fn has_any(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn shared_with(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn iter(self) -> impl Iterator<Item = SignalId> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let signal = (left != 0).then(|| left.trailing_zeros() as SignalId)?;
            left &= left - 1;
            Some(signal)
        })
    }
}

impl BitOr for Signals {
    type Output = Self;

    fn bitor(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }
}

impl BitOrAssign for Signals {
    fn bitor_assign(&mut self, others: Self) {
        self.0 |= others.0;
    }
}

impl FromIterator<SignalId> for Signals {
    fn from_iter<I: IntoIterator<Item = SignalId>>(signals: I) -> Self {
        signals.into_iter().fold(Self::NONE, |all, signal| all | Self::of(signal))
    }
}

/// What the name of each signal and group stands for.
pub struct SignalNames(BTreeMap<String, Signals>);

impl SignalNames {
    pub(super) fn new<'n>(
        signals: impl Iterator<Item = &'n String>,
        groups: &BTreeMap<String, Vec<String>>,
    ) -> Result<Self, LanguageError> {
        let mut names = Self(BTreeMap::new());
        for (signal, name) in signals.enumerate() {
            if signal == u128::BITS as usize {
                return Err(LanguageError::TooMany { what: "signals", limit: u128::BITS });
            }
            names.add(name, Signals::of(signal))?;
        }
        for (name, members) in groups {
            names.add(name, names.resolve(members)?)?;
        }
        Ok(names)
    }

    fn add(&mut self, name: &str, signals: Signals) -> Result<(), LanguageError> {
        self.0.insert(name.into(), signals).map_or(Ok(()), |_| Err(LanguageError::RepeatedName(name.into())))
    }

    pub fn resolve(&self, names: &[String]) -> Result<Signals, LanguageError> {
        names.iter().try_fold(Signals::NONE, |all, name| {
            Ok(all | *self.0.get(name).ok_or_else(|| LanguageError::UnknownSignal(name.clone()))?)
        })
    }
}
