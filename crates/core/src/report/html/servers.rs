//! The matrix of servers and their capabilities.

use std::collections::{BTreeMap, BTreeSet};

use super::rows::Rows;
use crate::report::{Layout, Report, ServerSummary, wording};
use crate::secret::Safe;

pub(super) struct Matrix<'r> {
    pub servers: Rows<'r, ServerSummary>,
    pub capabilities: BTreeSet<&'r str>,
    /// A finding names its server by id alone, so servers that share an id share this count.
    failing: BTreeMap<&'r Safe, usize>,
}

impl<'r> Matrix<'r> {
    pub fn of(report: &'r Report, layout: &Layout) -> Self {
        let servers = Rows::of(&report.servers, layout);
        let capabilities = servers.shown.iter().flat_map(|server| &server.capabilities).map(String::as_str).collect();
        let mut failing = BTreeMap::new();
        let failed_by = report.active().iter().filter(|finding| report.is_failed_by(finding));
        for id in failed_by.filter_map(|finding| finding.server.as_ref()) {
            *failing.entry(id).or_default() += 1;
        }
        Self { servers, capabilities, failing }
    }

    pub fn failing_findings(&self, server: &ServerSummary) -> Option<usize> {
        self.failing.get(&server.id).copied()
    }

    /// For each column, whether the server has that capability.
    pub fn cells(&self, server: &ServerSummary) -> Vec<bool> {
        self.capabilities.iter().map(|capability| server.capabilities.contains(*capability)).collect()
    }

    /// Where the server comes from, and where it is configured.
    pub fn caption(&self, server: &ServerSummary) -> String {
        let mut facts: Vec<String> = wording::origins(server).take(3).chain([wording::place(server)]).collect();
        facts.extend(server.disabled.then(|| "disabled".into()));
        facts.join(" · ")
    }
}
