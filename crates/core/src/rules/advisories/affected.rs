//! The versions of one package that a record covers, and whether a requirement can resolve to one.

use super::requirement::{Requirement, RequirementKind};
use super::version::{Edge, Interval, Version, overlaps};
use crate::doc::Node;
use crate::model::Registry;

#[derive(Default)]
pub(super) struct AffectedVersions {
    intervals: Vec<Interval>,
    /// Where a `fixed` or a `limit` says that unaffected versions begin. A fix has its version as written.
    ends: Vec<(Edge, Option<String>)>,
    /// Listed versions that have no place in the registry's order, and so match only as text.
    unordered: Vec<String>,
    /// Whether a range has no end, not even one that could not be read.
    is_never_fixed: bool,
    /// Whether a range says anything of the versions that are not listed.
    pub has_ranges: bool,
    /// Whether a range was widened because one of its bounds could not be read.
    pub is_widened: bool,
}

/// How a requirement meets the affected versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exposure {
    /// The newest known version that it allows is affected.
    Affected,
    /// It allows affected versions, and also newer ones that are known not to be.
    AllowsFix,
    /// It takes the latest release, and the record does not say that any release is fixed.
    NoKnownFix,
    /// The record names no version that can be compared.
    Unstated,
}

enum Event<'d> {
    Introduced,
    Fixed(&'d str),
    LastAffected,
}

impl AffectedVersions {
    /// Adds an entry of a record's `affected`.
    pub fn add(&mut self, registry: Registry, entry: Node) {
        for listed in entry.all(&["versions"]).flat_map(Node::items).map(Node::text) {
            match Version::parse(registry, listed) {
                Some(version) => self.intervals.push(Interval::only(version)),
                None => self.unordered.push(listed.into()),
            }
        }
        let is_of_commits = |range: &Node| range.get("type").is_some_and(|kind| kind.text() == "GIT");
        for range in entry.all(&["ranges"]).flat_map(Node::items).filter(|range| !is_of_commits(range)) {
            self.add_range(registry, range);
        }
    }

    fn add_range(&mut self, registry: Registry, range: Node) {
        let (mut events, mut limit, mut has_unread_fix) = (Vec::new(), None, false);
        for (kind, bound) in range.all(&["events"]).flat_map(Node::items).flat_map(Node::members) {
            match (kind.text(), bound.text(), Version::parse(registry, bound.text())) {
                ("introduced", "0", _) => events.push((Edge::Start, Event::Introduced)),
                ("introduced", _, Some(version)) => events.push((version.before(), Event::Introduced)),
                ("fixed", text, Some(version)) => events.push((version.before(), Event::Fixed(text))),
                ("last_affected", _, Some(version)) => events.push((version.after(), Event::LastAffected)),
                // A version counts if it is below any one limit, and `*` is above them all.
                ("limit", _, version) => limit = limit.max(Some(version.map_or(Edge::End, Version::before))),
                ("introduced", _, None) => {
                    events.push((Edge::Start, Event::Introduced));
                    self.is_widened = true;
                }
                ("fixed", _, None) => (self.is_widened, has_unread_fix) = (true, true),
                ("last_affected", _, None) => self.is_widened = true,
                _ => {}
            }
        }
        // Events come in any order. The sort is stable, so those at one version keep theirs.
        events.sort_by(|one, other| one.0.cmp(&other.0));
        let within_limit = Interval::below(limit.clone().unwrap_or(Edge::End));
        let mut start = None;
        for (edge, event) in events {
            match event {
                Event::Introduced => {
                    start.get_or_insert(edge);
                    self.has_ranges = true;
                    continue;
                }
                Event::Fixed(text) => self.ends.push((edge.clone(), Some(text.into()))),
                Event::LastAffected => {}
            }
            self.intervals.extend(start.take().and_then(|from| Interval { from, to: edge }.overlap(&within_limit)));
        }
        self.is_never_fixed |= start.is_some() && within_limit.to == Edge::End && !has_unread_fix;
        self.intervals.extend(start.and_then(|from| Interval::above(from).overlap(&within_limit)));
        self.ends.extend(limit.filter(|limit| *limit != Edge::End).map(|limit| (limit, None)));
    }

    /// `None` if it allows no affected version. Otherwise also the first fix above all that it allows.
    pub fn exposure(&self, requirement: &Requirement) -> Option<(Exposure, Option<&str>)> {
        if self.unordered.iter().any(|listed| listed == requirement.text) {
            return Some((Exposure::Affected, None));
        }
        if self.intervals.is_empty() && !self.has_ranges {
            let is_another_version = requirement.kind == RequirementKind::Exact && !self.unordered.is_empty();
            return (!is_another_version).then_some((Exposure::Unstated, None));
        }
        let top = overlaps(&self.intervals, &requirement.allowed).map(|overlap| overlap.to).max()?;
        let ends_above = || self.ends.iter().filter(|(edge, _)| *edge >= top);
        // Package managers take the newest version that a range allows, and a fixed version exists.
        let allows_fix = match top {
            Edge::End => !self.is_never_fixed,
            _ => ends_above().any(|(edge, _)| requirement.allows_any_above(edge)),
        };
        let exposure = if allows_fix {
            Exposure::AllowsFix
        } else if top == Edge::End || requirement.has_upper_bound() {
            Exposure::Affected
        } else {
            Exposure::NoKnownFix
        };
        let fix = ends_above().filter_map(|(edge, text)| Some((edge, text.as_deref()?))).min();
        Some((exposure, fix.map(|(_, text)| text)))
    }
}
