//! Ed25519 keys, in the PEM forms that OpenSSL reads and writes (RFC 8410).

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};

use super::encoding::sha256;
use toolvet_core::doc::Problem;

/// A PEM label, and the DER that comes before the 32 bytes of the key.
struct Form(&'static str, &'static [u8]);

const PRIVATE: Form = Form("PRIVATE KEY", b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20");
const PUBLIC: Form = Form("PUBLIC KEY", b"\x30\x2a\x30\x05\x06\x03\x2b\x65\x70\x03\x21\x00");

impl Form {
    fn write(&self, key: &[u8; 32]) -> String {
        format!("-----BEGIN {0}-----\n{1}\n-----END {0}-----\n", self.0, STANDARD.encode([self.1, key].concat()))
    }

    /// One for each block with this label: `None` if it holds anything but an Ed25519 key.
    fn read(&self, pem: &[u8]) -> Vec<Option<[u8; 32]>> {
        let key = |block: &str| {
            let body: String = block.split_once("-----END")?.0.split_whitespace().collect();
            STANDARD.decode(body).ok()?.strip_prefix(self.1)?.try_into().ok()
        };
        String::from_utf8_lossy(pem).split(&format!("-----BEGIN {}-----", self.0)).skip(1).map(key).collect()
    }
}

#[derive(Debug, thiserror::Error)]
#[error("no key can be made, because the system gives no random numbers")]
pub struct NoRandomness;

pub struct PrivateKey(SigningKey);

impl PrivateKey {
    pub fn generate() -> Result<Self, NoRandomness> {
        let mut seed = [0; 32];
        getrandom::fill(&mut seed).map_err(|_| NoRandomness)?;
        Ok(Self(SigningKey::from_bytes(&seed)))
    }

    pub fn read(path: &Path) -> Result<Self, Problem> {
        let name = path.to_string_lossy();
        let pem = toolvet_fs::read_text(path, &name)?;
        let cause = match PRIVATE.read(&pem)[..] {
            [Some(seed)] => return Ok(Self(SigningKey::from_bytes(&seed))),
            [] if !PUBLIC.read(&pem).is_empty() => "this is a public key; signing needs the private one",
            _ => "this is not one unencrypted Ed25519 key in PEM form; `toolvet trust keygen` makes one",
        };
        Err(Problem::new(&name, cause))
    }

    pub fn to_pem(&self) -> String {
        PRIVATE.write(self.0.as_bytes())
    }

    pub fn public(&self) -> PublicKey {
        PublicKey::new(self.0.verifying_key())
    }

    pub(super) fn sign(&self, message: &[u8]) -> [u8; 64] {
        self.0.sign(message).to_bytes()
    }
}

pub struct PublicKey {
    key: VerifyingKey,
    /// The SHA-256 of its DER form.
    pub id: String,
}

impl PublicKey {
    fn new(key: VerifyingKey) -> Self {
        Self { key, id: sha256(&[PUBLIC.1, key.as_bytes()].concat()) }
    }

    /// Enough of the id for a person to tell keys apart.
    pub fn short_id(&self) -> &str {
        &self.id[..16]
    }

    pub fn to_pem(&self) -> String {
        PUBLIC.write(self.key.as_bytes())
    }

    pub(super) fn has_signed(&self, message: &[u8], signature: &[u8]) -> bool {
        Signature::from_slice(signature).is_ok_and(|signature| self.key.verify_strict(message, &signature).is_ok())
    }
}

/// The keys whose signatures count.
#[derive(Default)]
pub struct Signers(pub(super) Vec<PublicKey>);

impl Signers {
    pub fn read(paths: &[PathBuf]) -> Result<Self, Problem> {
        let mut signers = Self::default();
        for path in paths {
            let name = path.to_string_lossy();
            signers.add(&name, &toolvet_fs::read_text(path, &name)?)?;
        }
        Ok(signers)
    }

    pub fn only(key: PublicKey) -> Self {
        Self(vec![key])
    }

    /// A file may hold several keys.
    pub fn add(&mut self, name: &str, pem: &[u8]) -> Result<(), Problem> {
        if !PRIVATE.read(pem).is_empty() {
            return Err(Problem::new(name, "this is a private key; give the public one, which ends in .pub"));
        }
        let key = |bytes: Option<[u8; 32]>| VerifyingKey::from_bytes(&bytes?).ok().map(PublicKey::new);
        let keys = PUBLIC.read(pem).into_iter().map(key).collect::<Option<Vec<_>>>().filter(|keys| !keys.is_empty());
        self.0.extend(keys.ok_or_else(|| Problem::new(name, "this is not an Ed25519 public key in PEM form"))?);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
