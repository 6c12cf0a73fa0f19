//! What a skill brings: Markdown, scripts and archives.

use std::io::{Seek, Write};

use toolvet_core::context::Contexts;
use toolvet_core::doc::{Document, limits};
use toolvet_core::load::{self, file_kinds};
use toolvet_core::model::{Artifact, ArtifactKind, Role};
use toolvet_core::rules::{self, RuleSet};
use toolvet_core::secret::Redactor;
use toolvet_fs::{UnpackAllowance, unpack};

const SPANS: usize = 24;
const SPAN_BYTES: usize = 12;

/// The blocks of Markdown and the lexer of code. A span's context does not depend on what was asked before.
pub fn context(bytes: &[u8]) {
    let text = &*String::from_utf8_lossy(bytes);
    let readings = [("a.md", Role::Instructions), ("a.md", Role::Metadata), ("a.js", Role::Code), ("a.py", Role::Code)];
    for (name, role) in readings {
        let Ok(document) = Document::of_paragraphs(name, text.into(), &[]) else { return };
        let file = Artifact { role, ..Artifact::new(ArtifactKind::SkillFile, name, "notes", document.root()) };
        let shared = Contexts::of(&file);
        for at in (0..text.len()).step_by(text.len() / SPANS + 1) {
            let span = text.floor_char_boundary(at)..text.floor_char_boundary(at + SPAN_BYTES);
            let Some((paragraph, range)) = file.paragraph_at(span) else { continue };
            assert_eq!(shared.at(paragraph, range.clone()), Contexts::of(&file).at(paragraph, range));
        }
    }
}

pub fn python(bytes: &[u8]) {
    script("a/run.py", bytes);
}

pub fn javascript(bytes: &[u8]) {
    script("a/run.ts", bytes);
}

/// A skill's script, through the parser and the flow analysis. Every hit can be shown.
fn script(name: &str, bytes: &[u8]) {
    let file =
        |(name, bytes): (&str, &[u8])| load::bundle_file(name, "a/".len(), &file_kinds::SKILL, bytes.into()).ok();
    let files: Vec<_> = [("a/SKILL.md", &b"Notes"[..]), (name, bytes)].into_iter().filter_map(file).collect();
    let inventory = load::load(&files).inventory;
    assert_eq!(
        inventory.bundles.iter().flat_map(|bundle| bundle.artifacts()).filter(|it| it.is_file()).count(),
        files.len()
    );
    for hit in rules::analyse(&inventory, RuleSet::built_in()).hits {
        hit.to_finding(&Redactor::default());
    }
}

/// Zip, tar and gzip. What is unpacked stays within the limits, and under the archive's name.
pub fn archive(bytes: &[u8]) {
    let mut file = tempfile::tempfile().expect("the fuzzer has a temporary folder");
    file.write_all(bytes).and_then(|()| file.rewind()).expect("the temporary folder has room");
    let mut members = Vec::new();
    // The members before a fault are kept, and count too.
    let _ = unpack(file, "input", |_| true, &mut UnpackAllowance::default(), &mut members);
    let size: usize = members.iter().filter_map(|member| member.bytes.as_ref()).map(Vec::len).sum();
    assert!(members.len() <= limits::DEPENDENCY_FILES && size <= limits::DEPENDENCY_BYTES + 1);
    assert!(members.iter().all(|member| member.name.starts_with("input/")));
}
