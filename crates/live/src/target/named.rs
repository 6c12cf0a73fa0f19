//! A server that the command line names by its address, its package, its image or its path.

use std::path::Path;

use super::words::{id_of, last_part};
use super::{Given, Kind, Target, mcpr};
use crate::sandbox::{ImageLine, ImageReference, LaunchLine, PackageSpec, Program};
use toolvet_core::doc::Problem;

impl Target {
    pub fn named(name: &str, given: &Given) -> Result<Self, Problem> {
        let (path, problem) = (Path::new(name), |cause: String| Problem::new(name, cause));
        if name.starts_with("https://") || name.starts_with("http://") {
            return Ok(Self::at(name));
        }
        let package = PackageSpec::parse(name).transpose().map_err(|error| problem(error.to_string()))?;
        // A script in a folder called `oci` counts before an image of that name.
        let image = name.strip_prefix("oci/").filter(|_| !path.exists()).map(ImageReference::parse).transpose();
        let image = image.map_err(|error| problem(error.to_string()))?;
        if let Some(fetched) = package.as_ref().map(|it| &it.name).or(image.as_ref().map(|it| &it.name)) {
            let (id, image) = (last_part(fetched).into(), image.map(ImageLine::of));
            let line = LaunchLine { package, image, words: given.arguments.into(), ..LaunchLine::default() };
            return Ok(Self::of_line(id, &[&[name.into()], given.arguments].concat(), Kind::Local(line.into())));
        }
        match path.extension().and_then(|ending| ending.to_str()) {
            Some("mcpr") => mcpr::read(path, given),
            Some("json" | "jsonc" | "yaml" | "yml" | "toml") => Err(problem("name a config with --config".into())),
            _ if !path.exists() => Err(problem(
                "no such file or folder; a package is npm/NAME, pypi/NAME or github/OWNER/NAME, an image is oci/IMAGE, and a command needs --command".into(),
            )),
            _ => {
                let words = [Program::words_for(path).map_err(|error| problem(error.to_string()))?, given.arguments.into()].concat();
                let shown = [&[name.into()], given.arguments].concat();
                Ok(Self::of_line(id_of(&words), &shown, Kind::Local(LaunchLine { words, ..LaunchLine::default() }.into())))
            }
        }
    }
}
