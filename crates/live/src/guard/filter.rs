//! Decides about each message: relay it as it is, take something out of it, or answer in its place.

use std::borrow::Cow;
use std::sync::Mutex;

use serde_json::json;

use super::approval::{Approval, Reason};
use super::launch::Launch;
use super::lines::TooLong;
use super::log::{Action, Event, Log};
use super::message::*;
use super::offers::Offers;
use super::replies::{self, Replies};
use super::requests::{Request, Requests};
use super::withheld::Withheld;
use crate::inspect::List;
use crate::mcp::{CALL, CANCELLED, DISCOVER, INITIALIZE, locked};
use toolvet_core::baseline::Reviewed;
use toolvet_core::doc::{Document, Node};
use toolvet_core::secret::Redactor;

const GET_PROMPT: &str = "prompts/get";
const READ: &str = "resources/read";
/// They return the result of a call that runs as a task.
const TASK_METHODS: [&str; 2] = ["tasks/result", "tasks/get"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Enforce,
    /// Everything is relayed, and only logged.
    Report,
}

pub struct Options {
    pub mode: Mode,
    pub replies: Replies,
    /// What a person types to see what was withheld.
    pub review_command: String,
}

/// A line to relay, with its line end.
#[expect(clippy::large_enum_variant, reason = "the large one is the usual one, and a box would cost each line")]
pub enum Relayed {
    Unchanged(Line),
    Other(Vec<u8>),
}

impl Relayed {
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Unchanged(line) => line.text().as_bytes(),
            Self::Other(bytes) => bytes,
        }
    }
}

/// What a line turns into.
#[derive(Default)]
pub struct Passage {
    pub onward: Option<Relayed>,
    /// An answer to the side that sent it.
    pub back: Option<String>,
}

/// What one message of a line turns into.
enum Verdict {
    Relay,
    Replace(String),
    /// With the answer to its sender, if that waits for one.
    Stop(Option<String>),
}

#[derive(Default)]
struct State {
    requests: Requests,
    offers: [Offers; 4],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sender {
    Client,
    Server,
}

pub struct Filter {
    approval: Approval,
    options: Options,
    log: Log,
    state: Mutex<State>,
    withheld: Mutex<Withheld>,
}

impl Filter {
    pub fn new(approval: Approval, options: Options, log: Log, withheld: Withheld) -> Self {
        options.replies.prepare();
        Self { approval, options, log, state: Mutex::default(), withheld: withheld.into() }
    }

    /// Whether the server may be started. If not, that has been said.
    pub fn admits(&self, launch: &Launch, reviewed: &Reviewed) -> bool {
        let checked = self.approval.check_launch(launch, reviewed);
        if let Err(reason) = &checked {
            locked(&self.withheld).save_launch(launch, &self.log.redactor());
            self.report(Action::Refused, "launch", None, reason);
        }
        checked.is_ok() || !self.enforces()
    }

    /// For when the server has been given further credentials.
    pub(super) fn redact_with(&self, redactor: Redactor) {
        self.log.redact_with(redactor);
    }

    pub fn of_client(&self, line: Result<Vec<u8>, TooLong>) -> Passage {
        self.pass(line, Sender::Client)
    }

    pub fn of_server(&self, line: Result<Vec<u8>, TooLong>) -> Passage {
        self.pass(line, Sender::Server)
    }

    /// How many requests have been answered.
    pub(super) fn answered(&self) -> u64 {
        locked(&self.state).requests.answered
    }

    /// Whether the client still waits for an answer to the request with this id, as it is written.
    pub(super) fn awaits(&self, id: &str) -> bool {
        Id::parse(id).is_some_and(|id| locked(&self.state).requests.is_awaited(id))
    }

    pub(super) fn awaits_any(&self) -> bool {
        locked(&self.state).requests.awaited() > 0
    }

    /// An error for the client, if the request with this id, as it is written, is still open.
    pub(super) fn fail(&self, id: &str, cause: &str) -> Option<String> {
        locked(&self.state).requests.close(Id::parse(id)?)?;
        Some(error(id, INTERNAL_ERROR, self.log.redactor().safe(cause).as_str()) + "\n")
    }

    pub(super) fn note(&self, action: Action, subject: &str, reason: Option<String>) {
        self.log.add(&Event { action, subject, name: None, reason }, self.enforces(), "");
    }

    fn enforces(&self) -> bool {
        self.options.mode == Mode::Enforce
    }

    fn pass(&self, line: Result<Vec<u8>, TooLong>, sender: Sender) -> Passage {
        let Ok(bytes) = line else {
            // Its id was never read. It is most likely an answer, and its request would otherwise wait for ever.
            let id = (sender == Sender::Server).then(|| locked(&self.state).requests.only_awaited()).flatten();
            return self.reject(Rejected { flaw: Flaw::TooLong, id, has_method: false }, sender);
        };
        if bytes.trim_ascii().is_empty() {
            return Passage::default();
        }
        let original = (!self.enforces()).then(|| bytes.clone());
        let passage = Line::parse(bytes).map_or_else(|it| self.reject(it, sender), |line| self.judge(line, sender));
        original.map_or(passage, |bytes| Passage { onward: Some(Relayed::Other(bytes)), back: None })
    }

    fn judge(&self, line: Line, sender: Sender) -> Passage {
        let verdict = |message| if sender == Sender::Client { self.request(message) } else { self.response(message) };
        let verdicts: Vec<Verdict> = line.messages().map(verdict).collect();
        if verdicts.iter().all(|verdict| matches!(verdict, Verdict::Relay)) {
            return Passage { onward: Some(Relayed::Unchanged(line)), back: None };
        }
        let (mut onward, mut back) = (Vec::new(), Vec::new());
        for (message, verdict) in line.messages().zip(verdicts) {
            match verdict {
                Verdict::Relay => onward.push(written(message).to_owned()),
                Verdict::Replace(other) => onward.push(other),
                Verdict::Stop(answer) => back.extend(answer),
            }
        }
        Passage { onward: line.holding(&onward).map(|text| Relayed::Other(text.into())), back: line.holding(&back) }
    }

    /// Whoever waits for an answer gets an error, where the line says who that is.
    fn reject(&self, Rejected { flaw, id, has_method }: Rejected, sender: Sender) -> Passage {
        let cause = self.dropped(flaw, sender);
        let onward = |text: String| Passage { onward: Some(Relayed::Other(text.into())), back: None };
        let back = |id: &str, code| Passage { onward: None, back: Some(error(id, code, &cause) + "\n") };
        match (id, sender) {
            (Some(id), _) if has_method && sender == Sender::Client => back(&id, INVALID_REQUEST),
            (Some(id), Sender::Client) => onward(error(&id, INTERNAL_ERROR, &cause) + "\n"),
            (Some(id), Sender::Server) if !has_method => self.fail(&id, &cause).map(onward).unwrap_or_default(),
            (None, Sender::Client) if flaw == Flaw::NotJson => back("null", PARSE_ERROR),
            (None, Sender::Client) if !has_method => back("null", INVALID_REQUEST),
            // Writing to a server that is not reading would stop its output from being read.
            _ => Passage::default(),
        }
    }

    fn dropped(&self, flaw: Flaw, sender: Sender) -> String {
        let subject = if sender == Sender::Client { "a message from the client" } else { "a message" };
        self.note(Action::Dropped, subject, Some(flaw.to_string()));
        format!("{} was not relayed, because {flaw}", self.log.described(subject, None))
    }

    fn request(&self, message: Node) -> Verdict {
        let Some(method) = message.get("method").map(Node::text) else { return Verdict::Relay };
        let (id, parameter) = (message.get("id"), |key| message.get("params")?.get(key));
        let stop = |code, text: String| Verdict::Stop(id.map(|id| error(written(id), code, &text)));
        let checked = [CALL, GET_PROMPT, READ, INITIALIZE, DISCOVER];
        if is_near(method, &checked) || is_near(method, &List::ALL.map(List::method)) {
            return stop(INVALID_REQUEST, self.dropped(Flaw::NearName, Sender::Client));
        }
        let used = match method {
            CALL => Some((List::Tools, parameter("name"))),
            GET_PROMPT => Some((List::Prompts, parameter("name"))),
            READ => Some((List::Resources, parameter("uri"))),
            _ => None,
        };
        if let Some((list, name)) = used {
            let (subject, name) = (list.kind().noun(), name.and_then(Node::as_str).unwrap_or_default());
            match self.check_use(list, name) {
                Ok(()) => self.log.add(
                    &Event { action: Action::Called, subject, name: Some(name), reason: None },
                    self.enforces(),
                    "",
                ),
                Err(reason) => {
                    locked(&self.withheld).save();
                    self.report(Action::Refused, subject, Some(name), &reason);
                    if self.enforces() {
                        return stop(INVALID_PARAMS, self.refusal(subject, Some(name), &reason));
                    }
                }
            }
        }

        let mut state = locked(&self.state);
        if let Some(id) = (method == CANCELLED).then(|| Id::of(parameter("requestId")?)).flatten() {
            state.requests.cancel(id);
        }
        let Some(id) = id else { return Verdict::Relay };
        let request = match List::ALL.into_iter().find(|list| list.method() == method) {
            Some(list) => Request::List(list, state.offers[list as usize].listing(parameter("cursor").is_none())),
            None if method == INITIALIZE || method == DISCOVER => Request::Handshake,
            None if self.options.replies != Replies::Off && (method == CALL || TASK_METHODS.contains(&method)) => {
                Request::Call(parameter("name").map(|name| name.text().into()))
            }
            None => Request::Other,
        };
        let opened = state.requests.open(id, request);
        drop(state);
        opened.map_or_else(|flaw| stop(INVALID_REQUEST, self.dropped(flaw, Sender::Client)), |()| Verdict::Relay)
    }

    /// A tool must have been listed. A resource may also be one that a tool's result links to.
    fn check_use(&self, list: List, name: &str) -> Result<(), Reason> {
        let state = locked(&self.state);
        let [_, _, resources, templates] = &state.offers;
        match (state.offers[list as usize].standing(name), list) {
            (Some(standing), _) => return standing,
            (None, List::Resources) => {
                let is_unsure = resources.has_overflowed || templates.has_overflowed;
                let unlisted = if is_unsure && !self.approval.has(list, name) { Err(Reason::New) } else { Ok(()) };
                templates.standing_by_template(name).unwrap_or(unlisted)?;
            }
            (None, _) if !self.approval.has(list, name) => return Err(Reason::New),
            (None, _) => {}
        }
        drop(state);
        let key = list.kind().uri_keys().first().unwrap_or(&"name");
        let asked = Document::parse("request.json", json!({ *key: name }).to_string().into());
        self.approval.check_policy(list.kind(), asked.map_err(|_| Reason::New)?.root())?;
        if list == List::Tools { Err(Reason::NotListed) } else { Ok(()) }
    }

    fn response(&self, message: Node) -> Verdict {
        // The server's own request or notification, or an error about a request that it could not read.
        let Some(id) = message.get("id").filter(|_| message.get("method").is_none()) else { return Verdict::Relay };
        let Some(request) = Id::of(id).and_then(|id| locked(&self.state).requests.close(id)) else {
            self.dropped(Flaw::Unsolicited, Sender::Server);
            return Verdict::Stop(None);
        };
        let replacement = match (request, message.get("result")) {
            (Request::Handshake, Some(result)) => self.handshake(result).map(|it| replaced(message, result, &it)),
            (Request::List(list, listing), Some(result)) => match result.get(list.key()) {
                Some(items) if items.is_list() => {
                    self.listing(list, listing, items).map(|kept| replaced(message, items, &kept))
                }
                None if result.is_map() => None,
                _ => Some(error(written(id), INTERNAL_ERROR, &self.dropped(Flaw::NotList, Sender::Server))),
            },
            (Request::Call(tool), result) => (result.or(message.get("error")))
                .and_then(|outcome| self.reply(tool.as_deref(), outcome))
                .map(|refusal| error(written(id), INTERNAL_ERROR, &refusal)),
            _ => None,
        };
        replacement.map_or(Verdict::Relay, Verdict::Replace)
    }

    /// The result with other instructions or with none, unless it can be relayed as it is.
    fn handshake(&self, result: Node) -> Option<String> {
        let instructions = result.get("instructions")?;
        let reason = match self.approval.check_instructions(instructions) {
            Ok(Cow::Borrowed(_)) => return None,
            Ok(Cow::Owned(masked)) => return Some(replaced(result, instructions, &masked)),
            Err(reason) => reason,
        };
        let mut withheld = locked(&self.withheld);
        withheld.add_instructions(instructions, &self.log.redactor());
        withheld.save();
        self.report(Action::Withheld, "the instruction text", None, &reason);
        let kept = result.members().filter(|(_, value)| *value != instructions);
        let kept: Vec<String> = kept.map(|(key, value)| format!("{}:{}", written(key), written(value))).collect();
        Some(format!("{{{}}}", kept.join(",")))
    }

    /// The list as it was reviewed, unless it can be relayed as it is.
    fn listing(&self, list: List, listing: u64, items: Node) -> Option<String> {
        let judged: Vec<_> = items.items().map(|item| (item, self.approval.check_item(list, item))).collect();
        let refused =
            || judged.iter().filter_map(|(item, reason)| Some((*item, list.identity(*item), reason.as_ref().err()?)));
        let (news, kept): (Vec<_>, Vec<&str>) = {
            let offers = &mut locked(&self.state).offers[list as usize];
            let news =
                refused().filter(|(_, name, why)| offers.withhold(name, why, listing, self.approval.has(list, name)));
            let news = news.collect();
            let approved = judged.iter().filter_map(|(item, text)| {
                text.as_deref().ok().filter(|_| offers.approve(list.identity(*item), listing))
            });
            (news, approved.collect())
        };
        if kept.len() == judged.len() {
            let is_masked = judged.iter().any(|(_, text)| matches!(text, Ok(Cow::Owned(_))));
            return is_masked.then(|| format!("[{}]", kept.join(",")));
        }
        let mut withheld = locked(&self.withheld);
        refused().for_each(|(item, ..)| withheld.add_item(list, item, &self.log.redactor()));
        withheld.save();
        for (_, name, reason) in news {
            self.report(Action::Withheld, list.kind().noun(), Some(name), reason);
        }
        Some(format!("[{}]", kept.join(",")))
    }

    /// The refusal, if the reply is blocked.
    fn reply(&self, tool: Option<&str>, outcome: Node) -> Option<String> {
        let flagged = replies::scan(outcome)?;
        let mut withheld = locked(&self.withheld);
        withheld.add_reply(&flagged.text, &self.log.redactor());
        withheld.save();
        let subject = if tool.is_some() { "a reply from tool" } else { "a reply from a task" };
        let is_blocked = self.options.replies == Replies::Block;
        self.report(if is_blocked { Action::Withheld } else { Action::Flagged }, subject, tool, &flagged.reason);
        is_blocked.then(|| self.refusal(subject, tool, &flagged.reason))
    }

    fn report(&self, action: Action, subject: &str, name: Option<&str>, reason: &Reason) {
        let event = Event { action, subject, name, reason: Some(reason.to_string()) };
        self.log.add(&event, self.enforces(), &self.advice());
    }

    fn refusal(&self, subject: &str, name: Option<&str>, reason: &Reason) -> String {
        format!("refused {}: {reason}.{}", self.log.described(subject, name), self.advice())
    }

    fn advice(&self) -> String {
        format!(" A person can review this with `{}`", self.options.review_command)
    }
}
