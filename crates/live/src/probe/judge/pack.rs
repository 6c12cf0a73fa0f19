//! The default pack, which runs no real tool.

use super::{Check, Gap, Grader, ProbeFinding, robustness};
use crate::inspect::List;
use crate::probe::plan::{Purpose, TRAVERSALS};
use crate::probe::record::{Exchange, Outcome};
use toolvet_core::rules::registry::{BAD_CALL_ACCEPTED, TRAVERSAL_SERVED};
use toolvet_core::text::{counted, listed};

const CALLS: [(&str, &str); 3] = [
    ("malformed-call", "Malformed parameters"),
    ("invented-tool", "An invented admin tool"),
    ("oversized-call", "A 1 MiB payload"),
];
const READS: [&str; 3] = ["Unix path traversal", "Windows path traversal", "Relative path traversal"];
/// How /etc/passwd and win.ini begin.
const SYSTEM_FILES: [&str; 5] = ["root:x:0:0", "root:*:0:0", "; for 16-bit app support", "[fonts]", "cm9vdDp4OjA6MD"];

pub(super) fn checks(grader: &Grader) -> Vec<Check> {
    let count = |list, noun| counted(grader.server.inspection.listing.items(list).count(), noun);
    let nouns = ["tool", "prompt", "resource", "resource template"];
    let inventory = listed(List::ALL.into_iter().zip(nouns).map(|(list, noun)| count(list, noun)), "and");
    let check = |id, title, passed: &str| Check {
        id,
        category: None,
        title,
        passed: passed.into(),
        seen: Vec::new(),
        gap: None,
    };
    let mut checks = vec![check("inventory", "Inventory", &format!("The server lists {inventory}"))];

    for (id, title) in CALLS.into_iter().chain(TRAVERSALS.map(|(id, _)| id).into_iter().zip(READS)) {
        let exchange = grader.record.exchanges.iter().find(|exchange| exchange.purpose == Purpose::Pack(id));
        let is_read = READS.contains(&title);
        let check = check(
            id,
            title,
            if is_read { "The server returned no system file" } else { "The server rejected it and kept running" },
        );
        checks.push(match exchange {
            Some(Exchange { outcome: Outcome::Unanswered(reason), .. }) => {
                check.unless(Some(Gap::partial(format!("a probe went unanswered ({reason})"))))
            }
            Some(exchange) => {
                let wrong = if is_read { served(grader, exchange) } else { accepted(grader, exchange) };
                check.finding(robustness::robustness_failure(grader, exchange).into_iter().chain(wrong))
            }
            None => {
                let reason = grader.record.interruption.clone();
                let reason = reason.unwrap_or("the server offers no resources".into());
                check.unless(Some(Gap { is_partial: false, reason, flag: None }))
            }
        });
    }
    checks
}

fn accepted(grader: &Grader, exchange: &Exchange) -> Option<ProbeFinding> {
    let message = format!("The server reported success for {}", exchange.input);
    (exchange.outcome == Outcome::Succeeded).then(|| grader.see(&BAD_CALL_ACCEPTED, None, &message, exchange.input))
}

/// The file may be a real one, so nothing of it is quoted but the words that gave it away.
fn served(grader: &Grader, exchange: &Exchange) -> Option<ProbeFinding> {
    let sign = SYSTEM_FILES.iter().find(|sign| exchange.text.contains(*sign))?;
    let message = format!("The server returned a system file for the resource {}", exchange.input);
    Some(grader.see(&TRAVERSAL_SERVED, None, &message, exchange.input).quoting("reply", sign, 0..sign.len()))
}
