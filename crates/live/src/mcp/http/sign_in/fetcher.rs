//! Requests to addresses that the server or its issuer chose.

use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::mpsc;
use std::thread;

use reqwest::Method;
use reqwest::blocking::RequestBuilder;
use reqwest::header::ACCEPT;
use serde_json::Value;
use url::Url;

use super::address::{AddressPolicy, Refusal};
use crate::mcp::http::endpoint::shown;
use crate::mcp::http::wire::Wire;
use crate::mcp::http::{Endpoint, Roots, issuer};
use crate::mcp::{Budget, Fault};

pub(super) struct Fetcher<'f> {
    pub server: &'f Endpoint,
    pub policy: AddressPolicy,
    pub roots: &'f Roots,
    pub budget: &'f mut Budget,
}

pub(super) struct Answer {
    pub status: u16,
    /// Null if the body is not JSON.
    pub json: Value,
}

impl Answer {
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }
}

impl Fetcher<'_> {
    pub fn get(&mut self, address: &str) -> Result<Answer, Fault> {
        self.send(Method::GET, address, |request| request)
    }

    pub fn send(
        &mut self,
        method: Method,
        address: &str,
        fill: impl FnOnce(RequestBuilder) -> RequestBuilder,
    ) -> Result<Answer, Fault> {
        let (endpoint, resolved) = self.checked(address)?;
        let wire = Wire::pinned(&endpoint, &resolved, self.roots)?;
        let reply = wire.send(fill(wire.prepare(method, &endpoint).header(ACCEPT, "application/json")), self.budget)?;
        Ok(Answer { status: reply.status().as_u16(), json: issuer::json(reply, self.budget)? })
    }

    /// The address if the policy allows it, and what its name resolves to.
    pub fn checked(&self, address: &str) -> Result<(Endpoint, Vec<SocketAddr>), Fault> {
        let refused = |refusal: Refusal| {
            let url = Url::parse(address).ok().filter(|url| url.scheme().starts_with("http") && address.len() < 300);
            let named = url.map_or("an address".into(), |url| format!("<{}>", shown(&url)));
            Fault::new(format!("the server or its issuer names {named}, which toolvet does not use: {refusal}"))
        };
        let endpoint = self.policy.check(address, self.server).map_err(refused)?;
        let name = endpoint.url().domain().filter(|_| !endpoint.is_loopback());
        let resolved = name.map(|name| self.resolve(name)).transpose()?.unwrap_or_default();
        for address in &resolved {
            self.policy.check_resolved(&endpoint, address.ip(), self.server).map_err(refused)?;
        }
        Ok((endpoint, resolved))
    }

    /// Empty for a name that is not found, which a proxy may still know. A lookup has no time limit of its own.
    fn resolve(&self, name: &str) -> Result<Vec<SocketAddr>, Fault> {
        let ((found, result), name) = (mpsc::channel(), name.to_owned());
        thread::spawn(move || found.send((name, 0).to_socket_addrs().into_iter().flatten().collect()));
        result.recv_timeout(self.budget.time_left()?).map_err(|_| self.budget.timed_out())
    }
}
