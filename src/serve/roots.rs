//! The folders that a call may name a path in.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::error::ToolError;
use toolvet_core::doc::Problem;

/// With links resolved.
pub struct Roots(Vec<PathBuf>);

impl Roots {
    pub fn new(folders: &[PathBuf]) -> Result<Self, Problem> {
        let resolved = |folder: &PathBuf| {
            let real = fs::canonicalize(folder).ok().filter(|real| real.is_dir());
            real.ok_or_else(|| Problem::new(&folder.to_string_lossy(), "a root must be a folder that exists"))
        };
        folders.iter().map(resolved).collect::<Result<_, _>>().map(Self)
    }

    /// Where the path really is. Its root becomes the working folder, which is as far as a scan follows
    /// what a manifest points to.
    pub(super) fn enter(&self, parameter: &'static str, path: &str) -> Result<PathBuf, ToolError> {
        let first = self.0.first().ok_or(ToolError::NoRoot)?;
        let refused = || ToolError::NotUnderRoot { parameter };
        // Resolving a Windows share would contact its host.
        let is_share = cfg!(windows) && path.replace('/', "\\").starts_with("\\\\") && !self.holds(Path::new(path));
        let real = (!is_share).then(|| fs::canonicalize(first.join(path)).ok()).flatten().ok_or_else(refused)?;
        let root = self.0.iter().find(|root| real.starts_with(root)).ok_or_else(refused)?;
        env::set_current_dir(root).map_err(|_| refused())?;
        Ok(real)
    }

    fn holds(&self, path: &Path) -> bool {
        self.0.iter().any(|root| path.starts_with(root))
    }
}
