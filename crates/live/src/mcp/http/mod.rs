//! MCP over HTTP. In Streamable HTTP each message is a POST to one address; the old HTTP+SSE adds a stream for the replies.

mod access;
mod advice;
mod assertion;
mod challenge;
mod endpoint;
mod events;
mod issuer;
mod mirror;
mod oauth;
mod plain;
mod relay;
pub mod sign_in;
mod sse;
mod wire;

use std::time::Duration;

use reqwest::blocking::{RequestBuilder, Response as HttpResponse};
use reqwest::header::{ACCEPT, CONTENT_TYPE, HeaderValue};
use reqwest::{Method, StatusCode};
use serde_json::{Value, json};
use url::Url;

pub use access::Access;
pub use assertion::{InvalidKey, SigningKey};
pub use challenge::Challenge;
pub use endpoint::Endpoint;
pub use events::Events;
pub use oauth::{ClientCredentials, Proof};
pub use plain::Plain;
pub use relay::{Messages, Refusal, Relay};
pub use wire::{NoCertificate, Roots};

use super::{Budget, Channel, Era, Error, Fault, Incoming, Message, Response, Revision, Transcript, Transport};
use access::Authorization;
use mirror::Mirror;
use sse::EventStream;
use toolvet_core::secret::Redactor;
use wire::{Body, Wire};

const SESSION_ID: &str = "mcp-session-id";
const EVENT_STREAM: &str = "text/event-stream";
const MAX_SERVER_REQUESTS: usize = 100;
const MAX_RESUMPTIONS: usize = 100;
/// Before a stream is resumed, unless the server names another time.
const DEFAULT_RETRY: Duration = Duration::from_millis(500);
/// Ending a session is a courtesy, and not worth a long wait.
const TIME_TO_HANG_UP: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HttpTransport {
    #[default]
    Streamable,
    /// Deprecated since revision 2025-03-26.
    Sse,
}

impl HttpTransport {
    /// From the `type` or `transport` of a config's entry.
    pub fn named_in_config(name: Option<&str>) -> Self {
        if name.is_some_and(|name| name.eq_ignore_ascii_case("sse")) { Self::Sse } else { Self::Streamable }
    }
}

pub struct Http {
    wire: Wire,
    endpoint: Endpoint,
    roots: Roots,
    authorization: Authorization,
    uses_oauth: bool,
    transport: HttpTransport,
    budget: Budget,
    redactor: Redactor,
    mirror: Mirror,
    transcript: Option<Transcript>,
    session: Option<HeaderValue>,
    /// An HTTP+SSE session: its stream, and where to POST.
    sse: Option<(EventStream, Url)>,
    /// Of the last message, for the request that ends its session.
    revision: Option<Revision>,
    challenge: Option<Challenge>,
}

impl Http {
    /// This may fetch or refresh a token. Nothing is sent to the server yet.
    pub fn new(endpoint: &Endpoint, access: &Access, mut budget: Budget) -> Result<Self, Error> {
        let mut redactor = endpoint::redactor_for(endpoint);
        Ok(Self {
            authorization: Authorization::new(endpoint, access, &mut budget, &mut redactor)?,
            wire: Wire::new(endpoint, &access.roots).map_err(|fault| fault.during("setting up TLS"))?,
            endpoint: endpoint.clone(),
            roots: access.roots.clone(),
            uses_oauth: access.oauth.is_some(),
            transport: HttpTransport::default(),
            budget,
            redactor,
            mirror: Mirror::default(),
            transcript: None,
            session: None,
            sse: None,
            revision: None,
            challenge: None,
        })
    }

    pub fn speaking(self, transport: HttpTransport) -> Self {
        Self { transport, ..self }
    }

    /// What the server last asked for, if it has refused a request for want of a token or a scope.
    pub fn challenge(&self) -> Option<&Challenge> {
        self.challenge.as_ref()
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
        let url = self.sse.as_ref().map_or(self.endpoint.url(), |(_, messages)| messages);
        let accepted = if method == Method::GET { EVENT_STREAM } else { "application/json, text/event-stream" };
        let mut request = self.wire.prepare_for(method, url).headers(self.authorization.headers.clone());
        if let Some(session) = &self.session {
            request = request.header(SESSION_ID, session);
        }
        if let Some(revision) = self.revision {
            request = request.header("mcp-protocol-version", revision.name());
        }
        request.header(ACCEPT, accepted)
    }

    /// Sends once more if a stored token was rejected and could be refreshed.
    fn authorized(&mut self, send: impl Fn(&Self) -> Result<HttpResponse, Fault>) -> Result<HttpResponse, Fault> {
        let reply = send(self)?;
        let is_refreshed = reply.status() == StatusCode::UNAUTHORIZED
            && self.authorization.refresh(&self.endpoint, &self.roots, &mut self.budget, &mut self.redactor)?;
        if is_refreshed { send(self) } else { Ok(reply) }
    }

    /// `message` is `None` for an answer to the server.
    fn post(&mut self, message: Option<&Message>, json: String) -> Result<HttpResponse, Fault> {
        if self.transport == HttpTransport::Sse && self.sse.is_none() {
            self.open_sse()?;
        }
        self.transcript.iter().for_each(|transcript| transcript.add(Channel::Sent, json.as_bytes()));
        self.authorized(|http| {
            let mut request = http.prepare(Method::POST).header(CONTENT_TYPE, "application/json").body(json.clone());
            if let Some(message) = message {
                request = request.header("mcp-method", message.method);
                if http.is_stateless() {
                    request = request.headers(http.mirror.headers(message));
                }
            }
            http.wire.send(request, &http.budget)
        })
    }

    fn open_sse(&mut self) -> Result<(), Fault> {
        let reply = self.authorized(|http| {
            let wire = Wire::for_stream(&http.endpoint, &http.roots, http.budget.time_left()?)?;
            wire.open_stream(http.prepare(Method::GET), &http.budget)
        })?;
        if !reply.status().is_success() {
            return Err(self.status_fault(&reply));
        } else if media_type(&reply) != EVENT_STREAM {
            return Err(Fault::new("the response is no event stream; check the path, which often ends in /sse"));
        }
        let mut stream = EventStream::read(reply)?;
        let messages = stream.endpoint(self.endpoint.url(), &mut self.budget).map_err(|fault| match fault {
            Fault::TimedOut(_) | Fault::StreamEnded => {
                Fault::new("the stream sent no `endpoint` event; a Streamable HTTP server needs --transport http")
            }
            fault => fault,
        })?;
        add_sse_session(&mut self.redactor, self.endpoint.url(), &messages);
        self.sse = Some((stream, messages));
        Ok(())
    }

    fn exchange(&mut self, id: u64, message: &Message) -> Result<Response, Fault> {
        self.revision = message.revision;
        let reply = self.post(Some(message), message.to_json(Some(id)))?;
        if !reply.status().is_success() {
            return self.read_failure(reply);
        }
        if self.sse.is_some() {
            return self.read_sse(id);
        }
        if message.revision.is_none() {
            self.keep_session(&reply);
        }
        let media_type = media_type(&reply);
        let body = Body::new(reply)?;
        match media_type.as_str() {
            EVENT_STREAM => self.read_stream(body, id),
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
        if let Some(id) = &self.session {
            add_session_id(&mut self.redactor, id);
        }
    }

    fn status_fault(&mut self, reply: &HttpResponse) -> Fault {
        let challenge = Challenge::of(reply.headers());
        self.challenge = (reply.status() == StatusCode::UNAUTHORIZED || challenge.lacks_scope).then_some(challenge);
        let sent = advice::Sent {
            credentials: self.authorization.credentials,
            has_session: self.session.is_some() || self.sse.is_some(),
            is_sse: self.transport == HttpTransport::Sse && self.sse.is_none(),
        };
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
        fn ended<T>(fault: Fault) -> Result<Option<T>, Fault> {
            if matches!(fault, Fault::Other(_)) { Ok(None) } else { Err(fault) }
        }
        for _ in 0..MAX_RESUMPTIONS {
            while let Some(chunk) = body.next_chunk(&mut self.budget).or_else(ended)? {
                for data in events.feed(chunk) {
                    if let Some(response) = self.take_message(data, id, &mut answered)? {
                        return Ok(response);
                    }
                }
            }
            body = self.resume(&events)?;
            events = events.resumed();
        }
        Err(Fault::StreamEnded)
    }

    /// The rest of a stream that ended. The stateless era has no such thing.
    fn resume(&mut self, events: &Events) -> Result<Body, Fault> {
        let last_id = events.last_id.as_ref().and_then(|id| HeaderValue::from_bytes(id).ok());
        let last_id = last_id.filter(|_| !self.is_stateless()).ok_or(Fault::StreamEnded)?;
        tracing::debug!("resuming an event stream");
        std::thread::sleep(events.retry.unwrap_or(DEFAULT_RETRY).min(self.budget.time_left()?));
        let reply = self.authorized(|http| {
            http.wire.send(http.prepare(Method::GET).header("last-event-id", &last_id), &http.budget)
        })?;
        match reply.status().as_u16() {
            200 if media_type(&reply) == EVENT_STREAM => Body::new(reply),
            401 | 403 | 404 => Err(self.status_fault(&reply)),
            _ => Err(Fault::StreamEnded),
        }
    }

    fn read_sse(&mut self, id: u64) -> Result<Response, Fault> {
        let mut answered = 0;
        while let Some((stream, _)) = &mut self.sse {
            let data = stream.next_message(&mut self.budget)?;
            if let Some(response) = self.take_message(data, id, &mut answered)? {
                return Ok(response);
            }
        }
        Err(Fault::StreamEnded)
    }

    /// Answers the server's own requests in an event, and returns the response to `id` if that is in it.
    fn take_message(&mut self, data: Vec<u8>, id: u64, answered: &mut usize) -> Result<Option<Response>, Fault> {
        let (incoming, is_stateless) = (self.parse(data)?, self.is_stateless());
        for answer in incoming.answers().filter(|_| !is_stateless) {
            *answered += 1;
            if *answered > MAX_SERVER_REQUESTS {
                return Err(Fault::new(format!("the server sent over {MAX_SERVER_REQUESTS} requests of its own")));
            }
            self.post(None, answer)?;
        }
        Ok(incoming.into_response(id))
    }
}

fn add_session_id(redactor: &mut Redactor, id: &HeaderValue) {
    // A counter such as `1` guards nothing, and masking it would take every `1` with it.
    if id.len() >= 8 {
        redactor.add_credential(&String::from_utf8_lossy(id.as_bytes()));
    }
}

/// The session's id is in the query of `messages`. What the user's own URL holds is known already.
fn add_sse_session(redactor: &mut Redactor, given: &Url, messages: &Url) {
    for pair in messages.query_pairs().filter(|pair| !given.query_pairs().any(|own| own == *pair)) {
        if pair.1.len() >= 16 && pair.1.bytes().all(|b| b.is_ascii_graphic()) {
            redactor.add_credential(&pair.1);
        }
    }
}

fn media_type(reply: &HttpResponse) -> String {
    let content_type = reply.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok()).unwrap_or_default();
    content_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase()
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
        (self.session, self.sse) = (None, None);
    }

    fn carries_stateless_era(&self) -> bool {
        self.transport == HttpTransport::Streamable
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
