//! Credentials in XML: `<password>…</password>`, `<add key="ApiKey" value="…"/>` and property lists.

use std::ops::Range;

use super::assigned::named_value;
use super::names::naming;
use super::{Context, Secret, SecretKind};
use crate::text::is_name_byte;

/// An opening tag, and what follows it.
struct Element<'t> {
    /// Without its namespace.
    name: &'t str,
    attributes: Range<usize>,
    /// Its text, trimmed, if that is all that it holds.
    content: Option<Range<usize>>,
}

pub(super) fn find(text: &str, context: Context, found: &mut Vec<Secret>) {
    // What `<key>` or `<name>` said of the element after it.
    let mut announced = None;
    for element in memchr::memchr_iter(b'<', text.as_bytes()).filter_map(|start| Element::at(text, start)) {
        let of_sibling = announced.take().filter(|_| matches!(element.name, "string" | "value"));
        if matches!(element.name, "key" | "name") {
            announced = element.content.clone().and_then(|name| naming(&text[name]));
        }
        let attribute = |name| element.attribute(text, name);
        let of_attribute = || ["key", "name"].into_iter().find_map(|name| naming(&text[attribute(name)?]));
        let Some(naming) = of_sibling.or_else(of_attribute).or_else(|| naming(element.name)) else { continue };
        let value = attribute("value").or(element.content.clone());
        found.extend(value.and_then(|span| named_value(text, span, naming, SecretKind::FileEntry, context)));
    }
}

impl<'t> Element<'t> {
    /// No search passes the next `<`, which keeps this linear.
    fn at(text: &'t str, start: usize) -> Option<Self> {
        let rest = &text[start + 1..];
        let name = &rest[..rest.bytes().take_while(|b| is_name_byte(b) || *b == b':').count()];
        let length = memchr::memchr2(b'<', b'>', rest.as_bytes())
            .filter(|at| !name.is_empty() && rest[*at..].starts_with('>'))?;
        let (attributes, inside) = (start + 1 + name.len()..start + 1 + length, start + length + 2);

        let cdata = text[inside..].trim_start().strip_prefix("<![CDATA[");
        let from = cdata.map_or(inside, |content| text.len() - content.len());
        let (content, after) = text[from..].split_at(text[from..].find('<').unwrap_or(text.len() - from));
        let is_closed = after.strip_prefix("</").is_some_and(|closing| closing.starts_with(name));
        let content = if cdata.is_some() { content.trim_end().strip_suffix("]]>") } else { Some(content) };
        let content = content.filter(|content| is_closed && !content.trim().is_empty());
        let trimmed =
            |content: &str| from + content.len() - content.trim_start().len()..from + content.trim_end().len();
        Some(Self { name: name.rsplit(':').next()?, attributes, content: content.map(trimmed) })
    }

    /// Where an attribute's value stands.
    fn attribute(&self, text: &str, name: &str) -> Option<Range<usize>> {
        let attributes = &text[self.attributes.clone()];
        memchr::memchr_iter(b'=', attributes.as_bytes()).find_map(|sign| {
            let at = attributes[..sign].strip_suffix(name)?.len();
            let starts_name = attributes[..at].ends_with(|c: char| c.is_whitespace() || c == ':');
            let quoted = Some(&attributes[sign + 1..]).filter(|_| starts_name)?;
            let quote = quoted.chars().next().filter(|c| matches!(c, '"' | '\''))?;
            let start = self.attributes.end - quoted.len() + 1;
            Some(start..start + quoted[1..].find(quote)?)
        })
    }
}
