//! The parts of a server's address that are never shown.

pub use toolvet_core::model::endpoint::{Endpoint, shown, without_query};
use toolvet_core::secret::{self, Context, MASK, Redactor, SAVED_MASK, is_distinctive};

pub(super) fn redactor_for(endpoint: &Endpoint) -> Redactor {
    let (url, mut redactor) = (endpoint.url(), Redactor::default());
    for (name, value) in url.query_pairs() {
        add_query_value(&mut redactor, &name, &value);
    }
    for pair in url.query().unwrap_or_default().split('&') {
        let (name, value) = pair.split_once('=').unwrap_or(("", pair));
        add_query_value(&mut redactor, name, value);
    }
    // Some hosts put the account's key in the path, and offer no other way to give it.
    let address = without_query(url);
    for found in secret::find(&address, Context { label: None, is_setting: true }) {
        redactor.add_credential(&address[found.span]);
    }
    redactor
}

/// A value such as `issues` is also a word, so outside a query it is masked only if it looks like an id.
fn add_query_value(redactor: &mut Redactor, name: &str, value: &str) {
    let is_short = value.len() <= 16 && value.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_.".contains(&b));
    let is_uuid = value.len() == 36 && value.bytes().all(|b| b.is_ascii_hexdigit() || b == b'-');
    // Whoever wrote the URL could otherwise have a whole instruction masked without a trace.
    let marker = if is_short || is_uuid { MASK } else { SAVED_MASK };
    for separator in ['?', '&'] {
        redactor.add_after(&format!("{separator}{name}="), value, marker);
    }
    if is_distinctive(value) && value.contains(|c: char| c.is_ascii_digit()) {
        redactor.add(value, marker);
    }
}
