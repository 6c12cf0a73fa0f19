//! One table of the servers in many JSON reports.

mod formats;
mod report;
mod table;

pub use formats::{Format, write};
pub use report::ScanReport;
pub use table::Table;
