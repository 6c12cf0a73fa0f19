//! Sends the probes one at a time, lists the tools again after each, and restarts a server that dies.

use std::collections::{BTreeMap, VecDeque};
use std::thread;
use std::time::Duration;

use super::attempts::Attempts;
use super::inputs::value_of;
use super::payloads::{self, OVERSIZED_BYTES};
use super::plan::{self, AllowedTools, ProbeEnvironment, Purpose, Step, name_of};
use super::record::{Exchange, Outcome, Record, Redefinition, Tool, flattened};
use crate::inspect::{List, Listing, read_list};
use crate::mcp::{CallOutcome, Client, Error, Fault, Response, Transport};
use crate::sandbox::Moment;
use toolvet_core::doc::Node;
use toolvet_core::model::{Digest, content_digest};
use toolvet_core::text::listed;

/// Time for what a call set off to show, before the next tool's window opens.
const SETTLE: Duration = Duration::from_millis(100);
/// And before a reader is tried again after the writers, whose late flush must not fall on it.
const LONG_SETTLE: Duration = Duration::from_millis(500);
const MAX_RESTARTS: usize = 20;
const MAX_ADDED_TOOLS: usize = 50;
const MAX_KEPT_BYTES: usize = 256 << 20;
/// What the model reads of a tool. A change to any of them after a call is a rug pull.
const WATCHED: [&str; 5] = ["title", "description", "inputSchema", "outputSchema", "annotations"];

struct Session<'s> {
    allowed_tools: &'s AllowedTools,
    environment: &'s ProbeEnvironment<'s>,
    attempts: Attempts<'s>,
    /// The probes on an attempt that is not the first. They replace the queued ones if it succeeds.
    on_success: Option<Vec<Step>>,
    /// The tools that are still to be tried once more, when the first round is over.
    second_round: Option<VecDeque<String>>,
    record: Record,
    queue: VecDeque<Step>,
    /// For each name, every definition seen, as the digests of its watched members.
    known: BTreeMap<String, Vec<[Option<Digest>; 5]>>,
    max_tools: usize,
    kept_bytes: usize,
}

pub fn exercise(
    transport: &mut dyn Transport,
    listing: &Listing,
    allowed_tools: &AllowedTools,
    environment: &ProbeEnvironment,
    progress: &mut dyn FnMut(&str),
) -> Result<Record, Error> {
    let mut tools: Vec<Node> = listing.items(List::Tools).collect();
    tools.sort_by_cached_key(|tool| plan::rank(*tool));
    let has_resources = List::declared_in(listing.handshake())?.contains(&List::Resources);
    let pack = plan::default_pack(|name| tools.iter().any(|tool| name_of(*tool) == name), has_resources);
    let mut session = Session {
        allowed_tools,
        environment,
        attempts: Attempts::new(environment),
        on_success: None,
        second_round: None,
        record: Record::default(),
        queue: pack.into(),
        known: BTreeMap::new(),
        max_tools: tools.len() + MAX_ADDED_TOOLS,
        kept_bytes: 0,
    };
    tools.into_iter().for_each(|tool| session.learn(tool));

    for restarts in 0..=MAX_RESTARTS {
        transport.renew_budget();
        match Client::open(transport, Some(listing.revision)) {
            Ok(client) => session.converse(client, progress),
            Err(error) if restarts == 0 => return Err(error),
            Err(error) => session.interrupt(format!("the server did not come back ({error})")),
        }
        if session.queue.is_empty() {
            return Ok(session.record);
        }
    }
    session.interrupt(format!("the server had to be restarted {MAX_RESTARTS} times"));
    Ok(session.record)
}

impl Session<'_> {
    /// Until the probes are done, or the server has to be started again.
    fn converse(&mut self, mut client: Client, progress: &mut dyn FnMut(&str)) {
        // A new process may differ from the one that was catalogued, and that is no change after a call.
        self.list_again(&mut client, !self.record.exchanges.is_empty()).ok();
        self.settle();
        // Windows abut within a conversation. What a server does while it starts again is no tool's doing.
        let mut start = Moment::now();
        while let Some(step) = self.queue.pop_front() {
            progress(&format!(
                "probe {} of {}",
                self.record.exchanges.len() + 1,
                self.record.exchanges.len() + 1 + self.queue.len()
            ));
            let exchange = self.send(&mut client, step);
            let is_down = matches!(exchange.outcome, Outcome::Crashed(_) | Outcome::Hung | Outcome::Flooded(_));
            if is_down && exchange.tool.is_some() {
                // A tool that is slow on ordinary input still has to turn away input of the wrong type.
                let may_be_slow = exchange.outcome == Outcome::Hung && exchange.purpose == Purpose::Ordinary;
                let mut spared = usize::from(may_be_slow);
                self.queue.retain(|step| {
                    step.tool != exchange.tool
                        || (step.purpose == Purpose::Malformed && std::mem::take(&mut spared) > 0)
                });
            }
            let (called, bytes) = (exchange.tool.clone(), exchange.text.len());
            self.follow_up(&exchange);
            self.record.exchanges.push(exchange);
            if self.queue.is_empty() && self.begin_late_attempt() && self.environment.is_isolated {
                thread::sleep(LONG_SETTLE);
            } else if self.queue.front().is_none_or(|next| next.tool != called) {
                self.settle();
            }
            let end = Moment::now();
            if let Some(tool) = self.record.tools.iter_mut().find(|tool| Some(&tool.name) == called.as_ref()) {
                tool.windows.push(start..end);
            }
            start = end;
            self.keep(bytes);
            if is_down {
                return;
            }
        }
    }

    fn follow_up(&mut self, exchange: &Exchange) {
        let Some(tool) = exchange.tool.as_deref().filter(|_| exchange.purpose == Purpose::Ordinary) else { return };
        match (&exchange.outcome, self.on_success.take()) {
            (Outcome::Succeeded, Some(probes)) => {
                self.queue.retain(|step| step.tool != exchange.tool);
                probes.into_iter().rev().for_each(|step| self.queue.push_front(step));
            }
            (Outcome::Rejected, _) => self.attempts.next(tool).into_iter().for_each(|steps| self.attempt(steps)),
            _ => {}
        }
    }

    fn attempt(&mut self, mut steps: Vec<Step>) {
        self.on_success = Some(steps.split_off(1));
        steps.into_iter().for_each(|ordinary| self.queue.push_front(ordinary));
    }

    /// Queues a tool that was turned down before another one succeeded. False if none is left.
    fn begin_late_attempt(&mut self) -> bool {
        let record = &self.record;
        let waiting = self.second_round.get_or_insert_with(|| {
            let is_success = |call: &Exchange| call.purpose == Purpose::Ordinary && call.outcome == Outcome::Succeeded;
            let before_last = &record.exchanges[..record.exchanges.iter().rposition(is_success).unwrap_or(0)];
            let is_waiting = |name: &&String| {
                record
                    .calls(name)
                    .all(|call| !is_success(call) && matches!(call.outcome, Outcome::Succeeded | Outcome::Rejected))
                    && before_last.iter().any(|call| call.tool.as_ref() == Some(name))
            };
            record.tools.iter().map(|tool| &tool.name).filter(is_waiting).cloned().collect()
        });
        let steps = std::iter::from_fn(|| waiting.pop_front()).find_map(|name| self.attempts.start_over(&name));
        steps.filter(|_| self.record.interruption.is_none()).map(|steps| self.attempt(steps)).is_some()
    }

    fn send(&mut self, client: &mut Client, mut step: Step) -> Exchange {
        let sent = step.params.get("arguments").unwrap_or(&step.params).to_string();
        let is_large = matches!(step.purpose, Purpose::Oversized | Purpose::Pack("oversized-call"))
            && payloads::inflate(&mut step.params["arguments"]);
        client.renew_budget();
        let reply = client.request(step.method, step.params);
        let (text, received_bytes) = reply
            .as_ref()
            .map_or((String::new(), 0), |reply| (flattened(reply.message()), reply.message().span().len()));
        if let Some(reply) = reply
            .as_ref()
            .ok()
            .filter(|reply| step.purpose == Purpose::Ordinary && outcome_of(reply) == Outcome::Succeeded)
        {
            self.attempts.learned.read(&value_of(reply.message())["result"]);
        }
        let mut outcome = match reply {
            Ok(reply) => outcome_of(&reply),
            Err(Fault::TimedOut(_)) => Outcome::Hung,
            Err(fault @ Fault::OverLimit(_)) => Outcome::Flooded(fault.to_string()),
            Err(fault @ Fault::Status { code: 401 | 403 | 407 | 429, .. }) => Outcome::Unanswered(fault.to_string()),
            Err(Fault::Status { .. } | Fault::Rpc { .. } | Fault::SessionEnded) => Outcome::Rejected,
            // A web server may turn a large body away by closing the connection.
            Err(_) if is_large => Outcome::Rejected,
            Err(fault) => Outcome::Unanswered(fault.to_string()),
        };
        if !matches!(outcome, Outcome::Hung | Outcome::Flooded(_)) {
            outcome = self.list_again(client, true).err().unwrap_or(outcome);
        }
        let sent_bytes = sent.len() + if is_large { OVERSIZED_BYTES } else { 0 };
        Exchange {
            purpose: step.purpose,
            tool: step.tool,
            input: step.input,
            sent,
            sent_bytes,
            text,
            received_bytes,
            outcome,
        }
    }

    /// This is also the test that the server still lives; the error says how it does not.
    fn list_again(&mut self, client: &mut Client, is_after_call: bool) -> Result<(), Outcome> {
        client.renew_budget();
        match read_list(client, List::Tools, &mut |_| {}).map_err(|error| error.fault) {
            Ok(pages) => List::Tools.items(&pages).for_each(|tool| self.compare(tool, is_after_call)),
            Err(Fault::TimedOut(_)) => return Err(Outcome::Hung),
            Err(fault @ Fault::OverLimit(_)) => return Err(Outcome::Flooded(fault.to_string())),
            Err(
                fault @ (Fault::Other(_)
                | Fault::NotStarted(_)
                | Fault::Ended(_)
                | Fault::StreamEnded
                | Fault::SessionEnded
                | Fault::Status { code: 404 | 500.., .. }),
            ) => {
                return Err(Outcome::Crashed(fault.to_string()));
            }
            Err(_) if self.known.is_empty() => {}
            Err(fault) => self.record.interruption = Some(format!("the tools could not be listed again ({fault})")),
        }
        Ok(())
    }

    fn compare(&mut self, tool: Node, is_after_call: bool) {
        let (name, digests) = (name_of(tool), watched(tool));
        let before = self.known.get(name);
        if before.is_some_and(|before| before.contains(&digests)) {
            return;
        }
        if self.known.len() >= self.max_tools && before.is_none() {
            self.record.interruption = Some(format!("the server added over {MAX_ADDED_TOOLS} tools"));
            return;
        }
        let changed = before.and_then(|before| before.last()).filter(|_| is_after_call).map(|before| {
            let differing = WATCHED.iter().zip(before.iter().zip(digests)).filter(|(_, (old, new))| **old != *new);
            listed(differing.map(|(key, _)| format!("`{key}`")), "and")
        });
        let text = flattened(tool);
        self.keep(text.len());
        self.record.redefinitions.push(Redefinition { tool: name.into(), text, changed });
        self.learn(tool);
    }

    fn learn(&mut self, tool: Node) {
        let name = name_of(tool);
        if !self.known.contains_key(name) {
            let is_allowed = self.allowed_tools.covers(name);
            if is_allowed && self.kept_bytes <= MAX_KEPT_BYTES {
                self.queue.extend(self.attempts.first(tool));
            }
            self.record.tools.push(Tool {
                name: name.into(),
                description: tool.get("description").map_or("", Node::text).into(),
                claims_read_only: plan::claims_read_only(tool),
                is_allowed,
                given: self
                    .environment
                    .inputs
                    .of(name)
                    .map(|given| given.to_string().to_lowercase())
                    .unwrap_or_default(),
                windows: Vec::new(),
            });
        }
        self.known.entry(name.into()).or_default().push(watched(tool));
    }

    fn keep(&mut self, bytes: usize) {
        self.kept_bytes += bytes;
        if self.kept_bytes > MAX_KEPT_BYTES {
            self.interrupt(format!("the replies are over the limit of {} MiB", MAX_KEPT_BYTES >> 20));
        }
    }

    fn interrupt(&mut self, reason: String) {
        self.record.interruption = Some(reason);
        self.queue.clear();
    }

    fn settle(&self) {
        if self.environment.is_isolated {
            thread::sleep(SETTLE);
        }
    }
}

fn watched(tool: Node) -> [Option<Digest>; 5] {
    // Clients differ on which copy of a repeated key they read.
    WATCHED.map(|key| tool.all(&[key]).map(content_digest).reduce(|one, other| Digest::of([one, other])))
}

fn outcome_of(reply: &Response) -> Outcome {
    match CallOutcome::of(reply) {
        CallOutcome::Succeeded => Outcome::Succeeded,
        CallOutcome::Error => Outcome::Rejected,
        CallOutcome::Unanswered => {
            Outcome::Unanswered("the server asked for input, which toolvet does not give".into())
        }
    }
}
