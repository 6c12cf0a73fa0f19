//! The likely cause and cure of a failed request. Library errors quote the URL, so none is passed on.

use std::error::Error;
use std::io::{self, ErrorKind};

use regex::Regex;
use reqwest::blocking::Response;
use reqwest::header::{LOCATION, WWW_AUTHENTICATE};
use rustls::CertificateError;

use super::endpoint::{self, Endpoint};
use crate::mcp::Fault;
use toolvet_core::secret::{Redactor, Safe};

const MAX_QUOTE_LEN: usize = 300;

/// What went with the request that failed.
#[derive(Clone, Copy)]
pub(super) struct Sent {
    pub has_credentials: bool,
    pub has_session: bool,
}

pub(super) fn for_status(reply: &Response, endpoint: &Endpoint, sent: Sent, redactor: &Redactor) -> Fault {
    let code = reply.status().as_u16();
    let scope =
        || scope(reply, redactor).map(|scope| format!(" (it asks for the scope `{scope}`)")).unwrap_or_default();
    let advice = match code {
        300..400 => redirect(reply, redactor) + "; if you trust that address, inspect it instead",
        401 if sent.has_credentials => {
            format!("the server rejected the credentials{}; check that they are current and meant for it", scope())
        }
        401 => format!("the server wants credentials{}; use --token-env, --header-env or --oauth-issuer", scope()),
        403 => format!("the server denies access{}; check what the credentials allow", scope()),
        404 if sent.has_session => return Fault::SessionEnded,
        400 | 404 | 405 if endpoint.url().path().trim_end_matches('/').ends_with("/sse") => {
            "this address seems to offer only the old HTTP+SSE transport, which toolvet does not speak; \
             look for a Streamable HTTP address, which often ends in /mcp"
                .into()
        }
        405 => "this address takes no POST, so either the path is wrong or the server offers only the old \
                HTTP+SSE transport, which toolvet does not speak"
            .into(),
        404 => "there is no Streamable HTTP endpoint here; check the path, which often ends in /mcp (a server \
                with only the old HTTP+SSE transport may answer this way too)"
            .into(),
        407 => "the proxy wants credentials; put them in HTTPS_PROXY".into(),
        429 => "the server is limiting requests; try again later".into(),
        500.. => "the server, or a gateway in front of it, failed; try again later".into(),
        _ => "the server turned the request down; check that this is its MCP address".into(),
    };
    Fault::Status { code, advice: Safe::new(advice) }
}

pub(super) fn redirect(reply: &Response, redactor: &Redactor) -> String {
    let location = reply.headers().get(LOCATION).and_then(|location| reply.url().join(location.to_str().ok()?).ok());
    let shown =
        location.filter(|url| url.scheme().starts_with("http")).map(|url| redactor.safe(&endpoint::shown(&url)));
    match shown.filter(|shown| shown.as_str().len() <= MAX_QUOTE_LEN) {
        Some(shown) => format!("toolvet follows no redirect, and this one points to <{shown}>"),
        None => "toolvet follows no redirect".into(),
    }
}

/// The scopes in a challenge, if they look like scopes and not like a message.
fn scope(reply: &Response, redactor: &Redactor) -> Option<Safe> {
    let parameter =
        Regex::new(r#"(?i-u)(?:^|[ ,])scope *= *(?:"([\w:./+*-]+(?: [\w:./+*-]+){0,7})"|([\w:./+*-]+))"#).ok()?;
    let mut challenges = reply.headers().get_all(WWW_AUTHENTICATE).iter().filter_map(|value| value.to_str().ok());
    let found = challenges.find_map(|challenge| parameter.captures(challenge))?;
    let scope = found.get(1).or(found.get(2))?.as_str();
    (scope.len() <= MAX_QUOTE_LEN).then(|| redactor.safe(scope))
}

pub(super) fn for_connection(error: &reqwest::Error) -> Fault {
    // An `io::Error` leaves the error that it wraps out of the chain of sources.
    let causes = std::iter::successors(Some(error as &(dyn Error + 'static)), |cause| match cause.downcast_ref() {
        Some(wrapper) => io::Error::get_ref(wrapper).map(|inner| inner as &(dyn Error + 'static)),
        None => (*cause).source(),
    });
    let causes: Vec<_> = causes.collect();
    let says = |start: &str| causes.iter().any(|cause| cause.to_string().starts_with(start));
    let is = |kind| causes.iter().any(|cause| cause.downcast_ref().is_some_and(|io: &io::Error| io.kind() == kind));
    Fault::new(match causes.iter().find_map(|cause| cause.downcast_ref()) {
        Some(tls) => for_tls(tls),
        None if says("tunnel error") => "the proxy did not connect to the server; check HTTPS_PROXY and NO_PROXY",
        None if says("dns error") => "the host name was not found in DNS; check its spelling, and your network",
        None if is(ErrorKind::ConnectionRefused) => {
            "the connection was refused; check the port, and that the server is running"
        }
        None if error.is_connect() => "no connection could be made; check the address, your network and HTTPS_PROXY",
        None => "the connection ended without a valid HTTP response; check the scheme and the port",
    })
}

fn for_tls(error: &rustls::Error) -> &'static str {
    use CertificateError::*;
    match error {
        rustls::Error::InvalidCertificate(reason) => match reason {
            UnknownIssuer | BadSignature => {
                "the TLS certificate is not from a trusted authority; name a private one with --ca-cert"
            }
            NotValidForName | NotValidForNameContext { .. } => {
                "the TLS certificate is for another host name; use the name that it was issued for"
            }
            Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. } => {
                "the TLS certificate has expired or is not valid yet; check this machine's clock too"
            }
            _ => "the TLS certificate is not valid for a server; one that is self-signed must not be marked as a CA",
        },
        rustls::Error::InvalidMessage(_) => {
            "the server does not speak TLS on this port; for one on this machine, use http:// and --allow-loopback-http"
        }
        _ => "the TLS handshake failed; the server may want a client certificate, or a version before TLS 1.2",
    }
}
