//! The texts that a value may have: its paths, addresses and command lines.

use std::rc::Rc;

const MAX_TEXTS: usize = 24;
const MAX_TEXT_BYTES: usize = 4096;

/// Empty if nothing is known. A part that is not known stands as a shell's variable.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) enum Texts {
    #[default]
    None,
    One(Rc<str>),
    Several(Rc<Vec<Rc<str>>>),
}

impl Texts {
    pub fn of(text: &str) -> Self {
        Self::One(text[..text.floor_char_boundary(MAX_TEXT_BYTES)].into())
    }

    fn without_repeats(all: impl Iterator<Item = Rc<str>>) -> Self {
        let mut all = all.take(4 * MAX_TEXTS).peekable();
        let Some(first) = all.next() else { return Self::None };
        while all.next_if_eq(&first).is_some() {}
        if all.peek().is_none() {
            return Self::One(first);
        }
        let mut kept = vec![first];
        for text in all {
            if kept.len() < MAX_TEXTS && !kept.contains(&text) {
                kept.push(text);
            }
        }
        Self::Several(Rc::new(kept))
    }

    fn as_slice(&self) -> &[Rc<str>] {
        match self {
            Self::None => &[],
            Self::One(text) => std::slice::from_ref(text),
            Self::Several(texts) => texts,
        }
    }

    /// For the inside of a string, as it is written.
    pub fn of_literal(written: &str) -> Self {
        if written.contains('\\') { Self::of(&unescaped(written)) } else { Self::of(written) }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::None)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.as_slice().iter().map(|text| &**text)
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
            () if other.is_empty() || self == *other || self.as_slice().len() == MAX_TEXTS => self,
            () => Self::without_repeats(self.as_slice().iter().chain(other.as_slice()).cloned()),
        }
    }

    /// Each of these followed by each of `next`.
    pub fn then(&self, between: &str, next: &Self) -> Self {
        if let (Self::One(start), Self::One(end)) = (self, next)
            && start.len() + between.len() + end.len() < 2 * MAX_TEXT_BYTES
        {
            return Self::One([start, between, end].concat().into());
        }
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
        Self::without_repeats(all.into_iter().map(|text| text[..text.floor_char_boundary(2 * MAX_TEXT_BYTES)].into()))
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
