//! The editor that keeps a file's layout.

use toolvet_core::doc::edit::{Editor, Route, Value};
use toolvet_core::doc::{Node, Problem};

/// Aliases can make a million nodes of a small file, and each edit reads it all again.
const MAX_NODES: usize = 500;
const PLACES: usize = 8;

/// The first line is a text to write, and the rest a file in any of the three syntaxes.
///
/// An edit is refused and changes nothing, or it is there when the saved file is opened again.
pub fn edit(bytes: &[u8]) {
    let Some(end) = memchr::memchr(b'\n', bytes) else { return };
    let (text, file) = (&*String::from_utf8_lossy(&bytes[..end]), &bytes[end + 1..]);
    for name in ["input.json", "input.yaml", "input.toml"] {
        let Ok(original) = Editor::open(name, file.into()) else { continue };
        assert_eq!(original.to_bytes(), file, "a file that is not edited keeps every byte");
        let nodes: Vec<Node> = original.document().root().descendants(&[]).take(MAX_NODES + 1).collect();
        if nodes.len() > MAX_NODES {
            continue;
        }
        for node in nodes.iter().step_by(nodes.len().div_ceil(PLACES)).map(|node| node.value()) {
            let (route, is_text) = (Route::to(node), |node: Option<Node>| node.and_then(Node::as_str) == Some(text));
            if let Some(saved) = edited(name, file, |editor| editor.set(&route, text)) {
                assert!(is_text(saved.get(&route)));
            }
            if let Some(saved) = edited(name, file, |editor| editor.set(&route.key(text), Value::list([text]))) {
                assert!(is_text(saved.get(&route.key(text).index(0))));
            }
            if let Some(saved) = edited(name, file, |editor| editor.insert(&route, 0, text)) {
                assert!(is_text(saved.get(&route.index(0))));
            }
            if let (Some(saved), Some(_)) = (edited(name, file, |editor| editor.remove(&route)), node.key()) {
                assert!(saved.get(&route).is_none());
            }
        }
    }
}

fn edited(name: &str, file: &[u8], change: impl FnOnce(&mut Editor) -> Result<(), Problem>) -> Option<Editor> {
    let mut editor = Editor::open(name, file.into()).ok()?;
    if change(&mut editor).is_err() {
        assert_eq!(editor.to_bytes(), file);
        return None;
    }
    Some(Editor::open(name, editor.to_bytes()).expect("an edited file can be read"))
}
