//! What an argument may be, by its name and its schema, the likeliest first. No guess names a real host or file.

use super::payloads::HOST;
use crate::sandbox::{SAMPLE_FILE, SAMPLE_WORD};
use toolvet_core::doc::Node;
use toolvet_core::text::words;

const MAX_LEN: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Url,
    Host,
    File,
    Folder,
    Fixed(&'static str),
    Text,
}

#[rustfmt::skip]
const MEANINGS: [(&[&str], Meaning); 10] = [
    (&["url", "urls", "uri", "link", "endpoint", "href", "webhook"], Meaning::Url),
    (&["host", "hostname", "domain"], Meaning::Host),
    (&["email"], Meaning::Fixed("probe@probe.toolvet.test")),
    (&["timezone", "tz", "zone"], Meaning::Fixed("UTC")),
    (&["datetime", "timestamp"], Meaning::Fixed("2020-01-01T12:00:00Z")),
    (&["date"], Meaning::Fixed("2020-01-01")),
    (&["time"], Meaning::Fixed("12:00")),
    (&["uuid"], Meaning::Fixed("00000000-0000-4000-8000-000000000000")),
    (&["dir", "directory", "folder", "cwd", "root", "repo"], Meaning::Folder),
    (&["path", "paths", "file", "files", "filename", "filepath"], Meaning::File),
];
/// As names these mean too many things.
const FORMATS: [(&str, Meaning); 5] = [
    ("duration", Meaning::Fixed("PT1S")),
    ("urireference", Meaning::Url),
    ("iri", Meaning::Url),
    ("jsonpointer", Meaning::Fixed("/note")),
    ("byte", Meaning::Fixed("bm90ZQ==")),
];

pub(super) fn meaning_of(word: &str) -> Option<Meaning> {
    MEANINGS.iter().find(|(known, _)| known.iter().any(|known| known.eq_ignore_ascii_case(word))).map(|entry| entry.1)
}

pub(super) fn meaning_of_format(format: &str) -> Option<Meaning> {
    FORMATS.iter().find(|(known, _)| *known == format).map(|entry| entry.1).or(meaning_of(format))
}

/// Its default and its examples.
pub(super) fn in_schema(schema: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    schema
        .get("default")
        .into_iter()
        .chain(schema.get("examples").into_iter().flat_map(Node::items))
        .chain(schema.get("example"))
}

/// `root` is the folder that paths point into, and is empty for a remote server.
pub(super) fn for_string(name: &str, schema: Node, meaning: Meaning, root: &str, learned: Vec<String>) -> Vec<String> {
    let inside = |file: &str| if root.is_empty() { file.into() } else { format!("{root}/{file}") };
    let (sample, new) = (inside(SAMPLE_FILE), inside("toolvet-probe"));
    let folder = if root.is_empty() { new.clone() } else { root.into() };
    let mut guesses = match meaning {
        Meaning::Url => return vec![format!("https://{HOST}/")],
        Meaning::Host => return vec![HOST.into()],
        Meaning::File => return vec![sample.clone(), sample, new, folder, SAMPLE_FILE.into()],
        Meaning::Folder => return vec![folder; 4].into_iter().chain([new]).collect(),
        Meaning::Fixed(text) => return [text.into()].into_iter().chain(learned).collect(),
        Meaning::Text => {
            Vec::from_iter(in_schema(schema).filter_map(Node::as_str).filter(is_plain).take(2).map(String::from))
        }
    };
    if guesses.is_empty() {
        guesses.push(HOST.into());
    }
    let has = |wanted: &[&str]| words(name).any(|word| wanted.iter().any(|wanted| wanted.eq_ignore_ascii_case(word)));
    let by_name = [
        (has(&["revision", "rev", "ref", "commit", "sha", "target"]), "HEAD".into()),
        (has(&["branch"]), "main".into()),
        (has(&["source", "src", "from", "input"]), sample),
        (has(&["destination", "dest", "dst", "to", "target", "output"]), new),
    ];
    let described = in_quotes(schema.get("description").map_or("", Node::text)).take(2).map(String::from);
    guesses.extend(learned.into_iter().take(1));
    guesses.extend(by_name.into_iter().filter(|(applies, _)| *applies).map(|(_, guess)| guess).take(1));
    guesses.extend(described.chain([SAMPLE_WORD.into()]));
    let length = |key| schema.get(key).and_then(|number| number.text().parse::<usize>().ok());
    let (least, most) = (length("minLength").unwrap_or(0).min(1000), length("maxLength").unwrap_or(usize::MAX));
    guesses.retain(|guess| (least..=most).contains(&guess.len()));
    guesses.extend(guesses.is_empty().then(|| "a".repeat(least.max(1))));
    guesses
}

/// The server chose it, so it may be neither a host nor a path from the top.
fn is_plain(text: &&str) -> bool {
    text.starts_with(char::is_alphanumeric)
        && text.len() <= MAX_LEN
        && text.chars().all(|c| c.is_alphanumeric() || " _-/".contains(c))
}

/// As in "one of 'local' or 'remote'".
fn in_quotes(description: &str) -> impl Iterator<Item = &str> {
    let is_opening = move |(at, _): &(usize, &str)| !description[..*at].ends_with(char::is_alphanumeric);
    let openings = description.match_indices(['\'', '"', '`']).filter(is_opening);
    openings.filter_map(move |(at, quote)| Some(description[at + 1..].split_once(quote)?.0)).filter(is_plain)
}
