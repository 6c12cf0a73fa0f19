//! Replacing spans of a file's text, and the lines around a place in it.

use std::ops::Range;

use crate::doc::{Document, Node, Syntax};
use crate::text::json_string;

/// Bytes of a text, and what to write in their place.
pub type Splice = (Range<usize>, String);

/// Equal splices count once. `None` if two others overlap.
pub fn spliced(text: &str, mut splices: Vec<Splice>) -> Option<String> {
    splices.sort_by_key(|(span, _)| (span.start, span.end));
    splices.dedup();
    let (mut out, mut copied) = (String::with_capacity(text.len()), 0);
    for (span, replacement) in &splices {
        out.extend([text.get(copied..span.start)?, replacement]);
        copied = span.end;
    }
    Some(out + text.get(copied..)?)
}

impl Node<'_> {
    /// Writes `text` in place of a part of this string, in the quotes that it has. `None` where they cannot hold it.
    pub fn splices_for(self, part: Range<usize>, text: &str) -> Option<Vec<Splice>> {
        let (document, whole, span) = (self.document(), self.span(), self.span_of(part.clone()));
        let written = document.text().get(whole.clone())?;
        let is_located = span != whole || written == self.text();
        if !is_located || document.has_aliases() || json_string(text).len() != text.len() + 2 || text.contains('\'') {
            return None;
        }
        let mut splices = vec![(span, text.to_owned())];
        let is_bare = document.syntax() == Syntax::Yaml && !document.is_plain && written == self.text();
        if is_bare && !written.contains('\n') && text.contains(['{', '}', '[', ']', ',', '#']) {
            let quote = Some("\"").filter(|_| !written.contains(['"', '\\']))?;
            splices.extend([whole.start, whole.end].map(|at| (at..at, quote.into())));
        }
        Some(splices)
    }
}

impl Document {
    /// That of its first line.
    pub(super) fn line_ending(&self) -> &'static str {
        match self.text.find(['\r', '\n']).map(|at| &self.text[at..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(rest) if rest.starts_with('\r') => "\r",
            _ => "\n",
        }
    }

    pub(super) fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind(['\r', '\n']).map_or(0, |end| end + 1)
    }

    /// Before its line ending.
    pub(super) fn line_end(&self, at: usize) -> usize {
        self.text[at..].find(['\r', '\n']).map_or(self.text.len(), |length| at + length)
    }

    /// That of the line that holds `at`.
    pub(super) fn indentation(&self, at: usize) -> &str {
        let line = &self.text[self.line_start(at)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    pub(super) fn starts_line(&self, at: usize) -> bool {
        self.line_start(at) + self.indentation(at).len() == at
    }

    /// One level: that of the first line that is indented.
    pub(super) fn indent_unit(&self) -> &str {
        let keys = self.root().descendants(&[]).filter(|node| node.is_key()).take(64);
        keys.map(|key| self.indentation(key.span().start)).find(|indent| !indent.is_empty()).unwrap_or("  ")
    }

    /// The lines that a span touches, with the line ending before them, or else the one after.
    pub(super) fn whole_lines(&self, span: Range<usize>) -> Range<usize> {
        let (start, end) = (self.line_start(span.start), self.line_end(span.end));
        let length = |is_pair: bool| 1 + usize::from(is_pair);
        match start {
            0 => 0..(end + length(self.text[end..].starts_with("\r\n"))).min(self.text.len()),
            _ => start - length(self.text[..start].ends_with("\r\n"))..end,
        }
    }

    /// Adds lines below the one that holds `at`.
    pub(super) fn lines_after(&self, at: usize, indent: &str, lines: &[String]) -> Splice {
        let (end, ending) = (self.line_end(at), self.line_ending());
        (end..end, lines.iter().flat_map(|line| [ending, if line.is_empty() { "" } else { indent }, line]).collect())
    }
}

/// From a member's key, or an item's start, to the end of its value.
pub(super) fn entry_span(value: Node) -> Range<usize> {
    value.key().unwrap_or(value).span().start..value.span().end
}

/// A list's items or a map's values.
pub(super) fn entries(container: Node<'_>) -> Vec<Node<'_>> {
    container.values().filter(|_| container.is_container()).collect()
}
