//! Files of a server's code.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::Loaded;
use crate::doc::{Document, Problem, Syntax, decode};
use crate::model::{Artifact, ArtifactKind, Role};

/// One file of a source folder: code, a README or a manifest.
pub fn code_document(name: &str, bytes: Vec<u8>) -> Result<Document, Problem> {
    if Syntax::from_name(name).is_some() {
        return Document::parse(name, bytes);
    }
    Document::of_lines(name, without_lone_returns(&decode(name, bytes)?).into_owned().into_bytes())
}

/// Python ends a line at a lone carriage return. Its grammar does not, and would miss the code after a comment.
///
/// Each becomes a line feed, so offsets stay as they are.
pub fn without_lone_returns(text: &str) -> Cow<'_, str> {
    if memchr::memchr_iter(b'\r', text.as_bytes()).all(|at| text.as_bytes().get(at + 1) == Some(&b'\n')) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n"))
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
