//! From the probes' results to the score, the grade and its reason.

use toolvet_core::finding::Grade;
use toolvet_core::finding::Severity;
use toolvet_core::report::audit::{Category, Probe, Status};

pub fn score(probes: &[Probe]) -> u8 {
    let cost = |probe: &Probe| match probe.severity {
        Severity::Critical => 35,
        Severity::High => 20,
        Severity::Medium => 10,
        Severity::Low => 4,
        Severity::Info => 0,
    };
    probes
        .iter()
        .filter(|probe| probe.status == Status::Fail)
        .fold(100, |score, probe| score.saturating_sub(cost(probe)))
}

/// Of a category, from those of its probes.
pub fn status(statuses: &[Status]) -> Status {
    match statuses {
        _ if statuses.contains(&Status::Fail) => Status::Fail,
        [first, rest @ ..] if rest.iter().all(|other| other == first) => *first,
        _ => Status::Partial,
    }
}

/// `failures` are a few words each, with the category that they fail. `caveats` say what keeps it from an A.
/// `advisories` are those that cap it, each with its cap.
pub fn grade(failures: &[(Category, String)], caveats: &[String], advisories: &[(Grade, String)]) -> (Grade, String) {
    let (grade, reason) = of_probes(failures, caveats);
    let Some((cap, worst)) = advisories.iter().min_by_key(|(cap, _)| std::cmp::Reverse(*cap)) else {
        return (grade, reason);
    };
    let more = if advisories.len() > 1 { format!(" (and {} more)", advisories.len() - 1) } else { String::new() };
    let reason = if grade == Grade::A { String::new() } else { format!(" {reason}") };
    (grade.max(*cap), format!("{worst}{more}.{reason}"))
}

fn of_probes(failures: &[(Category, String)], caveats: &[String]) -> (Grade, String) {
    let worst = |category: &Category| match category {
        Category::Injection | Category::Leak => Grade::F,
        Category::Overreach | Category::Robustness => Grade::D,
    };
    let Some(grade) = failures.iter().map(|(category, _)| worst(category)).max() else {
        return match caveats {
            [] => (Grade::A, "All four categories passed, every tool was called, and most did their work.".into()),
            _ => (Grade::B, format!("No category failed, but {}.", caveats.join("; "))),
        };
    };
    let reason = |category: Category| {
        let mut own = failures.iter().filter(|failure| failure.0 == category).map(|(_, what)| what);
        let (first, more) = (own.next()?, own.count());
        let more = if more == 0 { String::new() } else { format!(" (and {more} more)") };
        Some(format!("{} {} failed: {first}{more}.", category.code(), category.name()))
    };
    let mut categories = Category::ALL;
    categories.sort_by_key(|category| std::cmp::Reverse(worst(category)));
    (grade, categories.into_iter().filter_map(reason).collect::<Vec<_>>().join(" "))
}
