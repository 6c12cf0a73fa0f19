//! The static side: the scan of the server's code, and what its manifests and README declare.

use std::fs;
use std::path::{Path, PathBuf};

use super::Request;
use crate::sandbox::Program;
use toolvet_core::doc::Problem;
use toolvet_core::finding::Finding;
use toolvet_core::load::Gathered;
use toolvet_core::load::{self, Origin};
use toolvet_core::model::{Declared, Topic};
use toolvet_core::report::Report;
use toolvet_core::secret::Safe;

pub struct SourceScan {
    pub report: Report,
    pub code_files: usize,
    /// In the package that was fetched, and in its dependencies.
    pub package_findings: Vec<Finding>,
    pub declared: Declared,
    /// The manifests and the README as they are written.
    pub declared_text: String,
    /// For a working copy, which may have changed since.
    pub commit: Option<String>,
}

impl SourceScan {
    pub fn read(program: &Program, request: &Request) -> Result<Self, Problem> {
        let code = request.source.clone().or_else(|| program.code()).or_else(|| program.code_in_image());
        let of_package = program.resolved.as_ref().map(request.scan_package).transpose()?;
        let mut gathered = code.as_deref().and_then(|code| gather(code, request)).unwrap_or_else(|| {
            let mut nothing = Gathered::default();
            nothing
                .coverage
                .problems
                .push(Problem::new("source", "the server's code was not found; name its folder with --source"));
            nothing
        });
        let of_wheel =
            code.as_deref().and_then(wheel_metadata).and_then(|file| gather_alone(&file, "PKG-INFO".as_ref(), request));
        gathered.parsed.extend(of_wheel.into_iter().flat_map(|gathered| gathered.parsed));
        let declarations = gathered.parsed.iter().filter(|source| matches!(source.origin, Origin::Declaration { .. }));
        Ok(Self {
            package_findings: of_package.map(|report| report.active().into()).unwrap_or_default(),
            report: request.scanned(&gathered, &code.as_deref().unwrap_or("".as_ref()).to_string_lossy()),
            code_files: gathered.parsed.iter().filter(|source| matches!(source.origin, Origin::Code { .. })).count(),
            declared: load::declared(&gathered.parsed).pop().unwrap_or_default(),
            declared_text: declarations.map(|source| source.document.text()).collect::<Vec<_>>().join("\n"),
            commit: code.as_deref().and_then(commit_of),
        })
    }

    pub fn stated(&self, topic: Topic) -> impl Iterator<Item = &Safe> {
        self.declared.facts.iter().filter(move |fact| fact.topic == topic).map(|fact| &fact.value)
    }
}

fn gather(code: &Path, request: &Request) -> Option<Gathered> {
    if code.is_file() {
        gather_alone(code, code.file_name()?.as_ref(), request)
    } else {
        Some((request.read_source)(code))
    }
}

/// One file, without the neighbours that are no part of the server.
fn gather_alone(file: &Path, name: &Path, request: &Request) -> Option<Gathered> {
    let folder = tempfile::tempdir().ok()?;
    fs::copy(file, folder.path().join(name)).ok()?;
    Some((request.read_source)(folder.path()))
}

/// An installed Python package keeps its manifest and README beside its code.
fn wheel_metadata(module: &Path) -> Option<PathBuf> {
    let (site, name) = (module.parent().filter(|site| site.ends_with("site-packages"))?, module.file_name()?.to_str()?);
    let owns_it = |folder: &PathBuf| {
        fs::read_to_string(folder.join("RECORD"))
            .is_ok_and(|all| all.lines().any(|line| line.split(['/', ',']).next() == Some(name)))
    };
    Some(fs::read_dir(site).ok()?.flatten().map(|entry| entry.path()).find(owns_it)?.join("METADATA"))
}

/// Read from the files, since git would obey the repository's own settings.
fn commit_of(code: &Path) -> Option<String> {
    let mut own =
        code.ancestors().take_while(|folder| !folder.ends_with("node_modules") && !folder.ends_with("site-packages"));
    let git = own.find(|folder| folder.join(".git").exists())?.join(".git");
    let read =
        |name: &str| Some(git.join(name)).filter(|file| file.is_file()).and_then(|file| fs::read_to_string(file).ok());
    let head = read("HEAD")?;
    let packed = |name: &str| read("packed-refs")?.lines().find_map(|line| line.strip_suffix(name).map(str::to_owned));
    let commit = match head.trim().strip_prefix("ref: ") {
        Some(name) if name.starts_with("refs/") && !name.contains("..") => read(name).or_else(|| packed(name))?,
        _ => head,
    };
    let commit = commit.trim();
    (matches!(commit.len(), 40 | 64) && commit.bytes().all(|b| b.is_ascii_hexdigit())).then(|| commit.into())
}
