//! A rule's verdicts, with the names of their signals looked up.

use super::error::LanguageError;
use super::signals::{SignalId, SignalNames, Signals};
use crate::rule::{Rule, Verdict};
use crate::severity::Severity;

/// See [`Verdict`] for the fields.
#[derive(Clone)]
pub struct CompiledVerdict {
    pub severity: Severity,
    pub signal: SignalId,
    pub nearby: Vec<Signals>,
    pub anywhere: Vec<Signals>,
}

impl CompiledVerdict {
    /// Refuses a verdict that can never decide anything.
    pub fn all_of(rule: &Rule, names: &SignalNames) -> Result<Vec<Self>, LanguageError> {
        if !rule.verdicts.is_empty() && !rule.roles.iter().any(|role| role.is_prose()) {
            return Err(LanguageError::VerdictsWithoutProse);
        }
        let verdicts: Vec<Self> = rule.verdicts.iter().map(|it| Self::new(it, names)).collect::<Result<_, _>>()?;
        for (dead, verdict) in verdicts.iter().enumerate() {
            if let Some(other) = (0..verdicts.len()).find(|other| *other != dead && verdicts[*other].shadows(verdict)) {
                return Err(LanguageError::ShadowedVerdict { dead: dead + 1, other: other + 1 });
            }
        }
        Ok(verdicts)
    }

    /// Whether it holds for its signal, with those of the sentences around it and those of the whole artifact.
    pub fn holds(&self, nearby: Signals, anywhere: Signals) -> bool {
        self.nearby.iter().all(|list| nearby.has_any(*list)) && self.anywhere.iter().all(|list| anywhere.has_any(*list))
    }

    fn new(verdict: &Verdict, names: &SignalNames) -> Result<Self, LanguageError> {
        let lists = |written: &[Vec<String>]| -> Result<Vec<Signals>, LanguageError> {
            if written.iter().any(Vec::is_empty) {
                return Err(LanguageError::EmptyList(verdict.signal.clone()));
            }
            written.iter().map(|list| names.resolve(list)).collect()
        };
        let named: Vec<SignalId> = names.resolve(std::slice::from_ref(&verdict.signal))?.iter().collect();
        let [signal] = named[..] else { return Err(LanguageError::GroupAsSignal(verdict.signal.clone())) };
        let (nearby, anywhere) = (lists(&verdict.nearby)?, lists(&verdict.anywhere)?);
        Ok(Self { severity: verdict.severity, signal, nearby, anywhere })
    }

    fn shadows(&self, other: &Self) -> bool {
        // A list is met whenever a part of it is, and a verdict's own signal is always nearby.
        let is_met = |list: &Signals, by: &[Signals]| {
            list.has(other.signal) || by.iter().any(|part| part.without(*list).is_empty())
        };
        self.signal == other.signal
            && self.severity >= other.severity
            && self.nearby.iter().all(|list| is_met(list, &other.nearby))
            && self.anywhere.iter().all(|list| is_met(list, &other.nearby) || is_met(list, &other.anywhere))
    }
}
