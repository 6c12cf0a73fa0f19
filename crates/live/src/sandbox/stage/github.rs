//! A repository at one commit, with the dependencies that it declares. Nothing in it is built.

use std::fs;
use std::path::Path;

use super::entry::{self, Start};
use super::error::{EntryError, FetchError};
use super::tool::{Staging, Tool, read_json, read_pyproject};
use super::{PackageSpec, npm, pypi};
use toolvet_core::doc::Node;

const SOURCE: &str = "source";

/// The commit, and the hash of its tree.
pub(super) fn fetch(spec: &PackageSpec, folder: &Path, staging: Staging) -> Result<(String, String), FetchError> {
    let source = folder.join(SOURCE);
    fs::create_dir(&source).map_err(FetchError::unwritable(&source))?;
    let git = |arguments: &[&str]| {
        let mut git = Tool::new("git", &source)?;
        // Set in a hook, these would point git at the user's own repository.
        for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"] {
            git.command.env_remove(name);
        }
        git.command.envs([("GIT_TERMINAL_PROMPT", "0"), ("GIT_LFS_SKIP_SMUDGE", "1")]);
        git.command.args(["-c", "core.hooksPath=/dev/null", "-c", "core.symlinks=false"]).args(arguments);
        git.run(staging)
    };
    let address = format!("https://github.com/{}.git", spec.name);
    git(&["init", "--quiet", "--template="])?;
    git(&[
        "fetch",
        "--quiet",
        "--depth=1",
        "--no-recurse-submodules",
        &address,
        spec.version.as_deref().unwrap_or("HEAD"),
    ])?;
    git(&["checkout", "--quiet", "--no-recurse-submodules", "--detach", "FETCH_HEAD"])?;
    let (commit, tree) = (git(&["rev-parse", "HEAD"])?, git(&["rev-parse", "HEAD^{tree}"])?);
    fs::remove_dir_all(source.join(".git")).map_err(FetchError::unwritable(&source))?;

    // They go beside the source, so that its own .npmrc and lock file have no say.
    if source.join("package.json").is_file() {
        let manifest = read_json(&source.join("package.json"))?;
        npm::install(manifest["dependencies"].as_object().cloned().unwrap_or_default(), folder, staging)?;
    } else if source.join("pyproject.toml").is_file() {
        let manifest = read_pyproject(&source)?;
        let declared = manifest.root().get("project").and_then(|project| project.get("dependencies"));
        let requirements: Vec<String> =
            declared.into_iter().flat_map(Node::items).map(|item| item.text().into()).collect();
        if !requirements.is_empty() {
            pypi::install(&requirements, None, folder, staging)?;
        }
    }
    Ok((commit, format!("git-tree:{tree}")))
}

pub(super) fn command(folder: &Path) -> Result<Start, EntryError> {
    let source = folder.join(SOURCE);
    if source.join("package.json").is_file() {
        return Ok((entry::of_node_package(&source, None)?, Vec::new()));
    }
    if !source.join("pyproject.toml").is_file() {
        return Err(EntryError::NoManifest);
    }
    let (_, function) = entry::python_script(&source)?;
    entry::of_python_function(&function, &[&source, &source.join("src"), &folder.join(pypi::SITE)])
}
