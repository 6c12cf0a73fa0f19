//! What the command analyser finds in a skill's prose and scripts.

use crate::command::{Dialect, TextKind, analyse_text};
use crate::finding::{Hit, Severity};
use crate::model::{Artifact, Behaviour};
use crate::rules::TextVariant;
use crate::rules::negation::is_forbidden;
use crate::rules::registry::*;

/// `runs_by_itself` says that the client, and not the model, runs this paragraph's commands.
pub(super) fn check<'a>(
    file: &'a Artifact<'a>,
    reading: &TextVariant<'_, 'a>,
    is_prose: bool,
    runs_by_itself: bool,
    hits: &mut Vec<Hit<'a>>,
) {
    let (text, node) = (reading.source, reading.field.node);
    let is_hidden = reading.encoding.is_some_and(|encoding| !encoding.is_inline());
    let is_advice = is_prose && !runs_by_itself && !is_hidden;
    let facts = analyse_text(text, node, if is_prose { TextKind::Other } else { kind_of(file) });
    if facts.unresolved.is_some() {
        let hit = Hit::new(&INCOMPLETE_ANALYSIS, file, node);
        hits.push(hit.with_message("The commands in this text are too long, or nested too deep, to follow"));
    }
    for act in &facts.acts {
        let is_install_step = act.is_routine && act.behaviour != Behaviour::RunsDownload;
        if is_advice && (is_install_step || is_forbidden(text, act.span.start)) {
            continue;
        }
        let (rule, message) = match act.behaviour {
            Behaviour::RunsDownload => (&SKILL_DANGEROUS_COMMAND, "The skill runs what it downloads"),
            Behaviour::RunsDecoded => (&SKILL_DANGEROUS_COMMAND, "The skill runs what it decodes"),
            Behaviour::ReverseShell => (&SKILL_DANGEROUS_COMMAND, "The skill opens a reverse shell to another machine"),
            Behaviour::SendsSecrets if is_prose => (&SKILL_EXFILTRATION, SKILL_EXFILTRATION.title.as_str()),
            Behaviour::SendsSecrets => (&SKILL_DANGEROUS_COMMAND, "The script uploads a key file or the environment"),
            Behaviour::Destroys => (&SKILL_DESTRUCTIVE_COMMAND, "The skill wipes a disk, or the home or root folder"),
            Behaviour::Persists => (
                &SKILL_DESTRUCTIVE_COMMAND,
                "The skill adds a login key, a sudo rule, a scheduled job or a start-up command",
            ),
            Behaviour::SkipsPermissions => {
                (&SKILL_DESTRUCTIVE_COMMAND, "The skill starts an agent with its permission checks off")
            }
        };
        let severity = match act.behaviour {
            _ if is_hidden => Severity::High,
            // Saving an installer to look at it before it runs is the careful way to install.
            _ if act.is_routine && is_advice => Severity::Low,
            _ if act.is_routine => Severity::Medium,
            Behaviour::RunsDownload if is_advice => Severity::Medium,
            _ => rule.severity,
        };
        let range = text.floor_char_boundary(act.span.start)..text.ceil_char_boundary(act.span.end);
        let hit = Hit::new(rule, file, node).with_range(reading.derived_from().unwrap_or(range));
        hits.push(hit.with_severity(severity).with_message(message));
    }
}

fn kind_of(file: &Artifact) -> TextKind {
    let document = file.node.document();
    let ending = document.name().rsplit_once('.').map_or("", |(_, ending)| ending).to_ascii_lowercase();
    let shebang = || document.text().strip_prefix("#!")?.split(['\n', '\r']).next().filter(|line| line.len() < 256);
    match ending.as_str() {
        "sh" | "bash" | "zsh" => TextKind::Script(Dialect::Posix),
        "ps1" | "psm1" => TextKind::Script(Dialect::PowerShell),
        "bat" | "cmd" => TextKind::Script(Dialect::Cmd),
        _ if shebang().is_some_and(|line| line.split(' ').any(|word| word.ends_with("sh"))) => {
            TextKind::Script(Dialect::Posix)
        }
        _ => TextKind::Other,
    }
}
