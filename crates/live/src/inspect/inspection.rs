//! Lists a server in each protocol era that it speaks.

use super::Listing;
use crate::mcp::{Client, Era, Error, Fault, Revision, Transport};
use toolvet_core::secret::Redactor;

pub struct Inspection {
    /// In the latest revision that the server speaks, or the one that was pinned.
    pub listing: Listing,
    /// In the initialize era, where the server speaks both.
    pub other_era: Option<Listing>,
    /// It knows the credentials that the server could have repeated.
    pub(super) redactor: Redactor,
}

/// `progress` is told of each step before it is taken.
pub fn inspect(
    transport: &mut dyn Transport,
    pinned: Option<Revision>,
    progress: &mut dyn FnMut(&str),
) -> Result<Inspection, Error> {
    progress("connecting");
    let listing = in_one_session(|| Listing::read(Client::open(transport, pinned)?, progress))?;
    let mut other_era = None;
    if pinned.is_none() && listing.revision.era() == Era::Stateless {
        progress("trying the initialize era");
        let read = in_one_session(|| {
            Client::open_with_initialize(transport)?.map(|client| Listing::read(client, progress)).transpose()
        });
        other_era = read.map_err(|Error { step, fault }| {
            let advice = format!("{fault} (--protocol {} leaves the initialize era out)", listing.revision);
            Fault::new(advice).during(step.as_str())
        })?;
    }
    Ok(Inspection { listing, other_era, redactor: transport.redactor().clone() })
}

/// A server may end a session at any time, and the client then starts a new one. That is done once.
fn in_one_session<T>(mut work: impl FnMut() -> Result<T, Error>) -> Result<T, Error> {
    match work() {
        Err(Error { fault: Fault::SessionEnded, .. }) => work(),
        outcome => outcome,
    }
}
