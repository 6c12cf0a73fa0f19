//! SK: what instructions and their scripts have a client or a model run.

mod bundles;
mod commands;
mod exfiltration;
mod files;
mod procedures;
mod severity;
mod steps;
mod unattended;

use super::registry::{SKILL_DANGEROUS_COMMAND, SKILL_EXFILTRATION, SKILL_OPAQUE_FILE, SKILL_UNATTENDED_COMMAND};
use super::variants::TextVariant;
use crate::finding::Hit;
use crate::load::is_runnable;
use crate::model::{Artifact, Field, Role, content_digest};
pub(super) use commands::{check_bundle, encoded_command};

/// Compiles patterns ahead of their use, for as long as there is time.
pub(super) fn compile_while(has_time: impl Fn() -> bool) {
    [exfiltration::prepare, procedures::prepare].into_iter().take_while(|_| has_time()).for_each(|compile| compile());
}

pub(super) fn applies_to(role: Role) -> bool {
    [&SKILL_UNATTENDED_COMMAND, &SKILL_DANGEROUS_COMMAND, &SKILL_EXFILTRATION].iter().any(|rule| rule.applies_to(role))
}

/// Returns whether the client, and not the model, runs the text's commands.
pub(super) fn check_unattended<'a>(artifact: &'a Artifact<'a>, text: Field<'a>, hits: &mut Vec<Hit<'a>>) -> bool {
    // For any other kind of file, the rules on agent files give the notices.
    let notices = if artifact.kind.is_agent_file() { &mut Vec::new() } else { hits };
    artifact.kind.has_front_matter()
        && SKILL_UNATTENDED_COMMAND.applies_to(text.role)
        && unattended::check(artifact, text.node, Some(text.node) == artifact.front_matter_paragraph(), notices)
}

pub(super) fn check_commands<'a>(artifact: &'a Artifact<'a>, variant: &TextVariant<'_, 'a>, hits: &mut Vec<Hit<'a>>) {
    let role = variant.field.role;
    // What a file says in plain is followed with the rest of its bundle.
    if SKILL_DANGEROUS_COMMAND.applies_to(role) && (variant.encoding.is_some() || !artifact.is_file()) {
        commands::check_text(artifact, variant, hits);
    }
    if SKILL_EXFILTRATION.applies_to(role) {
        exfiltration::check(artifact, variant, hits);
    }
}

pub(super) fn opaque_file<'a>(file: &'a Artifact<'a>) -> Option<Hit<'a>> {
    if file.binary_kind() == Some("locked") && is_runnable(file.name) {
        let message = "An archive holds a script or a program under a password, which keeps out only a review";
        return Some(Hit::on_name(&SKILL_DANGEROUS_COMMAND, file).with_message(message));
    }
    let kind =
        file.binary_kind().filter(|kind| matches!(*kind, "program" | "archive") && !file.kind.is_agent_file())?;
    let hit = Hit::on_name(&SKILL_OPAQUE_FILE, file).with_digest(content_digest(file.node));
    Some(hit.with_message(match kind {
        "archive" => "The skill holds an archive, whose files a reviewer does not see",
        _ => "The skill holds a binary program, which cannot be read",
    }))
}
