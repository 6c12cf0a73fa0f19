//! From a server to its issuer: protected-resource metadata (RFC 9728), then the issuer's own (RFC 8414).

use serde_json::Value;
use url::Url;

use super::fetcher::Fetcher;
use crate::mcp::Fault;
use crate::mcp::http::issuer::{metadata_places, resource_of};
use crate::mcp::http::{Challenge, Endpoint};

const WELL_KNOWN: &str = "/.well-known/oauth-protected-resource";

/// What a server says about signing in to it.
pub(super) struct Resource {
    /// The resource indicator.
    pub id: String,
    pub issuers: Vec<String>,
    pub scopes: Vec<String>,
}

pub(super) struct Issuer {
    /// As its own metadata spells it, since `iss` is compared byte for byte.
    pub id: String,
    metadata: Value,
}

impl Resource {
    /// `None` if the server publishes no metadata.
    pub fn find(challenge: &Challenge, fetcher: &mut Fetcher) -> Result<Option<Self>, Fault> {
        let server = fetcher.server.url();
        let origin = server.origin().ascii_serialization();
        let mut places = match &challenge.resource_metadata {
            Some(named) => vec![named.clone()],
            None => [server.path().trim_end_matches('/'), ""].map(|path| format!("{origin}{WELL_KNOWN}{path}")).into(),
        };
        places.dedup();
        let Some(metadata) = first_with("resource", &places, fetcher)? else {
            return match challenge.resource_metadata {
                Some(_) => Err(Fault::new("there is none at the address that the server names")),
                None => Ok(None),
            };
        };
        let id = metadata["resource"].as_str().unwrap_or_default();
        if !covers(id, server) {
            return Err(Fault::new(
                "it is for another resource, so the token could be another server's; check the URL",
            ));
        }
        let [issuers, scopes] = ["authorization_servers", "scopes_supported"].map(|key| strings(&metadata[key]));
        Ok(Some(Self { id: id.into(), issuers, scopes }))
    }

    /// In revision 2025-03-26 a server was its own issuer.
    pub fn without_metadata(server: &Endpoint) -> Self {
        let issuers = vec![server.url().origin().ascii_serialization()];
        Self { id: resource_of(server.url()), issuers, scopes: Vec::new() }
    }
}

impl Issuer {
    pub fn find(id: &str, fetcher: &mut Fetcher) -> Result<Self, Fault> {
        let (address, _) = fetcher.checked(id)?;
        let metadata = first_with("issuer", &metadata_places(address.url()), fetcher)?.ok_or_else(|| {
            Fault::new("it is at none of the well-known addresses; the server may want a key instead (--token-env)")
        })?;
        let named = metadata["issuer"].as_str().unwrap_or_default();
        // SDKs that pass an origin through a URL type add a slash, and it is the same address.
        if named != id && !(address.url().path() == "/" && named.trim_end_matches('/') == id.trim_end_matches('/')) {
            return Err(Fault::new("it belongs to another issuer than the one that the server names"));
        }
        let issuer = Self { id: named.into(), metadata };
        if !issuer.lists("code_challenge_methods_supported", "S256") {
            return Err(Fault::new("the issuer does not offer PKCE with S256, without which a sign-in can be stolen"));
        }
        Ok(issuer)
    }

    pub fn address(&self, key: &str) -> Option<&str> {
        self.metadata[key].as_str()
    }

    pub fn required_address(&self, key: &str) -> Result<&str, Fault> {
        self.address(key).ok_or_else(|| Fault::new(format!("the issuer's metadata has no `{key}`")))
    }

    pub fn lists(&self, key: &str, value: &str) -> bool {
        self.metadata[key].as_array().is_some_and(|values| values.iter().any(|listed| listed == value))
    }

    pub fn supports(&self, key: &str) -> bool {
        self.metadata[key] == true
    }
}

/// The first document that has the member `key`. Some hosts answer any path with a page or an error.
fn first_with(key: &str, places: &[String], fetcher: &mut Fetcher) -> Result<Option<Value>, Fault> {
    for place in places {
        let answer = fetcher.get(place)?;
        if answer.is_success() && answer.json[key].is_string() {
            return Ok(Some(answer.json));
        } else if answer.status >= 500 {
            return Err(Fault::new(format!("HTTP {}: the host failed; try again later", answer.status)));
        }
    }
    Ok(None)
}

fn strings(list: &Value) -> Vec<String> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).map(str::to_owned).collect()
}

/// Whether a resource is the server, or a part of its site that holds it.
fn covers(resource: &str, server: &Url) -> bool {
    let folder = |url: &Url| format!("{}/", url.path().trim_end_matches('/'));
    Url::parse(resource).is_ok_and(|resource| {
        resource.origin() == server.origin()
            && resource.fragment().is_none()
            && folder(server).starts_with(&folder(&resource))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_resource_must_hold_the_server() {
        let covers = |resource| super::covers(resource, &"https://a.test/v1/mcp?team=1".parse().unwrap());
        assert!(
            ["https://a.test/v1/mcp", "https://A.test/v1/mcp/", "https://a.test/v1", "https://a.test"].map(covers)
                == [true; 4]
        );
        for other in [
            "https://b.test/v1/mcp",
            "http://a.test",
            "https://a.test:8443",
            "https://a.test/v",
            "https://a.test/v1/mcp/x",
            "a",
        ] {
            assert!(!covers(other), "{other}");
        }
    }
}
