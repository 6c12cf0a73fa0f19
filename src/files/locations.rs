//! Where clients keep configs outside a project, on Linux, macOS and Windows alike.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use crate::load::clients::segment_matches;

/// The existing paths that a location from the client table stands for.
pub(super) fn existing(location: &str) -> Vec<PathBuf> {
    let (bases, rest) = bases(location, |name| std::env::var_os(name).filter(|value| !value.is_empty()));
    let step = |paths: Vec<PathBuf>, segment: &str| {
        if !segment.contains('*') {
            return paths.into_iter().map(|path| path.join(segment)).collect();
        }
        let entries = paths.iter().filter_map(|path| fs::read_dir(path).ok()).flatten().flatten();
        let mut matching: Vec<PathBuf> = entries
            .filter(|entry| segment_matches(segment, &entry.file_name().to_string_lossy()))
            .map(|entry| entry.path())
            .collect();
        matching.sort();
        matching
    };
    rest.split('/').fold(bases, step).into_iter().filter(|path| fs::symlink_metadata(path).is_ok()).collect()
}

fn bases(location: &str, variable: impl Fn(&str) -> Option<OsString>) -> (Vec<PathBuf>, &str) {
    let (base, rest) = location.split_once('/').unwrap_or((location, ""));
    let folder = |name: &str| variable(name).map(PathBuf::from);
    let home = folder("HOME").or_else(|| folder("USERPROFILE"));
    let in_home = |path: &str| home.as_ref().map(|home| home.join(path));
    let (bases, rest) = match (base, rest.strip_prefix(".config/")) {
        ("~", Some(rest)) => (vec![in_home(".config"), folder("XDG_CONFIG_HOME")], rest),
        ("~", None) => (vec![home.clone(), folder("USERPROFILE")], rest),
        ("APP", _) => {
            let usual = [".config", "Library/Application Support", "AppData/Roaming"].map(in_home);
            (usual.into_iter().chain([folder("XDG_CONFIG_HOME"), folder("APPDATA")]).collect(), rest)
        }
        ("$LOCALAPPDATA", _) => (vec![folder("LOCALAPPDATA"), in_home("AppData/Local")], rest),
        ("", _) => (vec![Some("/".into())], rest),
        (name, _) => (vec![folder(name.trim_start_matches('$'))], rest),
    };
    (bases.into_iter().flatten().collect(), rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn system_locations_start_at_the_root_or_at_a_variable() {
        let variable = |name: &str| (name == "ProgramData").then(|| "D:/Data".into());
        assert_eq!(bases("/etc/a/b.json", variable), (vec!["/".into()], "etc/a/b.json"));
        assert_eq!(bases("$ProgramData/a.toml", variable), (vec!["D:/Data".into()], "a.toml"));
        assert_eq!(bases("$ProgramFiles/a.json", variable), (vec![], "a.json"));
    }
}
