//! The parts of a server's address that are never shown.

use crate::mcp::Secrets;
pub use toolvet_core::model::endpoint::{Endpoint, shown, without_query};
use toolvet_core::secret::{self, Context};

pub(super) fn secrets(endpoint: &Endpoint) -> Secrets {
    let (url, mut secrets) = (endpoint.url(), Secrets::default());
    for (name, value) in url.query_pairs() {
        secrets.add_query_value(&name, &value);
    }
    for pair in url.query().unwrap_or_default().split('&') {
        let (name, value) = pair.split_once('=').unwrap_or(("", pair));
        secrets.add_query_value(name, value);
    }
    // Some hosts put the account's key in the path, and offer no other way to give it.
    let address = without_query(url);
    for found in secret::find(&address, Context { label: None, is_setting: true }) {
        secrets.add_credential(&address[found.span]);
    }
    secrets
}
