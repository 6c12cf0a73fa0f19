//! TOML's tables that have no braces: under a `[header]`, under `[[headers]]`, or made by dotted keys.

use std::ops::Range;

use super::brackets;
use super::splice::{Splice, entries, entry_span};
use super::value::{Value, member_start, written_key};
use crate::doc::{Node, Syntax};

/// Whether it stands after an equals sign.
pub(super) fn is_inline(node: Node) -> bool {
    !node.is_container() || (node.parent().is_some() && brackets::holds(node))
}

fn has_header(table: Node) -> bool {
    table.is_map() && table.parent().is_some() && table.document().text()[table.span().start..].starts_with('[')
}

/// The headers and the `key = value` lines that make up a value.
fn statements(node: Node, with_sections: bool) -> Vec<Range<usize>> {
    if is_inline(node) {
        return vec![entry_span(node)];
    }
    let inner = entries(node).into_iter().filter(|entry| with_sections || !has_header(*entry));
    let header = has_header(node).then(|| node.span().start..node.span().start + 1);
    header.into_iter().chain(inner.flat_map(|entry| statements(entry, with_sections))).collect()
}

fn path(node: Node) -> Vec<String> {
    let mut keys: Vec<_> =
        node.ancestors().filter_map(Node::key).map(|it| written_key(it.text(), Syntax::Toml)).collect();
    keys.reverse();
    keys
}

fn needs_section(value: &Value) -> bool {
    match value {
        Value::Map(members) => members.iter().any(|(_, value)| value.is_nested()),
        other => other.is_nested(),
    }
}

/// Each with a blank line before it.
fn sections(path: &[String], value: &Value, is_item: bool) -> Vec<String> {
    let members = match value {
        Value::List(items) => return items.iter().flat_map(|item| sections(path, item, true)).collect(),
        Value::Map(members) => members,
        _ => return Vec::new(),
    };
    let (nested, plain): (Vec<_>, Vec<_>) = members.iter().partition(|(_, value)| needs_section(value));
    let mut lines = Vec::new();
    if is_item || !plain.is_empty() {
        let name = path.join(".");
        lines.extend([String::new(), if is_item { format!("[[{name}]]") } else { format!("[{name}]") }]);
    }
    lines.extend(plain.iter().map(|(key, value)| member_start(key, Syntax::Toml) + &value.inline(Syntax::Toml)));
    for (key, value) in nested {
        lines.extend(sections(&[path, &[written_key(key, Syntax::Toml)]].concat(), value, false));
    }
    lines
}

/// Adds a member to a table, or a table after the last of its list.
pub(super) fn append(container: Node, key: Option<&str>, value: &Value) -> Vec<Splice> {
    let document = container.document();
    let last = |with_sections| statements(container, with_sections).into_iter().map(|span| span.end).max();
    // Below a dotted key, a header would take the lines that follow it into the new table.
    let section_end = || {
        let table =
            container.ancestors().find(|outer| has_header(*outer) || outer.is_list() || outer.parent().is_none());
        let owner = if last(false).is_some() { table.unwrap_or(container) } else { container };
        statements(owner, true).into_iter().map(|span| span.end).max().unwrap_or(document.text().trim_end().len())
    };
    let as_section = |value: &Value| {
        vec![document.lines_after(section_end(), "", &sections(&path(container), value, key.is_none()))]
    };
    let Some(key) = key else { return as_section(value) };
    let line = member_start(key, Syntax::Toml) + &value.inline(Syntax::Toml);
    match last(false) {
        Some(end) if !needs_section(value) => {
            // What stands before a neighbour's key is its indentation, and any dotted keys that lead to this table.
            let neighbour = entries(container).into_iter().rfind(|entry| is_inline(*entry));
            let start = neighbour.map(|entry| entry_span(entry).start);
            let prefix = start.map_or("", |start| &document.text()[document.line_start(start)..start]);
            vec![document.lines_after(end, prefix, &[line])]
        }
        None if container.parent().is_none() && !needs_section(value) => vec![(0..0, line + document.line_ending())],
        _ => as_section(&Value::map([(key, value.clone())])),
    }
}

pub(super) fn remove(value: Node) -> Vec<Splice> {
    let document = value.document();
    let lines = |statement: Range<usize>| {
        let is_header = document.text()[statement.start..].starts_with('[');
        let mut lines = document.whole_lines(statement);
        // The blank line above a header goes with it.
        if is_header && lines.start > 0 && document.line_start(lines.start) == lines.start {
            lines.start = document.whole_lines(lines.start..lines.start).start;
        }
        lines
    };
    let mut spans: Vec<Range<usize>> = statements(value, true).into_iter().map(lines).collect();
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, kept| {
        let overlaps = next.start <= kept.end;
        kept.end = if overlaps { next.end } else { kept.end };
        overlaps
    });
    spans.into_iter().map(|span| (span, String::new())).collect()
}
