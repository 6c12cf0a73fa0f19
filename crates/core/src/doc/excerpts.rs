//! Pieces of a file that its own syntax does not make values of, such as a command inside a paragraph.

use std::ops::Range;

use super::{Document, Kind, Node, Problem};

pub struct Excerpt {
    pub key: String,
    pub value: String,
    /// Where the value is written in the file.
    pub span: Range<usize>,
}

impl Document {
    /// A map of the excerpts, which may repeat a key.
    pub fn of_excerpts(name: &str, text: String, excerpts: &[Excerpt]) -> Result<Self, Problem> {
        Self::plain(name, text, |text, builder| {
            builder.open(Kind::Map, 0)?;
            for Excerpt { key, value, span } in excerpts {
                builder.scalar(Kind::String, span.start..span.start, key)?;
                builder.scalar(Kind::String, span.clone(), value)?;
            }
            builder.close(text.len());
            Ok(())
        })
    }

    /// The same map for this file, kept as long as the file is. Every call must give the same excerpts.
    pub fn excerpts(&self, excerpts: &[Excerpt]) -> Result<Node<'_>, Problem> {
        let made = Self::of_excerpts(self.name(), self.text().into(), excerpts)?;
        Ok(self.excerpts.get_or_init(|| Box::new(made)).root())
    }
}
