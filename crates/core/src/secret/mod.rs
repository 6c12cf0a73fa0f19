//! The one secret detector, the one [`Redactor`], and [`Safe`], the only text that toolvet prints.

mod assigned;
mod command_line;
mod detect;
mod formats;
mod found;
mod known;
mod names;
mod netrc;
mod programs;
mod safe;
mod samples;
mod spans;
mod tokens;
mod urls;
mod values;
mod xml;
mod yaml;

pub use command_line::{in_context, redacted};
pub use detect::{find, find_prefiltered, label_counts_in_prose};
pub use found::{Context, Secret, SecretKind};
pub use known::is_distinctive;
pub use names::names_a_secret;
pub use netrc::is_netrc;
pub use programs::argument_label;
pub use safe::{Excerpt, Recognizer, Redactor, Safe};
pub use samples::is_sample;
pub use spans::{CANARY_MASK, MASK, Replacement, SAVED_MASK, replace_spans};
pub(crate) use tokens::prepare;
pub use values::is_reference;
