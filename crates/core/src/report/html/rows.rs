//! The part of a long list that a page shows.

use crate::report::Layout;

const MAX_ROWS: usize = 500;

pub(super) struct Rows<'r, T> {
    pub shown: &'r [T],
    pub left_out: usize,
}

impl<'r, T> Rows<'r, T> {
    pub fn of(all: &'r [T], layout: &Layout) -> Self {
        let shown = &all[..all.len().min(layout.limit(MAX_ROWS))];
        Self { shown, left_out: all.len() - shown.len() }
    }
}
