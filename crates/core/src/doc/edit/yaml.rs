//! YAML's block style, where indentation takes the place of brackets.

use super::brackets;
use super::splice::{Splice, entries};
use super::value::{Value, written_key};
use crate::doc::{Kind, Node, Syntax};

fn is_block(node: Node) -> bool {
    node.is_container() && !brackets::holds(node)
}

/// A key with nothing after it. The parser gives such a value no place of its own.
fn is_omitted(node: Node) -> bool {
    let written = node.document().text().get(node.span()).unwrap_or_default();
    node.kind() == Kind::Null && !["~", "null"].contains(&&*written.to_lowercase())
}

fn after_colon(key: Node) -> usize {
    let end = key.span().end;
    end + key.document().text()[end..].find(':').map_or(0, |colon| colon + 1)
}

/// Where an entry starts: at its key, or at its dash.
fn start(value: Node) -> usize {
    let text = value.document().text();
    let own = entries(value).first().filter(|_| is_block(value)).map_or(value.span().start, |first| start(*first));
    value.key().map_or_else(|| text[..own].rfind('-').unwrap_or(own), |key| key.span().start)
}

fn end(value: Node) -> usize {
    match (entries(value).last(), value.key()) {
        (Some(last), _) if is_block(value) => end(*last),
        (_, Some(key)) if is_omitted(value) => after_colon(key),
        _ => value.document().text()[..value.span().end].trim_end().len(),
    }
}

fn column(value: Node) -> String {
    let start = start(value);
    " ".repeat(start - value.document().line_start(start))
}

/// A member, or without a key an item.
fn entry_lines(key: Option<&str>, value: &Value, unit: &str) -> Vec<String> {
    let head = key.map_or("-".into(), |key| written_key(key, Syntax::Yaml) + ":");
    if !value.is_nested() {
        return vec![format!("{head} {}", value.inline(Syntax::Yaml))];
    }
    let inner = lines(value, unit).into_iter();
    match key {
        Some(_) => [head].into_iter().chain(inner.map(|line| format!("{unit}{line}"))).collect(),
        None => inner.enumerate().map(|(at, line)| format!("{} {line}", if at == 0 { '-' } else { ' ' })).collect(),
    }
}

fn lines(value: &Value, unit: &str) -> Vec<String> {
    match value {
        Value::Map(members) => members.iter().flat_map(|(key, value)| entry_lines(Some(key), value, unit)).collect(),
        Value::List(items) => items.iter().flat_map(|item| entry_lines(None, item, unit)).collect(),
        scalar => vec![scalar.inline(Syntax::Yaml)],
    }
}

/// For a value whose parent is in block style, or the root.
pub(super) fn replace(old: Node, new: &Value) -> Vec<Splice> {
    let (document, unit) = (old.document(), old.document().indent_unit());
    let Some(key) = old.key() else {
        if old.parent().is_none() && is_omitted(old) {
            return vec![document.lines_after(document.text().trim_end().len(), "", &lines(new, unit))];
        }
        let from = entries(old).first().filter(|_| is_block(old)).map_or(old.span().start, |first| start(*first));
        return vec![(from..end(old), new.inline(Syntax::Yaml))];
    };
    let span = after_colon(key)..end(old);
    let keeps_block = is_block(old) && matches!(new, Value::List(items) if !items.is_empty());
    if !new.is_nested() && !keeps_block {
        let is_beside_key = !is_block(old) && !is_omitted(old) && old.span().start < document.line_end(span.start);
        let written = new.inline(Syntax::Yaml);
        return vec![if is_beside_key { (old.span().start..span.end, written) } else { (span, format!(" {written}")) }];
    }
    let indent = entries(old).first().filter(|_| is_block(old)).map_or(column(old) + unit, |first| column(*first));
    vec![document.lines_after(span.end, &indent, &lines(new, unit)), (span, String::new())]
}

pub(super) fn insert(container: Node, index: usize, key: Option<&str>, value: &Value) -> Vec<Splice> {
    let (document, entries) = (container.document(), entries(container));
    let lines = entry_lines(key, value, document.indent_unit());
    match (entries.get(index), entries.last()) {
        (Some(&next), _) => {
            let (at, gap) = (start(next), format!("{}{}", document.line_ending(), column(next)));
            vec![(at..at, lines.join(&gap) + &gap)]
        }
        (None, Some(&last)) => vec![document.lines_after(end(last), &column(last), &lines)],
        (None, None) => Vec::new(),
    }
}

pub(super) fn remove(value: Node) -> Vec<Splice> {
    let (document, Some(container)) = (value.document(), value.parent()) else { return Vec::new() };
    let (entries, span) = (entries(container), start(value)..end(value));
    let empty = if container.is_map() { "{}" } else { "[]" };
    match (entries.as_slice(), container.key()) {
        ([_], Some(key)) => {
            let at = after_colon(key);
            vec![(at..at, format!(" {empty}")), (document.whole_lines(span), String::new())]
        }
        ([_], None) => vec![(span, empty.into())],
        // The first member of an item shares its line with the dash.
        ([_, second, ..], _) if !document.starts_line(span.start) => vec![(span.start..start(*second), String::new())],
        _ => vec![(document.whole_lines(span), String::new())],
    }
}
