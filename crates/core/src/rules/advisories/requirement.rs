//! The versions that a launch allows: a pin, an npm range or a PEP 440 specifier.
//!
//! The libraries parse each comparison. They can only test one version against it, and here its bounds are needed.

use pep440_rs::{Operator, VersionSpecifier, VersionSpecifiers};
use semver::{Comparator, Op, Prerelease};

use super::version::{Edge, Interval, Version, overlaps};
use crate::model::Registry;

/// No real range is longer, and the work grows with the square of its length.
const MAX_RANGE_LEN: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RequirementKind {
    Exact,
    Latest,
    Range,
    /// A tag such as `next`, a variable, or text that cannot be parsed. It could be any version.
    Unknown,
}

pub(super) struct Requirement<'t> {
    pub kind: RequirementKind,
    pub text: &'t str,
    pub allowed: Vec<Interval>,
}

impl<'t> Requirement<'t> {
    pub fn new(registry: Registry, written: Option<&'t str>, is_pinned: bool) -> Self {
        let text = written.unwrap_or_default().trim();
        // A Python requirement may end in an environment marker.
        let bare = text.split(';').next().unwrap_or_default().trim();
        let parsed = if matches!(bare, "" | "*" | "x" | "latest") {
            Some((RequirementKind::Latest, vec![Interval::ALL]))
        } else if is_pinned {
            Version::parse(registry, bare).map(|version| (RequirementKind::Exact, vec![Interval::only(version)]))
        } else if bare.len() > MAX_RANGE_LEN {
            None
        } else {
            let allowed = if registry == Registry::PyPi { python_range(bare) } else { npm_range(bare) };
            allowed.map(|allowed| (RequirementKind::Range, allowed))
        };
        let (kind, allowed) = parsed.unwrap_or((RequirementKind::Unknown, vec![Interval::ALL]));
        Self { kind, text, allowed }
    }

    pub fn allows_any_above(&self, edge: &Edge) -> bool {
        self.allowed.iter().any(|interval| interval.to > *edge)
    }

    pub fn has_upper_bound(&self) -> bool {
        self.allowed.iter().all(|interval| interval.to != Edge::End)
    }
}

fn npm_range(text: &str) -> Option<Vec<Interval>> {
    let mut allowed = Vec::new();
    for alternative in text.split("||") {
        let mut common = Some(Interval::ALL);
        for comparison in npm_comparisons(alternative) {
            let interval = npm_interval(&comparison)?;
            common = common.and_then(|common| common.overlap(&interval));
        }
        allowed.extend(common);
    }
    Some(allowed)
}

/// Each with its operator, since a bare version means `=` to npm and `^` to the library.
fn npm_comparisons(alternative: &str) -> Vec<String> {
    let words: Vec<&str> = alternative.split_whitespace().collect();
    let words = match words[..] {
        [from, "-", to] => vec![">=", from, "<=", to],
        _ => words,
    };
    let (mut comparisons, mut operator) = (Vec::new(), String::new());
    for word in words {
        let version = word.trim_start_matches(['<', '>', '=', '~', '^']);
        operator.push_str(&word[..word.len() - version.len()]);
        let version = version.trim_start_matches('v');
        if version.is_empty() {
            continue;
        }
        let operator = std::mem::take(&mut operator).replace("~>", "~");
        if !version.starts_with(['*', 'x', 'X']) {
            comparisons.push(format!("{}{version}", if operator.is_empty() { "=" } else { &operator }));
        }
    }
    comparisons
}

fn npm_interval(comparison: &str) -> Option<Interval> {
    let Comparator { op, major, minor, patch, pre } = comparison.parse().ok()?;
    let given: Vec<u64> = [Some(major), minor, patch].into_iter().flatten().collect();
    let version = Version::semantic(&given, pre);
    let end_of_series =
        |length: usize| Version::semantic(&next_series(&given[..length]), Prerelease::EMPTY).before_its_prereleases();
    let from = version.clone().before();
    // `1.2` stands for every 1.2.x.
    let to = if patch.is_some() { version.clone().after() } else { end_of_series(given.len()) };
    Some(match op {
        Op::Exact | Op::Wildcard => Interval { from, to },
        Op::Greater if patch.is_none() => {
            Interval::above(Version::semantic(&next_series(&given), Prerelease::EMPTY).before())
        }
        Op::Greater => Interval::above(to),
        Op::GreaterEq => Interval::above(from),
        Op::Less => Interval::below(version.before_its_prereleases()),
        Op::LessEq => Interval::below(to),
        Op::Tilde => Interval { from, to: end_of_series(given.len().min(2)) },
        Op::Caret => {
            let kept = given.iter().position(|number| *number != 0).map_or(given.len(), |first| first + 1);
            Interval { from, to: end_of_series(kept) }
        }
        _ => return None,
    })
}

fn python_range(text: &str) -> Option<Vec<Interval>> {
    let text = text.trim_matches(['(', ')']);
    // The launch's reader takes the `==` off `==1.*`.
    let operator = if text.starts_with(|c: char| c.is_ascii_digit()) { "==" } else { "" };
    let specifiers: VersionSpecifiers = format!("{operator}{text}").parse().ok()?;
    let narrow = |allowed: Vec<Interval>, specifier| overlaps(&allowed, &python_intervals(specifier)).collect();
    Some(specifiers.iter().fold(vec![Interval::ALL], narrow))
}

fn python_intervals(specifier: &VersionSpecifier) -> Vec<Interval> {
    let (written, release) = (specifier.version(), specifier.version().release());
    let version = Version::Python(written.clone().without_local());
    let end_of_series = |prefix: &[u64]| {
        Version::Python(pep440_rs::Version::new(next_series(prefix)).with_epoch(written.epoch()))
            .before_its_prereleases()
    };
    let series = || Interval { from: version.clone().before_its_prereleases(), to: end_of_series(release) };
    let outside = |inner: Interval| vec![Interval::below(inner.from), Interval::above(inner.to)];
    match specifier.operator() {
        Operator::Equal | Operator::ExactEqual => vec![Interval::only(version)],
        Operator::NotEqual => outside(Interval::only(version)),
        Operator::EqualStar => vec![series()],
        Operator::NotEqualStar => outside(series()),
        Operator::TildeEqual => {
            vec![Interval { from: version.before(), to: end_of_series(&release[..(release.len() - 1).max(1)]) }]
        }
        Operator::LessThan => vec![Interval::below(version.before_its_prereleases())],
        Operator::LessThanEqual => vec![Interval::below(version.after())],
        Operator::GreaterThan => vec![Interval::above(version.after())],
        Operator::GreaterThanEqual => vec![Interval::above(version.before())],
    }
}

/// 1.3 for 1.2.
fn next_series(prefix: &[u64]) -> Vec<u64> {
    let mut next = prefix.to_vec();
    if let Some(last) = next.last_mut() {
        *last = last.saturating_add(1);
    }
    next
}
