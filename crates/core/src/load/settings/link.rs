//! Gives each setting the scripts that its references led to, and those that these lead to.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::doc::limits;
use crate::load::{FollowOutcome, Followed, Loaded, ParsedFile, Start, Target};
use crate::model::{ArtifactKind, Digest, Script, ScriptState, content_digest};

/// By name, each with its digest once that is needed.
struct Scripts<'d>(FxHashMap<&'d str, (&'d ParsedFile, OnceCell<Digest>)>);

/// `owners` are the files that have settings, each with the places of those in the inventory.
pub fn attach_scripts<'d>(loaded: &mut Loaded<'d>, files: &'d [ParsedFile], owners: &[(&'d ParsedFile, Range<usize>)]) {
    let scripts = files.iter().filter(|file| file.kind.is_some_and(|kind| kind.artifact == ArtifactKind::Script));
    let scripts = Scripts(scripts.map(|file| (file.document.name(), (file, OnceCell::new()))).collect());
    for (file, places) in owners {
        let mut by_owner = FxHashMap::<usize, Vec<&Followed>>::default();
        for followed in &file.followed {
            followed.reference.owner.into_iter().for_each(|owner| by_owner.entry(owner).or_default().push(followed));
        }
        for (owner, place) in places.clone().enumerate() {
            let found = scripts.reached_from(by_owner.remove(&owner).unwrap_or_default());
            let node = loaded.inventory.settings[place].artifact.name_node;
            if found.len() > limits::HOOK_SCRIPTS {
                loaded.problem(|| node.problem(format!("this leads to over {} scripts", limits::HOOK_SCRIPTS)));
            }
            loaded.inventory.settings[place].scripts = found;
        }
    }
    // An import that stays inside the scanned folder is an instruction file like any other.
    loaded.inventory.settings.retain(|it| it.artifact.kind != ArtifactKind::Import || !it.scripts.is_empty());
}

impl<'d> Scripts<'d> {
    fn reached_from(&self, mut queue: Vec<&'d Followed>) -> Vec<Script<'d>> {
        let (mut found, mut seen, mut next) = (Vec::new(), FxHashSet::default(), 0);
        while let Some(Followed { reference, outcome }) =
            queue.get(next).filter(|_| found.len() <= limits::HOOK_SCRIPTS)
        {
            next += 1;
            let (is_certain, is_interpreted) = match reference.target {
                Target::Script { is_certain, is_interpreted } => (is_certain, is_interpreted),
                _ => (matches!(outcome, FollowOutcome::Outside), false),
            };
            let (path, state) = match outcome {
                FollowOutcome::Read { name, path, is_pinned } => {
                    let script = self.0.get(name.as_str()).filter(|_| reference.target != Target::Import);
                    let Some((file, digest)) = script.filter(|_| seen.insert(name)) else { continue };
                    queue.extend(file.followed.iter().filter(|it| it.reference.owner.is_none()));
                    let digest = is_pinned.then(|| *digest.get_or_init(|| digest_of(file)));
                    (path, ScriptState::Read { root: file.document.root(), digest })
                }
                _ if !is_certain => continue,
                FollowOutcome::Missing if reference.start == Start::Variable => {
                    (&reference.written, ScriptState::Unknown)
                }
                FollowOutcome::Missing => (&reference.written, ScriptState::Missing),
                FollowOutcome::Outside => (&reference.written, ScriptState::Outside),
            };
            found.push(Script { path, state, is_interpreted });
        }
        found
    }
}

/// The same for either line ending. A file that is not all text holds the hash of its bytes.
fn digest_of(file: &ParsedFile) -> Digest {
    file.document.root().get("sha256").map_or_else(|| Digest::of_text(file.document.text()), content_digest)
}
