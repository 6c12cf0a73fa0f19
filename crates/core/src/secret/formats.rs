//! Masking that keeps a format whole: JSON stays JSON, and a packet keeps its length.

use serde_json::Value;
use serde_json::value::RawValue;

use super::{CANARY_MASK, Context, MASK, Redactor};

impl Redactor {
    /// Masks every key and scalar. A key counts as the label of its value.
    pub fn mask_value(&self, value: &Value) -> Value {
        self.mask_member(value, None)
    }

    fn mask_member(&self, value: &Value, label: Option<&str>) -> Value {
        match value {
            Value::String(text) => self.mask(text, Context { label, is_setting: false }).into(),
            Value::Array(items) => items.iter().map(|item| self.mask_member(item, label)).collect(),
            Value::Object(members) => {
                members.iter().map(|(key, value)| (self.mask_text(key), self.mask_member(value, Some(key)))).collect()
            }
            Value::Number(number) if !self.find_known(&number.to_string()).is_empty() => MASK.into(),
            other => other.clone(),
        }
    }

    /// Byte for byte where there is nothing to mask. `None` if the text is not JSON.
    pub fn mask_json(&self, text: &str) -> Option<Box<RawValue>> {
        let value: Value = serde_json::from_str(text).ok()?;
        let masked = self.mask_value(&value);
        let is_clean = masked == value && self.mask(text, Context::default()) == text;
        RawValue::from_string(if is_clean { text.into() } else { masked.to_string() }).ok()
    }

    /// Overwrites secrets in place, so that the lengths in a packet stay true. A canary is no secret.
    pub fn overwrite(&self, bytes: &mut [u8]) {
        let known = |text: &str| {
            self.find_known(text).into_iter().filter(|(_, marker)| *marker != CANARY_MASK).map(|(span, _)| span)
        };
        let ascii: String = bytes.iter().map(|byte| if byte.is_ascii() { char::from(*byte) } else { ' ' }).collect();
        let mut spans: Vec<_> = known(&ascii).collect();
        spans.extend(super::find(&ascii, Context::default()).into_iter().map(|found| found.span));
        let mut start = 0;
        for chunk in bytes.utf8_chunks() {
            if !chunk.valid().is_ascii() {
                spans.extend(known(chunk.valid()).map(|span| start + span.start..start + span.end));
            }
            start += chunk.valid().len() + chunk.invalid().len();
        }
        spans.into_iter().for_each(|span| bytes[span].fill(b'*'));
    }
}
