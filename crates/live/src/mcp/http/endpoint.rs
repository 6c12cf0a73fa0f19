//! An address that may be contacted, and the form in which any address is shown.

use std::fmt;

use url::{Host, Url};

use crate::mcp::{Secrets, masked};
use toolvet_core::secret::{self, Context, MASK, Secret, names_a_secret};
use toolvet_core::text::words;

#[derive(Clone)]
pub struct Endpoint(Url);

impl Endpoint {
    /// The error never quotes `text`.
    pub fn parse(text: &str, allows_loopback_http: bool) -> Result<Self, &'static str> {
        let endpoint = Self(Url::parse(text).map_err(|_| "it is not a URL such as https://example.com/mcp")?);
        let url = &endpoint.0;
        Err(match url.scheme() {
            "http" if !endpoint.is_loopback() => "it must use HTTPS",
            "http" if !allows_loopback_http => {
                "it must use HTTPS; --allow-loopback-http permits plain HTTP to a server on this machine"
            }
            scheme if scheme != "https" && scheme != "http" => "it must start with https://",
            _ if !url.username().is_empty() || url.password().is_some() => {
                "it holds a user name or password; give credentials with --token-env or --header-env"
            }
            _ if url.fragment().is_some() => "it has a fragment (#), which a server never sees; leave that out",
            _ if url.query_pairs().any(|(name, _)| is_secret_like(&name)) => {
                "a query parameter is named like a secret; give credentials with --token-env or --header-env"
            }
            _ => return Ok(endpoint),
        })
    }

    pub fn url(&self) -> &Url {
        &self.0
    }

    pub fn host(&self) -> &str {
        self.0.host_str().unwrap_or_default()
    }

    /// By the text alone: no other name is trusted to resolve to this machine.
    pub fn is_loopback(&self) -> bool {
        match self.0.host() {
            Some(Host::Domain(name)) => name == "localhost",
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            None => false,
        }
    }

    /// The parts of it that are never shown.
    pub fn secrets(&self) -> Secrets {
        let mut secrets = Secrets::default();
        for (name, value) in self.0.query_pairs() {
            secrets.add_query_value(&name, &value);
        }
        for pair in self.0.query().unwrap_or_default().split('&') {
            let (name, value) = pair.split_once('=').unwrap_or(("", pair));
            secrets.add_query_value(name, value);
        }
        let address = without_query(&self.0);
        for found in keys_in_path(&address) {
            secrets.add_credential(&address[found.span]);
        }
        secrets
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&shown(&self.0))
    }
}

fn is_secret_like(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    ["token", "key", "secret", "password", "auth", "credential"].iter().any(|part| lower.contains(part))
        || words(&lower).any(|word| matches!(word, "sig" | "signature" | "pass" | "pwd"))
        || names_a_secret(name)
}

pub(super) fn without_query(url: &Url) -> String {
    format!("{}{}", url.origin().ascii_serialization(), url.path())
}

/// Some hosts put the account's key in the path, and offer no other way to give it.
fn keys_in_path(address: &str) -> Vec<Secret> {
    secret::find(address, Context { label: None, is_setting: true })
}

/// Without user, password, fragment, query values, or a key in the path.
pub(super) fn shown(url: &Url) -> String {
    let address = without_query(url);
    let address = masked(&address, keys_in_path(&address).into_iter().map(|found| (found.span, MASK)).collect());
    let pairs = url.query().into_iter().flat_map(|query| query.split('&')).filter(|pair| !pair.is_empty());
    let pairs: Vec<String> =
        pairs.map(|pair| pair.split_once('=').map_or(MASK.into(), |(name, _)| format!("{name}={MASK}"))).collect();
    if pairs.is_empty() { address.into() } else { format!("{address}?{}", pairs.join("&")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_http_is_for_this_machine_only() {
        for host in ["localhost:3000", "LOCALHOST", "127.0.0.1", "127.8.9.1", "[::1]", "2130706433"] {
            assert!(Endpoint::parse(&format!("http://{host}/mcp"), true).is_ok(), "{host}");
            assert!(Endpoint::parse(&format!("http://{host}/mcp"), false).is_err(), "{host}");
        }
        for host in ["a.test", "localhost.a.test", "127.0.0.1.a.test", "0.0.0.0", "192.0.2.1", "localhost@a.test"] {
            assert!(Endpoint::parse(&format!("http://{host}/mcp"), true).is_err(), "{host}");
        }
    }

    #[test]
    fn credentials_and_other_schemes_are_refused() {
        for rest in ["u:p@a.test", "u@a.test", "a.test/#x", "a.test/?apiKey=1", "a.test/?a=1&%74oken=1", "a.test/?sig"]
        {
            assert!(Endpoint::parse(&format!("https://{rest}"), true).is_err(), "{rest}");
        }
        for url in ["wss://a.test", "file:///mcp", "a.test/mcp", "localhost:3000", ""] {
            assert!(Endpoint::parse(url, true).is_err(), "{url}");
        }
    }

    #[test]
    fn values_are_not_shown() {
        let url = Url::parse("https://u:p@A.test:443/s/u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H/mcp?team=blue&bare#part").unwrap();
        assert_eq!(shown(&url), "https://a.test/s/[REDACTED]/mcp?team=[REDACTED]&[REDACTED]");
    }
}
