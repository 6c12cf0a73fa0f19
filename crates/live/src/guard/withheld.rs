//! A redacted copy of what was withheld, for a person to review. The guard never reads it.
//!
//! A server may show a change only in the middle of a session, so listing it again would not find it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use serde_json::{Map, Value, json};

use super::launch::Launch;
use super::log::say;
use crate::inspect::{List, with_texts};
use toolvet_core::doc::{Document, Node};
use toolvet_core::model::{Artifact, ArtifactKind};
use toolvet_core::secret::{Redactor, Safe};

const MAX_BYTES: usize = 1 << 20;
const MAX_REPLY_BYTES: usize = 256 << 10;

/// It is saved as a catalog, or as a config if the launch was refused. The default is saved nowhere.
#[derive(Default)]
pub struct Withheld {
    file: Option<PathBuf>,
    server: String,
    /// As JSON, by the key of its list and then its name.
    items: BTreeMap<(&'static str, String), String>,
    bytes: usize,
    instructions: Option<String>,
    /// The last one that was flagged.
    reply: Option<String>,
    is_saved: bool,
}

impl Withheld {
    pub fn new(file: PathBuf, server: &str) -> Self {
        Self { is_saved: file.exists(), file: Some(file), server: server.into(), ..Self::default() }
    }

    pub(super) fn add_item(&mut self, list: List, item: Node, redactor: &Redactor) {
        let size = item.span().len();
        if self.bytes + size > MAX_BYTES || list.identity(item).is_empty() {
            return;
        }
        let Some(copy) = masked(item, redactor) else { return };
        let key = (list.key(), list.identity(item).to_owned());
        if self.items.get(&key) != Some(&copy) {
            self.items.insert(key, copy);
            (self.bytes, self.is_saved) = (self.bytes + size, false);
        }
    }

    pub(super) fn add_instructions(&mut self, text: Node, redactor: &Redactor) {
        (self.instructions, self.is_saved) = (masked(text, redactor), false);
    }

    pub(super) fn add_reply(&mut self, text: &str, redactor: &Redactor) {
        let mut text = redactor.mask_text(text);
        text.truncate(text.floor_char_boundary(MAX_REPLY_BYTES));
        (self.reply, self.is_saved) = (Some(text), false);
    }

    pub(super) fn save_launch(&self, launch: &Launch, redactor: &Redactor) {
        self.write(&launch.as_config(&self.server, |word, context| redactor.mask(word, context).into()));
    }

    /// Does nothing unless there is something new, or no file yet.
    pub(super) fn save(&mut self) {
        if std::mem::replace(&mut self.is_saved, true) {
            return;
        }
        let parsed = |json: &String| serde_json::from_str::<Value>(json).ok();
        let mut entry = Map::new();
        for list in List::ALL {
            let items = self.items.iter().filter(|((key, _), _)| *key == list.key());
            entry.insert(list.key().into(), items.filter_map(|(_, item)| parsed(item)).collect());
        }
        entry.extend(self.instructions.as_ref().and_then(parsed).map(|text| ("instructions".into(), text)));
        entry.extend(self.reply.as_ref().map(|reply| ("extras".into(), json!([{ "reply": reply }]))));
        self.write(&format!("{:#}\n", json!({ "toolvet_catalog": 1, "servers": { &self.server: entry } })));
    }

    fn write(&self, json: &str) {
        let Some(file) = &self.file else { return };
        // Written again as a saved catalog is, with each invisible character as an escape.
        let document = Document::parse("withheld.json", json.into()).ok();
        let escaped = document.and_then(|it| with_texts(it.root(), &|node| node.text().into()));
        let text = escaped.as_deref().unwrap_or(json);
        // If this fails, so does the write, which says why.
        let _ = file.parent().map(fs::create_dir_all);
        if let Err(problem) = toolvet_fs::write_atomically(file, |out| out.write_all(text.as_bytes())) {
            say(Safe::new(format!("what was withheld cannot be kept for review: {problem}")).as_str());
        }
    }
}

fn masked<'d>(node: Node<'d>, redactor: &Redactor) -> Option<String> {
    let artifact = Artifact::new(ArtifactKind::Tool, "", "", node);
    with_texts(node, &|node| -> Cow<'d, str> { redactor.mask(node.text(), artifact.field(node).secret_context()) })
}
