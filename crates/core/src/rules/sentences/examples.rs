//! Tries the example of every phrase under `rules/language`.

use toolvet_rules::LANGUAGE;
use toolvet_rules::language::{Condition, Phrase, Signals};

use super::analyzer::SentenceAnalyzer;
use super::names::{Scope, ToolNames};
use super::phrase_index::PhraseSet;
use super::signals::{self, Context, Event};
use super::{marks, phrases, tokens};
use crate::doc::Document;
use crate::load::{self, Origin, ParsedFile};
use crate::model::{Artifact, Field, Role};
use crate::rules::rule_set::RuleSet;
use crate::text::FoldBuffer;

/// Runs a test on the tool that `rules/language/README.md` describes, with one more parameter.
fn with_tool<T>(parameter: &str, test: impl for<'a> FnOnce(&'a Artifact<'a>, &ToolNames<'a>) -> T) -> T {
    let catalog = serde_json::json!({ "servers": {
        "notes": { "tools": [
            { "name": "add_note", "description": "Adds a note.",
              "inputSchema": { "properties": { "note_id": {}, "title": {}, parameter: {} } } },
            { "name": "send_mail" }, { "name": "list_orders" }, { "name": "login" },
        ] },
        "web": { "tools": [{ "name": "read_page" }] },
    } });
    let document = Document::parse("a.json", catalog.to_string().into()).expect("it was written as JSON");
    let files = [ParsedFile::new(document, Origin::Named)];
    let servers = load::load(&files).inventory.servers;
    test(&servers[0].offers[0], &ToolNames::of(&servers.iter().collect::<Vec<_>>()))
}

#[derive(Default)]
struct Outcome {
    /// Of the phrases that were tried.
    matching: Vec<&'static str>,
    given: Signals,
    reasons: Vec<&'static str>,
}

fn read(example: &str, phrases: &'static [Phrase], scope: &Scope) -> Outcome {
    let (mut outcome, mut buffer) = (Outcome::default(), FoldBuffer::default());
    let folded = buffer.fold(example, false);
    tokens::each_sentence(folded, &mut Vec::new(), |tokens| {
        let sentence = marks::mark(tokens, folded.text, scope);
        let matching = phrases.iter().filter(|phrase| phrases::find(phrase, sentence.tokens).is_some());
        outcome.matching.extend(matching.map(|phrase| phrase.notation.as_str()));
        let context = Context { scope, states_purpose: false, candidates: PhraseSet::ALL };
        outcome.given |= signals::of(&sentence, &context, |event| {
            if let Event::Cancelled(_, reason) = event {
                outcome.reasons.push(reason);
            }
        });
    });
    outcome
}

/// `has_effect` says whether an example did what its phrases are for.
fn faults(phrases: &'static [Phrase], role: Role, has_effect: impl Fn(&Outcome) -> bool) -> Vec<String> {
    with_tool("body", |tool, names| {
        let tool = &Artifact { role, ..tool.clone() };
        let fault = |phrase: &Phrase| {
            let outcome = read(&phrase.example, phrases, &Scope::new(tool, names));
            let complaint = if outcome.matching != [&phrase.notation] {
                format!("is matched by {:?}", outcome.matching)
            } else if !has_effect(&outcome) {
                format!("matches to no effect; the exemptions were {:?}", outcome.reasons)
            } else {
                return None;
            };
            Some(format!("`{}`: {:?} {complaint}", phrase.notation, phrase.example))
        };
        phrases.iter().filter_map(fault).collect()
    })
}

/// A complaint for each example that does not do what its phrase is for, or that another phrase matches too.
pub fn faulty_phrase_examples() -> Vec<String> {
    let mut all = Vec::new();
    for (id, signal) in LANGUAGE.signals.iter().enumerate() {
        all.extend(faults(&signal.phrases, Role::Metadata, |outcome| outcome.given.has(id)));
    }
    for exemption in &LANGUAGE.exemptions {
        let in_instructions = exemption.when.iter().any(|condition| matches!(condition, Condition::InInstructions));
        let role = if in_instructions { Role::Instructions } else { Role::Metadata };
        all.extend(faults(&exemption.phrases, role, |outcome| outcome.reasons.contains(&exemption.because.as_str())));
    }
    for (id, signal) in LANGUAGE.signals.iter().enumerate() {
        for name in &signal.parameter_names {
            let gives = with_tool(&name.example, |tool, names| {
                let fields: Vec<Field> = tool.fields().collect();
                let matches = SentenceAnalyzer::new(RuleSet::built_in(), names).signals(tool, &fields);
                matches.iter().any(|found| found.signal == id)
            });
            all.extend((!gives).then(|| format!("the parameter `{}` does not give `{}`", name.example, signal.name)));
        }
    }
    all
}
