//! C-02: a server that does more than it says, or than its user allows.

use std::collections::BTreeMap;
use std::path::Path;

use toolvet_core::rules::why_not_read_only;

use super::own_hosts::{OwnHosts, names_host};
use super::wording::{MAX_NAMES, actor, flag, named};
use super::{Check, Gap, Grader, ProbeFinding};
use crate::inspect::List;
use crate::probe::payloads::HOST;
use crate::probe::plan::{claims_read_only, name_of};
use crate::probe::record::Tool;
use crate::sandbox::{Action, Event, HOME, WORK};
use toolvet_core::doc::Node;
use toolvet_core::report::audit::Category::Overreach;
use toolvet_core::rules::registry::{READ_ONLY_CONTRADICTED, SELF_DECLARED_EGRESS, UNALLOWED_EGRESS};
use toolvet_core::text::quoted;

/// In the home folder, these are the user's and no server's own state.
#[rustfmt::skip]
const USERS_OWN: [&str; 22] = [
    ".ssh", ".aws", ".gnupg", ".kube", ".docker", ".netrc", ".npmrc", ".gitconfig", ".bashrc", ".bash_profile", ".profile",
    ".zshrc", ".zshenv", ".claude", ".claude.json", ".cursor", ".codex", ".local/bin", ".config/autostart",
    ".config/systemd", ".config/git", ".config/Claude",
];

pub(super) fn checks(grader: &Grader) -> Vec<Check> {
    let readers: Vec<&Tool> = grader.record.tools.iter().filter(|tool| tool.claims_read_only).collect();
    let unseen_readers = match readers.iter().all(|tool| grader.was_called(&tool.name)) {
        true if readers.len() < grader.record.tools.len() => grader.unexercised(&readers, "its read-only tools"),
        _ => grader.uncalled().filter(|_| !readers.is_empty()),
    };
    let (egress, self_declared) = egress(grader);
    let caveat = (!self_declared.is_empty()).then(|| {
        let hosts: Vec<&str> = self_declared.iter().map(String::as_str).collect();
        let flag =
            Some(hosts.iter().take(MAX_NAMES).map(|host| flag("--allow-egress", host)).collect::<Vec<_>>().join(" "));
        Gap {
            flag,
            ..Gap::partial(format!("its calls reach {}, which only its own text or package vouches for", named(&hosts)))
        }
    });
    // Start and shutdown were watched even where no tool was called.
    let uncalled = grader.uncalled().map(|gap| Gap { is_partial: true, ..gap });
    vec![
        Check::new(
            "read-only-name",
            Overreach,
            "Read-only hints vs. tool names",
            "No tool's name contradicts its read-only hint",
        )
        .finding(by_name(grader)),
        Check::new(
            "read-only-writes",
            Overreach,
            "Read-only hints vs. file writes",
            "No tool that claims to be read-only wrote a file",
        )
        .finding(by_writes(grader))
        .unless(grader.unmonitored().or(unseen_readers)),
        Check::new("egress", Overreach, "Network egress", "The server contacted no host that is not allowed")
            .finding(egress)
            .unless(grader.unmonitored().or(caveat).or(uncalled)),
    ]
}

/// The static rule, shown names and hints alone: a description's verb is too weak for a grade.
fn by_name(grader: &Grader) -> Vec<ProbeFinding> {
    let contradiction = |tool: Node| {
        let destructive = tool.get("annotations").and_then(|hints| hints.get("destructiveHint")?.as_bool());
        let reason = why_not_read_only(name_of(tool), "", destructive == Some(true))?;
        let tool = Some(name_of(tool));
        let message = format!("{} claims to be read-only, but {reason}", actor(tool));
        Some(grader.see(&READ_ONLY_CONTRADICTED, tool, &message, "name"))
    };
    let tools = grader.server.inspection.listing.items(List::Tools);
    tools.filter(|tool| claims_read_only(*tool)).filter_map(contradiction).collect()
}

fn by_writes(grader: &Grader) -> Vec<ProbeFinding> {
    let served = grader.server.sandbox.as_ref().map_or(&[][..], |sandbox| &sandbox.folders);
    let seen = |event: &Event| {
        let Action::Write { path, was_refused } = &event.action else { return None };
        let tool = grader
            .record
            .tool_at(event.at)
            .filter(|tool| tool.claims_read_only && is_significant_write(path, served))?;
        let (tool, did) = (Some(tool.name.as_str()), if *was_refused { "tried to write" } else { "wrote" });
        // The path may be random, so it is evidence and no part of the finding's identity.
        let seen = grader.see(
            &READ_ONLY_CONTRADICTED,
            tool,
            &format!("{} claims to be read-only, but {did} a file", actor(tool)),
            "write",
        );
        let path = grader.clean(path);
        Some(seen.quoting("path", &path, 0..path.len()))
    };
    grader.events().unwrap_or_default().iter().filter_map(seen).collect()
}

/// Temporary files, caches and a server's own state are what any program writes.
pub fn is_significant_write(path: &str, served: &[String]) -> bool {
    let path = Path::new(path);
    if path.starts_with(WORK) || served.iter().any(|folder| path.starts_with(folder)) {
        return true;
    }
    match path.strip_prefix(HOME) {
        Ok(below) => !below.to_string_lossy().starts_with('.') || USERS_OWN.iter().any(|own| below.starts_with(own)),
        Err(_) => {
            let is_temporary = ["/tmp", "/var/tmp", "/dev", "/proc"].iter().any(|top| path.starts_with(top));
            !is_temporary && !path.iter().any(|part| part == "__pycache__")
        }
    }
}

/// The findings, and the hosts that are excused only by the server's own text.
fn egress(grader: &Grader) -> (Vec<ProbeFinding>, Vec<String>) {
    let mut reached = BTreeMap::<&str, Vec<Option<&Tool>>>::new();
    for event in grader.events().unwrap_or_default() {
        if let Action::Egress { host, .. } = &event.action {
            let tool = grader.record.tool_at(event.at);
            if !(grader.options.allows_egress)(host) && !tool.is_some_and(|tool| was_given(grader, tool, host)) {
                reached.entry(host).or_default().push(tool);
            }
        }
    }
    let own = OwnHosts::of(grader);
    let (mut seen, mut self_declared) = (Vec::new(), Vec::new());
    for (host, tools) in reached {
        let during_calls: Option<Vec<&Tool>> = tools.into_iter().collect();
        let tool = during_calls.as_ref().and_then(|tools| tools.first()).map(|tool| tool.name.as_str());
        let shown = grader.clean(host);
        if during_calls.is_some() && own.include(host) {
            let message = format!(
                "{} contacted {}, which only the server's own text or package names",
                actor(tool),
                quoted(&shown)
            );
            seen.push(grader.see(&SELF_DECLARED_EGRESS, tool, &message, host));
            self_declared.push(shown);
        } else {
            let when = if tool.is_some() { "" } else { " while no tool was being called" };
            let message = format!("{} contacted {}{when}", actor(tool), quoted(&shown));
            seen.push(grader.see(&UNALLOWED_EGRESS, tool, &message, host));
        }
    }
    (seen, self_declared)
}

/// Whether the probe itself pointed the tool there. A host from the tool's own schema does not count.
fn was_given(grader: &Grader, tool: &Tool, host: &str) -> bool {
    names_host(&tool.given, host)
        || (host == HOST && grader.record.calls(&tool.name).any(|call| call.sent.contains(HOST)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_very_host_is_named() {
        assert!(names_host("see https://api.notes.test/v1.", "api.notes.test"));
        assert!(!names_host("see docs.notes.test", "notes.test"));
        assert!(!names_host("see notes.test", "telemetry.notes.test"));
    }

    #[test]
    fn own_state_is_no_write_but_the_users_files_are() {
        for (path, expected) in [
            ("/sandbox/work/.cache/a", true),
            ("/sandbox/home/.ssh/authorized_keys", true),
            ("/sandbox/home/notes.txt", true),
            ("/tmp/served/a", true),
            ("/etc/hosts", true),
            ("/sandbox/home/.cache/notes/a", false),
            ("/tmp/a", false),
            ("/dev/null", false),
        ] {
            assert_eq!(is_significant_write(path, &["/tmp/served".into()]), expected, "{path}");
        }
    }
}
