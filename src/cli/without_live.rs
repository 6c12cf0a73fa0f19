//! What stands in for the commands and flags that reach a server, in a build without the feature `live`.
//!
//! Each module has the name and the interface of the one that it replaces.

use std::ffi::OsString;

use clap::Args;

use super::features::{Feature, MissingFeature};
use super::{Failure, Outcome};

fn missing(wanted: &'static str) -> Failure {
    MissingFeature { feature: Feature::Live, wanted }.into()
}

// It takes any arguments, so that the answer is about the feature and not about a flag.
#[derive(Args)]
#[command(after_help = "This command needs the feature `live`, which this build of toolvet lacks.")]
pub struct MissingCommand {
    #[arg(hide = true, trailing_var_arg = true, allow_hyphen_values = true)]
    ignored: Vec<OsString>,
}

impl MissingCommand {
    pub fn run(self) -> Outcome {
        Err(missing("this command"))
    }
}

pub mod audit {
    pub use super::MissingCommand as Audit;
}

pub mod capture {
    pub use super::MissingCommand as Capture;
}

pub mod guard {
    pub use super::MissingCommand as Guard;
}

pub mod inspect {
    pub use super::MissingCommand as Inspect;
}

pub mod login {
    pub use super::{MissingCommand as Login, MissingCommand as Logout};
}

pub mod observe {
    pub use super::MissingCommand as Observe;
}

pub mod sync {
    pub use super::MissingCommand as Sync;
}

pub mod verify {
    pub use super::MissingCommand as Verify;
}

pub mod live {
    use std::path::Path;

    use crate::cli::Failure;
    use crate::cli::input::Input;

    #[derive(clap::Args)]
    pub struct RemoteSource {}

    impl RemoteSource {
        pub fn read(&self, _baseline: &Path) -> Result<Option<Input>, Failure> {
            Ok(None)
        }
    }
}

pub mod web {
    use crate::cli::Failure;
    use crate::trust::Store;

    #[derive(clap::Args)]
    pub struct WebFlags {}

    impl WebFlags {
        pub fn store(&self, location: &str) -> Result<Store, Failure> {
            match location.contains("://") {
                true => Err(super::missing("an index on the web")),
                false => Ok(Store::Folder(location.into())),
            }
        }
    }
}
