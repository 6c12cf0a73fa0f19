//! Takes credentials and canaries out of whatever is written, in a way that suits each kind of file.

use serde_json::Value;
use serde_json::value::RawValue;

use super::Request;
use crate::mcp::{Secrets, masked};
use crate::sandbox::Canaries;
use crate::target;
use toolvet_core::secret::{self, Context, MASK, Redactor, Safe, names_a_secret};

/// A shorter value is a switch such as `1` or `off`, whatever its variable is called.
const MIN_CREDENTIAL_LEN: usize = 6;
const MIN_LINE_LEN: usize = 16;

pub struct Masker<'m> {
    credentials: Secrets,
    canaries: &'m Canaries,
    redactor: Redactor,
}

impl<'m> Masker<'m> {
    pub fn new(request: &Request, canaries: &'m Canaries) -> Self {
        let mut credentials = target::credentials(request.line, request.options);
        let variables = request.line.variables.iter().chain(&request.options.variables);
        let variables = variables.map(|(name, value)| (name.as_str(), value.as_str()));
        for (name, value) in variables.chain(request.consent.inputs.strings()) {
            let found = secret::find(value, Context { label: Some(name), is_setting: true });
            let whole = names_a_secret(name).then_some(value);
            let values = found.into_iter().map(|found| &value[found.span]).chain(whole);
            for value in values.filter(|value| value.len() >= MIN_CREDENTIAL_LEN) {
                credentials.add_credential(value);
                // A log is masked line by line, and a key has several.
                let lines = value.lines().map(str::trim).filter(|line| line.len() >= MIN_LINE_LEN);
                lines.for_each(|line| credentials.add("", line, MASK));
                // As JSON writes it, as JSON inside JSON does, and as the tracer does.
                let once = escaped(value);
                [escaped(&once), traced(&once), once].iter().for_each(|spelling| credentials.add("", spelling, MASK));
            }
        }
        Self { credentials, canaries, redactor: Redactor::default() }
    }

    /// Whole and not escaped: for the raw logs.
    pub fn text(&self, text: &str) -> String {
        self.labelled(text, None)
    }

    /// `label` is the key or the header that the text is the value of.
    pub fn labelled(&self, text: &str, label: Option<&str>) -> String {
        let spans = self.credentials.find(text).into_iter().map(|(span, _)| (span, MASK)).collect();
        let text = self.canaries.redact(&masked(text, spans));
        self.redactor.mask(&text, Context { label, is_setting: false }).into_owned()
    }

    pub fn safe(&self, text: &str) -> Safe {
        self.redactor.safe(&self.text(text))
    }

    /// About the first `bytes` of a text that is masked already.
    pub fn start_of(&self, masked: &str, bytes: usize) -> Safe {
        self.redactor.shortened(masked, masked[..masked.floor_char_boundary(bytes)].chars().count())
    }

    pub fn value(&self, value: &Value) -> Value {
        self.member(value, None)
    }

    fn member(&self, value: &Value, key: Option<&str>) -> Value {
        match value {
            Value::String(text) => self.labelled(text, key).into(),
            Value::Array(items) => items.iter().map(|item| self.member(item, key)).collect(),
            Value::Object(all) => {
                all.iter().map(|(key, value)| (self.text(key), self.member(value, Some(key)))).collect()
            }
            Value::Number(number) if !self.credentials.find(&number.to_string()).is_empty() => MASK.into(),
            other => other.clone(),
        }
    }

    /// Byte for byte where there is nothing to mask. `None` if the text is not JSON.
    pub fn json(&self, text: &str) -> Option<Box<RawValue>> {
        let value: Value = serde_json::from_str(text).ok()?;
        let masked = self.value(&value);
        let is_clean = masked == value && self.text(text) == text;
        RawValue::from_string(if is_clean { text.into() } else { masked.to_string() }).ok()
    }

    /// Overwrites credentials in place, so that the lengths in a packet stay true.
    pub fn blank(&self, bytes: &mut [u8]) {
        let ascii: String = bytes.iter().map(|byte| if byte.is_ascii() { char::from(*byte) } else { ' ' }).collect();
        let given = self.credentials.find(&ascii).into_iter().map(|(span, _)| span);
        let detected = secret::find(&ascii, Context::default()).into_iter().map(|found| found.span);
        let beyond_ascii = bytes.utf8_chunks().scan(0, |at, chunk| {
            let start = std::mem::replace(at, *at + chunk.valid().len() + chunk.invalid().len());
            let found = if chunk.valid().is_ascii() { Vec::new() } else { self.credentials.find(chunk.valid()) };
            Some(found.into_iter().map(move |(span, _)| start + span.start..start + span.end))
        });
        for span in given.chain(detected).chain(beyond_ascii.flatten()).collect::<Vec<_>>() {
            bytes[span].fill(b'*');
        }
    }
}

fn traced(text: &str) -> String {
    text.bytes().map(|byte| if byte.is_ascii() { char::from(byte).into() } else { format!("\\{byte:o}") }).collect()
}

fn escaped(text: &str) -> String {
    let quoted = Value::from(text).to_string();
    quoted[1..quoted.len() - 1].into()
}
