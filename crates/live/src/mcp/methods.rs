//! The names of the methods that more than one module has to know.

pub const CALL: &str = "tools/call";
pub const CANCELLED: &str = "notifications/cancelled";
pub const DISCOVER: &str = "server/discover";
pub const INITIALIZE: &str = "initialize";
pub const INITIALIZED: &str = "notifications/initialized";
