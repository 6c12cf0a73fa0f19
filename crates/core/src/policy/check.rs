//! POL: what the inventory holds that the policy forbids.

use rayon::prelude::*;
use std::sync::Arc;

use super::guard::check_guard;
use super::launches::{PackageNames, hosts};
use super::lists::{Lists, Names, denied_spelling};
use super::uri::Uri;
use super::{Policy, Scope, Version, path};
use crate::finding::{Hit, Rule, Severity};
use crate::model::{Artifact, ArtifactKind, Field, Inventory, Launch, Package, Server, Word};
use crate::rules::registry::*;
use crate::rules::{CleanTextCache, VariantReader};
use crate::text::quoted;

/// How many artifacts share a cache of the texts in which nothing was found.
const BATCH_LEN: usize = 512;

/// The lists of one kind that apply to a server.
struct InForce<'p, T> {
    allow: Vec<&'p T>,
    deny: Vec<&'p T>,
}

impl<'p, T> InForce<'p, T> {
    /// Denies add up. A server's own allow list replaces the global one.
    fn of(scopes: &[&'p Scope], lists: impl Fn(&'p Scope) -> &'p Lists<T>, is_empty: impl Fn(&T) -> bool) -> Self {
        let all = || scopes.iter().map(|scope| lists(scope));
        let own = all().take(scopes.len() - 1).any(|lists| !is_empty(&lists.allow));
        let allow =
            all().take(scopes.len() - usize::from(own)).map(|lists| &lists.allow).filter(|allow| !is_empty(allow));
        Self { allow: allow.collect(), deny: all().map(|lists| &lists.deny).filter(|deny| !is_empty(deny)).collect() }
    }

    /// `allow_unknown` switches the allow list off or on; by default it counts once it has an entry.
    fn broken(
        &self,
        allow_unknown: Option<bool>,
        [denied, unlisted]: [&'static Arc<Rule>; 2],
        denies: impl Fn(&T) -> bool,
        allows: impl Fn(&T) -> bool,
    ) -> Option<&'static Arc<Rule>> {
        if self.deny.iter().any(|list| denies(list)) {
            return Some(denied);
        }
        let is_enforced = !allow_unknown.unwrap_or(self.allow.is_empty());
        (is_enforced && !self.allow.iter().any(|list| allows(list))).then_some(unlisted)
    }
}

impl Policy<'_> {
    pub fn check<'a>(&self, inventory: &'a Inventory<'a>) -> Vec<Hit<'a>> {
        if self.artifact.is_none() {
            return Vec::new();
        }
        let mut hits: Vec<Hit> =
            inventory.servers.par_iter().flat_map_iter(|server| self.check_server(server)).collect();
        hits.extend(self.agent_lists.check(inventory));
        hits.extend(self.check_packages_of_settings(inventory));
        if self.keywords.is_some() || !self.paths.allow.is_empty() || !self.paths.deny.is_empty() {
            // An older policy's lists were not written with the prose of agent files in mind.
            let is_covered = |it: &&Artifact| self.version >= Version::V1_1 || !it.kind.is_agent_file();
            let subjects: Vec<&Artifact> = inventory.artifacts().filter(is_covered).collect();
            hits.par_extend(subjects.par_chunks(BATCH_LEN).flat_map_iter(|batch| {
                let (mut reader, mut hits) = (VariantReader::default(), Vec::new());
                let mut clean = CleanTextCache::for_metadata(batch.len());
                for subject in batch {
                    clean.check_others(subject, |field| {
                        let count = hits.len();
                        self.check_field(subject, field, &mut reader, &mut hits);
                        hits.len() == count
                    });
                }
                hits
            }));
        }
        hits
    }

    /// An older policy's allow list was written for servers alone, and would now fail every formatter's hook.
    fn check_packages_of_settings<'a>(&self, inventory: &'a Inventory<'a>) -> Vec<Hit<'a>> {
        let mut lists = InForce::of(&[&self.global], |scope| &scope.packages, Names::is_empty);
        lists.allow.retain(|_| self.version >= Version::V1_1);
        let mut hits = Vec::new();
        for setting in &inventory.settings {
            for launch in &setting.launches {
                hits.extend(
                    launch.packages.iter().filter_map(|it| check_package(&setting.artifact, it, launch, &lists)),
                );
            }
        }
        hits
    }

    /// An allow list passes only what it can name, so under one a launch that is not understood is high.
    pub(super) fn raise_unknown_launch(&self, hit: &mut Hit, scopes: &[&Scope]) {
        let has_list = |scope: &&Scope| !scope.packages.allow.is_empty() || !scope.hosts.allow.is_empty();
        if hit.rule.is(&UNKNOWN_LAUNCH) && (scopes.iter().any(has_list) || !self.server_ids.allow.is_empty()) {
            hit.severity = Severity::High;
            hit.notes.push("the policy has an allow list, which passes only what it can name".into());
        }
    }

    fn check_server<'a>(&self, server: &'a Server<'a>) -> Vec<Hit<'a>> {
        let (subject, scopes) = (&server.artifact, self.scopes(server.id()));
        let mut hits = self.check_artifacts(&server.offers, &scopes);

        let ids = InForce {
            allow: Vec::from_iter(Some(&self.server_ids.allow).filter(|list| !list.is_empty())),
            deny: vec![&self.server_ids.deny],
        };
        let broken = ids.broken(
            None,
            [&SERVER_DENIED, &SERVER_UNLISTED],
            |list| list.contains(&denied_spelling(server.id())),
            |list| list.contains(server.id()),
        );
        hits.extend(broken.filter(|_| !server.is_joined).map(|rule| Hit::on_name(rule, subject)));

        let packages = InForce::of(&scopes, |scope| &scope.packages, Names::is_empty);
        let hosts = InForce::of(&scopes, |scope| &scope.hosts, Names::is_empty);
        for launch in &server.launches {
            hits.extend(
                launch.packages.iter().filter_map(|package| check_package(subject, package, launch, &packages)),
            );
            hits.extend(launch.endpoints().filter_map(|url| check_host(subject, url, true, &hosts)));
            hits.extend(launch.hosts.iter().filter_map(|host| check_host(subject, host, false, &hosts)));
        }

        if server.lacks_catalog() && scopes.iter().find_map(|scope| scope.require_catalog) == Some(true) {
            hits.push(Hit::on_name(&CATALOG_MISSING, subject));
        }
        hits.extend(check_guard(server, &scopes));
        hits.extend(self.check_grade(server));
        hits
    }

    pub(super) fn check_artifacts<'a>(&self, offers: &'a [Artifact<'a>], scopes: &[&Scope]) -> Vec<Hit<'a>> {
        let switch = |allow_unknown: Option<bool>| allow_unknown.or(self.is_argusgate.then_some(true));
        let tools = InForce::of(scopes, |scope| &scope.tools, Names::is_empty);
        let prompts = InForce::of(scopes, |scope| &scope.prompts, Names::is_empty);
        let uris = InForce::of(scopes, |scope| &scope.uris, Vec::is_empty);
        let mut hits = Vec::new();
        for artifact in offers {
            let by_name = |lists: &InForce<Names>, allow_unknown, rules| {
                let (denied, allowed) = (denied_spelling(artifact.name), artifact.name.to_lowercase());
                let broken = lists.broken(
                    switch(allow_unknown),
                    rules,
                    |list| list.contains(&denied),
                    |list| list.contains(&allowed),
                );
                broken.map(|rule| Hit::on_name(rule, artifact))
            };
            match artifact.kind {
                ArtifactKind::Tool => {
                    hits.extend(by_name(&tools, self.allow_unknown_tools, [&TOOL_DENIED, &TOOL_UNLISTED]))
                }
                ArtifactKind::Prompt => {
                    hits.extend(by_name(&prompts, self.allow_unknown_prompts, [&PROMPT_DENIED, &PROMPT_UNLISTED]))
                }
                kind => hits.extend(artifact.node.all(kind.uri_keys()).filter_map(|node| {
                    let readings = Uri::readings(node.text(), kind == ArtifactKind::Template);
                    let denies =
                        |rules: &Vec<Uri>| rules.iter().any(|rule| readings.iter().any(|uri| rule.denies(uri)));
                    let allows =
                        |rules: &Vec<Uri>| readings.iter().all(|uri| rules.iter().any(|rule| rule.allows(uri)));
                    let broken =
                        uris.broken(switch(self.allow_unknown_resources), [&URI_DENIED, &URI_UNLISTED], denies, allows);
                    broken.map(|rule| Hit::new(rule, artifact, node))
                })),
            }
        }
        hits
    }

    pub(super) fn check_text<'a>(&self, subject: &'a Artifact<'a>, reader: &mut VariantReader) -> Vec<Hit<'a>> {
        let mut hits = Vec::new();
        subject.fields().for_each(|field| self.check_field(subject, field, reader, &mut hits));
        hits
    }

    fn check_field<'a>(
        &self,
        subject: &'a Artifact<'a>,
        field: Field<'a>,
        reader: &mut VariantReader,
        hits: &mut Vec<Hit<'a>>,
    ) {
        if let Some((matcher, keywords)) = &self.keywords {
            let mut first = None;
            reader.read(field, |reading| {
                if first.is_none()
                    && let Some(found) = matcher.find(reading.text())
                {
                    let note = format!("the keyword is {}", quoted(keywords[found.pattern()]));
                    first = Some(reading.hit(&KEYWORD_DENIED, subject, found.range()).with_note(note));
                }
            });
            hits.extend(first);
        }
        if self.paths.allow.is_empty() && self.paths.deny.is_empty() {
            return;
        }
        let (mut denied, mut unlisted) = (None, None);
        for word in path::path_words(field.text) {
            let segments = path::segments(&field.text[word.range.clone()]);
            if self.paths.deny.iter().any(|rule| rule.covers(&segments)) {
                denied.get_or_insert(word.range);
            } else if word.is_certain
                && !self.paths.allow.is_empty()
                && !self.paths.allow.iter().any(|rule| rule.covers(&segments))
            {
                unlisted.get_or_insert(word.range);
            }
        }
        for (rule, range) in [(&PATH_DENIED, denied), (&PATH_UNLISTED, unlisted)] {
            hits.extend(range.map(|range| Hit::new(rule, subject, field.node).with_range(range)));
        }
    }
}

fn check_package<'a>(
    server: &'a Artifact<'a>,
    package: &Package<'a>,
    launch: &Launch,
    lists: &InForce<Names>,
) -> Option<Hit<'a>> {
    if lists.allow.is_empty() && lists.deny.is_empty() {
        return None;
    }
    let names = PackageNames::of(package, launch);
    let rules = [&*PACKAGE_DENIED, &*PACKAGE_UNLISTED];
    let rule = lists.broken(None, rules, |list| names.is_denied_by(list), |list| names.is_allowed_by(list))?;
    Some(Hit::on_word(rule, server, &package.word).with_note(match &names.entry {
        Some(entry) => format!("in a policy it is {}", quoted(entry)),
        None => "a variable decides the package or its registry, so no allow list can name it".into(),
    }))
}

fn check_host<'a>(subject: &'a Artifact<'a>, url: &Word<'a>, is_url: bool, lists: &InForce<Names>) -> Option<Hit<'a>> {
    let (written, by_default) = (hosts(&url.text, is_url), hosts(&url.with_defaults(), is_url));
    let denies = |list: &Names| written.iter().chain(&by_default).flatten().any(|host| list.contains(host));
    let allows = |list: &Names| written.iter().all(|host| host.as_ref().is_some_and(|host| list.contains(host)));
    let hit = Hit::on_word(lists.broken(None, [&HOST_DENIED, &HOST_UNLISTED], denies, allows)?, subject, url);
    Some(if written.contains(&None) && hit.rule.is(&HOST_UNLISTED) {
        hit.with_note("a variable decides the host, so it cannot be checked")
    } else {
        hit
    })
}
