//! The authorization-code flow, from a server's challenge to its tokens.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};
use url::Url;

use super::address::AddressPolicy;
use super::client::Client;
use super::discovery::{Issuer, Resource};
use super::fetcher::Fetcher;
use super::redirect::{Callback, Redirect};
use super::tokens::{SignIn, Tokens};
use crate::mcp::http::endpoint::shown;
use crate::mcp::http::{Challenge, Endpoint, Roots};
use crate::mcp::{Budget, Error, Fault};
use toolvet_core::secret::Safe;

const OFFLINE_ACCESS: &str = "offline_access";

pub struct Options {
    /// The only issuer to accept.
    pub issuer: Option<Endpoint>,
    /// Of a client that was registered beforehand.
    pub client_id: Option<String>,
    pub client_secret: Option<String>,
    pub client_metadata_url: Option<String>,
    /// Asked for in place of all that the server offers, and beside what it demands.
    pub scopes: Vec<String>,
    pub policy: AddressPolicy,
    /// 0 for any.
    pub redirect_port: u16,
    /// For the requests before the browser opens, and again for those after.
    pub timeout: Duration,
    /// For the person at the browser.
    pub patience: Duration,
}

/// What the user is to be told, and the page to open.
pub struct Prompt {
    pub issuer: Safe,
    /// The page's host, where that is not the issuer's.
    pub other_host: Option<Safe>,
    pub scopes: Safe,
    pub page: Url,
}

pub struct Flow<'f> {
    server: &'f Endpoint,
    roots: &'f Roots,
    options: &'f Options,
    redirect: Redirect,
    /// The sign-in that was stored before.
    stored: Option<SignIn>,
    /// The one that this flow last made.
    latest: Option<SignIn>,
}

impl<'f> Flow<'f> {
    pub fn new(
        server: &'f Endpoint,
        roots: &'f Roots,
        options: &'f Options,
        stored: Option<SignIn>,
    ) -> Result<Self, Error> {
        let redirect =
            Redirect::listen(options.redirect_port).map_err(|fault| fault.during("listening for the browser"))?;
        Ok(Self { server, roots, options, redirect, stored, latest: None })
    }

    /// `challenge` is `None` for a server that has not asked for a token.
    ///
    /// Returns `None` if there is nothing to gain: no sign-in is offered, or the last one had this issuer and these scopes.
    pub fn sign_in(
        &mut self,
        challenge: Option<&Challenge>,
        open: impl FnOnce(&Prompt),
    ) -> Result<Option<SignIn>, Error> {
        let mut budget = Budget::starting_now(self.options.timeout);
        let fetcher =
            &mut Fetcher { server: self.server, policy: self.options.policy, roots: self.roots, budget: &mut budget };
        let asked = challenge.cloned().unwrap_or_default();
        let resource =
            match Resource::find(&asked, fetcher).map_err(|fault| fault.during("reading the server's metadata"))? {
                Some(resource) => resource,
                None if challenge.is_some() => Resource::without_metadata(self.server),
                None => return Ok(None),
            };
        let issuer = self.choose_issuer(&resource).and_then(|id| Issuer::find(id, fetcher));
        let issuer = issuer.map_err(|fault| fault.during("reading the issuer's metadata"))?;
        let scopes = self.scopes(&asked, &resource, &issuer);
        if self.latest_at(&issuer).is_some_and(|latest| latest.scopes == scopes) {
            return Ok(None);
        }
        let [page, token_endpoint] = ["authorization_endpoint", "token_endpoint"].map(|key| {
            let checked = issuer.required_address(key).and_then(|address| fetcher.checked(address));
            checked
                .map(|(endpoint, _)| endpoint.url().clone())
                .map_err(|fault| fault.during("reading the issuer's metadata"))
        });
        let (mut page, token_endpoint) = (page?, String::from(token_endpoint?));
        let client = self.client(&issuer, fetcher).map_err(|fault| fault.during("getting a client id"))?;

        let (verifier, state) = (random()?, random()?);
        page.query_pairs_mut()
            .append_pair("response_type", "code")
            .append_pair("client_id", &client.id)
            .append_pair("redirect_uri", &self.redirect.uri)
            .append_pair("state", &state)
            .append_pair("code_challenge", &URL_SAFE_NO_PAD.encode(Sha256::digest(&verifier)))
            .append_pair("code_challenge_method", "S256")
            .append_pair("resource", &resource.id)
            .extend_pairs((!scopes.is_empty()).then(|| ("scope", scopes.join(" "))));
        open(&prompt(&issuer, &scopes, page));
        let code = self.redirect.wait(&state, self.options.patience).and_then(|callback| code_in(&callback, &issuer));
        let code = code.map_err(|fault| fault.during("signing in"))?;

        fetcher.budget.renew();
        let fields = [
            ("grant_type", "authorization_code"),
            ("code", &code),
            ("code_verifier", &verifier),
            ("redirect_uri", &self.redirect.uri),
            ("resource", &resource.id),
        ];
        let tokens = client.post(&token_endpoint, &fields, fetcher).and_then(|answer| Tokens::of(&answer));
        self.latest = Some(SignIn {
            tokens: tokens.map_err(|fault| fault.during("the token request"))?,
            revocation_endpoint: issuer.address("revocation_endpoint").map(str::to_owned),
            issuer: issuer.id,
            resource: resource.id,
            token_endpoint,
            policy: self.options.policy,
            client,
            scopes,
        });
        Ok(self.latest.clone())
    }

    fn latest_at(&self, issuer: &Issuer) -> Option<&SignIn> {
        self.latest.as_ref().filter(|latest| latest.issuer == issuer.id)
    }

    fn choose_issuer<'r>(&self, resource: &'r Resource) -> Result<&'r String, Fault> {
        let Some(wanted) = &self.options.issuer else {
            return resource.issuers.first().ok_or_else(|| Fault::new("the server names no issuer"));
        };
        let named = resource.issuers.iter().find(|id| Url::parse(id).is_ok_and(|id| id == *wanted.url()));
        named.ok_or_else(|| Fault::new("the server does not name the issuer that --oauth-issuer does"))
    }

    /// Scopes that were asked for in an earlier round stay.
    fn scopes(&self, challenge: &Challenge, resource: &Resource, issuer: &Issuer) -> Vec<String> {
        let mut scopes = self.options.scopes.clone();
        scopes.extend(self.latest_at(issuer).into_iter().flat_map(|latest| latest.scopes.clone()));
        scopes.extend(challenge.scope.iter().flat_map(|scope| scope.split_whitespace()).map(str::to_owned));
        if scopes.is_empty() {
            scopes.clone_from(&resource.scopes);
        }
        // Alone, it would take the place of the issuer's default scopes.
        if !scopes.is_empty() && issuer.lists("scopes_supported", OFFLINE_ACCESS) {
            scopes.push(OFFLINE_ACCESS.into());
        }
        scopes.sort();
        scopes.dedup();
        scopes
    }

    fn client(&self, issuer: &Issuer, fetcher: &mut Fetcher) -> Result<Client, Fault> {
        let options = self.options;
        if let Some(id) = &options.client_id {
            let is_foreign = |earlier: &SignIn| earlier.client.id == *id && earlier.issuer != issuer.id;
            if options.issuer.is_none() && self.latest.iter().chain(&self.stored).any(is_foreign) {
                return Err(Fault::new(
                    "this client was registered with another issuer than the server now names; if that is right, \
                     name the new one with --oauth-issuer",
                ));
            }
            return Ok(Client::known(id, options.client_secret.as_deref(), issuer));
        }
        match (self.latest_at(issuer), &options.client_metadata_url) {
            (Some(latest), _) => Ok(latest.client.clone()),
            (_, Some(url)) if issuer.supports("client_id_metadata_document_supported") => {
                Ok(Client::known(url, None, issuer))
            }
            _ => Client::register(issuer, &self.redirect.uri, fetcher),
        }
    }
}

fn prompt(issuer: &Issuer, scopes: &[String], page: Url) -> Prompt {
    let address = Url::parse(&issuer.id).unwrap_or_else(|_| page.clone());
    Prompt {
        issuer: Safe::new(shown(&address).trim_end_matches('/')),
        other_host: page.host_str().filter(|_| page.host() != address.host()).map(Safe::new),
        scopes: Safe::new(scopes.join(" ")),
        page,
    }
}

/// Until `iss` is right (RFC 9207), nothing else in the answer is believed, not even an error.
fn code_in(callback: &Callback, issuer: &Issuer) -> Result<String, Fault> {
    match callback.all("iss").collect::<Vec<_>>()[..] {
        [named] if named == issuer.id => {}
        [] if !issuer.supports("authorization_response_iss_parameter_supported") => {}
        [] => return Err(Fault::new("the answer does not name its issuer (`iss`), although this issuer always does")),
        _ => return Err(Fault::new("the answer comes from another issuer (`iss`) than the one that was asked")),
    }
    match (callback.all("error").next(), callback.all("code").next()) {
        (None, Some(code)) => Ok(code.into()),
        (Some("access_denied"), _) => Err(Fault::new("access was denied")),
        (Some("invalid_scope"), _) => {
            Err(Fault::new("the issuer does not grant these scopes; name others with --oauth-scope"))
        }
        (Some("invalid_target"), _) => Err(Fault::new("the issuer does not know this server as a resource")),
        _ => Err(Fault::new("the issuer turned the request down")),
    }
}

fn random() -> Result<String, Error> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(|_| Fault::new("the system gives no random numbers").during("signing in"))?;
    Ok(URL_SAFE_NO_PAD.encode(bytes))
}
