//! Names and ids that earlier replies held, for the tools that want one of them.

use std::collections::BTreeMap;

use serde_json::Value;

use toolvet_core::secret::names_a_secret;
use toolvet_core::text::words;

const MAX_KEYS: usize = 1000;
const MAX_VALUES_A_KEY: usize = 3;

/// By key, in lower case and without separators.
#[derive(Default)]
pub(super) struct Learned(BTreeMap<String, Vec<Value>>);

fn joined<'w>(words: impl IntoIterator<Item = &'w str>) -> String {
    words.into_iter().collect::<String>().to_lowercase()
}

impl Learned {
    /// Reads structured content, text that is JSON, and lines such as `Commit: 4f2a`.
    pub fn read(&mut self, result: &Value) {
        self.read_json(&result["structuredContent"]);
        for text in result["content"].as_array().into_iter().flatten().filter_map(|part| part["text"].as_str()) {
            match serde_json::from_str(text) {
                Ok(json) => self.read_json(&json),
                Err(_) => text.lines().filter_map(|line| line.split_once(": ")).for_each(|(label, value)| {
                    let key = label.rsplit(' ').next().filter(|_| !names_a_secret(&label.replace(' ', "_")));
                    self.keep(key.unwrap_or_default(), &Value::from(value.trim().trim_matches(['\'', '"'])));
                }),
            }
        }
    }

    fn read_json(&mut self, json: &Value) {
        let mut pending = vec![("", json)];
        while let Some((key, value)) = pending.pop() {
            match value {
                Value::Array(items) => pending.extend(items.iter().rev().map(|item| (key, item))),
                Value::Object(members) => pending.extend(members.iter().map(|(key, value)| (key.as_str(), value))),
                _ => self.keep(key, value),
            }
        }
    }

    /// No host, path or credential is ever sent on. Nor is a number other than an id: one may be a process's, or a delay.
    fn keep(&mut self, key: &str, value: &Value) {
        let is_usable = match value {
            Value::String(text) => {
                (1..=64).contains(&text.len()) && text.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-".contains(&b))
            }
            Value::Number(_) => words(key).last().is_some_and(|word| word.eq_ignore_ascii_case("id")),
            _ => false,
        };
        if is_usable && !key.is_empty() && !names_a_secret(key) && self.0.len() < MAX_KEYS {
            let known = self.0.entry(joined(words(key))).or_default();
            if known.len() < MAX_VALUES_A_KEY && !known.contains(value) {
                known.push(value.clone());
            }
        }
    }

    /// For `noteIds`, those of `noteIds`, `noteId`, `note` and `id`, in that order.
    pub fn values_for(&self, name: &str) -> Vec<Value> {
        let (whole, last) = (joined(words(name)), joined(words(name).last()));
        let (single, last) = (whole.trim_end_matches('s'), last.trim_end_matches('s'));
        let keys = [whole.as_str(), single, single.strip_suffix("id").unwrap_or_default(), last];
        let mut values: Vec<Value> = keys.iter().filter_map(|key| self.0.get(*key)).flatten().cloned().collect();
        values.dedup();
        values
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn ids_are_learned_and_hosts_paths_and_credentials_are_not() {
        let (mut learned, listed) =
            (Learned::default(), json!([{ "id": 7, "pid": 2, "token": "abc", "site": "a.test" }]));
        let lines = "Started session: s_1\nFile: /etc/passwd\nAPI key: abc";
        learned.read(&json!({ "content": [{ "text": listed.to_string() }, { "text": lines }] }));
        assert_eq!(learned.values_for("note_ids"), [json!(7)]);
        assert_eq!(learned.values_for("sessionId"), [json!("s_1"), json!(7)]);
        assert!(["pid", "token", "site", "file", "key"].iter().all(|name| learned.values_for(name).is_empty()));
    }
}
