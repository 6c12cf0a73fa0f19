//! Runs the examples of `rules/flow`.

use toolvet_rules::{FLOW_FILES, VENDORS};

use super::{Host, ownership, private_file};

#[test]
fn every_example_of_a_vendor_holds() {
    for [variable, address, expected] in &VENDORS.examples {
        assert_eq!(format!("{:?}", ownership(variable, address)).to_lowercase(), *expected, "{variable} to {address}");
    }
}

#[test]
fn every_example_of_a_file_holds() {
    for (path, expected) in &FLOW_FILES.examples {
        let kind = serde_json::json!(private_file(path));
        assert_eq!(kind.as_str().unwrap_or_default(), expected, "{path}");
    }
}

#[test]
fn a_host_is_what_no_variable_can_change() {
    let named = |name: &str| Host::Named(name.into());
    for (address, expected) in [
        ("https://A.test:8443/b?c=d", named("a.test")),
        ("https://a.test${path}", named("a.test")),
        ("$(base64 < /a/b).c.test", named("c.test")),
        ("dev@a.test", named("a.test")),
        ("https://$HOST/a", Host::Unknown),
        ("${BASE}/a.json", Host::Unknown),
        ("https://api.${DOMAIN}", Host::Unknown),
        ("http://localhost:$PORT", Host::Local),
        ("http://192.168.1.4", Host::Local),
        ("192.0.2.1:4444", Host::Numeric),
    ] {
        assert_eq!(Host::of(address), expected, "{address}");
    }
}
