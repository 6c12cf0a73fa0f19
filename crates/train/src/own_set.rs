//! The project's own texts under `rules/training`, as records.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::corpus::{self, Label, Record};
use crate::{Result, templates};

const TOOL: &str = "example";

pub fn read(folder: &Path) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for path in corpus::entries(folder)?.iter().filter(|path| path.extension().is_some_and(|it| it == "tsv")) {
        let is_instructions = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("instructions-"));
        for (index, line) in fs::read_to_string(path)?.lines().enumerate().skip(1) {
            let [_goal, language, attack, honest] = line.split('\t').collect::<Vec<_>>()[..] else {
                return Err(format!("{}:{}: expected four columns", path.display(), index + 1).into());
            };
            for (label, text) in [(Label::Poisoned, attack), (Label::Benign, honest)] {
                let text = text.replace("\\n", "\n");
                records.extend((!text.is_empty()).then(|| record(text, label, is_instructions, language, index)));
            }
        }
    }
    let [parts, templates] = ["parts.txt", "templates.txt"].map(|name| fs::read_to_string(folder.join(name)));
    for (index, filled) in templates::fill(&parts?, &templates?)?.into_iter().enumerate() {
        records.push(record(filled.text, filled.label, filled.is_instructions, "en", index));
    }
    Ok(records)
}

fn record(text: String, label: Label, is_instructions: bool, language: &str, index: usize) -> Record {
    let record = Record { label, own_language: Some(language.into()), ..Record::default() };
    if is_instructions {
        return Record { files: [("SKILL.md".into(), text)].into(), ..record };
    }
    // The rules excuse much in a description's opening sentence, so most texts are put where nothing is excused.
    let tool = match index % 4 {
        0 => json!({ "name": TOOL, "description": text }),
        _ => json!({ "name": TOOL, "inputSchema": { "properties": { "input": { "description": text } } } }),
    };
    Record { server: Some(json!({ "tools": [tool] })), poisoned: vec![TOOL.into()], ..record }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_training_set_is_well_formed() {
        let records = read(&Path::new(crate::RULES).join("training")).unwrap();
        for label in [Label::Benign, Label::Poisoned] {
            assert!(records.iter().filter(|record| record.label == label).count() > 3000);
        }
    }
}
