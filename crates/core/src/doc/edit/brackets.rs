//! Maps and lists between brackets: all of JSON's, YAML's flow style, and TOML's inline tables and arrays.

use super::splice::{Splice, entries, entry_span};
use super::value::{Value, member_start};
use crate::doc::{Document, Node, Syntax};

pub(super) fn holds(container: Node) -> bool {
    let (span, text) = (container.span(), container.document().text());
    let bracket = if container.is_map() { '{' } else { '[' };
    // TOML's `[[tables]]` start with a bracket too.
    let first = entries(container).first().map(|entry| entry_span(*entry).start);
    container.is_container() && text[span.start..].starts_with(bracket) && first.is_none_or(|first| first > span.start)
}

/// In a JSON file of several lines, a map is laid out on several too.
pub(super) fn written(value: &Value, document: &Document, indent: Option<&str>) -> String {
    let syntax = document.syntax();
    let Some(indent) = indent.filter(|_| syntax == Syntax::Json && value.is_nested()) else {
        return value.inline(syntax);
    };
    let (ending, inner) = (document.line_ending(), format!("{indent}{}", document.indent_unit()));
    let nested = |value| written(value, document, Some(&inner));
    let (open, lines, close): (_, Vec<String>, _) = match value {
        Value::Map(members) => {
            ('{', members.iter().map(|(key, value)| member_start(key, syntax) + &nested(value)).collect(), '}')
        }
        Value::List(items) => ('[', items.iter().map(nested).collect(), ']'),
        _ => return value.inline(syntax),
    };
    format!("{open}{ending}{inner}{}{ending}{indent}{close}", lines.join(&format!(",{ending}{inner}")))
}

/// The indentation of an entry that starts its line. The root counts as one.
pub(super) fn own_line(value: Node<'_>) -> Option<&str> {
    let (document, start) = (value.document(), entry_span(value).start);
    document.starts_line(start).then(|| document.indentation(start))
}

/// Adds an entry before the one at `index`, or at the end, laid out as its neighbour is.
pub(super) fn insert(container: Node, index: usize, key: Option<&str>, value: &Value) -> Vec<Splice> {
    let (document, entries) = (container.document(), entries(container));
    let Some(&neighbour) = entries.get(index).or(entries.last()) else { return fill(container, key, value) };
    let (span, indent) = (entry_span(neighbour), own_line(neighbour));
    let entry =
        key.map_or(String::new(), |key| member_start(key, document.syntax())) + &written(value, document, indent);
    let gap = indent.map_or(" ".into(), |indent| format!("{}{indent}", document.line_ending()));
    if index < entries.len() {
        return vec![(span.start..span.start, format!("{entry},{gap}"))];
    }
    let comma = comma_after(document, span.end);
    let after = comma.map_or(span.end, |comma| comma + 1);
    // A comment at the end of the line stays with the entry that it is about.
    let line_end = document.line_end(after);
    let at = if indent.is_some() && next_token(document, after) >= line_end { line_end } else { after };
    let at = if is_in_comment(document, after, at) { after } else { at };
    match comma {
        Some(_) => vec![(at..at, format!("{gap}{entry},"))],
        None if at == after => vec![(at..at, format!(",{gap}{entry}"))],
        None => vec![(after..after, ",".into()), (at..at, format!("{gap}{entry}"))],
    }
}

/// Whether a `/* */` that opens between the two places runs past the second.
fn is_in_comment(document: &Document, from: usize, at: usize) -> bool {
    let between = document.text()[from..at].trim_start();
    between.starts_with("/*") && !between.contains("*/")
}

fn fill(container: Node, key: Option<&str>, value: &Value) -> Vec<Splice> {
    let (document, span) = (container.document(), container.span());
    let inside = span.start + 1..span.end - 1;
    let whole = key.map_or_else(|| Value::list([value.clone()]), |key| Value::map([(key, value.clone())]));
    let text = written(&whole, document, own_line(container));
    if document.text()[inside.clone()].trim().is_empty() {
        return vec![(span, text)];
    }
    vec![(inside.start..inside.start, text[1..text.len() - 1].trim_end().into())]
}

pub(super) fn remove(value: Node) -> Vec<Splice> {
    let (document, mut span) = (value.document(), entry_span(value));
    let (text, Some(container)) = (document.text(), value.parent()) else { return Vec::new() };
    let previous = entries(container).into_iter().take_while(|entry| *entry != value).last();
    let inside = container.span().start + 1..container.span().end - 1;
    let is_blank = |from: usize, to: usize| text[from..to].trim_matches([' ', '\t', '\r', '\n', ',']).is_empty();
    if is_blank(inside.start, span.start) && is_blank(span.end, inside.end) {
        return vec![(inside, String::new())];
    }
    let mut removed = Vec::new();
    match (comma_after(document, span.end), previous.and_then(|previous| comma_after(document, previous.span().end))) {
        (Some(comma), _) if is_blank(span.end, comma) => {
            span.end = text.len() - text[comma + 1..].trim_start_matches(' ').len();
        }
        (None, Some(comma)) if is_blank(comma, span.start) && !document.starts_line(span.start) => span.start = comma,
        (Some(comma), _) | (None, Some(comma)) => removed.push(comma..comma + 1),
        (None, None) => {}
    }
    let fills_lines = document.starts_line(span.start) && text[span.end..document.line_end(span.end)].trim().is_empty();
    removed.push(if fills_lines { document.whole_lines(span) } else { span });
    removed.into_iter().map(|span| (span, String::new())).collect()
}

fn comma_after(document: &Document, at: usize) -> Option<usize> {
    Some(next_token(document, at)).filter(|next| document.text()[*next..].starts_with(','))
}

/// Past white space and comments.
fn next_token(document: &Document, mut at: usize) -> usize {
    let text = document.text();
    loop {
        let rest = text[at..].trim_start();
        at = text.len() - rest.len();
        at = match rest.as_bytes() {
            [b'#', ..] | [b'/', b'/', ..] => document.line_end(at),
            [b'/', b'*', ..] => rest[2..].find("*/").map_or(text.len(), |length| at + length + 4),
            _ => return at,
        };
    }
}
