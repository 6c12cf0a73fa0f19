//! Files of a server's code.

use rustc_hash::FxHashMap;

use super::Loaded;
use crate::doc::{Document, Problem, Syntax, decode};
use crate::model::{Artifact, ArtifactKind, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    JavaScript,
    TypeScript,
    Tsx,
    Python,
}

impl Language {
    /// By the file's ending, or else by the interpreter that its first line names.
    pub fn of(name: &str, start: &[u8]) -> Option<Self> {
        match name.rsplit_once('.').map_or("", |(_, ending)| ending).to_ascii_lowercase().as_str() {
            "js" | "mjs" | "cjs" | "jsx" => return Some(Self::JavaScript),
            "ts" | "mts" | "cts" => return Some(Self::TypeScript),
            "tsx" => return Some(Self::Tsx),
            "py" | "pyw" => return Some(Self::Python),
            _ => {}
        }
        let first = String::from_utf8_lossy(start.strip_prefix(b"#!")?.split(|byte| *byte == b'\n').next()?);
        first.split([' ', '/', '\r']).find_map(|word| match word {
            "node" => Some(Self::JavaScript),
            "tsx" | "ts-node" | "deno" | "bun" => Some(Self::TypeScript),
            _ => (word == "uv" || word.starts_with("python")).then_some(Self::Python),
        })
    }
}

/// One file of a source folder: code, a README or a manifest.
pub fn code_document(name: &str, bytes: Vec<u8>) -> Result<Document, Problem> {
    if Syntax::from_name(name).is_some() {
        return Document::parse(name, bytes);
    }
    // Python ends a comment at a lone carriage return. Its grammar does not, and would miss the code after one.
    let mut bytes = decode(name, bytes)?.into_bytes();
    for at in memchr::memchr_iter(b'\r', &bytes).collect::<Vec<_>>() {
        if bytes.get(at + 1) != Some(&b'\n') {
            bytes[at] = b'\n';
        }
    }
    Document::of_lines(name, bytes)
}

impl<'d> Loaded<'d> {
    /// Named from its source folder, so that a suppression holds wherever that is unpacked.
    pub(super) fn code(&mut self, document: &'d Document, folder: usize) {
        let name = &document.name()[folder..];
        let file = Artifact::new(ArtifactKind::SourceFile, name, "", document.root());
        self.inventory.code.push(Artifact { role: Role::Code, ..file });
    }
}

/// Two source folders may each have an `index.js`.
pub(super) fn tell_apart(files: &mut [Artifact]) {
    let mut counts = FxHashMap::<&str, usize>::default();
    files.iter().for_each(|file| *counts.entry(file.name).or_default() += 1);
    for file in files.iter_mut().filter(|file| counts[file.name] > 1) {
        file.qualifier = Some(file.node.document().name().into());
    }
}
