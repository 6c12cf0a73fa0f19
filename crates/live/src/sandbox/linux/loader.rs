//! The dynamic loader and the libraries that toolvet runs on. As the init of an image, it must use none of the image's.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub struct Loader {
    pub program: PathBuf,
    pub library_folders: BTreeSet<PathBuf>,
}

impl Loader {
    /// `None` for a static build.
    pub fn of_this_process() -> io::Result<Option<Self>> {
        let maps = fs::read_to_string("/proc/self/maps")?;
        let files = maps.lines().filter_map(|line| Some(Path::new(&line[line.find('/')?..])));
        let name = |file: &Path| file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let libraries: BTreeSet<&Path> = files.filter(|file| name(file).contains(".so")).collect();
        let library_folders = libraries.iter().filter_map(|file| file.parent()).map(Into::into).collect();
        Ok(libraries
            .iter()
            .find(|file| name(file).starts_with("ld-"))
            .map(|file| Self { program: file.into(), library_folders }))
    }
}
