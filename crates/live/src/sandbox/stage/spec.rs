//! A package to fetch, as in `npm/notes@1.2`.

use toolvet_core::text::quoted;

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{} is not a package: expected {expected}", quoted(.written))]
pub struct InvalidPackage {
    pub(super) written: String,
    pub(super) expected: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ecosystem {
    Npm,
    PyPi,
    GitHub,
}

#[derive(Clone, Debug)]
pub struct PackageSpec {
    pub(super) ecosystem: Ecosystem,
    pub name: String,
    /// A version, range, tag or commit.
    pub(super) version: Option<String>,
    /// Python's optional features, with their brackets.
    pub(super) extras: String,
    /// Which of the package's commands to run.
    pub command: Option<String>,
    /// More packages from the same registry.
    pub companions: Vec<PackageSpec>,
    /// Whether its dependencies are those of the day of its release.
    pub(super) is_dated: bool,
}

impl PackageSpec {
    /// `None` unless the text starts with `npm/`, `pypi/` or `github/`.
    pub fn parse(reference: &str) -> Option<Result<Self, InvalidPackage>> {
        let (prefix, rest) = reference.split_once('/')?;
        let ecosystem = [Ecosystem::Npm, Ecosystem::PyPi, Ecosystem::GitHub]
            .into_iter()
            .find(|ecosystem| ecosystem.prefix() == prefix)?;
        let divider = rest.char_indices().skip(1).find(|(_, c)| "@=<>~!".contains(*c)).map_or(rest.len(), |(at, _)| at);
        let (name, version) = rest.split_at(divider);
        let (name, extras) =
            name.split_at(name.find('[').filter(|_| ecosystem == Ecosystem::PyPi).unwrap_or(name.len()));
        let version = version.strip_prefix('@').or(version.strip_prefix("==")).unwrap_or(version);
        let version = Some(version.to_owned()).filter(|version| !version.is_empty() && version != "latest");
        let spec = Self {
            ecosystem,
            name: name.into(),
            version,
            extras: extras.into(),
            command: None,
            companions: Vec::new(),
            is_dated: false,
        };
        let expected = || InvalidPackage { written: reference.into(), expected: ecosystem.form() };
        Some(spec.is_plain().then_some(spec).ok_or_else(expected))
    }

    /// Nothing that a package manager could take for an option, a path or an address.
    fn is_plain(&self) -> bool {
        let is_made_of =
            |text: &str, others: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || others.contains(c));
        let is_archive = |text: &str| {
            [".tgz", ".tar", ".gz", ".whl", ".zip", ".bz2", ".xz"].iter().any(|ending| text.ends_with(ending))
        };
        let is_word = |text: &str, others: &str| {
            !text.is_empty() && !text.starts_with(['.', '-']) && is_made_of(text, others) && !is_archive(text)
        };
        let (name, parts) = match (self.ecosystem, self.name.strip_prefix('@')) {
            (Ecosystem::Npm, Some(scoped)) => (scoped, 2),
            (Ecosystem::GitHub, _) => (self.name.as_str(), 2),
            _ => (self.name.as_str(), 1),
        };
        let in_version = if self.ecosystem == Ecosystem::GitHub { "._-/+" } else { "._-+^~<>=!*,| " };
        name.split('/').count() == parts
            && name.split('/').all(|part| is_word(part, "._-"))
            && self.version.as_deref().is_none_or(|version| is_word(version, in_version))
            && is_made_of(&self.extras, "[],._-")
    }

    /// The release `version` with the dependencies of its own time. `None` unless that is something new to try.
    pub fn dated(&self, version: &str) -> Option<Self> {
        self.can_be_dated().then(|| Self { version: Some(version.into()), is_dated: true, ..self.clone() })
    }

    pub fn can_be_dated(&self) -> bool {
        self.ecosystem == Ecosystem::PyPi && !self.is_dated
    }

    pub(in crate::sandbox) fn is_npm(&self) -> bool {
        self.ecosystem == Ecosystem::Npm
    }

    pub(in crate::sandbox) fn is_repository(&self) -> bool {
        self.ecosystem == Ecosystem::GitHub
    }

    pub(super) fn reference(&self) -> String {
        format!("{}/{}", self.ecosystem.prefix(), self.name)
    }
}

impl Ecosystem {
    fn prefix(self) -> &'static str {
        ["npm", "pypi", "github"][self as usize]
    }

    fn form(self) -> &'static str {
        ["npm/[@SCOPE/]NAME[@VERSION]", "pypi/NAME[@VERSION]", "github/OWNER/REPOSITORY[@REVISION]"][self as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reference_is_a_name_and_a_version_and_nothing_else() {
        let parse = |text| PackageSpec::parse(text).unwrap().map(|spec| (spec.name, spec.version.unwrap_or_default()));
        for (text, name, version) in [
            ("npm/@acme/notes@^1.2", "@acme/notes", "^1.2"),
            ("pypi/notes[all]==2.0", "notes", "2.0"),
            ("pypi/notes>=2", "notes", ">=2"),
            ("github/acme/notes@release/1", "acme/notes", "release/1"),
        ] {
            assert_eq!(parse(text), Ok((name.into(), version.into())));
        }
        for text in [
            "npm/",
            "npm/--global",
            "npm/acme/notes",
            "npm/notes@file:..",
            "npm/notes@..",
            "npm/notes@acme/notes",
            "pypi/notes.whl",
            "pypi/notes@https://files.test/a",
            "github/acme/..",
            "github/acme/notes@--upload-pack=x",
        ] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
