//! `trust check` and `trust list`.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::common::{AdvisoryFlags, SCHEMA_VERSION};
use super::web::WebFlags;
use crate::cli::gate::now;
use crate::cli::output::{self, ERROR, NOTE};
use crate::cli::values::Format;
use crate::cli::{Failure, Outcome, Verdict};
use crate::trust::{Answer, Entry, Index, Query, Signers};
use toolvet_core::finding::Grade;
use toolvet_core::secret::Safe;
use toolvet_core::text::{counted, listed};

/// A longer name pushes its own row out, and no other.
const MAX_COLUMN_WIDTH: usize = 60;

/// Look up a server's grade, without installing or running anything
#[derive(Args)]
#[command(after_help = "\
Example:
  toolvet trust check npm/@example/notes-mcp@1.4.0 --index grades --key team.key.pub

Exit codes: 0 a valid grade meets --min-grade, 1 there is no such grade, 2 could not do the job.")]
pub struct Check {
    /// npm/NAME, pypi/NAME or github/OWNER/NAME, with or without @VERSION; or oci/IMAGE, a URL or a launch line
    #[arg(value_name = "SERVER", value_parser = NonEmptyStringValueParser::new())]
    server: String,

    /// Lowest grade that exits with 0
    #[arg(long, value_name = "GRADE", value_parser = crate::cli::values::grade(), ignore_case = true, default_value = "B")]
    min_grade: Grade,

    #[command(flatten)]
    advisories: AdvisoryFlags,
    #[command(flatten)]
    flags: IndexFlags,
}

/// List the attestations in an index
#[derive(Args)]
#[command(after_help = "Example:\n  toolvet trust list --index grades --key team.key.pub")]
pub struct List {
    #[command(flatten)]
    flags: IndexFlags,
}

#[derive(Args)]
struct IndexFlags {
    /// The index, as a folder or an HTTPS address; there is no default one
    #[arg(long, value_name = "DIR|URL")]
    index: String,

    /// The public key of a trusted signer; repeatable [default: the keys in the index]
    #[arg(long, value_name = "FILE")]
    key: Vec<PathBuf>,

    #[command(flatten)]
    web: WebFlags,

    /// Format of standard output
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: Format,
}

impl IndexFlags {
    fn open(&self) -> Result<(Index, Signers), Failure> {
        let index = Index::open(self.web.store(&self.index)?)?;
        if !self.key.is_empty() {
            return Ok((index, Signers::read(&self.key)?));
        }
        output::complain(
            NOTE,
            &["without --key, the keys in the index are trusted, so anyone who can write to it can sign a grade"],
        );
        let signers = index.own_signers()?;
        Ok((index, signers))
    }
}

fn note_unlisted(count: usize) {
    if count > 0 {
        output::complain(NOTE, &[format!("left out {} that no listed key has signed", counted(count, "file"))]);
    }
}

impl Check {
    pub(super) fn run(self) -> Outcome {
        let ((index, signers), query, now) = (self.flags.open()?, Query::new(&self.server), now()?);
        let answer = index.look_up(&query, &signers)?;
        let entry = answer.latest.as_ref().map(|claim| Entry::new(claim, now));
        note_unlisted(answer.unlisted);
        let advisories = self.advisories.warn_about(answer.latest.as_ref())?;
        output::print(|out| match self.flags.format {
            Format::Text => self.write(&query, &answer, entry.as_ref(), out),
            Format::Json => {
                let found = json!({
                    "schema_version": SCHEMA_VERSION,
                    "status": entry.as_ref().map_or("not-graded", Entry::status),
                    "attestation": entry.as_ref().map(Entry::to_json),
                    "advisories": advisories,
                    "other_versions": answer.other_versions.iter().map(Safe::new).collect::<Vec<_>>(),
                });
                writeln!(out, "{found:#}")
            }
        })?;
        let passes = entry.is_some_and(|entry| entry.validity.is_ok() && entry.claim.grade <= self.min_grade);
        Ok(if passes { Verdict::Pass } else { Verdict::Fail })
    }

    fn write(&self, query: &Query, answer: &Answer, entry: Option<&Entry>, out: &mut dyn Write) -> io::Result<()> {
        match entry {
            Some(Entry { claim, validity: Ok(()) }) => {
                let (server, minimum) = (claim.identity.query(), self.min_grade);
                let below = if claim.grade > minimum { format!(", which is below {minimum}") } else { String::new() };
                writeln!(out, "{server} has grade {}{below}\n  {}", claim.grade, claim.summary())?;
                if !claim.has_called_a_tool {
                    writeln!(out, "  the audit called no tool")?;
                }
            }
            Some(Entry { claim, validity: Err(refusal) }) => {
                writeln!(out, "{} has no grade, since {refusal}", claim.identity.query())?;
            }
            None => writeln!(out, "{query} has no grade in this index")?,
        }
        if !answer.other_versions.is_empty() {
            writeln!(out, "  also audited: {}", listed(answer.other_versions.iter().take(20).map(Safe::new), "and"))?;
        }
        if entry.is_some_and(|entry| entry.validity.is_ok()) {
            return Ok(());
        }
        let target = match query.name.contains("://") {
            _ if query.is_package() => format!("{query} --all-tools"),
            true => format!("--url {query} --allow-tool NAME"),
            false => "TARGET --all-tools".into(),
        };
        writeln!(out, "To get one:\n  toolvet audit {target} --report audit.json")?;
        writeln!(out, "  toolvet trust attest --report audit.json --key KEY --index DIR")
    }
}

impl List {
    pub(super) fn run(self) -> Outcome {
        let ((index, signers), now) = (self.flags.open()?, now()?);
        let mut found = index.find(None, &signers);
        found.claims.sort_by_cached_key(|claim| (claim.identity.name(), Reverse((claim.audited_at, claim.issued_at))));
        let entries: Vec<Entry> = found.claims.iter().map(|claim| Entry::new(claim, now)).collect();
        note_unlisted(found.unlisted);
        output::complain(ERROR, &found.problems);
        output::print(|out| match self.flags.format {
            Format::Text => write_table(&entries, out),
            Format::Json => {
                let attestations: Vec<Value> = entries.par_iter().map(Entry::to_json).collect();
                writeln!(out, "{:#}", json!({ "schema_version": SCHEMA_VERSION, "attestations": attestations }))
            }
        })?;
        Ok(if found.problems.is_empty() { Verdict::Pass } else { Verdict::Incomplete })
    }
}

fn write_table(entries: &[Entry], out: &mut dyn Write) -> io::Result<()> {
    let row = |entry: &Entry| {
        let claim = entry.claim;
        let (server, methodology) = (claim.identity.query().to_string(), Safe::new(&claim.methodology).to_string());
        let share = claim.exercised.map_or("-".into(), |it| format!("{}/{}", it.tools_exercised, it.tools_listed));
        [
            server,
            claim.grade.to_string(),
            share,
            entry.status().into(),
            claim.audit_day(),
            methodology,
            claim.signer.clone(),
        ]
    };
    let mut rows =
        vec![["SERVER", "GRADE", "EXERCISED", "STATUS", "AUDITED", "METHODOLOGY", "SIGNER"].map(String::from)];
    rows.par_extend(entries.par_iter().map(row));
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or_default();
    let widths: [usize; 7] = std::array::from_fn(|column| width(column).min(MAX_COLUMN_WIDTH));
    for row in rows.iter().filter(|_| !entries.is_empty()) {
        let cells: Vec<String> = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        writeln!(out, "{}", cells.join("  ").trim_end())?;
    }
    writeln!(out, "{}", counted(entries.len(), "attestation"))
}
