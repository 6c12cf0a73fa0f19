//! Streamable HTTP: each message is a POST to one address.

mod advice;
mod assertion;
mod endpoint;
mod events;
mod mirror;
mod oauth;
mod plain;
mod wire;

use std::time::Duration;

use base64::Engine;
use reqwest::Method;
use reqwest::blocking::{RequestBuilder, Response as HttpResponse};
use reqwest::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue};
use serde_json::{Value, json};

pub use assertion::{InvalidKey, SigningKey};
pub use endpoint::Endpoint;
pub use events::Events;
pub use oauth::{ClientCredentials, Proof};
pub use plain::Plain;
pub use wire::{NoCertificate, Roots};

use super::{Budget, Channel, Era, Error, Fault, Incoming, Message, Response, Revision, Transcript, Transport};
use mirror::Mirror;
use toolvet_core::secret::Redactor;
use wire::{Body, Wire};

const SESSION_ID: &str = "mcp-session-id";
const MAX_SERVER_REQUESTS: usize = 100;
/// Ending a session is a courtesy, and not worth a long wait.
const TIME_TO_HANG_UP: Duration = Duration::from_secs(2);

/// Everything that the user gave for reaching a server.
#[derive(Default)]
pub struct Access {
    pub headers: HeaderMap,
    pub oauth: Option<ClientCredentials>,
    pub roots: Roots,
}

pub struct Http {
    wire: Wire,
    endpoint: Endpoint,
    headers: HeaderMap,
    uses_oauth: bool,
    budget: Budget,
    redactor: Redactor,
    mirror: Mirror,
    transcript: Option<Transcript>,
    session: Option<HeaderValue>,
    /// Of the last message, for the request that ends its session.
    revision: Option<Revision>,
}

impl Http {
    /// With OAuth, this fetches the token. Nothing is sent to the server yet.
    pub fn new(endpoint: &Endpoint, access: &Access, mut budget: Budget) -> Result<Self, Error> {
        let (mut headers, mut redactor) = (access.headers.clone(), endpoint::redactor_for(endpoint));
        if let Some(oauth) = &access.oauth {
            headers.insert(AUTHORIZATION, oauth.authorize(endpoint, &access.roots, &mut budget, &mut redactor)?);
        }
        for (name, value) in &headers {
            remember_header(name, &String::from_utf8_lossy(value.as_bytes()), &mut redactor);
        }
        Ok(Self {
            wire: Wire::new(endpoint, &access.roots).map_err(|fault| fault.during("setting up TLS"))?,
            endpoint: endpoint.clone(),
            headers,
            uses_oauth: access.oauth.is_some(),
            budget,
            redactor,
            mirror: Mirror::default(),
            transcript: None,
            session: None,
            revision: None,
        })
    }

    /// For a server that is reached through a socket file, whatever its address says.
    #[cfg(unix)]
    pub fn through(
        socket: &std::path::Path,
        endpoint: &Endpoint,
        budget: Budget,
        transcript: Transcript,
    ) -> Result<Self, Error> {
        let wire = Wire::through(socket, endpoint).map_err(|fault| fault.during("connecting"))?;
        Ok(Self { wire, transcript: Some(transcript), ..Self::new(endpoint, &Access::default(), budget)? })
    }

    fn parse(&self, bytes: Vec<u8>) -> Result<Incoming, Fault> {
        self.transcript.iter().for_each(|transcript| transcript.add(Channel::Received, &bytes));
        Incoming::parse(bytes)
    }

    fn prepare(&self, method: Method) -> RequestBuilder {
        let mut request = self.wire.prepare(method, &self.endpoint).headers(self.headers.clone());
        if let Some(session) = &self.session {
            request = request.header(SESSION_ID, session);
        }
        if let Some(revision) = self.revision {
            request = request.header("mcp-protocol-version", revision.name());
        }
        request.header(ACCEPT, "application/json, text/event-stream")
    }

    /// `message` is `None` for an answer to the server.
    fn post(&self, message: Option<&Message>, json: String) -> Result<HttpResponse, Fault> {
        self.transcript.iter().for_each(|transcript| transcript.add(Channel::Sent, json.as_bytes()));
        let mut request = self.prepare(Method::POST).header(CONTENT_TYPE, "application/json").body(json);
        if let Some(message) = message {
            request = request.header("mcp-method", message.method);
            if self.is_stateless() {
                request = request.headers(self.mirror.headers(message));
            }
        }
        self.wire.send(request, &self.budget)
    }

    fn exchange(&mut self, id: u64, message: &Message) -> Result<Response, Fault> {
        self.revision = message.revision;
        let reply = self.post(Some(message), message.to_json(Some(id)))?;
        if !reply.status().is_success() {
            return self.read_failure(reply);
        }
        if message.revision.is_none() {
            self.keep_session(&reply);
        }
        let content_type = reply.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok()).unwrap_or_default();
        let media_type = content_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase();
        let body = Body::new(reply)?;
        match media_type.as_str() {
            "text/event-stream" => self.read_stream(body, id),
            "text/html" => {
                Err(Fault::malformed("the response is a web page; check the path, which often ends in /mcp"))
            }
            _ => match body.whole(&mut self.budget)? {
                bytes if bytes.is_empty() => Err(Fault::malformed("the response is empty")),
                bytes => self
                    .parse(bytes)?
                    .into_response(id)
                    .ok_or_else(|| Fault::malformed("the response does not answer the request; check the path")),
            },
        }
    }

    fn is_stateless(&self) -> bool {
        self.revision.is_some_and(|revision| revision.era() == Era::Stateless)
    }

    fn keep_session(&mut self, reply: &HttpResponse) {
        self.session = reply.headers().get(SESSION_ID).cloned();
        tracing::debug!(has_session_id = self.session.is_some(), "the server accepted `initialize`");
        // A counter such as `1` guards nothing, and masking it would take every `1` with it.
        if let Some(id) = self.session.as_ref().filter(|id| id.len() >= 8) {
            self.redactor.add_credential(&String::from_utf8_lossy(id.as_bytes()));
        }
    }

    fn status_fault(&self, reply: &HttpResponse) -> Fault {
        let sent = advice::Sent { has_credentials: !self.headers.is_empty(), has_session: self.session.is_some() };
        advice::for_status(reply, &self.endpoint, sent, &self.redactor)
    }

    /// Some statuses come with a JSON-RPC error that says more than they do.
    fn read_failure(&mut self, reply: HttpResponse) -> Result<Response, Fault> {
        let (fault, status) = (self.status_fault(&reply), reply.status().as_u16());
        if !matches!(status, 400 | 404) {
            return Err(fault);
        }
        let body = Body::new(reply).and_then(|body| body.whole(&mut self.budget));
        let error = body.and_then(|bytes| self.parse(bytes)).ok().and_then(Incoming::into_error);
        let names_the_method = |error: &Response| {
            let code = error.message().get("error").and_then(|error| error.get("code"));
            code.is_some_and(|code| code.text().parse() == Ok(Fault::METHOD_NOT_FOUND))
        };
        error.filter(|error| status == 400 || names_the_method(error)).ok_or(fault)
    }

    fn read_stream(&mut self, mut body: Body, id: u64) -> Result<Response, Fault> {
        let (mut events, mut answered) = (Events::default(), 0);
        // A stream is as broken when its connection is cut as when it is closed.
        let ended = |fault| if matches!(fault, Fault::Other(_)) { Fault::StreamEnded } else { fault };
        while let Some(chunk) = body.next_chunk(&mut self.budget).map_err(ended)? {
            for data in events.feed(chunk) {
                let incoming = self.parse(data)?;
                for answer in incoming.answers().filter(|_| !self.is_stateless()) {
                    answered += 1;
                    if answered > MAX_SERVER_REQUESTS {
                        return Err(Fault::new(format!(
                            "the server sent over {MAX_SERVER_REQUESTS} requests of its own"
                        )));
                    }
                    self.post(None, answer)?;
                }
                if let Some(response) = incoming.into_response(id) {
                    return Ok(response);
                }
            }
        }
        Err(Fault::StreamEnded)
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

impl Transport for Http {
    fn request(&mut self, id: u64, message: &Message) -> Result<Response, Fault> {
        let response = self.exchange(id, message)?;
        if message.method == "tools/list" {
            self.mirror.learn(response.result());
        }
        Ok(response)
    }

    fn notify(&mut self, message: &Message) -> Result<(), Fault> {
        self.revision = message.revision;
        let reply = self.post(Some(message), message.to_json(None))?;
        if reply.status().is_success() { Ok(()) } else { Err(self.status_fault(&reply)) }
    }

    fn hang_up(&mut self) {
        if let (Some(_), Ok(left)) = (&self.session, self.budget.time_left()) {
            let _ = self.wire.send(self.prepare(Method::DELETE), &Budget::starting_now(left.min(TIME_TO_HANG_UP)));
        }
        self.session = None;
    }

    fn renew_budget(&mut self) {
        self.budget.renew();
    }

    fn is_refusal(&self, fault: &Fault) -> bool {
        match fault {
            Fault::Rpc { .. } | Fault::Malformed(_) => true,
            Fault::Status { code, .. } => (400..500).contains(code) && !matches!(code, 401 | 403 | 407 | 408 | 429),
            _ => false,
        }
    }

    fn redactor(&self) -> &Redactor {
        &self.redactor
    }

    fn client_capabilities(&self) -> Value {
        if self.uses_oauth { json!({ "extensions": { oauth::EXTENSION: {} } }) } else { json!({}) }
    }
}
