//! toolvet as an issuer's client: its id, and how it proves that at the token endpoint.

use reqwest::Method;
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE};
use serde::{Deserialize, Serialize};
use serde_json::json;
use url::form_urlencoded::Serializer;

use super::discovery::Issuer;
use super::fetcher::{Answer, Fetcher};
use crate::mcp::Fault;
use crate::mcp::http::issuer::basic_pair;

const METHODS: &str = "token_endpoint_auth_methods_supported";
const BASIC: &str = "client_secret_basic";
const POST: &str = "client_secret_post";

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Client {
    pub id: String,
    proof: Proof,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Proof {
    None,
    SecretInHeader(String),
    SecretInBody(String),
}

impl Client {
    /// One that was registered beforehand, or whose id is the address of a metadata document.
    pub fn known(id: &str, secret: Option<&str>, issuer: &Issuer) -> Self {
        let method = if issuer.lists(METHODS, POST) && !issuer.lists(METHODS, BASIC) { POST } else { BASIC };
        Self::proving(id, secret, method)
    }

    fn proving(id: &str, secret: Option<&str>, method: &str) -> Self {
        let proof = match (secret, method) {
            (None, _) | (_, "none") => Proof::None,
            (Some(secret), POST) => Proof::SecretInBody(secret.into()),
            (Some(secret), _) => Proof::SecretInHeader(secret.into()),
        };
        Self { id: id.into(), proof }
    }

    /// Dynamic registration (RFC 7591).
    pub fn register(issuer: &Issuer, redirect_uri: &str, fetcher: &mut Fetcher) -> Result<Self, Fault> {
        let endpoint = issuer.address("registration_endpoint").ok_or_else(|| {
            let takes_document = issuer.supports("client_id_metadata_document_supported");
            Fault::new(format!(
                "the issuer registers no client by itself; register one with the redirect address \
                 http://127.0.0.1:PORT/callback, and give --oauth-client-id and --redirect-port{}",
                if takes_document {
                    "; or host a client metadata document, and give --client-metadata-url"
                } else {
                    ""
                }
            ))
        })?;
        let method = ["none", BASIC, POST].into_iter().find(|method| issuer.lists(METHODS, method)).unwrap_or("none");
        let request = json!({
            "client_name": "toolvet",
            "application_type": "native",
            "redirect_uris": [redirect_uri],
            "grant_types": ["authorization_code", "refresh_token"],
            "response_types": ["code"],
            "token_endpoint_auth_method": method,
        });
        let answer = fetcher.send(Method::POST, endpoint, |post| {
            post.header(CONTENT_TYPE, "application/json").body(request.to_string())
        })?;
        let text = |key: &str| answer.json[key].as_str().filter(|text| !text.is_empty());
        let id = text("client_id").filter(|_| answer.is_success()).ok_or_else(|| {
            let advice = "the issuer did not register toolvet; register a client with it, and give --oauth-client-id";
            Fault::new(format!("HTTP {}: {advice}", answer.status))
        })?;
        Ok(Self::proving(id, text("client_secret"), text("token_endpoint_auth_method").unwrap_or(method)))
    }

    /// Posts a form in this client's name.
    pub fn post(&self, address: &str, fields: &[(&str, &str)], fetcher: &mut Fetcher) -> Result<Answer, Fault> {
        let mut form = Serializer::new(String::new());
        form.extend_pairs(fields);
        fetcher.send(Method::POST, address, |mut request| {
            match &self.proof {
                Proof::None => {
                    form.append_pair("client_id", &self.id);
                }
                Proof::SecretInBody(secret) => {
                    form.extend_pairs([("client_id", &self.id), ("client_secret", secret)]);
                }
                Proof::SecretInHeader(secret) => {
                    request = request.header(AUTHORIZATION, format!("Basic {}", basic_pair(&self.id, secret)));
                }
            }
            request.header(CONTENT_TYPE, "application/x-www-form-urlencoded").body(form.finish())
        })
    }
}
