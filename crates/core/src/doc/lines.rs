//! Byte offsets to lines and columns.

/// Both count from 1. Columns count Unicode code points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    pub(super) fn in_text(text: &str, offset: usize) -> Self {
        Self::START.after(text.as_bytes(), 0, offset.min(text.len()))
    }

    /// Where `bytes[from..to]` leads from here. A lone CR ends a line, as it does in editors.
    fn after(self, bytes: &[u8], from: usize, to: usize) -> Self {
        let ends_line = |at: &usize| bytes[from + at] == b'\n' || bytes.get(from + at + 1) != Some(&b'\n');
        let (mut position, mut line_start) = (self, from);
        for at in memchr::memchr2_iter(b'\n', b'\r', &bytes[from..to]).filter(ends_line) {
            (position, line_start) = (Self { line: position.line + 1, column: 1 }, from + at + 1);
        }
        // Summing bytes, a few at a time, is a form that the compiler turns into vector code.
        let characters = |part: &[u8]| usize::from(part.iter().map(|b| u8::from(b & 0xc0 != 0x80)).sum::<u8>());
        position.column += bytes[line_start..to].chunks(128).map(characters).sum::<usize>();
        position
    }
}

/// The position of every `STRIDE`th byte, so that a minified file costs no more than any other.
pub(super) struct LineIndex(Vec<Position>);

const STRIDE: usize = 1024;

impl LineIndex {
    pub(super) fn new(text: &str) -> Self {
        let mut marks = vec![Position::START];
        for block in 0..text.len() / STRIDE {
            marks.push(marks[block].after(text.as_bytes(), block * STRIDE, (block + 1) * STRIDE));
        }
        Self(marks)
    }

    pub(super) fn position(&self, text: &str, offset: usize) -> Position {
        let offset = offset.min(text.len());
        self.0[offset / STRIDE].after(text.as_bytes(), offset - offset % STRIDE, offset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_across_blocks() {
        let text = format!("a\r\nb\rc\n{}x", "é".repeat(2000));
        assert_eq!(LineIndex::new(&text).position(&text, text.len() - 1), Position { line: 4, column: 2001 });
    }
}
