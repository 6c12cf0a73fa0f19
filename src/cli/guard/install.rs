//! `guard install` and `guard uninstall`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::entries::{self, Edit};
use super::run::{Behaviour, absolute};
use crate::cli::gate::{DEFAULT_BASELINE, excluded_by, read_baseline, read_policy};
use crate::cli::output::{self, NOTE, WARNING};
use crate::cli::{Failure, Outcome, Verdict};
use crate::discover::{self, Inputs};
use toolvet_core::baseline::Baseline;
use toolvet_core::doc::edit::Editor;
use toolvet_core::doc::{Document, Problem};
use toolvet_core::load::{self, Origin, ParsedFile};
use toolvet_core::model::Server;
use toolvet_core::policy::Policy;
use toolvet_core::secret::{Safe, redacted};
use toolvet_core::text::{counted, quoted};
use toolvet_fs::Rewrite;

#[derive(Args)]
#[command(after_help = "Example:\n  toolvet guard install --policy toolvet-policy.yaml --dry-run")]
pub struct Install {
    #[command(flatten)]
    configs: Configs,

    /// The baseline for the guard to use
    #[arg(long, value_name = "FILE", default_value = DEFAULT_BASELINE)]
    baseline: PathBuf,

    #[command(flatten)]
    behaviour: Behaviour,

    /// Where toolvet is, for a client that does not have it on its PATH
    #[arg(long, value_name = "PATH", default_value = "toolvet")]
    program: String,
}

#[derive(Args)]
pub struct Configs {
    /// Client configs, or folders to search for them [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// A client config; repeatable
    #[arg(long, value_name = "FILE")]
    config: Vec<PathBuf>,

    /// Only the server with this id; repeatable
    #[arg(long, value_name = "ID")]
    server: Vec<String>,

    /// Show what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
}

/// What to do with one entry. An error says why it is left as it is.
type Plan = Result<Vec<Edit>, Problem>;

/// A config that has been edited in memory.
struct Edited {
    path: PathBuf,
    old: Vec<u8>,
    editor: Editor,
    /// One for each entry that changed.
    lines: Vec<String>,
}

impl Install {
    pub(super) fn run(self) -> Outcome {
        let document = read_baseline(&self.baseline)?;
        let baseline = Baseline::parse(&document)?;
        self.behaviour.policy.as_deref().map(read_policy).transpose()?.as_ref().map(Policy::parse).transpose()?;
        let plan = |server: &Server, config: &Path| -> Plan {
            let left = |cause: &dyn ToString| {
                let cause = format!("{} stays unguarded: {}", quoted(server.id()), cause.to_string());
                server.artifact.name_node.problem(cause)
            };
            if server.guard().is_some() || (server.is_disabled && baseline.reviewed(server.id()).is_empty()) {
                return Ok(Vec::new());
            } else if !baseline.reviewed(server.id()).has_catalog() && !server.is_disabled {
                return Err(left(
                    &"the baseline has no catalog of it, so all its tools would be withheld; run `toolvet sync` and \
                      `toolvet baseline update` first",
                ));
            }
            let path = |file: &Path| as_the_client_finds(file, server, config);
            let start = [&self.program, "guard", "--baseline", &path(&self.baseline), "--server", server.id()]
                .map(String::from);
            entries::install(server, [&start[..], &self.behaviour.words(path)].concat()).map_err(|cause| left(&cause))
        };
        self.configs.rewrite(self.behaviour.policy.as_deref(), ["Guarded", "guard"], plan)
    }
}

/// A project's config is shared, and its servers start in the project. Any other may start them anywhere.
fn as_the_client_finds(file: &Path, server: &Server, config: &Path) -> String {
    let (whole, config) = (absolute(file), absolute(config));
    let depth = load::file_kinds::config_at(&config).map_or(1, |kind| kind.depth(&config));
    let project = Path::new(&config).ancestors().nth(depth).unwrap_or(Path::new(""));
    let is_personal =
        std::env::home_dir().is_some_and(|home| home == project) || server.client == Some("Claude Desktop");
    let starts_elsewhere = server.artifact.node.first_of(&["cwd", "workingDirectory"]).is_some();
    let inner = Path::new(&whole).strip_prefix(project).ok().filter(|_| !is_personal).map(toolvet_fs::with_slashes);
    match (inner, server.client) {
        (Some(inner), Some("VS Code" | "Cursor")) => format!("${{workspaceFolder}}/{inner}"),
        (Some(inner), _) if !starts_elsewhere => inner,
        _ => whole,
    }
}

impl Configs {
    pub(super) fn uninstall(self) -> Outcome {
        let plan = |server: &Server, _: &Path| Ok(server.guard().as_ref().map(entries::uninstall).unwrap_or_default());
        self.rewrite(None, ["Restored", "restore"], plan)
    }

    /// Exits 1 if an entry had to be left as it is.
    fn rewrite(&self, policy: Option<&Path>, verbs: [&str; 2], plan: impl Fn(&Server, &Path) -> Plan) -> Outcome {
        let paths = Some([&self.paths[..], &self.config].concat()).filter(|paths| !paths.is_empty());
        let inputs = Inputs {
            paths: paths.unwrap_or(vec![".".into()]),
            excluded_by_policy: excluded_by(policy)?,
            ..Inputs::default()
        };
        let gathered = discover::gather(&inputs);
        let loaded = load::load(&gathered.parsed);
        let problems = [&gathered.coverage.problems[..], &loaded.problems].concat();
        if !problems.is_empty() {
            return Err(problems.into());
        }
        let servers = self.chosen(&loaded.inventory.servers)?;

        let (mut edited, mut left) = (Vec::new(), Vec::new());
        for of_file in servers.chunk_by(|a, b| a.file() == b.file()) {
            let mut config = Edited::open(of_file[0].artifact.node.document())?;
            for server in of_file {
                match plan(server, &config.path) {
                    Ok(edits) => left.extend(config.apply(server, edits).err()),
                    Err(problem) => left.push(problem),
                }
            }
            edited.extend((!config.lines.is_empty()).then_some(config));
        }
        if !self.dry_run {
            let new: Vec<Vec<u8>> = edited.iter().map(|config| config.editor.to_bytes()).collect();
            let files = edited.iter().zip(&new).map(|(it, new)| Rewrite { path: &it.path, old: &it.old, new });
            toolvet_fs::rewrite(&files.collect::<Vec<_>>())?;
        }
        output::complain(WARNING, &left);
        self.report(&edited, verbs)?;
        Ok(if left.is_empty() { Verdict::Pass } else { Verdict::Fail })
    }

    fn chosen<'s, 'd>(&self, servers: &'s [Server<'d>]) -> Result<Vec<&'s Server<'d>>, Failure> {
        let is_entry = |server: &&Server| {
            let starts = server.launches.iter().any(|launch| launch.starts_the_server());
            starts && server.artifact.is_configured && !server.is_manifest
        };
        let mut entries: Vec<&Server> = servers.iter().filter(is_entry).collect();
        if let Some(unknown) = self.server.iter().find(|id| entries.iter().all(|server| server.id() != *id)) {
            return Err(Failure::new(format!("--server: no config has a server {}", quoted(unknown))));
        } else if entries.is_empty() {
            return Err(Failure::new("no server was found; name a client's config"));
        }
        entries.retain(|server| self.server.is_empty() || self.server.iter().any(|id| id == server.id()));
        let (in_agent_files, entries): (Vec<&Server>, _) = entries.into_iter().partition(|it| it.is_in_agent_file);
        let note = |server: &&Server| server.artifact.name_node.problem("a server in an agent file is edited by hand");
        output::complain(NOTE, &in_agent_files.iter().map(note).collect::<Vec<_>>());
        Ok(entries)
    }

    fn report(&self, edited: &[Edited], [done, to_do]: [&str; 2]) -> Outcome {
        let count = edited.iter().map(|config| config.lines.len()).sum();
        let what = format!("{} in {}", counted(count, "server"), counted(edited.len(), "config"));
        output::print(|out| {
            for config in edited {
                writeln!(out, "{}", Safe::new(config.editor.document().name()))?;
                config.lines.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
            }
            match count {
                0 => writeln!(out, "There is nothing to {to_do}"),
                _ if self.dry_run => writeln!(out, "Dry run: would {to_do} {what}"),
                _ => writeln!(out, "{done} {what}; restart the client for that to take effect"),
            }
        })
    }
}

impl Edited {
    fn open(scanned: &Document) -> Result<Self, Problem> {
        let (name, path) = (scanned.name(), PathBuf::from(scanned.name()));
        let old = toolvet_fs::read(&path, name)?;
        let editor = Editor::open(name, old.clone())?;
        if editor.document().text() != scanned.text() {
            return Err(Problem::new(name, "it changed while it was being read; try again"));
        }
        Ok(Self { path, old, editor, lines: Vec::new() })
    }

    /// All of the edits, or none.
    fn apply(&mut self, server: &Server, edits: Vec<Edit>) -> Result<(), Problem> {
        if edits.is_empty() {
            return Ok(());
        }
        let mut editor = Editor::open(server.file(), self.editor.to_bytes())?;
        edits.into_iter().try_for_each(|edit| edit.apply(&mut editor))?;
        let file = ParsedFile::new(Document::parse(server.file(), editor.to_bytes())?, Origin::Named);
        let files = [ParsedFile { kind: load::file_kinds::config_at(server.file()), ..file }];
        self.lines.push(format!("{}: {}", Safe::new(server.id()), Safe::new(launch_of(server, &files))));
        self.editor = editor;
        Ok(())
    }
}

/// How `server` starts in the edited file.
fn launch_of(server: &Server, files: &[ParsedFile]) -> String {
    let route = server.artifact.node.route(None);
    let loaded = load::load(files);
    let edited = loaded.inventory.servers.iter().find(|it| it.artifact.node.route(None) == route);
    edited.map_or(String::new(), |edited| redacted(&edited.written_words()))
}
