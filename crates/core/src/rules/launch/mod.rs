//! LN: risks in how a server is started or reached.

mod approval;
mod code;
mod credentials;
mod packages;
mod reach;
mod transport;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::finding::Hit;
use crate::model::{Artifact, Digest, Inventory, Launch};
use crate::rules::registry::INCOMPLETE_ANALYSIS;

pub(super) use transport::exposure;

pub(super) fn check<'a>(inventory: &'a Inventory<'a>) -> Vec<Hit<'a>> {
    let mut hits = Vec::new();
    for server in &inventory.servers {
        hits.extend(server.launches.iter().flat_map(|launch| check_one(&server.artifact, launch)));
        approval::of_server(&server.artifact, &mut hits);
    }
    inventory.configs.iter().for_each(|config| approval::of_client(config, &mut hits));
    hits
}

pub(super) fn check_one<'a>(artifact: &'a Artifact<'a>, launch: &Launch<'a>) -> Vec<Hit<'a>> {
    let mut hits = Vec::new();
    for check in [packages::check, code::check, reach::check, transport::check, credentials::check] {
        check(artifact, launch, &mut hits);
    }
    keep_few_in_one_text(&mut hits);
    // One script can break a rule twice, and each time needs its own fingerprint.
    for hit in hits.iter_mut().filter(|hit| hit.covers.is_none()) {
        let start = hit.range.as_ref().map_or(0, |range| range.start).to_string();
        hit.covers = Some(Digest::of([hit.node.text(), &start]));
    }
    hits
}

pub(super) fn unresolved<'a>(artifact: &'a Artifact<'a>, launch: &Launch<'a>) -> Option<Hit<'a>> {
    let hit = Hit::on_word(&INCOMPLETE_ANALYSIS, artifact, launch.unresolved.as_ref()?);
    Some(hit.with_message("The launch command is too long, or nested too deep, to follow"))
}

/// Showing a hit costs as much as its text is long, and a hostile script can break one rule without end.
///
/// The verdict is the same, and the fingerprints that are kept cover the whole text.
fn keep_few_in_one_text(hits: &mut Vec<Hit>) {
    const MAX_COUNT: usize = 10;
    let mut of_launch = std::mem::take(hits);
    of_launch.sort_by_key(|hit| std::cmp::Reverse(hit.severity));
    // A line that can be read in several ways shows the same thing in each.
    let mut seen = FxHashSet::default();
    of_launch.retain(|hit| seen.insert((hit.node, &hit.rule.id, hit.range.clone(), hit.message.clone(), hit.covers)));
    let mut counts = FxHashMap::<_, usize>::default();
    hits.extend(of_launch.into_iter().filter(|hit| {
        let count = counts.entry((hit.node, &hit.rule.id)).or_default();
        *count += 1;
        *count <= MAX_COUNT
    }));
}
