//! The `rules` command: its subcommands, and `list` and `show` themselves.

use std::path::PathBuf;

use clap::Subcommand;

use super::output::{self, NOTE, PageFormat};
use super::rules_explain::Explain;
use super::{Failure, Outcome, rules_test};
use toolvet_core::finding::{Family, Rule, Severity};
use toolvet_core::report::rule_help;
use toolvet_core::rules::registry;
use toolvet_core::text::{listed, quoted};

#[derive(Subcommand)]
pub enum Rules {
    /// List the rules
    #[command(after_help = "Example:\n  toolvet rules list --family TP --severity high")]
    List {
        /// Only this family, by its letters (TP) or its category (tool-poisoning)
        #[arg(long, value_parser = family)]
        family: Option<&'static Family>,
        /// Only rules with this default severity
        #[arg(long)]
        severity: Option<Severity>,
        /// Format of standard output
        #[arg(long, value_enum, ignore_case = true, default_value = "text")]
        format: PageFormat,
    },
    /// Explain one rule: what it matches, why, and what to do
    #[command(after_help = "Example:\n  toolvet rules show sql-write")]
    Show {
        /// An id such as TV-SQL001 or AG-SQL001, or a name such as sql-write
        id: String,
        /// Format of standard output
        #[arg(long, value_enum, ignore_case = true, default_value = "text")]
        format: PageFormat,
    },
    /// Run the examples of a rule file, or of a policy's custom rules
    #[command(after_help = "\
Examples:
  toolvet rules test rules/poisoning/concealment.yaml
  toolvet rules test toolvet-policy.yaml

Exit codes: 0 every example passed, 1 an example failed, 2 a file or an example could not be used.")]
    Test {
        /// A rule file, which replaces the built-in rule with its id, or a policy; repeatable
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
    /// Show the signals that a text gives, and why it is or is not a finding
    Explain(Explain),
}

#[derive(Debug, thiserror::Error)]
#[error("expected {}", listed(Family::ALL.iter().filter(|it| **it != Family::CUSTOM).map(|it| it.code), "or"))]
struct UnknownFamily;

fn family(name: &str) -> Result<&'static Family, UnknownFamily> {
    Family::named(name).ok_or(UnknownFamily)
}

impl Rules {
    pub(super) fn run(self) -> Outcome {
        match self {
            Self::List { family, severity, format } => {
                let wanted = |rule: &&Rule| {
                    family.is_none_or(|family| rule.family() == family)
                        && severity.is_none_or(|severity| rule.severity == severity)
                };
                let mut rules: Vec<&Rule> = registry::ALL.iter().map(AsRef::as_ref).filter(wanted).collect();
                rules.sort_by_key(|rule| Family::ALL.iter().position(|family| family == rule.family()));
                if rules.is_empty() {
                    output::complain(NOTE, &["no rule has that family and that severity"]);
                }
                print(&rules, format, |mut out| rule_help::write_list(&rules, &mut out))
            }
            Self::Show { id, format } => {
                let rule = registry::find(&id).ok_or_else(|| unknown(&id))?;
                print(&[rule], format, |mut out| rule_help::write_page(rule, &mut out))
            }
            Self::Explain(command) => command.run(),
            Self::Test { files } => rules_test::run(&files),
        }
    }
}

fn print(
    rules: &[&Rule],
    format: PageFormat,
    as_text: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>,
) -> Outcome {
    output::print(|out| match format {
        PageFormat::Text => as_text(out),
        PageFormat::Json => {
            writeln!(out, "{:#}", rules.iter().map(|rule| rule_help::json(rule)).collect::<serde_json::Value>())
        }
        PageFormat::Markdown => rules.iter().try_for_each(|rule| {
            writeln!(out, "## {} {}\n\n{}. {}", rule.id, rule.name, rule.title, rule_help::markdown(rule))
        }),
    })
}

fn unknown(id: &str) -> Failure {
    let advice = match registry::suggest(id) {
        Some(rule) => format!("did you mean {} ({})?", rule.id, rule.name),
        None => "`toolvet rules list` names them all".into(),
    };
    Failure::new(format!("there is no rule {}; {advice}", quoted(id)))
}
