//! What leaves toolvet for other tools: allow lists, bills of materials, and the table of many reports.

#[path = "../common/mod.rs"]
mod common;

mod cyclonedx;
mod export;
mod table;

#[cfg(unix)]
#[test]
fn the_manual_is_true() {
    common::follow_page("docs/export.md", &common::Project::new());
    common::follow_page("docs/inventory.md", &common::Project::new());
}
