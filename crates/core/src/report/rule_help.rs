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

/// An example's input, one part a line.
pub fn example_lines(example: &Example) -> Vec<String> {
    let text = |content: &Value| content.as_str().map_or_else(|| content.to_string(), Into::into);
    let mut lines: Vec<String> = example.policy.iter().map(|policy| format!("policy: {}", text(policy))).collect();
    let approved = example.baseline.iter().flat_map(|earlier| example_lines(earlier));
    lines.extend(approved.map(|line| format!("baseline: {line}")));
    lines.extend(example.description.iter().map(|description| format!("\"description\": \"{description}\"")));
    lines.extend(example.document.iter().map(text).chain(example.json.clone()));
    lines.extend(example.files.iter().map(|(path, content)| format!("{path}: {}", text(content))));
    lines.extend(example.skill.iter().chain(&example.source).map(|(path, content)| format!("{path}: {content}")));
    lines
}

fn shown(example: &Example) -> Vec<String> {
    let lines = example.scenario.clone().map_or_else(|| example_lines(example), |scenario| vec![scenario]);
    lines.iter().map(|line| escape(line).into()).collect()
}

fn examples(rule: &Rule) -> impl Iterator<Item = (&'static str, Vec<String>)> {
    let firsts = [("Reported", rule.examples.bad.first()), ("Not reported", rule.examples.good.first())];
    firsts.into_iter().filter_map(|(heading, first)| Some((heading, shown(first?))))
}

fn how_to_suppress(rule: &Rule) -> String {
    if rule.is_mandatory() {
        return "It cannot be suppressed.".into();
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
    let prose = || sections(rule).map(|(heading, text)| (heading, vec![text.to_owned()]));
    let suppression = ("How to suppress it", vec![how_to_suppress(rule)]);
    for (heading, paragraphs) in prose().take(2).chain(examples(rule)).chain(prose().skip(2)).chain([suppression]) {
        let lines: Vec<String> = paragraphs.iter().flat_map(|text| wrap(text, WIDTH - 2)).collect();
        writeln!(out, "\n{}\n  {}", paint(STRONG, heading), lines.join("\n  "))?;
    }
    Ok(())
}

pub fn markdown(rule: &Rule) -> String {
    let mut page = format!("Default severity {}, {}.\n", rule.severity, facts(rule));
    for (heading, text) in sections(rule) {
        let _ = write!(page, "\n**{heading}.** {text}\n");
    }
    for (heading, lines) in examples(rule) {
        // A made-up token in an uploaded report would set off secret scanners.
        let masked: Vec<String> = lines.iter().map(|line| Safe::new(line).to_string()).collect();
        let _ = write!(page, "\n{heading}:\n\n    {}\n", masked.join("\n    "));
    }
    page
}

/// `description`, `document` or `scenario` holds it as one text, and `input` as the rule's file has it.
fn example_json(example: &Example) -> Value {
    let document = example.document.as_ref().map(Value::to_string).or_else(|| example.json.clone());
    let (key, text) = match (example.plain_description(), document.filter(|_| example.is_plain())) {
        (Some(description), _) => ("description", description.to_owned()),
        (None, Some(document)) => ("document", document),
        (None, None) => ("scenario", shown(example).join("\n")),
    };
    json!({ key: text, "input": example })
}

pub fn json(rule: &Rule) -> Value {
    let examples = |examples: &[Example]| examples.iter().map(example_json).collect::<Vec<_>>();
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
        "waiver": how_to_suppress(rule),
        "roles": rule.roles,
        "patterns": rule.patterns,
        "examples": { "bad": examples(&rule.examples.bad), "good": examples(&rule.examples.good) },
    })
}
