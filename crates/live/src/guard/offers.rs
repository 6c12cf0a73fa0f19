//! Which tools, prompts and resources were approved, and which withheld, when they were last listed.

use rustc_hash::{FxHashMap, FxHashSet};

use super::approval::Reason;
use toolvet_core::text::fits_around;

/// A server can make up names without end. Those of the baseline are always kept.
const MAX_WITHHELD: usize = 4096;
const MAX_NAME_BYTES: usize = 1024;

/// One list.
#[derive(Default)]
pub(super) struct Offers {
    approved: FxHashSet<String>,
    /// With the listing in which each was last withheld.
    withheld: FxHashMap<String, (Reason, u64)>,
    /// Whether more was withheld than is remembered.
    pub has_overflowed: bool,
    /// How many listings the client has begun. The pages of one share its number.
    listings: u64,
}

impl Offers {
    pub fn listing(&mut self, is_first_page: bool) -> u64 {
        self.listings += u64::from(is_first_page);
        self.listings
    }

    /// Whether that is news.
    pub fn withhold(&mut self, name: &str, reason: &Reason, listing: u64, is_in_baseline: bool) -> bool {
        self.approved.remove(name);
        let has_room = self.withheld.len() < MAX_WITHHELD || self.withheld.contains_key(name);
        if !is_in_baseline && (!has_room || name.len() > MAX_NAME_BYTES) {
            return !std::mem::replace(&mut self.has_overflowed, true);
        }
        self.withheld.insert(name.into(), (reason.clone(), listing)).is_none_or(|(earlier, _)| earlier != *reason)
    }

    /// False if this listing or a later one also has it in a form that was withheld: a call could mean either.
    pub fn approve(&mut self, name: &str, listing: u64) -> bool {
        if self.withheld.get(name).is_some_and(|(_, withheld_in)| *withheld_in >= listing) {
            return false;
        }
        self.withheld.remove(name);
        self.approved.insert(name.into());
        true
    }

    /// `None` if it has not been listed.
    pub fn standing(&self, name: &str) -> Option<Result<(), Reason>> {
        let withheld = || self.withheld.get(name).map(|(reason, _)| Err(reason.clone()));
        self.approved.contains(name).then_some(Ok(())).or_else(withheld)
    }

    /// The same for a URI, if this is the list of templates.
    pub fn standing_by_template(&self, uri: &str) -> Option<Result<(), Reason>> {
        let fits = |template: &str| fits_around(&template.split(['{', '}']).step_by(2).collect::<Vec<_>>(), uri);
        let withheld = || self.withheld.iter().find(|(it, _)| fits(it)).map(|(_, (reason, _))| Err(reason.clone()));
        self.approved.iter().any(|template| fits(template)).then_some(Ok(())).or_else(withheld)
    }
}
