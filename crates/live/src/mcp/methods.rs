//! The names of the methods that more than one module has to know.

pub const CALL: &str = "tools/call";
pub(super) const DISCOVER: &str = "server/discover";
pub(super) const INITIALIZE: &str = "initialize";
pub(super) const INITIALIZED: &str = "notifications/initialized";
