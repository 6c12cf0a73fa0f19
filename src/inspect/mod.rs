//! The handshake and the listing methods, and nothing else.
