//! A rule explained: for the terminal, as JSON, and as Markdown for SARIF and the rule pages.

use std::fmt::Write as _;
use std::io::{self, Write};

use serde_json::{Value, json};

use super::style::{STRONG, WIDTH, of_severity, paint, wrap};
use crate::finding::{Example, Rule};
use crate::secret::Safe;
use crate::text::escape;

fn sections(rule: &Rule) -> impl Iterator<Item = (&'static str, &str)> {
    let all = [
        ("What it matches", rule.matches.as_str()),
        ("Why it matters", &rule.why),
        ("Known false alarms", &rule.false_alarms),
        ("Fix", &rule.fix),
    ];
    all.into_iter().filter(|(_, text)| !text.is_empty())
}

fn facts(rule: &Rule) -> String {
    let mut facts = vec![rule.family().category.to_owned(), format!("{} confidence", rule.confidence)];
    facts.extend(rule.capability.as_ref().map(|capability| format!("capability `{capability}`")));
    facts.extend(rule.owasp.as_ref().map(|id| format!("OWASP {id}")));
    facts.extend(rule.cwe.iter().map(|number| format!("CWE-{number}")));
    facts.join(", ")
}

fn example(example: &Example) -> String {
    match example {
        Example::Description(text) => format!("\"description\": \"{}\"", escape(text)),
        Example::Document { document } => escape(&document.to_string()).into(),
        Example::Json { json: text } | Example::Scenario { scenario: text } => escape(text).into(),
    }
}

fn examples(rule: &Rule) -> impl Iterator<Item = (&'static str, String)> {
    let firsts = [("Reported", rule.examples.bad.first()), ("Not reported", rule.examples.good.first())];
    firsts.into_iter().filter_map(|(heading, first)| Some((heading, example(first?))))
}

fn waiver(rule: &Rule) -> String {
    if rule.is_mandatory() {
        return "It cannot be waived.".into();
    }
    format!(
        "In the policy named by `--policy`, add an entry to `rules.suppressions` with a `reason` and the finding's \
         `fingerprint`; it lapses when the text changes. To outlast edits, give `rule: {}`, `server` and `subject` instead.",
        rule.id
    )
}

pub fn write_list(rules: &[&Rule], out: &mut impl Write) -> io::Result<()> {
    let column = rules.iter().map(|rule| rule.name.len()).max().unwrap_or(0);
    rules.iter().try_for_each(|rule| {
        let severity = paint(of_severity(rule.severity), format!("{:<8}", rule.severity));
        writeln!(out, "{:<10}  {severity}  {:<column$}  {}", rule.id, rule.name, rule.title)
    })
}

pub fn write_page(rule: &Rule, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", paint(STRONG, format!("{} {}: {}", rule.id, rule.name, rule.title)))?;
    writeln!(out, "{}, {}", paint(of_severity(rule.severity), rule.severity), facts(rule))?;
    let prose = || sections(rule).map(|(heading, text)| (heading, text.to_owned()));
    for (heading, text) in
        prose().take(2).chain(examples(rule)).chain(prose().skip(2)).chain([("How to waive it", waiver(rule))])
    {
        writeln!(out, "\n{}\n  {}", paint(STRONG, heading), wrap(&text, WIDTH - 2).join("\n  "))?;
    }
    Ok(())
}

pub fn markdown(rule: &Rule) -> String {
    let mut page = format!("Default severity {}, {}.\n", rule.severity, facts(rule));
    for (heading, text) in sections(rule) {
        let _ = write!(page, "\n**{heading}.** {text}\n");
    }
    for (heading, text) in examples(rule) {
        // A made-up token in an uploaded report would set off secret scanners.
        let _ = write!(page, "\n{heading}:\n\n    {}\n", Safe::new(text));
    }
    page
}

pub fn json(rule: &Rule) -> Value {
    let examples = |examples: &[Example]| {
        let one = |example: &Example| match example {
            Example::Description(text) => json!({ "description": text }),
            Example::Document { document } => json!({ "document": document.to_string() }),
            Example::Json { json } => json!({ "document": json }),
            Example::Scenario { scenario } => json!({ "scenario": scenario }),
        };
        examples.iter().map(one).collect::<Vec<_>>()
    };
    json!({
        "id": rule.id,
        "name": rule.name,
        "title": rule.title,
        "family": rule.family().code,
        "category": rule.family().category,
        "severity": rule.severity,
        "argusgate_severity": rule.argusgate_severity,
        "confidence": rule.confidence,
        "owasp_mcp_mapping": rule.owasp,
        "cwe": rule.cwe,
        "capability": rule.capability,
        "matches": rule.matches,
        "explanation": rule.why,
        "false_alarms": rule.false_alarms,
        "recommendation": rule.fix,
        "waiver": waiver(rule),
        "roles": rule.roles,
        "patterns": rule.patterns,
        "examples": { "bad": examples(&rule.examples.bad), "good": examples(&rule.examples.good) },
    })
}
