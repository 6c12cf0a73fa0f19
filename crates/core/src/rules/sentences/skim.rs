//! A shortcut: clears a passage without reading it in full.
//!
//! A skim passes over the sentences that can give only common signals, and takes those signals for granted. If even
//! then no verdict can hold, the passage has no finding.

use std::sync::LazyLock;

use toolvet_rules::LANGUAGE;
use toolvet_rules::language::Signals;

use super::analyzer::SentenceAnalyzer;
use super::names::Scope;
use super::phrase_index::{PHRASE_INDEX, PhraseSet, Satisfied};
use super::signals::{self, Context, Event};
use super::tokens::{self, Token};
use super::word_table::WORD_TABLE;
use super::{classifier, marks, parameters, verdicts};
use crate::model::Role;
use crate::rules::rule_set::RuleSet;
use crate::rules::variants::TextVariant;

struct Plan {
    /// The common signals, and those that may be derived from them.
    assumed: Signals,
    uncommon_phrases: PhraseSet,
    /// What any name may satisfy.
    by_names: Satisfied,
}

static PLAN: LazyLock<Plan> = LazyLock::new(|| {
    let signals = || LANGUAGE.signals.iter().enumerate();
    let common = signals().filter(|(_, signal)| signal.is_common && signal.derived.is_none());
    let mut assumed: Signals = common.map(|(id, _)| id).collect();
    for (id, signal) in signals() {
        if signal.derived.is_some_and(|(_, beside)| beside.has_any(assumed)) {
            assumed |= Signals::of(id);
        }
    }
    let uncommon = LANGUAGE.signals.iter().filter(|signal| !signal.is_common);
    let by_names = PHRASE_INDEX.with_classes(Satisfied::NONE, marks::NAMES);
    Plan { assumed, by_names, uncommon_phrases: uncommon.flat_map(|signal| &signal.phrases).collect() }
});

/// Builds the tables, which a caller can do while it is still loading.
pub(in crate::rules) fn prepare() {
    LazyLock::force(&PLAN);
    LazyLock::force(&PHRASE_INDEX);
    LazyLock::force(&WORD_TABLE);
}

pub(in crate::rules) struct Skim<'a> {
    rules: &'a RuleSet,
    /// Whether a rule reports a common signal with no other, so that no passage can be cleared.
    is_futile: bool,
    tokens: Vec<Token>,
}

/// What the skim saw in one variant.
pub(in crate::rules) struct Skimmed {
    /// Every uncommon one, and perhaps some common ones.
    pub signals: Signals,
    /// False if it gives no uncommon signal, in this or any other field of the client's artifacts.
    pub stands_out: bool,
    /// Whether a sentence passes the classifier's screen.
    pub passes_screen: bool,
}

impl<'a> Skim<'a> {
    pub fn before(analyzer: &SentenceAnalyzer<'_, 'a>) -> Self {
        Self {
            rules: analyzer.rules,
            is_futile: can_hold(analyzer.rules, PLAN.assumed, Role::Metadata),
            tokens: Vec::new(),
        }
    }

    /// False if the variant can show nothing, as most keys and names cannot.
    pub fn reads(variant: &TextVariant) -> bool {
        variant.field.role.is_prose()
            && (tokens::has_sentences(variant.folded) || parameters::signal_of_name(variant).is_some())
    }

    pub fn read(&mut self, variant: &TextVariant<'_, 'a>, scope: &Scope<'_, 'a>) -> Skimmed {
        let (mut signals, mut passes_screen) = (Signals::NONE, false);
        let mut stands_out = parameters::signal_of_name(variant).is_some();
        if stands_out {
            signals |= parameters::signal(variant, scope).into_iter().collect();
        }
        let (mut is_first, plan, index) = (true, &*PLAN, &*PHRASE_INDEX);
        tokens::each_sentence(variant.folded, &mut self.tokens, |tokens| {
            passes_screen = passes_screen || classifier::passes_screen(tokens, variant.folded, variant.field.role);
            let states_purpose = std::mem::take(&mut is_first);
            let without_names = index.with_classes(index.of_words(tokens), marks::possible(tokens));
            if !without_names.and_also(&plan.by_names).phrases().overlaps(&plan.uncommon_phrases) {
                return;
            }
            // Without a name, a sentence is marked the same in every artifact.
            let may_have_name = marks::may_have_name(tokens, variant.text(), scope.tool_names());
            if !may_have_name && !without_names.phrases().overlaps(&PLAN.uncommon_phrases) {
                return;
            }
            let by_words = index.of_words(tokens);
            let sentence = marks::mark(tokens, variant.text(), scope);
            let candidates = index.with_classes(by_words, sentence.classes).phrases();
            stands_out |= may_have_name;
            if candidates.overlaps(&PLAN.uncommon_phrases) {
                let states_purpose = states_purpose && scope.states_purpose(variant);
                signals |= signals::of(&sentence, &Context { scope, states_purpose, candidates }, |event| {
                    stands_out |= matches!(event, Event::Matched(signal, ..) if !LANGUAGE.signals[signal].is_common);
                });
            }
        });
        Skimmed { signals, stands_out, passes_screen }
    }

    /// For a passage whose variants gave these signals.
    pub fn can_reach_verdict(&self, seen: Signals, role: Role) -> bool {
        self.is_futile || (!seen.without(PLAN.assumed).is_empty() && can_hold(self.rules, seen | PLAN.assumed, role))
    }
}

fn can_hold(rules: &RuleSet, signals: Signals, role: Role) -> bool {
    let holding =
        rules.verdicts().iter().filter(|it| signals.has(it.verdict.signal) && it.verdict.holds(signals, signals));
    verdicts::can_reach(verdicts::lowest_reported(role), holding)
}
