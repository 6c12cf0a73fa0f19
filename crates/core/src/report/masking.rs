//! Masks a scan's secrets in the texts that were written before the scan had found them.

use super::Report;
use crate::secret::Redactor;

impl Report {
    /// Errors and paths come from reading the files, and may hold what another file shows to be a secret.
    pub(crate) fn masked_again(mut self, redactor: &Redactor) -> Self {
        let problems = self.coverage.problems.iter_mut().chain(&mut self.coverage.warnings);
        let of_problems = problems.flat_map(|problem| [&mut problem.file, &mut problem.cause]);
        let incomplete = self.findings.iter_mut().filter(|finding| finding.artifact.is_none());
        let of_findings = incomplete.flat_map(|finding| [&mut finding.file, &mut finding.message]);
        let skipped = self.coverage.skipped.iter_mut().map(|skipped| &mut skipped.path);
        let declared = self.declared.iter_mut().flat_map(|declared| {
            declared.facts.iter_mut().flat_map(|fact| [&mut fact.file, &mut fact.value]).chain([&mut declared.folder])
        });
        let texts = of_problems.chain(of_findings).chain(skipped).chain(declared).chain(&mut self.policy.path);
        texts.for_each(|text| redactor.mask_again(text));
        self
    }
}
