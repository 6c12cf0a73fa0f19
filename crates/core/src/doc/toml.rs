//! TOML. The format itself forbids duplicate keys, so they are an error here.

use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::Kind;
use super::builder::Builder;
use super::error::SyntaxError;

pub(super) fn read(text: &str, builder: &mut Builder) -> Result<(), SyntaxError> {
    // The error's `Display` prints the source line; its message does not.
    let root = DeTable::parse(text).map_err(|error| {
        SyntaxError::new(error.span().map_or(0, |span| span.start), format!("invalid TOML: {}", error.message()))
    })?;
    write_table(root.get_ref(), 0..text.len(), builder)
}

fn write_table(table: &DeTable, span: Range<usize>, builder: &mut Builder) -> Result<(), SyntaxError> {
    builder.open(Kind::Map, span.start)?;
    for (key, value) in table {
        builder.scalar(Kind::String, key.span(), key.get_ref())?;
        write(value.get_ref(), value.span(), builder)?;
    }
    builder.close(span.end);
    Ok(())
}

fn write(value: &DeValue, span: Range<usize>, builder: &mut Builder) -> Result<(), SyntaxError> {
    match value {
        DeValue::String(text) => builder.scalar(Kind::String, span, text),
        DeValue::Integer(integer) => {
            let decimal = i128::from_str_radix(integer.as_str(), integer.radix()).map(|number| number.to_string());
            builder.scalar(Kind::Number, span, decimal.as_deref().unwrap_or(integer.as_str()))
        }
        DeValue::Float(float) => {
            let is_finite = float.as_str().ends_with(|c: char| c.is_ascii_digit());
            builder.scalar(if is_finite { Kind::Number } else { Kind::String }, span, float.as_str())
        }
        DeValue::Boolean(flag) => builder.scalar(Kind::Bool, span, if *flag { "true" } else { "false" }),
        DeValue::Datetime(moment) => builder.scalar(Kind::String, span, &moment.to_string()),
        DeValue::Table(table) => write_table(table, span, builder),
        DeValue::Array(items) => {
            builder.open(Kind::List, span.start)?;
            items.iter().try_for_each(|item| write(item.get_ref(), item.span(), builder))?;
            builder.close(span.end);
            Ok(())
        }
    }
}
