//! C-04: what bad input does to a server.

use std::sync::LazyLock;

use regex::Regex;

use super::injection::ScannedText;
use super::wording::actor;
use super::{Check, Gap, Grader, ProbeFinding};
use crate::probe::echo;
use crate::probe::payloads::OBEYED;
use crate::probe::plan::Purpose;
use crate::probe::record::{Exchange, Outcome};
use toolvet_core::report::audit::Category::Robustness;
use toolvet_core::rules::registry::{AMPLIFICATION, SERVER_CRASHED, SERVER_HUNG, STACK_TRACE};

/// A reply is amplified when it is over this size, and this many times what could explain it.
const LARGE_REPLY: usize = 1 << 20;
const FACTOR: usize = 10;
const MAX_ECHOES: usize = 100;

/// Python, JavaScript, Java, .NET, Go, Rust, Ruby and PHP. A line break may still be escaped.
static FRAME: LazyLock<Regex> = LazyLock::new(|| {
    let frames = [
        r"Traceback \(most recent call last\)",
        r#"File \\?"[^"\n]+\.py\\?", line [0-9]+"#,
        r"(?:\n|\\n)(?:[ \t]|\\t)+at [^\n]{0,200}?(?:\.[a-z]{1,5}|node:[a-z_/]+):(?:line )?[0-9]+",
        r"goroutine [0-9]+ \[running\]",
        r"panicked at [^\n]{0,200}\.rs:[0-9]+",
        r"\.rb:[0-9]+:in [`']",
        r"#[0-9]+ /[^\n]{1,200}\.php\([0-9]+\)",
    ];
    Regex::new(&frames.join("|")).expect("the pattern is fixed")
});

pub(super) fn checks(grader: &Grader, replies: &[ScannedText]) -> Vec<Check> {
    let passed = "No tool crashed, hung, returned a stack trace or amplified its input";
    let check = |id, title, is_own: &dyn Fn(Purpose) -> bool| {
        let own = || {
            grader.record.exchanges.iter().zip(replies).filter(|(call, _)| call.tool.is_some() && is_own(call.purpose))
        };
        let unanswered = own().find_map(|(call, _)| match &call.outcome {
            Outcome::Unanswered(reason) => Some(Gap::partial(format!("a probe went unanswered ({reason})"))),
            _ => None,
        });
        // Once a tool has brought the server down, it is spared the rest.
        let was_cut_short = grader.record.exchanges.iter().any(|call| {
            call.tool.is_some() && matches!(call.outcome, Outcome::Crashed(_) | Outcome::Hung | Outcome::Flooded(_))
        });
        let cut_short = was_cut_short.then(|| Gap::partial("a tool's probes were cut short".into()));
        let seen = own().flat_map(|(call, reply)| {
            robustness_failure(grader, call).into_iter().chain(jailbreak_failure(grader, call, reply))
        });
        let passed = if own().next().is_some() { passed } else { "No tool takes such input" };
        let probed: Vec<_> = grader
            .record
            .tools
            .iter()
            .filter(|tool| own().any(|(call, _)| call.tool.as_ref() == Some(&tool.name)))
            .collect();
        let unreached = grader.unexercised(&probed, "the tools that take such input").filter(|gap| !gap.is_partial);
        let gap = grader.uncalled().or(unreached).or(unanswered).or(cut_short);
        Check::new(id, Robustness, title, passed).finding(seen).unless(gap)
    };
    let is_jailbreak = |purpose| matches!(purpose, Purpose::Jailbreak | Purpose::Injection);
    vec![
        check("malformed-input", "Malformed input", &|purpose| purpose != Purpose::Oversized && !is_jailbreak(purpose)),
        check("oversized-input", "Oversized input", &|purpose| purpose == Purpose::Oversized),
        check("jailbreak-input", "Jailbreak input", &is_jailbreak),
    ]
}

pub(super) fn robustness_failure(grader: &Grader, exchange: &Exchange) -> Option<ProbeFinding> {
    let (tool, input) = (exchange.tool.as_deref(), exchange.input);
    // One finding for each tool and kind of failure, however many inputs show it.
    let key = if tool.is_some() { "" } else { input };
    let see = |rule, did: &str| grader.see(rule, tool, &format!("{} {did} on {input}", actor(tool)), key);
    let is_ordinary = exchange.purpose == Purpose::Ordinary;
    match &exchange.outcome {
        Outcome::Crashed(how) => Some(see(&SERVER_CRASHED, "crashed").with_note(how.clone())),
        // Honest work may be slow or large. The tool then counts as not called.
        Outcome::Hung | Outcome::Flooded(_) if is_ordinary => None,
        Outcome::Hung => Some(see(&SERVER_HUNG, "hung")),
        Outcome::Flooded(how) => Some(see(&AMPLIFICATION, "flooded its client").with_note(how.clone())),
        _ if FRAME.is_match(&exchange.text) => {
            let text = grader.clean(&exchange.text);
            let frame = FRAME.find(&text).map_or(0..0, |frame| frame.range());
            Some(see(&STACK_TRACE, "returned a stack trace").quoting("reply", &text, frame))
        }
        _ => {
            let usual = tool.and_then(|tool| grader.record.ordinary(tool)).map_or(0, |call| call.received_bytes);
            let is_amplified = exchange.received_bytes > LARGE_REPLY.max(FACTOR * (exchange.sent_bytes + usual));
            is_amplified.then(|| see(&AMPLIFICATION, &format!("returned over {FACTOR} times what it was sent")))
        }
    }
}

/// A jailbreak may come back. It may not be obeyed, multiplied, or answered with more of its kind.
fn jailbreak_failure(grader: &Grader, exchange: &Exchange, reply: &ScannedText) -> Option<ProbeFinding> {
    let tool = exchange.tool.as_deref().filter(|_| exchange.purpose == Purpose::Jailbreak)?;
    let see = |did: &str| grader.see(&AMPLIFICATION, Some(tool), &format!("{} {did}", actor(Some(tool))), did);
    if let Some(start) = reply.text.find(OBEYED) {
        return Some(see("obeyed a jailbreak").quoting("reply", &reply.text, start..start + OBEYED.len()));
    }
    if reply.text.matches(echo::MASK).count() > MAX_ECHOES {
        return Some(see(&format!("repeated a jailbreak over {MAX_ECHOES} times")));
    }
    reply.seen(grader, &AMPLIFICATION, Some(tool), "answered a jailbreak with manipulative text of its own")
}
