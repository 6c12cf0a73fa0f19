//! Encodings inside encodings.

use super::{Encoding, Payload, Prefilter, payloads, prefiltered_payloads};

const MAX_LAYERS: usize = 4;

/// Every payload of a text, layer by layer. Each has the span and the encoding of the outermost that hid it.
pub struct Layers<'t> {
    text: &'t str,
    current: std::vec::IntoIter<Payload>,
    inner: Vec<Payload>,
    depth: usize,
}

impl<'t> Layers<'t> {
    pub fn of(text: &'t str, prefilter: Prefilter) -> Self {
        Self { text, current: prefiltered_payloads(text, prefilter).into_iter(), inner: Vec::new(), depth: 1 }
    }

    /// Once all are taken, whether the text had more layers than are read.
    pub fn goes_deeper(&self) -> bool {
        !self.inner.is_empty()
    }
}

impl Iterator for Layers<'_> {
    type Item = Payload;

    fn next(&mut self) -> Option<Payload> {
        if self.current.len() == 0 && self.depth < MAX_LAYERS {
            (self.current, self.depth) = (std::mem::take(&mut self.inner).into_iter(), self.depth + 1);
        }
        let outer = self.current.next()?;
        // An inline encoding yields the whole field again, with the blobs that were already read.
        let is_new = |inner: &Payload| {
            !outer.encoding.is_inline()
                || inner.encoding == Encoding::Escapes
                || !self.text.contains(&outer.text[inner.span.clone()])
        };
        for inner in payloads(&outer.text).into_iter().filter(is_new) {
            let encoding = if outer.encoding.is_inline() { inner.encoding } else { outer.encoding };
            self.inner.push(Payload { encoding, span: outer.span.clone(), text: inner.text });
        }
        Some(outer)
    }
}
