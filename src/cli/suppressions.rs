//! Writes a suppression into a policy.

use jiff::civil::Date;

use toolvet_core::doc::edit::{Editor, Route, Value};
use toolvet_core::doc::{Node, Problem};
use toolvet_core::model::Digest;

pub struct Waiver<'w> {
    pub fingerprint: Digest,
    pub reason: &'w str,
    pub expires: Option<Date>,
}

/// An entry for the same finding is renewed, since a policy may have only one.
pub fn add(editor: &mut Editor, waiver: &Waiver) -> Result<(), Problem> {
    let list = Route::default().key("rules").key("suppressions");
    let is_same = |entry: &Node| entry.get("fingerprint").is_some_and(|it| it.text().parse() == Ok(waiver.fingerprint));
    let expires = waiver.expires.map(|date| date.to_string());
    let Some(entry) = editor.get(&list).into_iter().flat_map(Node::items).find(is_same).map(Route::to) else {
        let members = [("fingerprint", waiver.fingerprint.to_string()), ("reason", waiver.reason.into())];
        return editor.push(&list, Value::map(members.into_iter().chain(expires.map(|date| ("expires", date)))));
    };
    editor.set(&entry.key("reason"), waiver.reason)?;
    match expires {
        Some(date) => editor.set(&entry.key("expires"), date),
        None => editor.remove(&entry.key("expires")),
    }
}
