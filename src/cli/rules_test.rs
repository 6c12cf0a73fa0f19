//! `rules test`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::output::{self, ERROR, WARNING};
use super::{Failure, Outcome, Verdict};
use toolvet_core::example::{self, Summary};
use toolvet_core::text::counted;

pub(super) fn run(files: &[PathBuf]) -> Outcome {
    let mut summary = Summary::default();
    for file in files {
        match toolvet_fs::read_document(file) {
            Ok(document) => example::test_file(&document, &mut summary),
            Err(problem) => summary.errors.push(problem),
        }
    }
    let count = summary.passed + summary.failures.len();
    output::complain(WARNING, &summary.warnings);
    output::complain(ERROR, &summary.errors);
    if count + summary.left_to_tests == 0 {
        return if summary.errors.is_empty() {
            Err(Failure::new("there is nothing to test; give a rule `examples`, with `bad` and `good` ones"))
        } else {
            Ok(Verdict::Incomplete)
        };
    }
    output::print(|out| write_summary(&summary, out))?;
    Ok(match (summary.errors.is_empty(), summary.failures.is_empty()) {
        (false, _) => Verdict::Incomplete,
        (true, false) => Verdict::Fail,
        (true, true) => Verdict::Pass,
    })
}

fn write_summary(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    for failure in &summary.failures {
        writeln!(out, "{}", failure.problem)?;
        failure.details.iter().try_for_each(|line| writeln!(out, "    {line}"))?;
        writeln!(out)?;
    }
    write!(out, "{} passed, {} failed", counted(summary.passed, "example"), summary.failures.len())?;
    if summary.left_to_tests > 0 {
        write!(out, ", {} skipped (covered by a named test)", summary.left_to_tests)?;
    }
    if !summary.errors.is_empty() {
        write!(out, "; {} kept the rest from running", counted(summary.errors.len(), "error"))?;
    }
    writeln!(out)
}
