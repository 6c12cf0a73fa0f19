//! OAuth client credentials. The user names the issuer, so the server has no say in where a secret goes.

use reqwest::Method;
use reqwest::blocking::Response;
use reqwest::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE};
use serde_json::Value;
use url::form_urlencoded::Serializer;

use super::issuer::{basic_pair, bearer_token, json, metadata_places, resource_of};
use super::wire::Wire;
use super::{Endpoint, Roots, SigningKey, advice};
use crate::mcp::{Budget, Error, Fault};
use toolvet_core::secret::Redactor;

pub(super) const EXTENSION: &str = "io.modelcontextprotocol/oauth-client-credentials";

pub struct ClientCredentials {
    pub issuer: Endpoint,
    /// Needed only where the token endpoint is not on the issuer's origin.
    pub token_url: Option<Endpoint>,
    pub client_id: String,
    pub proof: Proof,
    pub scopes: Vec<String>,
}

pub enum Proof {
    Secret(String),
    Key(SigningKey),
}

impl ClientCredentials {
    /// An access token for `server`.
    pub(super) fn authorize(
        &self,
        server: &Endpoint,
        roots: &Roots,
        budget: &mut Budget,
        redactor: &mut Redactor,
    ) -> Result<String, Error> {
        if let Proof::Secret(secret) = &self.proof {
            redactor.add_credential(secret);
        }
        let metadata = self.metadata(roots, budget, redactor);
        let metadata = metadata.map_err(|fault| fault.during("reading the OAuth issuer's metadata"))?;
        self.token(&metadata, server, roots, budget, redactor).map_err(|fault| fault.during("the OAuth token request"))
    }

    fn metadata(&self, roots: &Roots, budget: &mut Budget, redactor: &Redactor) -> Result<Value, Fault> {
        let (wire, issuer) = (Wire::new(&self.issuer, roots)?, self.issuer.url());
        let mut last_status = 0;
        for place in metadata_places(issuer) {
            let place =
                Endpoint::parse(&place, self.issuer.is_loopback()).map_err(|cause| Fault::new(cause.to_string()))?;
            let reply = wire.send(wire.prepare(Method::GET, &place).header(ACCEPT, "application/json"), budget)?;
            last_status = reply.status().as_u16();
            if reply.status().is_server_error() {
                return Err(failure(reply, budget, redactor));
            }
            let metadata = if reply.status().is_success() { json(reply, budget)? } else { Value::Null };
            let Some(named) = metadata["issuer"].as_str() else { continue };
            if !url::Url::parse(named).is_ok_and(|named| named == *issuer) {
                return Err(Fault::new("it belongs to another issuer; --oauth-issuer must match its `issuer` exactly"));
            }
            return Ok(metadata);
        }
        Err(Fault::new(format!("it is at none of the well-known addresses (HTTP {last_status}); check --oauth-issuer")))
    }

    fn token_endpoint(&self, metadata: &Value, redactor: &Redactor) -> Result<Endpoint, Fault> {
        if let Some(named) = &self.token_url {
            return Ok(named.clone());
        }
        let endpoint =
            Endpoint::parse(metadata["token_endpoint"].as_str().unwrap_or_default(), self.issuer.is_loopback())
                .map_err(|cause| Fault::new(format!("the issuer's `token_endpoint` cannot be used: {cause}")))?;
        if endpoint.url().origin() != self.issuer.url().origin() {
            return Err(Fault::new(format!(
                "the issuer points to another origin, <{}>; if you trust it, name it with --oauth-token-url",
                redactor.safe(&endpoint.to_string())
            )));
        }
        Ok(endpoint)
    }

    fn token(
        &self,
        metadata: &Value,
        server: &Endpoint,
        roots: &Roots,
        budget: &mut Budget,
        redactor: &mut Redactor,
    ) -> Result<String, Fault> {
        let endpoint = self.token_endpoint(metadata, redactor)?;
        tracing::debug!(%endpoint, "requesting an OAuth token");
        let wire = Wire::new(&endpoint, roots)?;
        let mut request = wire.prepare(Method::POST, &endpoint).header(ACCEPT, "application/json");

        let mut form = Serializer::new(String::new());
        form.append_pair("grant_type", "client_credentials").append_pair("resource", &resource_of(server.url()));
        if !self.scopes.is_empty() {
            form.append_pair("scope", &self.scopes.join(" "));
        }
        let methods = metadata["token_endpoint_auth_methods_supported"].as_array();
        let takes = |method: &str| methods.map(|methods| methods.contains(&method.into()));
        match &self.proof {
            Proof::Secret(secret) if takes("client_secret_basic") != Some(false) => {
                let pair = basic_pair(&self.client_id, secret);
                redactor.add_credential(&pair);
                request = request.header(AUTHORIZATION, format!("Basic {pair}"));
            }
            Proof::Secret(secret) if takes("client_secret_post") == Some(true) => {
                form.append_pair("client_id", &self.client_id).append_pair("client_secret", secret);
            }
            Proof::Secret(_) => {
                return Err(Fault::new("the issuer takes no client secret; try --oauth-private-key-env"));
            }
            Proof::Key(_) if takes("private_key_jwt") == Some(false) => {
                return Err(Fault::new("the issuer takes no signed assertion; try --oauth-client-secret-env"));
            }
            Proof::Key(key) => {
                let assertion = key.assertion(&self.client_id, metadata["issuer"].as_str().unwrap_or_default())?;
                redactor.add_credential(&assertion);
                form.append_pair("client_id", &self.client_id)
                    .append_pair("client_assertion_type", "urn:ietf:params:oauth:client-assertion-type:jwt-bearer")
                    .append_pair("client_assertion", &assertion);
            }
        }

        let request = request.header(CONTENT_TYPE, "application/x-www-form-urlencoded").body(form.finish());
        let reply = wire.send(request, budget)?;
        if !reply.status().is_success() {
            return Err(failure(reply, budget, redactor));
        }
        bearer_token(&json(reply, budget)?).map(str::to_owned)
    }
}

fn failure(reply: Response, budget: &mut Budget, redactor: &Redactor) -> Fault {
    let code = reply.status().as_u16();
    if reply.status().is_redirection() {
        return Fault::new(format!("HTTP {code}: {}", advice::redirect(&reply, redactor)));
    }
    let advice = match json(reply, budget).unwrap_or_default()["error"].as_str() {
        Some("invalid_scope") => "the issuer does not grant this scope; check --oauth-scope",
        Some("invalid_target") => "the issuer does not know this server as a resource",
        Some("unauthorized_client" | "unsupported_grant_type") => {
            "this client may not use the client credentials grant"
        }
        _ if code >= 500 || code == 429 => "the issuer failed or is busy; try again later",
        _ => "the issuer rejected the client; check its id, and its secret or key",
    };
    Fault::new(format!("HTTP {code}: {advice}"))
}
