//! The files that the working folder starts with.

use std::fs;
use std::path::Path;

use super::{Canaries, ScratchFile, ScratchKind, WORK};
use toolvet_core::doc::Problem;

const MAX_BYTES: u64 = 64 << 20;
const MAX_FILES: usize = 20_000;

#[derive(Default)]
pub struct SeedFiles {
    pub files: Vec<ScratchFile>,
    /// Links, special files, and whatever stands where a canary does.
    pub left_out: Vec<String>,
}

impl SeedFiles {
    pub fn read(root: &Path) -> Result<Self, Problem> {
        let problem =
            |path: &Path, cause: String| Problem::new(&path.to_string_lossy(), format!("--fixtures-dir: {cause}"));
        let unreadable =
            |path: &Path, error: std::io::Error| problem(path, format!("cannot be read: {}", error.kind()));
        if !root.is_dir() {
            return Err(problem(root, "no such folder".into()));
        }
        let (mut fixtures, mut folders, mut bytes) = (Self::default(), vec![root.to_owned()], 0);
        while let Some(folder) = folders.pop() {
            let entries = fs::read_dir(&folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
            for entry in entries.map_err(|error| unreadable(&folder, error))? {
                let source = entry.path();
                let facts = entry.metadata().map_err(|error| unreadable(&source, error))?;
                let below = source.strip_prefix(root).unwrap_or(&source);
                let path = Path::new(WORK).join(below);
                if path.to_str().is_none_or(|path| Canaries::kept_at(path).is_some())
                    || !(facts.is_dir() || facts.is_file())
                {
                    fixtures.left_out.push(below.to_string_lossy().into());
                    continue;
                }
                bytes += if facts.is_file() { facts.len() } else { 0 };
                if bytes > MAX_BYTES || fixtures.files.len() == MAX_FILES {
                    return Err(problem(
                        root,
                        format!("over the limit of {} MiB or {MAX_FILES} files", MAX_BYTES >> 20),
                    ));
                }
                let (content, kind) = if facts.is_dir() {
                    folders.push(source);
                    (Vec::new(), ScratchKind::Folder)
                } else {
                    (fs::read(&source).map_err(|error| unreadable(&source, error))?, kind_of_file(&facts))
                };
                fixtures.files.push(ScratchFile { path, content, kind });
            }
        }
        fixtures.left_out.sort();
        Ok(fixtures)
    }
}

#[cfg_attr(not(unix), expect(unused_variables))]
fn kind_of_file(facts: &fs::Metadata) -> ScratchKind {
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(facts) & 0o100 != 0 {
        return ScratchKind::Executable;
    }
    ScratchKind::File
}
