//! The evidence folder: each step's files, the summary, and the sums of them all.

mod files;
mod folder;
mod har;
mod html;
mod logs;
mod page;
mod pages;
mod pcap;
mod text;
mod writer;

pub use folder::EvidenceFolder;
pub use text::write_text;
pub use writer::EvidenceWriter;
