//! The built-in rules: all of them, and each by a static that is named after its file, such as `SQL_WRITE`.

use std::sync::{Arc, LazyLock};

use crate::Rule;

/// In the order of their ids.
pub static ALL: LazyLock<Vec<Arc<Rule>>> = LazyLock::new(|| {
    serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/rules.json"))).expect("the build script wrote it")
});

include!(concat!(env!("OUT_DIR"), "/statics.rs"));
