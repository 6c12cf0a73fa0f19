//! YAML, with aliases and merge keys expanded under a budget.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle, ScanError, Span};

use super::builder::Builder;
use super::error::SyntaxError;
use super::{Kind, limits};

/// Aliases share a value here; only [`Expander`] copies it.
struct Value<'t> {
    kind: Kind,
    span: Range<usize>,
    text: Cow<'t, str>,
    is_merge_key: bool,
    children: Vec<Rc<Value<'t>>>,
    /// How many levels it has once aliases are expanded.
    height: usize,
}

pub(super) fn read(text: &str, builder: &mut Builder) -> Result<(), SyntaxError> {
    let (mut open, mut anchors) = (Vec::<(Value, usize)>::new(), FxHashMap::<usize, Rc<Value>>::default());
    let mut root = None::<Rc<Value>>;
    let mut written = 0;
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| syntax_error(text, &error))?;
        let span = byte_range(span);
        written += 1;
        let (value, anchor) = match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let is_plain = matches!(style, ScalarStyle::Plain { .. })
                    && !tag.is_some_and(|tag| tag.is_yaml_core_schema_tag("str"));
                (Rc::new(scalar(value, is_plain, span.clone())), anchor_id)
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                if open.len() == limits::DEPTH {
                    return Err(SyntaxError::too_deep(span.start));
                }
                let kind = if matches!(event, Event::MappingStart { .. }) { Kind::Map } else { Kind::List };
                open.push((Value { kind, ..scalar(Cow::Borrowed(""), false, span) }, anchor_id));
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some((mut value, anchor)) = open.pop() else { continue };
                value.span.end = if span.is_empty() {
                    value.children.last().map_or(span.end, |last| last.span.end)
                } else {
                    span.end
                };
                value.height = 1 + value.children.iter().map(|child| child.height).max().unwrap_or(0);
                (Rc::new(value), anchor)
            }
            Event::Alias { anchor_id, .. } => {
                builder.note_alias();
                let target = anchors.get(&anchor_id).cloned();
                (target.ok_or_else(|| SyntaxError::new(span.start, "invalid YAML: an alias points into itself"))?, 0)
            }
            _ => continue,
        };
        if value.height + open.len() > limits::DEPTH {
            return Err(SyntaxError::too_deep(span.start));
        }
        if anchor != 0 {
            anchors.insert(anchor, Rc::clone(&value));
        }
        match (open.last_mut(), &root) {
            (Some((parent, _)), _) => parent.children.push(value),
            (None, _) if value.kind == Kind::Null => {}
            (None, None) => root = Some(value),
            (None, Some(_)) => {
                return Err(SyntaxError::new(
                    value.span.start,
                    "a second YAML document starts here; put each in its own file",
                ));
            }
        }
    }
    let mut expander = Expander {
        builder,
        values_left: written + limits::ALIAS_VALUES,
        bytes_left: 2 * text.len() + limits::ALIAS_BYTES,
    };
    root.map_or(Ok(()), |root| expander.write(&root))
}

fn byte_range(span: Span) -> Range<usize> {
    span.byte_range().unwrap_or(0..0)
}

fn syntax_error(text: &str, error: &ScanError) -> SyntaxError {
    let marker = error.marker();
    let at = marker.byte_offset().or_else(|| text.char_indices().nth(marker.index()).map(|(at, _)| at));
    // The parser's causes are fixed phrases that quote one character at most.
    SyntaxError::new(at.unwrap_or(text.len()), format!("invalid YAML: {}", error.kind()))
}

/// Types a plain scalar by the YAML 1.2 core schema, so `no` and `2026-01-31` stay strings.
fn scalar(text: Cow<'_, str>, is_plain: bool, span: Range<usize>) -> Value<'_> {
    let is_merge_key = is_plain && text == "<<";
    let (kind, text) = match &*text {
        _ if !is_plain => (Kind::String, text),
        "" | "~" | "null" | "Null" | "NULL" => (Kind::Null, "null".into()),
        "true" | "True" | "TRUE" => (Kind::Bool, "true".into()),
        "false" | "False" | "FALSE" => (Kind::Bool, "false".into()),
        number if is_decimal(number) => (Kind::Number, text),
        _ => (Kind::String, text),
    };
    Value { kind, span, text, is_merge_key, children: Vec::new(), height: 0 }
}

fn is_decimal(text: &str) -> bool {
    text.bytes().all(|b| b.is_ascii_digit() || b"+-.eE".contains(&b)) && text.parse::<f64>().is_ok()
}

struct Expander<'a, 't> {
    builder: &'a mut Builder<'t>,
    values_left: usize,
    bytes_left: usize,
}

impl Expander<'_, '_> {
    fn spend(&mut self, value: &Value) -> Result<(), SyntaxError> {
        let left = self.values_left.checked_sub(1).zip(self.bytes_left.checked_sub(value.text.len()));
        (self.values_left, self.bytes_left) = left.ok_or_else(|| {
            let (values, mebibytes) = (limits::ALIAS_VALUES, limits::ALIAS_BYTES >> 20);
            SyntaxError::new(
                value.span.start,
                format!("YAML aliases expand past the limit of {values} values or {mebibytes} MiB"),
            )
        })?;
        Ok(())
    }

    fn write(&mut self, value: &Value) -> Result<(), SyntaxError> {
        self.spend(value)?;
        let is_key = self.builder.expects_key();
        match value.kind {
            Kind::Map | Kind::List if is_key => {
                return Err(SyntaxError::new(
                    value.span.start,
                    "invalid YAML: a key must be text; quote a value that starts with `{`",
                ));
            }
            Kind::Map => {
                self.builder.open(Kind::Map, value.span.start)?;
                self.members(value, &mut None)?;
            }
            Kind::List => {
                self.builder.open(Kind::List, value.span.start)?;
                value.children.iter().try_for_each(|item| self.write(item))?;
            }
            kind => {
                return self.builder.scalar(if is_key { Kind::String } else { kind }, value.span.clone(), &value.text);
            }
        }
        self.builder.close(value.span.end);
        Ok(())
    }

    /// Writes a map's own members, then those merged in with `<<` whose keys are not `taken`.
    fn members<'v>(&mut self, map: &'v Value, taken: &mut Option<FxHashSet<&'v str>>) -> Result<(), SyntaxError> {
        let pairs = || map.children.chunks_exact(2).map(|pair| (&*pair[0], &*pair[1]));
        for (key, value) in pairs().filter(|(key, _)| !key.is_merge_key) {
            if taken.as_ref().is_some_and(|taken| taken.contains(&*key.text)) {
                self.spend(key)?;
            } else {
                self.write(key)?;
                self.write(value)?;
            }
        }
        if taken.is_some() || pairs().any(|(key, _)| key.is_merge_key) {
            taken.get_or_insert_default().extend(pairs().map(|(key, _)| &*key.text));
        }
        for (key, merged) in pairs().filter(|(key, _)| key.is_merge_key) {
            let sources = if merged.kind == Kind::List {
                merged.children.iter().map(|item| &**item).collect()
            } else {
                vec![merged]
            };
            for source in sources {
                self.spend(source)?;
                if source.kind != Kind::Map {
                    return Err(SyntaxError::new(key.span.start, "invalid YAML: `<<` takes a map or a list of maps"));
                }
                self.members(source, taken)?;
            }
        }
        Ok(())
    }
}
