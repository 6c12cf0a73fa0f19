//! Which server a claim or a catalog is about, and when two of them mean the same one.

use serde::{Deserialize, Serialize};

use toolvet_core::model::Registry;
use toolvet_core::model::endpoint::Endpoint;
use toolvet_core::secret::{MASK, Safe};

/// Words before a package that do no more than fetch and run it.
const RUNNER_WORDS: [&str; 14] =
    ["npx", "pnpx", "bunx", "npm", "pnpm", "yarn", "exec", "dlx", "uvx", "pipx", "run", "-y", "--yes", "--"];

#[derive(Clone, Serialize, Deserialize)]
pub struct Package {
    pub name: String,
    /// Empty where a chain's record does not say, as is `integrity`.
    pub version: String,
    pub integrity: String,
}

pub struct Identity {
    /// The package, launch line or URL as it was given, redacted.
    pub reference: String,
    pub launch_digest: Option<String>,
    pub package: Option<Package>,
}

/// What to look up.
pub struct Query {
    pub name: String,
    pub version: Option<String>,
}

/// `None` unless the text starts with `npm/`, `pypi/`, `github/` or `oci/`.
pub(super) fn package_in(text: &str) -> Option<Query> {
    let (prefix, rest) = text.split(' ').next()?.split_once('/')?;
    let prefix = prefix.to_ascii_lowercase();
    let registry = match prefix.as_str() {
        "pypi" => Registry::PyPi,
        "npm" | "github" => Registry::Npm,
        "oci" => return Some(image_in(rest)),
        _ => return None,
    };
    let divider = rest.char_indices().skip(1).find(|(_, c)| "@=".contains(*c)).map_or(rest.len(), |(at, _)| at);
    let (name, version) = rest.split_at(divider);
    let name = registry.canonical(name.split('[').next().unwrap_or(name));
    let version = Some(version.trim_start_matches(['@', '='])).filter(|version| !version.is_empty());
    Some(Query { name: format!("{prefix}/{name}"), version: version.map(Into::into) })
}

/// An image's version is its digest where that is given, and otherwise its tag.
fn image_in(text: &str) -> Query {
    let (tagged, digest) = text.split_once('@').map_or((text, None), |(tagged, digest)| (tagged, Some(digest)));
    let split = tagged.rsplit_once(':').filter(|(_, tag)| !tag.contains('/'));
    let (name, tag) = split.map_or((tagged, None), |(name, tag)| (name, Some(tag).filter(|tag| *tag != "latest")));
    Query { name: format!("oci/{}", Registry::Oci.canonical(name)), version: digest.or(tag).map(Into::into) }
}

impl Query {
    /// A package, a URL, or a launch line.
    pub fn new(text: &str) -> Self {
        let text = text.trim();
        package_in(text).unwrap_or_else(|| {
            let name = Endpoint::parse(text, true).map_or_else(|_| text.into(), |endpoint| endpoint.to_string());
            Self { name: Safe::new(name).to_string(), version: None }
        })
    }

    pub fn is_package(&self) -> bool {
        package_in(&self.name).is_some()
    }
}

impl std::fmt::Display for Query {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let version =
            self.version.as_ref().map(|version| match self.name.starts_with("oci/") && !version.contains(':') {
                true => format!(":{version}"),
                false => format!("@{version}"),
            });
        Safe::new(format!("{}{}", self.name, version.unwrap_or_default())).fmt(f)
    }
}

impl Identity {
    /// What an index files it under.
    pub fn name(&self) -> String {
        let package = self.package.as_ref().and_then(|package| package_in(&package.name));
        package.map_or_else(|| self.reference.clone(), |package| package.name)
    }

    pub fn version(&self) -> Option<&str> {
        self.package.as_ref().map(|package| package.version.as_str()).filter(|version| !version.is_empty())
    }

    pub fn query(&self) -> Query {
        Query { name: self.name(), version: self.version().map(Into::into) }
    }

    /// `npx -y notes@1.0.0 /data` and `npm/notes /data` are both the latter.
    pub fn normalised(&self) -> String {
        let name = self.name();
        let Some((prefix, _)) = name.split_once('/').filter(|_| self.package.is_some()) else { return name };
        let mut words = self.reference.split(' ').skip_while(|word| RUNNER_WORDS.contains(word));
        let names_it = |word: &str| {
            let spellings = [word.to_owned(), format!("{prefix}/{word}")];
            spellings.iter().any(|spelling| package_in(spelling).is_some_and(|package| package.name == name))
        };
        // Python's optional features, in brackets, bring in more code.
        if !words.next().is_some_and(|word| names_it(word) && !word.contains('[')) {
            return self.reference.clone();
        }
        [name.as_str()].into_iter().chain(words).collect::<Vec<_>>().join(" ")
    }

    /// Whether it runs a package and nothing else, whatever arguments that is given.
    pub(super) fn is_plain_package(&self) -> bool {
        self.package.is_some() && self.normalised().split(' ').next() == Some(&self.name())
    }

    pub(super) fn is_started_like(&self, other: &Self) -> bool {
        // What was masked or cut off could differ, and only the digest still covers it.
        let is_partial = self.package.is_none() && (self.reference.contains(MASK) || self.reference.ends_with('…'));
        let digests = self.launch_digest.as_ref().zip(other.launch_digest.as_ref()).filter(|_| is_partial);
        self.normalised() == other.normalised() && digests.is_none_or(|(ours, theirs)| ours == theirs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_runner_is_no_part_of_a_reference_but_its_options_are() {
        for (package, reference, expected) in [
            ("npm/@acme/notes", "npm/@acme/notes@^1 /data", "npm/@acme/notes /data"),
            ("npm/@acme/notes", "npx -y @acme/notes@1.0.0 /data", "npm/@acme/notes /data"),
            ("pypi/Acme_Notes", "uvx acme.notes==2.0", "pypi/acme-notes"),
            ("pypi/notes", "uvx --with other notes", "uvx --with other notes"),
            ("pypi/notes", "uvx notes[all]==2.0", "uvx notes[all]==2.0"),
            ("npm/notes", "npx --registry=x notes", "npx --registry=x notes"),
        ] {
            let package = Some(Package { name: package.into(), version: "1".into(), integrity: String::new() });
            assert_eq!(Identity { reference: reference.into(), launch_digest: None, package }.normalised(), expected);
        }
    }
}
