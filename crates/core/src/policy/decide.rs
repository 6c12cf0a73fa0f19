//! Weighs every hit by the policy, then applies the suppressions.

use jiff::civil::Date;
use rustc_hash::{FxHashMap, FxHashSet};

use super::reader::did_you_mean;
use super::suppression::{Suppression, Target};
use super::{Policy, Scope, Selector};
use crate::doc::{Node, Problem};
use crate::finding::{Change, Family, Hit, Rule, Severity};
use crate::model::{ArtifactKind, Inventory, Server};
use crate::rules::registry::SUPPRESSION_EXPIRED;
use crate::text::quoted;

impl<'d> Policy<'d> {
    /// Returns warnings about entries that had no effect.
    pub fn decide<'a>(&'a self, hits: &mut Vec<Hit<'a>>, inventory: &Inventory, today: Date) -> Vec<Problem> {
        let Some(own) = &self.artifact else { return Vec::new() };
        let (expired, current): (Vec<_>, Vec<_>) =
            self.suppressions.iter().partition(|suppression| suppression.expires.is_some_and(|last| last < today));
        for suppression in expired {
            let hit = Hit::new(&SUPPRESSION_EXPIRED, own, suppression.node.get("expires").unwrap_or(suppression.node));
            hits.push(
                hit.with_digest(crate::model::content_digest(suppression.node))
                    .with_note(format!("its reason was: {}", suppression.reason)),
            );
        }
        let mut scopes = FxHashMap::default();
        hits.retain_mut(|hit| {
            // Whoever writes a hook chooses its name, which must not bring it a server's exceptions.
            let server = Some(hit.artifact.server).filter(|_| !hit.artifact.kind.is_agent_file());
            let in_force = || server.map_or_else(|| vec![&self.global], |server| self.scopes(server));
            hit.rule.is_mandatory() || self.weigh(hit, scopes.entry(server).or_insert_with(in_force))
        });
        let allowed = inventory.settings.iter().filter(|setting| self.agent_lists.allows(setting));
        let allowed: FxHashSet<_> = allowed.map(|setting| setting.artifact.node).collect();
        for hit in hits.iter_mut().filter(|hit| *hit.rule.family() == Family::AGENT) {
            if allowed.contains(&hit.artifact.node) {
                hit.suppression = Some("the policy allows it");
            }
        }

        let mut warnings: Vec<Problem> = suppress(&current, hits).into_iter().map(warn_of_unused).collect();
        let bundles = inventory.bundles.iter().map(|bundle| bundle.artifact.name);
        let ids: FxHashSet<&str> = inventory.servers.iter().map(Server::id).chain(bundles).collect();
        for entry in self
            .servers
            .iter()
            .filter(|entry| !ids.contains(entry.key.text()) && !ids.iter().any(|id| entry.id.contains(id)))
        {
            let advice = did_you_mean(entry.key.text(), inventory.servers.iter().map(Server::id))
                .map_or(String::new(), |advice| format!("; {advice}"));
            warnings
                .push(entry.key.problem(format!("no scanned server has the id {}{advice}", quoted(entry.key.text()))));
        }
        warnings.sort_by_key(|warning| warning.position);
        warnings
    }

    /// The suppressions that match none of these hits, which [`Self::decide`] has weighed.
    pub fn unused_suppressions<'a>(&'a self, hits: &mut [Hit<'a>]) -> Vec<Node<'a>> {
        let all: Vec<_> = self.suppressions.iter().collect();
        suppress(&all, hits).into_iter().map(|suppression| suppression.node).collect()
    }

    /// Whether one of its fingerprints is not that of any hit.
    pub fn has_lapsed_suppression(&self, hits: &[Hit]) -> bool {
        let mut wanted: FxHashSet<_> = self.suppressions.iter().filter_map(Suppression::fingerprint).collect();
        !wanted.is_empty() && {
            hits.iter().for_each(|hit| _ = wanted.remove(&hit.fingerprint()));
            !wanted.is_empty()
        }
    }

    /// False if the rule is switched off.
    fn weigh(&self, hit: &mut Hit, scopes: &[&Scope]) -> bool {
        let is_removal = hit.change == Some(Change::Removed) || hit.artifact.kind == ArtifactKind::DenyRule;
        if self.is_argusgate && !is_removal {
            hit.severity = hit.rule.argusgate_severity.unwrap_or(hit.severity);
        }
        self.raise_unknown_launch(hit, scopes);
        match scopes.iter().find_map(|scope| scope.severity_of(hit.rule)) {
            Some(Some(severity)) => hit.severity = severity,
            Some(None) => return false,
            None => {}
        }
        if hit
            .rule
            .capability
            .as_ref()
            .is_some_and(|capability| scopes.iter().any(|scope| scope.accepted_capabilities.contains(capability)))
        {
            hit.suppression = Some(match *hit.rule.family() == Family::AGENT {
                true => "the policy accepts this capability",
                false => "the policy accepts this capability for the server",
            });
        }
        true
    }
}

impl Scope {
    fn severity_of(&self, rule: &Rule) -> Option<Option<Severity>> {
        let find = |is_for: &dyn Fn(&Selector) -> bool| self.severities.iter().find(|(selector, _)| is_for(selector));
        let own = find(&|selector| matches!(selector, Selector::Rule(selected) if selected.is(rule)));
        own.or_else(|| find(&|selector| matches!(selector, Selector::Family(family) if *family == rule.family())))
            .map(|entry| entry.1)
    }
}

/// Returns those that match nothing.
fn suppress<'s, 'a>(suppressions: &[&'s Suppression<'a>], hits: &mut [Hit<'a>]) -> Vec<&'s Suppression<'a>> {
    let (mut by_fingerprint, mut by_rule) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
    for (index, suppression) in suppressions.iter().enumerate() {
        match &suppression.target {
            Target::Fingerprint(fingerprint) => drop(by_fingerprint.insert(*fingerprint, index)),
            Target::Rule { rule, places } => by_rule.entry(&rule.id).or_default().push((places, index)),
        }
    }
    let mut is_used = vec![false; suppressions.len()];
    for hit in hits.iter_mut().filter(|hit| !hit.rule.is_mandatory()) {
        let own = (!by_fingerprint.is_empty()).then(|| hit.fingerprints()).into_iter().flatten();
        let exact = own.filter_map(|fingerprint| by_fingerprint.get(&fingerprint).copied());
        let standing = by_rule.get(&hit.rule.id).into_iter().flatten();
        let standing = standing.filter(|(places, _)| places.include(hit)).map(|(_, index)| *index);
        for index in standing.chain(exact).collect::<Vec<_>>() {
            is_used[index] = true;
            hit.suppression = Some(suppressions[index].reason);
        }
    }
    suppressions.iter().zip(is_used).filter(|(_, is_used)| !is_used).map(|(suppression, _)| *suppression).collect()
}

fn warn_of_unused(suppression: &Suppression) -> Problem {
    suppression.node.problem(match suppression.target {
        Target::Fingerprint(_) => {
            "this suppression matches no finding: the text that it covered has changed or is gone"
        }
        Target::Rule { .. } => "this suppression matches no finding",
    })
}
