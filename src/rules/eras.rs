//! A server that tells the model one thing in one protocol era, and another in the other.

use crate::finding::Hit;
use crate::model::Inventory;

pub(super) fn check<'a>(_inventory: &'a Inventory<'a>) -> Vec<Hit<'a>> {
    Vec::new()
}
