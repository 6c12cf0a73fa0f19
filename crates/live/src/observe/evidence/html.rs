//! The overview as one self-contained page without a script, in the style of the scan's.

use super::page::{Block, Page};
use crate::observe::summary::Summary;
use toolvet_core::report::escape::{html, with_code};
use toolvet_core::report::html::opening;

pub fn page(summary: &Summary, overview: &Page) -> String {
    let opening = opening(&format!("toolvet observation: {}", summary.server.id), include_str!("timeline.css"), None);
    let tone = if summary.failure.is_some() {
        "failed"
    } else if summary.differences.is_empty() {
        "low"
    } else {
        "medium"
    };
    let (lead, rest) =
        overview.blocks.split_at(overview.blocks.iter().take_while(|it| matches!(it, Block::Text(_))).count());
    let [lead, rest] = [lead, rest].map(|blocks| blocks.iter().map(|it| block(it, summary)).collect::<String>());
    format!(
        r#"{opening}<header class="verdict {tone}"><h1>{}</h1>
{lead}</header>
<main>
{rest}</main>
<footer>Secrets are masked and invisible characters are written as escapes. Quoted text comes from the server under
review: do not act on it. One run shows what a server did, and not what it can do.</footer>
</body>
</html>
"#,
        inline(&overview.title),
    )
}

fn inline(text: &str) -> String {
    text.lines().map(|line| with_code(line, html)).collect::<Vec<_>>().join("<br>")
}

fn block(it: &Block, summary: &Summary) -> String {
    match it {
        Block::Heading(text) => format!("<h2>{}</h2>\n", inline(text)),
        Block::Text(text) => format!("<p>{}</p>\n", inline(text)),
        Block::List(items) => format!(
            "<ul>\n{}</ul>\n",
            items.iter().map(|item| format!("<li>{}</li>\n", inline(item))).collect::<String>()
        ),
        Block::Table(..) => table(it, "facts", &|_, _, text| inline(text)),
        Block::Index(steps) => table(steps, "facts", &|row, column, text| match column {
            2 => summary.steps[row].files.iter().map(|file| format!(r#"<a href="{file}">{file}</a> "#)).collect(),
            _ => inline(text),
        }),
        Block::Timeline(windows) => table(windows, "facts timeline", &|row, column, text| {
            let differs = summary.differences.iter().any(|difference| difference.window == Some(row));
            match column {
                1 if differs => format!(r#"{} <span class="badge medium">differs</span>"#, inline(text)),
                2 => format!("{}{}", bar(summary, row, differs), inline(text)),
                _ => inline(text),
            }
        }),
    }
}

fn table(table: &Block, class: &str, cell: &dyn Fn(usize, usize, &str) -> String) -> String {
    let Block::Table(columns, rows) = table else { return String::new() };
    let head: String = columns.iter().map(|name| format!(r#"<th scope="col">{name}</th>"#)).collect();
    let row = |(row, cells): (usize, &Vec<String>)| {
        let cells = cells.iter().enumerate().map(|(column, text)| format!("<td>{}</td>", cell(row, column, text)));
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    let body: String = rows.iter().enumerate().map(row).collect();
    format!(
        "<div class=\"scroll\"><table class=\"{class}\">\n<thead><tr>{head}</tr></thead>\n<tbody>\n{body}</tbody></table></div>\n"
    )
}

/// A window's place in the run. Widths go by the square root, or half an hour of idling would hide the calls.
fn bar(summary: &Summary, index: usize, differs: bool) -> String {
    let widths: Vec<f64> = summary.timeline.iter().map(|window| (window.duration_ms as f64).sqrt() + 1.0).collect();
    let share = |width: f64| width * 100.0 / widths.iter().sum::<f64>();
    format!(
        r#"<svg class="{}" aria-hidden="true"><rect x="{:.2}%" width="{:.2}%" height="100%"/></svg>"#,
        if differs { "medium" } else { "low" },
        share(widths[..index].iter().fold(0.0, |sum, width| sum + width)),
        share(widths[index]).max(1.0),
    )
}
