//! The files under `language/`, checked together with the rules' verdicts.

use std::path::PathBuf;

use crate::files::{self, Refusal};
use crate::language::files::{LanguageFiles, SignalEntry, Words};
use crate::language::reachable::{self, VerbClasses};
use crate::language::{CompiledVerdict, Language};
use crate::rule::Rule;

pub fn embed(rules: &[(PathBuf, Rule)]) -> Result<(), Refusal> {
    let mut signals = Vec::new();
    for path in files::list("language/signals")? {
        signals.extend(files::read::<Vec<SignalEntry>>(path)?);
    }
    let written = LanguageFiles {
        words: files::read("language/words.yaml")?,
        signals,
        groups: files::read("language/groups.yaml")?,
        exemptions: files::read("language/exemptions.yaml")?,
        negation: files::read("language/negation.yaml")?,
        lists: files::read("language/lists.yaml")?,
    };
    files::write_json("language", &written)?;

    let verbs = VerbClasses::of(&written.words);
    let classes = class_constants(&written.words, &verbs);
    let language = Language::compile(written).map_err(|error| Refusal::new("language", error))?;
    let faults = language.phrases().filter_map(|it| reachable::check_phrase(it, &language.lexicon, &verbs).err());
    let faults: Vec<String> = faults.map(|fault| fault.to_string()).collect();
    if !faults.is_empty() {
        return Err(Refusal::new("language", faults.join("\n")));
    }
    let mut verdicts = Vec::new();
    for (path, rule) in rules {
        verdicts.extend(CompiledVerdict::all_of(rule, &language.names).map_err(|error| Refusal::new(path, error))?);
    }
    reachable::check_signals(&language, &verdicts).map_err(|error| Refusal::new("language/signals", error))?;
    files::write("classes.rs", &classes)?;
    files::write("phrase_count.rs", &language.phrases().count().to_string())
}

fn class_constants(words: &Words, verbs: &VerbClasses) -> String {
    let classes = words.classes.iter().enumerate();
    let constants =
        classes.map(|(bit, (name, class))| format!("/// {}\npub const {name}: Classes = 1 << {bit};\n", class.means));
    let can_order =
        format!("/// The classes whose verbs can be orders.\npub const VERBS: Classes = {:#x};\n", verbs.can_order);
    constants.chain([can_order]).collect()
}
