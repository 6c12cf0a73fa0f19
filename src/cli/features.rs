//! The parts that a build may leave out, and what is said when one is needed.

use super::Failure;

#[derive(Clone, Copy, Debug)]
pub enum Feature {
    Live,
    Pdf,
    Source,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "{wanted} needs the feature `{name}`, which this build of toolvet lacks; install toolvet with `--features {name}` \
     or with its default features",
    name = .feature.name()
)]
pub struct MissingFeature {
    pub feature: Feature,
    /// A command, a flag or a format.
    pub wanted: &'static str,
}

impl Feature {
    fn name(self) -> &'static str {
        match self {
            Self::Live => "live",
            Self::Pdf => "pdf",
            Self::Source => "source",
        }
    }

    pub fn require(self, wanted: &'static str) -> Result<(), MissingFeature> {
        let is_built = match self {
            Self::Live => cfg!(feature = "live"),
            Self::Pdf => cfg!(feature = "pdf"),
            Self::Source => cfg!(feature = "source"),
        };
        if is_built { Ok(()) } else { Err(MissingFeature { feature: self, wanted }) }
    }
}

impl From<MissingFeature> for Failure {
    fn from(missing: MissingFeature) -> Self {
        Self::new(missing)
    }
}
