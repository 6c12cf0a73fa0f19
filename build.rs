//! Compiles `rules/*/*.yaml` into static data, so that a scan parses no rule file.

#![allow(clippy::disallowed_methods)]

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rule {
    id: String,
    name: String,
    title: String,
    severity: Severity,
    argusgate_severity: Option<Severity>,
    confidence: Confidence,
    owasp: Option<String>,
    #[serde(default)]
    cwe: Vec<u32>,
    capability: Option<String>,
    #[serde(default)]
    reads: Reach,
    matches: String,
    why: String,
    false_alarms: String,
    fix: String,
    #[serde(default)]
    patterns: Vec<Pattern>,
    examples: Examples,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Severity {
    Info,
    Low,
    Medium,
    High,
    Critical,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Confidence {
    Low,
    Medium,
    High,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Reach {
    #[default]
    Everything,
    Metadata,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pattern {
    keywords: Vec<String>,
    regex: String,
    unless: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Examples {
    bad: Vec<Example>,
    good: Vec<Example>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Example {
    Description(String),
    Document { document: serde_json::Value },
    Written { json: String },
    Scenario { scenario: String },
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=rules");
    let mut rules = Vec::new();
    for family in fs::read_dir("rules")?.filter_map(|entry| fs::read_dir(entry.ok()?.path()).ok()) {
        for file in family {
            let path = file?.path();
            if path.extension().is_some_and(|extension| extension == "yaml") {
                rules.push(read(&path).map_err(|error| format!("{}: {error}", path.display()))?);
            }
        }
    }
    rules.sort_by(|a, b| a.id.cmp(&b.id));

    let mut code = String::new();
    for rule in &rules {
        write_rule(&mut code, rule)?;
    }
    let names: Vec<String> = rules.iter().map(|rule| format!("&{}", constant(rule))).collect();
    writeln!(code, "pub static ALL: &[&Rule] = &[{}];", names.join(", "))?;
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("rules.rs"), code)?)
}

fn read(path: &Path) -> Result<Rule, Box<dyn Error>> {
    let rule: Rule = serde_saphyr::from_str(&fs::read_to_string(path)?)?;
    if path.file_stem().is_none_or(|stem| *stem != *rule.name) {
        return Err("a rule's file is named after the rule".into());
    }
    if rule.examples.bad.is_empty() || rule.examples.good.is_empty() {
        return Err("a rule needs a bad and a good example".into());
    }
    Ok(rule)
}

/// `sql-write` is `SQL_WRITE` in the code.
fn constant(rule: &Rule) -> String {
    rule.name.to_uppercase().replace('-', "_")
}

fn write_rule(code: &mut String, rule: &Rule) -> std::fmt::Result {
    let Rule { id, name, title, severity, owasp, cwe, capability, reads, matches, why, false_alarms, fix, .. } = rule;
    let family = id.trim_start_matches("TV-").trim_end_matches(|c: char| c.is_ascii_digit());
    let argusgate = rule.argusgate_severity.as_ref().map_or("None".into(), |old| format!("Some(Severity::{old:?})"));
    let confidence = format!("{:?}", rule.confidence).to_lowercase();
    let patterns = slice(&rule.patterns, |Pattern { keywords, regex, unless }| {
        format!("Pattern {{ keywords: &{keywords:?}, regex: {regex:?}, unless: {unless:?} }}")
    });
    let [bad, good] = [&rule.examples.bad, &rule.examples.good].map(|examples| {
        slice(examples, |example| match example {
            Example::Description(text) => format!("Example::Description({text:?})"),
            Example::Document { document } => format!("Example::Document({:?})", document.to_string()),
            Example::Written { json } => format!("Example::Document({json:?})"),
            Example::Scenario { scenario } => format!("Example::Scenario({scenario:?})"),
        })
    });
    writeln!(
        code,
        "pub static {}: Rule = Rule {{ id: {id:?}, name: {name:?}, family: Family::with_code({family:?}), \
         title: {title:?}, severity: Severity::{severity:?}, argusgate_severity: {argusgate}, \
         confidence: {confidence:?}, owasp: {owasp:?}, cwe: &{cwe:?}, capability: {capability:?}, \
         matches: {matches:?}, why: {why:?}, false_alarms: {false_alarms:?}, fix: {fix:?}, \
         reads: Reach::{reads:?}, patterns: {patterns}, bad_examples: {bad}, good_examples: {good} }};",
        constant(rule)
    )
}

fn slice<T>(items: &[T], write: impl Fn(&T) -> String) -> String {
    format!("&[{}]", items.iter().map(write).collect::<Vec<_>>().join(", "))
}
