//! What a policy denies of a server that is running.

use jiff::civil::Date;

use super::Policy;
use crate::finding::Hit;
use crate::model::{Artifact, ArtifactKind, Inventory};
use crate::rules::VariantReader;
use crate::rules::registry::*;

impl Policy<'_> {
    /// The id of the rule by which the policy's lists forbid starting a server of `inventory`.
    pub fn denies_launch(&self, inventory: &Inventory, today: Date) -> Option<String> {
        let rules =
            [&SERVER_DENIED, &SERVER_UNLISTED, &PACKAGE_DENIED, &PACKAGE_UNLISTED, &HOST_DENIED, &HOST_UNLISTED];
        let mut hits = self.check(inventory);
        hits.retain(|hit| rules.iter().any(|rule| hit.rule.is(rule)));
        self.in_force(hits, today).first().map(|hit| hit.rule.id.to_string())
    }

    /// The id of the rule by which it forbids a tool, prompt or resource.
    ///
    /// A list of names always counts. A keyword or a path in a text counts if it would fail a scan.
    pub fn denies_offer(&self, offer: &Artifact, today: Date) -> Option<String> {
        self.artifact.as_ref()?;
        let listed = self.check_artifacts(std::slice::from_ref(offer), &self.scopes(offer.server));
        let in_text = self.in_force(self.check_text(offer, &mut VariantReader::default()), today);
        let failing = in_text.iter().filter(|hit| self.threshold.is_reached_by(hit.severity));
        self.in_force(listed, today).iter().chain(failing).next().map(|hit| hit.rule.id.to_string())
    }

    /// Without those that are switched off or suppressed.
    fn in_force<'a>(&'a self, mut hits: Vec<Hit<'a>>, today: Date) -> Vec<Hit<'a>> {
        if !hits.is_empty() {
            self.decide(&mut hits, &Inventory::default(), today);
        }
        hits.retain(|hit| hit.suppression.is_none() && hit.artifact.kind != ArtifactKind::Policy);
        hits
    }
}
