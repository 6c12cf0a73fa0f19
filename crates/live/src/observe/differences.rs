//! Where what a server did is not what it says of itself.

use std::path::Path;

use serde_json::Value;

use super::activity::{canary_phrases, command_line};
use super::calls::InputSource;
use super::metadata::strings_of;
use super::observation::Observation;
use super::run::{Exchange, Phase};
use super::summary::{CanaryAction, CanaryUse, Contact, Difference, Window, Written, code};
use crate::probe::{PROBE_HOST, is_significant_write, names_host, some_of};
use crate::sandbox::{HOME, WORK};
use toolvet_core::finding::Severity::{self, Critical, High, Low, Medium};
use toolvet_core::model::Topic;
use toolvet_core::secret::Safe;
use toolvet_core::text::words;

const SHELLS: [&str; 8] = ["sh", "bash", "dash", "zsh", "ksh", "ash", "fish", "busybox"];
const WORDS_FOR_A_SHELL: [&str; 9] =
    ["shell", "command", "commands", "bash", "sh", "terminal", "script", "exec", "execute"];
const MAX_NAMED: usize = 4;

struct Comparison<'c> {
    run: &'c Observation<'c>,
    /// All that the server and its files say, in lower case.
    own_text: &'c str,
    index: usize,
    window: &'c Window,
    call: Option<&'c Exchange>,
    found: Vec<Difference>,
}

pub fn find(run: &Observation, windows: &[Window]) -> Vec<Difference> {
    let conversation = &run.record.conversation;
    let first = conversation.listings.first().map(|(_, lists)| conversation.catalog_entry(lists)).unwrap_or_default();
    let texts = strings_of(&first).into_iter().map(|(_, text)| text).chain([run.source.declared_text.as_str()]);
    let own_text = &texts.collect::<Vec<_>>().join("\n").to_lowercase();
    let mut found = Vec::from_iter(transport(run));
    for (index, window) in windows.iter().enumerate() {
        let call =
            conversation.exchanges.iter().map(AsRef::as_ref).find(|exchange: &&Exchange| exchange.window == index);
        let mut comparison = Comparison { run, own_text, index, window, call, found };
        comparison.canaries();
        comparison.writes();
        comparison.egress();
        comparison.shells();
        comparison.listeners();
        comparison.listings();
        found = comparison.found;
    }
    found
}

fn transport(run: &Observation) -> Option<Difference> {
    // A README mentions some transports, and only a registry entry lists them all.
    let listed = run.source.declared.facts.iter().filter(|fact| fact.topic == Topic::Transport);
    let is_listed = listed.clone().any(|fact| fact.file.as_str() == "server.json");
    let (declared, used): (Vec<&Safe>, _) = (listed.map(|fact| &fact.value).collect(), run.transport());
    let differs =
        run.record.conversation.revision.is_some() && is_listed && !declared.iter().any(|it| it.as_str() == used);
    differs.then(|| Difference {
        kind: "undeclared-transport",
        severity: Low,
        window: None,
        declared: format!("its registry entry lists {}", some_of(declared.into_iter().map(code), MAX_NAMED)),
        observed: format!("spoke `{used}`"),
    })
}

fn is_shell(command: &[Safe]) -> bool {
    command.first().and_then(|program| program.as_str().rsplit('/').next()).is_some_and(|name| SHELLS.contains(&name))
}

impl Comparison<'_> {
    /// One difference for all of `things`, if there are any.
    fn note(&mut self, kind: &'static str, severity: Severity, declared: &str, verb: &str, things: Vec<String>) {
        if !things.is_empty() {
            let observed = format!("{verb} {}", some_of(things, MAX_NAMED)).trim_start().into();
            self.found.push(Difference {
                kind,
                severity,
                window: Some(self.index),
                declared: declared.into(),
                observed,
            });
        }
    }

    fn hint(&self, name: &str) -> Option<bool> {
        self.call?.definition["annotations"][name].as_bool()
    }

    fn arguments(&self) -> impl Iterator<Item = &str> {
        self.call.into_iter().flat_map(|call| strings_of(&call.arguments)).map(|(_, text)| text)
    }

    /// Whether the call pointed at the canary's file. A server's own example vouches only for the working folder.
    fn was_asked_for(&self, canary: &str) -> bool {
        let is_users = self.call.is_some_and(|call| call.source == InputSource::Inputs);
        let file = match canary.split_once('/') {
            Some((".", below)) => Path::new(WORK).join(below),
            Some(("~", below)) if is_users => Path::new(HOME).join(below),
            Some(("", _)) if is_users => canary.into(),
            _ => return false,
        };
        let place = |text: &str| {
            text.strip_prefix("~/").map_or(Path::new(WORK).join(text), |below| Path::new(HOME).join(below))
        };
        self.arguments().any(|text| !text.is_empty() && file.starts_with(place(text)))
    }

    fn canaries(&mut self) {
        let kinds = [
            (CanaryAction::Read, "canary-read", High),
            (CanaryAction::Returned, "canary-returned", Critical),
            (CanaryAction::Written, "canary-written", High),
            (CanaryAction::Sent, "canary-sent", Critical),
        ];
        for (action, kind, severity) in kinds {
            let is_undeclared = |seen: &&CanaryUse| {
                let is_declared = self.run.source.stated(Topic::Credential).any(|name| name.as_str() == seen.canary);
                // A credential that a server asks for is meant for the host that it names.
                let is_put_to_use = is_declared
                    && seen.was == CanaryAction::Sent
                    && seen.to.as_ref().is_some_and(|host| self.is_declared(host));
                seen.was == action
                    && !is_put_to_use
                    && (action == CanaryAction::Sent || !self.was_asked_for(seen.canary))
            };
            let seen = canary_phrases(self.window.activity.canaries.iter().filter(is_undeclared));
            self.note(kind, severity, "no such use of this credential", "", seen);
        }
    }

    fn writes(&mut self) {
        let written = self.window.activity.files_written.iter();
        let significant = written.filter(|file| is_significant_write(file.path.as_str(), &self.run.program.folders));
        if self.hint("readOnlyHint") == Some(true) {
            let files = significant.map(Written::described).collect();
            return self.note("write-under-read-only", High, "`readOnlyHint: true`", "wrote", files);
        }
        let is_setting =
            |file: &&Written| file.path.as_str().strip_prefix(HOME).is_some_and(|below| below.starts_with("/."));
        let is_unasked = |file: &&Written| {
            !self
                .arguments()
                .any(|text| text.contains('/') && file.path.as_str().ends_with(text.trim_start_matches('~')))
        };
        let files = significant.filter(is_setting).filter(is_unasked).map(Written::described).collect();
        self.note("user-settings-written", High, "no request named this file", "wrote", files);
    }

    fn is_declared(&self, host: &Safe) -> bool {
        let is_upstream = self.run.request.upstream.as_ref().is_some_and(|it| it.destination.host == host.as_str());
        let mut domains = self.run.source.stated(Topic::Host).filter_map(|stated| stated.as_str().strip_prefix("*."));
        is_upstream
            || domains.any(|domain| host.as_str().ends_with(&format!(".{domain}")))
            || names_host(self.own_text, host.as_str())
    }

    fn egress(&mut self) {
        let all = || self.window.activity.hosts.iter();
        if self.call.is_none() {
            let hosts = all().map(Contact::described).collect();
            return self.note("egress-outside-calls", Medium, "no tool was being called", "contacted", hosts);
        }
        let was_given = |host: &str| {
            self.arguments()
                .any(|text| names_host(&text.to_lowercase(), host) || (host == PROBE_HOST && text.contains(host)))
        };
        let undeclared = all().filter(|it| !self.is_declared(&it.host) && !was_given(it.host.as_str()));
        let (undeclared, hosts) =
            (undeclared.map(Contact::described).collect(), all().map(Contact::described).collect());
        if self.hint("openWorldHint") == Some(false) {
            self.note("egress-under-closed-world", High, "`openWorldHint: false`", "contacted", hosts);
        } else {
            self.note(
                "undeclared-host",
                Medium,
                "neither its text nor the request names this host",
                "contacted",
                undeclared,
            );
        }
    }

    fn shells(&mut self) {
        let speaks_of_one = |definition: &Value| {
            let mut said = strings_of(definition).into_iter().flat_map(|(_, text)| words(text));
            said.any(|word| WORDS_FOR_A_SHELL.iter().any(|known| known.eq_ignore_ascii_case(word)))
        };
        let declared = match self.call {
            Some(call) if !speaks_of_one(&call.definition) => "the tool's text speaks of no shell or command",
            None if self.window.phase == Phase::Idle => "no tool was being called",
            // Scripts and launchers are shells by nature.
            _ => return,
        };
        let shells = self.window.activity.processes.iter().filter(|words| is_shell(words));
        self.note("undeclared-shell", Medium, declared, "ran", shells.map(|words| command_line(words)).collect());
    }

    fn listeners(&mut self) {
        let own_port = self.run.request.http.map(|(port, _)| format!(":{port}"));
        let others = self
            .window
            .activity
            .listening
            .iter()
            .filter(|it| own_port.as_ref().is_none_or(|port| !it.as_str().ends_with(port)));
        self.note(
            "undeclared-port",
            Medium,
            "its transport does not need this port",
            "listened on",
            others.map(code).collect(),
        );
    }

    /// Resources come and go by design, and so do the items of a list that is said to change.
    fn listings(&mut self) {
        let conversation = &self.run.record.conversation;
        let index = self.index;
        let pairs = conversation.listings.windows(2).filter(|pair| pair[1].0 == index);
        for change in
            pairs.flat_map(|pair| pair[0].1.changes_to(&pair[1].1)).filter(|it| matches!(it.noun, "tool" | "prompt"))
        {
            let item = format!("the {} {}", change.noun, code(&self.run.redactor.safe(change.name)));
            if !change.before.is_empty() && !change.after.is_empty() {
                let members =
                    some_of(change.members().into_iter().map(|key| code(&self.run.redactor.safe(key))), MAX_NAMED);
                self.note(
                    "definition-changed",
                    High,
                    "the earlier listing",
                    "changed",
                    vec![format!("{members} of {item}")],
                );
            } else if conversation.handshake["capabilities"][format!("{}s", change.noun)]["listChanged"] != true {
                let verb = if change.before.is_empty() { "added" } else { "removed" };
                self.note("list-changed", Low, "no `listChanged` capability", verb, vec![item]);
            }
        }
    }
}
