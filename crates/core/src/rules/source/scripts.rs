//! What scripts do by themselves.

use super::files::{CodeFile, CodeFiles};
use super::parse;
use super::tree::Tree;
use super::walk::{self, Purpose};
use crate::command::{ScriptFacts, without_vague};
use crate::flow::SavedFiles;
use crate::load::Language;

/// A larger file is a bundle of packages, and is only searched for commands.
const MAX_SCRIPT_BYTES: usize = 1 << 20;

/// Files that may import each other. A place names one by its index.
pub(in crate::rules) struct Scripts<'t>(CodeFiles<'t>);

impl<'t> Scripts<'t> {
    /// Each with its name, its text and its language.
    pub fn new(files: impl IntoIterator<Item = (&'t str, &'t str, Option<Language>)>) -> Self {
        Self(CodeFiles::new(
            files.into_iter().map(|(name, text, language)| CodeFile { name, text, language }).collect(),
        ))
    }

    /// Code that stands in another file, such as fenced blocks, with where each starts. Its places name the file `index`.
    pub fn analyse_snippet(
        text: &'t str,
        blocks: &'t [usize],
        language: Language,
        index: usize,
        saved: &SavedFiles,
    ) -> Option<ScriptFacts> {
        let mut scripts = Self::new([("", text, Some(language))]);
        (scripts.0.first_index, scripts.0.blocks) = (index, blocks);
        scripts.analyse(0, saved)
    }

    /// `None` if the file could not be parsed. Other code has written the files of `saved`.
    pub fn analyse(&self, index: usize, saved: &SavedFiles) -> Option<ScriptFacts> {
        let file = Some(&self.0.all[index]).filter(|file| file.text.len() <= MAX_SCRIPT_BYTES)?;
        let walk = |tree: &Tree| walk::run(tree.root(), &self.0, index, Purpose::Script, saved.clone());
        let found = match self.0.kept_tree(index) {
            Some(tree) => walk(tree),
            None => parse::with_tree(file.text, file.language, self.0.blocks, |tree| walk(&tree)).ok()?,
        };
        Some(ScriptFacts {
            actions: without_vague(found.actions),
            saved: found.saved,
            output: found.output,
            may_run_more: found.runs_unknown_text || found.is_incomplete,
            ..ScriptFacts::default()
        })
    }
}

#[cfg(test)]
mod tests {
    use toolvet_rules::CALLS;

    use super::*;

    #[test]
    fn every_example_of_a_call_holds() {
        for example in &CALLS.examples {
            let python = example.python.as_deref().map(|code| ("a.py", code, Some(Language::Python)));
            let file = python.or(example.javascript.as_deref().map(|code| ("a.js", code, Some(Language::JavaScript))));
            let actions = Scripts::new(file).analyse(0, &SavedFiles::new()).unwrap().actions;
            let worst = actions.iter().max_by_key(|action| action.concern);
            let found =
                worst.map(|it| format!("{} {}", serde_json::json!(it.behaviour), serde_json::json!(it.concern)));
            assert_eq!(found.unwrap_or_default().replace('"', ""), example.finds, "{example:?}");
        }
    }
}
