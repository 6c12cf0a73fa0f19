//! `login` and `logout`.

mod browser;

use std::io::Write;
use std::time::Duration;

use clap::builder::Resettable;
use clap::{Arg, Args, Id};
use reqwest::header::{AUTHORIZATION, HeaderValue};
use url::Url;

use super::live::{self, Connection, Remote, RemoteTarget};
use super::output::{self, WARNING};
use super::{Failure, Outcome};
use toolvet_core::secret::Safe;
use toolvet_live::inspect;
use toolvet_live::mcp::http::sign_in::{AddressPolicy, Flow, Options, Prompt, SignIn, Store, StoreError};
use toolvet_live::mcp::http::{Access, Challenge, Http};
use toolvet_live::mcp::{Budget, Error, Fault};

/// A server may ask for more scopes, or name another issuer, once it has seen a token.
const MAX_ROUNDS: usize = 3;

#[derive(Args)]
struct Server {
    #[command(flatten)]
    target: RemoteTarget,

    /// Time limit for the requests of each step, such as 30s or 2m
    #[arg(long, value_name = "TIME", default_value = "15s", value_parser = live::timeout)]
    timeout: Duration,
}

#[derive(Args)]
#[command(
    mut_arg("oauth_issuer", |flag| alone(flag).help("Sign in only at this issuer [default: the first that the server names]")),
    mut_arg("oauth_client_id", |flag| alone(flag).help("The id of a client that you have registered with the issuer")),
    mut_arg("oauth_client_secret_env", |flag| alone(flag).requires("oauth_client_id")),
    mut_arg("oauth_scope", |flag| alone(flag).help("A scope to ask for; repeatable [default: those that the server names]")),
    mut_args(|flag| hidden(flag, &["token_env", "oauth_private_key_env", "oauth_token_url"])),
    after_help = "\
Examples:
  toolvet login --url https://mcp.example.com/mcp
  toolvet login --config .mcp.json --server notes --no-browser

The tokens go to the system's key store, or else to an owner-only file. TOOLVET_CREDENTIALS names a file to use instead."
)]
pub struct Login {
    #[command(flatten)]
    server: Server,

    /// Print the address of the sign-in page, in place of opening BROWSER or the default browser
    #[arg(long)]
    no_browser: bool,

    /// The port of the redirect address, http://127.0.0.1:PORT/callback [default: any free one]
    #[arg(long, value_name = "PORT", value_parser = crate::cli::values::number::<u16>(0..=u16::MAX))]
    redirect_port: Option<u16>,

    /// How long to wait for the sign-in
    #[arg(long, value_name = "TIME", default_value = "5m", value_parser = live::timeout)]
    wait: Duration,

    /// The address of a client metadata document that you host, for an issuer that takes one as a client id
    #[arg(long, value_name = "URL")]
    client_metadata_url: Option<String>,

    /// Let the server name an issuer in a private network
    #[arg(long)]
    allow_private_issuer: bool,

    #[command(flatten)]
    connection: Connection,
}

/// Without the other flags of the client credentials grant.
fn alone(flag: Arg) -> Arg {
    flag.requires(Resettable::<Id>::Reset)
}

fn hidden(flag: Arg, names: &[&str]) -> Arg {
    if names.contains(&flag.get_id().as_str()) { flag.hide(true) } else { flag }
}

/// How a server answers a listing.
enum Listing {
    Complete,
    Challenged(Challenge, Error),
    Failed(Error),
}

impl Login {
    pub(super) fn run(self) -> Outcome {
        let (remote, store) = (self.server.target.remote(&self.connection)?, Store::from_environment());
        let (access, options) = (self.connection.access_before_login()?, self.options()?);
        store.writable_file().map_err(Failure::new)?;
        let stored = match store.get(&remote.endpoint) {
            Err(StoreError::KeyStore) => None,
            stored => stored.map_err(Failure::new)?,
        };
        let server = Safe::new(remote.endpoint.to_string());
        let sign_in = Flow::new(&remote.endpoint, &access.roots, &options, stored)
            .and_then(|mut flow| self.sign_in(&mut flow, &remote, &access))
            .map_err(|error| Failure(vec![format!("{server}: {error}")]))?;
        let Some(sign_in) = sign_in else {
            return output::print(|out| writeln!(out, "{server} can be listed without a sign-in, and offers none"));
        };
        let place = Safe::new(store.save(&remote.endpoint, &sign_in).map_err(Failure::new)?.to_string());
        output::print(|out| {
            writeln!(out, "Signed in to {server}\nThe tokens are in {place}")?;
            match sign_in.can_be_refreshed() {
                true => Ok(()),
                false => writeln!(out, "The issuer gave no refresh token, so sign in again when this one expires"),
            }
        })
    }

    /// Signs in until the server can be listed. `None` for a server that wants no sign-in.
    fn sign_in(&self, flow: &mut Flow, remote: &Remote, access: &Access) -> Result<Option<SignIn>, Error> {
        let open = |prompt: &Prompt| self.open(prompt);
        let (mut challenge, mut refusal) = match self.list(remote, access, None)? {
            Listing::Complete => (None, None),
            Listing::Challenged(challenge, error) => (Some(challenge), Some(error)),
            Listing::Failed(error) => return Err(error),
        };
        for _ in 0..MAX_ROUNDS {
            let Some(sign_in) = flow.sign_in(challenge.as_ref(), open)? else { break };
            match self.list(remote, access, Some(&sign_in))? {
                Listing::Complete => return Ok(Some(sign_in)),
                Listing::Challenged(next, error) => (challenge, refusal) = (Some(next), Some(not_accepted(error))),
                Listing::Failed(error) => {
                    output::complain(WARNING, &[format!("the server could not be listed with the new token: {error}")]);
                    return Ok(Some(sign_in));
                }
            }
        }
        refusal.map_or(Ok(None), Err)
    }

    fn list(&self, remote: &Remote, access: &Access, sign_in: Option<&SignIn>) -> Result<Listing, Error> {
        let mut access = Access { headers: access.headers.clone(), roots: access.roots.clone(), ..Access::default() };
        let bearer = sign_in.and_then(|it| HeaderValue::from_str(&format!("Bearer {}", it.access_token())).ok());
        access.headers.extend(bearer.map(|bearer| (AUTHORIZATION, bearer)));
        let mut http =
            Http::new(&remote.endpoint, &access, Budget::starting_now(self.server.timeout))?.speaking(remote.transport);
        Ok(match (inspect::inspect(&mut http, None, &mut |_| {}), http.challenge()) {
            (Ok(_), _) => Listing::Complete,
            (Err(error), Some(challenge)) => Listing::Challenged(challenge.clone(), error),
            (Err(error), None) => Listing::Failed(error),
        })
    }

    fn options(&self) -> Result<Options, Failure> {
        let connection = &self.connection;
        let is_document = |url: &String| Url::parse(url).is_ok_and(|url| url.scheme() == "https" && url.path() != "/");
        if !self.client_metadata_url.iter().all(is_document) {
            return Err(Failure::new("--client-metadata-url: expected an HTTPS address with a path"));
        }
        Ok(Options {
            issuer: connection
                .oauth_issuer
                .as_ref()
                .map(|url| connection.web.endpoint("--oauth-issuer", url))
                .transpose()?,
            client_id: connection.oauth_client_id.clone(),
            client_secret: connection.client_secret()?,
            client_metadata_url: self.client_metadata_url.clone(),
            scopes: connection.oauth_scope.clone(),
            policy: AddressPolicy {
                allows_loopback_http: connection.web.allow_loopback_http,
                allows_private: self.allow_private_issuer,
            },
            redirect_port: self.redirect_port.unwrap_or(0),
            timeout: self.server.timeout,
            patience: self.wait,
        })
    }

    fn open(&self, prompt: &Prompt) {
        let page_host = prompt.other_host.as_ref().map(|host| format!(", whose page is on {host}"));
        tell(&format!("Signing in at the issuer {}{}", prompt.issuer, page_host.unwrap_or_default()));
        if !prompt.scopes.as_str().is_empty() {
            tell(&format!("Scopes: {}", prompt.scopes));
        }
        // A parsed URL holds no control character, and masking would break it.
        let page = prompt.page.to_string();
        if self.no_browser {
            tell(&format!("Open this address in a browser:\n{page}"));
        } else {
            tell("Waiting for the browser; --no-browser prints the address instead");
            browser::open(&prompt.page, move || {
                tell(&format!("No browser could be opened. Go to this address:\n{page}"))
            });
        }
    }
}

/// The usual advice for a 401 is to log in, which is what just failed.
fn not_accepted(error: Error) -> Error {
    let fault = Fault::new(
        "the server does not accept the token that its issuer gave, so nothing was stored; check what your account may do, and --oauth-scope",
    );
    Error { fault, ..error }
}

fn tell(line: &str) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

#[derive(Args)]
#[command(mut_args(|flag| hidden(flag, &[
    "transport", "token_env", "header_env", "oauth_issuer", "oauth_client_id", "oauth_client_secret_env",
    "oauth_private_key_env", "oauth_scope", "oauth_token_url",
])))]
#[command(after_help = "Example:\n  toolvet logout --url https://mcp.example.com/mcp")]
pub struct Logout {
    #[command(flatten)]
    server: Server,
    #[command(flatten)]
    connection: Connection,
}

impl Logout {
    pub(super) fn run(self) -> Outcome {
        let (endpoint, store) = (self.server.target.remote(&self.connection)?.endpoint, Store::from_environment());
        let (server, roots) = (Safe::new(endpoint.to_string()), self.connection.web.roots()?);
        let sign_in = store.get(&endpoint);
        if !store.remove(&endpoint).map_err(Failure::new)? {
            return output::print(|out| writeln!(out, "No sign-in to {server} is stored"));
        }
        let revoked = sign_in.map_err(Into::into).and_then(|sign_in| {
            sign_in.map_or(Ok(false), |it| it.revoke(&endpoint, &roots, &mut Budget::starting_now(self.server.timeout)))
        });
        if let Err(fault) = &revoked {
            output::complain(WARNING, &[format!("the tokens could not be revoked: {fault}")]);
        }
        let tokens =
            if revoked.unwrap_or(false) { "are revoked" } else { "stay valid at the issuer until they expire" };
        output::print(|out| writeln!(out, "Signed out of {server}; its tokens {tokens}"))
    }
}
