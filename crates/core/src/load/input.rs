//! What a loader is given: parsed files, and how each was come by.

use std::path::PathBuf;

use super::file_kinds::FileKind;
use super::reference::Followed;
use crate::doc::Document;
use crate::finding::Coverage;

/// Why a document is read, which decides how much its shape must prove.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// Met while searching a folder.
    Found,
    /// Named on the command line.
    Named,
    /// Named by a config as the place of its servers.
    Pointed,
    /// Code in a source folder, whose path takes up the first `folder` bytes of the document's name.
    Code { folder: usize },
    /// A manifest or README at the top of such a folder.
    Declaration { folder: usize },
    /// A file of a bundle, with the SHA-256 of its bytes. One that differs between checkouts is not pinned.
    Bundle { folder: usize, sha256: [u8; 32], is_pinned: bool },
    /// A file of text that is scanned as something else already, and read again for its settings and references.
    Repeated,
}

pub struct ParsedFile {
    pub document: Document,
    pub origin: Origin,
    /// The row of the table that its path, or that of its bundle's main file, matches.
    pub kind: Option<&'static FileKind>,
    /// Whether its name says that it holds MCP settings and no others.
    pub is_mcp_file: bool,
    /// What came of following its references.
    pub followed: Vec<Followed>,
}

impl ParsedFile {
    /// A document that no client's file name vouches for.
    pub fn new(document: Document, origin: Origin) -> Self {
        Self { document, origin, kind: None, is_mcp_file: false, followed: Vec::new() }
    }

    pub fn is_structured(&self) -> bool {
        matches!(self.origin, Origin::Found | Origin::Named | Origin::Pointed)
    }

    /// False for the files that only come with a bundle's main one.
    pub fn is_main_file(&self) -> bool {
        match (self.origin, self.kind) {
            (Origin::Bundle { folder, .. }, Some(kind)) if kind.takes_folder() => {
                kind.is_main_file(&self.document.name()[folder..])
            }
            _ => true,
        }
    }

    /// Whether the user or a client takes it for a config or a catalog, whatever it holds.
    pub(super) fn is_expected(&self) -> bool {
        self.origin != Origin::Found || self.kind.is_some()
    }
}

/// The input of one scan, read and parsed.
#[derive(Default)]
pub struct Gathered {
    pub parsed: Vec<ParsedFile>,
    pub coverage: Coverage,
    /// Every file that was used or should have been, so that no output replaces one.
    pub files: Vec<PathBuf>,
}
