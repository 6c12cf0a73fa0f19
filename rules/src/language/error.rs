//! What can be wrong with the language's files, or with a rule's verdicts.

#[derive(Debug, thiserror::Error)]
pub enum LanguageError {
    #[error("there is no word class `{0}`")]
    UnknownClass(String),
    #[error("there is no signal or group `{0}`")]
    UnknownSignal(String),
    #[error("`{0}` is a group, and a verdict points at one signal")]
    GroupAsSignal(String),
    #[error("two signals or groups are named `{0}`")]
    RepeatedName(String),
    #[error("there are more than {limit} {what}")]
    TooMany { what: &'static str, limit: u32 },
    #[error("`{0}` is not one word in lower case, of 16 characters at most")]
    NotAWord(String),
    #[error("a phrase must start with a word that is not optional")]
    BadStart,
    #[error("in the phrase `{phrase}`: {cause}")]
    InPhrase { phrase: String, cause: Box<Self> },
    #[error(
        "`{0}` can never match there; only a verb of a class with `can_order` is an order, and only a verb has a form"
    )]
    DeadChoice(String),
    #[error("nothing gives the signal `{0}`")]
    NeverGiven(String),
    #[error("no verdict uses the signal `{0}`")]
    NeverUsed(String),
    #[error("a verdict on `{0}` has an empty list, so it can never hold")]
    EmptyList(String),
    #[error("verdict {dead} can never decide: verdict {other} holds whenever it does, and is at least as severe")]
    ShadowedVerdict { dead: usize, other: usize },
    #[error("its verdicts can never hold: sentences are read only in the roles `metadata` and `instructions`")]
    VerdictsWithoutProse,
}
