//! Runs every rule on an inventory.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::analysis::Analysis;
use super::rule_set::RuleSet;
use super::schedule::largest_first;
use super::sentences::{self, ToolNames};
use super::shortcuts::{FastChecker, Shortcuts, check_each_once, with_copies};
use super::texts::{self, TextChecker};
use super::{agents, capabilities, contract, duplicates, eras, launch, neighbours, paths, skills, source};
use crate::context::Contexts;
use crate::finding::Hit;
use crate::model::{Artifact, Inventory, Server};

/// How many artifacts a thread takes at a time.
const ROUND_LEN: usize = 64;

/// An artifact, with its server if it has one.
type Member<'a> = (&'a Artifact<'a>, Option<&'a Server<'a>>);

/// The hits, order included, are the same for any number of threads.
pub fn analyse<'a>(inventory: &'a Inventory<'a>, rules: &'a RuleSet) -> Analysis<'a> {
    analyse_with(inventory, rules, Shortcuts::in_use())
}

/// They are also the same with any shortcuts.
pub(super) fn analyse_with<'a>(inventory: &'a Inventory<'a>, rules: &'a RuleSet, shortcuts: Shortcuts) -> Analysis<'a> {
    let servers_of = |client: Vec<usize>| client.into_iter().map(|index| &inventory.servers[index]).collect();
    let clients: Vec<Vec<&Server>> = neighbours::clients(inventory).into_iter().map(servers_of).collect();
    let check_artifacts = || {
        let offered = clients.par_iter().map(|servers| check_client(servers, rules, shortcuts));
        // What belongs to no server is a whole file, and is work enough alone.
        let size = |copies: &Vec<&Artifact>| copies[0].node.span().len();
        let files = largest_first(with_copies(inventory.outside_servers(), shortcuts.copies), size, |copies| {
            let (copies, no_tools) = (Vec::from_iter(copies.into_iter().map(|it| (it, None))), ToolNames::default());
            check_round(&mut checker_for(&copies, &no_tools, rules, shortcuts), &copies, rules)
        });
        files.into_iter().fold(offered.reduce(Analysis::default, Analysis::merged), Analysis::merged)
    };
    let others = || rayon::join(|| check_across_artifacts(inventory, &clients), || check_bundles(inventory, shortcuts));
    let (mut analysis, (across, flows)) = rayon::join(check_artifacts, others);
    add_flows(flows, &mut analysis);
    analysis.append(source::check(&Vec::from_iter(&inventory.code)));
    let capabilities = neighbours::capabilities(&analysis.hits);
    analysis.hits.par_extend(clients.par_iter().filter_map(|servers| neighbours::toxic_flow(servers, &capabilities)));
    analysis.hits.extend(across);
    agents::report_once(inventory, &mut analysis.hits);
    analysis
}

/// Each thread keeps one checker and takes the next round when it is free, so that none waits long for the last.
fn check_client<'a>(servers: &[&'a Server<'a>], rules: &'a RuleSet, shortcuts: Shortcuts) -> Analysis<'a> {
    let members = servers.iter().flat_map(|server| server.artifacts().map(|it| (it, Some(*server))));
    let (members, tool_names): (Vec<Member>, _) = (members.collect(), ToolNames::of(servers));
    let checker = || checker_for(&members, &tool_names, rules, shortcuts);
    let rounds = members.chunks(ROUND_LEN).enumerate().par_bridge();
    let mut found: Vec<_> =
        rounds.map_init(checker, |checker, (number, round)| (number, check_round(checker, round, rules))).collect();
    found.sort_unstable_by_key(|(number, _)| *number);
    found.into_iter().map(|(_, analysis)| analysis).fold(Analysis::default(), Analysis::merged)
}

fn checker_for<'n, 'a>(
    members: &[Member<'a>],
    tool_names: &'n ToolNames<'a>,
    rules: &'a RuleSet,
    shortcuts: Shortcuts,
) -> FastChecker<'n, 'a> {
    FastChecker::new(TextChecker::new(rules, tool_names), shortcuts, members.iter().map(|it| it.0))
}

fn check_round<'a>(checker: &mut FastChecker<'_, 'a>, round: &[Member<'a>], rules: &'a RuleSet) -> Analysis<'a> {
    let in_texts = checker.check(round.iter().map(|(artifact, _)| *artifact));
    let mut analysis = Analysis::default();
    for (&(artifact, server), mut found) in round.iter().zip(in_texts) {
        check_structure(artifact, server, rules, &mut found);
        analysis.append(found);
    }
    analysis
}

/// The rules that read one artifact's structure, and not its texts.
fn check_structure<'a>(
    artifact: &'a Artifact<'a>,
    server: Option<&'a Server<'a>>,
    rules: &RuleSet,
    found: &mut Analysis<'a>,
) {
    duplicates::within(artifact, &mut found.hits);
    found.hits.extend(skills::opaque_file(artifact));
    if let Some(server) = server {
        capabilities::check(artifact, &mut found.hits);
        paths::served(server, artifact, rules, &mut found.hits);
        contract::check(server, artifact, &mut found.hits);
    }
}

/// The rules that follow data through several files.
fn check_bundles<'a>(inventory: &'a Inventory<'a>, shortcuts: Shortcuts) -> Vec<Hit<'a>> {
    let check = |bundle| {
        let settled = skills::check_bundle(bundle).into_iter().flat_map(|(file, mut hits)| {
            texts::settle(file, &Contexts::of(file), &mut hits);
            hits
        });
        settled.collect()
    };
    match shortcuts.copies {
        true => check_each_once(&inventory.bundles, check),
        false => inventory.bundles.par_iter().flat_map_iter(check).collect(),
    }
}

fn add_flows<'a>(flows: Vec<Hit<'a>>, analysis: &mut Analysis<'a>) {
    if flows.is_empty() {
        return;
    }
    let mut flows: Vec<Option<Hit>> = flows.into_iter().map(Some).collect();
    // A rule reports a text once, and what it has said of the sentence may be the worse.
    let key = |hit: &Hit<'a>| (hit.node, hit.rule.id.as_str());
    let places: FxHashMap<_, usize> =
        flows.iter().flatten().enumerate().map(|(index, hit)| (key(hit), index)).collect();
    for hit in &mut analysis.hits {
        let flow = places.get(&key(hit)).and_then(|index| flows[*index].take());
        if let Some(flow) = flow.filter(|flow| flow.severity > hit.severity) {
            *hit = flow;
        }
    }
    analysis.hits.extend(flows.into_iter().flatten());
    // Each text is settled already, but a flow may now say what only the model said of it.
    sentences::classifier::drop_needless(&mut analysis.hits);
}

/// The rules that compare artifacts, or read how a server starts.
fn check_across_artifacts<'a>(inventory: &'a Inventory<'a>, clients: &[Vec<&'a Server<'a>>]) -> Vec<Hit<'a>> {
    let mut hits: Vec<Hit> = clients.par_iter().flat_map_iter(|servers| neighbours::collisions(servers)).collect();
    for server in &inventory.servers {
        hits.extend(server.launches.iter().filter_map(|command| launch::unresolved(&server.artifact, command)));
    }
    hits.extend(eras::check(inventory));
    hits.extend(launch::check(inventory));
    hits.extend(agents::check(inventory));
    duplicates::across_artifacts(inventory, &mut hits);
    hits
}
