//! One file that may be a config or a catalog, and what comes of opening it.

use std::path::{Path, PathBuf};

use toolvet_core::doc::{Document, NodeArena, Problem, Syntax, limits};
use toolvet_core::load::file_kinds::{self, FileKind};
use toolvet_core::load::{self, Likelihood, Origin, ParsedFile};
use toolvet_fs::with_slashes;
use toolvet_fs::{read, read_standard_input};

pub const STANDARD_INPUT: &str = "<stdin>";
/// From this size on, a second thread is worth giving something to do while one reads and parses.
const LARGE: usize = 1 << 20;

pub(super) struct Candidate {
    pub reached: PathBuf,
    /// With links resolved.
    pub real: PathBuf,
    /// The folder that what it points to must stay in.
    pub tree: PathBuf,
    pub origin: Origin,
    pub kind: Option<&'static FileKind>,
    /// Of the plugin that names it, where its own path does not tell.
    pub root: Option<PathBuf>,
    /// Whether its name, or a config that points to it, says that it holds MCP settings and no others.
    pub is_mcp_file: bool,
    /// Whether it is one of the user's own configs, whose list of projects is followed.
    pub is_users: bool,
}

pub(super) enum Outcome {
    Parsed(Box<ParsedFile>),
    Unrelated,
    Skipped(&'static str),
    Failed(Problem),
}

impl Candidate {
    pub(super) fn new(reached: PathBuf, real: PathBuf, tree: &Path, origin: Origin) -> Self {
        // The folders above a file tell whose config it is, even when it was named from inside them.
        let kind = std::path::absolute(&reached).ok().and_then(|path| file_kinds::config_at(&with_slashes(&path)));
        let is_mcp_file = origin == Origin::Pointed
            || reached.file_name().is_some_and(|file| file.to_string_lossy().to_lowercase().contains("mcp"));
        Self { reached, real, tree: tree.into(), origin, kind, root: None, is_mcp_file, is_users: false }
    }

    /// Of several ways to one file, the one that says most about it sorts first, then one that starts every server.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        let has_off_switch = self.kind.is_some_and(|kind| kind.off_switch.is_some());
        (self.real.clone(), self.kind.is_none(), has_off_switch, self.origin == Origin::Found)
    }

    /// Takes in another way to the same file, so that every reader of either way applies.
    pub(super) fn merge(&mut self, other: &Self) {
        self.is_mcp_file |= other.is_mcp_file;
        self.is_users |= other.is_users;
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, Problem> {
        if self.real == Path::new(STANDARD_INPUT) {
            return read_standard_input(name);
        }
        // What a shell makes of `<(command)`.
        if self.reached.starts_with("/dev/fd") && !self.real.is_file() {
            return Err(Problem::new(
                name,
                "this is not a regular file; to scan a stream, pipe it to `toolvet scan -`",
            ));
        }
        read(&self.real, name)
    }

    /// Why a file that could not be read, and that no client expects, leaves no gap in the scan.
    fn excuse(&self) -> Option<&'static str> {
        let file = self.real.metadata().ok()?;
        if !file.is_file() {
            return Some("not a regular file, and not named like a config");
        }
        (file.len() > limits::FILE_BYTES as u64).then_some("over the size limit, and not named like a config")
    }

    pub(super) fn open(&self, name: &str) -> Outcome {
        let is_expected = self.origin != Origin::Found || self.kind.is_some();
        let is_mcp_file = self.is_mcp_file;
        let size = if is_expected { self.real.metadata().map_or(0, |file| file.len() as usize) } else { 0 };
        let is_large = (LARGE..=limits::FILE_BYTES).contains(&size);
        let (read, arena) = match is_large {
            true => rayon::join(|| self.read(name), || NodeArena::prefaulted(size)),
            false => (self.read(name), NodeArena::default()),
        };
        let bytes = match read {
            Ok(bytes) => bytes,
            // A password manager may serve it through a pipe.
            Err(_) if load::is_dotenv(name) && self.origin == Origin::Found => {
                return Outcome::Skipped("`.env` that is not a readable file");
            }
            Err(problem) if is_expected => return Outcome::Failed(problem),
            Err(problem) => return self.excuse().map_or(Outcome::Failed(problem), Outcome::Skipped),
        };
        let file = |document| ParsedFile { kind: self.kind, is_mcp_file, ..ParsedFile::new(document, self.origin) };
        match load::other_document(name, &bytes).filter(|_| self.kind.is_some()) {
            Some(Ok(document)) if document.root().count() == 0 && self.origin == Origin::Found => {
                return Outcome::Unrelated;
            }
            Some(parsed) => return parsed.map_or_else(Outcome::Failed, |it| Outcome::Parsed(Box::new(file(it)))),
            None => {}
        }
        let likelihood = if is_expected { Likelihood::Likely } else { load::likelihood(&bytes) };
        if likelihood == Likelihood::None && !is_mcp_file {
            return Outcome::Unrelated;
        }
        // Helm charts and Kubernetes manifests quote configs without being ones.
        let holds = |marker: &str| memchr::memmem::find(&bytes, marker.as_bytes()).is_some();
        let is_yaml = Syntax::from_name(name) == Some(Syntax::Yaml);
        let is_template = !is_expected && is_yaml && (holds("{{") || holds("\n---"));
        let recipe = is_yaml.then(|| load::recipe_without_tags(&bytes)).flatten();
        let parsed = Document::parse_in(arena, name, bytes)
            .or_else(|problem| recipe.and_then(|plain| Document::parse(name, plain).ok()).ok_or(problem));
        match parsed.map(file) {
            Ok(file) if is_expected || load::recognises(&file) => Outcome::Parsed(Box::new(file)),
            Ok(_) => Outcome::Unrelated,
            Err(problem) if likelihood == Likelihood::Likely && !is_template => Outcome::Failed(problem),
            Err(_) => Outcome::Skipped("not one valid document, and not named like a config"),
        }
    }
}
