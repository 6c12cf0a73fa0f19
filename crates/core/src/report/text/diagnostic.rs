//! One finding, laid out as rustc lays out an error.

use std::io::{self, Write};

use anstyle::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::doc::Syntax;
use crate::finding::{Evidence, Finding, RelatedLocation};
use crate::report::style::{FAINT, FRAME, STRONG, of_severity, paint, wrap};
use crate::report::{Layout, wording};

pub(super) fn write(finding: &Finding, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let (rule, style) = (&finding.rule, of_severity(finding.severity));
    let start = finding.region.as_ref().map(|region| region.start);
    let number = start.map_or(String::new(), |start| start.line.to_string());
    let margin = " ".repeat(number.len());
    let place = start.map_or(String::new(), |start| format!(":{}:{}", start.line, start.column));

    let label = paint(style, format!("{}[{}]", finding.severity, rule.id));
    let heading = format!("{label}: {}", paint(STRONG, &finding.message));
    // In a log it stays one line, for grep.
    writeln!(out, "{}", wrap(&heading, layout.columns.map_or(usize::MAX, |_| layout.width() - 2)).join("\n  "))?;
    writeln!(out, "{margin}{} {}{place}", paint(FRAME, "-->"), finding.file)?;
    if let Some(evidence) = &finding.evidence {
        let bar = paint(FRAME, "|");
        writeln!(out, "{margin} {bar}")?;
        for (index, row) in rows(evidence, layout.width() - number.len() - 3).iter().enumerate() {
            writeln!(
                out,
                "{} {bar} {}",
                paint(FRAME, if index == 0 { &number } else { &margin }),
                row.text.trim_end()
            )?;
            if row.underlined > 0 {
                writeln!(out, "{margin} {bar} {}{}", " ".repeat(row.indent), paint(style, "^".repeat(row.underlined)))?;
            }
        }
    }

    let mut remark = |label: &str, text: &str, style: Style| {
        let indent = format!("\n{margin}{}", " ".repeat(label.len() + 5));
        let lines = wrap(text, layout.width() - number.len() - label.len() - 5);
        writeln!(
            out,
            "{margin} {} {} {}",
            paint(FRAME, "="),
            paint(STRONG, format!("{label}:")),
            paint(style, lines.join(&indent))
        )
    };
    if let Some(about) = finding.about() {
        let route = if finding.route.as_str().is_empty() { String::new() } else { format!(", at {}", finding.route) };
        remark("in", &format!("{about}{route}"), Style::new())?;
    }
    for note in &finding.notes {
        remark("note", note.as_str(), Style::new())?;
    }
    for RelatedLocation { message, file, region } in &finding.related {
        remark("see", &format!("{file}:{}:{}: {message}", region.start.line, region.start.column), Style::new())?;
    }
    remark("help", &rule.fix, Style::new())?;
    if let Some(fix) = wording::available_fix(finding) {
        remark("fix", &fix, Style::new())?;
    }
    remark("fingerprint", &finding.short_fingerprint(), FAINT)?;
    writeln!(out)
}

#[derive(Default)]
struct Row {
    text: String,
    indent: usize,
    underlined: usize,
}

/// The field as `key: value`, wrapped, with the part of each row that is the match.
fn rows(evidence: &Evidence, width: usize) -> Vec<Row> {
    let quote = if evidence.is_quoted { "\"" } else { "" };
    let key = evidence.key.as_ref().map_or(String::new(), |key| match evidence.syntax {
        Syntax::Json => format!("\"{key}\": "),
        Syntax::Yaml => format!("{key}: "),
        Syntax::Toml => format!("{key} = "),
    });
    let [before, matched, after] = evidence.excerpt.parts();
    let parts =
        [(key.as_str(), false), (quote, false), (before, false), (matched, true), (after, false), (quote, false)];
    let cells: Vec<(char, bool)> =
        parts.into_iter().flat_map(|(text, is_match)| text.chars().map(move |c| (c, is_match))).collect();

    let (mut rows, mut row, mut used) = (Vec::new(), Row::default(), 0);
    for word in cells.split_inclusive(|(c, _)| *c == ' ') {
        let word_width = word.iter().map(|(c, _)| *c).collect::<String>().trim_end().width();
        for (index, (c, is_match)) in word.iter().enumerate() {
            let needed = if index == 0 && word_width < width / 2 { word_width } else { usize::from(*c != ' ') };
            if used + needed > width {
                if row.text.ends_with(' ') && row.indent + row.underlined == used {
                    row.underlined = row.underlined.saturating_sub(1);
                }
                rows.push(std::mem::take(&mut row));
                used = 0;
            }
            let cell = c.width().unwrap_or(0);
            row.text.push(*c);
            used += cell;
            match (is_match, row.underlined) {
                (true, _) => row.underlined += cell,
                (false, 0) => row.indent += cell,
                (false, _) => {}
            }
        }
    }
    rows.push(row);
    rows
}
