//! What was installed, and which lifecycle scripts it has.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

use crate::mcp::Entry;
use crate::sandbox::Program;

const EVENTS: [&str; 3] = ["preinstall", "install", "postinstall"];

#[derive(Clone)]
pub struct Install {
    /// `None` for a server that was on this machine already.
    pub fetch_time: Option<Duration>,
    /// Installed packages other than the server's own. `None` where no installation is known.
    pub dependencies: Option<usize>,
    pub scripts: Vec<Script>,
}

#[derive(Clone)]
pub struct Script {
    pub package: String,
    pub event: &'static str,
    pub command: String,
    pub(super) folder: PathBuf,
    /// How it ended, or why it was not run.
    pub ending: String,
    pub was_run: bool,
    pub output: Vec<Entry>,
}

impl Install {
    pub fn discover(program: &Program, fetch_time: Duration) -> Self {
        let code = program.code();
        let mut install =
            Self { fetch_time: program.resolved.as_ref().map(|_| fetch_time), dependencies: None, scripts: Vec::new() };
        let Some(code) = code.as_deref().or(program.staged.as_deref()) else { return install };
        let around = || code.ancestors().filter(|folder| program.shows(folder));
        let mut packages = Vec::new();
        let modules = code.ancestors().map(|folder| folder.join("node_modules"));
        modules.filter(|folder| program.shows(folder)).for_each(|folder| node_packages(&folder, &mut packages));
        packages.retain(|package| package != code);
        packages.sort();
        packages.dedup();

        let environment = program.words().first().and_then(|command| Path::new(command).ancestors().nth(2));
        let environment = environment.filter(|folder| folder.join("pyvenv.cfg").is_file());
        let sites = around().map(|folder| folder.join("site-packages"));
        let of_environment = environment.into_iter().flat_map(|folder| entries(&folder.join("lib")));
        let site = sites.chain(of_environment.map(|version| version.join("site-packages"))).find(|site| site.is_dir());
        install.dependencies = match site {
            Some(site) => {
                let wheels =
                    entries(&site).into_iter().filter(|path| path.extension().is_some_and(|it| it == "dist-info"));
                Some(wheels.count().saturating_sub(usize::from(code.starts_with(&site))))
            }
            None => (code.join("package.json").is_file() || !packages.is_empty()).then_some(packages.len()),
        };
        install.scripts = packages.iter().map(PathBuf::as_path).chain([code]).flat_map(scripts_of).collect();
        install
    }
}

/// Without links, which could lead anywhere.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir())).map(|entry| entry.path()).collect()
}

/// The folders with a package.json, also within scopes and within pnpm's store.
fn node_packages(modules: &Path, packages: &mut Vec<PathBuf>) {
    for folder in entries(modules) {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        if folder.join("package.json").is_file() {
            packages.push(folder.clone());
        } else if name.starts_with('@') || name == ".pnpm" {
            node_packages(&folder, packages);
        }
        if !folder.join("node_modules").is_symlink() {
            node_packages(&folder.join("node_modules"), packages);
        }
    }
}

fn scripts_of(folder: &Path) -> Vec<Script> {
    let document = toolvet_fs::read_document(&folder.join("package.json"));
    let manifest = document.map_or(Value::Null, |document| crate::observe::metadata::value_of(document.root()));
    let written = |event: &str| manifest["scripts"][event].as_str();
    // npm supplies this script to a package with native code and none of its own.
    let is_native =
        folder.join("binding.gyp").is_file() && written("preinstall").is_none() && manifest["gypfile"] != false;
    let script = |event: &'static str| {
        let command = written(event).or((event == "install" && is_native).then_some("node-gyp rebuild"))?;
        let package = manifest["name"].as_str().or(folder.file_name()?.to_str())?.into();
        Some(Script {
            package,
            event,
            command: command.into(),
            folder: folder.into(),
            ending: "was not run: the run stopped before its turn".into(),
            was_run: false,
            output: Vec::new(),
        })
    };
    EVENTS.into_iter().filter_map(script).collect()
}
