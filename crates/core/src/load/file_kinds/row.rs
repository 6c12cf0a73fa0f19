//! What one row of the table says.

use super::keys::{Key, Part};
use crate::load::path_pattern;
use crate::model::{ArtifactKind, ArtifactLayout};

/// Which members of a server list are servers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entries {
    /// The key is MCP's own, so all of them; anything else there is an error.
    All,
    /// The key is a common word: all of them in a file known to be a config, else those that look like one.
    AllIfExpected,
    /// Servers stand among other things.
    LookingLikeServers,
    /// The route leads to one server, and not to a list. It counts only in the client's own files.
    Single,
}

pub struct FileKind {
    pub client: &'static str,
    /// What the file is. If that kind has parts, they are the other files of its folder.
    pub artifact: ArtifactKind,
    /// Endings of paths in a project, written as [`path_pattern`] describes.
    pub project: &'static [&'static str],
    /// Paths from `~`, `APP` (the platform's settings folder) or `$VARIABLE`. A folder is searched, and a path that
    /// ends in `/` must be one.
    pub user: &'static [&'static str],
    pub system: &'static [&'static str],
    /// Routes from the root to a map or list of servers, with `/` between keys and `*` for any key or item.
    pub servers: &'static [(&'static str, Entries)],
    /// Root keys that hold MCP settings but no servers.
    pub settings: &'static [&'static str],
    /// The keys that run, grant, redirect or instruct. In Markdown they are those of the front matter.
    pub keys: &'static [Key],
    /// Routes to maps that may hold those keys again, as a profile does.
    pub sections: &'static [&'static str],
    /// Whether all of it is for an agent, so that a secret anywhere in it counts. An editor's settings are not.
    pub is_read_whole: bool,
    /// What a plugin or a setting calls it when it names such a file.
    pub part: Option<Part>,
    /// The key and the value with which the client leaves a server off. It starts one that has any other spelling.
    pub off_switch: Option<(&'static str, bool)>,
    /// The root key under which a user's file lists project folders, and what the client reads in each.
    pub projects: Option<(&'static str, &'static [&'static str])>,
}

impl FileKind {
    /// Whether it is JSON, YAML or TOML. Any other kind is loaded as a bundle.
    pub fn is_structured(&self) -> bool {
        self.artifact.layout() == ArtifactLayout::Structured
    }

    /// Whether the other files of its folder belong to it.
    pub fn takes_folder(&self) -> bool {
        self.artifact.parts().next().is_some()
    }

    /// The names that the main file of its folder may have, the usual one first.
    pub fn main_files(&self) -> impl Iterator<Item = &'static str> {
        self.project.iter().filter(|_| self.takes_folder()).filter_map(|pattern| pattern.rsplit('/').next())
    }

    /// On Windows and macOS, a client opens it in any case.
    pub fn is_main_file(&self, name: &str) -> bool {
        self.main_files().any(|main| main.eq_ignore_ascii_case(name))
    }

    /// Per-user paths count too, since people commit copies of them, but not by a bare `config.toml`.
    pub(super) fn endings(&self) -> impl Iterator<Item = &'static str> {
        let per_user = self.user.iter().chain(self.system).filter_map(|path| Some(path.split_once('/')?.1));
        self.project.iter().copied().chain(per_user.filter(|ending| ending.contains('/') && !ending.ends_with('/')))
    }

    /// How many segments of this path lie below the root of its project or plugin.
    pub fn depth(&self, path: &str) -> usize {
        self.endings().find_map(|ending| path_pattern::matched_segments(path, ending)).unwrap_or(1)
    }
}
