//! `fix`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use clap::Args;

use super::gate::{DEFAULT_BASELINE, Gate, excluded_by};
use super::input::Selection;
use super::output::{self, ERROR, wrapped};
use super::secret_file::SecretFile;
use super::{Outcome, Verdict};
use toolvet_core::doc::{FileEncoding, Problem, decode};
use toolvet_core::finding::Finding;
use toolvet_core::fix::{FixedFile, Plan, PlanOptions, Reason, Unapplied};
use toolvet_core::scan;
use toolvet_core::secret::Safe;
use toolvet_core::text::{counted, listed};
use toolvet_fs::Rewrite;

#[derive(Args)]
#[command(after_help = "\
Examples:
  toolvet fix --dry-run
  toolvet fix --unsafe --save-secrets ~/.mcp-secrets")]
pub struct Fix {
    /// Show the changes, and leave the files as they are
    #[arg(long)]
    dry_run: bool,

    /// Also apply the fixes that change behaviour, such as replacing a secret with a variable
    #[arg(long = "unsafe")]
    includes_unsafe: bool,

    /// Add each replaced secret to this file as NAME=VALUE. Without it, the variable must hold the secret already
    #[arg(long, value_name = "FILE", requires = "includes_unsafe")]
    save_secrets: Option<PathBuf>,

    /// The policy; what it excludes or suppresses is left alone
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,

    #[command(flatten)]
    selection: Selection,
}

impl Fix {
    pub(super) fn run(self) -> Outcome {
        let gate = Gate { policy: self.policy.clone(), ..Gate::default() };
        let input = self.selection.read(excluded_by(self.policy.as_deref())?)?;
        // A scan reads a `.env` too, and that is where many keep their secrets.
        let is_dotenv = |file: &&Path| toolvet_core::load::is_dotenv(&file.to_string_lossy());
        toolvet_fs::check_outputs(
            self.save_secrets.as_deref().filter(|it| !is_dotenv(it)),
            &gate.protected_files(&input),
        )?;
        let saved = self.save_secrets.as_deref().map(SecretFile::read).transpose()?;
        let keeps_secret = |variable: &str, value: &str| match &saved {
            Some(file) => file.can_hold(variable, value),
            None => std::env::var(variable).is_ok_and(|held| held == value),
        };
        let options = PlanOptions { includes_unsafe: self.includes_unsafe, keeps_secret: &keeps_secret };
        let (plan, problems) = gate.with_request(&input, |request| Ok(scan::plan_fixes(request, &options)))?;

        let contents = plan.files.iter().map(before_and_after).collect::<Result<Vec<_>, _>>()?;
        if !self.dry_run {
            saved.iter().try_for_each(|file| file.add(&plan.secrets))?;
            let rewrites = plan.files.iter().zip(&contents);
            let rewrites = rewrites.map(|(file, [old, new])| Rewrite { path: Path::new(&file.name), old, new });
            toolvet_fs::rewrite(&rewrites.collect::<Vec<_>>())?;
        }
        output::complain(ERROR, &problems);
        output::print(|out| self.write(&plan, problems.is_empty(), out))?;
        Ok(if problems.is_empty() { Verdict::Pass } else { Verdict::Incomplete })
    }

    fn write(&self, plan: &Plan, is_complete: bool, out: &mut dyn Write) -> io::Result<()> {
        plan.files.iter().try_for_each(|file| write_diff(file, out))?;
        let mut say = |text: String| writeln!(out, "{}", wrapped(&text, "", "  "));
        for Unapplied { finding, reason } in &plan.unapplied {
            say(format!("Left {}: {}", finding.located(), self.explained(finding, reason)))?;
        }
        if !plan.secrets.is_empty() {
            let variables = listed(plan.secrets.keys().map(Safe::new), "and");
            let kept = self.save_secrets.as_ref().map(|file| Safe::new(file.to_string_lossy()));
            let kept = kept.map(|file| format!(" {file} holds the values: keep it out of version control."));
            say(format!(
                "Start the client with {variables} set.{} Replace any secret that was ever committed.",
                kept.unwrap_or_default()
            ))?;
        }
        let fingerprints: BTreeSet<_> = plan.applied.iter().map(|finding| finding.fingerprint).collect();
        let done = format!("{} in {}", counted(fingerprints.len(), "finding"), counted(plan.files.len(), "file"));
        say(match () {
            () if plan.files.is_empty() && plan.unapplied.is_empty() && is_complete => "Nothing to fix".into(),
            () if plan.files.is_empty() => "Nothing was changed".into(),
            () if self.dry_run => format!("Dry run: this would fix {done}"),
            () if Path::new(DEFAULT_BASELINE).is_file() => {
                format!("Fixed {done}. `toolvet baseline update` takes the changes into the baseline")
            }
            () => format!("Fixed {done}"),
        })
    }

    fn explained(&self, finding: &Finding, reason: &Reason) -> String {
        match reason {
            Reason::Unsafe => {
                let description =
                    finding.fix.as_ref().map(|fix| format!(" ({})", fix.description.as_str().to_lowercase()));
                format!("its fix changes behaviour{}, and needs --unsafe", description.unwrap_or_default())
            }
            Reason::OnlyCopy(variable) if self.save_secrets.is_some() => {
                format!("the file of secrets gives {variable} another value")
            }
            Reason::OnlyCopy(variable) => {
                format!("this may be the only copy of the secret. Export it as {variable}, or add --save-secrets FILE")
            }
            Reason::SharedCatalog => {
                "another config shares its catalog, and would then differ. Edit it by hand, and run `toolvet sync`"
                    .into()
            }
            Reason::Refused(problem) => problem.cause.to_string(),
        }
    }
}

/// The file's bytes as they are, and as they will be.
fn before_and_after(file: &FixedFile) -> Result<[Vec<u8>; 2], Problem> {
    let old = toolvet_fs::read(Path::new(&file.name), &file.name)?;
    if decode(&file.name, old.clone())? != file.old {
        let cause =
            "it does not hold just the text that was scanned, so nothing was changed; leave it out with --exclude";
        return Err(Problem::new(&file.name, cause));
    }
    let new = FileEncoding::of(&old).encode(&file.new);
    Ok([old, new])
}

fn write_diff(file: &FixedFile, out: &mut dyn Write) -> io::Result<()> {
    let (strong, red, green) = (Style::new().bold(), AnsiColor::Red.on_default(), AnsiColor::Green.on_default());
    writeln!(out, "{strong}--- {}{strong:#}", Safe::new(&file.name))?;
    for (line, [before, after]) in &file.changes {
        writeln!(out, "@@ line {line}\n{red}- {before}{red:#}\n{green}+ {after}{green:#}")?;
    }
    writeln!(out)
}
