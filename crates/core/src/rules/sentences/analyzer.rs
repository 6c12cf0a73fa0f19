//! Reads the sentences of a passage in full.

use super::matches::{SignalMatch, SignalMatches};
use super::names::{Scope, ToolNames};
use super::phrase_index::{PHRASE_INDEX, PhraseSet};
use super::signals::{self, Context};
use super::tokens::{self, Token};
use super::{marks, parameters, verdicts};
use crate::context::Contexts;
use crate::finding::Hit;
use crate::model::{Artifact, Field};
use crate::rules::rule_set::RuleSet;
use crate::rules::variants::VariantReader;

pub(in crate::rules) struct SentenceAnalyzer<'n, 'a> {
    pub(super) rules: &'a RuleSet,
    tool_names: &'n ToolNames<'a>,
    reader: VariantReader,
    tokens: Vec<Token>,
    /// Whether the index picks the phrases to try, as it does for the skim. Otherwise all are tried.
    pub uses_index: bool,
}

impl<'n, 'a> SentenceAnalyzer<'n, 'a> {
    pub fn new(rules: &'a RuleSet, tool_names: &'n ToolNames<'a>) -> Self {
        Self { rules, tool_names, reader: VariantReader::default(), tokens: Vec::new(), uses_index: false }
    }

    pub fn scope_of(&self, artifact: &'a Artifact<'a>) -> Scope<'n, 'a> {
        Scope::new(artifact, self.tool_names)
    }

    pub fn check(
        &mut self,
        artifact: &'a Artifact<'a>,
        passage: &[Field<'a>],
        contexts: &Contexts<'a>,
        hits: &mut Vec<Hit<'a>>,
    ) {
        let matches = self.signals(artifact, passage);
        verdicts::weigh(artifact, &matches, self.rules, contexts, hits);
    }

    pub(super) fn signals(&mut self, artifact: &'a Artifact<'a>, passage: &[Field<'a>]) -> Vec<SignalMatch<'a>> {
        let (scope, mut all) = (self.scope_of(artifact), Vec::new());
        for field in passage.iter().filter(|field| field.role.is_prose()) {
            self.reader.read(*field, |variant| {
                all.extend(parameters::signal(variant, &scope).map(|signal| SignalMatch::whole(signal, *field)));
                let (mut matches, mut states_purpose) = (SignalMatches::new(variant), scope.states_purpose(variant));
                tokens::each_sentence(variant.folded, &mut self.tokens, |tokens| {
                    let sentence = marks::mark(tokens, variant.text(), &scope);
                    let picked = self.uses_index.then(|| PHRASE_INDEX.candidates(sentence.tokens, sentence.classes));
                    let context =
                        Context { scope: &scope, states_purpose, candidates: picked.unwrap_or(PhraseSet::ALL) };
                    let words_of = |signal| signals::words_of(signal, &sentence, &context.candidates);
                    matches.add_sentence(signals::of(&sentence, &context, |_| {}), sentence.range(), words_of);
                    states_purpose = false;
                });
                matches.append_to(&mut all);
            });
        }
        all
    }
}
