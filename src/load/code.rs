//! Files of a server's code.

use rustc_hash::FxHashMap;

use super::Loaded;
use crate::doc::Document;
use crate::model::{Subject, SubjectKind};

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

impl<'d> Loaded<'d> {
    /// Named from its source folder, so that a waiver holds wherever that is unpacked.
    pub(super) fn code(&mut self, document: &'d Document, folder: usize) {
        let name = &document.name()[folder..];
        self.inventory.code.push(Subject::new(SubjectKind::SourceFile, name, "", document.root()));
    }
}

/// Two source folders may each have an `index.js`.
pub(super) fn tell_apart(files: &mut [Subject]) {
    let mut counts = FxHashMap::<&str, usize>::default();
    files.iter().for_each(|file| *counts.entry(file.name).or_default() += 1);
    for file in files.iter_mut().filter(|file| counts[file.name] > 1) {
        file.qualifier = Some(file.node.document().name().into());
    }
}
