//! An image to pull, as in `registry.example.com/acme/notes:1.2`.

use super::InvalidPackage;
use crate::inspect::Resolved;

#[derive(Clone, Debug, PartialEq)]
pub struct ImageReference {
    /// As it was written, with any registry.
    pub name: String,
    tag: Option<String>,
    pub(super) digest: Option<String>,
}

/// The hex digits of a SHA-256 digest. They become the name of a file.
pub(super) fn hex_of(digest: &str) -> Option<&str> {
    let is_hex = |hex: &&str| hex.len() == 64 && hex.bytes().all(|b| matches!(b, b'0'..=b'9' | b'a'..=b'f'));
    digest.strip_prefix("sha256:").filter(is_hex)
}

impl ImageReference {
    /// Takes nothing that a client could read as an option, a path or another transport.
    pub fn parse(written: &str) -> Result<Self, InvalidPackage> {
        let text = written.strip_prefix("docker://").unwrap_or(written);
        let (tagged, digest) = text.split_once('@').map_or((text, None), |(tagged, digest)| (tagged, Some(digest)));
        let split = tagged.rsplit_once(':').filter(|(_, tag)| !tag.contains('/'));
        let (name, tag) = split.map_or((tagged, None), |(name, tag)| (name, Some(tag)));
        let is_word = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_alphanumeric())
                && word.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
        };
        let (first, rest) = name.split_once('/').map_or((name, None), |(first, rest)| (first, Some(rest)));
        let host = first.split_once(':').filter(|(_, port)| rest.is_some() && port.parse::<u16>().is_ok());
        let mut words =
            rest.into_iter().flat_map(|rest| rest.split('/')).chain([host.map_or(first, |it| it.0)]).chain(tag);
        if !words.all(is_word) || digest.is_some_and(|digest| hex_of(digest).is_none()) {
            return Err(InvalidPackage {
                written: written.into(),
                expected: "an image, [REGISTRY/]NAME[:TAG][@sha256:DIGEST]",
            });
        }
        Ok(Self { name: name.into(), tag: tag.map(Into::into), digest: digest.map(Into::into) })
    }

    pub(super) fn registry(&self) -> Option<&str> {
        self.name
            .split_once('/')
            .map(|(first, _)| first)
            .filter(|first| first.contains(['.', ':']) || *first == "localhost")
    }

    /// As Docker reads it. Podman would ask which registry a short name means.
    pub(super) fn full_name(&self) -> String {
        match self.registry() {
            Some(_) => self.name.clone(),
            None if self.name.contains('/') => format!("docker.io/{}", self.name),
            None => format!("docker.io/library/{}", self.name),
        }
    }

    /// A digest counts before a tag.
    pub(super) fn to_pull(&self) -> String {
        match &self.digest {
            Some(digest) => format!("{}@{digest}", self.full_name()),
            None => format!("{}:{}", self.full_name(), self.tag.as_deref().unwrap_or("latest")),
        }
    }

    pub(super) fn package(&self) -> String {
        format!("oci/{}", self.name)
    }

    /// A tag that names a release is its version. Otherwise the digest is.
    pub(super) fn resolved(&self, digest: &str) -> Resolved {
        let tag = self.tag.as_deref().filter(|tag| *tag != "latest" && self.digest.is_none());
        Resolved {
            package: self.package(),
            version: tag.unwrap_or(digest).into(),
            integrity: digest.into(),
            companions: Vec::new(),
            dependencies: Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reference_is_read_as_docker_reads_it() {
        let digest = format!("sha256:{}", "ab".repeat(32));
        for (written, pulled) in [
            ("notes".into(), "docker.io/library/notes:latest".into()),
            ("acme/notes:1.2".into(), "docker.io/acme/notes:1.2".into()),
            ("localhost:5000/notes".into(), "localhost:5000/notes:latest".into()),
            (format!("r.test/acme/notes:1@{digest}"), format!("r.test/acme/notes@{digest}")),
        ] {
            assert_eq!(ImageReference::parse(&written).map(|it| it.to_pull()), Ok(pulled));
        }
        for written in
            ["", "--privileged", "../notes", "/notes", "dir:/notes", "oci:a/b", "notes@sha256:1", "${IMAGE}", "a b"]
        {
            assert!(ImageReference::parse(written).is_err(), "{written}");
        }
    }
}
