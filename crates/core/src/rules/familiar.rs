//! Texts that were met before. A server's tools repeat their parameters, names and descriptions alike.
//!
//! A text takes the place of any other with its slot, so no input can make a lookup slow. Each is kept with its
//! client, because what is harmless among one client's tools may name a tool of another.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::doc::Node;

/// Most repeats are close together, and a table that leaves the cache costs more than it spares.
const SLOTS: usize = 1 << 11;

pub(super) struct Familiar<'a> {
    short: Vec<(Short, Ticket)>,
    long: Vec<(Long<'a>, Ticket)>,
    /// By ticket. False until a text has been read.
    is_harmless: Vec<bool>,
}

/// Stands for a text's first appearance.
#[derive(Clone, Copy)]
pub(super) struct Ticket(u32);

impl Ticket {
    const HARMLESS: Self = Self(0);
}

/// Up to eleven bytes, their number and the client. Most fields are this short.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Short([u64; 2]);

impl Short {
    #[inline]
    pub fn of(scalar: Node, client: usize) -> Option<Self> {
        let (bytes, length) = scalar.packed_text(11)?;
        Some(Self([bytes as u64, (bytes >> 64) as u64 | (length as u64) << 24 | (client as u64) << 32]))
    }

    #[inline]
    fn slot(self) -> usize {
        ((self.0[0] ^ self.0[1]).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2())) as usize
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Long<'a> {
    /// The hash in the lower half, and the client in the upper.
    tag: u64,
    text: &'a str,
}

pub(super) enum Meeting {
    First(Ticket),
    Again(Ticket),
}

impl<'a> Familiar<'a> {
    pub fn new() -> Self {
        // An unused slot holds the empty text, which is harmless.
        let (short, long) = ((Short::default(), Ticket::HARMLESS), (Long::default(), Ticket::HARMLESS));
        Self { short: vec![short; SLOTS], long: vec![long; SLOTS], is_harmless: vec![true] }
    }

    #[inline]
    pub fn find_short(&self, text: Short) -> Option<Ticket> {
        let (held, ticket) = self.short[text.slot()];
        (held == text).then_some(ticket)
    }

    pub fn add_short(&mut self, text: Short) -> Ticket {
        let ticket = self.issue();
        self.short[text.slot()] = (text, ticket);
        ticket
    }

    pub fn meet_long(&mut self, text: &'a str, client: usize) -> Meeting {
        let hash = FxBuildHasher.hash_one(text.as_bytes()) as u32;
        let text = Long { tag: u64::from(hash) | (client as u64) << 32, text };
        let slot = hash as usize % SLOTS;
        if self.long[slot].0 == text {
            return Meeting::Again(self.long[slot].1);
        }
        self.long[slot] = (text, self.issue());
        Meeting::First(self.long[slot].1)
    }

    fn issue(&mut self) -> Ticket {
        self.is_harmless.push(false);
        Ticket(self.is_harmless.len() as u32 - 1)
    }

    #[inline]
    pub fn is_harmless(&self, Ticket(index): Ticket) -> bool {
        self.is_harmless[index as usize]
    }

    pub fn set_harmless(&mut self, Ticket(index): Ticket) {
        self.is_harmless[index as usize] = true;
    }
}
