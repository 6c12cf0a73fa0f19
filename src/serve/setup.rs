//! What the command line has decided. No call can change it.

use std::path::PathBuf;

use jiff::Timestamp;

use super::roots::Roots;
use crate::trust::Signers;
use toolvet_core::doc::Document;

pub struct Setup {
    pub roots: Roots,
    /// With the folder that its paths start from.
    pub policy: Option<(Document, PathBuf)>,
    pub index: Option<PathBuf>,
    pub signers: Signers,
    pub clock: fn() -> Timestamp,
}
