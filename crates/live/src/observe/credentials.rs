//! The user's credentials, in every spelling that the evidence could hold.

use serde_json::Value;

use super::Request;
use crate::target;
use toolvet_core::secret::{self, Context, MASK, Redactor, names_a_secret};

/// A shorter value is a switch such as `1` or `off`, whatever its variable is called.
const MIN_CREDENTIAL_LEN: usize = 6;
const MIN_LINE_LEN: usize = 16;

pub fn redactor(request: &Request) -> Redactor {
    let mut redactor = target::credentials(request.line, request.options);
    let variables = request.line.variables.iter().chain(&request.options.variables);
    let variables = variables.map(|(name, value)| (name.as_str(), value.as_str()));
    for (name, value) in variables.chain(request.calls.inputs.strings()) {
        let found = secret::find(value, Context { label: Some(name), is_setting: true });
        let whole = names_a_secret(name).then_some(value);
        let values = found.into_iter().map(|found| &value[found.span]).chain(whole);
        for value in values.filter(|value| value.len() >= MIN_CREDENTIAL_LEN) {
            redactor.add_credential(value);
            // A log is masked line by line, and a key has several.
            let lines = value.lines().map(str::trim).filter(|line| line.len() >= MIN_LINE_LEN);
            lines.for_each(|line| redactor.add(line, MASK));
            // As JSON writes it, as JSON inside JSON does, and as the tracer does.
            let once = json_escaped(value);
            [json_escaped(&once), traced(&once), once].iter().for_each(|spelling| redactor.add(spelling, MASK));
        }
    }
    redactor
}

fn traced(text: &str) -> String {
    text.bytes().map(|byte| if byte.is_ascii() { char::from(byte).into() } else { format!("\\{byte:o}") }).collect()
}

fn json_escaped(text: &str) -> String {
    let quoted = Value::from(text).to_string();
    quoted[1..quoted.len() - 1].into()
}
