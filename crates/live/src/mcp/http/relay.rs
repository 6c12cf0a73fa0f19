//! Carries another client's messages over HTTP as they are, many at a time, and for as long as they take.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use reqwest::blocking::{RequestBuilder, Response};
use reqwest::header::{ACCEPT, CONTENT_TYPE, HeaderMap, HeaderValue};
use reqwest::{Method, StatusCode};
use serde_json::Value;
use url::Url;

use super::access::{Access, Authorization};
use super::mirror::Mirror;
use super::wire::{self, Roots, Wire};
use super::{DEFAULT_RETRY, EVENT_STREAM, SESSION_ID, TIME_TO_HANG_UP, media_type};
use super::{Endpoint, Events, add_session_id, add_sse_session, advice, endpoint, sse};
use crate::mcp::methods::{INITIALIZE, INITIALIZED};
use crate::mcp::{Budget, Error, Fault, Limit, Message, locked};
use toolvet_core::doc::Node;
use toolvet_core::secret::Redactor;

const VERSION_HEADER: &str = "mcp-protocol-version";
/// For a token, and for a message that has no answer. How long a request may take is for its client to say.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Relay {
    wire: Wire,
    endpoint: Endpoint,
    roots: Roots,
    credentials: Mutex<(Authorization, Redactor)>,
    refreshes: AtomicUsize,
    session: Mutex<Session>,
    /// The client's `initialize`, to open another session with. It is locked while that is done.
    handshake: Mutex<Option<String>>,
    mirror: Mutex<Mirror>,
}

#[derive(Default)]
struct Session {
    /// Its id and the protocol version.
    headers: HeaderMap,
    /// Where an HTTP+SSE server wants its messages.
    address: Option<Url>,
    is_sse: bool,
}

/// A POST that failed, with the JSON-RPC error that the server may have sent.
pub struct Refusal {
    pub fault: Fault,
    pub error: Option<Value>,
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self { fault, error: None }
    }
}

/// The messages of one response.
pub struct Messages {
    body: Box<dyn Read + Send>,
    /// `None` if the body is one message.
    events: Option<Events>,
    ready: VecDeque<Vec<u8>>,
}

impl Relay {
    /// This may fetch or refresh a token. Nothing is sent to the server yet.
    pub fn new(endpoint: &Endpoint, access: &Access) -> Result<Self, Error> {
        let mut redactor = endpoint::redactor_for(endpoint);
        let authorization = Authorization::new(endpoint, access, &mut Budget::starting_now(PATIENCE), &mut redactor)?;
        Ok(Self {
            wire: Wire::new(endpoint, &access.roots).map_err(|fault| fault.during("setting up TLS"))?,
            endpoint: endpoint.clone(),
            roots: access.roots.clone(),
            credentials: Mutex::new((authorization, redactor)),
            refreshes: 0.into(),
            session: Mutex::default(),
            handshake: Mutex::default(),
            mirror: Mutex::default(),
        })
    }

    /// It knows the credentials that the server has been given so far.
    pub fn redactor(&self) -> Redactor {
        locked(&self.credentials).1.clone()
    }

    /// It grows whenever [`Self::redactor`] may have learnt a token or a session's id.
    pub fn refreshes(&self) -> usize {
        self.refreshes.load(Ordering::SeqCst)
    }

    /// Sends one line, which `parsed` is the value of. If the server has ended the session, another is opened.
    pub fn post(&self, line: &str, parsed: &Value) -> Result<Messages, Refusal> {
        if parsed["method"] == INITIALIZE {
            let mut handshake = locked(&self.handshake);
            *handshake = Some(line.into());
            return self.open_session(line);
        }
        let session = || locked(&self.session).headers.get(SESSION_ID).cloned();
        let (used, has_answer) = (session(), holds_request(parsed));
        let send = || self.messages(self.send(line, self.describing(parsed), has_answer)?);
        match send() {
            Err(Refusal { fault: Fault::SessionEnded, .. }) if used.is_some() => {
                if let Some(handshake) = locked(&self.handshake).as_ref().filter(|_| session() == used) {
                    self.renew_session(handshake)?;
                }
                send()
            }
            outcome => outcome,
        }
    }

    /// Takes note of the result of `initialize` or of `tools/list`, which later headers depend on.
    pub fn learn(&self, result: Node) {
        locked(&self.mirror).learn(result);
        if let Some(version) = result.get("protocolVersion").and_then(|version| version.text().parse().ok()) {
            locked(&self.session).headers.insert(VERSION_HEADER, version);
        }
    }

    /// The stream on which a server sends messages of its own. With `ended`, the rest of that stream.
    pub fn listen(&self, ended: Option<Messages>) -> Result<Messages, Fault> {
        let events = ended.and_then(|messages| messages.events).map(Events::resumed);
        if let Some(events) = &events {
            std::thread::sleep(events.retry.unwrap_or(DEFAULT_RETRY).min(PATIENCE));
        }
        let last_id = events.as_ref().and_then(|events| HeaderValue::from_bytes(events.last_id.as_ref()?).ok());
        let reply = self.authorized(Method::GET, true, |request| {
            last_id.iter().fold(request.header(ACCEPT, EVENT_STREAM), |request, id| request.header("last-event-id", id))
        })?;
        let messages = self.messages(reply).map_err(|refusal| refusal.fault)?;
        match messages.events {
            Some(new) => Ok(Messages { events: events.or(Some(new)), ..messages }),
            None => Err(Fault::malformed("the response is no event stream")),
        }
    }

    /// The one stream of an HTTP+SSE server, once it has said where to POST.
    pub fn open_sse(&self) -> Result<Messages, Fault> {
        locked(&self.session).is_sse = true;
        let mut messages = self.listen(None)?;
        loop {
            if let Some(address) = messages.events.as_ref().and_then(|events| events.endpoint.as_ref()) {
                let address = sse::post_address(self.endpoint.url(), &String::from_utf8_lossy(address))?;
                self.add_secret(|redactor| add_sse_session(redactor, self.endpoint.url(), &address));
                locked(&self.session).address = Some(address);
                return Ok(messages);
            }
            if !messages.ready.is_empty() || !messages.receive()? {
                return Err(Fault::new("the stream did not start with an `endpoint` event; try --transport http"));
            }
        }
    }

    pub fn hang_up(&self) {
        if locked(&self.session).headers.contains_key(SESSION_ID) {
            let _ = self.wire.send(self.prepare(Method::DELETE), &Budget::starting_now(TIME_TO_HANG_UP));
        }
    }

    fn add_secret(&self, add: impl FnOnce(&mut Redactor)) {
        add(&mut locked(&self.credentials).1);
        self.refreshes.fetch_add(1, Ordering::SeqCst);
    }

    fn open_session(&self, initialize: &str) -> Result<Messages, Refusal> {
        locked(&self.session).headers.remove(SESSION_ID);
        let reply = self.send(initialize, HeaderMap::new(), true)?;
        if let Some(id) = reply.headers().get(SESSION_ID).filter(|_| reply.status().is_success()) {
            self.add_secret(|redactor| add_session_id(redactor, id));
            locked(&self.session).headers.insert(SESSION_ID, id.clone());
        }
        self.messages(reply)
    }

    /// The client has had its answer to `initialize`, so this one goes nowhere.
    fn renew_session(&self, initialize: &str) -> Result<(), Refusal> {
        self.open_session(initialize)?.next().transpose()?;
        let initialized = format!(r#"{{"jsonrpc":"2.0","method":"{INITIALIZED}"}}"#);
        self.messages(self.send(&initialized, HeaderMap::new(), false)?).map(drop)
    }

    /// The headers in which the stateless era repeats parts of a message.
    fn describing(&self, parsed: &Value) -> HeaderMap {
        let header = |value: &Value| value.as_str()?.parse::<HeaderValue>().ok();
        let version = header(&parsed["params"]["_meta"]["io.modelcontextprotocol/protocolVersion"]);
        let Some((version, method)) = version.zip(header(&parsed["method"])) else { return HeaderMap::new() };
        let message = Message { method: "", params: parsed["params"].clone(), revision: None };
        let mut headers = locked(&self.mirror).headers(&message);
        headers.insert(VERSION_HEADER, version);
        headers.insert("mcp-method", method);
        headers
    }

    fn send(&self, line: &str, headers: HeaderMap, has_answer: bool) -> Result<Response, Fault> {
        self.authorized(Method::POST, has_answer, |request| {
            let request = request.header(ACCEPT, "application/json, text/event-stream").headers(headers.clone());
            request.header(CONTENT_TYPE, "application/json").body(line.trim_end().to_owned())
        })
    }

    fn prepare(&self, method: Method) -> RequestBuilder {
        let credentials = locked(&self.credentials).0.headers.clone();
        let session = locked(&self.session);
        let request = self.wire.prepare_for(method, session.address.as_ref().unwrap_or(self.endpoint.url()));
        request.headers(credentials).headers(session.headers.clone())
    }

    /// Sends once more if a stored token was rejected, and this request or another has got a new one.
    fn authorized(
        &self,
        method: Method,
        is_unhurried: bool,
        complete: impl Fn(RequestBuilder) -> RequestBuilder,
    ) -> Result<Response, Fault> {
        let send = || {
            let (request, budget) = (complete(self.prepare(method.clone())), Budget::starting_now(Duration::MAX));
            self.wire.open_stream(if is_unhurried { request } else { request.timeout(PATIENCE) }, &budget)
        };
        let used = locked(&self.credentials).0.headers.clone();
        let reply = send()?;
        let is_refreshed = reply.status() == StatusCode::UNAUTHORIZED && {
            let (authorization, redactor) = &mut *locked(&self.credentials);
            self.refreshes.fetch_add(1, Ordering::SeqCst);
            authorization.headers != used
                || authorization.refresh(&self.endpoint, &self.roots, &mut Budget::starting_now(PATIENCE), redactor)?
        };
        if is_refreshed { send() } else { Ok(reply) }
    }

    fn messages(&self, reply: Response) -> Result<Messages, Refusal> {
        let (status, events) = (reply.status(), (media_type(&reply) == EVENT_STREAM).then(Events::default));
        let fault = (!status.is_success()).then(|| {
            let session = locked(&self.session);
            let has_session = session.headers.contains_key(SESSION_ID) || session.address.is_some();
            let is_sse = session.is_sse && session.address.is_none();
            drop(session);
            let (authorization, redactor) = &*locked(&self.credentials);
            let sent = advice::Sent { credentials: authorization.credentials, has_session, is_sse };
            advice::for_status(&reply, &self.endpoint, sent, redactor)
        });
        // Its body is a word such as `Accepted`, and no message.
        let is_empty = status == StatusCode::ACCEPTED;
        let body = if is_empty { Box::new(std::io::empty()) } else { wire::decoded(reply)? };
        let mut messages = Messages { body, events, ready: VecDeque::new() };
        let Some(fault) = fault else { return Ok(messages) };
        let body = matches!(status.as_u16(), 400 | 404).then(|| messages.next()?.ok()).flatten();
        let error = body.and_then(|body| serde_json::from_slice::<Value>(&body).ok()?.get("error").cloned());
        Err(Refusal { fault, error: error.filter(|error| error["code"].is_i64()) })
    }
}

impl Messages {
    /// Whether the server has said where its stream could be taken up again.
    pub fn can_be_resumed(&self) -> bool {
        self.events.as_ref().is_some_and(|events| events.last_id.is_some())
    }

    /// False at the end. A stream is as ended when its connection is cut as when it is closed.
    fn receive(&mut self) -> Result<bool, Fault> {
        let too_long = || Err(Limit::Response { bytes: Budget::RESPONSE_BYTES }.into());
        let Some(events) = &mut self.events else {
            let mut whole = Vec::new();
            let read = self.body.by_ref().take(Budget::RESPONSE_BYTES as u64 + 1).read_to_end(&mut whole);
            self.body = Box::new(std::io::empty());
            if read.map_err(|_| Fault::new("the connection was cut during the response"))? > Budget::RESPONSE_BYTES {
                return too_long();
            }
            self.ready.extend(Some(whole).filter(|whole| !whole.is_empty()));
            return Ok(!self.ready.is_empty());
        };
        let mut chunk = [0; 1 << 14];
        let count = self.body.read(&mut chunk).unwrap_or(0);
        self.ready.extend(events.feed(&chunk[..count]));
        if events.pending_bytes() > Budget::RESPONSE_BYTES { too_long() } else { Ok(count > 0) }
    }
}

impl Iterator for Messages {
    type Item = Result<Vec<u8>, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.receive() {
                Ok(true) => {}
                Ok(false) => return None,
                Err(fault) => return Some(Err(fault)),
            }
        }
        self.ready.pop_front().map(Ok)
    }
}

/// A client's response has an id too, but nothing answers it.
fn holds_request(parsed: &Value) -> bool {
    let messages = parsed.as_array().map_or(std::slice::from_ref(parsed), Vec::as_slice);
    messages.iter().any(|message| message.get("method").is_some() && message.get("id").is_some())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_a_request_may_take_as_long_as_it_likes() {
        let (request, response) = (json!({ "id": 1, "method": "ping" }), json!({ "id": 1, "result": {} }));
        assert!(holds_request(&request) && holds_request(&json!([response, request])));
        assert!(!holds_request(&response) && !holds_request(&json!([response, { "method": "progress" }])));
    }
}
