//! Signing in through a browser (OAuth authorization code with PKCE), and keeping the tokens.
//!
//! The server chooses every address on the way, so each passes [`AddressPolicy`] before it is used.

mod address;
mod client;
mod discovery;
mod fetcher;
mod flow;
mod key_store;
mod redirect;
mod store;
mod tokens;

pub use address::AddressPolicy;
pub use flow::{Flow, Options, Prompt};
pub use store::{Place, Store, StoreError};
pub use tokens::SignIn;
