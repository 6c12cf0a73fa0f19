//! The error for input that could not be used: file, place and cause.

use std::fmt;

use super::{Position, limits};
use crate::secret::Safe;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub file: Safe,
    pub position: Option<Position>,
    pub cause: Safe,
}

impl Problem {
    pub fn new(file: &str, cause: impl AsRef<str>) -> Self {
        Self { file: Safe::new(file), position: None, cause: Safe::new(cause) }
    }

    pub fn at(file: &str, position: Position, cause: impl AsRef<str>) -> Self {
        Self { position: Some(position), ..Self::new(file, cause) }
    }

    pub fn too_large(file: &str) -> Self {
        Self::new(file, format!("the file is over the limit of {} MiB; split it", limits::FILE_BYTES >> 20))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.position {
            Some(Position { line, column }) => write!(f, "{}:{line}:{column}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}
