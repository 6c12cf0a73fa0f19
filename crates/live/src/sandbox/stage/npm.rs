//! npm packages: resolved and checked first, then unpacked with scripts off.

use std::path::Path;
use std::{env, fs};

use serde_json::{Map, Value, json};

use super::{Wanted, entry, not_from_registry, output_of, read_json, tool};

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
pub fn fetch(wanted: &Wanted, folder: &Path) -> Result<(String, String), String> {
    let range = |wanted: &Wanted| (wanted.name.clone(), wanted.version.as_deref().unwrap_or("latest").into());
    let lock = install([wanted].into_iter().chain(&wanted.companions).map(range).collect(), folder)?;
    let locked = &lock["packages"][format!("node_modules/{}", wanted.name)];
    let text = |key: &str| locked[key].as_str().map(str::to_owned).ok_or(format!("npm recorded no {key}"));
    Ok((text("version")?, text("integrity")?))
}

/// Returns the lock file.
pub fn install(dependencies: Map<String, Value>, folder: &Path) -> Result<Value, String> {
    let manifest = json!({ "private": true, "dependencies": dependencies });
    check_dependencies(&manifest)?;
    fs::write(folder.join("package.json"), manifest.to_string()).map_err(|error| error.to_string())?;
    npm(&["install", "--package-lock-only"], folder)?;
    let lock = read_json(&folder.join("package-lock.json"))?;
    for (place, package) in lock["packages"].as_object().ok_or("npm is too old; install version 7 or later")? {
        check_dependencies(package)?;
        let is_elsewhere = package["resolved"].as_str().is_some_and(|address| !address.starts_with("http"));
        if is_elsewhere || package["link"] == true {
            return Err(not_from_registry(place.trim_start_matches("node_modules/")));
        }
    }
    npm(&["ci"], folder)?;
    Ok(lock)
}

fn check_dependencies(package: &Value) -> Result<(), String> {
    let lists = ["dependencies", "optionalDependencies", "peerDependencies"].map(|key| package[key].as_object());
    let is_elsewhere = |range: &str| {
        let range = range.strip_prefix("npm:").map_or(range, |alias| alias.rsplit('@').next().unwrap_or_default());
        range.contains([':', '/', '\\']) || range.starts_with('.') || range.ends_with(".tgz")
    };
    let stray = lists.into_iter().flatten().flatten().find(|(_, range)| range.as_str().is_none_or(is_elsewhere));
    stray.map_or(Ok(()), |(name, _)| Err(not_from_registry(name)))
}

fn npm(arguments: &[&str], folder: &Path) -> Result<(), String> {
    let mut npm = tool("npm", folder)?;
    // `npm run` and `npx` hand the project's settings down as variables.
    if env::var_os("npm_execpath").is_some() {
        for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("npm_")) {
            npm.env_remove(name);
        }
    }
    // Newer versions refuse these before any request. As variables, they do not trouble older ones.
    npm.envs(["git", "remote", "file", "directory"].map(|kind| (format!("npm_config_allow_{kind}"), "none")));
    output_of(npm.args(arguments).args(OPTIONS).arg("--prefix").arg(folder)).map(drop)
}

pub fn command(wanted: &Wanted, folder: &Path) -> Result<Vec<String>, String> {
    let of = |package: &Wanted| {
        entry::of_node_package(&folder.join("node_modules").join(&package.name), wanted.command.as_deref())
    };
    of(wanted).or_else(|cause| wanted.companions.iter().find_map(|other| of(other).ok()).ok_or(cause))
}
