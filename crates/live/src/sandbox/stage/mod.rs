//! Fetches a package into a cache without running any of its code.

pub(super) mod entry;
mod github;
mod npm;
mod pypi;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use super::runtime;
use crate::inspect::Resolved;
use toolvet_core::model::Digest;
use toolvet_core::text::quoted;

/// Part of the cache's path: raise it when what is staged changes.
const CACHE_VERSION: &str = "v1";
const RECORD: &str = "origin.json";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    Npm,
    PyPi,
    GitHub,
}

#[derive(Clone, Debug)]
pub struct Wanted {
    source: Source,
    pub name: String,
    /// A version, range, tag or commit.
    version: Option<String>,
    /// Python's optional features, with their brackets.
    extras: String,
    /// Which of the package's commands to run.
    pub command: Option<String>,
    /// More packages from the same registry.
    pub companions: Vec<Wanted>,
}

pub(super) struct Staged {
    pub folder: PathBuf,
    pub words: Vec<String>,
    pub variables: Vec<(String, String)>,
    pub resolved: Resolved,
}

impl Wanted {
    /// `None` unless the text starts with `npm/`, `pypi/` or `github/`.
    pub fn parse(reference: &str) -> Option<Result<Self, String>> {
        let (prefix, rest) = reference.split_once('/')?;
        let source =
            [Source::Npm, Source::PyPi, Source::GitHub].into_iter().find(|source| source.prefix() == prefix)?;
        let divider = rest.char_indices().skip(1).find(|(_, c)| "@=<>~!".contains(*c)).map_or(rest.len(), |(at, _)| at);
        let (name, version) = rest.split_at(divider);
        let (name, extras) = name.split_at(name.find('[').filter(|_| source == Source::PyPi).unwrap_or(name.len()));
        let version = version.strip_prefix('@').or(version.strip_prefix("==")).unwrap_or(version);
        let version = Some(version.to_owned()).filter(|version| !version.is_empty() && version != "latest");
        let wanted =
            Self { source, name: name.into(), version, extras: extras.into(), command: None, companions: Vec::new() };
        let expected = || format!("{} is no package: expected {}", quoted(reference), source.form());
        Some(wanted.is_plain().then_some(wanted).ok_or_else(expected))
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
        let (name, parts) = match (self.source, self.name.strip_prefix('@')) {
            (Source::Npm, Some(scoped)) => (scoped, 2),
            (Source::GitHub, _) => (self.name.as_str(), 2),
            _ => (self.name.as_str(), 1),
        };
        let in_version = if self.source == Source::GitHub { "._-/+" } else { "._-+^~<>=!*,| " };
        name.split('/').count() == parts
            && name.split('/').all(|part| is_word(part, "._-"))
            && self.version.as_deref().is_none_or(|version| is_word(version, in_version))
            && is_made_of(&self.extras, "[],._-")
    }

    fn reference(&self) -> String {
        format!("{}/{}", self.source.prefix(), self.name)
    }

    /// Where it is kept once it has resolved to `version`.
    fn place(&self, cache: &Path, version: &str, runtime: &str) -> PathBuf {
        let companions = self.companions.iter().map(|other| format!("{}@{:?}", other.name, other.version));
        let key = Digest::of(
            [self.reference(), version.into(), self.extras.clone(), runtime.into()].into_iter().chain(companions),
        );
        cache.join(format!("{}-{}", self.reference().replace(['/', '@'], "_"), &key.to_string()[..16]))
    }
}

impl Source {
    fn prefix(self) -> &'static str {
        ["npm", "pypi", "github"][self as usize]
    }

    fn form(self) -> &'static str {
        ["npm/[@SCOPE/]NAME[@VERSION]", "pypi/NAME[@VERSION]", "github/OWNER/REPOSITORY[@REVISION]"][self as usize]
    }
}

pub(super) fn fetch(wanted: &Wanted) -> Result<Staged, String> {
    let staged = || {
        // Wheels are built for one Python.
        let python = runtime::on_path("python3").filter(|_| wanted.source != Source::Npm);
        let python = python.and_then(|python| fs::canonicalize(python).ok()).unwrap_or_default();
        let (folder, resolved) = cached(wanted, &python.to_string_lossy())?;
        let (words, variables) = match wanted.source {
            Source::Npm => (npm::command(wanted, &folder)?, Vec::new()),
            Source::PyPi => pypi::command(wanted, &folder)?,
            Source::GitHub => github::command(&folder)?,
        };
        let companions = wanted.companions.iter().map(|other| (other.reference(), other.version.clone())).collect();
        Ok(Staged { folder, words, variables, resolved: Resolved { companions, ..resolved } })
    };
    staged().map_err(|cause: String| format!("{} cannot be staged: {cause}", wanted.reference()))
}

/// An exact version that was fetched before needs no network. Anything else is resolved again.
fn cached(wanted: &Wanted, runtime: &str) -> Result<(PathBuf, Resolved), String> {
    let base = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|base| base.is_absolute());
    let base = base.or_else(|| Some(env::home_dir()?.join(".cache"))).ok_or("set HOME or XDG_CACHE_HOME")?;
    let cache = base.join("toolvet/packages").join(CACHE_VERSION);
    let unwritable = |error| format!("{} cannot be written: {error}", base.display());
    let cache = fs::create_dir_all(&cache).and_then(|()| fs::canonicalize(&cache)).map_err(unwritable)?;
    let recorded = |version: &str| {
        let folder = wanted.place(&cache, version, runtime);
        let resolved = serde_json::from_slice(&fs::read(folder.join(RECORD)).ok()?).ok()?;
        Some((folder, resolved))
    };
    if let Some(found) = wanted.version.as_deref().and_then(recorded) {
        return Ok(found);
    }
    let draft = tempfile::Builder::new().prefix("draft-").tempdir_in(&cache).map_err(unwritable)?;
    let (version, integrity) = match wanted.source {
        Source::Npm => npm::fetch(wanted, draft.path()),
        Source::PyPi => pypi::fetch(wanted, draft.path()),
        Source::GitHub => github::fetch(wanted, draft.path()),
    }?;
    let resolved = Resolved { package: wanted.reference(), version, integrity, companions: Vec::new() };
    let record = serde_json::to_vec(&resolved).map_err(|error| error.to_string())?;
    fs::write(draft.path().join(RECORD), record).map_err(unwritable)?;
    // This fails if the version is there already, which is as good.
    let _ = fs::rename(draft.path(), wanted.place(&cache, &resolved.version, runtime));
    let found = recorded(&resolved.version).ok_or_else(|| format!("{} is damaged; delete it", cache.display()))?;
    if found.1.integrity == resolved.integrity {
        Ok(found)
    } else {
        Err(format!(
            "version {} has another hash than when it was fetched into {}",
            resolved.version,
            found.0.display()
        ))
    }
}

/// A package manager with the user's own settings, in a folder where no project's apply.
fn tool(name: &str, folder: &Path) -> Result<Command, String> {
    let mut command = Command::new(runtime::on_path(name).ok_or(format!("`{name}` is not on the PATH; install it"))?);
    command.current_dir(folder).stdin(Stdio::null());
    Ok(command)
}

fn output_of(command: &mut Command) -> Result<String, String> {
    let name =
        Path::new(command.get_program()).file_name().map(OsStr::to_string_lossy).unwrap_or_default().into_owned();
    let output = command.output().map_err(|error| format!("{name} does not start: {error}"))?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).trim().into());
    }
    let errors = String::from_utf8_lossy(&output.stderr);
    let is_error = |line: &&str| ["error", "fatal"].iter().any(|word| line.to_lowercase().contains(word));
    let said: Vec<&str> = errors.lines().filter(is_error).take(3).map(str::trim).collect();
    let said = if said.is_empty() { errors.trim().lines().last().unwrap_or_default().into() } else { said.join("; ") };
    Err(format!("{name} failed: {said}"))
}

fn read_json(file: &Path) -> Result<serde_json::Value, String> {
    let unreadable = |error: &dyn std::fmt::Display| format!("{} cannot be read: {error}", file.display());
    serde_json::from_slice(&fs::read(file).map_err(|error| unreadable(&error))?).map_err(|error| unreadable(&error))
}

fn not_from_registry(name: &str) -> String {
    format!("it depends on {} from git, a file or a URL, and only a registry's packages are fetched", quoted(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reference_is_a_name_and_a_version_and_nothing_else() {
        let parse = |text| Wanted::parse(text).unwrap().map(|wanted| (wanted.name, wanted.version.unwrap_or_default()));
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
