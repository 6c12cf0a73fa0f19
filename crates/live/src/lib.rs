//! The part of toolvet that reaches a server: MCP transports, the sandbox, probes and observation.
//!
//! The supported interface is the command line and the file formats, and this library may change in any release.

// A module imports only those listed above it; tests/architecture.rs holds this order.

pub mod mcp;

pub mod inspect;

pub mod guard;

pub mod sandbox;

pub mod target;

pub mod probe;

pub mod observe;
