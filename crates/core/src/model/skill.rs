//! An Agent Skill: instructions in SKILL.md, and the files bundled with them.

use super::Artifact;
use crate::doc::Node;

pub const SKILL_FILE: &str = "SKILL.md";

pub struct Skill<'d> {
    pub artifact: Artifact<'d>,
    pub files: Vec<Artifact<'d>>,
    /// Over the path and the bytes of every file, as Polygraph computes it.
    pub content_hash: String,
}

impl<'d> Skill<'d> {
    pub fn artifacts(&self) -> impl Iterator<Item = &Artifact<'d>> {
        [&self.artifact].into_iter().chain(&self.files)
    }

    /// Nothing for a file that is not text.
    pub fn paragraphs(file: Node<'d>) -> impl Iterator<Item = Node<'d>> {
        file.all(&["text"]).flat_map(Node::items)
    }

    /// It is read as lines: clients accept front matter that no YAML reader would.
    pub fn front_matter(file: Node<'d>) -> Option<Node<'d>> {
        Self::paragraphs(file).next().filter(|first| first.text().starts_with("---"))
    }
}
