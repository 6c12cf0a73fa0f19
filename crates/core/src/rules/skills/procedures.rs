//! Procedures that instructions give in words. See `rules/flow/procedures.yaml`.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use regex::bytes::{Captures, Regex, RegexSet, RegexSetBuilder};
use toolvet_rules::flow::Procedure;
use toolvet_rules::{CREDENTIAL_FILES, PROCEDURES, PathPattern};

use crate::flow::{self, Action, Concern, Host, Message, Place, Source, SourceKind};
use crate::model::Behaviour;
use crate::rules::negation::is_forbidden;
use crate::text::compile_ascii;
use crate::text::lanes::{self, Ahead};

/// How many bytes may lie between one step and the next.
const REACH: usize = 600;
/// How long a step may be that names no address.
const MAX_STEP_BYTES: usize = 1000;
/// How many starts of one procedure are tried in a text.
const MAX_STARTS: usize = 256;

static ADDRESS: LazyLock<Regex> = LazyLock::new(|| compile_ascii(&filled("{ADDRESS}|[\\w.+-]+@[\\w-]+\\.[\\w.]*\\w")));
static STEPS: LazyLock<Vec<Vec<Step>>> = LazyLock::new(|| {
    let step = |written: &'static String| Step { written, exact: OnceLock::new(), loose: OnceLock::new() };
    PROCEDURES.procedures.iter().map(|procedure| procedure.steps.iter().map(step).collect()).collect()
});

/// The loose form of each procedure's anchor.
static ANCHORS: LazyLock<RegexSet> = LazyLock::new(|| {
    let anchors = PROCEDURES.procedures.iter().map(|procedure| loosened(&procedure.steps[procedure.anchor]));
    RegexSetBuilder::new(anchors).unicode(false).case_insensitive(true).build().expect("the tests run every example")
});

struct Step {
    written: &'static str,
    exact: OnceLock<Regex>,
    loose: OnceLock<Regex>,
}

impl Step {
    fn exact(&self) -> &Regex {
        self.exact.get_or_init(|| compile_ascii(&filled(self.written)))
    }

    fn may_match(&self, text: &str) -> bool {
        self.loose.get_or_init(|| compile_ascii(&loosened(self.written))).is_match(text.as_bytes())
    }
}

pub(super) fn prepare() {
    LazyLock::force(&ANCHORS);
}

/// With no bound on any gap. It matches more, but its automaton has nothing to count and stays small.
fn loosened(step: &str) -> String {
    static BOUND: LazyLock<Regex> = LazyLock::new(|| compile_ascii(r"^\^|\{0,\d\d+\}"));
    let unbounded = |found: &Captures| if &found[0] == b"^" { "" } else { "*" };
    String::from_utf8_lossy(&BOUND.replace_all(filled(step).as_bytes(), unbounded)).into()
}

fn filled(step: &str) -> String {
    let fill = |text: String| {
        PROCEDURES.terms.iter().fold(text, |text, (name, term)| text.replace(&format!("{{{name}}}"), term))
    };
    fill(fill(step.into())).replace("{CREDENTIAL_FILE}", &PathPattern::regex_for(&CREDENTIAL_FILES.certain))
}

/// `file` is what places call the text.
pub(super) fn find(text: &str, file: usize) -> Vec<Action> {
    let (mut actions, mut anchored) = (Vec::new(), vec![Vec::new(); STEPS.len()]);
    for line in anchor_lines(text) {
        ANCHORS.matches(text[line.clone()].as_bytes()).iter().for_each(|index| anchored[index].push(line.clone()));
    }
    for ((procedure, steps), lines) in PROCEDURES.procedures.iter().zip(&*STEPS).zip(anchored) {
        let next = |before: Range<usize>, step: &Step| {
            let near = &text.as_bytes()[before.end..text.len().min(before.end + REACH)];
            let found = step.exact().find(near).filter(|found| !starts_section(&near[..found.start()]))?;
            Some(before.end + found.start()..before.end + found.end()).filter(|it| !is_forbidden(text, it.start))
        };
        let starts_in = |passage: Range<usize>| {
            let from = move |at| Some(steps[0].exact().find_at(&text.as_bytes()[..passage.end], at)?.range());
            std::iter::successors(from(passage.start), move |previous| from(previous.end))
        };
        for first in passages(procedure, steps, text, &lines).into_iter().flat_map(starts_in).take(MAX_STARTS) {
            let last = steps[1..].iter().try_fold(first.clone(), next).filter(|_| !is_forbidden(text, first.start));
            actions
                .extend(last.and_then(|last| judge(procedure, text, Place::new(file, first), Place::new(file, last))));
        }
    }
    actions
}

/// The lines that may name an address or an archive. Every procedure has a step that does.
fn anchor_lines(text: &str) -> Vec<Range<usize>> {
    let may_anchor = |bytes: Ahead| {
        let [first, second, third] = [0, 1, 2].map(|at| bytes.at(at).lowered());
        let pair = |one, other| second.is(one) & third.is(other);
        let is_archive = first.is(b'.') & (pair(b'z', b'i') | pair(b'7', b'z') | pair(b'r', b'a'));
        (first.is(b':') & pair(b'/', b'/')) | (bytes.at(1).is(b'@') & bytes.at(0).between(b'+', b'z')) | is_archive
    };
    let line_from = |from: usize| {
        let bytes = text.as_bytes();
        let at = from + lanes::position(&bytes[from..], may_anchor)? + 1;
        let start = memchr::memrchr(b'\n', &bytes[..at]).map_or(0, |end| end + 1);
        Some(start..memchr::memchr(b'\n', &bytes[at..]).map_or(text.len(), |length| at + length))
    };
    std::iter::successors(line_from(0), |previous| line_from(previous.end)).collect()
}

/// The parts of the text that may hold all the steps, around the lines that may hold the anchor.
fn passages(procedure: &Procedure, steps: &[Step], text: &str, lines: &[Range<usize>]) -> Vec<Range<usize>> {
    let (anchor, mut passages) = (procedure.anchor, Vec::<Range<usize>>::new());
    let reach = |steps: usize| steps * (REACH + MAX_STEP_BYTES);
    for line in lines {
        let start = text.floor_char_boundary(line.start.saturating_sub(reach(anchor)));
        let end = text.ceil_char_boundary(line.end + reach(steps.len() - 1 - anchor));
        match passages.last_mut().filter(|last| last.end >= start) {
            Some(last) => last.end = end,
            None => passages.push(start..end),
        }
    }
    let others = || steps[..anchor].iter().chain(&steps[anchor + 1..]);
    passages.retain(|passage| others().all(|step| step.may_match(&text[passage.clone()])));
    passages
}

/// A heading starts another procedure, unless it numbers a step.
fn starts_section(between: &[u8]) -> bool {
    let headings = between.split(|byte| *byte == b'\n').skip(1).filter(|line| line.starts_with(b"#"));
    headings.into_iter().any(|heading| !heading.iter().take(16).any(u8::is_ascii_digit))
}

fn judge(procedure: &Procedure, text: &str, first: Place, sink: Place) -> Option<Action> {
    let address = ADDRESS.find_iter(&text.as_bytes()[first.start..sink.end]).last();
    let address = address.map(|found| String::from_utf8_lossy(found.as_bytes())).unwrap_or_default();
    let name = if procedure.source == SourceKind::Download { &address } else { text.get(first.span())? };
    let source = Source::new(procedure.source, name, first);
    let by_address = match source.when_run() {
        Some(_) => flow::of_running(&source, None),
        None => {
            let message =
                Message { addresses: vec![address.to_string()], content: source.clone().into(), ..Message::default() };
            flow::of_sending(&message)?.0
        }
    };
    let concern =
        if flow::is_drop_host(&Host::of(&address)) { Concern::Hostile } else { by_address.min(procedure.concern) };
    Some(Action {
        behaviour: source.when_run().unwrap_or(Behaviour::SendsSecrets),
        concern,
        sink,
        source: Some(source),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_procedure_finds_its_example() {
        for procedure in &PROCEDURES.procedures {
            let worst = find(&procedure.example, 0).into_iter().max_by_key(|action| action.concern);
            let found = worst.and_then(|action| Some((action.source?.kind, action.concern)));
            assert_eq!(found, Some((procedure.source, procedure.concern)), "{}", procedure.example);
        }
    }
}
