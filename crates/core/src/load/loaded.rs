//! The result of loading, which each reader adds to.

use crate::doc::{Node, Problem};
use crate::model::Inventory;

#[derive(Default)]
pub struct Loaded<'d> {
    pub inventory: Inventory<'d>,
    /// Entries that could not be used. The rest of their file is still loaded.
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    pub(super) artifacts: usize,
}

impl Loaded<'_> {
    /// One broken file should not bury the others under its messages.
    const MAX_PROBLEMS: usize = 100;

    pub(super) fn problem(&mut self, problem: impl FnOnce() -> Problem) {
        if self.problems.len() < Self::MAX_PROBLEMS {
            self.problems.push(problem());
        }
    }

    /// Whether `node` passes `test`; if not, that is a problem.
    pub(super) fn expect(&mut self, node: Node, test: impl Fn(Node) -> bool, expected: &str) -> bool {
        let passes = test(node);
        if !passes {
            self.problem(|| node.mismatch(expected));
        }
        passes
    }
}
