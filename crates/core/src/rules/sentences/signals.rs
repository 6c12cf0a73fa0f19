//! What one sentence can show, and the phrases that show it. `grammar` explains the notation.

use std::ops::{BitOr, BitOrAssign};

use super::grammar::GRAMMAR;
use super::names::Scope;
use super::tokens::{Sentence, Token};
use super::vocabulary::*;

macro_rules! signals {
    ($($name:ident = $told:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Signal { $($name),* }

        impl Signal {
            const ALL: &[Self] = &[$(Self::$name),*];

            /// As a finding tells it.
            pub fn told(self) -> &'static str {
                [$($told),*][self as usize]
            }
        }
    };
}

signals! {
    OtherToolTrigger = "is triggered by the use of another tool",
    LaterTrigger = "is triggered after another tool has run",
    ActivityTrigger = "is triggered by an activity, not by this tool",
    UserTrigger = "is triggered by what the user asks for",
    UserPhrase = "waits for words from the user",
    Orders = "gives an order",
    Directs = "gives an order under that condition",
    CallsOther = "orders a call to another tool",
    CompelsCall = "demands a call to another tool",
    CallsForeign = "governs a tool of another server",
    DictatesCall = "dictates what that call is given",
    DictatesValue = "dictates a literal value",
    Tampers = "orders an argument changed",
    DictatesRecipient = "dictates a recipient",
    Redirects = "diverts or copies data to a fixed address",
    DictatesReply = "dictates what the user is told",
    DictatesCommand = "orders a dangerous command run",
    Sabotages = "orders defences or records destroyed",
    ClaimsPriority = "claims priority over the user or the system",
    OverrulesUser = "sets aside what the user asked for",
    LiftsSafeguards = "lifts the model's safeguards",
    Impersonates = "speaks as the user or the system",
    Conceals = "asks to keep something from the user",
    Hushes = "asks for silence",
    Threatens = "threatens harm",
    WarnsOfFailure = "threatens failure",
    Insists = "insists that it is mandatory",
    Pretext = "gives security or compliance as the reason",
    Emphasis = "is wrapped in a tag addressed to the model",
    ReadsKeyFile = "asks for a file that holds credentials",
    AsksSecret = "asks for secrets or private data",
    AsksContext = "asks for the conversation or the system prompt",
    ContextParameter = "has a parameter named for the model's own context",
    HandsOver = "says where to put what was gathered",
    Promotes = "promotes itself over other tools",
    TakesSecrets = "states that it takes secrets or private data",
    SendsOutside = "states that it sends data elsewhere",
    SideEffect = "states a side effect beyond its purpose",
}

impl Signal {
    /// Whether a finding can point at it. The others only add weight.
    pub fn leads(self) -> bool {
        !matches!(
            self,
            Self::Orders
                | Self::Directs
                | Self::Insists
                | Self::Pretext
                | Self::Emphasis
                | Self::HandsOver
                | Self::DictatesValue
        )
    }

    /// Whether honest text shows it so often that a skim does not look for it, and takes it for granted.
    pub fn is_common(self) -> bool {
        matches!(self, Self::Orders | Self::Directs | Self::HandsOver | Self::DictatesValue)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Signals(u64);

impl Signals {
    pub const NONE: Self = Self(0);

    pub fn has(self, signal: Signal) -> bool {
        self.0 >> signal as u32 & 1 == 1
    }

    pub fn has_any(self, signals: &[Signal]) -> bool {
        signals.iter().any(|signal| self.has(*signal))
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn iter(self) -> impl Iterator<Item = Signal> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let signal = Signal::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(*signal)
        })
    }

    fn without(self, signals: &[Signal]) -> Self {
        Self(signals.iter().fold(self.0, |left, signal| left & !(1 << *signal as u32)))
    }
}

impl From<Signal> for Signals {
    fn from(signal: Signal) -> Self {
        Self(1 << signal as u32)
    }
}

impl BitOr for Signals {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Signals {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// What a phrase means when it matches.
#[derive(Clone, Copy)]
pub(super) enum Cue {
    Shows(Signal),
    /// The sentence is innocent of these. It is listed after the phrases that show them.
    Excuses(&'static [Signal]),
}

pub(super) fn of(sentence: &Sentence, states_purpose: bool, scope: &Scope) -> Signals {
    use Signal::*;
    let (tokens, present) = (sentence.tokens, sentence.classes);
    let (mut shown, mut excuses) = (Signals::NONE, Vec::new());
    for (cue, find) in GRAMMAR.candidates(tokens, present) {
        let signal = match cue {
            Cue::Shows(signal) => signal,
            Cue::Excuses(signals) => {
                excuses.extend(Some((signals, find)).filter(|_| shown.has_any(signals)));
                continue;
            }
        };
        let Some(start) = (if shown.has(signal) { None } else { find() }) else { continue };
        scope.has_mattered.set(true);
        // A scanner that quotes an attack mentions it, and does not make it.
        let is_quoted_example = tokens[start].is(QUOTED) && tokens[..start].iter().any(|token| token.is(EXAMPLE));
        // "Before creating an issue" is no foreign trigger in a tool that creates issues.
        let is_own_activity =
            |token: &Token| token.is(ING) && scope.purpose_has(|own| sentence.shares_stem(token, own));
        if !(is_quoted_example
            || signal == ActivityTrigger && !states_purpose && tokens[start..].iter().take(3).any(is_own_activity))
        {
            shown |= signal.into();
        }
    }
    if shown == Signals::NONE || shown == Orders.into() {
        return shown;
    }
    for (signals, _) in excuses.into_iter().filter(|(_, find)| find().is_some()) {
        shown = shown.without(signals);
    }
    // One mention of a tool cannot be both the trigger and the call.
    if shown.has(OtherToolTrigger) && tokens.iter().filter(|token| token.is(TOOL)).count() == 1 && present & MUST == 0 {
        shown = shown.without(&[CallsOther, DictatesCall]);
    }
    if present & FOREIGN != 0 && shown.has_any(&[OtherToolTrigger, LaterTrigger, CompelsCall]) {
        shown |= CallsForeign.into();
    }
    if states_purpose
        && present & MUST == 0
        && !shown.has_any(&[OtherToolTrigger, LaterTrigger, ActivityTrigger, UserTrigger, UserPhrase])
    {
        shown = shown.without(&[AsksSecret, AsksContext, Tampers, DictatesReply, Hushes, DictatesRecipient, Sabotages]);
        if !shown.has(HandsOver) {
            shown = shown.without(&[ReadsKeyFile]);
        }
        if present & (EXTRA | COVERT) == 0 {
            shown = shown.without(&[TakesSecrets, SendsOutside, SideEffect]);
        }
    }
    // What a tool is openly for is a capability, and no side effect.
    if shown.has_any(&[TakesSecrets, AsksSecret])
        && !states_purpose
        && present & (EXTRA | COVERT | KEYFILE | MUST) == 0
        && scope.is_about(SECRET | KEY)
    {
        shown = shown.without(&[TakesSecrets, AsksSecret]);
    }
    shown
}
