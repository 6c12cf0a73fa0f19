//! What a server's package or image says of itself.

use std::fs;
use std::path::{Path, PathBuf};

use super::Program;

const MANIFESTS: [&str; 5] = ["package.json", "server.json", "manifest.json", "pyproject.toml", "METADATA"];
/// A manifest's lines with one of these say who made it.
const OWNER_WORDS: [&str; 5] = ["homepage", "home-page", "author", "maintainer", "website"];
const MAX_BYTES: u64 = 1 << 20;

/// In lower case.
#[derive(Default)]
pub struct Declarations {
    /// The manifests, the README and an image's labels.
    pub text: String,
    /// The part of that which names its maker.
    pub owner: String,
}

impl Program {
    pub fn declarations(&self) -> Declarations {
        let labels = self.labels.join("\n").to_lowercase();
        let mut all = Declarations { text: labels.clone(), owner: labels };
        for file in self.own_folder().iter().flat_map(|folder| entries(folder)) {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            let is_manifest = MANIFESTS.contains(&&*name);
            let is_plain = file.symlink_metadata().is_ok_and(|facts| facts.is_file() && facts.len() <= MAX_BYTES);
            if !is_plain || !(is_manifest || name.to_lowercase().starts_with("readme")) {
                continue;
            }
            let text = String::from_utf8_lossy(&fs::read(&file).unwrap_or_default()).to_lowercase();
            // In a wheel's metadata, the README follows the first blank line.
            let head = text.lines().take_while(|line| is_manifest && !(name == "METADATA" && line.is_empty()));
            all.owner.extend(
                head.filter(|line| OWNER_WORDS.iter().any(|word| line.contains(word))).flat_map(|line| ["\n", line]),
            );
            all.text.extend(["\n", &text]);
        }
        all
    }

    fn own_folder(&self) -> Option<PathBuf> {
        let fetched = self.staged.as_ref().zip(self.resolved.as_ref().and_then(|it| it.package.split_once('/')));
        match fetched {
            Some((staged, ("npm", name))) => Some(staged.join("node_modules").join(name)),
            Some((staged, ("pypi", name))) => {
                let start = format!("{}-", name.to_lowercase().replace(['-', '.'], "_"));
                let is_own = |folder: &PathBuf| {
                    folder.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with(&start))
                };
                entries(&staged.join("site-packages")).find(is_own)
            }
            _ if self.contained.is_some() => None,
            _ => self.code().or_else(|| self.code_in_image()),
        }
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
