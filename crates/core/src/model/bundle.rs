//! A file that a client hands to the model, and the files that come with it. An Agent Skill is one.

use super::Artifact;

pub struct Bundle<'d> {
    /// The main file, such as SKILL.md. Its name is the bundle's, and takes the place of a server's id.
    pub artifact: Artifact<'d>,
    pub files: Vec<Artifact<'d>>,
    /// Those that differ between checkouts, such as a package that a script imports. No baseline pins them.
    pub unpinned_files: Vec<Artifact<'d>>,
    /// What the names of its files start with.
    pub folder: &'d str,
    /// Over the path and the bytes of every file, as Polygraph computes it.
    pub content_hash: String,
}

impl<'d> Bundle<'d> {
    pub fn artifacts(&self) -> impl Iterator<Item = &Artifact<'d>> {
        [&self.artifact].into_iter().chain(&self.files).chain(&self.unpinned_files)
    }
}
