//! The YAML at the top of a Markdown file. Clients also accept some that is not valid, so it is read in several ways.

use std::ops::Range;

use super::builder::NodeArena;
use super::{Document, Kind, Node, Syntax};

/// Aliases can make a few lines stand for a million values, which no front matter needs.
const MAX_VALUES: usize = 100_000;

impl Document {
    pub fn with_front_matter(mut self) -> Self {
        let Some(body) = body(self.text()) else { return self };
        // Blanks take the place of what comes before, so that an offset is the same as in the file.
        let text = blanked(&self.text()[..body.start]) + &self.text()[body];
        let strict = Self::of_yaml(self.name(), &text);
        let repaired = strict.is_none().then(|| Self::of_yaml(self.name(), &without_invalid_entries(&text))).flatten();
        let lenient = Self::plain(self.name(), text, |text, builder| {
            builder.open(Kind::Map, 0)?;
            entries(text)
                .into_iter()
                .flatten()
                .try_for_each(|span| builder.verbatim(Kind::String, span.clone(), span))?;
            builder.close(text.len());
            Ok(())
        });
        self.front_matter = strict.into_iter().chain(lenient.ok()).chain(repaired).collect();
        self
    }

    fn of_yaml(name: &str, text: &str) -> Option<Self> {
        let tree = Self::read(text, Syntax::Yaml, NodeArena::default()).ok()?;
        (tree.slots.len() <= MAX_VALUES).then(|| Self::new(name, Syntax::Yaml, text.into(), tree))
    }

    /// The entries of the front matter that are valid YAML.
    pub fn front_matter_values(&self) -> Option<Node<'_>> {
        self.front_matter.iter().find(|reading| !reading.is_plain).map(Self::root)
    }

    /// Whether this offset lies before the dashes that close the front matter. False if nothing closes it.
    pub fn is_in_front_matter(&self, offset: usize) -> bool {
        self.front_matter.first().is_some_and(|reading| (offset + 1..self.text().len()).contains(&reading.text().len()))
    }

    /// The values under a key of the front matter, as YAML gives them. Where reading it line by line finds the key
    /// more often, those values follow, each as the one string that was written.
    pub fn front_matter(&self, key: &str) -> Vec<Node<'_>> {
        let mut found = Vec::new();
        for reading in &self.front_matter {
            let values: Vec<Node> =
                reading.root().members().filter(|(own, _)| own.text() == key).map(|it| it.1).collect();
            if values.len() > found.len() {
                found.extend(values);
            }
        }
        found
    }
}

/// Spaces in place of all but the line ends.
fn blanked(text: &str) -> String {
    text.bytes().map(|byte| if matches!(byte, b'\n' | b'\r') { char::from(byte) } else { ' ' }).collect()
}

/// A description with a colon in it is not YAML, and a client still obeys the entries around it.
fn without_invalid_entries(text: &str) -> String {
    let line_start = |key: &Range<usize>| text[..key.start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let starts: Vec<usize> = entries(text).iter().map(|[key, _]| line_start(key)).collect();
    let bounds: Vec<usize> = [0].into_iter().chain(starts).chain([text.len()]).collect();
    let kept = |&[start, end]: &[usize; 2]| match Document::of_yaml("", &text[start..end]) {
        Some(entry) if entry.root().is_map() => text[start..end].to_owned(),
        _ => blanked(&text[start..end]),
    };
    bounds.array_windows().map(kept).collect()
}

/// Each line that is not blank, from its start to its last visible character.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.split_inclusive(['\n', '\r']).scan(0, |end, line| {
        *end += line.len();
        Some((*end - line.len(), line.trim_ascii_end()))
    });
    lines.filter(|(_, line)| !line.is_empty())
}

/// What stands between the two lines of dashes. Indented dashes are part of a value, and close nothing.
fn body(text: &str) -> Option<Range<usize>> {
    let mut lines = lines(text).peekable();
    lines.next().filter(|(_, first)| first.trim_ascii_start().starts_with("---") && !first.contains("----"))?;
    let start = lines.peek()?.0;
    Some(start..lines.find(|(_, line)| *line == "---").map_or(text.len(), |(end, _)| end))
}

/// The span of each `key:` at the left margin, and of all that follows it up to the next one.
fn entries(text: &str) -> Vec<[Range<usize>; 2]> {
    let indent_of = |line: &str| line.len() - line.trim_ascii_start().len();
    let (mut entries, mut margin) = (Vec::<[Range<usize>; 2]>::new(), usize::MAX);
    for (start, line) in lines(text).filter(|(_, line)| !line.trim_ascii_start().starts_with('#')) {
        margin = margin.min(indent_of(line));
        let is_entry = indent_of(line) == margin && !line[margin..].starts_with('-');
        match (line.split_once(':').filter(|_| is_entry), entries.last_mut()) {
            (Some((key, value)), _) => {
                let bare = key.trim_start_matches([' ', '\t', '"', '\'']);
                let key_start = start + key.len() - bare.len();
                let key_end = key_start + bare.trim_end_matches([' ', '\t', '"', '\'']).len();
                let end = start + line.len();
                entries.push([key_start..key_end, end - value.trim_ascii_start().len()..end]);
            }
            (None, Some([_, value])) => value.end = start + line.len(),
            (None, None) => {}
        }
    }
    entries
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str, key: &str) -> Vec<String> {
        let document = Document::of_paragraphs("a.md", text.into(), &[]).unwrap().with_front_matter();
        let values = document.front_matter(key).into_iter().flat_map(Node::values);
        values.inspect(|value| assert!(text[value.span()].contains(value.text()))).map(|it| it.text().into()).collect()
    }

    #[test]
    fn any_spelling_of_yaml_is_read() {
        for text in [
            "---\nk: v # a comment\n---\nk: body",
            "\n---\r\n'k': [v]\r\n---\r\n",
            "---\n{\"\\u006b\": \"v\"}\n---",
            "---\na: |\n  ---\nb: &b v\nk: *b\n---",
        ] {
            assert_eq!(values(text, "k"), ["v"], "{text}");
        }
    }

    #[test]
    fn valid_entries_keep_their_values_beside_an_invalid_one() {
        let text = "\n---\na: b: c\n  d: e\nk:\n  l: [v]\n---\n";
        let document = Document::of_paragraphs("a.md", text.into(), &[]).unwrap().with_front_matter();
        let list = document.front_matter_values().unwrap().get("k").unwrap().get("l").unwrap();
        assert_eq!((&text[list.span()], list.problem("").position.unwrap().line), ("[v]", 6));
    }

    #[test]
    fn what_is_not_yaml_is_read_by_line() {
        assert_eq!(values("---\na: b: c\n\"k\" : v\n  - w\nl: x\n---", "k"), ["v\n  - w"]);
        assert_eq!(values("---\nk: v\n\nIt is never closed.", "k"), ["v\n\nIt is never closed."]);
        assert!(values("k: v\n---\n", "k").is_empty());
    }
}
