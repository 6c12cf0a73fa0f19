//! Which shortcuts a scan takes. Each can be left out, to measure it or to rule it out as the cause of a fault.

use std::sync::OnceLock;

static IN_USE: OnceLock<Shortcuts> = OnceLock::new();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcuts {
    /// `text/prefilter.rs`
    pub prefilter: bool,
    /// `clean_texts.rs`
    pub clean_texts: bool,
    /// `copies.rs`
    pub copies: bool,
    /// `sentences/skim.rs`, with `sentences/phrase_index.rs`
    pub skim: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("expected `all`, or some of `prefilter`, `clean-texts`, `copies` and `skim` with commas between them")]
pub struct UnknownShortcut;

impl Shortcuts {
    pub const ALL: Self = Self { prefilter: true, clean_texts: true, copies: true, skim: true };
    pub const NONE: Self = Self { prefilter: false, clean_texts: false, copies: false, skim: false };

    /// All but those in a list such as `skim,prefilter`.
    pub fn without(names: &str) -> Result<Self, UnknownShortcut> {
        names.split(',').filter(|name| !name.is_empty()).try_fold(Self::ALL, |left, name| match name {
            "all" => Ok(Self::NONE),
            "prefilter" => Ok(Self { prefilter: false, ..left }),
            "clean-texts" => Ok(Self { clean_texts: false, ..left }),
            "copies" => Ok(Self { copies: false, ..left }),
            "skim" => Ok(Self { skim: false, ..left }),
            _ => Err(UnknownShortcut),
        })
    }

    /// For every scan of this process. Only the first call counts.
    pub fn put_in_use(self) {
        IN_USE.get_or_init(|| self);
    }

    pub(crate) fn in_use() -> Self {
        IN_USE.get().copied().unwrap_or(Self::ALL)
    }
}
