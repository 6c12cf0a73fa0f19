//! Python packages: wheels only, unpacked by a pip that can start no other program.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::PackageSpec;
use super::entry::{self, Start};
use super::error::{EntryError, FetchError};
use super::tool::{Staging, Tool, read_json};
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

/// Hides each file that was uploaded after the day of a release, whose own page pip reads first.
///
/// pip has an option for this only since version 26, and it cannot look the day up.
const DATED_PIP: &str = "
import os, pathlib
from pip._internal.models.link import Link
from pip._vendor.packaging.utils import canonicalize_name, canonicalize_version
name, version, *companions = os.environ['TOOLVET_RELEASE'].split()
read, days = Link.from_json, []
def from_json(file, *rest, **named):
    parts, day = file.get('filename', '').split('-'), (file.get('upload-time') or '')[:10]
    own = canonicalize_name(parts[0])
    if own == name and day and len(parts) > 4 and canonicalize_version(parts[1]) == canonicalize_version(version):
        days.append(day)
        pathlib.Path('released').write_text(day)
    if days and day > max(days) and own != name and own not in companions:
        return None
    return read(file, *rest, **named)
Link.from_json = from_json
";

/// The version and the integrity hash.
pub(super) fn fetch(spec: &PackageSpec, folder: &Path, staging: Staging) -> Result<(String, String), FetchError> {
    let requirement = |spec: &PackageSpec| {
        let version = spec.version.as_deref().unwrap_or_default();
        let operator = if version.starts_with(|c: char| c.is_ascii_alphanumeric()) { "==" } else { "" };
        format!("{}{}{operator}{version}", spec.name, spec.extras)
    };
    let requirements: Vec<String> = [spec].into_iter().chain(&spec.companions).map(requirement).collect();
    let installed = install(&requirements, Some(spec).filter(|spec| spec.is_dated), folder, staging)?;
    if spec.is_dated && !folder.join("released").exists() {
        return Err(FetchError::Undated);
    }
    let own = installed.iter().find(|item| is_same(item["metadata"]["name"].as_str().unwrap_or_default(), &spec.name));
    let text = |pointer: &str| own.and_then(|own| own.pointer(pointer)?.as_str());
    let missing = |field| FetchError::NotRecorded { tool: "pip", field };
    let hash = text("/download_info/archive_info/hash").ok_or(missing("hash"))?;
    Ok((text("/metadata/version").ok_or(missing("version"))?.into(), hash.replacen('=', ":", 1)))
}

/// Returns pip's account of each package. `dated` is the release whose day no dependency may be later than.
pub(super) fn install(
    requirements: &[String],
    dated: Option<&PackageSpec>,
    folder: &Path,
    staging: Staging,
) -> Result<Vec<Value>, FetchError> {
    let is_elsewhere =
        |text: &&String| text.contains(['@', '/', '\\']) || !text.starts_with(|c: char| c.is_ascii_alphanumeric());
    if let Some(stray) = requirements.iter().find(is_elsewhere) {
        return Err(FetchError::NotFromRegistry(stray.clone()));
    }
    let release = dated.map(|spec| {
        let companions = spec.companions.iter().map(|other| Registry::PyPi.canonical(&other.name));
        let own = [Registry::PyPi.canonical(&spec.name), spec.version.clone().unwrap_or_default()];
        ("TOOLVET_RELEASE".into(), own.into_iter().chain(companions).collect::<Vec<_>>().join(" "))
    });
    let program = format!("{}{GUARDED_PIP}", if dated.is_some() { DATED_PIP } else { "" });
    let mut pip = Tool::installer("python3", release.as_slice(), folder, staging)?;
    pip.command.args(["-E", "-c", &program, "install", "--quiet", "--no-input", "--disable-pip-version-check"]);
    pip.command.args(["--no-user", "--only-binary", ":all:", "--target", SITE, "--report", "report.json", "--"]);
    pip.command.args(requirements);
    pip.run(staging)?;
    let mut report = read_json(&folder.join("report.json"))?;
    // It holds the index's address, and perhaps a password with that.
    fs::remove_file(folder.join("report.json")).map_err(FetchError::unwritable(folder))?;
    let installed = report["install"].as_array_mut().map(std::mem::take).unwrap_or_default();
    match installed.iter().find(|item| item["is_direct"] == true) {
        Some(stray) => Err(FetchError::NotFromRegistry(stray["metadata"]["name"].as_str().unwrap_or_default().into())),
        None => Ok(installed),
    }
}

fn is_same(one: &str, other: &str) -> bool {
    Registry::PyPi.canonical(one) == Registry::PyPi.canonical(other)
}

pub(super) fn command(spec: &PackageSpec, folder: &Path) -> Result<Start, EntryError> {
    let site = folder.join(SITE);
    let is_own = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        name.ends_with(".dist-info") && is_same(name.split('-').next().unwrap_or_default(), &spec.name)
    };
    let record = fs::read_dir(&site).into_iter().flatten().flatten().find(is_own);
    let listing =
        record.and_then(|record| fs::read_to_string(record.path().join("entry_points.txt")).ok()).unwrap_or_default();
    let section = listing.lines().skip_while(|line| line.trim() != "[console_scripts]").skip(1);
    let scripts = section.take_while(|line| !line.starts_with('[')).filter_map(|line| line.split_once('='));
    let scripts: Vec<(&str, &str)> = scripts.map(|(name, function)| (name.trim(), function.trim())).collect();
    let command = spec.command.as_deref().filter(|command| !is_same(command, &spec.name));
    entry::of_python_function(entry::choose(&scripts, command, &spec.name)?, &[&site])
}
