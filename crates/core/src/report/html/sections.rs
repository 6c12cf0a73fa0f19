//! The server-by-capability matrix, drift side by side, and coverage.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use super::write_left_out;
use crate::baseline::{DriftEntry, Edit};
use crate::report::escape::html;
use crate::report::{Layout, Report, ServerSummary, drift, listing, wording};
use crate::secret::Safe;
use crate::text::counted;

const MAX_ROWS: usize = 500;

fn code(text: &Safe) -> String {
    format!("<code>{}</code>", html(text.as_str()))
}

pub(super) fn write_servers(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    if report.servers.is_empty() {
        return Ok(());
    }
    let shown = &report.servers[..report.servers.len().min(layout.limit(MAX_ROWS))];
    let columns: BTreeSet<&str> =
        shown.iter().flat_map(|server| server.capabilities.iter().map(String::as_str)).collect();
    writeln!(out, r#"<section id="servers"><h2>Servers</h2>"#)?;
    writeln!(out, r#"<div class="scroll" tabindex="0" role="group" aria-label="Servers and their capabilities">"#)?;
    write!(out, r#"<table class="matrix"><thead><tr><th scope="col">Server</th>"#)?;
    for column in ["Failing findings", "Tools", "Prompts", "Resources"].iter().chain(&columns) {
        write!(out, r#"<th scope="col">{column}</th>"#)?;
    }
    writeln!(out, "</tr></thead><tbody>")?;
    // A finding names its server by id alone, so servers that share an id share this count.
    let mut failing = BTreeMap::<&Safe, usize>::new();
    let failed_by = report.active().iter().filter(|finding| report.is_failed_by(finding));
    for id in failed_by.filter_map(|finding| finding.server.as_ref()) {
        *failing.entry(id).or_default() += 1;
    }
    shown.iter().try_for_each(|server| write_server(server, failing.get(&server.id), &columns, out))?;
    let legend = if columns.is_empty() {
        "No rule found a capability in what was scanned."
    } else {
        "● the server's own metadata or launch line shows this capability; – no sign of it; ? its tools were not seen."
    };
    writeln!(out, r#"</tbody></table></div><p class="faint">{legend}</p>"#)?;
    write_left_out(report.servers.len() - shown.len(), "server", out)?;
    writeln!(out, "</section>")
}

fn write_server(
    server: &ServerSummary,
    failing: Option<&usize>,
    columns: &BTreeSet<&str>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut facts: Vec<String> = wording::origins(server).take(3).chain([wording::place(server)]).collect();
    facts.extend(server.disabled.then(|| "disabled".into()));
    write!(out, r#"<tr><th scope="row">{}<small>{}</small></th>"#, html(server.id.as_str()), html(&facts.join(" · ")))?;
    match failing {
        Some(count) => write!(out, r#"<td class="failed"><span class="badge">{count}</span></td>"#)?,
        None => write!(out, r#"<td class="faint">0</td>"#)?,
    }
    if server.has_catalog {
        let counts = [server.tool_count, server.prompt_count, server.resource_count + server.resource_template_count];
        counts.iter().try_for_each(|count| write!(out, "<td>{count}</td>"))?;
    } else {
        write!(out, r#"<td colspan="3" class="faint">not seen</td>"#)?;
    }
    for column in columns {
        let (class, label, sign) = match server.capabilities.contains(*column) {
            true => ("has", "yes", '●'),
            false if server.has_catalog => ("faint", "no", '–'),
            false => ("faint", "unknown", '?'),
        };
        write!(out, r#"<td class="{class}" aria-label="{label}">{sign}</td>"#)?;
    }
    writeln!(out, "</tr>")
}

pub(super) fn write_drift(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let Some(found) = &report.drift else { return Ok(()) };
    writeln!(out, r#"<section id="drift"><h2>Drift</h2><p>{}.</p>"#, html(&drift::headline(found)))?;
    let shown = &found.entries[..found.entries.len().min(layout.limit(MAX_ROWS))];
    shown.iter().try_for_each(|entry| write_difference(entry, out))?;
    write_left_out(found.entries.len() - shown.len(), "difference", out)?;
    writeln!(out, "</section>")
}

fn write_difference(entry: &DriftEntry, out: &mut impl Write) -> io::Result<()> {
    write!(
        out,
        r#"<article class="{}"><h3><span class="badge">{}</span> {}</h3><p class="faint">{}, line {}</p>"#,
        drift::weight(entry),
        entry.meaning.label(),
        drift::title(entry, code),
        code(&entry.file),
        entry.line
    )?;
    if !drift::fields(entry).is_empty() {
        write!(out, r#"<table class="diff"><thead><tr>"#)?;
        ["Field", "Reviewed", "Now"].iter().try_for_each(|column| write!(out, r#"<th scope="col">{column}</th>"#))?;
        write!(out, "</tr></thead><tbody>")?;
        for field in drift::fields(entry) {
            let [old, new] = [Edit::Insert, Edit::Delete].map(|without| drift::marked_up(field, Some(without), html));
            let (name, meaning) = (code(&field.field), field.meaning.label());
            write!(out, r#"<tr><th scope="row">{name}<small>{meaning}</small></th><td>{old}</td><td>{new}</td></tr>"#)?;
        }
        write!(out, "</tbody></table>")?;
    }
    if entry.fields_omitted > 0 {
        write!(out, r#"<p class="gap">And {}.</p>"#, counted(entry.fields_omitted, "more field"))?;
    }
    writeln!(out, "</article>")
}

pub(super) fn write_listings(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    for listing in listing::all(report, layout) {
        writeln!(out, "<section><h2>{}</h2><dl>", listing.title)?;
        for (label, text) in &listing.rows {
            writeln!(out, "<dt>{}</dt><dd><code>{}</code></dd>", html(label), html(text))?;
        }
        writeln!(out, "</dl>")?;
        listing.remarks.iter().try_for_each(|remark| writeln!(out, r#"<p class="faint">{remark}</p>"#))?;
        writeln!(out, "</section>")?;
    }
    Ok(())
}

pub(super) fn write_coverage(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, r#"<section id="coverage"><h2>Coverage</h2><dl>"#)?;
    for (heading, entries) in wording::coverage(report) {
        write!(out, "<dt>{heading}</dt><dd>")?;
        let shown = &entries[..entries.len().min(layout.limit(MAX_ROWS))];
        shown.iter().try_for_each(|entry| write!(out, "<div><code>{}</code></div>", html(entry)))?;
        write_left_out(entries.len() - shown.len(), "line", out)?;
        writeln!(out, "</dd>")?;
    }
    writeln!(out, "<dt>Threshold</dt><dd><code>{}</code></dd></dl></section>", report.threshold)
}
