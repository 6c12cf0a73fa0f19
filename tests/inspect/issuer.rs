//! A server that wants a browser sign-in, its issuer, and a person who agrees to everything.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use url::Url;

use crate::common::*;
use crate::mock::*;

/// Every token and code starts with this.
pub const TOKEN: &str = "quietmeadowlark";

pub struct State {
    /// How many pairs of tokens have been handed out. Only the last pair is good.
    pub issued: u32,
    pub lifetime: u32,
    pub is_access_revoked: bool,
    pub is_refresh_revoked: bool,
    /// The query of each visit to the sign-in page.
    pub visits: Vec<HashMap<String, String>>,
    /// Members that replace those of the issuer's metadata.
    pub metadata: Value,
    /// Prompts are listed only with the scope `prompts`.
    pub guards_prompts: bool,
    pub echoes_token: bool,
}

pub struct Protected {
    pub server: Mock,
    pub issuer: Mock,
    pub state: Arc<Mutex<State>>,
}

pub fn form(request: &Request) -> HashMap<String, String> {
    url::form_urlencoded::parse(request.body.as_bytes()).into_owned().collect()
}

fn origin(request: &Request) -> String {
    format!("https://{}", request.header("host").unwrap())
}

impl Protected {
    pub fn new(change: impl FnOnce(&mut State)) -> Self {
        let mut state = State {
            issued: 0,
            lifetime: 3600,
            is_access_revoked: false,
            is_refresh_revoked: false,
            visits: Vec::new(),
            metadata: json!({}),
            guards_prompts: false,
            echoes_token: false,
        };
        change(&mut state);
        let state = Arc::new(Mutex::new(state));
        let [of_issuer, of_server] = [(); 2].map(|()| Arc::clone(&state));
        let issuer = Mock::new(move |request| of_issuer.lock().unwrap().as_issuer(request));
        let issuer_id = format!("https://localhost:{}", issuer.port);
        let server = Mock::new(move |request| of_server.lock().unwrap().as_server(request, &issuer_id));
        Self { server, issuer, state }
    }

    pub fn login(&self, project: &Project, flags: &str) -> Run {
        self.answering(&mut project.toolvet(&format!("login --no-browser {} {flags}", self.server.flags())), "")
    }

    /// Visits each address that the command prints. `extra` is added to the query of the way back.
    pub fn answering(&self, command: &mut Command, extra: &str) -> Run {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut stderr = String::new();
        for line in BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap) {
            let is_page = line.starts_with("https://");
            stderr += if is_page { "PAGE" } else { &line };
            stderr.push('\n');
            if is_page {
                let query: HashMap<_, _> = Url::parse(&line).unwrap().query_pairs().into_owned().collect();
                self.state.lock().unwrap().visits.push(query.clone());
                assert!(come_back(&query["redirect_uri"], "code=forged&state=other").starts_with("HTTP/1.1 400"));
                come_back(&query["redirect_uri"], &format!("code={TOKEN}-code&state={}{extra}", query["state"]));
            }
        }
        let run = Run { stderr, ..child.wait_with_output().unwrap().into() };
        assert!(!run.to_string().contains(TOKEN), "{run}");
        self.issuer.scrubbed(self.server.scrubbed(run))
    }

    pub fn requests_to(&self, path: &str) -> Vec<Request> {
        self.issuer.received().into_iter().filter(|request| request.path == path).collect()
    }
}

fn come_back(redirect_uri: &str, query: &str) -> String {
    let url = Url::parse(redirect_uri).unwrap();
    assert_eq!(url.host_str(), Some("127.0.0.1"));
    let (mut stream, mut reply) = (TcpStream::connect(("127.0.0.1", url.port().unwrap())).unwrap(), String::new());
    write!(stream, "GET {}?{query} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n", url.path()).unwrap();
    stream.read_to_string(&mut reply).unwrap();
    reply
}

impl State {
    fn as_server(&self, request: &Request, issuer: &str) -> Reply {
        if request.path == "/about" {
            return Reply::json(
                200,
                json!({ "resource": origin(request) + "/mcp", "authorization_servers": [issuer] }),
            );
        }
        let challenge = |status, rest| {
            let header = format!(r#"Bearer resource_metadata="{}/about", {rest}"#, origin(request));
            Reply::status(status).with("WWW-Authenticate", &header)
        };
        let token = format!("{TOKEN}-access-{}", self.issued);
        if request.header("authorization") != Some(&format!("Bearer {token}")) || self.is_access_revoked {
            return challenge(401, r#"scope="notes""#);
        }
        match request.method() {
            "server/discover" if self.guards_prompts => request
                .result(json!({ "supportedVersions": ["2026-07-28"], "capabilities": { "tools": {}, "prompts": {} } })),
            "prompts/list" if self.visits.last().unwrap()["scope"].contains("prompts") => {
                request.result(r#"{"prompts":[]}"#)
            }
            "prompts/list" => challenge(403, r#"error="insufficient_scope", scope="prompts""#),
            "tools/list" if self.echoes_token => request.result(json!({ "tools": [tool("search", &token)] })),
            _ => stateless(request),
        }
    }

    fn as_issuer(&mut self, request: &Request) -> Reply {
        match request.path.as_str() {
            "/.well-known/oauth-authorization-server" => {
                let mut metadata = json!({ "issuer": origin(request), "code_challenge_methods_supported": ["S256"] });
                for name in ["authorization", "token", "registration", "revocation"] {
                    metadata[format!("{name}_endpoint")] = format!("{}/{name}", origin(request)).into();
                }
                metadata.as_object_mut().unwrap().extend(self.metadata.as_object().unwrap().clone());
                Reply::json(200, metadata)
            }
            "/registration" => Reply::json(201, json!({ "client_id": "registered" })),
            "/token" if self.is_good(&form(request)) => {
                (self.issued, self.is_access_revoked) = (self.issued + 1, false);
                let [access, refresh] = ["access", "refresh"].map(|kind| format!("{TOKEN}-{kind}-{}", self.issued));
                Reply::json(
                    200,
                    json!({ "access_token": access, "refresh_token": refresh, "expires_in": self.lifetime }),
                )
            }
            "/token" => Reply::json(400, json!({ "error": "invalid_grant", "error_description": POISON })),
            "/revocation" => Reply::status(200),
            _ => Reply::status(404),
        }
    }

    fn is_good(&self, form: &HashMap<String, String>) -> bool {
        let visit = self.visits.last().unwrap();
        form["resource"] == visit["resource"]
            && match form["grant_type"].as_str() {
                "refresh_token" => {
                    !self.is_refresh_revoked && form["refresh_token"] == format!("{TOKEN}-refresh-{}", self.issued)
                }
                _ => {
                    URL_SAFE_NO_PAD.encode(Sha256::digest(&form["code_verifier"])) == visit["code_challenge"]
                        && (&form["code"], &form["redirect_uri"]) == (&format!("{TOKEN}-code"), &visit["redirect_uri"])
                }
            }
    }
}
