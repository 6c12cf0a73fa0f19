//! The headers in which the stateless era repeats parts of a call, so that a proxy need not read its body.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use serde_json::Value;

use crate::mcp::Message;
use toolvet_core::doc::Node;

/// For each tool, the JSON pointers of the arguments that are repeated, with their headers.
#[derive(Default)]
pub(super) struct Mirror(BTreeMap<String, Vec<(String, String)>>);

impl Mirror {
    pub fn learn(&mut self, page: Node) {
        for tool in page.all(&["tools"]).flat_map(Node::items) {
            let mut marked = Vec::new();
            tool.all(&["inputSchema"]).for_each(|schema| collect(schema, "/arguments", &mut marked));
            self.0.extend(tool.get("name").filter(|_| !marked.is_empty()).map(|name| (name.text().into(), marked)));
        }
    }

    pub fn headers(&self, message: &Message) -> HeaderMap {
        let name = message.params.get("name").or(message.params.get("uri"));
        let marked = name.and_then(|name| self.0.get(name.as_str()?)).into_iter().flatten();
        let arguments =
            marked.map(|(pointer, header)| (format!("mcp-param-{header}"), message.params.pointer(pointer)));
        let header =
            |(name, value): (String, Option<&Value>)| Some((name.parse::<HeaderName>().ok()?, written(value?)?));
        arguments.chain([("mcp-name".into(), name)]).filter_map(header).collect()
    }
}

fn collect(schema: Node, pointer: &str, marked: &mut Vec<(String, String)>) {
    const MAX_HEADERS: usize = 64;
    for (name, inner) in schema.all(&["properties"]).flat_map(Node::members) {
        let pointer = format!("{pointer}/{}", name.text().replace('~', "~0").replace('/', "~1"));
        let header = inner.get("x-mcp-header").filter(|_| marked.len() < MAX_HEADERS);
        marked.extend(header.map(|header| (pointer.clone(), header.text().into())));
        collect(inner, &pointer, marked);
    }
}

fn written(value: &Value) -> Option<HeaderValue> {
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        _ => return None,
    };
    let is_plain =
        text.bytes().all(|b| (b' '..=b'~').contains(&b)) && text.trim() == text && !text.starts_with("=?base64?");
    if is_plain { text } else { format!("=?base64?{}?=", BASE64_STANDARD.encode(text)) }.parse().ok()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use toolvet_core::doc::Document;

    #[test]
    fn the_name_and_marked_arguments_are_repeated() {
        let schema = json!({ "properties": { "region": { "x-mcp-header": "Region" }, "text": {} } });
        let page = json!({ "tools": [{ "name": "find", "inputSchema": schema }] });
        let mut mirror = Mirror::default();
        mirror.learn(Document::parse("page.json", page.to_string().into()).unwrap().root());
        let params = json!({ "name": "find", "arguments": { "region": "é", "text": "a" } });
        let headers = mirror.headers(&Message { method: "tools/call", params, revision: None });
        assert_eq!(format!("{headers:?}"), r#"{"mcp-param-region": "=?base64?w6k=?=", "mcp-name": "find"}"#);
    }
}
