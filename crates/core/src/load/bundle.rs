//! Bundles, such as Agent Skills, from their files.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use sha2::{Digest as _, Sha256};
use unicode_normalization::UnicodeNormalization;

use super::file_kinds::FileKind;
use super::{Origin, ParsedFile};
use crate::doc::{Document, Node, Problem, limits};
use crate::model::{Artifact, Bundle, Role};

const TEXT_ENDINGS: [&str; 12] = ["md", "txt", "sh", "bash", "zsh", "ps1", "bat", "py", "js", "mjs", "ts", "rb"];
const PROSE_ENDINGS: [&str; 5] = [".md", ".mdx", ".markdown", ".txt", ".rst"];
const PROGRAMS: [&[u8]; 6] =
    [b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xce\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"\0asm"];
const ARCHIVES: [&str; 12] = ["zip", "tar", "gz", "tgz", "bz2", "xz", "zst", "7z", "rar", "jar", "whl", "skill"];

/// One file of a bundle. `folder` is how many bytes of `name` lead to the bundle's folder.
pub fn bundle_file(name: &str, folder: usize, kind: &'static FileKind, bytes: Vec<u8>) -> Result<ParsedFile, Problem> {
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
        let (limit, noun) = (limits::CODE_BYTES >> 20, kind.artifact.noun());
        Err(Problem::new(name, format!("the file is over the limit of {limit} MiB for a {noun}")))
    } else {
        Document::of_paragraphs(name, bytes)
    };
    Ok(ParsedFile { kind: Some(kind), ..ParsedFile::new(document?, Origin::Bundle { folder, sha256 }) })
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

struct File<'d> {
    path: &'d str,
    root: Node<'d>,
    sha256: [u8; 32],
}

pub(super) fn bundles(files: &[ParsedFile]) -> Vec<Bundle<'_>> {
    let (mut groups, mut innermost) = (BTreeMap::new(), FxHashMap::<&str, usize>::default());
    for parsed in files {
        if let (Origin::Bundle { folder, sha256 }, Some(kind)) = (parsed.origin, parsed.kind) {
            let name = parsed.document.name();
            let file = File { path: &name[folder..], root: parsed.document.root(), sha256 };
            let key = (&name[..folder], kind.artifact, if kind.takes_folder() { "" } else { file.path });
            groups.entry(key).or_insert((kind, Vec::new())).1.push(file);
            innermost.entry(name).and_modify(|longest| *longest = folder.max(*longest)).or_insert(folder);
        }
    }
    let bundle = |((folder, ..), (kind, files)): ((_, _, _), (_, Vec<_>))| {
        // A bundle inside another counts towards the outer one's hash, but is examined once.
        assemble(folder, kind, &files, |file| innermost[file.root.document().name()] == folder.len())
    };
    let mut bundles: Vec<Bundle> = groups.into_iter().filter_map(bundle).collect();

    let mut counts = FxHashMap::<&str, usize>::default();
    bundles.iter().for_each(|bundle| *counts.entry(bundle.artifact.name).or_default() += 1);
    for bundle in bundles.iter_mut().filter(|bundle| counts[bundle.artifact.name] > 1) {
        let qualifier = Some(bundle.artifact.node.document().name().into());
        for artifact in [&mut bundle.artifact].into_iter().chain(&mut bundle.files) {
            artifact.qualifier.clone_from(&qualifier);
        }
    }
    bundles
}

fn assemble<'d>(
    folder: &'d str,
    kind: &FileKind,
    files: &[File<'d>],
    is_own: impl Fn(&File) -> bool,
) -> Option<Bundle<'d>> {
    let mains = files.iter().filter(|file| !kind.takes_folder() || kind.is_main_file(file.path));
    let main = mains.min_by_key(|file| Some(file.path) != kind.main_files().next())?;
    let unnamed = Artifact::new(kind.artifact, "", "", main.root);
    let declared = unnamed
        .front_matter_paragraph()
        .and_then(|it| it.text().split(['\n', '\r']).find_map(|line| line.strip_prefix("name:")));
    let by_path = if kind.takes_folder() { folder } else { main.path };
    let names = declared.map(|name| name.trim().trim_matches(['"', '\''])).into_iter().chain(by_path.rsplit('/'));
    let name = names.into_iter().find(|name| !name.is_empty()).unwrap_or("unnamed");
    let part =
        |file: &File<'d>| Some(with_role(Artifact::new(kind.artifact.parts().next()?, file.path, name, file.root)));
    Some(Bundle {
        artifact: Artifact { name, server: name, role: Role::Instructions, ..unnamed },
        files: files.iter().filter(|file| file.root != main.root && is_own(file)).filter_map(part).collect(),
        folder,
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
