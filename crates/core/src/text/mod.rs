//! Text as a model reads it: folded, decoded, and with what is invisible brought out.

mod built_in;
mod decode;
mod fold;
mod hex;
mod hidden;
mod keywords;
pub mod lanes;
mod layers;
mod prefilter;
mod word_search;
mod words;

pub use built_in::{compile, compile_ascii};
pub use decode::{Encoding, Payload, payloads, prefiltered_payloads};
pub use fold::{FoldBuffer, Folded, LineBreak, fold, fold_name, fold_pattern, skeleton};
pub use hex::hex;
pub use hidden::{Hidden, escape, hidden_chars, json_string};
pub use keywords::Keywords;
pub use layers::Layers;
pub use prefilter::{LONG_WORD, Prefilter, is_sign, long_words};
pub use word_search::WordSearch;
pub use words::{closest, counted, fits_around, is_identifier, is_name, is_name_byte, listed, quoted, words};
