//! The sandbox's file system, as arguments for bubblewrap. Nothing of it is ever on disk.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};

use rustix::fs::{MemfdFlags, memfd_create};

use super::control::{INIT, Plan};
use super::loader::Loader;
use super::seccomp;
use crate::sandbox::mounts::{HIDDEN_IN_SYSTEM, Mount, SYSTEM};
use crate::sandbox::{HOME, WORK};

pub const INIT_FILE: &str = "/sandbox/init";
pub const CA_FILE: &str = "/etc/ssl/certs/ca-certificates.crt";
pub const CA_VARIABLES: [&str; 5] =
    ["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "GIT_SSL_CAINFO"];
/// What an image may not supply. The init would load a library that the last one names.
const NOT_FROM_IMAGE: [&str; 7] = ["/proc", "/sys", "/dev", "/tmp", "/sandbox", CA_FILE, "/etc/ld.so.preload"];
const SCRATCH_BYTES: &str = "268435456";
const ISOLATION: &str = "--unshare-user --unshare-pid --unshare-ipc --unshare-uts --unshare-cgroup-try \
    --disable-userns --cap-drop ALL --die-with-parent --new-session --as-pid-1 --hostname box";
const SETTINGS: [(&str, &str); 4] = [
    ("/etc/group", "root:x:0:\nuser:x:1000:\n"),
    ("/etc/hosts", "127.0.0.1 localhost box\n::1 localhost\n"),
    ("/etc/resolv.conf", "nameserver 127.0.0.1\n"),
    ("/etc/nsswitch.conf", "passwd: files\ngroup: files\nhosts: files dns\n"),
];

#[derive(Default)]
pub struct Layout {
    pub arguments: Vec<OsString>,
    /// Open until bubblewrap has inherited them.
    contents: Vec<File>,
}

impl Layout {
    pub fn new(plan: &Plan, toolvet: &Path, authority: &str) -> io::Result<Self> {
        let mut layout = Self::default();
        layout.add(ISOLATION, &[]);
        match &plan.root {
            Some(root) => layout.image(root, plan)?,
            None => layout.system(),
        }
        layout.add("--proc /proc --dev /dev", &[]);
        for folder in ["/tmp", "/dev/shm", HOME, WORK] {
            layout.scratch(folder.as_ref());
        }
        let seeds = plan.files.iter().map(|(path, content)| (path.as_str(), content.as_str()));
        for (path, content) in seeds.chain(SETTINGS).chain([(CA_FILE, authority)]) {
            let descriptor = layout.content(content.as_bytes())?;
            layout.add(&format!("--perms 0600 --file {descriptor}"), &[path.as_ref()]);
        }
        for (path, mount) in &plan.mounts.0 {
            match mount {
                Mount::ReadOnly => layout.add("--ro-bind", &[path, path]),
                Mount::Link(target) => layout.add("--symlink", &[target, path]),
                Mount::Placeholder => layout.scratch(path),
                Mount::MaskedFolder => {
                    layout.add("--tmpfs", &[path]);
                    layout.add("--remount-ro", &[path]);
                }
                Mount::MaskedFile => {
                    let descriptor = layout.content(b"")?;
                    layout.add(&format!("--ro-bind-data {descriptor}"), &[path]);
                }
            }
        }
        let init = layout.init(toolvet, if plan.root.is_some() { Loader::of_this_process()? } else { None });
        // For a caller who is root, a writable /proc/sys would be the host's.
        for folder in hidden_in_system().filter(|_| plan.root.is_none()).chain(["/proc", "/dev", "/"].map(Path::new)) {
            layout.add("--remount-ro", &[folder]);
        }
        let filter = layout.content(&seccomp::filter()?)?;
        layout.add(&format!("--chdir {WORK} --seccomp {filter} -- {INIT_FILE} {init}"), &[]);
        Ok(layout)
    }

    fn system(&mut self) {
        for top in SYSTEM.map(Path::new) {
            match fs::read_link(top) {
                Ok(target) => self.add("--symlink", &[&target, top]),
                Err(_) => self.add("--ro-bind-try", &[top, top]),
            }
        }
        hidden_in_system().for_each(|folder| self.add("--tmpfs", &[folder]));
        for shared in ["/etc/ld.so.cache", "/etc/alternatives"].map(Path::new) {
            self.add("--ro-bind-try", &[shared, shared]);
        }
    }

    /// All of an image but the paths that the sandbox fills. The way to those is made anew, so no link redirects it.
    fn image(&mut self, root: &Path, plan: &Plan) -> io::Result<()> {
        let written = plan.files.iter().map(|(path, _)| path.as_str()).chain(SETTINGS.map(|(path, _)| path));
        let own = written.chain(NOT_FROM_IMAGE).map(Path::new).chain(plan.mounts.0.keys().map(PathBuf::as_path));
        let own: Vec<&Path> = own.collect();
        let mut folders = vec![(root.to_owned(), PathBuf::from("/"))];
        while let Some((source, place)) = folders.pop() {
            for entry in fs::read_dir(source)? {
                let entry = entry?;
                let (source, place, kind) = (entry.path(), place.join(entry.file_name()), entry.file_type()?);
                if own.iter().any(|own| own.starts_with(&place)) {
                    folders.extend((kind.is_dir() && !own.contains(&place.as_path())).then_some((source, place)));
                } else if kind.is_symlink() {
                    self.add("--symlink", &[&fs::read_link(source)?, &place]);
                } else {
                    self.add("--ro-bind", &[&source, &place]);
                }
            }
        }
        if root.join("usr").symlink_metadata().is_err() {
            self.add("--dir /usr", &[]);
        }
        Ok(())
    }

    /// Mounts the init, and returns its arguments.
    fn init(&mut self, toolvet: &Path, loader: Option<Loader>) -> String {
        let Some(loader) = loader else {
            self.add("--ro-bind", &[toolvet, INIT_FILE.as_ref()]);
            return INIT.into();
        };
        let mut search = Vec::new();
        for (index, folder) in loader.library_folders.iter().enumerate() {
            search.push(format!("/sandbox/lib/{index}"));
            self.add("--ro-bind", &[folder, search[index].as_ref()]);
        }
        self.add("--ro-bind", &[&loader.program, INIT_FILE.as_ref()]);
        self.add("--ro-bind", &[toolvet, "/sandbox/toolvet".as_ref()]);
        format!("--library-path {} /sandbox/toolvet {INIT}", search.join(":"))
    }

    fn scratch(&mut self, folder: &Path) {
        self.add(&format!("--size {SCRATCH_BYTES} --tmpfs"), &[folder]);
    }

    fn add(&mut self, options: &str, paths: &[&Path]) {
        let words = options.split_whitespace().map(OsStr::new).chain(paths.iter().map(|path| path.as_os_str()));
        self.arguments.extend(words.map(OsStr::to_owned));
    }

    fn content(&mut self, bytes: &[u8]) -> io::Result<i32> {
        let mut file = File::from(memfd_create("content", MemfdFlags::empty())?);
        file.write_all(bytes)?;
        file.rewind()?;
        let descriptor = file.as_raw_fd();
        self.contents.push(file);
        Ok(descriptor)
    }
}

fn hidden_in_system() -> impl Iterator<Item = &'static Path> {
    HIDDEN_IN_SYSTEM.into_iter().map(Path::new).filter(|folder| folder.is_dir() && !folder.is_symlink())
}
