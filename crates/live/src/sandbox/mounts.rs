//! What of the user's file system a server sees, and what is masked within that.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use toolvet_core::rules::CREDENTIAL_FILES;

/// Always visible, and read-only.
pub(super) const SYSTEM: [&str; 7] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32"];
/// Parts of the system where people keep projects and tokens.
pub(super) const HIDDEN_IN_SYSTEM: [&str; 4] = ["/usr/src", "/usr/etc", "/usr/local/src", "/usr/local/etc"];
/// The sandbox has its own.
const RESERVED: [&str; 5] = ["/proc", "/sys", "/dev", "/etc", "/sandbox"];

const CODE_ENDINGS: [&str; 5] = [".js", ".mjs", ".cjs", ".ts", ".py"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Mount {
    ReadOnly,
    Link(PathBuf),
    /// A scratch folder in place of one of the user's.
    Placeholder,
    MaskedFile,
    MaskedFolder,
}

/// By path, so that a folder comes before what it holds. Paths are the same inside as outside.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Mounts(pub BTreeMap<PathBuf, Mount>);

pub(super) fn is_system(path: &Path) -> bool {
    SYSTEM.iter().any(|top| path.starts_with(top)) && !HIDDEN_IN_SYSTEM.iter().any(|top| path.starts_with(top))
}

pub(super) fn is_reserved(path: &Path) -> bool {
    path.parent().is_none() || RESERVED.iter().any(|top| path.starts_with(top))
}

pub(super) fn is_credential(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    // `credentials/` is a common module, and `.env/` a common virtual environment.
    let is_code = if path.is_dir() {
        !name.starts_with('.') || path.join("pyvenv.cfg").is_file()
    } else {
        !name.starts_with('.') && CODE_ENDINGS.iter().any(|ending| name.ends_with(ending))
    };
    CREDENTIAL_FILES.includes_name(&name) && !is_code
}

impl Mounts {
    pub fn shows(&self, path: &Path) -> bool {
        is_system(path) || path.ancestors().any(|outer| self.0.get(outer) == Some(&Mount::ReadOnly))
    }

    /// For installed software, which holds nothing of the user's.
    pub fn add_as_is(&mut self, path: &Path) {
        if !self.shows(path) {
            self.0.retain(|inner, mount| {
                !inner.starts_with(path) || matches!(mount, Mount::MaskedFile | Mount::MaskedFolder)
            });
            self.0.insert(path.into(), Mount::ReadOnly);
        }
    }

    pub fn add_masked(&mut self, path: &Path) {
        if self.shows(path) {
            return;
        }
        self.add_as_is(path);
        let mut folders = vec![path.to_owned()];
        while let Some(folder) = folders.pop() {
            let Ok(entries) = fs::read_dir(&folder) else {
                // What cannot be listed cannot be searched for credentials, though its files may open.
                self.0.extend(folder.is_dir().then_some((folder, Mount::MaskedFolder)));
                continue;
            };
            for (inner, kind) in entries.filter_map(|entry| entry.and_then(|e| Ok((e.path(), e.file_type()?))).ok()) {
                let is_installed = inner.ends_with("node_modules") || inner.ends_with("site-packages");
                if kind.is_symlink() {
                    let target = is_credential(&inner).then(|| fs::canonicalize(&inner).ok()).flatten();
                    target.filter(|target| target.starts_with(path)).into_iter().for_each(|target| self.mask(target));
                } else if is_credential(&inner) || !(kind.is_dir() || kind.is_file()) {
                    // A socket or a named pipe is a way out, even on a read-only mount.
                    self.mask(inner);
                } else if kind.is_dir() && !is_installed {
                    folders.push(inner);
                }
            }
        }
    }

    pub fn mask(&mut self, path: PathBuf) {
        let is_masked = path.ancestors().any(|outer| self.0.get(outer) == Some(&Mount::MaskedFolder));
        if self.shows(&path) && !is_masked {
            self.0.retain(|inner, _| !inner.starts_with(&path));
            let mask = if path.is_dir() { Mount::MaskedFolder } else { Mount::MaskedFile };
            self.0.insert(path, mask);
        }
    }

    pub fn add_unless_shown(&mut self, path: &Path, mount: Mount) {
        if !self.shows(path) {
            self.0.entry(path.into()).or_insert(mount);
        }
    }
}
