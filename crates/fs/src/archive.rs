//! Reads the files of a zip archive one by one, in memory that does not grow with the archive.

use std::fs::File;
use std::io::Read;

use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, FileReader, RECOMMENDED_BUFFER_SIZE, ZipArchive, ZipArchiveEntryWayfinder};

use toolvet_core::doc::Problem;

const MAX_FILE_BYTES: u64 = 16 << 20;
/// JSON shrinks about tenfold. An archive that unpacks to more than both of these is a zip bomb.
const MAX_RATIO: u64 = 100;
const ALWAYS_ALLOWED_BYTES: u64 = 1 << 30;
const BATCH_LEN: usize = 2048;

pub struct Archive<'n> {
    name: &'n str,
    zip: ZipArchive<FileReader>,
}

pub struct Entry {
    /// The archive's name, a slash, and the path inside it.
    pub name: String,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    pub is_encrypted: bool,
}

impl Entry {
    /// What it declares, which `read` holds it to.
    pub fn size(&self) -> usize {
        self.place.uncompressed_size_hint() as usize
    }
}

impl<'n> Archive<'n> {
    pub fn open(file: File, name: &'n str) -> Result<Self, Problem> {
        let zip = ZipArchive::from_file(file, &mut vec![0; RECOMMENDED_BUFFER_SIZE]).map_err(|_| damaged(name))?;
        Ok(Self { name, zip })
    }

    /// Offers the entries whose path passes `is_wanted`, a few thousand at a time.
    pub fn for_each_batch(
        &self,
        is_wanted: impl Fn(&str) -> bool,
        mut offer: impl FnMut(&[Entry]) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let limit = self.zip.end_offset().saturating_mul(MAX_RATIO).max(ALWAYS_ALLOWED_BYTES);
        let (mut buffer, mut batch) = (vec![0; RECOMMENDED_BUFFER_SIZE], Vec::new());
        let (mut headers, mut count, mut unpacked_bytes) = (self.zip.entries(&mut buffer), 0, 0);
        while let Some(header) = headers.next_entry().map_err(|_| damaged(self.name))? {
            count += 1;
            let path = String::from_utf8_lossy(header.file_path().as_bytes());
            if !is_wanted(&path) {
                continue;
            }
            let name = format!("{}/{path}", self.name);
            // `read` holds each file to the size that it declares, so the declared sizes bound the work.
            if header.uncompressed_size_hint() > MAX_FILE_BYTES {
                let cause = format!("a file in an archive may unpack to {} MiB at most", MAX_FILE_BYTES >> 20);
                return Err(Problem::new(&name, cause));
            }
            unpacked_bytes += header.uncompressed_size_hint();
            if unpacked_bytes > limit {
                let cause = format!("the archive unpacks to over {MAX_RATIO} times its size, like a zip bomb");
                return Err(Problem::new(self.name, cause));
            }
            let (method, is_encrypted) = (header.compression_method(), header.flags().is_encrypted());
            batch.push(Entry { name, place: header.wayfinder(), method, is_encrypted });
            if batch.len() == BATCH_LEN {
                offer(&batch)?;
                batch.clear();
            }
        }
        // Some writers let the count of a large archive overflow, so only too few entries show damage.
        if count < self.zip.entries_hint() { Err(damaged(self.name)) } else { offer(&batch) }
    }

    /// The file's content, checked against its declared size and its checksum.
    pub fn read(&self, entry: &Entry) -> Result<Vec<u8>, Problem> {
        let stored = self.zip.get_entry(entry.place).map_err(|_| damaged(&entry.name))?;
        let content: Box<dyn Read> = match entry.method {
            CompressionMethod::STORE if !entry.is_encrypted => Box::new(stored.reader()),
            CompressionMethod::DEFLATE if !entry.is_encrypted => Box::new(DeflateDecoder::new(stored.reader())),
            _ => {
                return Err(Problem::new(
                    &entry.name,
                    "it is encrypted, or not compressed with Deflate; unpack it first",
                ));
            }
        };
        let size = entry.place.uncompressed_size_hint();
        let mut bytes = Vec::with_capacity(size as usize + 1);
        match stored.verifying_reader(content).take(size + 1).read_to_end(&mut bytes) {
            Ok(length) if length as u64 == size => Ok(bytes),
            _ => Err(damaged(&entry.name)),
        }
    }
}

fn damaged(name: &str) -> Problem {
    Problem::new(name, "the zip archive is damaged or cut short; download it again")
}
