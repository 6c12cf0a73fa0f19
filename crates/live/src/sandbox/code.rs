//! Where a program's own code is, apart from its runtime and its dependencies.

use std::fs;
use std::path::{Path, PathBuf};

use super::mounts::{self, Mount};
use super::program::PROJECT_FILES;
use super::{HOME, Program, WORK, runtime};

impl Program {
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// Each path of the user's machine that matters to the server, and how it appears.
    pub fn mounted(&self) -> impl Iterator<Item = (&Path, &'static str)> {
        self.mounts.0.iter().filter_map(|(path, mount)| match mount {
            Mount::ReadOnly => Some((path.as_path(), "read-only")),
            Mount::Placeholder => Some((path, "scratch folder")),
            Mount::MaskedFile | Mount::MaskedFolder => Some((path, "masked")),
            Mount::Link(_) => None,
        })
    }

    /// Whether the path is in the system, or in something else that is mounted read-only.
    pub fn shows(&self, path: &Path) -> bool {
        match self.root {
            Some(_) => !mounts::is_reserved(path) && !self.scratch_folders().iter().any(|top| path.starts_with(top)),
            None => self.mounts.shows(path),
        }
    }

    /// Masks a file or a folder, if a mount would show it to the server.
    pub fn hide(&mut self, path: &Path) {
        if self.root.is_none() {
            fs::canonicalize(path).into_iter().for_each(|real| self.mounts.mask(real));
        }
    }

    /// Drops what the user and a config passed in: an install script gets no real credential.
    pub fn without_variables(&self) -> Self {
        Self { variables: Vec::new(), passed: Vec::new(), ..self.clone() }
    }

    pub(super) fn scratch_folders(&self) -> Vec<PathBuf> {
        let placeholders = self.mounts.0.iter().filter(|(_, mount)| **mount == Mount::Placeholder);
        ["/tmp", "/dev/shm", HOME, WORK]
            .map(PathBuf::from)
            .into_iter()
            .chain(placeholders.map(|(path, _)| path.clone()))
            .collect()
    }

    /// The server's package or project, or its one script. `None` for a compiled program or an image.
    pub fn code(&self) -> Option<PathBuf> {
        let (command, arguments) = self.words.split_first().filter(|_| self.root.is_none())?;
        let command = Path::new(command);
        let script = if runtime::is_interpreter(command) {
            if let Some(pair) = arguments.windows(2).find(|pair| pair[0] == "-m" || pair[0] == "-c") {
                let staged = pair[1].split_once("import_module('").and_then(|(_, rest)| rest.split('\'').next());
                return self.module(staged.unwrap_or(&pair[1]), command);
            }
            arguments.iter().map(PathBuf::from).find(|path| path.is_absolute() && path.exists() && self.shows(path))?
        } else {
            runtime::named_by_script(command)?;
            fs::canonicalize(command).ok()?
        };
        // What pip writes for a package's command does nothing but import it.
        let imported = runtime::virtual_environment(&script).and_then(|_| {
            let text = fs::read_to_string(&script).ok()?;
            self.module(text.lines().rev().find_map(|line| line.strip_prefix("from "))?.split(' ').next()?, &script)
        });
        imported.or_else(|| Some(self.project_of(&script)))
    }

    /// On this machine, the folder of an image in which its server starts, if that is a project's.
    pub fn code_in_image(&self) -> Option<PathBuf> {
        let (root, below) = (self.root.as_ref()?, self.start_folder.as_ref()?.trim_start_matches('/'));
        let folder =
            fs::canonicalize(root.join(below)).ok().filter(|folder| folder.starts_with(root) && folder != root)?;
        PROJECT_FILES.iter().any(|name| folder.join(name).symlink_metadata().is_ok()).then_some(folder)
    }

    fn module(&self, name: &str, program: &Path) -> Option<PathBuf> {
        let top = name.split('.').next().filter(|top| !top.is_empty() && !top.contains('/'))?;
        let search = self.variables.iter().filter(|(name, _)| name == "PYTHONPATH");
        let mut folders: Vec<PathBuf> = search.flat_map(|(_, value)| std::env::split_paths(value)).collect();
        if let Some(environment) = runtime::virtual_environment(program) {
            let versions = fs::read_dir(environment.join("lib")).into_iter().flatten().flatten();
            folders.extend(versions.map(|version| version.path().join("site-packages")));
            // A project that is installed into its own environment keeps its code beside that.
            folders.extend(environment.parent().into_iter().flat_map(|project| [project.join("src"), project.into()]));
        }
        let candidates = folders.iter().flat_map(|folder| [folder.join(top), folder.join(format!("{top}.py"))]);
        let module = candidates.flat_map(fs::canonicalize).find(|path| self.shows(path))?;
        Some(if module.parent()?.ends_with("site-packages") { module } else { self.project_of(&module) })
    }

    fn project_of(&self, script: &Path) -> PathBuf {
        let is_own = |folder: &&Path| self.shows(folder) && !folder.ends_with("node_modules");
        // A `dist` may have a package.json that only says which kind of module it holds.
        let is_project =
            |folder: &&Path| !folder.ends_with("dist") && PROJECT_FILES.iter().any(|name| folder.join(name).is_file());
        let beside = script.parent().filter(|folder| script.is_file() && is_own(folder) && !mounts::is_system(folder));
        script.ancestors().take_while(is_own).find(is_project).or(beside).unwrap_or(script).into()
    }
}
