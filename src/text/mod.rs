//! Text as a model reads it: folded, decoded, and with what is invisible brought out.

mod decode;
mod fold;
mod hidden;
pub mod lanes;
mod words;

pub use decode::{Encoding, Payload, payloads};
pub use fold::{Folded, fold, fold_pattern, skeleton};
pub use hidden::{Hidden, escape, hidden_chars, json_string};
pub use words::{closest, counted, is_identifier, listed, quoted, words};
