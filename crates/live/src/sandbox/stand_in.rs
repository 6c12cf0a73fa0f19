//! What a server finds in place of the user's folders.

use std::path::{Component, Path};

use super::mounts::{self, Mount};
use super::paths::SAMPLE_TEXT;
use super::{ImageLine, LaunchLine, Program, SAMPLE_FILE, ScratchFile, ScratchKind, SeedFiles, WORK, repository};
use toolvet_core::text::words;

const REPOSITORY_WORDS: [&str; 3] = ["git", "repo", "repository"];
const FOLDER_WORDS: [&str; 9] =
    ["dir", "dirs", "directory", "directories", "folder", "root", "workspace", "project", "vault"];
/// How clients name the folder that is open.
const PROJECT_VARIABLES: [&str; 5] =
    ["${workspaceFolder}", "${workspaceRoot}", "${CLAUDE_PROJECT_DIR}", "${PWD}", "$PWD"];

fn has_word(text: &str, wanted: &[&str]) -> bool {
    words(text).any(|word| wanted.iter().any(|wanted| wanted.eq_ignore_ascii_case(word)))
}

/// By the server's name or an option, and not by the folders above it: people keep all their projects in `git`.
pub(super) fn speaks_of_git(line: &LaunchLine) -> bool {
    let fetched = line.package.iter().map(|it| &it.name).chain(line.image.iter().map(|it| &it.reference.name));
    let mut names = fetched.chain(&line.words).filter_map(|word| word.split('=').next()?.rsplit(['/', '\\']).next());
    names.any(|name| has_word(name, &REPOSITORY_WORDS))
}

pub(super) fn takes_a_folder(option: &str) -> bool {
    option.starts_with('-') && (has_word(option, &FOLDER_WORDS) || has_word(option, &REPOSITORY_WORDS))
}

/// The stand-in for an argument that reads as a folder, although this machine has none such: a config is shared.
pub(super) fn absent_folder(previous: Option<&str>, value: &str) -> Option<String> {
    if PROJECT_VARIABLES.contains(&value) {
        return Some(WORK.into());
    }
    let is_folder = match previous.filter(|previous| previous.starts_with('-')) {
        Some(option) => takes_a_folder(option),
        None => Path::new(value).extension().is_none(),
    };
    (is_folder && can_stand_in(value) && !mounts::is_system(value.as_ref())).then(|| value.into())
}

/// It becomes part of an option, in which a colon or a comma would mean more.
fn can_stand_in(folder: &str) -> bool {
    let path = Path::new(folder);
    folder.starts_with('/')
        && !folder.contains([':', ',', '\0'])
        && !path.components().any(|part| part == Component::ParentDir)
        && !mounts::is_reserved(path)
        && path != Path::new("/tmp")
}

impl Program {
    pub(super) fn add_placeholder(&mut self, folder: &str) {
        if can_stand_in(folder) {
            self.mounts.0.insert(folder.into(), Mount::Placeholder);
        }
    }

    pub(super) fn serve(&mut self, folder: &str) {
        self.add_placeholder(folder);
        self.folders.push(folder.into());
    }

    /// One with a dot in its name is a file, a socket or a settings folder, which a folder of samples would not suit.
    pub(super) fn serve_mount_points(&mut self, image: &ImageLine) {
        let is_folder = |place: &&String| can_stand_in(place) && !place.contains('.');
        image.mount_points.iter().filter(is_folder).for_each(|place| self.serve(place));
    }

    /// The files for the working folder and for each stand-in. `fixtures` are the user's, and come last.
    pub fn stand_ins(&self, fixtures: &SeedFiles) -> Vec<ScratchFile> {
        let work = Path::new(WORK);
        let has_repository = fixtures.files.iter().any(|file| file.path == work.join(".git"));
        let mut own = if self.wants_repository && !has_repository { repository::files() } else { Vec::new() };
        own.push((SAMPLE_FILE.into(), SAMPLE_TEXT.into()));
        let placeholders = self.mounts.0.iter().filter(|(_, mount)| **mount == Mount::Placeholder);
        let mut files = Vec::new();
        for folder in placeholders.map(|(path, _)| path.as_path()).chain([work]) {
            for (name, content) in &own {
                let path = folder.join(name);
                let parent = path.parent().unwrap_or(folder).into();
                files.push(ScratchFile { path: parent, content: Vec::new(), kind: ScratchKind::Folder });
                files.push(ScratchFile { path, content: content.clone(), kind: ScratchKind::File });
            }
            let is_served = folder == work || self.folders.iter().any(|served| folder == Path::new(served));
            files.extend(fixtures.files.iter().filter(|_| is_served).map(|file| ScratchFile {
                path: folder.join(file.path.strip_prefix(work).unwrap_or(&file.path)),
                ..file.clone()
            }));
        }
        files
    }
}
