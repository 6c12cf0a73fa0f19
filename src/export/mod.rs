//! A client's managed allow list, from the servers that pass the gate.

mod client;
mod entry;
mod formats;
mod selection;

pub use client::Client;
pub use formats::render;
pub use selection::select;
