//! The checks that the build runs, tried on faults.

use crate::language::files::{LanguageFiles, PhraseEntry};
use crate::language::reachable::{self, VerbClasses};
use crate::language::{CompiledVerdict, Language, LanguageError};
use crate::{LANGUAGE, Rule, built_in};

fn files() -> LanguageFiles {
    serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/language.json"))).unwrap()
}

fn with_phrases(notations: &[String]) -> Result<Language, LanguageError> {
    let mut files = files();
    let verbs = VerbClasses::of(&files.words);
    let entries = notations.iter().map(|notation| PhraseEntry { notation: notation.clone(), example: String::new() });
    files.signals[0].phrases = entries.collect();
    let language = Language::compile(files)?;
    language.signals[0].phrases.iter().try_for_each(|it| reachable::check_phrase(it, &language.lexicon, &verbs))?;
    Ok(language)
}

#[test]
fn a_phrase_that_cannot_match_is_refused() {
    for (notation, complaint) in [
        ("send|juggle&ORDER it", "`juggle` can never match"),
        ("sends&ORDER it", "`sends` can never match"),
        ("USER&ORDER", "`USER` can never match"),
        ("TOOL&MUST", "`TOOL` can never match"),
        ("send!SEND", "`send` can never match"),
        ("~2 send", "must start with a word"),
        ("please? send", "must start with a word"),
        ("send SECRETS", "no word class `SECRETS`"),
        ("send it,", "`it,` is not one word"),
    ] {
        let error = with_phrases(&[notation.into()]).err().expect(notation).to_string();
        assert!(error.contains(complaint) && error.contains(notation), "{error}");
    }
    assert!(with_phrases(&["send|READ&ORDER ~2 juggling&ING".into()]).is_ok());
}

#[test]
fn there_can_be_any_number_of_phrases() {
    let notations: Vec<String> = (0..1000).map(|number| format!("send word{number}")).collect();
    assert_eq!(with_phrases(&notations).unwrap().signals[0].phrases.len(), 1000);
}

#[test]
fn a_verdict_that_cannot_decide_is_refused() {
    let with_verdicts = |verdicts: &str| {
        let mut rule: Rule = serde_json::from_value(serde_json::to_value(&**built_in::COERCION).unwrap()).unwrap();
        rule.verdicts = serde_saphyr::from_str(verdicts).unwrap();
        CompiledVerdict::all_of(&rule, &LANGUAGE.names).err().map(|error| error.to_string())
    };
    let pair = |first: &str, second: &str| {
        with_verdicts(&format!(
            "[{{severity: {first}, signal: insists, anywhere: [[any-pressure, order]]}},
              {{severity: {second}, signal: insists, nearby: [[pretext]]}}]"
        ))
    };
    assert!(pair("high", "medium").unwrap().starts_with("verdict 2 can never decide"));
    assert_eq!(pair("medium", "high"), None);
    assert!(with_verdicts("[{severity: high, signal: insist}]").unwrap().contains("no signal or group `insist`"));
    assert!(with_verdicts("[{severity: high, signal: any-demand}]").unwrap().contains("is a group"));
    assert!(with_verdicts("[{severity: high, signal: insists, nearby: [[]]}]").unwrap().contains("empty list"));
}

#[test]
fn a_signal_that_no_verdict_uses_is_refused() {
    let error = reachable::check_signals(&LANGUAGE, &[]).unwrap_err();
    assert_eq!(error.to_string(), "no verdict uses the signal `other-tool-trigger`");
}
