//! The `auth/` scenarios of the protocol's own conformance suite.

#![cfg(target_os = "linux")]

use crate::common::*;
use crate::sdks::installed;

/// Each with the reason why it cannot apply.
const LEFT_OUT: [(&str, &str); 6] = [
    ("scope-step-up", "the wider scope is demanded by a tool call, and a listing makes none"),
    ("2025-03-26-oauth-endpoint-fallback", "without metadata PKCE cannot be checked, so a client must now stop"),
    ("enterprise-managed-authorization", "an extension that toolvet does not implement"),
    ("dpop", "an extension that toolvet does not implement"),
    ("dpop-nonce", "an extension that toolvet does not implement"),
    ("wif-jwt-bearer", "an extension that toolvet does not implement"),
];

/// The suite's mocks listen on every interface, so it runs where there is only loopback.
fn suite(project: &Project, arguments: &[&str]) -> Run {
    let mut command = project.command("bwrap");
    command.args(["--dev-bind", "/", "/", "--unshare-net", &installed("node-22/bin/node")]);
    command.arg(installed("conformance/node_modules/.bin/conformance")).args(arguments);
    Run::of(command.env("TOOLVET", BINARY).env("NO_COLOR", "1"))
}

#[test]
#[ignore = "needs the conformance suite, bubblewrap and curl"]
fn every_auth_scenario_that_applies_passes() {
    let listed = suite(&Project::new(), &["list"]).exits(0).stdout;
    let names = regex::Regex::new(r"auth/([\w-]+)").unwrap();
    let mut scenarios: Vec<&str> = names.captures_iter(&listed).map(|found| found.get(1).unwrap().as_str()).collect();
    assert!(LEFT_OUT.iter().all(|(name, _)| scenarios.contains(name)), "{listed}");
    scenarios.retain(|name| LEFT_OUT.iter().all(|(left_out, _)| left_out != name));
    assert_eq!(scenarios.len(), 27, "{scenarios:?}");

    let client = format!("python3 {REPOSITORY}/tests/inspect/conformance_client.py");
    let failure = |name: &&str| {
        let scenario = format!("auth/{name}");
        let run =
            suite(&Project::new(), &["client", "--command", &client, "--scenario", &scenario, "--timeout", "120000"]);
        (run.code != 0).then(|| format!("{scenario}: {run}"))
    };
    let failures: Vec<String> = scenarios.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
