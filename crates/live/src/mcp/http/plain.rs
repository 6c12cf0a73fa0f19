//! Requests that are not MCP, under the same limits: a file of an index, or a call to a chain's node.

use std::time::Duration;

use reqwest::Method;
use reqwest::blocking::RequestBuilder;
use reqwest::header::CONTENT_TYPE;

use super::wire::{Body, Wire};
use super::{Endpoint, Roots};
use crate::mcp::{Budget, Fault};

/// Talks to one origin, and sends no credential.
pub struct Plain {
    wire: Wire,
    /// For each request.
    timeout: Duration,
}

impl Plain {
    pub fn new(origin: &Endpoint, roots: &Roots, timeout: Duration) -> Result<Self, Fault> {
        Ok(Self { wire: Wire::new(origin, roots)?, timeout })
    }

    pub fn get(&self, endpoint: &Endpoint) -> Result<Vec<u8>, Fault> {
        self.send(self.wire.prepare(Method::GET, endpoint))
    }

    pub fn post_json(&self, endpoint: &Endpoint, json: String) -> Result<Vec<u8>, Fault> {
        self.send(self.wire.prepare(Method::POST, endpoint).header(CONTENT_TYPE, "application/json").body(json))
    }

    fn send(&self, request: RequestBuilder) -> Result<Vec<u8>, Fault> {
        let mut budget = Budget::starting_now(self.timeout);
        let reply = self.wire.send(request, &budget)?;
        match reply.status().as_u16() {
            200 => Body::new(reply)?.whole(&mut budget),
            code @ 300..400 => {
                Err(Fault::new(format!("HTTP {code}: toolvet follows no redirect; give the final address")))
            }
            code => Err(Fault::new(format!("the answer is HTTP {code}; check the address"))),
        }
    }
}
