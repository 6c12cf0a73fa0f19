//! The one host that a server may really reach. Its requests are made anew from outside the sandbox.

use std::io::Read;
use std::net::SocketAddr;
use std::time::Duration;

use reqwest::blocking::Client;
use reqwest::{Certificate, Method, redirect, retry};
use serde::{Deserialize, Serialize};
use url::Url;

use super::as_base64;

const TIMEOUT: Duration = Duration::from_secs(30);
const MAX_RESPONSE_BYTES: u64 = 16 << 20;
/// These describe one connection. The server's `Host` could also choose another site at the same address.
#[rustfmt::skip]
const NOT_PASSED_ON: [&str; 11] = [
    "host", "connection", "keep-alive", "proxy-authorization", "proxy-connection", "te", "transfer-encoding", "upgrade",
    "expect", "content-length", "accept-encoding",
];

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum InvalidDestination {
    #[error("expected one host name such as api.example.com, with or without a port")]
    NotAHostName,
    #[error("in the sandbox that is the server itself; give it another name, and use --upstream-address")]
    Localhost,
}

#[derive(Debug, thiserror::Error)]
pub enum UpstreamError {
    #[error("--upstream-ca holds no certificate in PEM form")]
    NoCertificate,
    #[error("--upstream: no usable certificate authority was found")]
    NoAuthority(#[source] reqwest::Error),
}

/// Why a request got no answer from the upstream host. The library's errors quote the URL, so none is kept.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum RelayError {
    #[error("what was sent is not one whole HTTP/1 request")]
    NotHttp,
    #[error("the request is not for a path on that host")]
    OtherTarget,
    #[error("the host did not answer in time")]
    TimedOut,
    #[error("no connection could be made, or the host's certificate is not trusted")]
    Connection,
    #[error("the host's answer did not end")]
    Unfinished,
    #[error("the host's answer is over the limit of {} MiB", MAX_RESPONSE_BYTES >> 20)]
    TooLarge,
    #[error("the relay has ended")]
    Ended,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Destination {
    pub host: String,
    /// `None` for the web's two.
    pub port: Option<u16>,
}

#[derive(Clone)]
pub struct Upstream {
    pub destination: Destination,
    client: Client,
    /// Whether the user gave the address and port to connect to.
    has_address: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub is_tls: bool,
    pub port: u16,
    #[serde(with = "as_base64")]
    pub head: Vec<u8>,
    #[serde(with = "as_base64")]
    pub body: Vec<u8>,
}

/// A whole HTTP/1.1 response.
#[derive(Serialize, Deserialize)]
pub(super) struct Reply(#[serde(with = "as_base64")] pub Vec<u8>);

impl Destination {
    pub fn parse(text: &str) -> Result<Self, InvalidDestination> {
        let (host, port) = text.split_once(':').map_or((text, None), |(host, port)| (host, Some(port)));
        let port = port
            .map(|port| port.parse().ok().filter(|port| *port != 0).ok_or(InvalidDestination::NotAHostName))
            .transpose()?;
        let is_plain = host.chars().all(|c| c.is_ascii_alphanumeric() || ".-_".contains(c));
        match url::Host::parse(host.trim_end_matches('.')) {
            Ok(url::Host::Domain(host)) if host == "localhost" || host.ends_with(".localhost") => {
                Err(InvalidDestination::Localhost)
            }
            Ok(url::Host::Domain(host)) if is_plain => Ok(Self { host, port }),
            _ => Err(InvalidDestination::NotAHostName),
        }
    }

    pub fn covers(&self, host: &str, port: u16) -> bool {
        host == self.host && self.port.map_or(matches!(port, 80 | 443), |own| own == port)
    }

    /// Whatever a request's target says, it is a path on this host or it is refused.
    fn url(&self, is_tls: bool, port: u16, target: &str) -> Option<Url> {
        let url = Url::parse(&format!("http{}://{}:{port}{target}", if is_tls { "s" } else { "" }, self.host)).ok()?;
        (target.starts_with('/') && self.covers(url.host_str()?, url.port_or_known_default()?)).then_some(url)
    }
}

impl Upstream {
    /// `address` stands in for a look-up of the name. `authorities` is PEM, trusted in place of the system's.
    pub fn new(
        destination: Destination,
        address: Option<SocketAddr>,
        authorities: Option<&[u8]>,
    ) -> Result<Self, UpstreamError> {
        let mut builder = Client::builder().redirect(redirect::Policy::none()).retry(retry::never());
        if let Some(address) = address {
            builder = builder.no_proxy().resolve(&destination.host, address);
        }
        if let Some(pem) = authorities {
            let certificates = Certificate::from_pem_bundle(pem).ok().filter(|all| !all.is_empty());
            builder = builder.tls_certs_only(certificates.ok_or(UpstreamError::NoCertificate)?);
        }
        let client = builder.build().map_err(UpstreamError::NoAuthority)?;
        Ok(Self { destination, client, has_address: address.is_some() })
    }

    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub(super) fn forward(&self, request: Request) -> Result<Reply, RelayError> {
        let is_passed_on = |name: &str| !NOT_PASSED_ON.iter().any(|own| own.eq_ignore_ascii_case(name));
        let mut headers = [httparse::EMPTY_HEADER; 128];
        let mut parsed = httparse::Request::new(&mut headers);
        parsed.parse(&request.head).map_err(|_| RelayError::NotHttp)?;
        let method = parsed.method.and_then(|name| name.parse::<Method>().ok()).filter(|it| it != Method::CONNECT);
        let url = parsed.path.and_then(|target| self.destination.url(request.is_tls, request.port, target));
        let (method, mut url) = method.zip(url).ok_or(RelayError::OtherTarget)?;
        let host = url.authority().to_owned();
        // To the library, a port in the URL counts before that of the address.
        if self.has_address {
            let _ = url.set_port(None);
        }

        let mut outgoing = self
            .client
            .request(method, url)
            .timeout(TIMEOUT)
            .header("host", host)
            .header("accept-encoding", "identity");
        for header in parsed.headers.iter().filter(|header| is_passed_on(header.name)) {
            outgoing = outgoing.header(header.name, header.value);
        }
        let mut response = outgoing
            .body(request.body)
            .send()
            .map_err(|error| if error.is_timeout() { RelayError::TimedOut } else { RelayError::Connection })?;
        tracing::debug!(host = self.destination.host, status = response.status().as_u16(), "relayed a request");
        let mut body = Vec::new();
        (&mut response).take(MAX_RESPONSE_BYTES + 1).read_to_end(&mut body).map_err(|_| RelayError::Unfinished)?;
        if body.len() as u64 > MAX_RESPONSE_BYTES {
            return Err(RelayError::TooLarge);
        }
        let mut reply = format!("HTTP/1.1 {}\r\n", response.status()).into_bytes();
        for (name, value) in response.headers().iter().filter(|(name, _)| is_passed_on(name.as_str())) {
            reply.extend([name.as_ref(), &b": "[..], value.as_bytes(), b"\r\n"].concat());
        }
        reply.extend(format!("content-length: {}\r\nconnection: close\r\n\r\n", body.len()).bytes().chain(body));
        Ok(Reply(reply))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_destination_is_one_name() {
        assert_eq!(
            Destination::parse("API.notes.test.:8443"),
            Ok(Destination { host: "api.notes.test".into(), port: Some(8443) })
        );
        for text in [
            "",
            "*.notes.test",
            "https://notes.test",
            "notes.test/v1",
            "a@notes.test",
            "192.0.2.1",
            "localhost",
            "notes.test:0",
        ] {
            assert!(Destination::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn no_request_target_leads_to_another_host_or_port() {
        let destination = Destination::parse("notes.test").unwrap();
        let url = |port, target| destination.url(true, port, target).map(String::from);
        assert_eq!(url(443, "//other.test/a?b").as_deref(), Some("https://notes.test//other.test/a?b"));
        for (port, target) in [(443, "@other.test/"), (443, "https://other.test/"), (44, "3/"), (22, "/"), (443, "*")] {
            assert_eq!(url(port, target), None, "{target}");
        }
    }
}
