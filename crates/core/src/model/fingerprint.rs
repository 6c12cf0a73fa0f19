//! Polygraph's fingerprint of a tool list. It is JSON as JavaScript writes it, hashed.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use crate::doc::{Kind, Node};
use crate::text::hex;

pub fn of_tools<'d>(tools: impl Iterator<Item = Node<'d>>) -> String {
    format!("0x{}", hex(&Sha256::digest(canonical(tools))))
}

fn canonical<'d>(tools: impl Iterator<Item = Node<'d>>) -> String {
    let member = |tool: Node<'d>, key: &str| tool.all(&[key]).last();
    let text = |tool, key| member(tool, key).map_or("", Node::text);
    let mut tools: Vec<Node> = tools.collect();
    tools.sort_by_cached_key(|tool| code_units(text(*tool, "name")));
    let write = |tool: Node<'d>| {
        let (name, description) = (string(text(tool, "name")), string(&tidy(text(tool, "description"))));
        let schema = member(tool, "inputSchema").map_or("null".into(), value);
        format!(r#"{{"name":{name},"description":{description},"inputSchema":{schema}}}"#)
    };
    format!("[{}]", tools.into_iter().map(write).collect::<Vec<_>>().join(","))
}

fn code_units(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}

fn tidy(description: &str) -> String {
    let words: Vec<&str> =
        description.split([' ', '\t', '\r', '\n', '\x0c', '\x0b']).filter(|word| !word.is_empty()).collect();
    words.join(" ").trim_matches(|c: char| c == '\u{feff}' || (c.is_whitespace() && c != '\u{85}')).into()
}

fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn value(node: Node) -> String {
    match node.kind() {
        Kind::Null => "null".into(),
        Kind::Bool => node.text().into(),
        Kind::Number => number(node.text().parse().unwrap_or(f64::NAN)),
        Kind::String => string(node.text()),
        Kind::List => format!("[{}]", node.items().map(value).collect::<Vec<_>>().join(",")),
        Kind::Map => {
            // JavaScript keeps keys that are array indexes first, in numeric order.
            let index =
                |key: &str| key.parse::<u32>().ok().filter(|index| index.to_string() == key).unwrap_or(u32::MAX);
            let mut members = BTreeMap::new();
            for (key, inner) in node.members() {
                members.insert(
                    (index(key.text()), code_units(key.text())),
                    format!("{}:{}", string(key.text()), value(inner)),
                );
            }
            format!("{{{}}}", members.into_values().collect::<Vec<_>>().join(","))
        }
    }
}

fn number(number: f64) -> String {
    if !number.is_finite() {
        return "null".into();
    }
    if number == 0.0 {
        return "0".into();
    }
    if (1e-6..1e21).contains(&number.abs()) {
        return number.to_string();
    }
    let written = format!("{number:e}");
    if number.abs() >= 1.0 { written.replace('e', "e+") } else { written }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::doc::Document;

    #[test]
    fn it_is_polygraphs() {
        for (tools, expected) in [
            (
                r#"[{"name":"b","description":"  Two\n\twords ","inputSchema":{"type":"object","properties":{"x":{"type":"string"}}},"annotations":{"readOnlyHint":true}},{"name":"a"}]"#,
                "0xe6ba79fe6c7f3aa6687e33516474e3e88ec294e302f89f17f0e9fc835f896468",
            ),
            (
                r#"[{"name":"e","description":"\ufeff\u00a0x \u00e9\u00a0","inputSchema":{"b":1.0,"10":1e21,"2":-0.0,"a":1e-7,"c":9007199254740993,"d":" p  q"}}]"#,
                "0xd7ad4ca9ae8abbc440b68bd931de373adfddb8889976a92673c64cc1867355d5",
            ),
        ] {
            let document = Document::parse("tools.json", tools.into()).unwrap();
            assert_eq!(of_tools(document.root().items()), expected, "{}", canonical(document.root().items()));
        }
    }
}
