//! Where clients keep configs outside a project, on Linux, macOS and Windows alike.

use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::search::Search;
use toolvet_core::load::path_pattern::segment_matches;
use toolvet_fs::unreadable;
use toolvet_fs::with_slashes;

impl Search<'_> {
    /// The existing paths that a location from the table of file kinds stands for.
    pub(super) fn at_location(&mut self, location: &str) -> Vec<PathBuf> {
        let (bases, rest) = bases(location, |name| std::env::var_os(name).filter(|value| !value.is_empty()));
        self.below(bases, rest)
    }

    /// The existing paths that `pattern` stands for in these folders. If it ends in `/`, only folders count.
    pub(super) fn below(&mut self, folders: Vec<PathBuf>, pattern: &str) -> Vec<PathBuf> {
        let step = |folders: Vec<PathBuf>, segment| folders.iter().flat_map(|it| self.step(it, segment)).collect();
        let mut paths = pattern.split_terminator('/').fold(folders, step);
        // An empty pattern is that of a variable which names a file. A client passes over one that is missing.
        paths.retain(|path| if pattern.ends_with('/') { path.is_dir() } else { !pattern.is_empty() || path.exists() });
        paths
    }

    /// A folder that cannot be looked into may hold a config, so that is a problem.
    fn step(&mut self, folder: &Path, segment: &str) -> Vec<PathBuf> {
        matching(folder, segment).unwrap_or_else(|error| {
            let is_absent = matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory);
            let problem = unreadable(&with_slashes(folder), &error);
            if !is_absent && !self.excludes(folder, folder, folder) && !self.coverage.problems.contains(&problem) {
                self.coverage.problems.push(problem);
            }
            Vec::new()
        })
    }
}

fn homes() -> impl Iterator<Item = PathBuf> {
    ["HOME", "USERPROFILE"].into_iter().filter_map(|name| fs::canonicalize(std::env::var_os(name)?).ok())
}

pub(super) fn home() -> Option<PathBuf> {
    homes().next()
}

pub(super) fn is_home(folder: &Path) -> bool {
    homes().any(|home| home == folder)
}

fn matching(folder: &Path, segment: &str) -> io::Result<Vec<PathBuf>> {
    if !segment.contains('*') {
        return fs::symlink_metadata(folder.join(segment)).map(|_| vec![folder.join(segment)]);
    }
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| segment_matches(segment, &path.file_name().unwrap_or_default().to_string_lossy()));
    paths.sort();
    Ok(paths)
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
