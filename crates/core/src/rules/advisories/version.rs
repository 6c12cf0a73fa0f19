//! Versions in their registry's order, and intervals of them.

use semver::Prerelease;

use crate::model::Registry;

/// Two versions of one registry always have the same variant.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Version {
    /// The numbers have no zeros at their end, so that `1.2` equals `1.2.0`.
    Semantic(Vec<u64>, Prerelease),
    Python(pep440_rs::Version),
}

impl Version {
    /// More lenient than Semantic Versioning, since records hold versions such as `2025.7.01` and `1.2.3.4`.
    pub fn parse(registry: Registry, text: &str) -> Option<Self> {
        if registry == Registry::PyPi {
            return text.trim().parse::<pep440_rs::Version>().ok().map(|version| Self::Python(version.without_local()));
        }
        let text = text.trim().trim_start_matches('v').split('+').next()?;
        let (numbers, suffix) =
            text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
        let numbers: Vec<u64> = numbers.split('.').map(|number| number.parse().ok()).collect::<Option<_>>()?;
        let suffix = suffix.strip_prefix('-').unwrap_or(suffix);
        let suffix = if registry == Registry::NuGet { suffix.to_ascii_lowercase() } else { suffix.into() };
        Some(Self::semantic(&numbers, Prerelease::new(&suffix).ok()?))
    }

    pub fn semantic(numbers: &[u64], prerelease: Prerelease) -> Self {
        let length = numbers.iter().rposition(|number| *number != 0).map_or(0, |last| last + 1);
        Self::Semantic(numbers[..length].into(), prerelease)
    }

    pub fn before(self) -> Edge {
        Edge::At(self, Side::Before)
    }

    pub fn after(self) -> Edge {
        Edge::At(self, Side::After)
    }

    /// Where `<2.0.0` ends: neither npm nor pip lets it take a prerelease of 2.0.0.
    pub fn before_its_prereleases(self) -> Edge {
        match self {
            Self::Semantic(numbers, prerelease) if prerelease.is_empty() => {
                Self::Semantic(numbers, Prerelease::new("0").unwrap_or_default())
            }
            Self::Python(version) if !version.any_prerelease() => Self::Python(version.with_dev(Some(0))),
            prerelease => prerelease,
        }
        .before()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Side {
    Before,
    After,
}

/// A place between versions, which saves telling inclusive bounds from exclusive ones.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Edge {
    Start,
    At(Version, Side),
    End,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Interval {
    pub from: Edge,
    pub to: Edge,
}

impl Interval {
    pub const ALL: Self = Self { from: Edge::Start, to: Edge::End };

    pub fn only(version: Version) -> Self {
        Self { from: version.clone().before(), to: version.after() }
    }

    pub fn above(from: Edge) -> Self {
        Self { from, to: Edge::End }
    }

    pub fn below(to: Edge) -> Self {
        Self { from: Edge::Start, to }
    }

    pub fn overlap(&self, other: &Self) -> Option<Self> {
        let (from, to) = ((&self.from).max(&other.from), (&self.to).min(&other.to));
        (from < to).then(|| Self { from: from.clone(), to: to.clone() })
    }
}

/// The versions that are in one interval of each list.
pub(super) fn overlaps<'i>(ones: &'i [Interval], others: &'i [Interval]) -> impl Iterator<Item = Interval> + 'i {
    ones.iter().flat_map(move |one| others.iter().filter_map(move |other| one.overlap(other)))
}
