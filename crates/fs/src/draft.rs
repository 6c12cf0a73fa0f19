//! A file that is being written beside the place that it is meant for.

use std::fs::File;
use std::io;
use std::path::Path;

use tempfile::{Builder, TempPath};

const PREFIX: &str = ".toolvet-";

/// Readable by its owner alone. Where it can, it has no name until it is whole, so a kill leaves nothing behind.
pub(super) struct Draft<'p> {
    pub file: File,
    folder: &'p Path,
    name: Option<TempPath>,
}

impl<'p> Draft<'p> {
    pub fn new(folder: &'p Path) -> io::Result<Self> {
        if let Some(file) = nameless::open(folder) {
            return Ok(Self { file, folder, name: None });
        }
        // tempfile's own message would quote the random name.
        let named = Builder::new().prefix(PREFIX).tempfile_in(folder).map_err(|error| error.kind())?;
        let (file, name) = named.into_parts();
        Ok(Self { file, folder, name: Some(name) })
    }

    /// Puts it on the disk under a name that is removed unless it is persisted.
    pub fn finish(self) -> io::Result<TempPath> {
        self.file.sync_all()?;
        if let Some(name) = self.name {
            return Ok(name);
        }
        let linked = Builder::new().prefix(PREFIX).make_in(self.folder, |name| nameless::link(&self.file, name));
        Ok(linked?.into_temp_path())
    }
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{File, Path, io};

    fn in_proc(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }

    /// `None` on a file system that has no such files, and without the /proc that naming one takes.
    pub fn open(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::RUSR | Mode::WUSR).ok()?.into();
        Path::new(&in_proc(&file)).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, in_proc(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::{File, Path, io};

    pub fn open(_folder: &Path) -> Option<File> {
        None
    }

    pub fn link(_file: &File, _name: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
