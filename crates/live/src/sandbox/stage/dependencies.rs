//! Which packages a staged folder holds, so that they can be checked against advisories.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::error::{FetchError, ManifestError};
use super::pypi::SITE;
use super::tool::read_json;
use toolvet_core::model::Registry;

/// Each as in `npm/zod@3.25.0`, sorted. `own` is the name and the version of the package that was asked for.
pub(super) fn list(folder: &Path, own: (&str, &str)) -> Result<Vec<String>, FetchError> {
    let mut packages = BTreeSet::new();
    for (registry, installed) in [(Registry::Npm, of_npm(folder)?), (Registry::PyPi, of_pip(&folder.join(SITE))?)] {
        let own_name = own.0.strip_prefix(&format!("{}/", registry.name())).map(|name| registry.canonical(name));
        for (name, version) in installed {
            if own_name != Some(registry.canonical(&name)) || version != own.1 {
                packages.insert(format!("{}/{name}@{version}", registry.name()));
            }
        }
    }
    Ok(packages.into_iter().collect())
}

/// From the lock file, which also has the optional packages for other platforms.
fn of_npm(folder: &Path) -> Result<Vec<(String, String)>, FetchError> {
    if !folder.join("package.json").exists() {
        return Ok(Vec::new());
    }
    let lock = read_json(&folder.join("package-lock.json"))?;
    let mut packages = Vec::new();
    for (place, package) in lock["packages"].as_object().ok_or(FetchError::OldNpm)? {
        let Some((_, folder_name)) = place.rsplit_once("node_modules/") else { continue };
        // An alias is installed under another name than its own.
        let name = package["name"].as_str().unwrap_or(folder_name);
        match package["version"].as_str() {
            Some(version) => packages.push((name.into(), version.into())),
            // npm leaves such an entry for an optional package that it could not find.
            None if !folder.join(place).exists() => {}
            None => return Err(FetchError::UnknownVersion(name.into())),
        }
    }
    Ok(packages)
}

/// pip refuses a wheel whose metadata gives another name or version than its index does.
fn of_pip(site: &Path) -> Result<Vec<(String, String)>, FetchError> {
    if !site.exists() {
        return Ok(Vec::new());
    }
    let unreadable = |file: &Path, source| ManifestError::Unreadable { file: file.into(), source };
    let mut packages = Vec::new();
    for entry in fs::read_dir(site).map_err(|source| unreadable(site, source))? {
        let folder = entry.map_err(|source| unreadable(site, source))?.path();
        if folder.extension().is_some_and(|ending| ending == "dist-info") {
            let file = folder.join("METADATA");
            let bytes = fs::read(&file).map_err(|source| unreadable(&file, source))?;
            let metadata = String::from_utf8_lossy(&bytes);
            let header = |wanted: &str| {
                let mut headers =
                    metadata.lines().take_while(|line| !line.is_empty()).filter_map(|line| line.split_once(':'));
                headers.find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value.trim().to_owned())
            };
            let unknown =
                || FetchError::UnknownVersion(folder.file_stem().unwrap_or_default().to_string_lossy().into());
            packages.push(header("Name").zip(header("Version")).ok_or_else(unknown)?);
        }
    }
    Ok(packages)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn aliases_scopes_and_nested_copies_count_under_their_own_names() {
        let folder = tempfile::tempdir().unwrap();
        let packages = json!({
            "": { "dependencies": { "notes": "2.0.0" } },
            "node_modules/notes": { "version": "2.0.0" },
            "node_modules/colours": { "name": "paint", "version": "1.1.0" },
            "node_modules/@acme/log": { "version": "3.0.0" },
            "node_modules/@acme/log/node_modules/notes": { "version": "1.0.0" },
            "node_modules/absent": { "optional": true },
        });
        fs::write(folder.path().join("package.json"), "{}").unwrap();
        assert!(list(folder.path(), ("npm/notes", "2.0.0")).is_err(), "no lock file is not no dependencies");
        fs::write(folder.path().join("package-lock.json"), json!({ "packages": packages }).to_string()).unwrap();
        let listed = list(folder.path(), ("npm/notes", "2.0.0")).unwrap();
        assert_eq!(listed, ["npm/@acme/log@3.0.0", "npm/notes@1.0.0", "npm/paint@1.1.0"]);
    }
}
