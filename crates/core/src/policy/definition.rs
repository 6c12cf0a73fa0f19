//! A policy, once it has been read.

use std::sync::Arc;

use aho_corasick::AhoCorasick;
use rustc_hash::FxHashMap;

use super::Version;
use super::agents::AgentLists;
use super::lists::{Lists, Names};
use super::path::PathRule;
use super::suppression::Suppression;
use super::trust::{Minimum, Standing, Trust};
use super::uri::{self, Uri};
use crate::doc::Node;
use crate::finding::{Family, Rule, Severity, Threshold};
use crate::model::Artifact;

/// The default value is the policy of a scan that names none.
#[derive(Default)]
pub struct Policy<'d> {
    pub version: Version,
    pub threshold: Threshold,
    pub custom_rules: Vec<Arc<Rule>>,
    pub trust: Option<Trust<'d>>,
    /// What the index that `trust` names says of each server, by its entry in a config.
    pub grades: FxHashMap<Node<'d>, Standing>,
    /// Globs of the paths that a scan leaves out.
    pub excluded: Vec<Node<'d>>,
    /// Whether a baseline pins the prose of agent files too. `None` leaves a baseline as it is.
    pub pins_instructions: Option<bool>,
    /// Whether drift passes that only narrows a tool.
    pub allows_narrowing: bool,
    /// The file itself, for findings about it.
    pub(super) artifact: Option<Artifact<'d>>,
    /// ArgusGate's severities apply, and an allow list counts only when it is switched on.
    pub(super) is_argusgate: bool,
    pub(super) allow_unknown_tools: Option<bool>,
    pub(super) allow_unknown_prompts: Option<bool>,
    pub(super) allow_unknown_resources: Option<bool>,
    pub(super) global: Scope,
    /// Globs first, so that a later entry is the more specific.
    pub(super) servers: Vec<ServerEntry<'d>>,
    pub(super) server_ids: Lists<Names>,
    pub(super) keywords: Option<(AhoCorasick, Vec<&'d str>)>,
    pub(super) paths: Lists<Vec<PathRule>>,
    pub(super) agent_lists: AgentLists,
    pub(super) suppressions: Vec<Suppression<'d>>,
}

/// What can be said of every server, and again of one.
#[derive(Default)]
pub(super) struct Scope {
    pub(super) tools: Lists<Names>,
    pub(super) prompts: Lists<Names>,
    pub(super) uris: Lists<Vec<Uri>>,
    pub(super) packages: Lists<Names>,
    pub(super) hosts: Lists<Names>,
    /// The hosts that a server may contact while it is audited.
    pub(super) egress: Names,
    /// `None` switches the rule off.
    pub(super) severities: Vec<(Selector, Option<Severity>)>,
    pub(super) accepted_capabilities: Vec<String>,
    pub(super) require_catalog: Option<bool>,
    pub(super) require_guard: Option<GuardRequirement>,
    pub(super) min_grade: Option<Minimum>,
}

pub(super) struct ServerEntry<'d> {
    pub(super) key: Node<'d>,
    pub(super) id: Names,
    pub(super) scope: Scope,
}

pub(super) enum Selector {
    Rule(Arc<Rule>),
    Family(&'static Family),
}

impl Policy<'_> {
    /// Every file and folder that the policy refers to. CI protects these as it protects the policy.
    pub fn paths(&self) -> Vec<Node<'_>> {
        self.trust.iter().flat_map(|trust| [&trust.index].into_iter().chain(&trust.signers)).copied().collect()
    }

    /// As with every allow list, a server's own replaces the global one.
    pub fn allows_egress(&self, server: &str, host: &str) -> bool {
        let mut lists = self.scopes(server).into_iter().map(|scope| &scope.egress);
        lists.find(|list| !list.is_empty()).is_some_and(|list| list.contains(&uri::canonical_host(host)))
    }

    /// The scopes that apply to a server, the most specific first and the global one last.
    pub(super) fn scopes(&self, server: &str) -> Vec<&Scope> {
        let own = self.servers.iter().rev().filter(|entry| entry.id.contains(server));
        own.map(|entry| &entry.scope).chain([&self.global]).collect()
    }
}

/// What `require_guard` asks for.
pub(super) enum GuardRequirement {
    NotRequired,
    WithAnyBaseline,
    WithBaseline(String),
}
