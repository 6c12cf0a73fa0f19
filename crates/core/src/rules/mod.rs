//! The rules: patterns from `rules/`, and one module a family for what patterns cannot say.

mod advisories;
mod contract;
mod disguise;
mod duplicates;
mod eras;
mod examine;
mod expression;
mod familiar;
mod fields;
mod launch;
mod neighbours;
mod paths;
mod patterns;
mod reading;
pub mod registry;
mod secrets;
mod sentences;
mod skills;
#[cfg_attr(not(feature = "source"), path = "source/absent.rs")]
mod source;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

pub use advisories::Advisories;
pub use contract::why_not_read_only;
pub use expression::Expression;
pub use patterns::RuleSet;
pub use reading::{Reader, TextVariant};
pub use toolvet_rules::CREDENTIAL_FILES;

use crate::finding::{Hit, Rule};
use crate::model::{Artifact, Bundle, Inventory, Server};

#[derive(Default)]
pub struct Analysis<'a> {
    pub hits: Vec<Hit<'a>>,
    /// Every credential met, so that it can be masked wherever else it appears.
    pub secrets: Vec<&'a str>,
}

impl Analysis<'_> {
    fn merged(mut self, mut other: Self) -> Self {
        self.hits.append(&mut other.hits);
        self.secrets.append(&mut other.secrets);
        self
    }
}

/// Does work that only one thread can do, while another builds what the rules will need.
pub fn while_preparing<'p, T: Send>(
    patterns: impl FnOnce() -> &'p RuleSet + Send,
    work: impl FnOnce() -> T + Send,
) -> T {
    let is_done = AtomicBool::new(false);
    let work = || {
        let result = work();
        is_done.store(true, Ordering::Relaxed);
        result
    };
    let prepare = || {
        sentences::prepare();
        patterns().compile_while(|| !is_done.load(Ordering::Relaxed));
    };
    rayon::join(work, prepare).0
}

/// The hits, order included, are the same for any number of threads.
pub fn analyse<'a>(inventory: &'a Inventory<'a>, patterns: &'a RuleSet) -> Analysis<'a> {
    let members = |group: Vec<usize>| group.into_iter().map(|index| &inventory.servers[index]).collect();
    let clients: Vec<Vec<&Server>> = neighbours::clients(inventory).into_iter().map(members).collect();
    let (mut analysis, structural) =
        rayon::join(|| examine::all(inventory, &clients, patterns), || check_structure(inventory, &clients));
    let capabilities = neighbours::capabilities(&analysis.hits);
    analysis.hits.par_extend(clients.par_iter().filter_map(|servers| neighbours::toxic_flow(servers, &capabilities)));
    analysis.hits.extend(structural);
    let code: Vec<Analysis> = inventory.code.par_iter().map(source::check).collect();
    let skill_files: Vec<&Artifact> = inventory.bundles.iter().flat_map(Bundle::artifacts).collect();
    let skills: Vec<Analysis> = skill_files.into_par_iter().map(|file| skills::check(file, patterns)).collect();
    code.into_iter().chain(skills).fold(analysis, Analysis::merged)
}

/// The rules that compare subjects, or read how a server starts.
fn check_structure<'a>(inventory: &'a Inventory<'a>, clients: &[Vec<&'a Server<'a>>]) -> Vec<Hit<'a>> {
    let mut hits: Vec<Hit> = clients.par_iter().flat_map_iter(|servers| neighbours::collisions(servers)).collect();
    for server in &inventory.servers {
        for word in server.launches.iter().filter_map(|launch| launch.unresolved.as_ref()) {
            let hit = Hit::on_word(&registry::INCOMPLETE_ANALYSIS, &server.artifact, word);
            hits.push(hit.with_message("The launch line nests too many wrappers to follow"));
        }
    }
    hits.extend(eras::check(inventory));
    hits.extend(launch::check(inventory));
    duplicates::across_artifacts(inventory, &mut hits);
    hits
}

/// The rules whose patterns match anywhere in a subject.
pub fn matching<'r>(subject: &Artifact, patterns: &'r RuleSet) -> Vec<&'r Arc<Rule>> {
    let (mut rules, mut reader) = (Vec::new(), Reader::default());
    for field in subject.fields() {
        reader.read(field, |reading| {
            patterns.search(reading, |rule, matches| rules.extend(matches.next().map(|_| rule)))
        });
    }
    rules
}

/// What a rule found in a text that is in no file.
pub struct TextMatch {
    pub rule: Arc<Rule>,
    pub severity: crate::finding::Severity,
    pub range: std::ops::Range<usize>,
}

/// Reads a text, such as a tool's reply, as if it were a tool's description.
pub fn scan_text(text: &str, rules: &RuleSet) -> Result<Vec<TextMatch>, crate::doc::Problem> {
    let document = crate::doc::Document::of_text("text", text)?;
    let tool = Artifact::new(crate::model::ArtifactKind::Tool, "", "", document.root());
    let inventory = Inventory { configs: vec![tool], ..Inventory::default() };
    let matched = |hit: &Hit| TextMatch {
        rule: Arc::clone(hit.rule),
        severity: hit.severity,
        range: hit.range.clone().unwrap_or(0..text.len()),
    };
    Ok(analyse(&inventory, rules).hits.iter().map(matched).collect())
}
