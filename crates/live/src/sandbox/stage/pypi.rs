//! Python packages: wheels only, unpacked by a pip that can start no other program.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::entry::{self, Start};
use super::{Wanted, not_from_registry, output_of, read_json, tool};
use toolvet_core::model::Registry;

pub const SITE: &str = "site-packages";

/// `--only-binary` does not stop pip from building a dependency that is given by address. This does.
const GUARDED_PIP: &str = "
import runpy, sys
def guard(event, arguments):
    if event in ('subprocess.Popen', 'os.system', 'os.exec', 'os.posix_spawn', 'os.spawn'):
        raise PermissionError('toolvet builds no package and fetches none from git')
sys.addaudithook(guard)
runpy.run_module('pip', run_name='__main__', alter_sys=True)
";

/// The version and the integrity hash.
pub fn fetch(wanted: &Wanted, folder: &Path) -> Result<(String, String), String> {
    let requirement = |wanted: &Wanted| {
        let version = wanted.version.as_deref().unwrap_or_default();
        let operator = if version.starts_with(|c: char| c.is_ascii_alphanumeric()) { "==" } else { "" };
        format!("{}{}{operator}{version}", wanted.name, wanted.extras)
    };
    let installed =
        install(&[wanted].into_iter().chain(&wanted.companions).map(requirement).collect::<Vec<_>>(), folder)?;
    let own =
        installed.iter().find(|item| is_same(item["metadata"]["name"].as_str().unwrap_or_default(), &wanted.name));
    let text = |pointer: &str| own.and_then(|own| own.pointer(pointer)?.as_str());
    let hash = text("/download_info/archive_info/hash").ok_or("pip recorded no hash; upgrade pip")?;
    Ok((text("/metadata/version").ok_or("pip recorded no version")?.into(), hash.replacen('=', ":", 1)))
}

/// Returns pip's account of each package.
pub fn install(requirements: &[String], folder: &Path) -> Result<Vec<Value>, String> {
    let is_elsewhere =
        |text: &&String| text.contains(['@', '/', '\\']) || !text.starts_with(|c: char| c.is_ascii_alphanumeric());
    if let Some(stray) = requirements.iter().find(is_elsewhere) {
        return Err(not_from_registry(stray));
    }
    let mut pip = tool("python3", folder)?;
    pip.args(["-E", "-c", GUARDED_PIP, "install", "--quiet", "--no-input", "--disable-pip-version-check"]);
    pip.args(["--no-user", "--only-binary", ":all:", "--target", SITE, "--report", "report.json", "--"]);
    output_of(pip.args(requirements))?;
    let mut report = read_json(&folder.join("report.json"))?;
    // It holds the index's address, and perhaps a password with that.
    fs::remove_file(folder.join("report.json")).map_err(|error| error.to_string())?;
    let installed = report["install"].as_array_mut().map(std::mem::take).unwrap_or_default();
    match installed.iter().find(|item| item["is_direct"] == true) {
        Some(stray) => Err(not_from_registry(stray["metadata"]["name"].as_str().unwrap_or_default())),
        None => Ok(installed),
    }
}

fn is_same(one: &str, other: &str) -> bool {
    Registry::PyPi.canonical(one) == Registry::PyPi.canonical(other)
}

pub fn command(wanted: &Wanted, folder: &Path) -> Result<Start, String> {
    let site = folder.join(SITE);
    let is_own = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        name.ends_with(".dist-info") && is_same(name.split('-').next().unwrap_or_default(), &wanted.name)
    };
    let record = fs::read_dir(&site).into_iter().flatten().flatten().find(is_own);
    let listing =
        record.and_then(|record| fs::read_to_string(record.path().join("entry_points.txt")).ok()).unwrap_or_default();
    let section = listing.lines().skip_while(|line| line.trim() != "[console_scripts]").skip(1);
    let scripts = section.take_while(|line| !line.starts_with('[')).filter_map(|line| line.split_once('='));
    let scripts: Vec<(&str, &str)> = scripts.map(|(name, function)| (name.trim(), function.trim())).collect();
    let command = wanted.command.as_deref().filter(|command| !is_same(command, &wanted.name));
    entry::of_python_function(entry::choose(&scripts, command, &wanted.name)?, &[&site])
}
