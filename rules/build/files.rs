//! Reading the data files, and writing what the library embeds.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Why the build refuses a data file.
#[derive(Debug, thiserror::Error)]
#[error("rules/{}: {cause}", path.display())]
pub struct Refusal {
    path: PathBuf,
    cause: String,
}

impl Refusal {
    pub fn new(path: impl AsRef<Path>, cause: impl Display) -> Self {
        Self { path: path.as_ref().into(), cause: cause.to_string() }
    }
}

pub fn read<T: DeserializeOwned>(path: impl AsRef<Path>) -> Result<T, Refusal> {
    let text = fs::read_to_string(&path).map_err(|error| Refusal::new(&path, error))?;
    serde_saphyr::from_str(&text).map_err(|error| Refusal::new(&path, error))
}

/// The YAML files of a folder, in the order of their names.
pub fn list(folder: impl AsRef<Path>) -> Result<Vec<PathBuf>, Refusal> {
    let entries = fs::read_dir(&folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|error| Refusal::new(&folder, error))?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "yaml"));
    paths.sort();
    Ok(paths)
}

pub fn write(name: &str, text: &str) -> Result<(), Refusal> {
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(folder.join(name), text).map_err(|error| Refusal::new(name, error))
}

/// Writes a value for the library's `embedded!(name)`.
pub fn write_json(name: &str, value: &impl Serialize) -> Result<(), Refusal> {
    write(&format!("{name}.json"), &serde_json::to_string(value).map_err(|error| Refusal::new(name, error))?)
}

/// Reads a data file as a `T`, checks it, and embeds it under the file's name.
pub fn embed<T: Serialize + DeserializeOwned, E: Display>(
    path: &str,
    check: impl FnOnce(&T) -> Result<(), E>,
) -> Result<T, Refusal> {
    let value = read(path)?;
    check(&value).map_err(|error| Refusal::new(path, error))?;
    write_json(&path.trim_end_matches(".yaml").replace('/', "-"), &value)?;
    Ok(value)
}
