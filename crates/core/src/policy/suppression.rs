//! Suppressions: for one finding by its fingerprint, or for a rule on named servers, subjects or paths.

use jiff::civil::Date;
use std::sync::Arc;

use super::Version::{V0_2, V1_0, V1_1};
use super::error::ValueError;
use super::lists::Names;
use super::reader::{Keys, Reader, Section};
use crate::doc::Node;
use crate::finding::{Hit, Rule};
use crate::model::Digest;

const KEYS: Keys = &[
    ("fingerprint", V0_2),
    ("reason", V0_2),
    ("expires", V0_2),
    ("rule", V1_0),
    ("server", V1_0),
    ("subject", V1_0),
    ("path", V1_1),
];

pub(super) struct Suppression<'d> {
    pub node: Node<'d>,
    pub target: Target,
    pub reason: &'d str,
    /// It holds through the whole of this day, in UTC.
    pub expires: Option<Date>,
}

impl Suppression<'_> {
    pub fn fingerprint(&self) -> Option<Digest> {
        match self.target {
            Target::Fingerprint(fingerprint) => Some(fingerprint),
            Target::Rule { .. } => None,
        }
    }
}

pub(super) enum Target {
    Fingerprint(Digest),
    Rule { rule: Arc<Rule>, places: Box<Places> },
}

/// What is not given does not narrow.
pub(super) struct Places {
    server: Option<Names>,
    subject: Option<Names>,
    path: Option<Names>,
}

impl Places {
    pub fn include(&self, hit: &Hit) -> bool {
        let (artifact, file) = (hit.artifact, hit.node.document().name());
        let lists = [(&self.server, artifact.server), (&self.subject, artifact.name), (&self.path, file)];
        lists.into_iter().all(|(names, name)| names.as_ref().is_none_or(|names| names.contains(name)))
    }
}

impl Reader {
    pub(super) fn suppressions<'d>(&mut self, list: Option<Node<'d>>, custom: &[Arc<Rule>]) -> Vec<Suppression<'d>> {
        let (mut suppressions, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
        for node in self.items(list) {
            if !node.is_map() {
                self.problems.push(node.mismatch("a map"));
                continue;
            }
            let section = self.section(Some(node), &[KEYS]);
            let reason = self.required(&section, "reason", node);
            let expires = self.parsed(section.get("expires").filter(|date| date.as_str() != Some("")), date);
            let target = self.target(&section, node, custom);
            if let Some(Target::Fingerprint(fingerprint)) = target
                && !seen.insert(fingerprint)
            {
                self.complain(node, "this fingerprint is already suppressed above");
            }
            suppressions.extend(target.zip(reason).map(|(target, reason)| Suppression {
                node,
                target,
                reason: reason.text().trim(),
                expires,
            }));
        }
        suppressions
    }

    fn target(&mut self, section: &Section, node: Node, custom: &[Arc<Rule>]) -> Option<Target> {
        if ["rule", "server", "subject", "path"].iter().all(|key| section.get(key).is_none()) {
            let fingerprint = self.required(section, "fingerprint", node);
            return self.parsed(fingerprint, str::parse).map(Target::Fingerprint);
        }
        if let Some(fingerprint) = section.get("fingerprint") {
            self.complain(fingerprint, "give either a `fingerprint`, or `rule`, `server` and `subject`");
            return None;
        }
        let (name, path) = (self.required(section, "rule", node), self.text(section.get("path")));
        let [server, subject] = ["server", "subject"].map(|key| match section.get("path") {
            Some(_) => self.text(section.get(key)),
            None => self.required(section, key, node),
        });
        let rule = self.rule(name?, custom)?;
        if rule.family().code == "BASE" {
            self.complain(
                name?,
                "this would hide every later change; suppress drift by its fingerprint, or update the baseline",
            );
        }
        let [server, subject] = [server, subject].map(|name| Some(self.matcher(name?, [name?.text().to_owned()])));
        let path = path.map(|path| {
            let file_or_folder = path.text().trim_start_matches("./").trim_end_matches('/');
            self.matcher(path, [file_or_folder.to_owned(), format!("{file_or_folder}/*")])
        });
        Some(Target::Rule { rule, places: Box::new(Places { server, subject, path }) })
    }
}

fn date(text: &str) -> Result<Date, ValueError> {
    text.parse().ok().filter(|_| text.len() == 10).ok_or(ValueError::Expected("a date such as 2027-03-31"))
}
