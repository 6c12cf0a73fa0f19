//! A policy's own pattern rules, in the format of the files under `rules/`.

use super::Version::V1_0;
use super::error::ValueError;
use super::reader::{Keys, Reader};
use crate::doc::{Kind, Node};
use crate::finding::{Confidence, Example, Examples, Pattern, Rule, Severity};
use crate::model::{Artifact, ArtifactKind, Role};
use crate::rules::{self, Expression, RuleSet, registry};
use crate::secret::Safe;
use crate::text::{listed, quoted};
use serde_json::Value;
use std::sync::Arc;

const RULE: Keys = &[
    ("id", V1_0),
    ("name", V1_0),
    ("title", V1_0),
    ("severity", V1_0),
    ("confidence", V1_0),
    ("owasp", V1_0),
    ("cwe", V1_0),
    ("capability", V1_0),
    ("roles", V1_0),
    ("reads", V1_0),
    ("matches", V1_0),
    ("why", V1_0),
    ("false_alarms", V1_0),
    ("fix", V1_0),
    ("patterns", V1_0),
    ("examples", V1_0),
];
const PATTERN: Keys = &[("keywords", V1_0), ("regex", V1_0), ("unless", V1_0)];
const EXAMPLES: Keys = &[("bad", V1_0), ("good", V1_0)];

fn shown(node: Node) -> String {
    Safe::new(node.text().trim()).to_string()
}

impl Reader {
    pub(super) fn custom_rules(&mut self, list: Option<Node>) -> Vec<Arc<Rule>> {
        let (mut rules, mut names) = (Vec::new(), rustc_hash::FxHashSet::default());
        for entry in self.items(list) {
            let Some(rule) = self.custom_rule(entry) else { continue };
            let own: rustc_hash::FxHashSet<String> =
                [&rule.id, &rule.name].map(|name| name.to_lowercase()).into_iter().collect();
            if !own.into_iter().all(|name| registry::find(&name).is_none() && names.insert(name)) {
                self.complain(entry, format!("the id or name of {} is taken by another rule", quoted(&rule.id)));
            }
            rules.push(rule);
        }
        rules
    }

    fn custom_rule(&mut self, entry: Node) -> Option<Arc<Rule>> {
        let problems = self.problems.len();
        let section = self.section(Some(entry), &[RULE]);
        let [id, title, severity] = ["id", "title", "severity"].map(|key| self.required(&section, key, entry));
        let [id, name, capability, owasp] = [id, section.get("name"), section.get("capability"), section.get("owasp")]
            .map(|node| self.parsed(node, identifier));
        let [matches, why, false_alarms, fix] =
            ["matches", "why", "false_alarms", "fix"].map(|key| self.text(section.get(key)).map(shown));
        let severity = self.parsed(severity, str::parse::<Severity>);
        let confidence = self.parsed(section.get("confidence"), |word| {
            Confidence::ALL
                .into_iter()
                .find(|known| known.name() == word)
                .ok_or(ValueError::Expected("low, medium or high"))
        });
        let roles = self.roles(entry, section.get("roles"), section.get("reads"));
        let numbers = self.items(section.get("cwe")).into_iter();
        let cwe: Vec<u32> = numbers
            .filter_map(|item| {
                self.parsed(Some(item), |text| text.parse().map_err(|_| ValueError::Expected("a number")))
            })
            .collect();
        let patterns: Vec<Pattern> =
            self.items(section.get("patterns")).into_iter().filter_map(|item| self.pattern(item)).collect();
        if entry.is_map() && section.get("patterns").is_none_or(|patterns| patterns.count() == 0) {
            self.complain(entry, format!("`{}` needs `patterns`", entry.route(None)));
        }
        let examples = self.section(section.get("examples"), &[EXAMPLES]);
        let [bad, good] = ["bad", "good"].map(|key| self.items(examples.get(key)));
        let examples = Examples { bad: self.examples(&bad), good: self.examples(&good) };

        let title = shown(title.filter(|_| self.problems.len() == problems)?);
        let id = id?;
        let rule = Arc::new(Rule {
            name: name.unwrap_or_else(|| id.clone()),
            id,
            severity: severity?,
            argusgate_severity: None,
            confidence: confidence.unwrap_or(Confidence::Medium),
            owasp,
            cwe,
            capability,
            roles,
            matches: matches.unwrap_or_else(|| title.clone()),
            title,
            why: why.unwrap_or("The policy forbids it.".into()),
            false_alarms: false_alarms.unwrap_or("None stated.".into()),
            fix: fix.unwrap_or("Change the server, or ask the policy's owner.".into()),
            patterns,
            verdicts: Vec::new(),
            examples,
        });
        self.try_examples(&rule, &bad, &good);
        Some(rule)
    }

    /// `reads` is a shorter way to name two common sets of roles.
    fn roles(&mut self, entry: Node, roles: Option<Node>, reads: Option<Node>) -> Vec<Role> {
        if roles.is_some() && reads.is_some() {
            self.complain(entry, format!("`{}` may have `roles` or `reads`, but not both", entry.route(None)));
        }
        let by_reads = self.parsed(reads, |word| match word {
            "everything" => Ok(Role::ALL.into()),
            "metadata" => Ok(Role::ALL.into_iter().filter(|role| !role.is_configuration()).collect()),
            _ => Err(ValueError::Expected("everything or metadata")),
        });
        let Some(list) = roles else { return by_reads.unwrap_or(Role::ALL.into()) };
        if list.is_list() && list.count() == 0 {
            self.complain(list, format!("`{}` is empty, so the rule would read no text", list.route(None)));
        }
        let expected = format!("expected {}", listed(Role::ALL.map(Role::name), "or"));
        let role = |word: &str| Role::ALL.into_iter().find(|role| role.name() == word).ok_or(&expected);
        self.items(roles).into_iter().filter_map(|item| self.parsed(Some(item), role)).collect()
    }

    fn pattern(&mut self, entry: Node) -> Option<Pattern> {
        let section = self.section(Some(entry), &[PATTERN]);
        let regex = self.required(&section, "regex", entry);
        let [regex, unless] = [regex, section.get("unless")].map(|node| self.parsed(node, expression));
        let keywords = self.texts(section.get("keywords")).into_iter().map(|keyword| keyword.text().into()).collect();
        Some(Pattern { keywords, regex: regex?, unless })
    }

    fn examples(&mut self, items: &[Node]) -> Vec<Example> {
        let example = |item: &Node| {
            if !item.is_map() {
                return Some(Example::of_description(self.text(Some(*item))?.text()));
            }
            let read = serde_json::from_value(as_value(*item));
            read.map_err(|error| self.complain(*item, format!("`{}`: {error}", item.route(None)))).ok()
        };
        items.iter().filter_map(example).collect()
    }

    /// Only the plain texts are tried whenever a policy is read. The others take a scan each.
    fn try_examples(&mut self, rule: &Arc<Rule>, bad: &[Node], good: &[Node]) {
        let [bad, good] =
            [bad, good].map(|items| items.iter().copied().filter(|item| !item.is_map()).collect::<Vec<_>>());
        if self.skips_examples || (bad.is_empty() && good.is_empty()) {
            return;
        }
        let patterns = RuleSet::of_checked([Arc::clone(rule)]);
        let is_matched =
            |example: Node| !rules::matching(&Artifact::new(ArtifactKind::Tool, "", "", example), &patterns).is_empty();
        for example in bad.iter().filter(|example| !is_matched(**example)) {
            self.complain(*example, format!("{} does not match this bad example", quoted(&rule.id)));
        }
        for example in good.iter().filter(|example| is_matched(**example)) {
            self.complain(*example, format!("{} matches this good example", quoted(&rule.id)));
        }
    }
}

fn as_value(node: Node) -> Value {
    match node.kind() {
        Kind::Map => node.members().map(|(key, value)| (key.text(), as_value(value))).collect(),
        Kind::List => node.items().map(as_value).collect(),
        Kind::Null => Value::Null,
        Kind::Bool => node.as_bool().into(),
        Kind::Number => node.text().parse().map_or_else(|_| node.text().into(), Value::Number),
        Kind::String => node.text().into(),
    }
}

fn identifier(text: &str) -> Result<String, ValueError> {
    let is_reserved = ["TV-", "AG-"].iter().any(|prefix| text.to_ascii_uppercase().starts_with(prefix));
    let is_plain = text.len() <= 64 && text.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_.".contains(&b));
    if is_plain && !is_reserved {
        Ok(text.into())
    } else {
        Err(ValueError::Expected("up to 64 letters, digits, `-`, `_` or `.`, not starting with TV- or AG-"))
    }
}

/// Text is lower-cased before it is searched, so capitals in an expression must not matter.
fn expression(text: &str) -> Result<String, ValueError> {
    let caseless = format!("(?i){text}");
    match Expression::new(&caseless) {
        Ok(regex) if regex.is_match(b"") => Err(ValueError::MatchesEverything),
        Ok(_) => Ok(caseless),
        Err(cause) => Err(ValueError::InvalidExpression { cause: cause.to_string() }),
    }
}
