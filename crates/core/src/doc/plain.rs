//! Code and prose as documents, so that a finding in them has a place like any other.

use std::ops::Range;

use super::builder::Builder;
use super::error::SyntaxError;
use super::{Document, Kind, Position, Problem, Syntax, encoding};

/// A minified file is one line, and every finding in it would cost as much as the whole file.
const LONG_LINE: usize = 500;
/// How a comment and a key start and end.
const ENCLOSURES: [(&str, &str); 2] = [("<!--", "-->"), ("-----BEGIN", "-----END")];

impl Document {
    /// A list of the lines that are not blank, without their indentation.
    pub fn of_lines(name: &str, bytes: Vec<u8>) -> Result<Self, Problem> {
        Self::plain(name, encoding::decode(name, bytes)?, |text, builder| {
            builder.open(Kind::List, 0)?;
            for piece in lines(text).flat_map(|line| pieces(text, line)) {
                let written = &text[piece.clone()];
                let span = piece.end - written.trim_start().len()..piece.start + written.trim_end().len();
                if !span.is_empty() {
                    builder.verbatim(Kind::String, span.clone(), span)?;
                }
            }
            builder.close(text.len());
            Ok(())
        })
    }

    /// A map whose `text` is a list of paragraphs, followed by any `facts` about the file.
    pub fn of_paragraphs(name: &str, text: String, facts: &[(&str, &str)]) -> Result<Self, Problem> {
        Self::plain(name, text, |text, builder| {
            builder.open(Kind::Map, 0)?;
            builder.scalar(Kind::String, 0..0, "text")?;
            builder.open(Kind::List, 0)?;
            paragraphs(text).into_iter().try_for_each(|span| builder.verbatim(Kind::String, span.clone(), span))?;
            builder.close(text.len());
            write_facts(facts, builder)?;
            builder.close(text.len());
            Ok(())
        })
    }

    /// One string, which came from no file.
    pub fn of_text(name: &str, text: &str) -> Result<Self, Problem> {
        Self::plain(name, text.into(), |text, builder| builder.verbatim(Kind::String, 0..text.len(), 0..text.len()))
    }

    /// Stands for a file that is not text: a map of what is known of it.
    pub fn of_facts(name: &str, facts: &[(&str, &str)]) -> Result<Self, Problem> {
        Self::plain(name, String::new(), |_, builder| {
            builder.open(Kind::Map, 0)?;
            write_facts(facts, builder)?;
            builder.close(0);
            Ok(())
        })
    }

    pub(super) fn plain(
        name: &str,
        text: String,
        read: impl FnOnce(&str, &mut Builder) -> Result<(), SyntaxError>,
    ) -> Result<Self, Problem> {
        let mut builder = Builder::for_plain_text(&text);
        match read(&text, &mut builder).and_then(|()| builder.finish()) {
            // An excerpt in YAML's manner adds nothing to the text.
            Ok(tree) => Ok(Self::new(name, Syntax::Yaml, text, tree).into_plain()),
            Err(error) => Err(Problem::at(name, Position::in_text(&text, error.at), error.cause)),
        }
    }
}

fn write_facts(facts: &[(&str, &str)], builder: &mut Builder) -> Result<(), SyntaxError> {
    facts.iter().flat_map(|(key, value)| [key, value]).try_for_each(|text| builder.scalar(Kind::String, 0..0, text))
}

/// Each with its ending.
fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1).chain([text.len()]);
    ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end)).filter(|line| !line.is_empty())
}

/// Front matter and fenced code are paragraphs of their own. No blank line ends them, a comment or a key.
fn paragraphs(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut is_open) = (Vec::<Range<usize>>::new(), false);
    let (mut fence, mut awaited) = (None::<&str>, None::<&str>);
    let has_any = ENCLOSURES.iter().any(|(start, _)| memchr::memmem::find(text.as_bytes(), start.as_bytes()).is_some());
    for line in lines(text) {
        let indented = text[line.clone()].trim_ascii_end();
        let (written, end) = (indented.trim_ascii_start(), line.start + indented.len());
        if written.is_empty() {
            is_open &= fence.or(awaited).is_some();
            continue;
        }
        let first = written.as_bytes()[0];
        // Most lines only carry on their paragraph.
        if let Some(paragraph) =
            found.last_mut().filter(|_| is_open && !has_any && !matches!(first, b'`' | b'~' | b'-'))
        {
            paragraph.end = end;
            continue;
        }
        let mark = &written[..written.bytes().take_while(|byte| *byte == first && b"`~".contains(byte)).count()];
        let opens = Some(mark).filter(|mark| mark.len() >= 3 && !written[mark.len()..].contains('`'));
        let opens = opens.or((line.start == 0 && written == "---").then_some(written));
        let opens = opens.filter(|_| fence.or(awaited).is_none());
        match found.last_mut().filter(|_| is_open && opens.is_none()) {
            Some(paragraph) => paragraph.end = end,
            None => found.push(line.start..end),
        }
        is_open = fence != Some(written);
        fence = opens.or(fence.filter(|_| is_open));
        for (start, stop) in ENCLOSURES.into_iter().filter(|_| has_any && fence.is_none() && written.contains("--")) {
            match (written.rfind(start), written.rfind(stop)) {
                (start @ Some(_), stop_at) if start > stop_at => awaited = Some(stop),
                (_, Some(_)) if awaited == Some(stop) => awaited = None,
                _ => {}
            }
        }
    }
    found
}

/// Cuts a long line where a statement ends, so that no credential is cut in two and escapes masking.
fn pieces(text: &str, mut line: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let rest = text.as_bytes()[line.clone()].get(LONG_LINE..).unwrap_or_default();
        let cut = rest.windows(2).position(|pair| matches!(pair, [b')' | b'}', b';' | b',' | b'}']));
        let piece = line.start..cut.map_or(line.end, |cut| line.start + LONG_LINE + cut + 2);
        line.start = piece.end;
        (!piece.is_empty()).then_some(piece)
    })
}
