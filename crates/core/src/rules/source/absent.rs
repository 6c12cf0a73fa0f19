//! Stands in for this folder in a build without the feature `source`: code that was not analysed never passes.

use crate::command::ScriptFacts;
use crate::finding::Hit;
use crate::flow::SavedFiles;
use crate::load::Language;
use crate::model::Artifact;
use crate::rules::Analysis;
use crate::rules::registry::INCOMPLETE_ANALYSIS;

pub(super) fn check<'a>(files: &[&'a Artifact<'a>]) -> Analysis<'a> {
    let message = "The code was not analysed, because this build of toolvet lacks the feature `source`";
    let hits = files.iter().map(|file| Hit::on_name(&INCOMPLETE_ANALYSIS, file).with_message(message)).collect();
    Analysis { hits, ..Analysis::default() }
}

pub(super) fn is_notable_example(_: &str) -> bool {
    false
}

/// A bundle's scripts are then searched for commands, like those in any other language.
pub(super) struct Scripts;

impl Scripts {
    pub fn new<'t>(_: impl IntoIterator<Item = (&'t str, &'t str, Option<Language>)>) -> Self {
        Self
    }

    pub fn analyse_snippet(_: &str, _: &[usize], _: Language, _: usize, _: &SavedFiles) -> Option<ScriptFacts> {
        None
    }

    pub fn analyse(&self, _: usize, _: &SavedFiles) -> Option<ScriptFacts> {
        None
    }
}
