//! A path that one file names, and what came of following it. The caller follows it, since the core opens no file.

use super::file_kinds::Part;

const HOME_VARIABLES: [&str; 3] = ["home", "userprofile", "userhome"];
/// What clients and scripts call the root of the project, of the plugin, or their own folder.
#[rustfmt::skip]
const ROOT_VARIABLES: [&str; 10] = [
    "project_dir", "project_root", "plugin_root", "skill_dir", "workspace", "extensionpath", "pwd", "show-toplevel",
    "dirname", "psscriptroot",
];

#[derive(Clone)]
pub struct Reference {
    /// Which of the file's settings names it, by position.
    pub owner: Option<usize>,
    pub written: String,
    pub start: Start,
    /// The paths from `start` that it may stand for. One may have wildcards.
    pub paths: Vec<String>,
    pub target: Target,
    /// For a part of a plugin that a marketplace lists: that plugin's folder, from the marketplace's root.
    pub plugin: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// The root of the project or plugin, and no other folder.
    Root,
    /// That root, the file's own folder, or the scanned folder: clients differ on where a command runs.
    Nearby,
    /// The same folders are tried, but a variable may stand for any other.
    Variable,
    Home,
    /// The file that has the reference is meant.
    Itself,
    /// The paths are absolute, or addresses.
    Nowhere,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// Without `is_certain` it only looks like a script's path, and need not exist.
    Script { is_certain: bool, is_interpreted: bool },
    /// One file of instructions.
    Import,
    /// Files of one kind, or a folder of them.
    Files(Part),
}

#[derive(Clone)]
pub struct Followed {
    pub reference: Reference,
    pub outcome: FollowOutcome,
}

#[derive(Clone)]
pub enum FollowOutcome {
    /// `name` is its document's, and `path` leads to it from the root.
    Read {
        name: String,
        path: String,
        is_pinned: bool,
    },
    Missing,
    Outside,
}

impl Target {
    pub const POSSIBLE_SCRIPT: Self = Self::Script { is_certain: false, is_interpreted: false };

    pub fn part(self) -> Part {
        match self {
            Self::Script { .. } => Part::Scripts,
            Self::Import => Part::Instructions,
            Self::Files(part) => part,
        }
    }
}

impl Reference {
    pub(super) fn new(written: &str, target: Target) -> Self {
        let path = written.trim().replace("${/}", "/").replace("${pathSeparator}", "/").replace('\\', "/");
        // A shell's quotes may end in the middle of a path, as in `"$ROOT"/a.sh`.
        let path = if matches!(target, Target::Script { .. }) { path.replace('"', "") } else { path };
        let plain = if matches!(target, Target::Files(_)) { Start::Root } else { Start::Nearby };
        let (start, rest) = match leading_variable(&path) {
            Some((variable, rest)) => (start_of(&variable.to_ascii_lowercase(), plain), rest),
            None if path.starts_with('/') || path.contains(":/") => (Start::Nowhere, path.as_str()),
            None => path.strip_prefix("~/").map_or((plain, path.as_str()), |rest| (Start::Home, rest)),
        };
        let start = if rest.contains(['$', '%']) { Start::Variable } else { start };
        Self { owner: None, written: written.into(), start, paths: vec![rest.into()], target, plugin: String::new() }
    }
}

/// `$NAME`, `${…}`, `$(…)`, `%NAME%` or a command in backticks, and the path after it.
fn leading_variable(path: &str) -> Option<(&str, &str)> {
    let end = match path.as_bytes() {
        [b'$', b'{' | b'(', ..] | [b'`', ..] => ["}/", ")/", "`/"].iter().filter_map(|end| path.rfind(end)).max()? + 1,
        [b'$' | b'%', ..] => path.find('/')?,
        _ => return None,
    };
    Some((&path[..end], &path[end + 1..]))
}

fn start_of(variable: &str, plain: Start) -> Start {
    let name = variable.trim_matches(['$', '{', '}', '%']).trim_start_matches("env:");
    if ROOT_VARIABLES.iter().any(|root| variable.contains(root)) {
        plain
    } else if HOME_VARIABLES.contains(&name) {
        Start::Home
    } else {
        Start::Variable
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_leading_variable_says_where_a_path_starts() {
        for (written, start, path) in [
            ("${CLAUDE_PLUGIN_ROOT}/a/b.sh", Start::Nearby, "a/b.sh"),
            ("$(git rev-parse --show-toplevel 2>/dev/null)/a.sh", Start::Nearby, "a.sh"),
            ("${extensionPath}${/}a.js", Start::Nearby, "a.js"),
            ("%USERPROFILE%\\a.ps1", Start::Home, "a.ps1"),
            ("$TOOLS/a.sh", Start::Variable, "a.sh"),
            ("C:\\a.ps1", Start::Nowhere, "C:/a.ps1"),
        ] {
            let reference = Reference::new(written, Target::POSSIBLE_SCRIPT);
            assert!(reference.start == start && reference.paths == [path], "{written}");
        }
    }
}
