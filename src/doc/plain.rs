//! Code and prose as documents, so that a finding in them has a place like any other.

use std::ops::Range;

use super::{Builder, Document, Fault, Kind, Position, Problem, Syntax, encoding};

/// A minified file is one line, and every finding in it would cost as much as the whole file.
const LONG_LINE: usize = 500;

impl Document {
    /// A list of the lines that are not blank, without their indentation.
    pub fn of_lines(name: &str, bytes: Vec<u8>) -> Result<Self, Problem> {
        Self::plain(name, encoding::decode(name, bytes)?, |text, builder| {
            builder.open(Kind::List, 0)?;
            for piece in lines(text, 0).flat_map(|line| pieces(text, line)) {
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

    fn plain(
        name: &str,
        text: String,
        read: impl FnOnce(&str, &mut Builder) -> Result<(), Fault>,
    ) -> Result<Self, Problem> {
        let mut builder = Builder::new(&text);
        match read(&text, &mut builder).and_then(|()| builder.finish()) {
            // An excerpt in YAML's manner adds nothing to the text.
            Ok(tree) => Ok(Self { is_plain: true, ..Self::new(name, Syntax::Yaml, text, tree) }),
            Err(fault) => Err(Problem::at(name, Position::in_text(&text, fault.at), fault.cause)),
        }
    }
}

/// The lines from byte `from` on, each with its ending.
fn lines(text: &str, from: usize) -> impl Iterator<Item = Range<usize>> {
    text[from..].split_inclusive('\n').scan(from, |start, line| {
        *start += line.len();
        Some(*start - line.len()..*start)
    })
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
