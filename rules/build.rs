//! Checks the data files and embeds them as JSON, which is many times quicker to read than YAML.

#![allow(dead_code, reason = "the library uses the rest of the shared modules")]

#[path = "src/family.rs"]
mod family;
#[path = "src/role.rs"]
mod role;
#[path = "src/rule.rs"]
mod rule;
#[path = "src/severity.rs"]
mod severity;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use rule::Rule;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=.");
    let mut rules = Vec::new();
    for family in fs::read_dir(".")?.filter_map(|entry| fs::read_dir(entry.ok()?.path()).ok()) {
        for file in family {
            let path = file?.path();
            if path.extension().is_some_and(|extension| extension == "yaml") {
                rules.push(read(&path).map_err(|error| format!("{}: {error}", path.display()))?);
            }
        }
    }
    rules.sort_by(|a, b| a.id.cmp(&b.id));

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("rules.json"), serde_json::to_string(&rules)?)?;
    Ok(fs::write(out.join("statics.rs"), rules.iter().enumerate().map(static_for).collect::<String>())?)
}

fn read(path: &Path) -> Result<Rule, Box<dyn Error>> {
    let rule: Rule = serde_saphyr::from_str(&fs::read_to_string(path)?)?;
    if path.file_stem().is_none_or(|stem| *stem != *rule.name) {
        return Err("a rule's file is named after the rule".into());
    }
    if rule.examples.bad.is_empty() || rule.examples.good.is_empty() {
        return Err("a rule needs a bad and a good example".into());
    }
    Ok(rule)
}

fn static_for((index, rule): (usize, &Rule)) -> String {
    let name = rule.name.to_uppercase().replace('-', "_");
    format!("pub static {name}: LazyLock<Arc<Rule>> = LazyLock::new(|| Arc::clone(&ALL[{index}]));\n")
}
