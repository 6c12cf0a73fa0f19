//! Pulls an image with skopeo, checks each part against its digest, and unpacks it into the cache.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde_json::Value;
use sha2::{Digest, Sha256};
use tracing::debug;

use super::cache;
use super::error::{FetchError, ManifestError, StageError};
use super::image_reference::{ImageReference, hex_of};
use super::layers::Unpacker;
use super::tool::{Staging, Tool, read_json};
use crate::inspect::Resolved;
use toolvet_core::text::hex;

const ROOT: &str = "root";
const CONFIG: &str = "config.json";
const ARCHITECTURE: &str = if cfg!(target_arch = "aarch64") { "arm64" } else { "amd64" };

pub struct Pulled {
    /// Its file system.
    pub root: PathBuf,
    /// What it says of how to run it: `Entrypoint`, `Cmd`, `Env` and so on.
    pub settings: Value,
    pub resolved: Resolved,
}

pub fn pull(reference: &ImageReference, staging: Staging) -> Result<Pulled, StageError> {
    let pulled = || {
        let (folder, digest) = cached(reference, staging)?;
        let settings = read_json(&folder.join(CONFIG))?["config"].clone();
        Ok(Pulled { root: folder.join(ROOT), settings, resolved: reference.resolved(&digest) })
    };
    pulled().map_err(|source| StageError { package: reference.package(), source })
}

/// A digest that was pulled before needs no network. A tag is looked up again.
fn cached(reference: &ImageReference, staging: Staging) -> Result<(PathBuf, String), FetchError> {
    let cache = cache::folder()?;
    let place = |digest: &str| cache.join(format!("oci-{}", hex_of(digest).unwrap_or_default()));
    if let Some(digest) = reference.digest.as_ref().filter(|digest| place(digest).exists()) {
        return Ok((place(digest), digest.clone()));
    }
    let skopeo = |action: &str, tls_flag: &str, image: &str| {
        let mut skopeo = Tool::new("skopeo", &cache).map_err(|_| FetchError::MissingRegistryClient)?;
        // As with Docker, a registry on this machine needs no TLS.
        let is_here = |registry: &str| matches!(registry.split(':').next(), Some("localhost" | "127.0.0.1"));
        let without_tls = reference.registry().is_some_and(is_here).then(|| format!("{tls_flag}=false"));
        skopeo.command.arg(action).args(without_tls).arg(format!("docker://{image}"));
        Ok::<_, FetchError>(skopeo)
    };
    let mut inspect = skopeo("inspect", "--tls-verify", &reference.to_pull())?;
    inspect.command.arg("--raw");
    // For several platforms this is the index, whose digest is the one that people pin.
    let top = inspect.output(staging)?;
    let digest = digest_of(top.as_slice()).unwrap_or_default();
    if let Some(wanted) = reference.digest.as_ref().filter(|wanted| **wanted != digest) {
        return Err(FetchError::WrongDigest(wanted.clone()));
    }
    if !place(&digest).exists() {
        let unwritable = FetchError::unwritable(&cache);
        let draft = tempfile::Builder::new().prefix("draft-").tempdir_in(&cache).map_err(unwritable)?;
        let parts = tempfile::Builder::new().prefix("draft-").tempdir_in(&cache).map_err(unwritable)?;
        let mut copy = skopeo("copy", "--src-tls-verify", &format!("{}@{digest}", reference.full_name()))?;
        copy.command.arg(format!("dir:{}", parts.path().display())).arg("--quiet");
        copy.run(staging)?;
        unpack(&manifest(parts.path(), &top, &digest)?, parts.path(), draft.path())?;
        // This fails if the image is there already, which is as good.
        let _ = fs::rename(draft.path(), place(&digest));
        debug!(image = reference.name, digest, "pulled the image");
    }
    Ok((place(&digest), digest))
}

/// The manifest that was copied, if it is `top` or one that `top` lists.
fn manifest(parts: &Path, top: &[u8], digest: &str) -> Result<Value, FetchError> {
    let file = parts.join("manifest.json");
    let (own, index) = (digest_of_file(&file)?, serde_json::from_slice::<Value>(top).unwrap_or_default());
    let is_listed = index["manifests"].as_array().is_some_and(|all| all.iter().any(|listed| listed["digest"] == own));
    if own == digest || is_listed { Ok(read_json(&file)?) } else { Err(FetchError::WrongDigest(digest.into())) }
}

fn unpack(manifest: &Value, parts: &Path, folder: &Path) -> Result<(), FetchError> {
    let checked = |descriptor: &Value| {
        let digest = descriptor["digest"].as_str().unwrap_or_default().to_owned();
        let file = parts.join(hex_of(&digest).ok_or(FetchError::OtherPlatform)?);
        if digest_of_file(&file)? == digest { Ok((file, digest)) } else { Err(FetchError::WrongDigest(digest)) }
    };
    let (config, _) = checked(&manifest["config"])?;
    let about = read_json(&config)?;
    if about["os"] != "linux" || about["architecture"] != ARCHITECTURE {
        return Err(FetchError::OtherPlatform);
    }
    fs::copy(config, folder.join(CONFIG)).map_err(FetchError::unwritable(folder))?;
    let mut unpacker = Unpacker::new(&folder.join(ROOT)).map_err(FetchError::unwritable(folder))?;
    for layer in manifest["layers"].as_array().into_iter().flatten() {
        let (file, digest) = checked(layer)?;
        File::open(file)
            .and_then(|layer| unpacker.apply(layer))
            .map_err(|source| FetchError::Layer { digest, source })?;
    }
    Ok(())
}

fn digest_of_file(file: &Path) -> Result<String, ManifestError> {
    File::open(file).and_then(digest_of).map_err(|source| ManifestError::Unreadable { file: file.into(), source })
}

fn digest_of(mut content: impl Read) -> io::Result<String> {
    let (mut hash, mut buffer) = (Sha256::new(), vec![0; 1 << 16]);
    loop {
        match content.read(&mut buffer)? {
            0 => return Ok(format!("sha256:{}", hex(&hash.finalize()))),
            count => hash.update(&buffer[..count]),
        }
    }
}
