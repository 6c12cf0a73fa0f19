//! Which command starts a package, a project or a single file.

use std::path::Path;
use std::{env, fs};

use super::EntryError;
use super::tool::{read_json, read_pyproject};
use crate::sandbox::runtime;
use toolvet_core::doc::Node;

/// A command's words, and the variables that it needs.
pub type Start = (Vec<String>, Vec<(String, String)>);

const USUAL_FILES: [&str; 5] = ["server.py", "main.py", "server.js", "server.mjs", "index.js"];

pub fn of_path(path: &Path) -> Result<Vec<String>, EntryError> {
    let path = fs::canonicalize(path).map_err(EntryError::Missing)?;
    if path.is_file() {
        return of_file(&path);
    }
    if path.join("package.json").is_file() {
        return of_node_package(&path, None);
    }
    let script = python_script(&path).ok().map(|(name, _)| path.join(".venv/bin").join(name));
    let file = script.into_iter().chain(USUAL_FILES.map(|name| path.join(name))).find(|file| file.is_file());
    of_file(&file.ok_or(EntryError::NoServer)?)
}

fn of_file(file: &Path) -> Result<Vec<String>, EntryError> {
    let own_python =
        || file.ancestors().take(4).map(|folder| folder.join(".venv/bin/python")).find(|python| python.is_file());
    let interpreter = match file.extension().and_then(|ending| ending.to_str()) {
        Some("js" | "mjs" | "cjs" | "ts" | "mts") => Some("node".into()),
        Some("py") => Some(own_python().map_or("python3".into(), |python| python.to_string_lossy().into())),
        _ if runtime::is_executable(file) => None,
        _ => Some(runtime::named_by_script(file).ok_or(EntryError::NotAProgram)?),
    };
    Ok(interpreter.into_iter().chain([file.to_string_lossy().into()]).collect())
}

pub fn of_node_package(folder: &Path, command: Option<&str>) -> Result<Vec<String>, EntryError> {
    let manifest = read_json(&folder.join("package.json"))?;
    let name = manifest["name"].as_str().and_then(|name| name.rsplit('/').next()).unwrap_or_default();
    let commands: Vec<(&str, &str)> = match manifest["bin"].as_object() {
        Some(table) => table.iter().filter_map(|(name, file)| Some((name.as_str(), file.as_str()?))).collect(),
        None => vec![(name, manifest["bin"].as_str().or(manifest["main"].as_str()).unwrap_or("index.js"))],
    };
    let named = choose(&commands, command, name)?;
    let file = fs::canonicalize(folder.join(named)).ok().filter(|file| file.starts_with(folder) && file.is_file());
    let file = file.ok_or_else(|| EntryError::NotBuilt(named.into()))?;
    of_file(&file).or_else(|_| Ok(vec!["node".into(), file.to_string_lossy().into()]))
}

/// The name and the function of the script that a pyproject.toml declares.
pub fn python_script(folder: &Path) -> Result<(String, String), EntryError> {
    let manifest = read_pyproject(folder)?;
    let field = |key| manifest.root().get("project").and_then(|project| project.get(key));
    let scripts: Vec<(&str, Node)> =
        field("scripts").into_iter().flat_map(Node::members).map(|(name, function)| (name.text(), function)).collect();
    let chosen = choose(&scripts, None, field("name").map_or("", Node::text))?;
    Ok((chosen.key_text().into(), chosen.text().into()))
}

/// `function` is written `module:name`.
pub fn of_python_function(function: &str, folders: &[&Path]) -> Result<Start, EntryError> {
    let function = function.split('[').next().unwrap_or_default().trim();
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "._".contains(c));
    let parts = function.split_once(':').filter(|(module, name)| is_name(module) && is_name(name));
    let (module, name) = parts.ok_or_else(|| EntryError::NoFunction(function.into()))?;
    let program = format!("import importlib, sys; sys.exit(importlib.import_module('{module}').{name}())");
    let search = env::join_paths(folders)?.to_string_lossy().into();
    // -S: only what was staged is importable, whatever this Python has installed.
    Ok((["python3", "-S", "-c", &program].map(String::from).into(), vec![("PYTHONPATH".into(), search)]))
}

/// The command that was asked for, or the only one, or the one named after the package.
pub fn choose<T: Copy + PartialEq>(
    commands: &[(&str, T)],
    asked: Option<&str>,
    package: &str,
) -> Result<T, EntryError> {
    let named = commands.iter().find(|(name, _)| *name == asked.unwrap_or(package));
    let only =
        commands.first().filter(|(_, first)| asked.is_none() && commands.iter().all(|(_, other)| other == first));
    named.or(only).map(|(_, command)| *command).ok_or_else(|| match commands {
        [] => EntryError::NoCommand,
        _ => EntryError::SeveralCommands(commands.iter().take(10).map(|(name, _)| (*name).into()).collect()),
    })
}
