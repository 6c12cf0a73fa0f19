//! The built-in rules: all of them, and each by a static that is named after its file, such as `SQL_WRITE`.

use std::sync::{Arc, LazyLock};

use crate::Rule;

/// In the order of their ids.
pub static ALL: LazyLock<Vec<Arc<Rule>>> = embedded!("rules");

include!(concat!(env!("OUT_DIR"), "/statics.rs"));
