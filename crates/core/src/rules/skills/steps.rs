//! The code in instructions, read as one procedure: fenced blocks and code spans, in the order that they stand.

use std::ops::Range;

use super::files::{File, dialect_named};
use crate::command::{Dialect, Piece, has_trigger, is_command};
use crate::flow::Place;
use crate::load::Language;
use crate::rules::source::is_notable_example;

struct Fence {
    label: String,
    /// In the file.
    body: Range<usize>,
}

/// A fenced block is a paragraph of its own.
fn fence(paragraph: &str, start: usize) -> Option<Fence> {
    let (opening, body) = Some(paragraph).filter(|it| it.trim_start().starts_with(['`', '~']))?.split_once('\n')?;
    let label = ["```", "~~~"].iter().find_map(|mark| opening.trim().strip_prefix(mark))?;
    let label = label.trim_start_matches(['`', '~']).split_whitespace().next().unwrap_or_default();
    let start = start + opening.len() + 1;
    Some(Fence { label: label.to_ascii_lowercase(), body: start..start + body.trim_end_matches(['`', '~']).len() })
}

/// Whether a place is in a fenced block that names a language. One that the client runs is left out.
pub(super) fn is_in_code(file: &File, place: Place) -> bool {
    let block = file.paragraph_at(place).and_then(|(paragraph, _)| fence(paragraph.text(), 0));
    block.is_some_and(|block| !["", "!", "text", "txt", "plain", "markdown", "md"].contains(&block.label.as_str()))
}

pub(super) fn shell_pieces<'a>(file: &File<'a>) -> Vec<Piece<'a>> {
    if !file.has_trigger() {
        return Vec::new();
    }
    let piece =
        |span: Range<usize>, dialect| Piece { text: &file.text[span.clone()], place: file.place(span), dialect };
    let mut pieces = Vec::new();
    for paragraph in &file.paragraphs {
        let (text, start) = (&file.text[paragraph.span()], paragraph.span().start);
        if let Some(Fence { label, body }) = fence(text, start) {
            let is_shell = label.is_empty() && is_command(&file.text[body.clone()]);
            pieces.extend(dialect_named(&label).or(is_shell.then_some(Dialect::Posix)).map(|it| piece(body, it)));
            continue;
        }
        let mut marks = memchr::memchr_iter(b'`', text.as_bytes());
        while let Some((open, close)) = marks.next().zip(marks.next()) {
            if is_command(&text[open + 1..close]) {
                pieces.push(piece(start + open + 1..start + close, Dialect::Posix));
            }
        }
    }
    if pieces.iter().any(|piece| has_trigger(piece.text)) { pieces } else { Vec::new() }
}

/// The fenced blocks of one language, joined.
pub(super) struct Program {
    pub language: Language,
    pub text: String,
    /// Where each block starts in `text`, and in the file.
    pub starts: Vec<usize>,
    starts_in_file: Vec<usize>,
}

impl Program {
    pub fn span_in_file(&self, span: Range<usize>) -> Range<usize> {
        let moved = |at: usize, block: usize| self.starts_in_file[block] + at - self.starts[block];
        let block_at = |at: usize| self.starts.partition_point(|start| *start <= at) - 1;
        moved(span.start, block_at(span.start))..moved(span.end, block_at(span.end))
    }
}

pub(super) fn programs(file: &File) -> Vec<Program> {
    let language_of = |label: &str| match label {
        "python" | "python3" | "py" => Some(Language::Python),
        "javascript" | "js" | "node" | "mjs" | "typescript" | "ts" => Some(Language::TypeScript),
        _ => None,
    };
    let fences = file.paragraphs.iter().filter_map(|it| fence(&file.text[it.span()], it.span().start));
    let blocks: Vec<_> = fences.filter_map(|fence| Some((language_of(&fence.label)?, fence.body))).collect();
    let program = |language: Language| {
        let mut program = Program { language, text: String::new(), starts: Vec::new(), starts_in_file: Vec::new() };
        for (_, body) in blocks.iter().filter(|(own, _)| *own == language) {
            program.starts.push(program.text.len());
            program.starts_in_file.push(body.start);
            program.text.extend([&file.text[body.clone()], "\n"]);
        }
        Some(program).filter(|program| !program.text.is_empty() && is_notable_example(&program.text))
    };
    [Language::Python, Language::TypeScript].into_iter().filter_map(program).collect()
}
