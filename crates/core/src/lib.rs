//! toolvet's scan: documents become an inventory, the inventory hits, and hits a report.
//!
//! Nothing here touches a file, a socket, a process or the clock; `clippy.toml` bans those calls. The supported
//! interface is the command line and the file formats, and this library may change in any release.

// A module imports only those listed above it; tests/architecture.rs holds this order.

pub mod text;

pub mod secret;

pub mod doc;

pub mod flow;

pub mod model;

pub mod context;

pub mod command;

pub mod finding;

pub mod load;

pub mod rules;

pub mod fix;

pub mod baseline;

pub mod policy;

pub mod report;

pub mod scan;

pub mod example;
