//! `waive`.

use std::path::{Path, PathBuf};

use clap::Args;
use jiff::civil::Date;
use jiff::tz::Offset;

use super::gate::{self, DEFAULT_BASELINE, DEFAULT_POLICY, Gate, excluded_by};
use super::input::{Input, Selection};
use super::output::{self, NOTE};
use super::suppressions::{self, Waiver};
use super::{Failure, Outcome};
use toolvet_core::doc::edit::Editor;
use toolvet_core::doc::{Document, Node, Syntax};
use toolvet_core::finding::Finding;
use toolvet_core::model::Digest;
use toolvet_core::policy::Policy;
use toolvet_core::rules::registry;
use toolvet_core::scan;
use toolvet_core::secret::Safe;
use toolvet_core::text::{counted, listed};
use toolvet_fs::Rewrite;

const MIN_PREFIX_LEN: usize = 4;

#[derive(Args)]
#[command(
    mut_arg("paths", |paths| paths.long("path").num_args(1).help("A file or folder that the scan was of; repeatable [default: .]")),
    after_help = "\
Examples:
  toolvet waive 3f9a1c07 --reason \"It only lists the build folder\" --expires 2027-06-30
  toolvet waive --prune"
)]
pub struct Waive {
    /// A finding's fingerprint, or enough of its start to tell it from the others
    #[arg(value_name = "FINGERPRINT", required_unless_present = "prune", requires = "reason")]
    fingerprints: Vec<String>,

    /// Why the finding is acceptable
    #[arg(long, value_name = "TEXT", requires = "fingerprints")]
    reason: Option<String>,

    /// The last day on which it holds, such as 2027-06-30
    #[arg(long, value_name = "DATE", requires = "fingerprints", value_parser = date)]
    expires: Option<Date>,

    /// Drop the suppressions that match no finding of this scan
    #[arg(long, conflicts_with = "from_report")]
    prune: bool,

    /// The policy to edit; it is created if it is missing
    #[arg(long, value_name = "FILE", default_value = DEFAULT_POLICY)]
    policy: PathBuf,

    /// The baseline, for findings of drift [default: toolvet-baseline.json, if it exists]
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// OSV records that the scan was given; repeatable
    #[arg(long, value_name = "PATH")]
    advisories: Vec<PathBuf>,

    /// Take the findings from this JSON report, such as an audit's, in place of a scan
    #[arg(long, value_name = "FILE", conflicts_with = "Selection")]
    from_report: Option<PathBuf>,

    /// Show what would change, and leave the policy as it is
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    selection: Selection,
}

fn date(text: &str) -> Result<Date, &'static str> {
    text.parse().ok().filter(|_| text.len() == 10).ok_or("expected a date such as 2027-06-30")
}

/// A finding of a scan or of a report.
struct Candidate {
    fingerprint: Digest,
    rule: Safe,
    /// Its rule, place and message.
    shown: String,
}

impl Waive {
    pub(super) fn run(self) -> Outcome {
        self.check_flags()?;
        let (file, name) = (self.policy.as_path(), toolvet_fs::with_slashes(&self.policy));
        let _lock = toolvet_fs::lock(file, || output::complain(NOTE, &["waiting for another update to end"]))?;
        let is_new = file.symlink_metadata().is_err() && !self.prune;
        let old = if is_new { empty_policy(&name).into() } else { toolvet_fs::read(file, &name)? };
        let mut editor = Editor::open(&name, old.clone())?;
        let gate = Gate {
            policy: Some(file.into()).filter(|_| !is_new),
            baseline: self.baseline.clone().or(Some(DEFAULT_BASELINE.into()).filter(|it: &PathBuf| it.is_file())),
            advisories: self.advisories.clone(),
            ..Gate::default()
        };

        let mut lines = Vec::new();
        let candidates = match &self.from_report {
            Some(report) => reported(&toolvet_fs::read_document(report)?)?,
            None => {
                let input = self.selection.read(excluded_by(gate.policy.as_deref())?)?;
                let report = gate.with_request(&input, |request| Ok(scan::run(request)))?;
                // What could not be read would seem to have no findings.
                if self.prune && !report.coverage.problems.is_empty() {
                    return Err(report.coverage.problems.into());
                }
                lines.extend(self.prune.then(|| prune(&gate, &input, &mut editor)).transpose()?.into_iter().flatten());
                report.findings.iter().map(Candidate::of).collect()
            }
        };
        for prefix in &self.fingerprints {
            let Candidate { fingerprint, shown, .. } = chosen(prefix, &candidates)?;
            let reason = self.reason.as_deref().unwrap_or_default().trim();
            suppressions::add(&mut editor, &Waiver { fingerprint: *fingerprint, reason, expires: self.expires })?;
            lines.push(format!("Suppressed {shown}"));
        }
        Policy::parse(editor.document())?;

        let (new, name) = (editor.to_bytes(), Safe::new(&name));
        lines.push(if new == old {
            format!("{name} is up to date")
        } else if self.dry_run {
            format!("Dry run: {name} was left as it is")
        } else if is_new {
            toolvet_fs::create(file, editor.document().text())?;
            format!("Wrote {name}. It applies when you pass --policy {name}")
        } else {
            toolvet_fs::rewrite(&[Rewrite { path: file, old: &old, new: &new }])?;
            format!("Updated {name}")
        });
        output::print(|out| lines.iter().try_for_each(|line| writeln!(out, "{}", output::wrapped(line, "", "  "))))
    }

    fn check_flags(&self) -> Result<(), Failure> {
        let today = Offset::UTC.to_datetime(gate::now()?).date();
        let holds_secret = |text: &str| toolvet_core::secret::Redactor::default().mask_text(text) != text;
        Err(Failure::new(match self.reason.as_deref() {
            _ if self.policy.to_string_lossy().starts_with("builtin:") => {
                "--policy: name a file; a built-in policy cannot be edited"
            }
            _ if self.expires.is_some_and(|last| last < today) => "--expires: that day has passed",
            Some(reason) if reason.trim().is_empty() => "--reason: say why the finding is acceptable",
            Some(reason) if holds_secret(reason) => "--reason: it holds what looks like a secret; leave that out",
            _ => return Ok(()),
        }))
    }
}

fn empty_policy(name: &str) -> &'static str {
    match Syntax::from_name(name) {
        Some(Syntax::Json) => "{\n  \"version\": \"1.1\"\n}\n",
        Some(Syntax::Toml) => "version = \"1.1\"\n",
        _ => "version: \"1.1\"\n",
    }
}

fn prune(gate: &Gate, input: &Input, editor: &mut Editor) -> Result<Vec<String>, Failure> {
    let mut unused = gate.with_request(input, |request| Ok(scan::unused_suppressions(request)))?;
    // The last first, so that the others keep their places.
    unused.reverse();
    let mut lines = Vec::new();
    for route in &unused {
        let reason = editor.get(&route.key("reason")).map_or("", Node::text).trim();
        lines.insert(0, format!("Dropped a suppression that matches nothing: {}", Safe::new(reason)));
        editor.remove(route)?;
    }
    Ok(lines)
}

impl Candidate {
    fn of(finding: &Finding) -> Self {
        let shown = format!("{}: {}", finding.located(), finding.message);
        Self { fingerprint: finding.fingerprint, rule: Safe::new(&finding.rule.id), shown }
    }
}

fn reported(report: &Document) -> Result<Vec<Candidate>, Failure> {
    toolvet_core::finding::Known::parse(report)?;
    let candidate = |finding: Node| {
        let text = |key| finding.get(key).map_or("", Node::text);
        let [rule, message, place] = ["id", "title", "file"].map(|key| Safe::new(text(key)));
        let shown = format!("{rule} at {place}: {message}");
        Some(Candidate { fingerprint: text("fingerprint").parse().ok()?, rule, shown })
    };
    Ok(report.root().all(&["findings"]).flat_map(Node::items).filter_map(candidate).collect())
}

fn chosen<'c>(prefix: &str, candidates: &'c [Candidate]) -> Result<&'c Candidate, Failure> {
    if !(MIN_PREFIX_LEN..=64).contains(&prefix.len()) || !prefix.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        let advice = match () {
            () if Path::new(prefix).exists() => "; a path follows --path",
            () if registry::find(prefix).is_some() => "; to suppress a whole rule, edit the policy",
            () => "",
        };
        return Err(Failure::new(format!(
            "a fingerprint is {MIN_PREFIX_LEN} to 64 hex digits, as a finding shows it{advice}"
        )));
    }
    let prefix = prefix.to_ascii_lowercase();
    let matching: Vec<_> = candidates.iter().filter(|it| it.fingerprint.to_string().starts_with(&prefix)).collect();
    Err(Failure::new(match matching[..] {
        [only] if !registry::find(only.rule.as_str()).is_some_and(|rule| rule.is_mandatory()) => return Ok(only),
        [_] => format!("{prefix}: incomplete analysis cannot be suppressed"),
        [] => format!(
            "no finding has the fingerprint {prefix}; give the scanned file or folder with --path, or the JSON report with --from-report"
        ),
        _ => {
            let some = matching.iter().take(5).map(|it| format!("{:.12} ({})", it.fingerprint.to_string(), it.rule));
            format!("{prefix} starts {}, such as {}", counted(matching.len(), "fingerprint"), listed(some, "and"))
        }
    }))
}
