//! What scripts do by themselves.

use rustc_hash::FxHashSet;

use super::files::{CodeFile, CodeFiles};
use super::tree::Tree;
use super::walk::{self, Purpose};
use super::{hints, parse};
use crate::command::{ScriptFacts, without_vague};
use crate::flow::SavedFiles;
use crate::load::Language;

/// A larger file is a bundle of packages, and is only searched for commands.
const MAX_SCRIPT_BYTES: usize = 1 << 20;

/// Files that may import each other. A place names one by its index.
pub(in crate::rules) struct Scripts<'t> {
    files: CodeFiles<'t>,
    /// By index, whether a file has a hint, or may import one that has.
    may_act: Vec<bool>,
}

impl<'t> Scripts<'t> {
    /// Each with its name, its text and its language.
    pub fn new(files: impl IntoIterator<Item = (&'t str, &'t str, Option<Language>)>) -> Self {
        let files =
            CodeFiles::new(files.into_iter().map(|(name, text, language)| CodeFile { name, text, language }).collect());
        Self { may_act: may_act(&files.all), files }
    }

    /// Whether code that instructions show is worth following.
    pub fn is_notable_example(code: &str) -> bool {
        hints::in_example(code)
    }

    /// Code that stands in another file, such as a fenced block. Its places name the file `index`.
    pub fn analyse_snippet(text: &'t str, language: Language, index: usize, saved: &SavedFiles) -> Option<ScriptFacts> {
        let mut scripts = Self::new([("", text, Some(language))]);
        scripts.files.first_index = index;
        scripts.analyse(0, saved)
    }

    /// `None` if the file could not be parsed. Other code has written the files of `saved`.
    pub fn analyse(&self, index: usize, saved: &SavedFiles) -> Option<ScriptFacts> {
        let file = Some(&self.files.all[index]).filter(|file| file.text.len() <= MAX_SCRIPT_BYTES)?;
        if !self.may_act[index] && saved.is_empty() {
            return Some(ScriptFacts::default());
        }
        let found = match self.files.root(index) {
            Some(root) => walk::run(root, &self.files, index, Purpose::Script, saved.clone()),
            None => {
                let walk = |tree: Tree| walk::run(tree.root(), &self.files, index, Purpose::Script, saved.clone());
                parse::with_tree(file.text, file.language, walk).ok()?
            }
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

/// JavaScript can name a module by any expression, so only Python is ever cleared.
fn may_act(files: &[CodeFile]) -> Vec<bool> {
    // A chain of imports that is longer than this is not traced, and every file counts.
    const MAX_ROUNDS: usize = 6;
    let has_hint = |file: &CodeFile| !file.is_python() || hints::in_script(file.text);
    let mut may_act: Vec<bool> = files.iter().map(|file| file.language.is_some() && has_hint(file)).collect();
    for _ in 0..MAX_ROUNDS {
        let acting = files.iter().zip(&may_act).filter(|(file, may_act)| **may_act && file.is_python());
        let modules: FxHashSet<&str> = acting.map(|(file, _)| file.module_name()).collect();
        let cleared = files.iter().zip(&mut may_act).filter(|(file, may_act)| !**may_act && file.is_python());
        let importers = cleared.filter(|(file, _)| !modules.is_empty() && hints::imports_any(file.text, &modules));
        if importers.map(|(_, may_act)| *may_act = true).count() == 0 {
            return may_act;
        }
    }
    vec![true; files.len()]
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
