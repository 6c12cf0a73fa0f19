//! Where an index's files are: a folder, or the same folder behind a web server.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::keys::PublicKey;
use toolvet_core::doc::Problem;
use toolvet_fs::publish;

/// A web server does not list a folder, so this file does.
const LISTING: &str = "index.txt";
const LISTING_HEADER: &str = "toolvet-index 1";

pub enum Store {
    Folder(PathBuf),
    Web(Box<dyn WebFolder>),
}

/// A folder behind a web server. Only the feature `live` has a client for one.
pub trait WebFolder: Sync {
    /// The address of a file, as messages show it.
    fn place(&self, name: &str) -> String;

    fn read(&self, name: &str) -> Result<Vec<u8>, Problem>;
}

fn is_entry(name: &str) -> bool {
    !name.starts_with('.') && (name.ends_with(".json") || name.ends_with(".pub"))
}

fn names_in(folder: &Path) -> Result<Vec<String>, Problem> {
    let name = |entry: fs::DirEntry| entry.file_name().to_string_lossy().into_owned();
    let names = fs::read_dir(folder).and_then(|entries| entries.map(|entry| entry.map(name)).collect());
    let mut names: Vec<String> = names.map_err(|error| {
        let cause = match error.kind() {
            ErrorKind::NotFound => "there is no index here; `toolvet trust attest --index` starts one".into(),
            _ => format!("the index cannot be read: {}", toolvet_fs::describe(&error)),
        };
        Problem::new(&folder.to_string_lossy(), cause)
    })?;
    names.retain(|name| is_entry(name));
    names.sort_unstable();
    Ok(names)
}

impl Store {
    /// A file of the index, as messages name it.
    pub(super) fn place(&self, name: &str) -> String {
        match self {
            Self::Folder(folder) => folder.join(name).to_string_lossy().into(),
            Self::Web(folder) => folder.place(name),
        }
    }

    pub(super) fn names(&self) -> Result<Vec<String>, Problem> {
        if let Self::Folder(folder) = self {
            return names_in(folder);
        }
        let listing = self.read(LISTING)?;
        let listing = String::from_utf8_lossy(&listing);
        let mut lines = listing.lines().map(str::trim);
        if lines.next() != Some(LISTING_HEADER) {
            return Err(Problem::new(&self.place(LISTING), "this is not an index's listing, or needs a newer toolvet"));
        }
        // A union merge may repeat a name.
        let names: BTreeSet<&str> = lines.filter(|name| is_entry(name)).collect();
        Ok(names.into_iter().map(Into::into).collect())
    }

    pub(super) fn read(&self, name: &str) -> Result<Vec<u8>, Problem> {
        let place = self.place(name);
        match self {
            Self::Folder(folder) => toolvet_fs::read_text(&folder.join(name), &place),
            Self::Web(folder) => toolvet_fs::as_utf8(&place, folder.read(name)?),
        }
    }
}

/// Adds files, each a name and a text, and their signer's key, and lists the folder anew.
pub(super) fn add(folder: &Path, new: &[(String, &str)], signer: &PublicKey) -> Result<(), Problem> {
    fs::create_dir_all(folder).map_err(|error| {
        Problem::new(
            &folder.to_string_lossy(),
            format!("this is not a folder, and none can be created here: {}", toolvet_fs::describe(&error)),
        )
    })?;
    let listing = folder.join(LISTING);
    let _lock = toolvet_fs::lock(&listing, || ())?;
    publish(&folder.join(format!("{}.pub", signer.short_id())), &signer.to_pem())?;
    new.iter().try_for_each(|(name, text)| publish(&folder.join(name), text))?;
    publish(&listing, &format!("{LISTING_HEADER}\n{}\n", names_in(folder)?.join("\n")))
}
