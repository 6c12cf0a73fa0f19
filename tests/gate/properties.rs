//! Seeded properties of fingerprints, digests and URI rules.

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use crate::common::*;
use crate::under;

fn advertised_tool() -> impl Strategy<Value = Value> {
    let texts = vec!["Runs a shell command.", POISON, "a", "é 😀", "no", "12", "Uses ghp_u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H"];
    let leaf = prop_oneof![
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        prop::sample::select(texts).prop_map(Value::from)
    ];
    let nested = leaf.prop_recursive(2, 10, 3, |inner| {
        let keys = prop::sample::select(vec!["title", "page_token", "maximum", "x-vendor", "items"]);
        prop_oneof![
            prop::collection::vec(inner.clone(), 1..3).prop_map(Value::from),
            prop::collection::vec((keys, inner), 1..4).prop_map(Value::from_iter)
        ]
    });
    (nested.clone(), nested).prop_map(|(property, meta)| {
        let schema = json!({ "type": "object", "required": ["a", "b"], "properties": { "a": property, "b": { "enum": [POISON, "x", 1] } } });
        json!({ "name": "first", "description": "Writes a file.", "inputSchema": schema, "_meta": { "note": meta } })
    })
}

/// Block YAML with every map, and every list whose order means nothing, reversed.
fn reformatted(value: &Value, key: &str, indent: &str) -> String {
    let inner = format!("{indent}  ");
    match value {
        Value::Object(members) => members
            .iter()
            .rev()
            .map(|(key, value)| format!("\r\n{indent}{key}: {}", reformatted(value, key, &inner)))
            .collect(),
        Value::Array(items) => {
            let mut lines: Vec<String> =
                items.iter().map(|item| format!("\r\n{indent}- {}", reformatted(item, "", &inner))).collect();
            if ["tools", "required", "enum"].contains(&key) {
                lines.reverse();
            }
            lines.concat()
        }
        Value::String(text) => format!("'{text}' # text"),
        Value::Number(number) => format!("{number}.0"),
        _ => value.to_string(),
    }
}

fn leaves(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Object(members) => members.values_mut().flat_map(leaves).collect(),
        Value::Array(items) => items.iter_mut().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

fn spelling_of_denied_uri() -> impl Strategy<Value = String> {
    let choose = |options: &[&'static str]| prop::sample::select(options.to_vec());
    let divider =
        choose(&["/", "//", "/./", "/x/../", "/%2e/", "/x/%2E%2e/", "%2f", "\\", "%5C", "/x%2f..%2f", "%252f"]);
    let parts = (
        choose(&["https://", "HTTPS://", " https://", "https:/", "https:\\\\", "ht\ttps://"]),
        choose(&["", "user@", "a.test:pw@"]),
        choose(&["docs.test", "DOCS.Test", "docs.test.", "%64ocs.test", "ｄocs.test", "docs。test"]),
        choose(&["", ":443", ":0443", ":"]),
        choose(&["/team", "/%74eam", "/TEAM", "/a/../team", "/../team"]),
        divider,
        choose(&["hr", "%68%72", "hr/", "hr/pay?x=1", "hr#top", "hr/x/..", "%2568r"]),
    );
    parts.prop_map(|(scheme, user, host, port, first, divider, last)| {
        [scheme, user, host, port, first, divider, last].concat()
    })
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn reformatting_changes_no_fingerprint_and_no_digest(first in advertised_tool()) {
        let document = catalog([first, tool("second", POISON)]);
        let project = Project::with("a.json", &document);
        project.write("b.yaml", reformatted(&document, "", ""));
        let [one, other] = ["a.json", "b.yaml"].map(|file| {
            project.run(&format!("baseline create {file} --output {file}.pin")).exits(0);
            let mut fingerprints: Vec<String> = project.report(&format!("scan {file}")).column("findings", "fingerprint").into_iter().map(String::from).collect();
            fingerprints.sort();
            let pinned = project.read(&format!("{file}.pin"));
            (fingerprints, pinned.lines().filter(|line| line.contains("\"digest\"")).map(String::from).collect::<Vec<_>>())
        });
        prop_assert!(one.0.len() >= 3 && one.1.len() == 3);
        prop_assert_eq!(one, other);
    }

    #[test]
    fn any_change_of_an_advertised_value_is_drift(first in advertised_tool(), picks in any::<[Index; 4]>()) {
        let project = Project::with("a.json", catalog([first.clone()]));
        project.run("baseline create").exits(0);
        project.run("baseline diff").exits(0);
        for pick in picks {
            let mut changed = first.clone();
            let mut leaves = leaves(&mut changed);
            let leaf = leaves.swap_remove(pick.index(leaves.len()));
            *leaf = match &*leaf {
                Value::Bool(flag) => (!flag).into(),
                Value::String(text) => format!("{text}7").into(),
                number => (number.as_i64().unwrap() ^ 1).into(),
            };
            project.write("a.json", catalog([changed])).run("baseline diff").exits(1);
        }
    }

    #[test]
    fn no_spelling_of_a_uri_escapes_a_deny(uris in prop::collection::vec(spelling_of_denied_uri(), 60)) {
        let sibling = "https://docs.test/team/hr-public".to_owned();
        let resources: Vec<Value> = uris.iter().chain([&sibling]).enumerate().map(|(index, uri)| json!({ "name": index.to_string(), "uri": uri })).collect();
        let report = under("version: 0.3\nrules: {resource_uris: {deny: ['https://docs.test/team/hr']}}", json!({ "resources": resources }));
        for (index, uri) in uris.iter().chain([&sibling]).enumerate() {
            let is_denied = report.findings().iter().any(|finding| finding["rule_name"] == "uri-denied" && finding["subject_name"] == index.to_string().as_str());
            prop_assert_eq!(is_denied, *uri != sibling, "{}", uri);
        }
    }
}
