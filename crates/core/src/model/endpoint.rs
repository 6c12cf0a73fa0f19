//! An address that may be contacted, and the form in which any address is shown.

use std::fmt;

use url::{Host, Url};

use crate::secret::{Context, MASK, Redactor, names_a_secret};
use crate::text::words;

/// Why an address may not be contacted. It never quotes the address.
#[derive(Debug, thiserror::Error)]
pub enum EndpointError {
    #[error("it is not a URL such as https://example.com/mcp")]
    NotUrl,
    #[error("it must use HTTPS")]
    PlainHttp,
    #[error("it must use HTTPS; --allow-loopback-http permits plain HTTP to a server on this machine")]
    PlainHttpToLoopback,
    #[error("it must start with https://")]
    OtherScheme,
    #[error("it holds a user name or password; give credentials with --token-env or --header-env")]
    Login,
    #[error("it has a fragment (#), which a server never sees; leave that out")]
    Fragment,
    #[error("a query parameter is named like a secret; give credentials with --token-env or --header-env")]
    SecretInQuery,
}

#[derive(Clone)]
pub struct Endpoint(Url);

impl Endpoint {
    pub fn parse(text: &str, allows_loopback_http: bool) -> Result<Self, EndpointError> {
        let endpoint = Self(Url::parse(text).map_err(|_| EndpointError::NotUrl)?);
        let url = &endpoint.0;
        Err(match url.scheme() {
            "http" if !endpoint.is_loopback() => EndpointError::PlainHttp,
            "http" if !allows_loopback_http => EndpointError::PlainHttpToLoopback,
            scheme if scheme != "https" && scheme != "http" => EndpointError::OtherScheme,
            _ if !url.username().is_empty() || url.password().is_some() => EndpointError::Login,
            _ if url.fragment().is_some() => EndpointError::Fragment,
            _ if url.query_pairs().any(|(name, _)| is_secret_like(&name)) => EndpointError::SecretInQuery,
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

pub fn without_query(url: &Url) -> String {
    format!("{}{}", url.origin().ascii_serialization(), url.path())
}

/// Without user, password, fragment, query values, or a key in the path, where some hosts put the account's.
pub fn shown(url: &Url) -> String {
    let address = without_query(url);
    let address = Redactor::default().mask(&address, Context { label: None, is_setting: true });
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
