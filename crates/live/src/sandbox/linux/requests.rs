//! What the init does for an observation: only it can reach the sandbox's files and loopback.

use std::collections::BTreeMap;
use std::fs::{self, OpenOptions};
use std::io::{self, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpStream};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::fs::OFlags;

use crate::sandbox::{ScratchFile, ScratchKind};

const MAX_FILE_BYTES: u64 = 4 << 20;
const MAX_COLLECTED_BYTES: u64 = 32 << 20;

pub fn write_files(files: &[ScratchFile]) -> io::Result<()> {
    files.iter().try_for_each(|file| {
        if file.kind == ScratchKind::Folder {
            return fs::create_dir_all(&file.path);
        }
        let mode = if file.kind == ScratchKind::Executable { 0o755 } else { 0o644 };
        OpenOptions::new().write(true).create(true).truncate(true).mode(mode).open(&file.path)?.write_all(&file.content)
    })
}

pub fn connect(port: u16) -> io::Result<TcpStream> {
    let to = |address: IpAddr| TcpStream::connect_timeout(&(address, port).into(), Duration::from_secs(2));
    to(Ipv4Addr::LOCALHOST.into()).or_else(|_| to(Ipv6Addr::LOCALHOST.into()))
}

/// For each file, its size and when it last changed, which a server cannot set.
#[derive(Default)]
pub struct Collector(BTreeMap<PathBuf, (u64, i64, i64)>);

impl Collector {
    pub fn changed(&mut self, tops: &[PathBuf]) -> Vec<ScratchFile> {
        let (mut changed, mut room) = (Vec::new(), MAX_COLLECTED_BYTES);
        let mut folders: Vec<_> =
            tops.iter().filter_map(|top| Some((top.clone(), fs::metadata(top).ok()?.dev()))).collect();
        while let Some((folder, device)) = folders.pop() {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            // What is mounted within a scratch folder is read-only, or is listed by itself.
            let found = entries.filter_map(|entry| Some((entry.path(), entry.metadata().ok()?)));
            for (path, facts) in found.filter(|(_, facts)| facts.dev() == device) {
                let stamp = (facts.len(), facts.ctime(), facts.ctime_nsec());
                if facts.is_dir() {
                    folders.push((path, device));
                } else if facts.is_file() && self.0.insert(path.clone(), stamp) != Some(stamp) {
                    let content = start_of(&path, room.min(MAX_FILE_BYTES)).unwrap_or_default();
                    room -= content.len() as u64;
                    let kind =
                        if (content.len() as u64) < facts.len() { ScratchKind::Partial } else { ScratchKind::File };
                    changed.push(ScratchFile { path: path.to_string_lossy().into_owned().into(), content, kind });
                }
            }
        }
        changed
    }
}

/// The server may have put a link or a pipe there by now.
fn start_of(path: &Path, max: u64) -> io::Result<Vec<u8>> {
    let flags = (OFlags::NOFOLLOW | OFlags::NONBLOCK).bits().cast_signed();
    let mut content = Vec::new();
    OpenOptions::new().read(true).custom_flags(flags).open(path)?.take(max).read_to_end(&mut content)?;
    Ok(content)
}
