//! Agent Skills, from the files of their folders.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use sha2::{Digest as _, Sha256};
use unicode_normalization::UnicodeNormalization;

use super::{Origin, Source};
use crate::doc::{Document, Node, Problem, limits};
use crate::model::{Artifact, ArtifactKind, Role, SKILL_FILE, Skill};

const TEXT_ENDINGS: [&str; 12] = ["md", "txt", "sh", "bash", "zsh", "ps1", "bat", "py", "js", "mjs", "ts", "rb"];
const PROSE_ENDINGS: [&str; 5] = [".md", ".mdx", ".markdown", ".txt", ".rst"];
const PROGRAMS: [&[u8]; 6] =
    [b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xce\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"\0asm"];
const ARCHIVES: [&str; 12] = ["zip", "tar", "gz", "tgz", "bz2", "xz", "zst", "7z", "rar", "jar", "whl", "skill"];

/// On Windows and macOS, a client also opens `skill.md`.
pub fn is_skill_file(name: &str) -> bool {
    name.eq_ignore_ascii_case(SKILL_FILE)
}

/// One file of a bundle. `folder` is how many bytes of `name` lead to the skill's folder.
pub fn skill_document(name: &str, folder: usize, bytes: Vec<u8>) -> Result<Source, Problem> {
    let sha256: [u8; 32] = Sha256::digest(&bytes).into();
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending).to_ascii_lowercase();
    // A shell runs a script that has a NUL in it, so that alone does not make one binary.
    let is_text = TEXT_ENDINGS.contains(&ending.as_str())
        || [&b"#!"[..], b"\xff\xfe", b"\xfe\xff"].iter().any(|start| bytes.starts_with(start))
        || !bytes.contains(&0);
    let document = if !is_text {
        let is_program = PROGRAMS.iter().any(|start| bytes.starts_with(start)) || ending == "pyc";
        let is_archive = ARCHIVES.contains(&ending.as_str());
        let kind = if is_program {
            "program"
        } else if is_archive {
            "archive"
        } else {
            "data"
        };
        Document::of_facts(name, &[("binary", kind), ("sha256", &hex(&sha256))])
    } else if bytes.len() > limits::CODE_BYTES {
        Err(Problem::new(name, format!("the file is over the limit of {} MiB for a skill", limits::CODE_BYTES >> 20)))
    } else {
        Document::of_paragraphs(name, bytes)
    };
    Ok(Source::new(document?, Origin::Skill { folder, sha256 }))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

struct File<'d> {
    path: &'d str,
    root: Node<'d>,
    sha256: [u8; 32],
}

pub(super) fn skills(sources: &[Source]) -> Vec<Skill<'_>> {
    let (mut folders, mut innermost) = (BTreeMap::<&str, Vec<File>>::new(), FxHashMap::<&str, usize>::default());
    for source in sources {
        if let Origin::Skill { folder, sha256 } = source.origin {
            let name = source.document.name();
            let file = File { path: &name[folder..], root: source.document.root(), sha256 };
            folders.entry(&name[..folder]).or_default().push(file);
            innermost.entry(name).and_modify(|longest| *longest = folder.max(*longest)).or_insert(folder);
        }
    }
    let skill = |(folder, files): (_, Vec<_>)| {
        // A skill inside another counts towards the outer one's hash, but is examined once.
        assemble(folder, &files, |file| innermost[file.root.document().name()] == folder.len())
    };
    let mut skills: Vec<Skill> = folders.into_iter().filter_map(skill).collect();

    let mut counts = FxHashMap::<&str, usize>::default();
    skills.iter().for_each(|skill| *counts.entry(skill.artifact.name).or_default() += 1);
    for skill in skills.iter_mut().filter(|skill| counts[skill.artifact.name] > 1) {
        let qualifier = Some(skill.artifact.node.document().name().into());
        for subject in [&mut skill.artifact].into_iter().chain(&mut skill.files) {
            subject.qualifier.clone_from(&qualifier);
        }
    }
    skills
}

fn assemble<'d>(folder: &'d str, files: &[File<'d>], is_own: impl Fn(&File) -> bool) -> Option<Skill<'d>> {
    let root = files.iter().filter(|file| is_skill_file(file.path)).min_by_key(|file| file.path != SKILL_FILE)?.root;
    let declared = Skill::front_matter(root)
        .and_then(|it| it.text().split(['\n', '\r']).find_map(|line| line.strip_prefix("name:")));
    let names = declared.map(|name| name.trim().trim_matches(['"', '\''])).into_iter().chain(folder.rsplit('/'));
    let name = names.into_iter().find(|name| !name.is_empty()).unwrap_or("unnamed");
    let bundled = files.iter().filter(|file| file.root != root && is_own(file));
    Some(Skill {
        artifact: with_role(Artifact::new(ArtifactKind::Skill, name, name, root)),
        files: bundled
            .map(|file| with_role(Artifact::new(ArtifactKind::SkillFile, file.path, name, file.root)))
            .collect(),
        content_hash: content_hash(files),
    })
}

fn with_role(file: Artifact<'_>) -> Artifact<'_> {
    let name = file.node.document().name().to_ascii_lowercase();
    let is_prose = PROSE_ENDINGS.iter().any(|ending| name.ends_with(ending));
    Artifact { role: if is_prose { Role::Instructions } else { Role::Code }, ..file }
}

fn content_hash(files: &[File]) -> String {
    let mut entries: Vec<(String, _)> = files.iter().map(|file| (file.path.nfc().collect(), file.sha256)).collect();
    // The order of JavaScript's strings.
    entries.sort_by(|a, b| a.0.encode_utf16().cmp(b.0.encode_utf16()));
    let lines: Vec<String> = entries.iter().map(|(path, sha256)| format!("{path}\0{}", hex(sha256))).collect();
    format!("0x{}", hex(&Sha256::digest(lines.join("\n"))))
}
