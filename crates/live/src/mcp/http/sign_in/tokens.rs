//! A finished sign-in: its tokens, and all that is needed to refresh and to revoke them.

use serde::{Deserialize, Serialize};

use super::address::AddressPolicy;
use super::client::Client;
use super::fetcher::{Answer, Fetcher};
use crate::mcp::http::issuer::bearer_token;
use crate::mcp::http::{Endpoint, Roots};
use crate::mcp::{Budget, Fault};

/// A token that ends within this many seconds is refreshed first.
const EXPIRY_MARGIN: i64 = 30;

#[derive(Clone, Serialize, Deserialize)]
pub struct SignIn {
    pub(super) issuer: String,
    pub(super) resource: String,
    pub(super) token_endpoint: String,
    pub(super) revocation_endpoint: Option<String>,
    pub(super) policy: AddressPolicy,
    pub(super) client: Client,
    /// Those that were asked for.
    pub(super) scopes: Vec<String>,
    pub(super) tokens: Tokens,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Tokens {
    access_token: String,
    refresh_token: Option<String>,
    /// In seconds since 1970.
    expires_at: Option<i64>,
}

impl Tokens {
    /// From a token endpoint's answer. The issuer's own words are not passed on.
    pub fn of(answer: &Answer) -> Result<Self, Fault> {
        let grant = &answer.json;
        if !answer.is_success() || grant["error"].is_string() {
            let cause = match grant["error"].as_str() {
                _ if answer.status >= 500 || answer.status == 429 => "the issuer failed or is busy",
                Some("invalid_grant") => "the issuer no longer accepts this sign-in",
                Some("invalid_client") => "the issuer rejected the client's id or secret",
                Some("invalid_target") => "the issuer does not know this server as a resource",
                _ => "the issuer gave no token",
            };
            return Err(Fault::new(format!("HTTP {}: {cause}", answer.status)));
        }
        let seconds = grant["expires_in"].as_i64().or_else(|| grant["expires_in"].as_str()?.parse().ok());
        Ok(Self {
            access_token: bearer_token(grant)?.into(),
            refresh_token: grant["refresh_token"].as_str().filter(|token| !token.is_empty()).map(str::to_owned),
            expires_at: seconds.map(|seconds| now().saturating_add(seconds)),
        })
    }
}

impl SignIn {
    pub fn access_token(&self) -> &str {
        &self.tokens.access_token
    }

    pub fn can_be_refreshed(&self) -> bool {
        self.tokens.refresh_token.is_some()
    }

    pub(super) fn is_expiring(&self) -> bool {
        self.tokens.expires_at.is_some_and(|end| end < now() + EXPIRY_MARGIN)
    }

    pub(super) fn refresh(&mut self, server: &Endpoint, roots: &Roots, budget: &mut Budget) -> Result<(), Fault> {
        let Some(token) = &self.tokens.refresh_token else { return Ok(()) };
        tracing::debug!("refreshing the stored sign-in");
        let fields = [("grant_type", "refresh_token"), ("refresh_token", token), ("resource", &self.resource)];
        let mut fetcher = Fetcher { server, policy: self.policy, roots, budget };
        let new = Tokens::of(&self.client.post(&self.token_endpoint, &fields, &mut fetcher)?)?;
        // An issuer that does not rotate its refresh tokens sends none.
        self.tokens = Tokens { refresh_token: new.refresh_token.or(self.tokens.refresh_token.take()), ..new };
        Ok(())
    }

    /// False if the issuer offers no revocation (RFC 7009).
    pub fn revoke(&self, server: &Endpoint, roots: &Roots, budget: &mut Budget) -> Result<bool, Fault> {
        let Some(endpoint) = &self.revocation_endpoint else { return Ok(false) };
        let mut fetcher = Fetcher { server, policy: self.policy, roots, budget };
        // An issuer need not be able to revoke access tokens, so the first answer is the one that counts.
        let tokens = self.tokens.refresh_token.iter().chain([&self.tokens.access_token]);
        let mut answers: Vec<_> =
            tokens.map(|token| self.client.post(endpoint, &[("token", token)], &mut fetcher)).collect();
        match answers.swap_remove(0)? {
            answer if answer.is_success() => Ok(true),
            answer => Err(Fault::new(format!("the issuer answered with HTTP {}", answer.status))),
        }
    }
}

fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}
