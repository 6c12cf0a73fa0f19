//! Which servers `sync` lists, and the file that each one's catalog is in.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::credentials::{Assigned, Credentials};
use super::flags::Sync;
use crate::cli::Failure;
use crate::cli::live::{Connection, file_name};
use toolvet_core::doc::{Node, Problem, Syntax};
use toolvet_core::load::{self, Gathered};
use toolvet_core::model::{Guard, Inventory, Server};
use toolvet_core::secret::{Redactor, Safe};
use toolvet_live::target::{self, ChoiceError, Given, Kind, Options, Target};

pub struct Job {
    pub target: Target,
    /// With its config, where another job has the same id.
    pub shown_id: Safe,
    pub options: Options,
    pub credentials: Credentials,
    pub connection: Connection,
    pub file: PathBuf,
    /// What that file holds.
    pub saved: Option<String>,
    /// The host of the address that the saved catalog was taken from.
    pub saved_host: Option<String>,
    /// Each variable that its entry refers to, with the key that it stands under and the text around it.
    pub references: Vec<Reference>,
}

impl Job {
    /// From the command line.
    pub fn has_credentials(&self) -> bool {
        !self.credentials.is_empty() || self.fills_in_address()
    }

    /// Whether a variable from the command line becomes a part of its address.
    pub fn fills_in_address(&self) -> bool {
        let is_in_address = |it: &Reference| it.is_given && self.target.reference.contains(&it.variable);
        matches!(self.target.kind, Kind::Remote(_)) && self.references.iter().any(is_in_address)
    }
}

pub struct Reference {
    pub variable: String,
    /// For one that is all of a header's value, or all of it after `Bearer`.
    pub header: Option<String>,
    pub is_given: bool,
}

pub struct Jobs {
    pub jobs: Vec<Job>,
    pub skipped: Vec<(Safe, &'static str)>,
    /// Configs that could not be read.
    pub problems: Vec<Problem>,
}

pub fn host_of(address: &str) -> Option<String> {
    let url = url::Url::parse(address).ok()?;
    Some(format!("{}{}", url.host_str()?, url.port().map(|port| format!(":{port}")).unwrap_or_default()))
}

impl Jobs {
    pub fn plan(flags: &Sync, gathered: &Gathered) -> Result<Self, Failure> {
        if flags.catalogs.is_symlink() {
            return Err(Failure::new("the folder for catalogs is a symbolic link; name its target with --catalogs"));
        }
        let loaded = load::load(&gathered.parsed);
        let (entries, mut skipped) = chosen(flags, &loaded.inventory)?;
        let mut planned = Vec::<(&Server, Target, Options)>::new();
        for entry in &entries {
            let mut options = flags.sandbox.options(flags.session().timeout())?;
            options.variables.retain(|(name, _)| entries.len() == 1 || words(entry).any(|word| word == name));
            let target = target::of_entry(entry, &Given { arguments: &[], variables: &options.variables });
            // Several clients are often given the same server.
            let is_same =
                |(_, other, _): &(_, Target, _)| (&other.id, other.launch_digest) == (&target.id, target.launch_digest);
            if flags.remote_only && !matches!(target.kind, Kind::Remote(_)) {
                skipped.push((shown(entry.id()), "local"));
            } else if !planned.iter().any(is_same) {
                planned.push((entry, target, options));
            }
        }
        skipped.sort();
        skipped.dedup();

        let remote = planned.iter().filter_map(|(entry, target, _)| match &target.kind {
            Kind::Remote(address) => Some((entry.id(), address.as_str())),
            _ => None,
        });
        let assigned = Assigned::new(flags, &remote.collect())?;
        let ids: Vec<&str> = planned.iter().map(|(entry, ..)| entry.id()).collect();
        let (mut files, mut jobs) = (Files::new(&flags.catalogs, &loaded.inventory), Vec::new());
        for (entry, target, options) in planned {
            let credentials = assigned.of(entry.id());
            let connection =
                Connection::with_variables(&flags.web, credentials.token.clone(), credentials.headers.clone());
            connection.access()?;
            let (file, catalog) = files.take(entry);
            let has_namesake = ids.iter().filter(|id| **id == entry.id()).count() > 1;
            jobs.push(Job {
                shown_id: if has_namesake {
                    Safe::new(format!("{} ({})", shown(entry.id()), entry.file()))
                } else {
                    shown(entry.id())
                },
                saved: catalog.map(|it| it.artifact.node.document().text().into()),
                saved_host: catalog.and_then(|it| host_of(it.advertised(&["server_ref"])?.text())),
                references: references(entry, &options),
                target,
                options,
                credentials,
                connection,
                file,
            });
        }

        // A catalog that a merge has broken is about to be replaced.
        let is_of_a_config = |problem: &&Problem| {
            let path = Path::new(problem.file.as_str());
            let is_replaced = !flags.check && jobs.iter().any(|job| job.file == path);
            !is_replaced && (Syntax::from_name(problem.file.as_str()).is_some() || !path.exists())
        };
        let problems =
            gathered.coverage.problems.iter().chain(&loaded.problems).filter(is_of_a_config).cloned().collect();
        Ok(Self { jobs, skipped, problems })
    }
}

fn shown(id: &str) -> Safe {
    Redactor::default().shortened(id, 60)
}

type Chosen<'i> = (Vec<&'i Server<'i>>, Vec<(Safe, &'static str)>);

fn chosen<'i>(flags: &Sync, inventory: &'i Inventory<'i>) -> Result<Chosen<'i>, Failure> {
    let is_launched =
        |entry: &&Server| entry.artifact.is_configured && entry.launches.iter().any(|it| it.digests().is_some());
    let mut entries: Vec<&Server> = inventory.servers.iter().filter(is_launched).collect();
    entries.sort_by_key(|entry| (entry.id(), entry.is_disabled));
    if let Some(id) = flags.server.iter().find(|id| entries.iter().all(|entry| entry.id() != *id)) {
        let ids: BTreeSet<String> = entries.iter().map(|entry| entry.id().into()).collect();
        if ids.is_empty() {
            return Err(Failure::new("--server: no MCP config with a server was found"));
        }
        let error = ChoiceError::Unknown { id: id.clone(), ids: Vec::from_iter(ids) };
        return Err(Failure::new(format!("--server: {error}")));
    }
    let mut skipped = Vec::new();
    entries.retain(|entry| match () {
        () if !flags.server.is_empty() => flags.server.iter().any(|id| id == entry.id()),
        () if entry.is_disabled || entry.is_manifest => {
            skipped.push((shown(entry.id()), if entry.is_disabled { "disabled" } else { "a manifest, not a config" }));
            false
        }
        () => true,
    });
    Ok((entries, skipped))
}

/// The words of an entry that could be the names of variables.
fn words<'d>(entry: &Server<'d>) -> impl Iterator<Item = &'d str> {
    entry.artifact.fields().flat_map(|field| field.text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'))
}

fn references(entry: &Server, options: &Options) -> Vec<Reference> {
    let (mut found, guard) = (Vec::new(), entry.guard());
    for node in entry.artifact.scalars() {
        let is_header = node.parent().is_some_and(|table| matches!(table.key_text(), "headers" | "env_http_headers"));
        let is_name = !node.is_key()
            && node
                .ancestors()
                .take(2)
                .any(|it| matches!(it.key_text(), "bearer_token_env_var" | "env_http_headers" | "env_vars"));
        let inside = node.text().split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        let names = inside.map(|name| name.strip_prefix("env:").unwrap_or(name)).chain(is_name.then(|| node.text()));
        let is_variable = |name: &&str| {
            !name.is_empty() && name.bytes().all(|b| b.is_ascii_uppercase() || b.is_ascii_digit() || b == b'_')
        };
        for variable in names.filter(is_variable) {
            let header = if node.stands_under("bearer_token_env_var") {
                Some("Authorization")
            } else {
                let moved = guard.iter().flat_map(Guard::moved_headers).find(|(_, value)| *value == node);
                moved.map(|(name, _)| name).or(node.key().filter(|_| is_header).map(Node::text))
            };
            let is_given = options.variables.iter().any(|(name, _)| name == variable);
            found.push(Reference { variable: variable.into(), header: header.map(Into::into), is_given });
        }
    }
    found
}

/// Hands each entry a file of its own.
struct Files<'f> {
    folder: &'f Path,
    inventory: &'f Inventory<'f>,
    /// In lower case, since many file systems do not tell the two apart.
    taken: BTreeSet<String>,
}

impl<'f> Files<'f> {
    fn new(folder: &'f Path, inventory: &'f Inventory<'f>) -> Self {
        Self { folder: folder.strip_prefix(".").unwrap_or(folder), inventory, taken: BTreeSet::new() }
    }

    /// A catalog stays in the file that it has. A new one gets a name that holds nothing else.
    fn take(&mut self, entry: &Server) -> (PathBuf, Option<&'f Server<'f>>) {
        let servers = &self.inventory.servers;
        let is_alone = |catalog: &Server| servers.iter().filter(|other| other.file() == catalog.file()).count() == 1;
        let is_claimed =
            |catalog: &Server| servers.iter().any(|other| other.id() == entry.id() && catalog.is_catalog_of(other));
        let catalogs = servers.iter().filter(|it| it.id() == entry.id() && !it.artifact.is_configured && is_alone(it));
        let is_ours = |it: &&Server| {
            Path::new(it.file()).starts_with(self.folder)
                || it.artifact.node.document().root().get("toolvet_catalog").is_some()
        };
        let free: Vec<&Server> =
            catalogs.filter(is_ours).filter(|it| !self.taken.contains(&it.file().to_lowercase())).collect();
        let catalog =
            free.iter().find(|it| it.is_catalog_of(entry)).or(free.iter().find(|it| !is_claimed(it))).copied();

        let stem = file_name(entry.id());
        let stem = stem.trim_end_matches(".json");
        let names = (1..).map(|count| if count == 1 { format!("{stem}.json") } else { format!("{stem}-{count}.json") });
        let is_free = |path: &PathBuf| {
            let name = toolvet_fs::with_slashes(path);
            let is_broken_catalog = || {
                let bytes = toolvet_fs::read(path, &name).unwrap_or_default();
                toolvet_fs::read_document(path).is_err()
                    && String::from_utf8_lossy(&bytes).contains("\"toolvet_catalog\"")
            };
            !self.taken.contains(&name.to_lowercase()) && (path.symlink_metadata().is_err() || is_broken_catalog())
        };
        let file =
            catalog.map(|it| it.file().into()).or_else(|| names.map(|name| self.folder.join(name)).find(is_free));
        let file: PathBuf = file.unwrap_or_default();
        self.taken.insert(toolvet_fs::with_slashes(&file).to_lowercase());
        (file, catalog)
    }
}
