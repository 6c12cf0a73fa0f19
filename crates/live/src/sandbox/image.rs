//! From an image to what runs in the sandbox: its own files, command and variables, and no engine.

use super::stage::Staging;
use super::{ImageLine, LaunchLine, Program, ResolveError};

#[cfg(target_os = "linux")]
pub(super) fn resolve(line: &LaunchLine, image: &ImageLine, staging: Staging) -> Result<Program, ResolveError> {
    use super::stage;

    let pulled = stage::pull(&image.reference, staging)?;
    let list = |key: &str| -> Vec<String> {
        let items = pulled.settings[key].as_array().into_iter().flatten();
        items.filter_map(|item| item.as_str().map(Into::into)).collect()
    };
    // As with Docker, arguments replace the image's `Cmd`, and so does another entry point.
    let (start, default) = match &image.entrypoint {
        Some(own) => (Vec::from_iter(Some(own.clone()).filter(|own| !own.is_empty())), Vec::new()),
        None => (list("Entrypoint"), list("Cmd")),
    };
    let words = [start, if line.words.is_empty() { default } else { line.words.clone() }].concat();
    if words.is_empty() {
        return Err(ResolveError::NoImageCommand);
    }
    let settings = list("Env");
    // The canaries are in the sandbox's own home folder.
    let own = settings.iter().filter_map(|pair| pair.split_once('=')).filter(|(name, _)| *name != "HOME");
    let labels = pulled.settings["Labels"].as_object().into_iter().flat_map(|labels| labels.values());
    let folder = image.folder.as_deref().or(pulled.settings["WorkingDir"].as_str()).unwrap_or_default();
    let folder = format!("/{}", folder.trim_start_matches('/'));
    let mut program = Program {
        words,
        variables: own.map(|(name, value)| (name.into(), value.into())).chain(line.variables.clone()).collect(),
        labels: labels.filter_map(|value| value.as_str().map(Into::into)).collect(),
        ..Program::default()
    };
    program.serve_mount_points(image);
    if !stage::within(&pulled.root, folder.as_ref()).is_ok_and(|folder| folder.is_dir()) {
        program.add_placeholder(&folder);
    }
    Ok(Program { root: Some(pulled.root), resolved: Some(pulled.resolved), start_folder: Some(folder), ..program })
}

#[cfg(not(target_os = "linux"))]
pub(super) fn resolve(_: &LaunchLine, _: &ImageLine, _: Staging) -> Result<Program, ResolveError> {
    Err(ResolveError::NoEngine)
}
