//! From a launch line to what runs in the sandbox: absolute paths, and the mounts behind them.

use std::path::{Component, Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use tracing::debug;

use super::mounts::{self, Mount};
use super::program::PROJECT_FILES;
use super::stage::{self, Staging};
use super::{Exposure, LaunchLine, Program, ResolveError, contained, image, runtime, stand_in};
use crate::mcp::http::sign_in::Store;

const SCRIPT_ENDINGS: [&str; 11] = ["js", "mjs", "cjs", "ts", "mts", "py", "rb", "pl", "php", "sh", "jar"];

struct Resolver<'r> {
    program: Program,
    line: &'r LaunchLine,
    is_isolated: bool,
    base: PathBuf,
    /// The folders within which a file may name the server's own.
    trusted: Vec<PathBuf>,
}

impl Program {
    /// Fetches the package if there is one. No code of the server's runs.
    pub fn resolve(line: &LaunchLine, exposure: &Exposure, fetch_timeout: Duration) -> Result<Self, ResolveError> {
        let staging = Staging::starting_now(fetch_timeout, exposure.engine);
        let program = match (&line.image, exposure.engine) {
            (None, None) => Self::of_this_machine(line, exposure, staging),
            _ if !exposure.is_isolated => Err(ResolveError::ImageWithoutSandbox),
            _ if !exposure.mounts.is_empty() => Err(ResolveError::MountInContainer),
            (_, Some(engine)) => contained::resolve(line, engine, staging),
            (Some(image), None) => image::resolve(line, image, staging),
        };
        Ok(Self { passed: exposure.variables.into(), wants_repository: stand_in::speaks_of_git(line), ..program? })
    }

    fn of_this_machine(line: &LaunchLine, exposure: &Exposure, staging: Staging) -> Result<Self, ResolveError> {
        let here = env::current_dir().and_then(fs::canonicalize);
        let here = here.map_err(ResolveError::WorkingFolder)?;
        let beside_file = line.file.as_ref().and_then(|file| Some(fs::canonicalize(file).ok()?.parent()?.to_owned()));
        let is_project = |folder: &PathBuf| !holds_home(folder) && !is_shared(folder) && !is_in_settings(folder);
        let mut resolver = Resolver {
            program: Self { variables: line.variables.clone(), ..Self::default() },
            line,
            is_isolated: exposure.is_isolated,
            base: line.folder.as_ref().map_or(here.clone(), |folder| here.join(folder)),
            trusted: [here].into_iter().chain(beside_file).filter(is_project).collect(),
        };
        for mount in exposure.mounts {
            let real =
                fs::canonicalize(mount).map_err(|source| ResolveError::MissingMount { path: mount.clone(), source })?;
            if mounts::is_reserved(&real) {
                return Err(ResolveError::ReservedMount(mount.clone()));
            }
            resolver.program.mounts.add_masked(&real);
        }
        resolver.resolve(staging)?;
        // These may hold the credentials of other servers.
        for file in line.file.as_deref().into_iter().chain(Store::from_environment().file()) {
            resolver.program.hide(file);
        }
        // Its arguments may hold a credential.
        debug!(program = resolver.program.words.first(), "resolved the launch line");
        for (path, how) in resolver.program.mounted() {
            debug!(path = %path.display(), "mounted: {how}");
        }
        Ok(resolver.program)
    }
}

impl Resolver<'_> {
    fn resolve(&mut self, staging: Staging) -> Result<(), ResolveError> {
        let line = self.line;
        if let Some(spec) = &line.package {
            let staged = stage::fetch(spec, staging)?;
            self.program.mounts.add_as_is(&staged.folder);
            self.program.staged = Some(staged.folder);
            self.program.resolved = Some(staged.resolved);
            self.program.variables.extend(staged.variables);
            let (name, rest) = staged.words.split_first().ok_or(ResolveError::EmptyCommand)?;
            self.command(name)?;
            self.program.words.extend_from_slice(rest);
            return self.arguments(&line.words, false);
        }
        let (name, arguments) = line.words.split_first().ok_or(ResolveError::EmptyCommand)?;
        let is_interpreter = self.command(name)?;
        self.arguments(arguments, is_interpreter)
    }

    /// True for an interpreter, whose first operand is the server.
    fn command(&mut self, name: &str) -> Result<bool, ResolveError> {
        let program = self.mount_program(name, self.line.file.is_none())?;
        if let Some(interpreter) = runtime::named_by_script(&program) {
            self.mount_program(&interpreter, false)?;
        }
        self.program.words.push(text(&program));
        Ok(runtime::is_interpreter(&program))
    }

    /// `is_chosen` is false for a name that comes from a file, be it a config or a script.
    fn mount_program(&mut self, name: &str, is_chosen: bool) -> Result<PathBuf, ResolveError> {
        let is_path = name.contains(std::path::is_separator);
        let found = if is_path { Some(tidy(&self.base.join(name))) } else { runtime::on_path(name) };
        let found =
            found.and_then(|program| Some((fs::canonicalize(&program).ok().filter(|real| real.is_file())?, program)));
        let (real, program) = found.ok_or_else(|| {
            if is_path { ResolveError::NotAFile(name.into()) } else { ResolveError::NotOnPath(name.into()) }
        })?;
        // What the PATH leads to is the user's choice, whoever names it.
        let is_chosen = is_chosen || !is_path;
        let environment = runtime::virtual_environment(&program).or_else(|| runtime::virtual_environment(&real));
        if let Some(environment) = &environment {
            self.mount_own(environment, is_chosen)?;
            self.mount_editable(environment, is_chosen);
        }
        // A project could hold a `lib` that links to any folder of the user's.
        let libraries = runtime::libraries(&real).filter(|lib| runtime::is_interpreter(&real) && !lib.is_symlink());
        if let Some(libraries) = libraries {
            self.program.mounts.add_as_is(&real);
            self.program.mounts.add_as_is(&libraries);
        } else if runtime::named_by_script(&real).is_some() && environment.is_none() {
            self.mount_project_of(&real, is_chosen)?;
        } else {
            self.mount_own(&real, is_chosen)?;
        }
        runtime::mount_links(&program, &real, &mut self.program.mounts);
        self.program.bins.extend(program.parent().map(Path::to_owned));
        Ok(program)
    }

    /// A project installed into its own `.venv` keeps its code beside that.
    fn mount_editable(&mut self, environment: &Path, is_chosen: bool) {
        let project = environment.parent().filter(|project| project.join("pyproject.toml").is_file());
        if let Some(project) = project.filter(|project| !holds_home(project)) {
            let _ = self.mount_own(project, is_chosen);
        }
    }

    fn arguments(&mut self, arguments: &[String], is_interpreter: bool) -> Result<(), ResolveError> {
        let (mut wants_script, is_chosen) = (true, self.line.file.is_none());
        for (index, argument) in arguments.iter().enumerate() {
            let previous = index.checked_sub(1).map(|before| arguments[before].as_str());
            if is_interpreter && wants_script && previous == Some("-m") {
                self.mount_module(argument)?;
                wants_script = false;
                self.program.words.push(argument.clone());
                continue;
            }
            let attached = argument.split_once('=').filter(|_| argument.starts_with('-'));
            let (flag, value) =
                attached.map_or(("", argument.as_str()), |(flag, value)| (&argument[..=flag.len()], value));
            let Some(real) = fs::canonicalize(self.base.join(value)).ok().filter(|_| !value.is_empty()) else {
                let option = if flag.is_empty() { previous } else { Some(flag) };
                let is_servers = !(is_interpreter && wants_script);
                let folder = stand_in::absent_folder(option, value).filter(|_| is_servers && self.is_isolated);
                let folder = folder.filter(|folder| !self.program.mounts.shows(Path::new(folder)));
                folder.iter().for_each(|folder| self.program.serve(folder));
                self.program.words.push(format!("{flag}{}", folder.as_deref().unwrap_or(value)));
                continue;
            };
            let is_script = real.extension().is_some_and(|ending| SCRIPT_ENDINGS.iter().any(|known| ending == *known));
            let is_operand = is_interpreter && index == 0;
            let resolved = if wants_script && flag.is_empty() && (is_operand || (is_script && real.is_file())) {
                wants_script = false;
                self.mount_project_of(&real, is_chosen)?;
                text(&real)
            } else if real.is_dir() {
                self.folder_argument(value, &real)
            } else {
                let is_named_here = is_chosen && Path::new(value).is_relative();
                if is_named_here && real.is_file() && !mounts::is_credential(&real) && !mounts::is_reserved(&real) {
                    self.program.mounts.add_as_is(&real);
                }
                text(&real)
            };
            self.program.words.push(format!("{flag}{resolved}"));
        }
        Ok(())
    }

    /// `.` is the scratch working folder. Any other folder that is not mounted gets a stand-in.
    fn folder_argument(&mut self, written: &str, real: &Path) -> String {
        let path = Path::new(written);
        let is_working_folder = path.components().all(|part| part == Component::CurDir);
        // A bare word such as `build` is more often a subcommand than a folder.
        let is_bare = !written.contains(std::path::is_separator) && !written.starts_with('.');
        let is_a_value = self.program.words.last().is_some_and(|previous| previous.starts_with('-'));
        if is_bare && !(is_a_value && self.program.mounts.shows(real)) {
            self.program.mounts.add_unless_shown(&Path::new(super::WORK).join(written), Mount::Placeholder);
            if stand_in::takes_a_folder(self.program.words.last().map_or("", String::as_str)) {
                self.program.folders.push(format!("{}/{written}", super::WORK));
            }
            return written.into();
        }
        let resolved = if is_working_folder { written.into() } else { text(real) };
        if !is_working_folder && !mounts::is_reserved(real) && real != Path::new("/tmp") {
            self.program.mounts.add_unless_shown(real, Mount::Placeholder);
        }
        self.program.folders.push(resolved.clone());
        resolved
    }

    /// `python -m notes` finds `notes` in the caller's folder.
    fn mount_module(&mut self, module: &str) -> Result<(), ResolveError> {
        let top = module.split('.').next().unwrap_or_default();
        let is_here = self.base.join(top).is_dir() || self.base.join(format!("{top}.py")).is_file();
        if let Some(base) = fs::canonicalize(&self.base).ok().filter(|_| is_here) {
            self.mount_own(&base, self.line.file.is_none())?;
            self.program.variables.push(("PYTHONPATH".into(), text(&base)));
        }
        Ok(())
    }

    fn mount_project_of(&mut self, script: &Path, is_chosen: bool) -> Result<(), ResolveError> {
        let installed = script.ancestors().filter(|folder| folder.ends_with("node_modules")).last();
        let may_mount = |folder: &&Path| is_chosen || self.is_trusted(folder);
        let mut around = script.ancestors().take_while(|folder| !holds_home(folder) && !is_shared(folder));
        let project = around.find(|folder| PROJECT_FILES.iter().any(|name| folder.join(name).is_file()));
        let beside = if script.is_dir() { Some(script) } else { script.parent() };
        // A script in /tmp or in a `bin` has neighbours that are none of its business.
        let beside = beside.filter(|folder| !is_shared(folder) && !folder.ends_with("bin"));
        let own = installed.or(project.filter(may_mount)).or(beside).unwrap_or(script);
        // Node also looks for packages in the folders above.
        let hoisted: Vec<PathBuf> = own
            .ancestors()
            .take_while(|folder| !holds_home(folder))
            .filter_map(|folder| fs::canonicalize(folder.join("node_modules")).ok())
            .filter(|folder| folder.ends_with("node_modules") && may_mount(&folder.as_path()))
            .collect();
        self.mount_own(own, is_chosen)?;
        hoisted.iter().for_each(|folder| self.program.mounts.add_as_is(folder));
        Ok(())
    }

    fn mount_own(&mut self, path: &Path, is_chosen: bool) -> Result<(), ResolveError> {
        if !self.is_isolated || self.program.mounts.shows(path) {
            return Ok(());
        }
        if holds_home(path) {
            return Err(ResolveError::InHomeFolder(path.into()));
        } else if mounts::is_reserved(path) {
            return Err(ResolveError::InReservedFolder(path.into()));
        } else if !is_chosen && !self.is_trusted(path) {
            return Err(ResolveError::OutsideProject(path.into()));
        }
        if path.ends_with("node_modules") {
            self.program.mounts.add_as_is(path);
        } else {
            self.program.mounts.add_masked(path);
        }
        Ok(())
    }

    fn is_trusted(&self, path: &Path) -> bool {
        let is_open = |below: &Path, top: &Path| !below.ancestors().any(|part| mounts::is_credential(&top.join(part)));
        self.trusted.iter().any(|top| path.strip_prefix(top).is_ok_and(|below| is_open(below, top)))
    }
}

fn home() -> Option<PathBuf> {
    fs::canonicalize(env::home_dir()?).ok()
}

fn holds_home(folder: &Path) -> bool {
    home().is_some_and(|home| home.starts_with(folder))
}

/// Such as `~/.cursor`, where a client keeps its tokens beside its config.
fn is_in_settings(folder: &Path) -> bool {
    let below = home().and_then(|home| Some(folder.strip_prefix(home).ok()?.to_string_lossy().into_owned()));
    below.is_some_and(|below| below.starts_with('.'))
}

fn is_shared(folder: &Path) -> bool {
    folder.parent().is_none() || folder == env::temp_dir() || ["/tmp", "/var/tmp"].map(Path::new).contains(&folder)
}

/// With the links of its folder resolved but not its own: a virtual environment's python is one.
fn tidy(program: &Path) -> PathBuf {
    let in_folder = || Some(fs::canonicalize(program.parent()?).ok()?.join(program.file_name()?));
    in_folder().unwrap_or_else(|| program.into())
}

fn text(path: &Path) -> String {
    path.to_string_lossy().into()
}
