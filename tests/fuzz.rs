//! Replays the fuzz targets' seeds, and the inputs with which they once found a fault.

mod common;

use std::fs;
use std::path::Path;

use common::*;

fn replay(name: &str, target: fn(&[u8])) {
    let inputs = files_under(&Path::new(REPOSITORY).join("fuzz/inputs").join(name));
    assert!(!inputs.is_empty());
    for input in inputs {
        println!("{}", input.display());
        target(&fs::read(input).unwrap());
    }
}

macro_rules! targets {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            replay(stringify!($name), toolvet::fuzz::$name);
        }
    )*};
}

targets!(agent archive attestation baseline context edit events guard json launch policy reference scan shell text);
targets!(javascript python toml yaml);
#[cfg(target_os = "linux")]
targets!(trace);
