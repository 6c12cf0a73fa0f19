//! Seeded properties of the readers, the folder and the redactor.

use proptest::prelude::*;
use serde_json::Value;
use toolvet_core::doc::Document;
use toolvet_core::secret::{Context, Redactor};
use toolvet_core::text::{Folded, fold};

use crate::common::*;

fn json_value() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<String>().prop_map(Value::from)
    ];
    leaf.prop_recursive(3, 24, 4, |inner| {
        let map = prop::collection::vec((any::<String>(), inner.clone()), 0..4).prop_map(Value::from_iter);
        prop_oneof![prop::collection::vec(inner, 0..4).prop_map(Value::from), map]
    })
}

/// Pieces that the detector, the decoder and the readers give a meaning to.
fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = [
        "\"",
        "'",
        "\\",
        ":",
        "://",
        "@",
        "=",
        "${",
        "}",
        "{",
        "[",
        "]",
        ",",
        ":-",
        "%2",
        "%41",
        "&#",
        ";",
        " ",
        "\n",
        "\r",
        "- ",
        "é",
        "😀",
        "\u{200b}",
        "\u{e0041}",
        "\u{fe0f}",
        "\u{1b}",
        "ﬃ",
        "token",
        "--password",
        "Bearer ",
        "a b c d e",
        "-----BEGIN PRIVATE KEY",
        "&a ",
        "*a",
        SECRET,
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..14).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_json_reader_agrees_with_serde_json(value in json_value(), cut in any::<prop::sample::Index>()) {
        let text = format!("{value:#}");
        toolvet::fuzz::json(text.as_bytes());
        let start = &text.as_bytes()[..=cut.index(text.len())];
        prop_assert_eq!(Document::parse("a.json", start.into()).is_ok(), serde_json::from_slice::<Value>(start).is_ok());
    }

    #[test]
    fn spans_stay_inside_the_document(text in awkward_text(), name in "a\\.(json|yaml|toml)") {
        for written in [text.clone(), format!("a: {text}"), format!("a: \"{text}\""), format!("a = \"{text}\"")] {
            let Ok(document) = Document::parse(&name, written.into()) else { continue };
            for node in document.root().descendants(&[]) {
                prop_assert!(document.text().get(node.span_of(0..node.text().len())).is_some());
            }
        }
    }

    #[test]
    fn folded_ranges_map_back_inside_the_source(text in awkward_text(), start in 0..40_usize, length in 1..20_usize) {
        let end = (start + length).min(fold(&text).len());
        prop_assert!(text.get(Folded::source_range(&text, start.min(end)..end)).is_some());
    }

    #[test]
    fn a_survey_spares_no_look_that_would_find_something(text in awkward_text()) {
        toolvet::fuzz::text(text.as_bytes());
    }

    #[test]
    fn an_excerpt_never_holds_a_token_or_a_control_character(before in awkward_text(), after in awkward_text(), at in any::<prop::sample::Index>(), is_setting: bool) {
        let text = format!("{before} ghp_Jf7Gs0Ya8Ue2Pk4Rh9Nw1Bx5 {after}");
        let start = text.floor_char_boundary(at.index(text.len()));
        let excerpt = Redactor::default().excerpt(&text, Context { label: None, is_setting }, start..text.ceil_char_boundary(start + 9));
        let shown = excerpt.parts().concat();
        prop_assert!(!["Jf7Gs0", "Nw1Bx5"].iter().any(|piece| shown.contains(piece)), "{}", shown);
        prop_assert!(!shown.contains(char::is_control), "{:?}", shown);
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn awkward_text_in_every_field_is_scanned_and_pinned(texts in prop::collection::vec(prop::array::uniform5(awkward_text()), 150)) {
        let server = |(index, [a, b, c, d, e]): (usize, &[String; 5])| {
            let runner = ["", "npx ", "uvx ", "docker run ", "sh -c "][index % 5];
            let entry = serde_json::json!({
                "command": format!("{runner}{a}"), "args": [b, c], "url": d, "env": { a: e },
                "tools": [tool(&format!("t{b}"), &format!("{c} {e}"))],
                "resourceTemplates": [{ "name": "r", "uriTemplate": format!("{d}%é") }, { "name": "s", "uriTemplate": e }],
            });
            (format!("{index}{a}"), entry)
        };
        let project = Project::with("mcp.json", serde_json::json!({ "mcpServers": Value::from_iter(texts.iter().enumerate().map(server)) }));
        project.run("scan --max-findings 0").exits(1);
        project.run("baseline create").exits(0);
        project.run("baseline diff").exits(0).says("No difference");
    }
}
