//! Generated secrets and markup, and the checks that no output lets them through.

use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use super::seeded;

pub const FORMATS: [&str; 10] =
    ["text", "json", "sarif", "github", "markdown", "junit", "gitlab", "html", "csv", "cyclonedx"];
/// How many places in a server a text can stand in.
pub const PLACES: usize = 12;

/// What toolvet wrote, each with its format.
pub type Output = Vec<(&'static str, String)>;

#[derive(Clone, Debug)]
pub struct Planted {
    /// What must not be shown: the random part as it is, and as it is written.
    forms: [String; 2],
    pub text: String,
    pub place: usize,
}

pub fn planted() -> impl Strategy<Value = Planted> {
    let leads = select(vec!["ghp_", "sk-", "glpat-", "api_key=", "Bearer ", "--token ", "redis://app:"]);
    // Names, excerpts and messages are cut at about these lengths.
    let padding = (select(vec![0, 36, 40, 160, 200, 280, 500, 1000]), 0..60_usize);
    ("([g-w][G-W][1-9]){10}", leads, 0..10, padding, 0..PLACES).prop_map(
        |(random, lead, encoding, (cut, back), place)| {
            let secret = format!("{lead}{random}{}", if lead.contains("://") { "@db.test" } else { "" });
            let each = |write: fn(u32) -> String| {
                let spell = |text: &str| text.chars().map(|c| write(c.into())).collect::<String>();
                (spell(&secret), spell(&random))
            };
            let whole = |written: String| (written.clone(), written[written.len() / 2..][..12].to_owned());
            let (written, disguised) = match encoding {
                0 | 1 => (secret.clone(), random.clone()),
                2 => whole(STANDARD.encode(&secret)),
                3 => whole(URL_SAFE_NO_PAD.encode(format!("a {secret}"))),
                4 => whole(STANDARD.encode(STANDARD.encode(&secret))),
                5 => each(|code| format!("{code:02x}")),
                6 => each(|code| format!("%{code:02X}")),
                7 => each(|code| format!("&#{code};")),
                8 => each(|code| char::from_u32(0xe0000 + code).unwrap().into()),
                _ => (secret.replacen(&random[14..], &format!("\u{200b}{}", &random[14..]), 1), random.clone()),
            };
            let padding = &"Then some words. ".repeat(60)[..usize::saturating_sub(cut, back)];
            let disguised =
                disguised.chars().map(|c| if c.is_ascii() { c.into() } else { c.escape_unicode().to_string() });
            Planted { text: format!("{padding} {written} and more"), forms: [random, disguised.collect()], place }
        },
    )
}

/// Each piece is live markup in the formats beside it, if it gets there as it is.
const MARKUP: [(&str, &[&str]); 15] = [
    ("<zq>", &["html", "junit", "markdown"]),
    ("]]><zq ", &["html", "junit", "markdown"]),
    ("zq\" a=\"", &["html", "junit", "json", "sarif", "gitlab", "csv", "cyclonedx"]),
    ("&zq;", &["html", "junit", "markdown"]),
    ("[zq](zq)", &["markdown"]),
    ("|zq", &["markdown"]),
    ("`zq`", &["markdown"]),
    ("**zq**", &["markdown"]),
    ("%0Azq", &["github"]),
    ("##[zq]", &["text", "github", "markdown", "junit", "html", "csv"]),
    ("##vso[zq]", &["text", "sarif", "github", "markdown", "junit", "gitlab", "html", "csv"]),
    ("\n::zq::", &FORMATS),
    ("\r\u{1b}[2J\u{9b}\u{7}\u{0}", &FORMATS),
    ("\u{202e}zq\u{2028}", &FORMATS),
    ("\u{ffff}", &["junit"]),
];

pub fn markup() -> impl Strategy<Value = String> {
    let pieces: Vec<&str> = MARKUP.iter().map(|piece| piece.0).chain(["\\", "=", "@", "'", "é", " "]).collect();
    prop::collection::vec(select(pieces), 1..6).prop_map(|pieces| pieces.concat())
}

pub fn assert_no_secret(plants: &[Planted], all: Output) {
    let mut pieces = HashMap::new();
    for plant in plants {
        for form in &plant.forms {
            pieces.extend(form.as_bytes().windows(form.len().max(30) * 3 / 10).map(|piece| (piece, plant)));
        }
    }
    let needles: Vec<&[u8]> = pieces.keys().copied().collect();
    let search = aho_corasick::AhoCorasick::new(&needles).unwrap();
    for (format, output) in all {
        let Some(found) = search.find(&output) else { continue };
        let plant = pieces[needles[found.pattern().as_usize()]];
        panic!("{format} shows {:?} of {plant:?} after {:?}", &output[found.range()], before(&output, found.start()));
    }
}

pub fn assert_only_text(all: Output) {
    assert!(all.iter().filter(|(_, output)| output.contains("zq")).count() > all.len() / 2);
    for (format, output) in all {
        for (piece, _) in MARKUP.iter().filter(|(_, formats)| formats.contains(&format)) {
            assert_eq!(output.find(piece).map(|at| before(&output, at)), None, "{format} holds {piece:?}");
        }
        let is_line_end = |c: char| c == '\n' || (c == '\r' && format == "csv");
        let control = output.find(|c: char| c.is_control() && !is_line_end(c));
        assert_eq!(control.map(|at| before(&output, at)), None, "{format} holds a control character");
        match format {
            "json" | "sarif" | "gitlab" | "cyclonedx" => drop(serde_json::from_str::<Value>(&output).unwrap()),
            "csv" => {
                for row in csv::Reader::from_reader(output.as_bytes()).into_records() {
                    assert!(!row.unwrap().iter().any(|cell| cell.trim_start().starts_with(['=', '+', '-', '@'])));
                }
            }
            _ => {}
        }
    }
}

fn before(output: &str, at: usize) -> &str {
    &output[output.floor_char_boundary(at.saturating_sub(200))..output.floor_char_boundary(at)]
}

/// One case holds many samples, so there is nothing to gain from shrinking it.
pub fn unshrunk(cases: u32) -> ProptestConfig {
    ProptestConfig { max_shrink_iters: 0, ..seeded(cases) }
}
