//! The image that a `docker run` line starts. Of its options, only those that say what runs are kept.

use super::Unsupported;
use crate::sandbox::{ImageLine, ImageReference, LaunchLine};
use toolvet_core::model::{Launch, Registry, Step, Word};

/// `step` is the one that starts the container.
pub(super) fn image_of(
    launch: &Launch,
    step: &Step,
    line: LaunchLine,
    fill: &dyn Fn(&str) -> String,
) -> Result<LaunchLine, Unsupported> {
    let unsupported = || Unsupported::Container(step.program.program());
    // With an unknown option, several words may be the image.
    let images: Vec<_> = launch.packages.iter().filter(|package| package.registry == Registry::Oci).collect();
    let ([package], 1) = (images.as_slice(), launch.steps.len()) else { return Err(unsupported()) };
    let is_image = |word: &Word| word.node == package.word.node && word.text == package.word.text;
    let at = step.arguments.iter().position(is_image).ok_or_else(unsupported)?;
    if !step.arguments[..at].iter().any(|word| word.text == "run") {
        return Err(unsupported());
    }

    // No variable of the user's is filled in, or a config could send one to a registry of its choice.
    let mut image = ImageLine::of(ImageReference::parse(&package.word.with_defaults())?);
    let mut variables = Vec::new();
    for (option, value) in &launch.container_options {
        let Some(value) = value.as_ref().map(|value| fill(&value.text)) else { continue };
        match option.text.as_str() {
            "--entrypoint" => image.entrypoint = Some(value),
            "-w" | "--workdir" => image.folder = Some(value),
            "-v" | "--volume" => image.mount_points.extend(place_of_volume(&value)),
            "--mount" => image.mount_points.extend(place_of_mount(&value)),
            // The rest of the entry's `env` is meant for the client.
            "-e" | "--env" => variables.extend(match value.split_once('=') {
                Some((name, value)) => Some((name.into(), value.into())),
                None => launch.variables.iter().rfind(|it| it.name == value).map(|it| (value, fill(&it.value.text))),
            }),
            _ => {}
        }
    }
    let words = step.arguments[at + 1..].iter().map(|word| fill(&word.text)).collect();
    Ok(LaunchLine { image: Some(image), words, variables, ..line })
}

/// As in `C:\notes:/data:ro`.
fn place_of_volume(value: &str) -> Option<String> {
    value.rsplit(':').find(|part| part.starts_with('/')).map(Into::into)
}

/// As in `type=bind,src=/notes,dst=/data`.
fn place_of_mount(value: &str) -> Option<String> {
    let mut fields = value.split(',').filter_map(|field| field.split_once('='));
    fields.find(|(key, _)| matches!(*key, "dst" | "destination" | "target")).map(|(_, place)| place.into())
}
