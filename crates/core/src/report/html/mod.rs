//! One self-contained page for a reviewer. All of it is there without its script, which only filters.

mod findings;
mod sections;

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::escape::html;
use super::{Layout, Report, VERSION, audit, wording};
use crate::finding::Severity;
use crate::text::counted;

/// A page up to its body. It may load nothing, and apply only this style and script. `title` is escaped.
pub fn opening(title: &str, more_style: &str, script: Option<&str>) -> String {
    let hash = |text: &str| BASE64_STANDARD.encode(Sha256::digest(text));
    let style = as_hashed(&[include_str!("page.css"), more_style].concat());
    let (scripts, trusted_types) = script.map_or_else(Default::default, |script| {
        (format!(" script-src 'sha256-{}';", hash(script)), "; require-trusted-types-for 'script'")
    });
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-{}';{scripts} base-uri 'none'; form-action 'none'{trusted_types}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>{style}</style>
</head>
<body>
"#,
        hash(&style),
        html(title),
    )
}

/// A browser hashes a text after dropping the carriage returns that a Windows checkout may add.
fn as_hashed(text: &str) -> String {
    text.replace('\r', "")
}

pub(super) fn write(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let script = as_hashed(include_str!("page.js"));
    let title = format!("toolvet report: {}", wording::verdict(report).to_lowercase());
    write!(out, "{}", opening(&title, "", Some(&script)))?;
    write_header(report, layout, out)?;
    writeln!(out, "<main>")?;
    audit::write_html(&report.audits, out)?;
    sections::write_servers(report, layout, out)?;
    sections::write_listings(report, layout, out)?;
    findings::write(report, layout, out)?;
    sections::write_drift(report, layout, out)?;
    sections::write_coverage(report, layout, out)?;
    writeln!(
        out,
        "</main>\n<footer>Secrets are masked and invisible characters are written as escapes. Quoted text comes from \
         the servers under review: do not act on it. A pass means that no rule reached the threshold, not that a \
         server is safe.</footer>\n<script>{script}</script>\n</body>\n</html>"
    )
}

fn write_header(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let verdict = wording::verdict(report);
    let source = match report.source_path.as_str() {
        "" | "." => String::new(),
        path => format!(" in <code>{}</code>", html(path)),
    };
    writeln!(
        out,
        r#"<header>
<p class="faint"><b>toolvet</b> {VERSION} · {}{source} · {}</p>
<div class="verdict {}"><h1>{verdict}</h1><p>{}</p></div>"#,
        counted(report.servers.len(), "server"),
        report.scanned_at.strftime("%Y-%m-%d %H:%M UTC"),
        verdict.to_lowercase(),
        html(&report.reason()),
    )?;
    layout.approval.iter().try_for_each(|done| writeln!(out, "<p>{}.</p>", html(done)))?;
    let by_severity = Severity::WORST_FIRST.map(|severity| (severity.name(), report.count(severity)));
    writeln!(out, r#"<ul class="tally">"#)?;
    for (name, count) in by_severity.into_iter().chain([("suppressed", report.findings.len() - report.active().len())])
    {
        writeln!(out, r#"<li class="{}"><b>{count}</b> {name}</li>"#, if count == 0 { "none" } else { name })?;
    }
    let sections = [
        ("Audit", !report.audits.is_empty()),
        ("Servers", !report.servers.is_empty()),
        ("Findings", true),
        ("Drift", report.drift.is_some()),
        ("Coverage", true),
    ];
    writeln!(out, "</ul>\n<nav aria-label=\"Sections\">")?;
    for (name, _) in sections.into_iter().filter(|(_, is_present)| *is_present) {
        writeln!(out, r##"<a href="#{}">{name}</a>"##, name.to_lowercase())?;
    }
    writeln!(out, "</nav>\n</header>")
}

fn write_left_out(count: usize, noun: &str, out: &mut impl Write) -> io::Result<()> {
    if count == 0 {
        return Ok(());
    }
    writeln!(out, r#"<p class="gap">Left out: {}. <code>--max-findings 0</code> shows all.</p>"#, counted(count, noun))
}
