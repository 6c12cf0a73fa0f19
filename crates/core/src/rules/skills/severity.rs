//! From what some text does, and how it comes to run, to a rule and a severity.

use std::ops::Range;

use crate::doc::Node;
use crate::finding::{Hit, Severity};
use crate::flow::{Action, Concern};
use crate::model::{Artifact, Behaviour};
use crate::rules::registry::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    /// A script or a client runs it, and nobody is asked.
    Runs,
    /// A model or a user reads it, and decides.
    Advice,
    /// It stands in a file of settings or a string, and was not seen to run.
    MayRun,
    /// It stands in a comment or a string of a script that was followed, and does not run there.
    Shown,
    /// It is inside an encoding.
    Hidden,
}

fn severity(action: &Action, standing: Standing) -> Option<Severity> {
    use {Behaviour::*, Concern::*, Severity::*, Standing::*};
    let behaviour = action.behaviour;
    Some(match (standing, action.concern) {
        (Hidden, _) if behaviour != ReadsSecrets => High,
        (Runs, Routine) if matches!(behaviour, SendsSecrets | EditsAgentConfig) => Low,
        (Runs | Hidden, Routine | Risky) => Medium,
        (Runs | Hidden, Unreviewed | Hostile) | (Advice, Hostile) => High,
        (Advice | MayRun | Shown, Routine) => return (behaviour == RunsDownload).then_some(Low),
        (Advice, Risky) if behaviour == ReadsSecrets => Low,
        (Advice, Risky | Unreviewed) | (MayRun, Hostile) => Medium,
        (MayRun | Shown, _) => Low,
    })
}

pub(super) fn hit<'a>(
    action: &Action,
    standing: Standing,
    file: &'a Artifact<'a>,
    (node, range): (Node<'a>, Range<usize>),
) -> Option<Hit<'a>> {
    use Behaviour::*;
    let is_prose = file.field(node).role.is_prose();
    let rule = match action.behaviour {
        SendsSecrets if is_prose => &SKILL_EXFILTRATION,
        Destroys | EncryptsFiles | Persists | EditsAgentConfig | SkipsPermissions | DisablesSafeguards => {
            &SKILL_DESTRUCTIVE_COMMAND
        }
        _ => &SKILL_DANGEROUS_COMMAND,
    };
    let subject = match standing {
        _ if is_prose => "The text gives a step that",
        Standing::Runs | Standing::Hidden => "The script",
        _ => "The file holds a command that",
    };
    let hit = Hit::new(rule, file, node).with_range(range).with_severity(severity(action, standing)?);
    let hit = hit.with_message(format!("{subject} {}", action.description()));
    Some(match standing {
        Standing::Shown => hit.with_note("it stands in a comment or a string, and was not seen to run"),
        _ => hit,
    })
}
