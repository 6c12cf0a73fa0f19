//! What a team allows, how much each finding weighs, and what has been waived.

mod check;
mod custom;
mod decide;
mod lists;
mod migrate;
mod parse;
mod path;
mod reader;
mod summary;
mod suppression;
mod trust;
mod uri;

use aho_corasick::AhoCorasick;
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub use migrate::migrate;
pub use summary::PolicySummary;

use crate::doc::Node;
use crate::finding::{Family, Rule, Severity, Threshold};
use crate::model::Artifact;
use lists::{Lists, Names};
use path::PathRule;
use suppression::Suppression;
use trust::{Minimum, Standing, Trust};
use uri::Uri;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    V0_1,
    V0_2,
    V0_3,
    #[default]
    V1_0,
}

impl Version {
    const ALL: [Self; 4] = [Self::V0_1, Self::V0_2, Self::V0_3, Self::V1_0];

    pub fn name(self) -> &'static str {
        ["0.1", "0.2", "0.3", "1.0"][self as usize]
    }
}

/// The default value is the policy of a scan that names none.
#[derive(Default)]
pub struct Policy<'d> {
    pub version: Version,
    pub threshold: Threshold,
    pub custom_rules: Vec<Arc<Rule>>,
    pub trust: Option<Trust<'d>>,
    /// What the index that `trust` names says of each server, by its entry in a config.
    pub grades: FxHashMap<Node<'d>, Standing>,
    /// The file itself, for findings about it.
    subject: Option<Artifact<'d>>,
    /// ArgusGate's severities apply, and an allow list counts only when it is switched on.
    is_argusgate: bool,
    allow_unknown_tools: Option<bool>,
    allow_unknown_prompts: Option<bool>,
    allow_unknown_resources: Option<bool>,
    global: Scope,
    /// Globs first, so that a later entry is the more specific.
    servers: Vec<ServerEntry<'d>>,
    server_ids: Lists<Names>,
    keywords: Option<(AhoCorasick, Vec<&'d str>)>,
    paths: Lists<Vec<PathRule>>,
    suppressions: Vec<Suppression<'d>>,
}

/// What can be said of every server, and again of one.
#[derive(Default)]
struct Scope {
    tools: Lists<Names>,
    prompts: Lists<Names>,
    uris: Lists<Vec<Uri>>,
    packages: Lists<Names>,
    hosts: Lists<Names>,
    /// The hosts that a server may contact while it is audited.
    egress: Names,
    /// `None` switches the rule off.
    severities: Vec<(Selector, Option<Severity>)>,
    accepted_capabilities: Vec<String>,
    require_catalog: Option<bool>,
    min_grade: Option<Minimum>,
}

struct ServerEntry<'d> {
    key: Node<'d>,
    id: Names,
    scope: Scope,
}

enum Selector {
    Rule(Arc<Rule>),
    Family(&'static Family),
}

impl Policy<'_> {
    /// As with every allow list, a server's own replaces the global one.
    pub fn allows_egress(&self, server: &str, host: &str) -> bool {
        let mut lists = self.scopes(server).into_iter().map(|scope| &scope.egress);
        lists.find(|list| !list.is_empty()).is_some_and(|list| list.contains(&uri::canonical_host(host)))
    }

    /// The scopes that apply to a server, the most specific first and the global one last.
    fn scopes(&self, server: &str) -> Vec<&Scope> {
        let own = self.servers.iter().rev().filter(|entry| entry.id.contains(server));
        own.map(|entry| &entry.scope).chain([&self.global]).collect()
    }
}
