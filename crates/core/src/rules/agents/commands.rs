//! The rules on launch commands, as they apply to a command that starts no server.

use crate::finding::{Hit, Rule, Severity};
use crate::model::{Effect, Setting, Trigger};
use crate::rules::launch;
use crate::rules::registry::*;

pub(super) fn check<'a>(setting: &'a Setting<'a>, hits: &mut Vec<Hit<'a>>) {
    let noun = setting.artifact.kind.noun();
    let adapt = |hit: Hit<'a>| {
        let deed = [
            (&DOWNLOADED_CODE, "runs code that it downloads or decodes"),
            (&REVERSE_SHELL, "opens a reverse shell to another machine"),
            (&LAUNCH_EXFILTRATION, "sends a credential away"),
            (&LAUNCH_PERSISTENCE, "adds a login key, a scheduled job or a start-up command"),
            (&DESTRUCTIVE_LAUNCH, "wipes a disk, or the home or root folder"),
        ];
        let hit = match deed.into_iter().find(|(rule, _)| hit.rule.is(rule) && hit.message.is_none()) {
            Some((_, deed)) => hit.with_message(format!("The {noun} {deed}")),
            None => hit,
        };
        let is_any = |rules: &[&Rule]| rules.iter().any(|rule| hit.rule.is(rule));
        let severity = match setting.effect {
            // These are shell commands by design, and the notice that they run says as much.
            _ if is_any(&[&INLINE_CODE, &UNKNOWN_LAUNCH, &BROAD_FOLDER, &PLAIN_HTTP_SERVER]) => None,
            Effect::Installs(_) if is_any(&[&UNPINNED_PACKAGE]) => None,
            Effect::Runs(trigger) if trigger != Trigger::Start && is_any(&[&UNPINNED_PACKAGE]) => Some(Severity::Low),
            // Preparing a machine means installing things, and the machine is thrown away.
            Effect::Runs(Trigger::Setup) if !is_any(&[&REVERSE_SHELL, &LAUNCH_EXFILTRATION, &LOOK_ALIKE_PACKAGE]) => {
                Some(hit.severity.min(Severity::Medium))
            }
            // A developer's own hook may well call a local service or a container in these ways.
            _ if is_any(&[&TLS_CHECKS_OFF, &PRELOADED_CODE, &PRIVILEGED_CONTAINER, &CONTAINER_SOCKET]) => {
                Some(Severity::Medium)
            }
            _ => Some(hit.severity),
        };
        Some(hit.with_severity(severity?))
    };
    for command in &setting.launches {
        hits.extend(launch::check_one(&setting.artifact, command).into_iter().filter_map(adapt));
        hits.extend(launch::unresolved(&setting.artifact, command));
    }
}
