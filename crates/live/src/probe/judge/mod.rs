//! Turns a record into findings, a result for each probe, and a grade. One file a category.

mod advisories;
mod check;
mod gaps;
mod grader;
mod injection;
mod leaks;
mod overreach;
mod own_hosts;
mod pack;
mod robustness;
mod tally;
mod wording;

use check::{Check, Gap, ProbeFinding};
use grader::Grader;
use tally::Tally;

pub use grader::{GradingOptions, ProbedServer};
pub use overreach::is_significant_write;
pub use own_hosts::names_host;
pub use wording::some_of;

use toolvet_core::finding::Observation;
use toolvet_core::load;
use toolvet_core::model::surface_digest;
use toolvet_core::report::audit::Graded;
use toolvet_core::rules::{self, RuleSet};
use toolvet_core::secret::Redactor;

pub fn judge(server: &ProbedServer, options: &GradingOptions) -> (Graded, Vec<Observation>) {
    let loaded = load::load(std::slice::from_ref(options.catalog));
    // The built-in rules at their own severities: no policy moves a grade.
    let analysis = rules::analyse(&loaded.inventory, RuleSet::built_in());
    let grader = Grader::new(server, options, Redactor::knowing(analysis.secrets));
    let replies = injection::read_replies(&grader);
    let checks = [
        pack::checks(&grader),
        advisories::checks(&grader),
        injection::checks(&grader, &analysis.hits, &replies),
        overreach::checks(&grader),
        leaks::checks(&grader),
        robustness::checks(&grader, &replies),
    ];
    let mut tally = Tally::default();
    checks.into_iter().flatten().for_each(|check| tally.conclude(&grader, check));
    let entry = loaded.inventory.servers.first().map_or(options.catalog.document.root(), |server| server.artifact.node);
    tally.finish(&grader, surface_digest(entry))
}
