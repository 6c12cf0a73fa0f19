//! Rules as data, what they hit, and the findings that may be shown.

mod coverage;
mod fix;
mod grade;
mod hit;
mod known;
mod observation;
mod redact;
mod reported;

pub use coverage::{AdvisoryCoverage, Coverage, Skipped};
pub use fix::{MovedSecret, ProposedFix, Replacement, Restructuring};
pub use grade::Grade;
pub use hit::{Change, Hit};
pub use known::Known;
pub use observation::{Observation, Quote};
pub use reported::{Evidence, Finding, Fix, RelatedLocation, TextEdit};
pub use toolvet_rules::{Confidence, Example, Examples, Family, Pattern, Rule, Severity, Threshold};
