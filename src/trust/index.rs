//! A flat folder of attestations and revocations.
//!
//! A file's name holds a hash of its server's, so a lookup opens only that server's files. The name
//! is a hint and no more: what counts is what the signed statement says.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::claim::Claim;
use super::dsse::Envelope;
use super::encoding::sha256;
use super::gate::Reason;
use super::keys::{PrivateKey, Signers};
use super::statement::{Revocation, Signed, Statement};
use super::store::{self, Store};
use toolvet_core::doc::Problem;

const TAG_DIGITS: usize = 16;

pub struct Index {
    store: Store,
    names: Vec<String>,
}

/// What an index holds about one server, or about all.
#[derive(Default)]
pub struct Found {
    /// With their revocations applied.
    pub claims: Vec<Claim>,
    /// How many files were left out, since no listed key signed them.
    pub unlisted: usize,
    /// A file that cannot be read may be a revocation, so nothing is allowed while there is one.
    pub problems: Vec<Problem>,
    revocations: FxHashMap<String, Revocation>,
}

enum File {
    Claim(Box<Claim>),
    Revocation(Revocation),
    Unlisted,
    Unrelated,
}

fn tag(text: &str) -> String {
    sha256(text.as_bytes())[..TAG_DIGITS].into()
}

fn file_name(signed: &Signed) -> String {
    let words = signed.server.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let slug: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect();
    let slug = if slug.is_empty() { "server" } else { &slug };
    let ending = if signed.is_revocation { "revocation.json" } else { "json" };
    // The second hash is of the whole envelope, since two signers may sign the same statement.
    format!("{slug}.{}.{}.{ending}", tag(&signed.server), tag(&signed.text))
}

/// `None` for a file that someone has put there under a name of their own.
fn tag_of_file(name: &str) -> Option<&str> {
    let is_hash = |part: &&str| part.len() == TAG_DIGITS && part.bytes().all(|b| b.is_ascii_hexdigit());
    let mut hashes = name.split('.').skip(1).take(2).filter(is_hash);
    hashes.next().filter(|_| hashes.next().is_some())
}

impl Index {
    pub fn open(store: Store) -> Result<Self, Problem> {
        Ok(Self { names: store.names()?, store })
    }

    /// Returns the new files.
    pub fn add(folder: &Path, signed: &[Signed], key: &PrivateKey) -> Result<Vec<PathBuf>, Problem> {
        let files: Vec<_> = signed.iter().map(|one| (file_name(one), one.text.as_str())).collect();
        store::add(folder, &files, &key.public())?;
        Ok(files.iter().map(|(name, _)| folder.join(name)).collect())
    }

    /// The keys that it holds itself, which are worth only as much as the control over who can write to it.
    pub fn own_signers(&self) -> Result<Signers, Problem> {
        let mut signers = Signers::default();
        for name in self.names.iter().filter(|name| name.ends_with(".pub")) {
            signers.add(&self.store.place(name), &self.store.read(name)?)?;
        }
        Ok(signers)
    }

    pub fn find(&self, server: Option<&str>, signers: &Signers) -> Found {
        let wanted = server.map(tag);
        let may_hold_it = |name: &&String| {
            name.ends_with(".json") && tag_of_file(name).zip(wanted.as_ref()).is_none_or(|(tag, wanted)| tag == wanted)
        };
        let names: Vec<&String> = self.names.iter().filter(may_hold_it).collect();
        let mut found = Found::default();
        for file in names.par_iter().map(|name| self.read(name, server, signers)).collect::<Vec<_>>() {
            match file {
                Ok(File::Claim(claim)) => found.claims.push(*claim),
                Ok(File::Revocation(revocation)) => {
                    found.revocations.insert(revocation.attestation.clone(), revocation);
                }
                Ok(File::Unlisted) => found.unlisted += 1,
                Ok(File::Unrelated) => {}
                Err(problem) => found.problems.push(problem),
            }
        }
        found.claims.sort_by(|a, b| a.id.cmp(&b.id));
        found.claims.dedup_by(|a, b| a.id == b.id);
        found.claims.iter_mut().for_each(|claim| apply(&found.revocations, claim));
        found
    }

    /// Marks a claim from elsewhere as revoked, if this index says that it is.
    pub fn apply_revocations(&self, claim: &mut Claim, signers: &Signers) -> Result<(), Vec<Problem>> {
        let found = self.find(Some(&claim.identity.name()), signers);
        apply(&found.revocations, claim);
        if found.problems.is_empty() { Ok(()) } else { Err(found.problems) }
    }

    fn read(&self, name: &str, server: Option<&str>, signers: &Signers) -> Result<File, Problem> {
        let place = self.store.place(name);
        let envelope = Envelope::parse(&place, &self.store.read(name)?)?;
        let statement = Statement::of(&place, &envelope);
        let is_of_another = server.zip(statement.as_ref().ok()).is_some_and(|(server, said)| said.server() != server);
        // A signature costs more than all the rest, and a file under a name of its own may be about any server.
        if is_of_another && tag_of_file(name).is_none() {
            return Ok(File::Unrelated);
        }
        let signer = match envelope.signer(signers) {
            Ok(signer) => signer,
            Err(refusal) if refusal.reason == Reason::UnlistedSigner => return Ok(File::Unlisted),
            Err(refusal) => return Err(Problem::new(&place, refusal.to_string())),
        };
        Ok(match statement? {
            _ if is_of_another => File::Unrelated,
            Statement::Attestation(said) => {
                File::Claim(said.claim(sha256(&envelope.payload), signer.short_id()).into())
            }
            Statement::Revocation(revocation) => File::Revocation(revocation),
        })
    }
}

fn apply(revocations: &FxHashMap<String, Revocation>, claim: &mut Claim) {
    claim.revocation = revocations.get(&claim.id).map(|revocation| (revocation.revoked_at, revocation.reason.clone()));
}
