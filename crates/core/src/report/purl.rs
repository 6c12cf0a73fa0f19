//! Package URLs.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::inventory::PackageSummary;
use crate::command::{is_variable_name, repository};
use crate::model::Registry;
use crate::secret::MASK;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// `None` where a variable or a secret is part of the name. Only a pinned package has a version.
pub(super) fn purl(package: &PackageSummary) -> Option<String> {
    let written = Some(package.name.as_str()).filter(|name| !is_variable_name(name) && !name.contains(MASK))?;
    let name = package.registry.canonical(written);
    let version = package.version.as_ref().map(|version| version.as_str().trim_start_matches('='));
    let at = |version: Option<&str>| version.map_or(String::new(), |version| format!("@{}", encoded(version)));
    let pinned = at(version.filter(|_| package.pinned));
    Some(match package.registry {
        Registry::Npm | Registry::PyPi => format!("pkg:{}/{}{pinned}", package.registry.name(), path(&name)),
        Registry::NuGet => format!("pkg:nuget/{}{pinned}", path(written)),
        Registry::Go => format!("pkg:golang/{}{pinned}", path(written)),
        // The registry serves its packages to npm under one scope.
        Registry::Jsr => {
            format!("pkg:npm/%40jsr/{}{pinned}", encoded(&name.trim_start_matches('@').replace('/', "__")))
        }
        Registry::Oci => {
            let (tag, digest) = version.map_or((None, None), tag_and_digest);
            let tag = tag.map_or(String::new(), |tag| format!("&tag={}", encoded(tag)));
            let last = encoded(name.rsplit('/').next()?);
            format!("pkg:oci/{last}{}?repository_url={}{tag}", at(digest), encoded(&with_registry(&name)))
        }
        Registry::Url => match name.strip_prefix("github/").map(str::to_owned).or_else(|| on_github(&name)) {
            Some(repository) => format!("pkg:github/{}{pinned}", path(&repository)),
            None => {
                let last = encoded(written.trim_end_matches('/').rsplit(['/', ':']).next()?);
                format!("pkg:generic/{last}{pinned}?download_url={}", encoded(written))
            }
        },
    })
}

/// Of an image's version, which is one or the other.
pub(super) fn tag_and_digest(version: &str) -> (Option<&str>, Option<&str>) {
    if version.starts_with("sha256:") { (None, Some(version)) } else { (Some(version), None) }
}

fn with_registry(image: &str) -> String {
    match image.split_once('/') {
        Some((host, _)) if host.contains(['.', ':']) || host == "localhost" => image.into(),
        Some(_) => format!("docker.io/{image}"),
        None => format!("docker.io/library/{image}"),
    }
}

fn on_github(address: &str) -> Option<String> {
    let (host, path) = repository(address)?;
    (host == "github.com" && path.matches('/').count() == 1).then(|| path.to_string())
}

fn encoded(text: &str) -> String {
    utf8_percent_encode(text, ESCAPED).to_string()
}

fn path(name: &str) -> String {
    name.split('/').map(encoded).collect::<Vec<_>>().join("/")
}
