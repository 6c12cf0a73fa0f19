//! Archives to give to a scan.

use std::io::Write;

use rawzip::{CompressionMethod, ZipArchiveWriter};

pub fn zip<N: AsRef<str>>(method: CompressionMethod, files: impl IntoIterator<Item = (N, String)>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = ZipArchiveWriter::new(&mut bytes);
    for (name, text) in files {
        let (mut entry, config) = archive.new_file(name.as_ref()).compression_method(method).start().unwrap();
        let sink: Box<dyn Write> = match method {
            CompressionMethod::DEFLATE => Box::new(flate2::write::DeflateEncoder::new(&mut entry, Default::default())),
            _ => Box::new(&mut entry),
        };
        let mut writer = config.wrap(sink);
        writer.write_all(text.as_bytes()).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}
