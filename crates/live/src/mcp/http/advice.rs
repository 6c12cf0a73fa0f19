//! The likely cause and cure of a failed request. Library errors quote the URL, so none is passed on.

use std::error::Error;
use std::io::{self, ErrorKind};

use reqwest::blocking::Response;
use reqwest::header::LOCATION;
use rustls::CertificateError;

use super::challenge::Challenge;
use super::endpoint::{self, Endpoint};
use crate::mcp::Fault;
use toolvet_core::secret::{Redactor, Safe};

const MAX_QUOTE_LEN: usize = 300;

/// What went with the request that failed.
#[derive(Clone, Copy)]
pub(super) struct Sent {
    pub credentials: Credentials,
    pub has_session: bool,
    pub is_sse: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Credentials {
    /// From the command line.
    Given,
    Stored,
    /// `may_use_stored` says whether a stored sign-in would have been sent.
    Absent {
        may_use_stored: bool,
    },
}

pub(super) fn for_status(reply: &Response, endpoint: &Endpoint, sent: Sent, redactor: &Redactor) -> Fault {
    let code = reply.status().as_u16();
    let scope =
        || scope(reply, redactor).map(|scope| format!(" (it asks for the scope `{scope}`)")).unwrap_or_default();
    let advice = match code {
        300..400 => redirect(reply, redactor) + "; if you trust that address, inspect it instead",
        401 => match sent.credentials {
            Credentials::Given => format!(
                "the server rejected the credentials{}; check that they are current and meant for it, or use \
                 `toolvet login` instead",
                scope()
            ),
            Credentials::Stored => {
                format!("the server rejected the stored sign-in{}; run {}", scope(), login(endpoint))
            }
            Credentials::Absent { may_use_stored } => format!(
                "the server wants credentials{}; run {}{}, or use --token-env, --header-env or --oauth-issuer",
                scope(),
                login(endpoint),
                if may_use_stored { "" } else { " and add --use-login" }
            ),
        },
        403 if matches!(sent.credentials, Credentials::Stored) => {
            format!("the stored sign-in does not allow this{}; run {} with --oauth-scope", scope(), login(endpoint))
        }
        403 => format!("the server denies access{}; check what the credentials allow", scope()),
        404 if sent.has_session => return Fault::SessionEnded,
        400 | 404 | 405 | 406 if sent.is_sse => {
            "there is no HTTP+SSE endpoint here; check the path, which often ends in /sse, or try --transport http"
                .into()
        }
        400 | 404 | 405 if endpoint.url().path().trim_end_matches('/').ends_with("/sse") => {
            "this address seems to offer only the old HTTP+SSE transport; use --transport sse, or look for a \
             Streamable HTTP address, which often ends in /mcp"
                .into()
        }
        405 => "this address takes no POST, so either the path is wrong or the server offers only the old \
                HTTP+SSE transport, which needs --transport sse"
            .into(),
        404 => "there is no Streamable HTTP endpoint here; check the path, which often ends in /mcp (a server \
                with only the old HTTP+SSE transport needs --transport sse)"
            .into(),
        407 => "the proxy wants credentials; put them in HTTPS_PROXY".into(),
        429 => "the server is limiting requests; try again later".into(),
        500.. => "the server, or a gateway in front of it, failed; try again later".into(),
        _ => "the server turned the request down; check that this is its MCP address".into(),
    };
    Fault::Status { code, advice: Safe::new(advice) }
}

/// The command that signs in to a server. A config may have chosen the address, and the reader may paste this.
pub(super) fn login(server: &Endpoint) -> String {
    let shown = server.to_string();
    let is_plain = shown.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_./:".contains(&b));
    format!("`toolvet login --url {}`", if is_plain { &shown } else { "URL" })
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
    let scope = Challenge::of(reply.headers()).scope?;
    let is_name =
        |name: &str| !name.is_empty() && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"_:./+*-".contains(&b));
    let is_list = scope.split(' ').count() <= 8 && scope.split(' ').all(is_name);
    (is_list && scope.len() <= MAX_QUOTE_LEN).then(|| redactor.safe(&scope))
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
