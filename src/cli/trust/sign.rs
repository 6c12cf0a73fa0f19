//! `trust keygen`, `attest` and `revoke`.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use jiff::civil::Date;
use jiff::tz::Offset;
use jiff::{Span, Timestamp};

use super::common::local_index;
use crate::cli::gate::now;
use crate::cli::output::{self, NOTE};
use crate::cli::{Failure, Outcome};
use crate::trust::{Attestation, Claim, Denial, Evidence, Index, PrivateKey, Signed, Signers, eas};
use toolvet_core::secret::Safe;
use toolvet_fs::publish;

/// Make a key pair to sign grades with
#[derive(Args)]
#[command(after_help = "Example:\n  toolvet trust keygen --output team.key")]
pub struct Keygen {
    /// The private key to create, readable only by you; the public key goes to FILE.pub
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
}

/// Sign the grade in an audit's JSON report
#[derive(Args)]
#[command(group = ArgGroup::new("destination").args(["output", "index", "eas"]).required(true).multiple(true), after_help = "\
Examples:
  toolvet trust attest --report audit.json --key team.key --output notes.json
  toolvet trust attest --report audit.json --key team.key --index grades
  toolvet trust attest --report audit.json --eas")]
pub struct Attest {
    /// The report, from `toolvet audit --report FILE`
    #[arg(long, value_name = "FILE")]
    report: PathBuf,

    /// The server in the report [default: its only one; with --index alone, all]
    #[arg(long, value_name = "ID")]
    server: Option<String>,

    /// The private key
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,

    /// Write the attestation to this file
    #[arg(long, value_name = "FILE", requires = "key")]
    output: Option<PathBuf>,

    /// Add the attestation to the index in this folder
    #[arg(long, value_name = "DIR", requires = "key")]
    index: Option<PathBuf>,

    /// How long the attestation is valid, such as 30d or 12h, or its last day in UTC, such as 2027-06-30
    #[arg(long, value_name = "WHEN", default_value = "90d")]
    expires: String,

    /// Print the ABI-encoded record, to publish through EAS with your own wallet
    #[arg(long)]
    eas: bool,

    /// Where you publish the report, for the EAS record
    #[arg(long, value_name = "URI", requires = "eas")]
    evidence_uri: Option<String>,
}

/// Revoke an attestation that you signed
#[derive(Args)]
#[command(after_help = "\
Example:
  toolvet trust revoke --attestation notes.json --key team.key --index grades --reason hijacked")]
pub struct Revoke {
    /// The attestation, which may be a file of the index
    #[arg(long, value_name = "FILE")]
    attestation: PathBuf,

    /// The private key that signed it
    #[arg(long, value_name = "FILE")]
    key: PathBuf,

    /// Add the signed revocation to the index in this folder
    #[arg(long, value_name = "DIR")]
    index: PathBuf,

    /// The reason, which is shown to anyone who verifies the attestation
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
}

fn shown(path: &Path) -> Safe {
    Safe::new(path.to_string_lossy())
}

impl Keygen {
    pub(super) fn run(self) -> Outcome {
        let (private, public) = (&self.output, self.output.with_added_extension("pub"));
        if public.symlink_metadata().is_ok() {
            return Err(Failure::new(format!("{} exists already; choose another name", public.display())));
        }
        let key = PrivateKey::generate().map_err(Failure::new)?;
        toolvet_fs::create(private, &key.to_pem())?;
        publish(&public, &key.public().to_pem())?;
        output::print(|out| {
            writeln!(out, "Wrote {}, which signs. Keep it secret, and out of git", shown(private))?;
            writeln!(out, "Wrote {}, for those who verify", shown(&public))?;
            writeln!(out, "The signer's id is {}", key.public().short_id())
        })
    }
}

impl Attest {
    pub(super) fn run(self) -> Outcome {
        let inputs: Vec<PathBuf> = self.key.iter().chain([&self.report]).cloned().collect();
        toolvet_fs::check_outputs(self.output.as_deref(), &inputs)?;
        let index = self.index.as_deref().map(local_index).transpose()?;
        let key = self.key.as_deref().map(PrivateKey::read).transpose()?;
        let (evidence, now) = (Evidence::read(&self.report)?, now()?);
        let attestations = evidence.attestations(self.server.as_deref(), now, expiry(&self.expires, now)?)?;
        if attestations.len() > 1 && (self.output.is_some() || self.eas) {
            let choices = evidence.choices();
            return Err(Failure::new(format!("the report grades several servers; choose {choices} with --server")));
        }
        let record = attestations.first().filter(|_| self.eas).map(|only| self.record(only, &evidence)).transpose()?;

        let mut done = match key.filter(|_| self.output.is_some() || index.is_some()) {
            Some(key) => self.sign(&attestations, &key, index)?,
            None => Vec::new(),
        };
        let unexercised = attestations.iter().filter(|one| one.tools_exercised.is_empty()).map(|one| {
            format!(
                "the audit of {} called no tool, so verifying it takes --allow-unexercised",
                Safe::new(&one.server_ref)
            )
        });
        output::complain(NOTE, &unexercised.collect::<Vec<_>>());
        let Some(record) = record else { return output::print(|out| writeln!(out, "{}", done.join("\n"))) };
        // Standard output holds the record alone, for a wallet to read.
        done.push(format!(
            "publish this as the data of an attestation, with an expiry, under the schema {}",
            eas::SCHEMA
        ));
        output::complain(NOTE, &done);
        output::print(|out| writeln!(out, "{record}"))
    }

    /// Returns what was done, line by line.
    fn sign(
        &self,
        attestations: &[Attestation],
        key: &PrivateKey,
        index: Option<&Path>,
    ) -> Result<Vec<String>, Failure> {
        let signed: Vec<Signed> = attestations.iter().map(|one| Signed::attestation(one, key)).collect();
        self.output.iter().zip(&signed).try_for_each(|(file, only)| publish(file, &only.text))?;
        let in_index = index.map(|folder| Index::add(folder, &signed, key)).transpose()?.unwrap_or_default();
        let grades = attestations.iter().map(|one @ Attestation { grade, server_ref, expires_at, .. }| {
            let share = one.exercised().map(|share| format!(" ({share})")).unwrap_or_default();
            format!("Signed grade {grade}{share} for {}, until {expires_at:.0}", Safe::new(server_ref))
        });
        Ok(grades.chain(self.output.iter().chain(&in_index).map(|file| format!("Wrote {}", shown(file)))).collect())
    }

    fn record(&self, attestation: &Attestation, evidence: &Evidence) -> Result<String, Failure> {
        let uri = self.evidence_uri.as_deref().unwrap_or_default();
        if uri.contains('#') || Safe::new(uri).as_str() != uri {
            return Err(Failure::new(
                "--evidence-uri: it becomes public, and may hold neither a secret nor a fragment (#)",
            ));
        }
        Ok(eas::encode(attestation, evidence, uri)?)
    }
}

fn expiry(when: &str, now: Timestamp) -> Result<Timestamp, Failure> {
    let end = match (when.parse::<Span>(), when.parse::<Timestamp>(), when.parse::<Date>()) {
        (Ok(span), ..) => Offset::UTC.to_datetime(now).checked_add(span).and_then(|end| Offset::UTC.to_timestamp(end)),
        (_, Ok(time), _) => Ok(time),
        (.., day) => day.and_then(|day| Offset::UTC.to_timestamp(day.at(23, 59, 59, 0))),
    };
    match end {
        Ok(end) if end > now => Ok(end),
        Ok(_) => Err(Failure::new("--expires: that time has passed")),
        Err(_) => Err(Failure::new("--expires: expected a time such as 30d or 12h, or a day such as 2027-06-30")),
    }
}

impl Revoke {
    pub(super) fn run(self) -> Outcome {
        let (index, key) = (local_index(&self.index)?, PrivateKey::read(&self.key)?);
        let claim = Claim::read(&self.attestation, &Signers::only(key.public())).map_err(|denial| match denial {
            Denial::Refused(_) => Failure::new(format!("{}: this key did not sign it", self.attestation.display())),
            Denial::Unreadable(problems) => problems.into(),
        })?;
        let signed = Signed::revocation(&claim, self.reason.as_deref().unwrap_or_default(), now()?, &key);
        let files = Index::add(index, &[signed], &key)?;
        output::print(|out| {
            writeln!(out, "Revoked grade {} for {}", claim.grade, claim.identity.query())?;
            files.iter().try_for_each(|file| writeln!(out, "Wrote {}", shown(file)))
        })
    }
}
