//! The list of findings, and its filters.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::write_left_out;
use crate::finding::{Finding, Severity};
use crate::report::escape::{html, with_code};
use crate::report::{Layout, Report, wording};

const MAX_FINDINGS: usize = 20_000;
/// A browser lays out this many at first, so that a long report opens as quickly as a short one.
const PAGE: usize = 100;

pub(super) fn write(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, r#"<section id="findings"><h2>Findings</h2>"#)?;
    let (shown, omitted) = layout.capped(&report.findings, MAX_FINDINGS);
    if shown.is_empty() {
        return writeln!(out, "<p>No rule matched.</p></section>");
    }
    write_filters(shown, out)?;
    writeln!(out, r#"<div id="list" data-page="{PAGE}">"#)?;
    for (index, finding) in shown.iter().enumerate() {
        write_finding(report, finding, index >= PAGE, out)?;
    }
    writeln!(out, r#"</div><button id="more" type="button" hidden>Show more</button>"#)?;
    write_left_out(omitted.len(), "finding", out)?;
    writeln!(out, "</section>")
}

fn server(finding: &Finding) -> &str {
    finding.server.as_ref().map_or("", |server| server.as_str())
}

fn status(report: &Report, finding: &Finding) -> &'static str {
    match finding.suppression {
        Some(_) => "suppressed",
        None if wording::fails(report, finding) => "failing",
        None => "below threshold",
    }
}

fn write_filters(findings: &[Finding], out: &mut impl Write) -> io::Result<()> {
    let distinct = |of: fn(&Finding) -> &str| Vec::from_iter(findings.iter().map(of).collect::<BTreeSet<_>>());
    let severities =
        Severity::WORST_FIRST.into_iter().filter(|severity| findings.iter().any(|found| found.severity == *severity));
    let filters = [
        ("Severity", severities.map(Severity::name).collect()),
        ("Status", vec!["failing", "below threshold", "suppressed"]),
        ("Server", distinct(server)),
        ("Category", distinct(|finding| finding.rule.family().category)),
    ];
    writeln!(out, r#"<form id="filters" role="search" autocomplete="off" hidden>"#)?;
    writeln!(out, r#"<label>Search <input name="text" type="search" placeholder="Rule, tool, file or text"></label>"#)?;
    for (label, values) in filters {
        write!(out, r#"<label>{label} <select name="{}"><option value="">All</option>"#, label.to_lowercase())?;
        for value in values.into_iter().filter(|value| !value.is_empty()).map(html) {
            write!(out, r#"<option value="{value}">{value}</option>"#)?;
        }
        writeln!(out, "</select></label>")?;
    }
    writeln!(out, r#"</form><p id="shown" class="faint" role="status"></p>"#)
}

fn write_finding(report: &Report, finding: &Finding, is_later: bool, out: &mut impl Write) -> io::Result<()> {
    let (rule, severity, status) = (&finding.rule, finding.severity, status(report, finding));
    let prose = |text: &str| with_code(text, html);
    write!(
        out,
        r#"<article class="{}{}" data-severity="{severity}" data-status="{status}" data-server="{}" data-category="{}">"#,
        if finding.suppression.is_some() { "suppressed" } else { severity.name() },
        if is_later { " later" } else { "" },
        html(server(finding)),
        rule.family().category,
    )?;
    write!(out, r#"<h3><span class="badge">{severity}</span> {}</h3> "#, prose(finding.message.as_str()))?;
    let route = Some(finding.route.as_str()).filter(|route| !route.is_empty());
    let route = route.map(|route| format!(", at <code>{}</code>", html(route))).unwrap_or_default();
    let about = finding.about().map(|about| format!(" · {}{route}", prose(&about))).unwrap_or_default();
    write!(out, r#"<p class="faint"><code>{}</code>{about}</p> "#, html(&wording::location(finding)))?;
    if let Some(evidence) = &finding.evidence {
        let key = evidence.key.as_ref().map(|key| format!(r#"<span class="faint">{}: </span>"#, html(key.as_str())));
        let [before, matched, after] = evidence.excerpt.parts().map(html);
        write!(out, "<pre>{}{before}<mark>{matched}</mark>{after}</pre> ", key.unwrap_or_default())?;
    }
    if finding.change.is_some() {
        // Its notes are the same diff, in a form made for terminals.
        write!(out, r##"<p><a href="#drift">See what changed</a></p> "##)?;
    } else {
        finding.notes.iter().try_for_each(|note| write!(out, "<p><b>Note:</b> {}</p> ", prose(note.as_str())))?;
    }
    if let Some(reason) = &finding.suppression {
        write!(out, "<p><b>Suppressed:</b> {}</p> ", html(reason.as_str()))?;
    }
    writeln!(
        out,
        "<p><b>Fix:</b> {}</p> <details><summary>{} {} · {status}</summary> <p>{}</p> \
         <p>Confidence: {}. Fingerprint: <code>{}</code></p></details></article>",
        prose(&rule.fix),
        html(&rule.id),
        html(&rule.name),
        prose(&rule.why),
        rule.confidence,
        finding.fingerprint,
    )
}
