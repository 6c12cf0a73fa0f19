//! The document readers, and what is done to the text in them.

use serde_json::Value;

use toolvet_core::doc::{Document, Kind, Node};
use toolvet_core::model::content_digest;
use toolvet_core::secret::{self, Context, Redactor};
use toolvet_core::text::{Folded, Prefilter, escape, fold, hidden_chars, payloads, prefiltered_payloads};

/// Whatever `serde_json` reads, our reader reads alike.
pub fn json(bytes: &[u8]) {
    let document = read("input.json", bytes);
    if let Ok(expected) = serde_json::from_slice::<Value>(bytes) {
        assert_eq!(value_of(document.expect("valid JSON is read").root()), expected);
    }
}

pub fn yaml(bytes: &[u8]) {
    read("input.yaml", bytes);
}

pub fn toml(bytes: &[u8]) {
    read("input.toml", bytes);
}

/// The readers of code and prose; folding, decoding and masking.
pub fn text(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    Document::of_lines("input", bytes.into()).iter().for_each(check_places);
    for written in [text.to_string(), format!("---\n{text}")] {
        let Ok(document) = Document::of_paragraphs("input", written, &[]).map(Document::with_front_matter) else {
            continue;
        };
        check_places(&document);
        assert!(document.front_matter("name").iter().all(|value| document.text().get(value.span()).is_some()));
    }
    let folded = fold(&text);
    let middle = folded.len() / 3..folded.len() * 2 / 3;
    let matched = Folded::source_range(&text, middle);
    assert!(text.get(matched.clone()).is_some());
    for payload in payloads(&text) {
        assert!(text.get(payload.span).is_some() && payload.text.len() < text.len());
    }
    let decoded =
        |prefilter| prefiltered_payloads(&text, prefilter).into_iter().map(|payload| payload.text).collect::<Vec<_>>();
    assert_eq!(decoded(Prefilter::of(&text)), decoded(Prefilter::UNKNOWN));
    assert_eq!(hidden_chars(&escape(&text)).next(), None);
    for context in [Context::default(), Context { label: Some("token"), is_setting: true }] {
        let secrets = secret::find(&text, context);
        assert_eq!(secrets, secret::find_prefiltered(&text, Prefilter::UNKNOWN, context));
        assert!(secrets.iter().all(|secret| text.get(secret.span.clone()).is_some()));
        assert!(secrets.is_sorted_by(|first, next| first.span.end <= next.span.start));
        let excerpt = Redactor::default().excerpt(&text, context, matched.clone());
        assert!(!excerpt.parts().concat().contains(char::is_control));
    }
}

fn read(name: &str, bytes: &[u8]) -> Option<Document> {
    let document = Document::parse(name, bytes.into()).ok()?;
    check_places(&document);
    content_digest(document.root());
    Some(document)
}

/// Every node, and the second half of its text, has a place in the file.
fn check_places(document: &Document) {
    // Aliases can make a million nodes of a small file, and the later ones are copies.
    for node in document.root().descendants(&[]).take(5000) {
        let text = node.text();
        for span in [node.span(), node.span_of(text.floor_char_boundary(text.len() / 2)..text.len())] {
            assert!(document.text().get(span.clone()).is_some(), "{span:?} is no part of the file");
            let region = document.region(span);
            assert!(region.start <= region.end);
        }
        assert_eq!(node.members().count() + node.items().count(), node.count());
    }
}

fn value_of(node: Node) -> Value {
    match node.kind() {
        Kind::Null => Value::Null,
        Kind::String => node.text().into(),
        // A repeated key may have replaced a number that is out of range.
        Kind::Bool | Kind::Number => serde_json::from_str(node.text()).unwrap_or_default(),
        Kind::List => node.items().map(value_of).collect(),
        Kind::Map => node.members().map(|(key, value)| (key.text(), value_of(value))).collect(),
    }
}
