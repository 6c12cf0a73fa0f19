//! What the user gave for reaching a server, and the headers that come of it.

use base64::Engine;
use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderName, HeaderValue};

use super::advice::Credentials;
use super::sign_in::Store;
use super::{ClientCredentials, Endpoint, Roots};
use crate::mcp::{Budget, Error, Fault};
use toolvet_core::secret::Redactor;

#[derive(Default)]
pub struct Access {
    pub headers: HeaderMap,
    pub oauth: Option<ClientCredentials>,
    pub roots: Roots,
    /// Used unless `headers` or `oauth` give an `Authorization` header.
    pub sign_ins: Option<Store>,
}

/// The headers that go with each request to one server.
pub(super) struct Authorization {
    pub headers: HeaderMap,
    pub credentials: Credentials,
    /// Where the token came from, and the token.
    stored: Option<(Store, String)>,
}

impl Authorization {
    /// This may fetch or refresh a token. `redactor` learns every credential.
    pub fn new(
        server: &Endpoint,
        access: &Access,
        budget: &mut Budget,
        redactor: &mut Redactor,
    ) -> Result<Self, Error> {
        let credentials = if access.headers.is_empty() && access.oauth.is_none() {
            Credentials::Absent { may_use_stored: access.sign_ins.is_some() }
        } else {
            Credentials::Given
        };
        let mut authorization = Self { headers: access.headers.clone(), credentials, stored: None };
        for (name, value) in &access.headers {
            remember_header(name, &String::from_utf8_lossy(value.as_bytes()), redactor);
        }
        if let Some(oauth) = &access.oauth {
            let token = oauth.authorize(server, &access.roots, budget, redactor)?;
            authorization.set_token(&token, redactor);
        } else if let Some(store) = access.sign_ins.as_ref().filter(|_| !access.headers.contains_key(AUTHORIZATION)) {
            let token = store.access_token(server, &access.roots, None, budget);
            if let Some(token) = token.map_err(|fault| fault.during("using the stored sign-in"))? {
                authorization.set_token(&token, redactor);
                (authorization.credentials, authorization.stored) = (Credentials::Stored, Some((store.clone(), token)));
            }
        }
        Ok(authorization)
    }

    /// After a 401. False if there is no other token to try.
    pub fn refresh(
        &mut self,
        server: &Endpoint,
        roots: &Roots,
        budget: &mut Budget,
        redactor: &mut Redactor,
    ) -> Result<bool, Fault> {
        let Some((store, current)) = &mut self.stored else { return Ok(false) };
        let token = store.access_token(server, roots, Some(current), budget)?;
        let Some(token) = token.filter(|token| token != current) else { return Ok(false) };
        current.clone_from(&token);
        self.set_token(&token, redactor);
        Ok(true)
    }

    fn set_token(&mut self, token: &str, redactor: &mut Redactor) {
        redactor.add_credential(token);
        if let Ok(header) = HeaderValue::from_str(&format!("Bearer {token}")) {
            self.headers.insert(AUTHORIZATION, header);
        }
    }
}

/// `Bearer abc` may come back as `abc`, and `Basic …` as its password.
fn remember_header(name: &HeaderName, value: &str, redactor: &mut Redactor) {
    let credential = value.split_once(' ').filter(|_| name == AUTHORIZATION).map_or(value, |(_, rest)| rest.trim());
    if name == AUTHORIZATION || credential.len() >= 8 || toolvet_core::secret::names_a_secret(name.as_str()) {
        redactor.add_credential(credential);
    }
    if let Some(token) = value.strip_prefix("Bearer ") {
        redactor.add_credential(token);
    }
    if value.get(..6).is_some_and(|scheme| scheme.eq_ignore_ascii_case("basic ")) {
        let pair = base64::engine::general_purpose::STANDARD.decode(credential).unwrap_or_default();
        if let Some((user, password)) = String::from_utf8_lossy(&pair).split_once(':') {
            redactor.add_credential(if password.is_empty() { user } else { password });
        }
    }
}
