//! The error of a reader, before it is given a file and a line.

use super::limits;

/// Why a reader stopped, and at which byte. The cause never quotes the input.
pub(super) struct SyntaxError {
    pub at: usize,
    pub cause: String,
}

impl SyntaxError {
    pub fn new(at: usize, cause: impl Into<String>) -> Self {
        Self { at, cause: cause.into() }
    }

    #[cold]
    pub fn too_deep(at: usize) -> Self {
        Self::new(at, format!("values nest deeper than the limit of {}", limits::DEPTH))
    }

    #[cold]
    pub fn too_many_separators(at: usize) -> Self {
        let limit = limits::SEPARATORS;
        Self::new(at, format!("the file has over {limit} line ends, commas, dots and brackets; save it as JSON"))
    }

    #[cold]
    pub fn too_many_values(at: usize) -> Self {
        Self::new(at, format!("the file holds over {} values", limits::VALUES))
    }
}
