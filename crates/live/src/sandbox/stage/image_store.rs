//! Has Docker or Podman pull an image into its own store. The engine checks the digests.

use serde_json::Value;

use super::error::{FetchError, StageError};
use super::image_reference::{ImageReference, hex_of};
use super::tool::{Staging, Tool};
use crate::inspect::Resolved;
use crate::sandbox::engine::Engine;

/// Returns the image's id too, by which it is run: a tag could move meanwhile.
pub fn pull_into_engine(
    reference: &ImageReference,
    engine: Engine,
    staging: Staging,
) -> Result<(String, Resolved), StageError> {
    let (image, folder) = (reference.to_pull(), std::env::temp_dir());
    let client = |arguments: &[&str]| {
        let mut tool = Tool::new(engine.name(), &folder)?;
        tool.command.args(arguments).arg(&image);
        tool.run(staging)
    };
    let described = || -> Result<Value, FetchError> {
        Ok(serde_json::from_str::<Vec<Value>>(&client(&["image", "inspect"])?)
            .ok()
            .and_then(|mut all| all.pop())
            .into())
    };
    let pulled = || {
        let about = match client(&["pull", "--quiet"]) {
            Ok(_) => described()?,
            // One that was built here has no registry. Any other copy may be out of date.
            Err(error) => {
                let is_built_here = |about: &Value| about["RepoDigests"].as_array().is_some_and(Vec::is_empty);
                described().ok().filter(|about| reference.digest.is_some() || is_built_here(about)).ok_or(error)?
            }
        };
        let missing = |field| FetchError::NotRecorded { tool: engine.name(), field };
        let id = format!("sha256:{}", about["Id"].as_str().unwrap_or_default().trim_start_matches("sha256:"));
        hex_of(&id).ok_or(missing("id"))?;
        let listed =
            about["RepoDigests"].as_array().into_iter().flatten().filter_map(|it| it.as_str()?.split_once('@'));
        let mut own = listed.filter(|(name, _)| reference.full_name().ends_with(name)).map(|(_, digest)| digest);
        let digest = reference.digest.as_deref().or(about["Digest"].as_str()).or(own.next()).unwrap_or(&id);
        hex_of(digest).ok_or(missing("digest"))?;
        Ok((id.clone(), reference.resolved(digest)))
    };
    pulled().map_err(|source| StageError { package: reference.package(), source })
}
