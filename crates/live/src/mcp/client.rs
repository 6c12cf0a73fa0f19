//! A conversation with a server: finding its era, the handshake, and requests in that era's form.

use serde_json::{Value, json};
use tracing::{debug, trace};

use super::message::known_revisions;
use super::methods::{DISCOVER, INITIALIZE, INITIALIZED};
use super::{Era, Error, Fault, Message, Response, Revision, Transport};
use toolvet_core::doc::Node;
use toolvet_core::text::listed;

/// Where in `_meta` a stateless server names itself.
pub const SERVER_INFO: &str = "io.modelcontextprotocol/serverInfo";

pub struct Client<'t> {
    connection: Connection<'t>,
    revision: Revision,
    handshake: Response,
}

/// A transport whose requests are numbered. It hangs up when dropped.
struct Connection<'t> {
    transport: &'t mut dyn Transport,
    last_id: u64,
}

#[expect(clippy::large_enum_variant, reason = "there is one for each conversation")]
enum Discovery {
    Stateless(Response),
    /// The server named these revisions, and none of them is stateless.
    Offers(Vec<Revision>),
    Refused(Fault),
}

impl<'t> Client<'t> {
    /// Opens in the revision that is pinned, or else in the latest that the server speaks.
    pub fn open(transport: &'t mut dyn Transport, pinned: Option<Revision>) -> Result<Self, Error> {
        let mut connection = Connection { transport, last_id: 0 };
        let proposed = match pinned.filter(|revision| revision.era() == Era::Initialize) {
            Some(revision) => revision,
            None if !connection.transport.carries_stateless_era() => match pinned {
                Some(_) => return Err(not_spoken(&[]).during(DISCOVER)),
                None => Revision::LAST_WITH_INITIALIZE,
            },
            None => match connection.discover().map_err(|fault| fault.during(DISCOVER))? {
                Discovery::Stateless(handshake) => {
                    return Ok(Self { connection, revision: Revision::STATELESS, handshake });
                }
                Discovery::Refused(fault @ (Fault::Status { code: 404 | 405, .. } | Fault::Ignored(_)))
                    if pinned.is_some() =>
                {
                    return Err(fault.during(DISCOVER));
                }
                Discovery::Refused(_) if pinned.is_some() => return Err(not_spoken(&[]).during(DISCOVER)),
                Discovery::Offers(offered) if pinned.is_some() => return Err(not_spoken(&offered).during(DISCOVER)),
                Discovery::Refused(_) => Revision::LAST_WITH_INITIALIZE,
                Discovery::Offers(offered) => {
                    offered.into_iter().max().ok_or_else(|| unknown_revision().during(DISCOVER))?
                }
            },
        };
        debug!(%proposed, "opening a session with `initialize`");
        let handshake = connection.initialize(proposed).map_err(|fault| match fault {
            Fault::Rpc { code: Fault::REVISION_UNSUPPORTED, supported } if pinned.is_some() => not_spoken(&supported),
            Fault::Rpc { code: Fault::METHOD_NOT_FOUND, .. } if pinned.is_none() => {
                Fault::new("the server knows neither this method nor server/discover; check that it is an MCP server")
            }
            fault => fault,
        });
        Self::initialized(connection, handshake.map_err(|fault| fault.during(INITIALIZE))?, pinned)
    }

    /// Opens in the initialize era, if the server speaks it. One that does need not say so when discovered.
    pub fn open_with_initialize(transport: &'t mut dyn Transport) -> Result<Option<Self>, Error> {
        let mut connection = Connection { transport, last_id: 0 };
        match connection.initialize(Revision::LAST_WITH_INITIALIZE) {
            // No client of that era would go on from either answer.
            Ok(handshake) if handshake.result().get("protocolVersion").is_none() => Ok(None),
            Ok(handshake) if agreed(&handshake) == Some(Revision::STATELESS) => Ok(None),
            Ok(handshake) => Self::initialized(connection, handshake, None).map(Some),
            // An answer that toolvet cannot read may still be one that another client can.
            Err(fault) if connection.transport.is_refusal(&fault) && !matches!(fault, Fault::Malformed(_)) => Ok(None),
            Err(fault) => Err(fault.during(INITIALIZE)),
        }
    }

    fn initialized(connection: Connection<'t>, handshake: Response, pinned: Option<Revision>) -> Result<Self, Error> {
        let revision = agreed(&handshake).filter(|revision| revision.era() == Era::Initialize);
        let revision = revision.ok_or_else(|| unknown_revision().during(INITIALIZE))?;
        if pinned.is_some_and(|pinned| pinned != revision) {
            return Err(not_spoken(&[revision]).during(INITIALIZE));
        }
        debug!(%revision, "agreed on a protocol revision");
        let message = Message { method: INITIALIZED, params: json!({}), revision: Some(revision) };
        connection.transport.notify(&message).map_err(|fault| fault.during(INITIALIZED))?;
        Ok(Self { connection, revision, handshake })
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// The result of `server/discover` or `initialize`.
    pub fn handshake(&self) -> Node<'_> {
        self.handshake.result()
    }

    pub fn renew_budget(&mut self) {
        self.connection.transport.renew_budget();
    }

    pub fn wait(&mut self, time: std::time::Duration) -> Result<(), Fault> {
        self.connection.transport.wait(time)
    }

    /// Hangs up.
    pub fn into_handshake(self) -> Response {
        self.handshake
    }

    /// `params` is a JSON object. The response may be an error: see [`Response::completed`].
    pub fn request(&mut self, method: &str, params: Value) -> Result<Response, Fault> {
        self.connection.request(method, params, Some(self.revision))
    }
}

fn agreed(handshake: &Response) -> Option<Revision> {
    handshake.result().get("protocolVersion")?.text().parse().ok()
}

fn unknown_revision() -> Fault {
    Fault::new("the server names no protocol revision that toolvet speaks; a later toolvet may")
}

fn not_spoken(offered: &[Revision]) -> Fault {
    let others = if offered.is_empty() { String::new() } else { format!(" (it offers {})", listed(offered, "and")) };
    Fault::new(format!("the server does not accept the pinned revision{others}; change --protocol or leave it out"))
}

fn client_info() -> Value {
    json!({ "name": "toolvet", "version": env!("CARGO_PKG_VERSION") })
}

impl Connection<'_> {
    fn request(&mut self, method: &str, mut params: Value, revision: Option<Revision>) -> Result<Response, Fault> {
        if let Some(revision) = revision.filter(|revision| revision.era() == Era::Stateless) {
            params["_meta"] = json!({
                "io.modelcontextprotocol/protocolVersion": revision.name(),
                "io.modelcontextprotocol/clientCapabilities": self.transport.client_capabilities(),
                "io.modelcontextprotocol/clientInfo": client_info(),
            });
        }
        self.last_id += 1;
        let (id, started) = (self.last_id, std::time::Instant::now());
        trace!(id, method, "sending a request");
        let outcome = self.transport.request(id, &Message { method, params, revision });
        // Neither parameters nor results are logged: a server can repeat a credential in any form.
        match &outcome {
            Ok(response) => {
                let (bytes, is_error) = (response.message().span().len(), response.message().get("error").is_some());
                debug!(id, method, bytes, is_error, elapsed = ?started.elapsed(), "the server answered");
            }
            Err(fault) => debug!(id, method, elapsed = ?started.elapsed(), "the request failed: {fault}"),
        }
        outcome
    }

    fn discover(&mut self) -> Result<Discovery, Fault> {
        let mut ask = || self.request(DISCOVER, json!({}), Some(Revision::STATELESS)).and_then(Response::completed);
        let outcome = match ask() {
            // Negotiation allows one more request in an offered revision, even the one just turned down.
            Err(Fault::Rpc { code: Fault::REVISION_UNSUPPORTED, supported })
                if supported.contains(&Revision::STATELESS) =>
            {
                Ok(ask()?)
            }
            outcome => outcome,
        };
        match outcome {
            Ok(response) => Ok(match response.result().get("supportedVersions").map(known_revisions) {
                Some(offered) if offered.contains(&Revision::STATELESS) => Discovery::Stateless(response),
                Some(offered) => Discovery::Offers(offered),
                None => Discovery::Refused(Fault::malformed("the result has no `supportedVersions`")),
            }),
            Err(Fault::Rpc { code: Fault::REVISION_UNSUPPORTED, supported }) => Ok(Discovery::Offers(supported)),
            Err(fault @ Fault::Rpc { code: Fault::HEADER_MISMATCH | Fault::CAPABILITY_MISSING, .. }) => Err(fault),
            Err(fault) if self.transport.is_refusal(&fault) => Ok(Discovery::Refused(fault)),
            Err(fault) => Err(fault),
        }
    }

    fn initialize(&mut self, proposed: Revision) -> Result<Response, Fault> {
        let capabilities = self.transport.client_capabilities();
        let params =
            json!({ "protocolVersion": proposed.name(), "capabilities": capabilities, "clientInfo": client_info() });
        self.request(INITIALIZE, params, None)?.completed()
    }
}

impl Drop for Connection<'_> {
    fn drop(&mut self) {
        self.transport.hang_up();
    }
}
