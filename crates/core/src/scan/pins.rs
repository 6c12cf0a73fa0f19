//! Lets a finding answer to the fingerprint that it had before its package was pinned.
//!
//! Some fingerprints cover a whole launch line, and a released fingerprint may not change. So each config is
//! examined once more with its pins undone.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::doc::Document;
use crate::doc::edit::spliced;
use crate::finding::Hit;
use crate::load::{self, ParsedFile};
use crate::model::Inventory;
use crate::policy::Policy;
use crate::rules::{self, RuleSet};

pub(super) fn add_former_fingerprints(
    hits: &mut [Hit],
    files: &[ParsedFile],
    inventory: &Inventory,
    (rules, policy): (&RuleSet, &Policy),
) {
    let with_hits: FxHashSet<&str> = hits.iter().map(|hit| hit.node.document().name()).collect();
    let launches = inventory.servers.iter().filter(|it| it.artifact.is_configured).flat_map(|it| &it.launches);
    let launches = launches.chain(inventory.settings.iter().flat_map(|it| &it.launches));
    for tag in [None, Some("latest")] {
        let mut splices = FxHashMap::<&str, Vec<_>>::default();
        for undone in launches.clone().flat_map(|it| &it.packages).filter_map(|it| crate::fix::unpinned(it, tag)) {
            let edits = undone.node.splices_for(undone.part, &undone.text).unwrap_or_default();
            splices.entry(undone.node.document().name()).or_default().extend(edits);
        }
        let former = |file: &ParsedFile| {
            let name = Some(file.document.name()).filter(|name| file.is_structured() && with_hits.contains(name))?;
            let document = Document::parse(name, spliced(file.document.text(), splices.remove(name)?)?.into()).ok()?;
            Some(ParsedFile { document, followed: Vec::new(), ..*file })
        };
        let former: Vec<ParsedFile> = files.iter().filter_map(former).collect();
        if former.is_empty() {
            continue;
        }
        let inventory = load::load(&former).inventory;
        let earlier: Vec<Hit> =
            rules::analyse(&inventory, rules).hits.into_iter().chain(policy.check(&inventory)).collect();
        let twins: FxHashMap<_, &Hit> = places(&earlier).into_iter().zip(&earlier).collect();
        for (place, hit) in places(hits).into_iter().zip(hits.iter_mut()) {
            if let Some(twin) = twins.get(&place) {
                // A server's identity depends on the other files, and a hook's on its command.
                hit.former_fingerprints.extend([hit.fingerprint_with(twin.covered()), twin.fingerprint()]);
            }
        }
    }
}

/// What a hit has in common with itself in the other text: file, node, rule, and how many like it come before.
fn places(hits: &[Hit]) -> Vec<((String, u32, String), usize)> {
    let mut counts = FxHashMap::<_, usize>::default();
    let place = |hit: &Hit| {
        let key = (hit.node.document().name().to_owned(), hit.node.order(), hit.rule.id.clone());
        let count = counts.entry(key.clone()).or_default();
        *count += 1;
        (key, *count)
    };
    hits.iter().map(place).collect()
}
