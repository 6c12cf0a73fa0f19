//! The one place that sends an HTTP request: one origin, no redirect, no retry, and a budget.

use std::io::Read;
use std::mem::ManuallyDrop;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};

use reqwest::blocking::{Client, ClientBuilder, RequestBuilder, Response};
use reqwest::header::{ACCEPT_ENCODING, CONTENT_ENCODING};
use reqwest::{Certificate, Method, redirect, retry};
use tracing::{debug, trace};
use url::Origin;

use super::{Endpoint, advice};
use crate::mcp::{Budget, Fault};

/// Certificate authorities that are trusted beside the system's.
#[derive(Default)]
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
        let mut builder = builder();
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
        self.client.request(method, endpoint.url().clone()).header(ACCEPT_ENCODING, "identity")
    }

    pub fn send(&self, request: RequestBuilder, budget: &Budget) -> Result<Response, Fault> {
        // Unlike the client's own time limit, which restarts on every read, this one covers the body.
        let request = request.timeout(budget.time_left()?).build();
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

pub(super) struct Body {
    reply: Response,
    buffer: Vec<u8>,
    length: usize,
}

impl Body {
    /// Nothing is ever unpacked, so a small body cannot grow into a large one.
    pub fn new(reply: Response) -> Result<Self, Fault> {
        let encodings = reply.headers().get_all(CONTENT_ENCODING);
        if encodings.iter().any(|encoding| !encoding.as_bytes().eq_ignore_ascii_case(b"identity")) {
            return Err(Fault::new("the response is compressed, although toolvet asked for it plain"));
        }
        Ok(Self { reply, buffer: vec![0; 1 << 16], length: 0 })
    }

    pub fn next_chunk(&mut self, budget: &mut Budget) -> Result<Option<&[u8]>, Fault> {
        let cut = |_| budget.time_left().err().unwrap_or(Fault::new("the connection was cut during the response"));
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
