//! The rule files: one a rule, in a folder for each family.

use std::path::{Path, PathBuf};

use crate::files::{self, Refusal};
use crate::rule::Rule;

/// These hold other data, or code.
const OTHER_FOLDERS: [&str; 7] = ["build", "commands", "flow", "language", "src", "target", "training"];

/// Embeds every rule, and returns each with its file.
pub fn embed() -> Result<Vec<(PathBuf, Rule)>, Refusal> {
    let mut rules = Vec::new();
    for entry in std::fs::read_dir(".").map_err(|error| Refusal::new(".", error))?.flatten() {
        let folder = PathBuf::from(entry.file_name());
        if folder.is_dir() && !OTHER_FOLDERS.iter().any(|other| folder == Path::new(other)) {
            for path in files::list(folder)? {
                let rule = read(&path)?;
                rules.push((path, rule));
            }
        }
    }
    rules.sort_by(|(_, a), (_, b)| a.id.cmp(&b.id));
    if let Some([(first, _), (path, rule)]) = rules.array_windows().find(|[(_, a), (_, b)]| a.id == b.id) {
        return Err(Refusal::new(path, format!("{} has the id {} too", first.display(), rule.id)));
    }
    files::write_json("rules", &rules.iter().map(|(_, rule)| rule).collect::<Vec<_>>())?;
    files::write("statics.rs", &rules.iter().map(|(_, rule)| rule).enumerate().map(static_for).collect::<String>())?;
    Ok(rules)
}

fn read(path: &Path) -> Result<Rule, Refusal> {
    let rule: Rule = files::read(path)?;
    if path.file_stem().is_none_or(|stem| *stem != *rule.name) {
        return Err(Refusal::new(path, "a rule's file is named after the rule"));
    }
    if rule.examples.bad.is_empty() || rule.examples.good.is_empty() {
        return Err(Refusal::new(path, "a rule needs a bad and a good example"));
    }
    if !rule.patterns.is_empty() && rule.roles.is_empty() {
        return Err(Refusal::new(path, "its patterns can never match: it has no `roles`"));
    }
    Ok(rule)
}

fn static_for((index, rule): (usize, &Rule)) -> String {
    let name = rule.name.to_uppercase().replace('-', "_");
    format!("pub static {name}: LazyLock<Arc<Rule>> = LazyLock::new(|| Arc::clone(&ALL[{index}]));\n")
}
