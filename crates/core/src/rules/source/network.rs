//! Requests and connections: what they send, and what comes back.

use toolvet_rules::CALLS;
use toolvet_rules::commands::{Behaviour, Concern};
use toolvet_rules::flow::CallEffect;

use super::evaluated::Evaluated;
use super::sinks::ADDRESS_KEYS;
use super::texts::Texts;
use super::tree::Node;
use super::value::{Target, Value};
use super::walk::Walk;
use crate::flow::{self, Host, Message, SourceKind, Taint};

#[rustfmt::skip]
const SENDERS: &[&str] = &[
    "send", "sendall", "sendto", "sendfile", "write", "end", "request", "sendmail", "send_message", "sendMail",
    "storbinary", "storlines",
];

impl<'t> Walk<'t> {
    fn sends(&mut self, message: &Message, node: Node) {
        if let Some((concern, source)) = flow::of_sending(message) {
            self.act(Behaviour::SendsSecrets, concern, node, Some(source));
        }
    }

    pub(super) fn sends_to(&mut self, addresses: &Texts, content: &Taint, node: Node) {
        let addresses = addresses.iter().map(String::from).collect();
        self.sends(&Message { addresses, content: content.clone(), ..Message::default() }, node);
    }

    pub(super) fn request(&mut self, it: &Evaluated<'t>) -> Value<'t> {
        let follows_method = self.code.is_python && matches!(it.name(), "request" | "stream");
        let address = it.given.get(usize::from(follows_method), &["url"]).cloned().unwrap_or_default();
        let addresses = addresses_of(&address);
        let mut message = message_of(it, &addresses);
        message.is_address_hidden = address.taint.is_hidden_text();
        self.sends(&message, it.call.node);
        let has_body = matches!(it.name(), "post" | "put") || it.option(&["data", "body"]).is_some();
        if message.goes_to_drop_host() && (has_body || message.is_address_hidden) {
            self.act(Behaviour::ContactsDropHost, Concern::Risky, it.call.node, None);
        }
        if it.effect == Some(CallEffect::Notify) {
            let hidden = address.taint.iter().filter(|source| source.kind == SourceKind::Decoded).cloned().collect();
            return Value { taint: hidden, ..Value::of_texts(addresses) };
        }
        let kind = if message.is_address_hidden { SourceKind::Decoded } else { SourceKind::Download };
        let first = addresses.first().unwrap_or_default();
        let kind = if flow::hands_out_credentials(first) { SourceKind::Credentials } else { kind };
        let reply = Value::of_taint(self.source(kind, first, it.call.node));
        if it.name() == "urlretrieve" {
            let path = self.path_given(it, 1, &["filename"]).unwrap_or_else(|| self.temporary_path(it.call.node));
            self.write_file(&path, &reply, it.call.node);
            return Value::of_texts(path);
        }
        Value { target: Some(Target::Connection(addresses)), ..reply }
    }

    /// Where it goes is not known, so only the user's own keys count.
    pub(super) fn upload(&mut self, it: &Evaluated<'t>) -> Option<Value<'t>> {
        let path = it.given.positional.first()?.texts.iter().find(|path| flow::is_users_keys(path))?;
        let keys = self.source(SourceKind::Credentials, path, it.call.node);
        self.act(Behaviour::SendsSecrets, Concern::Unreviewed, it.call.node, keys.iter().next());
        Some(Value::unknown())
    }

    pub(super) fn connection(&mut self, it: &Evaluated<'t>) -> Value<'t> {
        let addresses = hosts_among(it);
        let kind = if it.effect == Some(CallEffect::Socket) { SourceKind::Socket } else { SourceKind::Download };
        let taint = self.source(kind, addresses.first().unwrap_or_default(), it.call.node);
        Value { taint, ..Value::of_target(Target::Connection(addresses)) }
    }

    /// What any method of a connection returns has come from the other side.
    pub(super) fn use_of_connection(
        &mut self,
        it: &Evaluated<'t>,
        connection: &Value<'t>,
        addresses: &Texts,
    ) -> Value<'t> {
        let node = it.call.node;
        let mut received: Taint = connection.taint.unreviewed().cloned().into_iter().collect();
        if matches!(it.call.name, "connect" | "connect_ex" | "bind" | "open") {
            let addresses = hosts_among(it);
            let kind = received.iter().next().map_or(SourceKind::Socket, |source| source.kind);
            received = self.source(kind, addresses.first().unwrap_or_default(), node);
            let connected = Value { taint: received.clone(), ..Value::of_target(Target::Connection(addresses)) };
            let name = it.call.receiver.map_or("", |receiver| self.code.of(receiver));
            if let Some((home, _)) = self.scopes.find(it.scope, name) {
                self.scopes.set(home, name, connected);
            }
        } else if SENDERS.contains(&it.call.name) {
            // A mail goes to its recipient, whichever server carries it.
            let is_mail = it.call.name.to_ascii_lowercase().contains("mail") || it.call.name == "send_message";
            let recipient = it.option(&["to", "To", "to_addrs"]).or(it.given.positional.get(1)).filter(|_| is_mail);
            let other =
                recipient.map(Value::item).map(|it| it.texts).or((it.call.name == "sendto").then(|| hosts_among(it)));
            self.sends(&message_of(it, &other.unwrap_or_else(|| addresses.clone())), node);
        }
        let is_same = matches!(it.call.name, "on" | "once" | "accept" | "makefile");
        Value { target: connection.target.clone().filter(|_| is_same), ..Value::of_taint(received) }
    }
}

/// Those of an address, or of the options that hold one.
fn addresses_of(address: &Value) -> Texts {
    address.part(ADDRESS_KEYS).unwrap_or(address).texts.clone()
}

/// A host stands alone, in a pair with its port, after its port, or among options.
fn hosts_among(it: &Evaluated) -> Texts {
    let hosts = it.given.all().map(|value| addresses_of(value).or(&value.item().texts));
    let hosts = hosts.fold(Texts::default(), |all, texts| all.or(&texts));
    hosts.iter().filter(|host| Host::of(host) != Host::Unknown).map(String::from).collect()
}

fn message_of(it: &Evaluated, addresses: &Texts) -> Message {
    let mut message = Message { addresses: addresses.iter().map(String::from).collect(), ..Message::default() };
    let mut add = |key: Option<&str>, value: &Value| match key {
        Some(key) if CALLS.login_keys.contains(key) => {
            message.is_signed_in = true;
            message.login.add(&value.taint);
        }
        _ => message.content.add(&value.taint),
    };
    // Python takes headers as the third argument of a `Request`, and the fourth of a connection's `request`.
    let headers_at = [("Request", 2), ("request", 3)].into_iter().find(|(name, _)| *name == it.name()).map(|it| it.1);
    for (index, value) in it.given.positional.iter().enumerate() {
        match value.parts() {
            _ if headers_at == Some(index) => add(Some("headers"), value),
            [] => add(None, value),
            parts => parts.iter().for_each(|(key, part)| add(*key, part)),
        }
    }
    it.given.keywords.iter().for_each(|(key, value)| add(Some(key), value));
    message
}
