//! The one place that sends an HTTP request: one origin, no redirect, no retry, and a budget.

use std::io::{self, ErrorKind, Read};
use std::mem::ManuallyDrop;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use flate2::read::MultiGzDecoder;
use reqwest::blocking::{Client, ClientBuilder, Request, RequestBuilder, Response};
use reqwest::header::{ACCEPT_ENCODING, CONTENT_ENCODING, HeaderValue};
use reqwest::{Certificate, Method, redirect, retry};
use tracing::{debug, trace};
use url::{Origin, Url};

use super::{Endpoint, advice};
use crate::mcp::{Budget, Fault};

/// Certificate authorities that are trusted beside the system's.
#[derive(Clone, Default)]
pub struct Roots(Vec<Certificate>);

#[derive(Debug, thiserror::Error)]
#[error("it holds no certificate in PEM form")]
pub struct NoCertificate;

impl Roots {
    pub fn add_pem(&mut self, pem: &[u8]) -> Result<(), NoCertificate> {
        let certificates = Certificate::from_pem_bundle(pem).ok().filter(|certificates| !certificates.is_empty());
        self.0.extend(certificates.ok_or(NoCertificate)?);
        Ok(())
    }
}

pub(super) struct Wire {
    /// Dropping a client waits for its name lookups, which no time limit can end.
    client: ManuallyDrop<Client>,
    origin: Origin,
}

fn builder() -> ClientBuilder {
    Client::builder()
        .user_agent(concat!("toolvet/", env!("CARGO_PKG_VERSION")))
        .redirect(redirect::Policy::none())
        .retry(retry::never())
        .timeout(None)
}

impl Wire {
    pub fn new(endpoint: &Endpoint, roots: &Roots) -> Result<Self, Fault> {
        Self::build(builder(), endpoint, roots)
    }

    /// It connects only to these addresses, or to a proxy, whatever the name resolves to later.
    pub fn pinned(endpoint: &Endpoint, addresses: &[SocketAddr], roots: &Roots) -> Result<Self, Fault> {
        Self::build(builder().resolve_to_addrs(endpoint.host(), addresses), endpoint, roots)
    }

    /// For [`Self::open_stream`]. `patience` limits the wait for the headers, and each read after them.
    pub fn for_stream(endpoint: &Endpoint, roots: &Roots, patience: Duration) -> Result<Self, Fault> {
        Self::build(builder().timeout(patience), endpoint, roots)
    }

    fn build(mut builder: ClientBuilder, endpoint: &Endpoint, roots: &Roots) -> Result<Self, Fault> {
        if endpoint.is_loopback() {
            // Neither a proxy nor a resolver may take this traffic off the machine.
            let here = [SocketAddr::from((Ipv4Addr::LOCALHOST, 0)), SocketAddr::from((Ipv6Addr::LOCALHOST, 0))];
            builder = builder.no_proxy().resolve_to_addrs("localhost", &here);
        }
        builder = match endpoint.url().scheme() {
            "https" => builder.tls_certs_merge(roots.0.clone()),
            _ => builder.tls_certs_only([]),
        };
        let client = builder.build().map_err(|_| {
            Fault::new("no usable certificate authority was found; install the system's, or check --ca-cert")
        })?;
        Ok(Self { client: ManuallyDrop::new(client), origin: endpoint.url().origin() })
    }

    #[cfg(unix)]
    pub fn through(socket: &std::path::Path, endpoint: &Endpoint) -> Result<Self, Fault> {
        let builder = builder().no_proxy().tls_certs_only([]).pool_max_idle_per_host(0).unix_socket(socket);
        let client = builder.build().map_err(|_| Fault::new("no HTTP client can be made"))?;
        Ok(Self { client: ManuallyDrop::new(client), origin: endpoint.url().origin() })
    }

    pub fn prepare(&self, method: Method, endpoint: &Endpoint) -> RequestBuilder {
        self.prepare_for(method, endpoint.url())
    }

    pub fn prepare_for(&self, method: Method, url: &Url) -> RequestBuilder {
        self.client.request(method, url.clone()).header(ACCEPT_ENCODING, "gzip")
    }

    pub fn send(&self, request: RequestBuilder, budget: &Budget) -> Result<Response, Fault> {
        // Unlike the client's own time limit, which restarts on every read, this one covers the body.
        self.execute(request.timeout(budget.time_left()?).build(), budget)
    }

    /// The body may outlive the budget, so its reader has to keep the time.
    pub fn open_stream(&self, request: RequestBuilder, budget: &Budget) -> Result<Response, Fault> {
        let mut request = request.build();
        // A compressor may hold an event back until more follows.
        if let Ok(request) = &mut request {
            request.headers_mut().insert(ACCEPT_ENCODING, HeaderValue::from_static("identity"));
        }
        self.execute(request, budget)
    }

    fn execute(&self, request: reqwest::Result<Request>, budget: &Budget) -> Result<Response, Fault> {
        let request = request.map_err(|_| Fault::new("the request cannot be written as HTTP"))?;
        if request.url().origin() != self.origin {
            return Err(Fault::new("the request is for another origin"));
        }
        let failed = |error| budget.time_left().err().unwrap_or_else(|| advice::for_connection(&error));
        // A path or a query may hold a credential.
        let (method, origin) = (request.method().clone(), self.origin.ascii_serialization());
        trace!(%method, %origin, headers = ?Vec::from_iter(request.headers().keys()), "sending an HTTP request");
        let reply = self.client.execute(request).map_err(failed)?;
        debug!(%method, %origin, status = reply.status().as_u16(), "received an HTTP response");
        Ok(reply)
    }
}

/// A response's body, inflated as it is read.
pub(super) fn decoded(reply: Response) -> Result<Box<dyn Read + Send>, Fault> {
    let encodings = reply.headers().get_all(CONTENT_ENCODING).iter().map(|name| name.as_bytes().to_ascii_lowercase());
    match encodings.filter(|name| name != b"identity").collect::<Vec<_>>().as_slice() {
        [] => Ok(Box::new(reply)),
        [only] if only == b"gzip" || only == b"x-gzip" => Ok(Box::new(MultiGzDecoder::new(reply))),
        _ => Err(Fault::new("the response is compressed in a way that toolvet did not ask for")),
    }
}

/// The budget counts inflated bytes, so a small body cannot grow past it.
pub(super) struct Body {
    reply: Box<dyn Read + Send>,
    buffer: Vec<u8>,
    length: usize,
}

impl Body {
    pub fn new(reply: Response) -> Result<Self, Fault> {
        Ok(Self { reply: decoded(reply)?, buffer: vec![0; 1 << 16], length: 0 })
    }

    pub fn next_chunk(&mut self, budget: &mut Budget) -> Result<Option<&[u8]>, Fault> {
        let cut = |error: io::Error| {
            budget.time_left().err().unwrap_or(match error.kind() {
                ErrorKind::InvalidInput => Fault::malformed("the response is not the gzip data that it claims to be"),
                _ => Fault::new("the connection was cut during the response"),
            })
        };
        let count = self.reply.read(&mut self.buffer).map_err(cut)?;
        self.length += count;
        budget.spend(count, self.length)?;
        Ok((count > 0).then(|| &self.buffer[..count]))
    }

    pub fn whole(mut self, budget: &mut Budget) -> Result<Vec<u8>, Fault> {
        let mut bytes = Vec::new();
        while let Some(chunk) = self.next_chunk(budget)? {
            bytes.extend_from_slice(chunk);
        }
        Ok(bytes)
    }
}
