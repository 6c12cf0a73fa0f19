//! The head of a page, whose content security policy lets it load nothing and apply only its own style and script.

use askama::Template;
use askama::filters::HtmlSafe;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

#[derive(Template)]
#[template(path = "head.html")]
pub struct Head {
    title: String,
    style: Inline,
    pub(super) script: Option<Inline>,
}

impl HtmlSafe for Head {}

impl Head {
    pub fn new(title: String, more_style: &'static str, script: Option<&'static str>) -> Self {
        let style = Inline::of(&[include_str!("../../../templates/page.css"), more_style]);
        Self { title, style, script: script.map(|script| Inline::of(&[script])) }
    }
}

/// A style sheet or a script that is compiled in, and so the only text that is written unescaped.
pub(super) struct Inline(String);

impl HtmlSafe for Inline {}

impl Inline {
    /// A browser hashes a text after dropping the carriage returns that a Windows checkout may add.
    fn of(parts: &[&'static str]) -> Self {
        Self(parts.concat().replace('\r', ""))
    }

    fn hash(&self) -> String {
        BASE64_STANDARD.encode(Sha256::digest(&self.0))
    }
}

impl std::fmt::Display for Inline {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}
