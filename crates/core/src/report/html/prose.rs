//! A message in HTML, with its names and quotations as `<code>`.

use askama::Template;
use askama::filters::HtmlSafe;

use crate::report::escape::{Span, spans};

#[derive(Template)]
#[template(path = "prose.html")]
pub struct Prose {
    spans: Vec<Span>,
}

impl HtmlSafe for Prose {}

impl Prose {
    /// Backticks in `message` mark the code.
    pub fn new(message: impl std::fmt::Display) -> Self {
        Self { spans: spans(&message.to_string()) }
    }
}
