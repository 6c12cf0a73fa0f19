//! npm packages: resolved and checked first, then unpacked with scripts off.

use std::path::Path;
use std::{env, fs};

use serde_json::{Map, Value, json};

use super::error::{EntryError, FetchError};
use super::tool::{Staging, Tool, read_json};
use super::{PackageSpec, entry};
use crate::sandbox::engine::PACKAGE;

const OPTIONS: [&str; 8] = [
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    "--no-update-notifier",
    "--global=false",
    "--package-lock=true",
    "--omit=dev",
    // To fetch from git is to run the `prepare` script, whatever else is said.
    "--git=toolvet-fetches-no-git-dependency",
];

/// The version and the integrity hash.
pub(super) fn fetch(spec: &PackageSpec, folder: &Path, staging: Staging) -> Result<(String, String), FetchError> {
    let range = |spec: &PackageSpec| (spec.name.clone(), spec.version.as_deref().unwrap_or("latest").into());
    let lock = install([spec].into_iter().chain(&spec.companions).map(range).collect(), folder, staging)?;
    let locked = &lock["packages"][format!("node_modules/{}", spec.name)];
    let text = |field: &'static str| {
        locked[field].as_str().map(str::to_owned).ok_or(FetchError::NotRecorded { tool: "npm", field })
    };
    Ok((text("version")?, text("integrity")?))
}

/// Returns the lock file.
pub(super) fn install(dependencies: Map<String, Value>, folder: &Path, staging: Staging) -> Result<Value, FetchError> {
    let manifest = json!({ "private": true, "dependencies": dependencies });
    check_dependencies(&manifest)?;
    fs::write(folder.join("package.json"), manifest.to_string()).map_err(FetchError::unwritable(folder))?;
    npm(&["install", "--package-lock-only"], folder, staging)?;
    let lock = read_json(&folder.join("package-lock.json"))?;
    for (place, package) in lock["packages"].as_object().ok_or(FetchError::OldNpm)? {
        check_dependencies(package)?;
        let is_elsewhere = package["resolved"].as_str().is_some_and(|address| !address.starts_with("http"));
        if is_elsewhere || package["link"] == true {
            return Err(FetchError::NotFromRegistry(place.trim_start_matches("node_modules/").into()));
        }
    }
    npm(&["ci"], folder, staging)?;
    Ok(lock)
}

fn check_dependencies(package: &Value) -> Result<(), FetchError> {
    let lists = ["dependencies", "optionalDependencies", "peerDependencies"].map(|key| package[key].as_object());
    let is_elsewhere = |range: &str| {
        let range = range.strip_prefix("npm:").map_or(range, |alias| alias.rsplit('@').next().unwrap_or_default());
        range.contains([':', '/', '\\']) || range.starts_with('.') || range.ends_with(".tgz")
    };
    let stray = lists.into_iter().flatten().flatten().find(|(_, range)| range.as_str().is_none_or(is_elsewhere));
    stray.map_or(Ok(()), |(name, _)| Err(FetchError::NotFromRegistry(name.clone())))
}

fn npm(arguments: &[&str], folder: &Path, staging: Staging) -> Result<(), FetchError> {
    // Newer versions refuse these before any request. As variables, they do not trouble older ones.
    let refusals =
        ["git", "remote", "file", "directory"].map(|kind| (format!("npm_config_allow_{kind}"), "none".into()));
    let mut npm = Tool::installer("npm", &refusals, folder, staging)?;
    // `npm run` and `npx` hand the project's settings down as variables.
    if env::var_os("npm_execpath").is_some() {
        let is_inherited = |name: &str| name.starts_with("npm_") && refusals.iter().all(|(own, _)| own != name);
        for (name, _) in env::vars_os().filter(|(name, _)| is_inherited(&name.to_string_lossy())) {
            npm.command.env_remove(name);
        }
    }
    npm.command.args(arguments).args(OPTIONS).arg("--prefix");
    match staging.engine {
        // Windows may allow no link in a folder that it shares.
        Some(_) => npm.command.args([PACKAGE, "--no-bin-links"]),
        None => npm.command.arg(folder),
    };
    npm.run(staging).map(drop)
}

pub(super) fn command(spec: &PackageSpec, folder: &Path) -> Result<Vec<String>, EntryError> {
    let of = |package: &PackageSpec| {
        entry::of_node_package(&folder.join("node_modules").join(&package.name), spec.command.as_deref())
    };
    of(spec).or_else(|cause| spec.companions.iter().find_map(|other| of(other).ok()).ok_or(cause))
}
