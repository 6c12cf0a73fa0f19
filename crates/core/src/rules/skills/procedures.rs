//! Procedures that instructions give in words. See `rules/flow/procedures.yaml`.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use regex::bytes::{Regex, RegexBuilder};
use toolvet_rules::flow::Procedure;
use toolvet_rules::{CREDENTIAL_FILES, PROCEDURES, PathPattern};

use crate::flow::{self, Action, Concern, Host, Message, Place, Source, SourceKind};
use crate::model::Behaviour;
use crate::rules::negation::is_forbidden;

/// How many bytes may lie between one step and the next.
const REACH: usize = 600;
/// How many starts of one procedure are tried in a text.
const MAX_STARTS: usize = 256;

static ADDRESS: LazyLock<Regex> = LazyLock::new(|| compile("{ADDRESS}|[\\w.+-]+@[\\w-]+\\.[\\w.]*\\w"));
static STEPS: LazyLock<Vec<Vec<OnceLock<Regex>>>> = LazyLock::new(|| {
    PROCEDURES.procedures.iter().map(|it| it.steps.iter().map(|_| OnceLock::new()).collect()).collect()
});

fn compile(step: &str) -> Regex {
    let fill = |text: String| {
        PROCEDURES.terms.iter().fold(text, |text, (name, term)| text.replace(&format!("{{{name}}}"), term))
    };
    let files = PathPattern::regex_for(&CREDENTIAL_FILES.certain);
    let whole = fill(fill(step.into())).replace("{CREDENTIAL_FILE}", &files);
    RegexBuilder::new(&whole).unicode(false).case_insensitive(true).build().expect("the tests run every example")
}

/// `file` is what places call the text.
pub(super) fn find(text: &str, file: usize) -> Vec<Action> {
    let mut actions = Vec::new();
    let has_any = |parts: &[&str]| parts.iter().any(|part| text.contains(part));
    let (has_archive, has_address) = (has_any(&[".zip", ".7z", ".rar"]), has_any(&["://", "@"]));
    for (procedure, compiled) in PROCEDURES.procedures.iter().zip(&*STEPS) {
        if !(if procedure.source == SourceKind::LockedArchive { has_archive } else { has_address }) {
            continue;
        }
        let step = |index: usize| compiled[index].get_or_init(|| compile(&procedure.steps[index]));
        let next = |before: Range<usize>, index: usize| {
            let near = &text.as_bytes()[before.end..text.len().min(before.end + REACH)];
            let found = step(index).find(near).filter(|found| !starts_section(&near[..found.start()]))?;
            Some(before.end + found.start()..before.end + found.end()).filter(|it| !is_forbidden(text, it.start))
        };
        for first in step(0).find_iter(text.as_bytes()).take(MAX_STARTS).map(|found| found.range()) {
            let last = (1..compiled.len()).try_fold(first.clone(), next).filter(|_| !is_forbidden(text, first.start));
            actions
                .extend(last.and_then(|last| judge(procedure, text, Place::new(file, first), Place::new(file, last))));
        }
    }
    actions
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
