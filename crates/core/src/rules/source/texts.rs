//! The texts that a value may have: its paths, addresses and command lines.

use std::rc::Rc;

const MAX_TEXTS: usize = 24;
const MAX_TEXT_BYTES: usize = 4096;

/// Empty if nothing is known. A part that is not known stands as a shell's variable.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Texts(Option<Rc<[String]>>);

impl Texts {
    pub fn of(text: &str) -> Self {
        Self(Some(Rc::new([text[..text.floor_char_boundary(MAX_TEXT_BYTES)].to_owned()])))
    }

    /// For the inside of a string, as it is written.
    pub fn of_literal(written: &str) -> Self {
        if written.contains('\\') { Self::of(&unescaped(written)) } else { Self::of(written) }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|texts| texts.iter().map(String::as_str))
    }

    pub fn first(&self) -> Option<&str> {
        self.iter().next()
    }

    pub fn map(&self, change: impl FnMut(&str) -> String) -> Self {
        self.iter().map(change).collect()
    }

    pub fn or(self, other: &Self) -> Self {
        match () {
            () if self.is_empty() => other.clone(),
            () if other.is_empty() || self == *other || self.iter().count() == MAX_TEXTS => self,
            () => self.iter().chain(other.iter()).map(String::from).collect(),
        }
    }

    /// Each of these followed by each of `next`.
    pub fn then(&self, between: &str, next: &Self) -> Self {
        // A text that is built in many steps has its last form among the first.
        if self.iter().map(str::len).sum::<usize>() >= 2 * MAX_TEXT_BYTES {
            return self.clone();
        }
        let pairs = self.iter().flat_map(|start| next.iter().map(move |end| [start, between, end].concat()));
        pairs.take(MAX_TEXTS).collect()
    }
}

impl FromIterator<String> for Texts {
    fn from_iter<All: IntoIterator<Item = String>>(all: All) -> Self {
        let mut kept = Vec::new();
        for mut text in all.into_iter().take(4 * MAX_TEXTS) {
            text.truncate(text.floor_char_boundary(2 * MAX_TEXT_BYTES));
            if kept.len() < MAX_TEXTS && !kept.contains(&text) {
                kept.push(text);
            }
        }
        Self((!kept.is_empty()).then(|| kept.into()))
    }
}

/// The inside of a string, with its escapes undone.
fn unescaped(written: &str) -> String {
    let (mut text, mut rest) = (String::new(), &written[..written.floor_char_boundary(4 * MAX_TEXT_BYTES)]);
    while let Some((before, after)) = rest.split_once('\\') {
        text += before;
        let number = |digits: usize| char::from_u32(u32::from_str_radix(after.get(1..=digits)?, 16).ok()?);
        let (c, length) = match after.chars().next() {
            Some('n') => (Some('\n'), 1),
            Some('t') => (Some('\t'), 1),
            Some('x') => (number(2), 3),
            Some('u') => (number(4), 5),
            c => (c.filter(|c| "\\\"'`".contains(*c)), 1),
        };
        text.push(c.unwrap_or('\\'));
        rest = if c.is_some() { &after[length..] } else { after };
    }
    text + rest
}
