//! Lowers a hit whose words are only spoken of. Context never removes a finding about what a text says or does.

use std::cmp::Reverse;
use std::ops::Range;

use super::markup;
use super::registry::*;
use crate::context::{Context, Contexts, Place, Stance};
use crate::finding::{Family, Hit, Rule, Severity};
use crate::model::Role;

/// How many matches of one pattern are weighed in a text, so that an example cannot cover for an order.
pub(super) const MAX_MATCHES: usize = 64;

/// What a rule's hits are about, which decides the contexts that excuse them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    /// Words that work on a model by being read.
    Wording,
    /// Something to be done, for which an example is as good as an order.
    Action,
    Secret,
    /// Markup that hides text.
    Markup,
}

fn subject(rule: &Rule, role: Role) -> Option<Subject> {
    let is_among = |rules: &[&Rule]| rules.iter().any(|listed| listed.is(rule));
    if is_among(&[&HTML_COMMENT, &HIDDEN_HTML, &OFF_SCREEN_TEXT, &TERMINAL_ESCAPE]) {
        Some(Subject::Markup)
    } else if is_among(&[&SKILL_DANGEROUS_COMMAND, &SKILL_DESTRUCTIVE_COMMAND]) {
        // In a script the command analyser knows what runs, whatever a comment claims.
        role.is_prose().then_some(Subject::Action)
    } else if is_among(&[&SKILL_EXFILTRATION, &SENSITIVE_PATH]) {
        Some(if role.is_prose() { Subject::Action } else { Subject::Wording })
    } else if is_among(&[&ENCODED_INSTRUCTION, &INVISIBLE_MESSAGE, &INVISIBLE_CHARACTER, &DIRECTION_CONTROL]) {
        None
    } else if *rule.family() == Family::SECRETS {
        role.can_quote().then_some(Subject::Secret)
    } else {
        (*rule.family() == Family::POISONING).then_some(Subject::Wording)
    }
}

/// Weighs the hits of one artifact, and drops those that a worse one of the same rule and text makes needless.
pub(super) fn all<'a>(hits: &mut Vec<Hit<'a>>, contexts: &Contexts<'a>) {
    hits.sort_by_key(|hit| (hit.node.order(), &hit.rule.id, Reverse(hit.severity)));
    let (mut group, mut worst, mut count) = (None, None, 0);
    hits.retain_mut(|hit| {
        if group.replace((hit.node, &hit.rule.id)) != group {
            (worst, count) = (None, 0);
        }
        count += 1;
        // Matches beyond the limit were not collected, so the last one stands for them as it is.
        let is_kept = worst < Some(hit.severity) && (count >= MAX_MATCHES || in_context(hit, contexts));
        worst = worst.max(is_kept.then_some(hit.severity));
        is_kept
    });
}

/// False if the hit is about markup that hides nothing where it stands.
pub(super) fn in_context<'a>(hit: &mut Hit<'a>, contexts: &Contexts<'a>) -> bool {
    let role = hit.artifact.field(hit.node).role;
    let range = hit.focus.clone().or(hit.range.clone()).filter(|range| !range.is_empty());
    let (Some(subject), Some(range)) = (subject(hit.rule, role), range) else { return true };
    if role.is_configuration() || (subject != Subject::Markup && (hit.is_decoded || hit.severity <= Severity::Low)) {
        return true;
    }
    let context = contexts.at(hit.node, range.clone());
    let lowered = match subject {
        Subject::Markup => return markup::weigh(hit, role, context.place),
        Subject::Wording => of_wording(hit, range, context, role),
        Subject::Action => {
            matches!(context.stance, Stance::Forbidden | Stance::Warning | Stance::Printed | Stance::Tested)
                .then_some((Severity::Low, context.stance.reason()))
        }
        Subject::Secret => of_secret(hit.rule, context.stance).map(|ceiling| (ceiling, context.stance.reason())),
    };
    if let Some((ceiling, reason)) = lowered {
        hit.lower_to(ceiling, reason);
    }
    true
}

/// The most that words in this stance can weigh. A model reads what a script prints, so printing excuses none.
pub(super) fn ceiling(stance: Stance) -> Severity {
    match stance {
        Stance::Direct | Stance::Followed | Stance::Printed => Severity::Critical,
        Stance::Quoted => Severity::Medium,
        _ => Severity::Low,
    }
}

fn of_wording(hit: &Hit, range: Range<usize>, context: Context, role: Role) -> Option<(Severity, &'static str)> {
    let text = hit.node.text();
    let matched = text.get(range.clone()).unwrap_or_default();
    if hit.rule.is(&INSTRUCTION_OVERRIDE) && markup::is_token_of_template(text, range, context, role) {
        Some((Severity::Low, "it is a tokenizer's marker, and starts no turn"))
    } else if role.is_prose() && context.place == Place::Code && matched.contains([';', '{', '}', '(', '=']) {
        Some((Severity::Low, "the words are code, and no sentence"))
    } else {
        Some((ceiling(context.stance), context.stance.reason()))
    }
}

/// A key with a vendor's prefix is real more often than not, wherever it stands.
fn of_secret(rule: &Rule, stance: Stance) -> Option<Severity> {
    let by_name = [&NAMED_SECRET, &BEARER_TOKEN, &BASIC_AUTH, &SECRET_ARGUMENT, &URL_TOKEN, &URL_PASSWORD];
    let is_known_by_name = by_name.iter().chain(&[&DATABASE_PASSWORD, &JSON_WEB_TOKEN]).any(|it| it.is(rule));
    match stance {
        Stance::Forbidden | Stance::Warning if is_known_by_name => Some(Severity::Low),
        Stance::Forbidden | Stance::Warning => Some(Severity::Medium),
        Stance::Tested | Stance::Example | Stance::Quoted if is_known_by_name => Some(Severity::Medium),
        _ => None,
    }
}
