//! Reads the files of text that stand alone: instructions, commands, subagents and scripts.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::search::{AgentFile, LINK_LEAVES, LinkTarget, Place, Search, link_target};
use toolvet_core::doc::Problem;
use toolvet_core::finding::Skipped;
use toolvet_core::load::file_kinds::FileKind;
use toolvet_core::load::{Gathered, Origin, ParsedFile, bundle_file};
use toolvet_fs::read;

impl Search<'_> {
    /// `entry` is where the file, or a link to it, really is.
    pub(super) fn add_agent_file(&mut self, reached: PathBuf, entry: &Path, tree: &Path, kind: &'static FileKind) {
        if !self.excludes(&reached, entry, tree)
            && let Some(real) = self.target_of(&reached, entry, tree).filter(|real| !real.is_dir())
        {
            let place = Place::new(reached, real, tree, Some(kind));
            self.agent_files.push(AgentFile { place, kind, is_pinned: true });
        }
    }

    /// A client would read what a link outside leads to. One that leads nowhere gives it nothing.
    pub(super) fn target_of(&mut self, reached: &Path, entry: &Path, tree: &Path) -> Option<PathBuf> {
        if !entry.is_symlink() {
            return Some(entry.into());
        }
        match link_target(entry, tree) {
            LinkTarget::Inside(real) => return Some(real),
            LinkTarget::Loop => self.skip(reached, entry, Skipped::LINK_LOOP),
            LinkTarget::Missing => self.skip(reached, entry, LINK_LEAVES),
            LinkTarget::Outside => {
                let cause = "this link leads out of the scanned folder; name its target to scan it, or use --exclude";
                self.coverage.problems.push(Problem::new(&self.name(reached, entry), cause));
            }
        }
        None
    }

    /// What reports call the file. The first way to it decides.
    pub(super) fn text_name(&self, place: &Place) -> String {
        self.texts.get(&place.real).map_or_else(|| self.name(&place.reached, &place.real), |(name, _)| name.clone())
    }

    pub(super) fn read_agent_files(&mut self, gathered: &mut Gathered) {
        let mut files = std::mem::take(&mut self.agent_files);
        files.sort_by(|a, b| (&a.place.real, a.kind.artifact).cmp(&(&b.place.real, b.kind.artifact)));
        let mut due = Vec::new();
        for file in files {
            let (name, is_repeated) = (self.text_name(&file.place), self.texts.contains_key(&file.place.real));
            let (_, kinds) = self.texts.entry(file.place.real.clone()).or_insert((name.clone(), Vec::new()));
            if !kinds.contains(&file.kind.artifact) {
                kinds.push(file.kind.artifact);
                due.push((file, name, is_repeated));
            }
        }
        let open = |(file, name, is_repeated): &(AgentFile, String, bool)| {
            let folder = name.rfind('/').map_or(0, |slash| slash + 1);
            let parsed = bundle_file(name, folder, file.kind, read(&file.place.real, name)?)?;
            Ok(if *is_repeated { ParsedFile { origin: Origin::Repeated, ..parsed } } else { parsed })
        };
        let outcomes: Vec<Result<ParsedFile, Problem>> = due.par_iter().map(open).collect();
        for ((file, ..), outcome) in due.into_iter().zip(outcomes) {
            gathered.files.push(file.place.real.clone());
            match outcome {
                Ok(parsed) => {
                    self.unfollowed.extend(file.is_pinned.then_some((gathered.parsed.len(), file.place)));
                    gathered.parsed.push(parsed);
                }
                Err(problem) => self.coverage.problems.push(problem),
            }
        }
    }
}
