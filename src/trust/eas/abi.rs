//! As much of the contract ABI as one flat tuple needs.

pub type Word = [u8; 32];

pub enum Field<'f> {
    Word(Word),
    Number(u64),
    Text(&'f str),
}

fn word_of(number: u64) -> Word {
    let mut word = [0; 32];
    word[24..].copy_from_slice(&number.to_be_bytes());
    word
}

pub fn encode(fields: &[Field]) -> Vec<u8> {
    let (mut head, mut tail) = (Vec::new(), Vec::new());
    for field in fields {
        match field {
            Field::Word(word) => head.extend(word),
            Field::Number(number) => head.extend(word_of(*number)),
            Field::Text(text) => {
                head.extend(word_of((32 * fields.len() + tail.len()) as u64));
                tail.extend(word_of(text.len() as u64));
                tail.extend(text.as_bytes());
                tail.resize(tail.len().next_multiple_of(32), 0);
            }
        }
    }
    [head, tail].concat()
}

/// Encoded fields, read by position. `None` is for anything out of bounds or out of range.
#[derive(Clone, Copy)]
pub struct Tuple<'t>(pub &'t [u8]);

impl<'t> Tuple<'t> {
    pub fn word(self, index: usize) -> Option<Word> {
        self.0.as_chunks().0.get(index).copied()
    }

    /// The low bytes of a word whose others are zero.
    pub fn narrow<const N: usize>(self, index: usize) -> Option<[u8; N]> {
        let word = self.word(index)?;
        let (padding, value) = word.split_last_chunk()?;
        padding.iter().all(|byte| *byte == 0).then_some(*value)
    }

    pub fn number(self, index: usize) -> Option<u64> {
        self.narrow(index).map(u64::from_be_bytes)
    }

    /// What an offset points to.
    pub fn inner(self, index: usize) -> Option<Self> {
        self.0.get(usize::try_from(self.number(index)?).ok()?..).map(Self)
    }

    pub fn bytes(self, index: usize) -> Option<&'t [u8]> {
        let inner = self.inner(index)?;
        inner.0.get(32..)?.get(..usize::try_from(inner.number(0)?).ok()?)
    }

    pub fn text(self, index: usize) -> Option<&'t str> {
        str::from_utf8(self.bytes(index)?).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_or_lying_tuple_gives_nothing() {
        let encoded = encode(&[Field::Text("notes"), Field::Number(u64::MAX), Field::Word([255; 32])]);
        assert_eq!(Tuple(&encoded).text(0), Some("notes"));
        assert!((0..4 * 32 + 5).all(|length| Tuple(&encoded[..length]).text(0).is_none()));
        assert_eq!([Tuple(&encoded).text(1), Tuple(&encoded).text(2)], [None; 2]);
    }
}
