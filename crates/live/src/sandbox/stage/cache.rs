//! The cache of fetched packages, one folder for each version.

use std::fs;
use std::path::{Path, PathBuf};

use tracing::debug;

use super::error::{FetchError, StageError};
use super::spec::{Ecosystem, PackageSpec};
use super::tool::Staging;
use super::{dependencies, github, npm, pypi};
use crate::inspect::Resolved;
use crate::sandbox::engine::{NODE_IMAGE, PYTHON_IMAGE};
use crate::sandbox::runtime;
use toolvet_core::model::Digest;

/// Part of the cache's path: raise it when what is staged changes.
const CACHE_VERSION: &str = "v1";
const RECORD: &str = "origin.json";

pub struct Staged {
    pub folder: PathBuf,
    pub words: Vec<String>,
    pub variables: Vec<(String, String)>,
    pub resolved: Resolved,
}

pub fn fetch(spec: &PackageSpec, staging: Staging) -> Result<Staged, StageError> {
    let staged = || {
        // Wheels are built for one Python.
        let python = runtime::on_path("python3").filter(|_| spec.ecosystem != Ecosystem::Npm);
        let python = python.and_then(|python| fs::canonicalize(python).ok()).unwrap_or_default();
        let runtime = if staging.engine.is_some() {
            format!("{NODE_IMAGE} {PYTHON_IMAGE}").into()
        } else {
            python.to_string_lossy()
        };
        let (folder, resolved) = cached(spec, &runtime, staging)?;
        let (words, variables) = match spec.ecosystem {
            Ecosystem::Npm => (npm::command(spec, &folder)?, Vec::new()),
            Ecosystem::PyPi => pypi::command(spec, &folder)?,
            Ecosystem::GitHub => github::command(&folder)?,
        };
        let companions = spec.companions.iter().map(|other| (other.reference(), other.version.clone())).collect();
        let dependencies = dependencies::list(&folder, (&resolved.package, &resolved.version))?;
        debug!(count = dependencies.len(), "listed the dependencies");
        Ok(Staged { folder, words, variables, resolved: Resolved { companions, dependencies, ..resolved } })
    };
    staged().map_err(|source| StageError { package: spec.reference(), source })
}

/// The cache's folder, which is made if it is not there.
pub(super) fn folder() -> Result<PathBuf, FetchError> {
    let base = toolvet_fs::user_cache().ok_or(FetchError::NoCacheFolder)?;
    let cache = base.join("toolvet/packages").join(CACHE_VERSION);
    fs::create_dir_all(&cache).and_then(|()| fs::canonicalize(&cache)).map_err(FetchError::unwritable(&base))
}

/// An exact version that was fetched before needs no network. Anything else is resolved again.
fn cached(spec: &PackageSpec, runtime: &str, staging: Staging) -> Result<(PathBuf, Resolved), FetchError> {
    let cache = folder()?;
    let unwritable = FetchError::unwritable(&cache);
    let recorded = |version: &str| {
        let folder = place(spec, &cache, version, runtime);
        let resolved = serde_json::from_slice(&fs::read(folder.join(RECORD)).ok()?).ok()?;
        Some((folder, resolved))
    };
    if let Some(found) = spec.version.as_deref().and_then(recorded) {
        debug!(package = spec.reference(), folder = %found.0.display(), "found the package in the cache");
        return Ok(found);
    }
    let draft = tempfile::Builder::new().prefix("draft-").tempdir_in(&cache).map_err(unwritable)?;
    let (version, integrity) = match spec.ecosystem {
        Ecosystem::Npm => npm::fetch(spec, draft.path(), staging),
        Ecosystem::PyPi => pypi::fetch(spec, draft.path(), staging),
        Ecosystem::GitHub => github::fetch(spec, draft.path(), staging),
    }?;
    let resolved =
        Resolved { package: spec.reference(), version, integrity, companions: Vec::new(), dependencies: Vec::new() };
    debug!(package = resolved.package, version = resolved.version, "fetched the package");
    let record = serde_json::to_vec(&resolved).map_err(|error| unwritable(error.into()))?;
    fs::write(draft.path().join(RECORD), record).map_err(unwritable)?;
    // This fails if the version is there already, which is as good.
    let _ = fs::rename(draft.path(), place(spec, &cache, &resolved.version, runtime));
    let found = recorded(&resolved.version).ok_or_else(|| FetchError::DamagedCache(cache.clone()))?;
    if found.1.integrity == resolved.integrity {
        Ok(found)
    } else {
        Err(FetchError::ChangedHash { version: resolved.version, folder: found.0 })
    }
}

/// Where a package is kept once it has resolved to `version`.
fn place(spec: &PackageSpec, cache: &Path, version: &str, runtime: &str) -> PathBuf {
    let companions = spec.companions.iter().map(|other| format!("{}@{:?}", other.name, other.version));
    let key = Digest::of(
        [spec.reference(), version.into(), spec.extras.clone(), runtime.into()]
            .into_iter()
            .chain(companions)
            .chain(spec.is_dated.then(|| "dated".into())),
    );
    cache.join(format!("{}-{}", spec.reference().replace(['/', '@'], "_"), &key.to_string()[..16]))
}
