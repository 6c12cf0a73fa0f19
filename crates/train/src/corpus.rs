//! The records of a corpus folder: servers and bundles of agent files, one a line in `.jsonl` files at any depth.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};
use toolvet_core::doc::{Document, Problem};
use toolvet_core::load::file_kinds::{SKILL, SKILL_FILE};
use toolvet_core::load::{self, Origin, ParsedFile};

use crate::Result;

const FOLDER: &str = "bundle/";
/// Names of one publisher.
const ALIASES: [(&str, &str); 1] = [("awslabs", "aws")];

#[derive(Default, Deserialize)]
pub struct Record {
    pub id: String,
    pub source: String,
    pub label: Label,
    pub server: Option<Value>,
    /// The names of the server's poisoned tools.
    #[serde(default)]
    pub poisoned: Vec<String>,
    /// A bundle's texts, by path.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    /// Set only for the project's own texts.
    #[serde(skip)]
    pub own_language: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Label {
    #[default]
    Benign,
    Poisoned,
}

pub fn read(folder: &Path) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for path in entries(folder)? {
        if path.is_dir() {
            records.extend(read(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "jsonl") {
            for (index, line) in fs::read_to_string(&path)?.lines().enumerate() {
                let record = serde_json::from_str(line);
                records.push(record.map_err(|error| format!("{}:{}: {error}", path.display(), index + 1))?);
            }
        }
    }
    Ok(records)
}

/// In an order that no file system decides.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

impl Record {
    /// What is left out together: `acme/skills`, `acme/tools` and `acme-clean` are all by `acme`.
    pub fn publisher(&self) -> &str {
        let name = self.source.split(['/', '-']).next().unwrap_or_default();
        ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name, |(_, publisher)| publisher)
    }

    pub fn catalog(&self) -> Option<String> {
        self.server.as_ref().map(|server| json!({ "servers": { "server": server } }).to_string())
    }

    /// The model reads all instructions alike, so a bundle's Markdown files are loaded as those of a skill.
    pub fn parse(&self) -> std::result::Result<Vec<ParsedFile>, Problem> {
        if let Some(catalog) = self.catalog() {
            return Ok(vec![ParsedFile::new(Document::parse("catalog.json", catalog.into())?, Origin::Named)]);
        }
        let prose = self.files.iter().filter(|(path, _)| path.ends_with(".md") || path.ends_with(".mdc"));
        let file = |(index, (_, text)): (usize, (&String, &String))| {
            let name = if index == 0 { format!("{FOLDER}{SKILL_FILE}") } else { format!("{FOLDER}{index}.md") };
            load::bundle_file(&name, FOLDER.len(), &SKILL, text.clone().into())
        };
        prose.enumerate().map(file).collect()
    }
}
