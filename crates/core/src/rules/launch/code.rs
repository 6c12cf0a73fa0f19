//! What a launch line does beside starting the server, and what cannot be told of it.

use crate::finding::{Hit, Severity};
use crate::flow::Concern;
use crate::model::{Act, Artifact, Behaviour, Digest, DoubtKind, Launch, Word};
use crate::rules::registry::*;

pub(super) fn check<'a>(server: &'a Artifact<'a>, launch: &Launch<'a>, hits: &mut Vec<Hit<'a>>) {
    for variable in launch.variables.iter().filter(|variable| variable.preloads_code()) {
        hits.push(
            Hit::on_word(&PRELOADED_CODE, server, &variable.value)
                .with_message(format!("`{}` loads extra code into the server", variable.name)),
        );
    }
    for code in &launch.inline_code {
        let rule = if code.runs_unseen_code { &DOWNLOADED_CODE } else { &INLINE_CODE };
        hits.push(Hit::on_word(rule, server, &code.word));
    }
    let on_line = |rule, word: &Word<'a>| Hit::on_word(rule, server, word).with_digest(whole_line(launch, word));
    let unseen = launch.acts.iter().find(|act| act.runs_unseen_code() && !act.is_in_code);
    hits.extend(unseen.map(|act| on_line(&DOWNLOADED_CODE, &act.word)));
    for (behaviour, rule) in [
        (Behaviour::ReverseShell, &REVERSE_SHELL),
        (Behaviour::SendsSecrets, &LAUNCH_EXFILTRATION),
        (Behaviour::Persists, &LAUNCH_PERSISTENCE),
        (Behaviour::Destroys, &DESTRUCTIVE_LAUNCH),
    ] {
        let act = launch.acts.iter().filter(|act| act.behaviour == behaviour).min_by_key(|act| act.is_guess);
        // A server that runs commands is often given a list of those to refuse.
        let severity = |act: &Act| match act.behaviour {
            Behaviour::Destroys if act.is_guess => Severity::Medium,
            _ => rule.severity,
        };
        hits.extend(act.map(|act| on_line(rule, &act.word).with_severity(severity(act))));
    }
    for (behaviours, rule) in [
        ([Behaviour::EditsAgentConfig, Behaviour::DisablesSafeguards], &LAUNCH_PERSISTENCE),
        ([Behaviour::EncryptsFiles, Behaviour::Mines], &DESTRUCTIVE_LAUNCH),
    ] {
        let acts = launch.acts.iter().filter(|act| behaviours.contains(&act.behaviour) && !act.is_guess);
        let worst = acts.filter(|act| act.concern > Concern::Routine).max_by_key(|act| act.concern);
        if let Some(act) = worst
            .filter(|_| !hits.iter().rev().take(8).any(|hit| hit.rule.is(rule) && hit.artifact.node == server.node))
        {
            let severity = if act.concern == Concern::Risky { Severity::Medium } else { rule.severity };
            let message = format!("The command {}", act.to_action().description());
            hits.push(on_line(rule, &act.word).with_severity(severity).with_message(message));
        }
    }
    hits.extend(launch.doubts.first().map(|doubt| on_line(&UNKNOWN_LAUNCH, &doubt.word).with_note(reason(doubt.kind))));
}

/// A suppression lapses when any word of the line changes, or the variable that holds its script.
fn whole_line(launch: &Launch, word: &Word) -> Digest {
    let variable = Some(word.node.text()).filter(|_| launch.line.iter().all(|own| own.node != word.node));
    Digest::of(launch.line.iter().map(|word| word.text.as_str()).chain(variable))
}

fn reason(kind: DoubtKind) -> &'static str {
    match kind {
        DoubtKind::UnknownOption => {
            "toolvet does not know this option, so it checked every word that could be the package"
        }
        DoubtKind::UnknownWrapper => {
            "this may be started by a program that toolvet does not know, and was checked as if it is"
        }
        DoubtKind::VariablePackage => "a variable decides which package is fetched",
        DoubtKind::VariableProgram => "a variable or a pattern decides which program runs",
        DoubtKind::VariableScript => "a variable or another program supplies the commands that are run",
        DoubtKind::Syntax => "the script could not be parsed in full, so it may have been misread",
        DoubtKind::Unread => "what runs is decided by a file, an archive or a registry that toolvet does not read",
    }
}
