//! One file of a bundle: whether it is text, and what is known of it if it is not.

use sha2::{Digest as _, Sha256};

use super::bundle::role_of;
use super::file_kinds::FileKind;
use super::language::is_binary_lockfile;
use super::{Language, Origin, ParsedFile};
use crate::doc::{Document, Problem, decode, limits};
use crate::model::Role;
use crate::text::hex;

/// Scripts in the languages that [`Language`] does not know.
const SCRIPT_ENDINGS: [&str; 13] =
    ["sh", "bash", "zsh", "ksh", "fish", "ps1", "psm1", "bat", "cmd", "rb", "pl", "php", "lua"];
/// What instructions may import, or have in their folder, that is not prose.
const ATTACHMENT_ENDINGS: [&str; 8] = ["png", "jpg", "jpeg", "gif", "webp", "ico", "pdf", "ds_store"];
const TEXT_SIGNATURES: [&[u8]; 3] = [b"#!", b"\xff\xfe", b"\xfe\xff"];
const PROGRAM_SIGNATURES: [&[u8]; 6] =
    [b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xce\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"\0asm"];
const ARCHIVE_ENDINGS: [&str; 12] = ["zip", "tar", "gz", "tgz", "bz2", "xz", "zst", "7z", "rar", "jar", "whl", "skill"];
const MEDIA_SIGNATURES: [&[u8]; 4] = [b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF8"];

enum Content {
    Text,
    /// A binary format that happens to be nearly all ASCII, as some PDF files are.
    AsciiMedia,
    Binary(&'static str),
}

/// `folder` is how many bytes of `name` lead to the bundle's folder.
pub fn bundle_file(name: &str, folder: usize, kind: &'static FileKind, bytes: Vec<u8>) -> Result<ParsedFile, Problem> {
    let sha256: [u8; 32] = Sha256::digest(&bytes).into();
    let is_main_file = !kind.takes_folder() || kind.is_main_file(&name[folder..]);
    let document = match content(name, &bytes, is_main_file && kind.artifact.is_daily_prose()) {
        Content::Binary(binary) => Document::of_facts(name, &[("binary", binary), ("sha256", &hex(&sha256))])?,
        _ if bytes.len() > limits::CODE_BYTES => {
            let (limit, noun) = (limits::CODE_BYTES >> 20, kind.artifact.noun());
            return Err(Problem::new(name, format!("the file is over the limit of {limit} MiB for a {noun}")));
        }
        // A shell could still run it, so its ASCII is read. The hash tells apart the bytes that this loses.
        Content::AsciiMedia => {
            Document::of_paragraphs(name, String::from_utf8_lossy(&bytes).into(), &[("sha256", &hex(&sha256))])?
        }
        Content::Text => {
            let text = decode(name, bytes)?;
            // Markdown's lines may all end in a carriage return. Among line feeds, one can hide text in a terminal.
            let has_only_returns = role_of(name) == Role::Instructions && !text.contains('\n');
            Document::of_paragraphs(name, if has_only_returns { text.replace('\r', "\n") } else { text }, &[])?
        }
    };
    let document =
        if is_main_file && kind.artifact.has_front_matter() { document.with_front_matter() } else { document };
    Ok(ParsedFile { kind: Some(kind), ..ParsedFile::new(document, Origin::Bundle { folder, sha256, is_pinned: true }) })
}

/// Stands in for a main file that could not be read, so that the rest of its bundle is still scanned.
pub fn unread_bundle_file(name: &str, folder: usize, kind: &'static FileKind) -> Result<ParsedFile, Problem> {
    let origin = Origin::Bundle { folder, sha256: [0; 32], is_pinned: true };
    Ok(ParsedFile { kind: Some(kind), ..ParsedFile::new(Document::of_facts(name, &[("unread", "")])?, origin) })
}

/// Stands in for an encrypted file of an archive.
pub fn locked_bundle_file(name: &str, folder: usize, kind: &'static FileKind) -> Result<ParsedFile, Problem> {
    let origin = Origin::Bundle { folder, sha256: [0; 32], is_pinned: false };
    Ok(ParsedFile { kind: Some(kind), ..ParsedFile::new(Document::of_facts(name, &[("binary", "locked")])?, origin) })
}

fn content(name: &str, bytes: &[u8], is_prose_kind: bool) -> Content {
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending).to_ascii_lowercase();
    let starts_with = |signatures: &[&[u8]]| signatures.iter().any(|start| bytes.starts_with(start));
    let is_prose =
        role_of(name) == Role::Instructions || (is_prose_kind && !ATTACHMENT_ENDINGS.contains(&ending.as_str()));
    let is_script = Language::of(name, b"").is_some() || SCRIPT_ENDINGS.contains(&ending.as_str());
    // A model or an interpreter reads these whatever bytes they hold.
    if is_prose || is_script || (starts_with(&TEXT_SIGNATURES) && !is_binary_lockfile(name, bytes)) {
        Content::Text
    } else if memchr::memchr(0, bytes).is_none() {
        if starts_with(&MEDIA_SIGNATURES) && str::from_utf8(bytes).is_err() {
            Content::AsciiMedia
        } else {
            Content::Text
        }
    } else if starts_with(&PROGRAM_SIGNATURES) || ending == "pyc" {
        Content::Binary("program")
    } else if ARCHIVE_ENDINGS.contains(&ending.as_str()) {
        Content::Binary("archive")
    } else if !starts_with(&MEDIA_SIGNATURES) && is_nearly_all_text(bytes) {
        // A shell runs a script that has a NUL in it, whatever the file is called.
        Content::Text
    } else {
        Content::Binary("data")
    }
}

fn is_nearly_all_text(bytes: &[u8]) -> bool {
    let is_utf8 = str::from_utf8(bytes).is_ok();
    let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace() || (is_utf8 && !byte.is_ascii());
    bytes.iter().filter(|byte| !is_text(**byte)).nth(bytes.len() / 10).is_none()
}
