//! Documents to the model: client configs and catalogs, recognised by shape as well as by name.

mod catalog;
pub mod clients;
mod code;
mod declared;
mod launch;
mod likelihood;
mod manifest;
mod resolved;
mod server;
mod shape;
mod skill;

pub use code::{Language, code_document};
pub use declared::{declared, is_declaration};
pub use likelihood::{Likelihood, likelihood};
pub use shape::{pointers, recognises};
pub use skill::{is_skill_file, skill_document};

use std::path::PathBuf;

use crate::doc::{Document, Node, Problem};
use crate::finding::Coverage;
use crate::model::{Artifact, ArtifactKind, Inventory};

/// Why a document is read, which decides how much its shape must prove.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// Met while searching a folder.
    Found,
    /// Named on the command line, or pointed to by a config.
    Named,
    /// Code in a source folder, whose path takes up the first `folder` bytes of the document's name.
    Code { folder: usize },
    /// A manifest or README at the top of such a folder.
    Declaration { folder: usize },
    /// A file of a skill's bundle, with the SHA-256 of its bytes.
    Skill { folder: usize, sha256: [u8; 32] },
}

pub struct Source {
    pub document: Document,
    pub origin: Origin,
    /// The client that reads a file of this name.
    pub client: Option<&'static clients::Client>,
    /// Whether its name says that it holds MCP settings and no others.
    pub is_mcp_file: bool,
}

impl Source {
    /// A document that no client's file name vouches for.
    pub fn new(document: Document, origin: Origin) -> Self {
        Self { document, origin, client: None, is_mcp_file: false }
    }
}

/// The input of one scan, read and parsed.
#[derive(Default)]
pub struct Gathered {
    pub sources: Vec<Source>,
    pub coverage: Coverage,
    /// Every file that was used or should have been, so that no output replaces one.
    pub files: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Loaded<'d> {
    pub inventory: Inventory<'d>,
    /// Entries that could not be used. The rest of their file is still loaded.
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    artifacts: usize,
}

pub fn load(sources: &[Source]) -> Loaded<'_> {
    let mut loaded = Loaded::default();
    for source in sources {
        match source.origin {
            Origin::Found | Origin::Named => loaded.source(source),
            Origin::Code { folder } => loaded.code(&source.document, folder),
            Origin::Declaration { .. } | Origin::Skill { .. } => {}
        }
    }
    code::tell_apart(&mut loaded.inventory.code);
    loaded.inventory.skills = skill::skills(sources);
    loaded.inventory.declared = declared(sources);
    loaded.inventory.link();
    resolved::add_packages(&mut loaded.inventory);
    loaded
}

impl<'d> Loaded<'d> {
    /// One broken file should not bury the others under its messages.
    const MAX_PROBLEMS: usize = 100;

    fn source(&mut self, source: &'d Source) {
        let root = source.document.root();
        let shape = shape::of(source);
        if !shape.is_recognised {
            return self.problem(|| shape::unrecognised(root));
        }
        if source.client.is_none() && !shape.has_root_catalog && shape::is_policy(root) {
            self.warnings.push(root.problem(shape::NAMED_POLICY));
        }
        if shape.is_manifest {
            return self.manifest(root);
        }
        for list in &shape.server_lists {
            self.server_list(list, source.client.or(list.client));
        }
        if shape.has_root_catalog {
            self.root_catalog(root, &shape);
        } else {
            self.client_settings(root);
        }
    }

    fn client_settings(&mut self, root: Node<'d>) {
        let is_setting = |key: Node| clients::CLIENTS.iter().any(|client| client.settings.contains(&key.text()));
        if root.members().any(|(key, _)| is_setting(key)) {
            let excluded = root.members().filter(|(key, _)| !is_setting(*key)).flat_map(<[Node; 2]>::from).collect();
            let subject =
                Artifact { excluded, is_configured: true, ..Artifact::new(ArtifactKind::Config, "", "", root) };
            self.inventory.configs.push(subject);
        }
    }

    fn problem(&mut self, problem: impl FnOnce() -> Problem) {
        if self.problems.len() < Self::MAX_PROBLEMS {
            self.problems.push(problem());
        }
    }

    /// Whether `node` passes `test`; if not, that is a problem.
    fn expect(&mut self, node: Node, test: impl Fn(Node) -> bool, expected: &str) -> bool {
        let passes = test(node);
        if !passes {
            self.problem(|| node.mismatch(expected));
        }
        passes
    }
}
