//! Reads the files inside a bundle's archives as files of that bundle.

use std::path::Path;

use toolvet_core::doc::Problem;
use toolvet_core::load::{Origin, ParsedFile, bundle_file, is_runnable, locked_bundle_file};
use toolvet_fs::{UnpackAllowance, open, unpack, unreadable};

/// The members of `file`, which lies at `path`. No baseline pins them: the archive's own hash covers them.
pub(super) fn members(
    path: &Path,
    file: &ParsedFile,
    allowance: &mut UnpackAllowance,
    warnings: &mut Vec<Problem>,
) -> Vec<ParsedFile> {
    let (name, binary) = (file.document.name(), file.document.root().get("binary").map(|kind| kind.text()));
    let (Origin::Bundle { folder, .. }, Some(kind), Some("archive" | "data")) = (file.origin, file.kind, binary) else {
        return Vec::new();
    };
    // An office document is a zip archive too, in which only a script is out of place.
    let is_wanted =
        |member: &str| (binary == Some("archive") || is_runnable(member)) && !member.starts_with("__MACOSX/");
    let mut members = Vec::new();
    let opened = open(path).map_err(|error| unreadable(name, &error));
    let outcome = opened.and_then(|opened| unpack(opened, name, is_wanted, allowance, &mut members));
    warnings.extend(outcome.err().filter(|_| binary == Some("archive")));
    let parsed = members.into_iter().map(|member| match member.bytes {
        Some(bytes) => bundle_file(&member.name, folder, kind, bytes),
        None => locked_bundle_file(&member.name, folder, kind),
    });
    parsed.filter_map(|member| member.map_err(|problem| warnings.push(problem)).ok()).collect()
}
