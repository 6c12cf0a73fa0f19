//! The formats of a report, and which file writes each.

use std::io::{self, Write};

use super::{Layout, Report, csv, cyclonedx, github, gitlab, html, json, junit, markdown, pdf, sarif, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
    Sarif,
    Github,
    Markdown,
    Junit,
    Gitlab,
    Html,
    Csv,
    Pdf,
    Cyclonedx,
}

impl Format {
    pub const ALL: [Self; 11] = [
        Self::Text,
        Self::Json,
        Self::Sarif,
        Self::Github,
        Self::Markdown,
        Self::Junit,
        Self::Gitlab,
        Self::Html,
        Self::Csv,
        Self::Pdf,
        Self::Cyclonedx,
    ];

    pub fn name(self) -> &'static str {
        ["text", "json", "sarif", "github", "markdown", "junit", "gitlab", "html", "csv", "pdf", "cyclonedx"]
            [self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name))
    }
}

impl Report {
    /// Text is written with its colours; the caller strips them where they are not wanted.
    pub fn write(&self, format: Format, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Text => text::write(self, layout, out),
            Format::Json => json::write(self, layout, out),
            Format::Sarif => sarif::write(self, layout, out),
            Format::Github => github::write(self, layout, out),
            Format::Markdown => markdown::write(self, layout, out),
            Format::Junit => junit::write(self, layout, out),
            Format::Gitlab => gitlab::write(self, layout, out),
            Format::Html => html::write(self, layout, out),
            Format::Csv => csv::write(self, layout, out),
            Format::Cyclonedx => cyclonedx::write(self, out),
            Format::Pdf => pdf::write(self, layout, out),
        }
    }
}
