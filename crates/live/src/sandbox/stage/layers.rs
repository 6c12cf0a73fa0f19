//! Applies an image's layers to a folder. No entry reaches outside it, whatever links lie on its way.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, OpenOptions};
use std::io::{self, BufRead, BufReader, Read};
use std::os::unix::fs::{OpenOptionsExt, symlink};
use std::path::{Component, Path, PathBuf};

use flate2::bufread::MultiGzDecoder;
use ruzstd::decoding::StreamingDecoder;
use tar::{Archive, Entry, EntryType};

const MAX_BYTES: u64 = 16 << 30;
const MAX_ENTRIES: usize = 2_000_000;
const MAX_LINKS: usize = 40;
/// An entry of this name removes a file of the layers below.
const WHITEOUT: &str = ".wh.";
/// And this one all that they put in its folder.
const OPAQUE: &str = ".wh..wh..opq";

pub(super) struct Unpacker {
    root: PathBuf,
    bytes: u64,
    entries: usize,
    /// What the present layer has made, which its own whiteouts leave alone.
    made: BTreeSet<PathBuf>,
}

/// Where `path` leads if `root` is the top of the file system. The result goes through no link.
pub fn within(root: &Path, path: &Path) -> io::Result<PathBuf> {
    let parts = |path: &Path| -> Vec<OsString> { path.iter().rev().map(Into::into).collect() };
    let (mut pending, mut below, mut links) = (parts(path), PathBuf::new(), 0);
    while let Some(part) = pending.pop() {
        match Path::new(&part).components().next() {
            Some(Component::RootDir) => below.clear(),
            Some(Component::ParentDir) => _ = below.pop(),
            Some(Component::Normal(name)) => match fs::read_link(root.join(&below).join(name)) {
                Ok(_) if links == MAX_LINKS => return Err(io::Error::other("its links go in a circle")),
                Ok(target) => {
                    links += 1;
                    pending.extend(parts(&target));
                }
                Err(_) => below.push(name),
            },
            _ => {}
        }
    }
    Ok(root.join(below))
}

impl Unpacker {
    pub fn new(root: &Path) -> io::Result<Self> {
        fs::create_dir(root)?;
        Ok(Self { root: root.into(), bytes: 0, entries: 0, made: BTreeSet::new() })
    }

    pub fn apply(&mut self, layer: impl Read) -> io::Result<()> {
        let mut layer = BufReader::new(layer);
        let plain: Box<dyn Read + '_> = match layer.fill_buf()? {
            [0x1f, 0x8b, ..] => Box::new(MultiGzDecoder::new(layer)),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Box::new(Frames { source: Some(layer), frame: None })
            }
            _ => Box::new(layer),
        };
        self.made.clear();
        Archive::new(plain).entries()?.try_for_each(|entry| self.add(&mut entry?))
    }

    fn add(&mut self, entry: &mut Entry<impl Read>) -> io::Result<()> {
        (self.entries, self.bytes) = (self.entries + 1, self.bytes.saturating_add(entry.size()));
        if self.entries > MAX_ENTRIES || self.bytes > MAX_BYTES {
            let limit = format!("the image is over the limit of {} GiB or {MAX_ENTRIES} files", MAX_BYTES >> 30);
            return Err(io::Error::other(limit));
        }
        let Some(path) = self.place(&entry.path()?)? else { return Ok(()) };
        let (folder, name) = (path.parent().unwrap_or(&self.root), path.file_name().unwrap_or_default());
        match name.to_str().and_then(|name| Some((name, name.strip_prefix(WHITEOUT)?))) {
            Some((OPAQUE, _)) => return self.clear(folder),
            Some((_, "" | "." | "..")) => return Err(io::Error::other("it removes a file that has no name")),
            Some((_, hidden)) if self.made.contains(&folder.join(hidden)) => return Ok(()),
            Some((_, hidden)) => return remove(&folder.join(hidden)),
            None => {}
        }
        fs::create_dir_all(folder)?;
        self.made.extend(path.ancestors().take_while(|part| *part != self.root).map(Path::to_owned));
        let kind = entry.header().entry_type();
        if kind.is_dir() && is_folder(&path) {
            return Ok(());
        }
        remove(&path)?;
        let target = entry.link_name()?.unwrap_or_default().into_owned();
        match kind {
            EntryType::Directory => fs::create_dir(path),
            EntryType::Symlink => symlink(target, path),
            EntryType::Link => fs::hard_link(self.place(&target)?.ok_or(io::ErrorKind::NotFound)?, path),
            EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
                // No owner, setuid bit or capability is kept.
                let mode = if entry.header().mode()? & 0o111 == 0 { 0o644 } else { 0o755 };
                io::copy(entry, &mut OpenOptions::new().write(true).create_new(true).mode(mode).open(path)?).map(drop)
            }
            // A device or a pipe would be a way out of the sandbox.
            _ => Ok(()),
        }
    }

    /// With the links of its folder resolved but not its own. `None` for the top.
    fn place(&self, written: &Path) -> io::Result<Option<PathBuf>> {
        if written.components().any(|part| part == Component::ParentDir) {
            return Err(io::Error::other("a path in it holds `..`"));
        }
        let parts = written.parent().zip(written.file_name());
        parts.map(|(folder, name)| Ok(within(&self.root, folder)?.join(name))).transpose()
    }

    fn clear(&self, folder: &Path) -> io::Result<()> {
        let mut folders = Vec::from_iter(is_folder(folder).then(|| folder.to_owned()));
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(folder)? {
                let path = entry?.path();
                if !self.made.contains(&path) {
                    remove(&path)?;
                } else if is_folder(&path) {
                    folders.push(path);
                }
            }
        }
        Ok(())
    }
}

fn is_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|facts| facts.is_dir())
}

fn remove(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Ok(facts) if facts.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
}

/// Zstandard data of several frames, as Podman writes it. The decoder alone would end after the first.
struct Frames<R: BufRead> {
    source: Option<R>,
    frame: Option<StreamingDecoder<R, ruzstd::decoding::FrameDecoder>>,
}

impl<R: BufRead> Read for Frames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let Some(frame) = &mut self.frame {
                match frame.read(buffer)? {
                    0 if !buffer.is_empty() => self.source = self.frame.take().map(StreamingDecoder::into_inner),
                    count => return Ok(count),
                }
            }
            let Some(mut source) = self.source.take() else { return Ok(0) };
            let first_byte = source.fill_buf()?.first().copied();
            match first_byte {
                Some(0x28) => self.frame = Some(StreamingDecoder::new(source).map_err(io::Error::other)?),
                Some(0x50..=0x5f) => {
                    skip_frame(&mut source)?;
                    self.source = Some(source);
                }
                _ => return Ok(0),
            }
        }
    }
}

/// A skippable frame (RFC 8878) may stand anywhere. To stop at one would hide files that an engine unpacks.
fn skip_frame(source: &mut impl Read) -> io::Result<()> {
    let (mut magic, mut length) = ([0_u8; 4], [0_u8; 4]);
    source.read_exact(&mut magic)?;
    source.read_exact(&mut length)?;
    let mut content = Read::take(source, u64::from(u32::from_le_bytes(length)));
    io::copy(&mut content, &mut io::sink()).map(drop)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    /// Each entry is a path and its content, or `-> target` or `=> target` for a symbolic or a hard link.
    fn layer(entries: &[(&str, &str)]) -> Vec<u8> {
        let mut builder = tar::Builder::new(Vec::new());
        for (path, content) in entries {
            let mut header = tar::Header::new_gnu();
            let (kind, target, content) = match content.split_at_checked(3) {
                Some(("-> ", target)) => (EntryType::Symlink, target, ""),
                Some(("=> ", target)) => (EntryType::Link, target, ""),
                _ => (EntryType::Regular, "", *content),
            };
            header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
            header.set_link_name_literal(target).unwrap();
            header.set_entry_type(kind);
            header.set_mode(0o4777);
            header.set_size(content.len() as u64);
            header.set_cksum();
            builder.append(&header, content.as_bytes()).unwrap();
        }
        builder.into_inner().unwrap()
    }

    #[test]
    fn nothing_is_written_read_or_removed_outside_the_root() {
        let folder = tempfile::tempdir().unwrap();
        let (root, own) = (folder.path().join("root"), folder.path().join("own"));
        fs::write(&own, "own").unwrap();
        let mut unpacker = Unpacker::new(&root).unwrap();
        let mut apply = |entries: &[(&str, &str)]| unpacker.apply(layer(entries).as_slice());
        let (absolute, to_own) = (format!("-> {}", folder.path().display()), format!("-> {}", own.display()));
        apply(&[("up", "-> .."), ("out", &absolute), ("file", &to_own)]).unwrap();
        assert!(apply(&[("hard", "=> up/own")]).is_err() && apply(&[("../own", "theirs")]).is_err());
        assert!(apply(&[(".wh...", "")]).is_err() && apply(&[("a", "-> b"), ("b", "-> a"), ("a/c", "")]).is_err());
        apply(&[("out/.wh.own", ""), ("up/own", "theirs"), ("out/own", "theirs"), ("file", "theirs")]).unwrap();
        assert_eq!([own, root.join("own")].map(|file| fs::read_to_string(file).unwrap()), ["own", "theirs"]);
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&root.join("own").metadata().unwrap()) & 0o7022, 0);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        /// A fuzzer's paths could damage the machine if this failed. These cannot climb out of the scratch folder.
        #[test]
        fn no_order_of_links_and_whiteouts_reaches_outside_the_root(
            entries in prop::collection::vec(
                (r"([ab]/){0,2}(a|b|own|\.wh\.own|\.wh\.a|\.wh\.\.wh\.\.opq)", r"theirs|(->|=>) (\.\.|\.\./own|a|b/own)"),
                1..8,
            ),
        ) {
            let folder = tempfile::tempdir().unwrap();
            let outer = folder.path().join("deep/".repeat(32));
            fs::create_dir_all(&outer).unwrap();
            fs::write(outer.join("own"), "own").unwrap();
            let mut unpacker = Unpacker::new(&outer.join("root")).unwrap();
            for (path, content) in &entries {
                let _ = unpacker.apply(layer(&[(path, content)]).as_slice());
            }
            prop_assert_eq!(fs::read_dir(&outer).unwrap().count(), 2);
            prop_assert_eq!(fs::read_to_string(outer.join("own")).unwrap(), "own");
            prop_assert_eq!(std::os::unix::fs::MetadataExt::nlink(&outer.join("own").metadata().unwrap()), 1);
        }
    }

    #[test]
    fn a_whiteout_removes_only_what_the_layers_below_made() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().join("root");
        let mut unpacker = Unpacker::new(&root).unwrap();
        unpacker.apply(layer(&[("a/old", ""), ("a/b/old", ""), ("gone", ""), ("kept", "")]).as_slice()).unwrap();
        let upper = layer(&[("a/b/new", ""), ("a/.wh..wh..opq", ""), (".wh.gone", ""), ("last", "")]);
        let pack = |half: &[u8]| ruzstd::encoding::compress_to_vec(half, ruzstd::encoding::CompressionLevel::Fastest);
        unpacker.apply([pack(&upper[..512]), pack(&upper[512..])].concat().as_slice()).unwrap();
        let present = ["a/old", "a/b/old", "gone", "kept", "a/b/new", "last"].map(|name| root.join(name).exists());
        assert_eq!(present, [false, false, false, true, true, true]);
    }

    #[test]
    fn a_skippable_frame_hides_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let (root, plain) = (folder.path().join("root"), layer(&[("first", ""), ("second", "")]));
        let pack = |part: &[u8]| ruzstd::encoding::compress_to_vec(part, ruzstd::encoding::CompressionLevel::Fastest);
        let skippable = || vec![0x50_u8, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 7, 7];
        let packed = [skippable(), pack(&plain[..512]), skippable(), pack(&plain[512..]), skippable()].concat();
        Unpacker::new(&root).unwrap().apply(packed.as_slice()).unwrap();
        assert!(root.join("first").exists() && root.join("second").exists());
    }
}
