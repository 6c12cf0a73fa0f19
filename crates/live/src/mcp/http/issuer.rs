//! What every OAuth grant needs: where an issuer's metadata is, how a client proves itself, and the token.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use reqwest::blocking::Response;
use serde_json::Value;
use url::Url;
use url::form_urlencoded::byte_serialize;

use super::endpoint::without_query;
use super::wire::Body;
use crate::mcp::{Budget, Fault};

const MAX_TOKEN_LEN: usize = 1 << 16;

/// In the order in which they are tried.
pub(super) fn metadata_places(issuer: &Url) -> Vec<String> {
    let (origin, path) = (issuer.origin().ascii_serialization(), issuer.path().trim_end_matches('/'));
    let mut places = vec![
        format!("{origin}/.well-known/oauth-authorization-server{path}"),
        format!("{origin}/.well-known/openid-configuration{path}"),
        format!("{origin}{path}/.well-known/openid-configuration"),
    ];
    places.dedup();
    places
}

/// A server's address as a resource indicator (RFC 8707).
pub(super) fn resource_of(server: &Url) -> String {
    if server.path() == "/" { server.origin().ascii_serialization() } else { without_query(server) }
}

/// What follows `Basic` in a client's `Authorization` header.
pub(super) fn basic_pair(id: &str, secret: &str) -> String {
    let [id, secret] = [id, secret].map(|part| String::from_iter(byte_serialize(part.as_bytes())));
    STANDARD.encode(format!("{id}:{secret}"))
}

/// The access token in a token endpoint's answer, if a header can carry it.
pub(super) fn bearer_token(grant: &Value) -> Result<&str, Fault> {
    let is_bearer = grant["token_type"].as_str().is_none_or(|kind| kind.eq_ignore_ascii_case("bearer"));
    let fits = |token: &&str| (1..=MAX_TOKEN_LEN).contains(&token.len()) && !token.contains(char::is_control);
    let token = grant["access_token"].as_str().filter(|token| is_bearer && fits(token));
    token.ok_or_else(|| Fault::new("the issuer's answer holds no bearer token"))
}

/// Null if the body is not JSON.
pub(super) fn json(reply: Response, budget: &mut Budget) -> Result<Value, Fault> {
    Ok(serde_json::from_slice(&Body::new(reply)?.whole(budget)?).unwrap_or_default())
}
