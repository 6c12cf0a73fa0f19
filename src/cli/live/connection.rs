//! The flags for reaching a server over HTTPS.
//!
//! They are checked here and not by clap, whose errors quote the argument: it may be a secret given by mistake.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use reqwest::header::{AUTHORIZATION, HeaderName, HeaderValue};

use crate::cli::Failure;
use toolvet_core::doc::Problem;
use toolvet_core::model::endpoint::EndpointError;
use toolvet_live::mcp::http::sign_in::Store;
use toolvet_live::mcp::http::{Access, ClientCredentials, Endpoint, HttpTransport, Proof, Roots, SigningKey};

/// Headers that would change where a request goes or what it means. One that ends in `-` is a prefix.
const RESERVED_HEADERS: &str = "accept accept- connection content- cookie expect forwarded host keep-alive \
    last-event-id mcp- origin proxy- te trailer transfer-encoding upgrade user-agent via x-forwarded- x-http-method \
    x-http-method-override x-method-override";

#[derive(Clone, Copy, ValueEnum)]
enum TransportName {
    #[value(alias = "streamable-http")]
    Http,
    Sse,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Connection")]
// clap leaves the group of a struct with a flattened member empty.
#[group(args = ["transport", "token_env", "header_env", "ca_cert", "allow_loopback_http", "oauth_issuer"])]
pub struct Connection {
    /// `sse` is the old HTTP+SSE transport [default: what the config's entry says, or http]
    #[arg(long, value_name = "NAME")]
    transport: Option<TransportName>,

    /// Send the bearer token that this environment variable holds
    #[arg(long, value_name = "VAR", conflicts_with = "oauth_issuer")]
    token_env: Option<String>,

    /// Send a header whose value an environment variable holds; repeatable
    #[arg(long, value_name = "NAME=VAR")]
    header_env: Vec<String>,

    #[command(flatten)]
    pub web: Web,

    /// Get a token from this issuer, with the OAuth client credentials grant
    #[arg(long, value_name = "URL", requires = "oauth_client_id")]
    pub oauth_issuer: Option<String>,

    /// The client's id at the issuer
    #[arg(long, value_name = "ID", requires = "oauth_issuer")]
    pub oauth_client_id: Option<String>,

    /// The environment variable that holds the client's secret
    #[arg(long, value_name = "VAR", requires = "oauth_issuer")]
    oauth_client_secret_env: Option<String>,

    /// The environment variable that holds the client's P-256 or RSA key as PEM, in place of a secret
    #[arg(long, value_name = "VAR", requires = "oauth_issuer", conflicts_with = "oauth_client_secret_env")]
    oauth_private_key_env: Option<String>,

    /// A scope to ask for; repeatable
    #[arg(long, value_name = "SCOPE", requires = "oauth_issuer")]
    pub oauth_scope: Vec<String>,

    /// The issuer's token endpoint, where that is on another origin
    #[arg(long, value_name = "URL", requires = "oauth_issuer")]
    oauth_token_url: Option<String>,
}

// The flags for any address, be it a server's or an index's. A doc comment would replace a command's summary.
#[derive(Args, Clone, Default)]
pub struct Web {
    /// Also trust the certificate authorities in this PEM file; repeatable
    #[arg(long, value_name = "FILE")]
    pub ca_cert: Vec<PathBuf>,

    /// Permit plain HTTP to localhost, 127.0.0.1 or [::1]
    #[arg(long)]
    pub allow_loopback_http: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("the address cannot be used: {0}")]
pub struct UnusableAddress(#[source] EndpointError);

impl Web {
    /// The error never quotes `url`.
    pub fn parse(&self, url: &str) -> Result<Endpoint, UnusableAddress> {
        Endpoint::parse(url, self.allow_loopback_http).map_err(UnusableAddress)
    }

    /// `place` says where `url` was given.
    pub(in crate::cli) fn endpoint(&self, place: &str, url: &str) -> Result<Endpoint, Failure> {
        self.parse(url).map_err(|cause| Failure::new(format!("{place}: {cause}")))
    }

    pub(in crate::cli) fn roots(&self) -> Result<Roots, Failure> {
        let mut roots = Roots::default();
        for file in &self.ca_cert {
            let name = file.to_string_lossy();
            roots
                .add_pem(&toolvet_fs::read(file, &name)?)
                .map_err(|cause| Problem::new(&name, format!("--ca-cert: {cause}")))?;
        }
        Ok(roots)
    }
}

impl Connection {
    /// As if these were its flags.
    pub fn with_variables(web: &Web, token_env: Option<String>, header_env: Vec<String>) -> Self {
        Self { token_env, header_env, web: web.clone(), ..Self::default() }
    }

    pub fn has_credentials(&self) -> bool {
        self.token_env.is_some() || !self.header_env.is_empty() || self.oauth_issuer.is_some()
    }

    /// `configured` is what the server's entry asks for.
    pub fn transport(&self, configured: HttpTransport) -> HttpTransport {
        match self.transport {
            Some(TransportName::Http) => HttpTransport::Streamable,
            Some(TransportName::Sse) => HttpTransport::Sse,
            None => configured,
        }
    }

    /// Reads the variables and files that the flags name. A stored sign-in applies where they give no token.
    pub(in crate::cli) fn access(&self) -> Result<Access, Failure> {
        self.with_headers(Access {
            oauth: self.oauth()?,
            sign_ins: Some(Store::from_environment()),
            ..Access::default()
        })
    }

    /// For `login`, where the OAuth flags describe the sign-in, and there is no token yet.
    pub(in crate::cli) fn access_before_login(&self) -> Result<Access, Failure> {
        if self.oauth_private_key_env.is_some() || self.oauth_token_url.is_some() {
            return Err(Failure::new(
                "--oauth-private-key-env and --oauth-token-url are for the client credentials grant, which needs no login",
            ));
        }
        let access = self.with_headers(Access::default())?;
        if access.headers.contains_key(AUTHORIZATION) {
            return Err(Failure::new("a token that you have already needs no login; give it to `toolvet inspect`"));
        }
        Ok(access)
    }

    pub(in crate::cli) fn client_secret(&self) -> Result<Option<String>, Failure> {
        self.oauth_client_secret_env.as_ref().map(|name| variable("--oauth-client-secret-env", name)).transpose()
    }

    fn with_headers(&self, access: Access) -> Result<Access, Failure> {
        let mut access = Access { roots: self.web.roots()?, ..access };
        if let Some(name) = &self.token_env {
            let token = variable("--token-env", name)?;
            let token = token.strip_prefix("Bearer ").unwrap_or(&token);
            access.headers.insert(AUTHORIZATION, header_value("--token-env", &format!("Bearer {token}"))?);
        }
        for pair in &self.header_env {
            let (name, value) = header(pair)?;
            if access.headers.contains_key(&name) || (name == AUTHORIZATION && access.oauth.is_some()) {
                return Err(Failure::new(format!("--header-env: the header `{name}` is set twice")));
            }
            access.headers.insert(name, value);
        }
        Ok(access)
    }

    fn oauth(&self) -> Result<Option<ClientCredentials>, Failure> {
        let (Some(issuer), Some(client_id)) = (&self.oauth_issuer, &self.oauth_client_id) else { return Ok(None) };
        let proof = match (self.client_secret()?, &self.oauth_private_key_env) {
            (Some(secret), _) => Proof::Secret(secret),
            (_, Some(name)) => Proof::Key(
                SigningKey::from_pem(&variable("--oauth-private-key-env", name)?)
                    .map_err(|cause| Failure::new(format!("--oauth-private-key-env: {cause}")))?,
            ),
            _ => return Err(Failure::new("--oauth-issuer needs --oauth-client-secret-env or --oauth-private-key-env")),
        };
        Ok(Some(ClientCredentials {
            issuer: self.web.endpoint("--oauth-issuer", issuer)?,
            token_url: self
                .oauth_token_url
                .as_ref()
                .map(|url| self.web.endpoint("--oauth-token-url", url))
                .transpose()?,
            client_id: client_id.clone(),
            proof,
            scopes: self.oauth_scope.clone(),
        }))
    }
}

fn header(pair: &str) -> Result<(HeaderName, HeaderValue), Failure> {
    let parts = pair.split_once('=').and_then(|(name, variable)| Some((name.parse::<HeaderName>().ok()?, variable)));
    let (name, variable_name) =
        parts.ok_or_else(|| Failure::new("--header-env: expected NAME=VAR, such as X-Team=NOTES_TEAM"))?;
    let covers = |reserved: &str| name == reserved || (reserved.ends_with('-') && name.as_str().starts_with(reserved));
    if RESERVED_HEADERS.split(' ').any(covers) {
        return Err(Failure::new(format!("--header-env: the header `{name}` cannot be set")));
    }
    Ok((name, header_value("--header-env", &variable("--header-env", variable_name)?)?))
}

fn header_value(flag: &str, text: &str) -> Result<HeaderValue, Failure> {
    HeaderValue::from_str(text)
        .map_err(|_| Failure::new(format!("{flag}: the variable holds a line break or a control character")))
}

fn variable(flag: &str, name: &str) -> Result<String, Failure> {
    let value = std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty());
    value.ok_or_else(|| {
        let is_surely_a_name = name.bytes().all(|b| b.is_ascii_uppercase() || b.is_ascii_digit() || b == b'_')
            && name.bytes().filter(u8::is_ascii_digit).count() <= 2;
        Failure::new(if is_surely_a_name && !name.is_empty() {
            format!("{flag}: the environment variable {name} is empty or not set")
        } else {
            format!("{flag}: no such environment variable is set; give the variable's name, not its value")
        })
    })
}
