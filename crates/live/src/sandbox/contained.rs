//! From a launch line to what Docker or Podman runs.

use std::path::Path;

use super::engine::{Engine, NODE_IMAGE, PACKAGE, PYTHON_IMAGE};
use super::program::Contained;
use super::stage::{self, Staging};
use super::{LaunchLine, Program, ResolveError, WORK, stand_in};

pub(super) fn resolve(line: &LaunchLine, engine: Engine, staging: Staging) -> Result<Program, ResolveError> {
    let mut program = Program { variables: line.variables.clone(), ..Program::default() };
    if let Some(image) = &line.image {
        let (id, resolved) = stage::pull_into_engine(&image.reference, engine, staging)?;
        program.serve_mount_points(image);
        return Ok(Program {
            words: line.words.clone(),
            resolved: Some(resolved),
            start_folder: image.folder.clone(),
            contained: Some(Contained { engine, image: id, entrypoint: image.entrypoint.clone() }),
            ..program
        });
    }
    let spec = line.package.as_ref().filter(|spec| !spec.is_repository());
    let spec = spec.ok_or(ResolveError::NotForEngine(engine.name()))?;
    let staged = stage::fetch(spec, staging)?;
    let inside = |text: &String| match Path::new(text).strip_prefix(&staged.folder) {
        Ok(below) => format!("{PACKAGE}/{}", toolvet_fs::with_slashes(below)),
        Err(_) => text.clone(),
    };
    program.words = staged.words.iter().map(inside).collect();
    program.variables.extend(staged.variables.iter().map(|(name, value)| (name.clone(), inside(value))));
    for (index, argument) in line.words.iter().enumerate() {
        let (flag, value) = match argument.split_once('=').filter(|_| argument.starts_with('-')) {
            Some((flag, value)) => (&argument[..=flag.len()], value),
            None => ("", argument.as_str()),
        };
        let option = if flag.is_empty() { index.checked_sub(1).map(|at| line.words[at].as_str()) } else { Some(flag) };
        // A relative folder, or one of Windows, means nothing in a container.
        let is_path =
            value.contains(['/', '\\']) || value.starts_with('.') || option.is_some_and(stand_in::takes_a_folder);
        let folder =
            stand_in::absent_folder(option, value).or((is_path && Path::new(value).is_dir()).then(|| WORK.into()));
        folder.iter().for_each(|folder| program.serve(folder));
        program.words.push(format!("{flag}{}", folder.as_deref().unwrap_or(value)));
    }
    let image = if spec.is_npm() { NODE_IMAGE } else { PYTHON_IMAGE }.into();
    Ok(Program {
        resolved: Some(staged.resolved),
        staged: Some(staged.folder),
        start_folder: Some(WORK.into()),
        contained: Some(Contained { engine, image, entrypoint: None }),
        ..program
    })
}
