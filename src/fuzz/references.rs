//! The names of packages and images, which become arguments of other programs.

use toolvet_live::sandbox::{ImageReference, PackageSpec};

/// No name that is accepted can be read as an option, or lead out of a folder.
pub fn reference(bytes: &[u8]) {
    let text = &*String::from_utf8_lossy(bytes);
    let image = ImageReference::parse(text).ok().map(|image| image.name);
    let package = PackageSpec::parse(text).and_then(Result::ok).map(|package| package.name);
    for name in image.iter().chain(&package) {
        assert!(!name.starts_with(['-', '/']) && !name.contains(char::is_whitespace), "{name}");
        assert!(name.split('/').all(|segment| !matches!(segment, "" | "." | "..")), "{name}");
    }
}
