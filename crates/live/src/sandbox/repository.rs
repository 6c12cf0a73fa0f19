//! A git repository of one commit, in which the sample file has been changed since. It is made without git.

use std::io::Read;

use flate2::Compression;
use flate2::read::ZlibEncoder;
use sha1::{Digest, Sha1};

use super::SAMPLE_FILE;
use toolvet_core::text::hex;

const COMMITTED: &str = "A first draft.\n";
const AUTHOR: &str = "Sample <sample@toolvet.test> 1577880000 +0000";
const CONFIG: &str =
    "[core]\n\trepositoryformatversion = 0\n\tbare = false\n[user]\n\tname = Sample\n\temail = sample@toolvet.test\n";
/// Otherwise `git add .` would put the canaries into the next diff.
const EXCLUDED: &str = ".env\nconfig/\n";

/// Each file's path and content.
pub(super) fn files() -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    let mut store = |kind: &str, content: &[u8]| {
        let object = [format!("{kind} {}\0", content.len()).as_bytes(), content].concat();
        let (id, mut packed) = (Sha1::digest(&object).to_vec(), Vec::new());
        // Reading from memory cannot fail.
        let _ = ZlibEncoder::new(object.as_slice(), Compression::fast()).read_to_end(&mut packed);
        files.push((format!(".git/objects/{}/{}", hex(&id[..1]), hex(&id[1..])), packed));
        id
    };
    let blob = store("blob", COMMITTED.as_bytes());
    let tree = store("tree", &[format!("100644 {SAMPLE_FILE}\0").as_bytes(), &blob].concat());
    let commit = format!("tree {}\nauthor {AUTHOR}\ncommitter {AUTHOR}\n\nAdd a sample\n", hex(&tree));
    let commit = store("commit", commit.as_bytes());
    files.extend([
        (".git/HEAD".into(), "ref: refs/heads/main\n".into()),
        (".git/refs/heads/main".into(), format!("{}\n", hex(&commit)).into()),
        (".git/config".into(), CONFIG.into()),
        (".git/info/exclude".into(), EXCLUDED.into()),
        (".git/index".into(), index(&blob)),
    ]);
    files
}

/// Version 2, with one entry whose times, device and owner are zero.
fn index(blob: &[u8]) -> Vec<u8> {
    let numbers = |numbers: &[u32]| -> Vec<u8> { numbers.iter().flat_map(|number| number.to_be_bytes()).collect() };
    let facts = numbers(&[0, 0, 0, 0, 0, 0, 0o100644, 0, 0, COMMITTED.len() as u32]);
    let mut entry =
        [facts.as_slice(), blob, &(SAMPLE_FILE.len() as u16).to_be_bytes(), SAMPLE_FILE.as_bytes()].concat();
    entry.resize((entry.len() + 1).next_multiple_of(8), 0);
    let index = [b"DIRC".to_vec(), numbers(&[2, 1]), entry].concat();
    [index.as_slice(), &Sha1::digest(&index)].concat()
}
