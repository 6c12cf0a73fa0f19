//! Runs the examples of a rule through a whole scan, in memory.

mod input;
mod outcome;
mod rule_file;

pub use input::scan_example;
pub use outcome::{Outcome, Side, try_example};
pub use rule_file::{Summary, test_file};
