//! The severity that an OSV record states, as a word or as a CVSS vector.

use cvss::Cvss;

use crate::doc::Node;
use crate::finding::Severity;

/// The library scores a version 3 vector that lacks one of these as if nothing were at stake.
const BASE_METRICS_V3: [&str; 8] = ["/AV:", "/AC:", "/PR:", "/UI:", "/S:", "/C:", "/I:", "/A:"];

/// The worst that a record, or an entry of its `affected`, gives in any form that can be read.
pub(super) fn stated_in(holder: Node) -> Option<Severity> {
    let labels = holder.all(&["database_specific", "ecosystem_specific"]).filter_map(|it| it.get("severity"));
    let scores = holder.all(&["severity"]).flat_map(Node::items).filter_map(|it| it.get("score"));
    labels.chain(scores).map(|node| node.text().trim()).filter_map(|text| of_word(text).or_else(|| of_cvss(text))).max()
}

fn of_word(word: &str) -> Option<Severity> {
    if word.eq_ignore_ascii_case("moderate") { Some(Severity::Medium) } else { word.parse().ok() }
}

/// A vector, or the score that was worked out from one.
fn of_cvss(text: &str) -> Option<Severity> {
    if text.starts_with("CVSS:3") && !BASE_METRICS_V3.iter().all(|metric| text.contains(metric)) {
        return None;
    }
    let (score, worst) = match text.trim_start_matches("CVSS:2.0/").parse::<Cvss>() {
        // The scale of version 2 ends at high.
        Ok(vector @ Cvss::CvssV20(_)) => (vector.score(), Severity::High),
        Ok(vector) => (vector.score(), Severity::Critical),
        Err(_) => (text.parse().ok()?, Severity::Critical),
    };
    let severity = match score {
        9.0..=10.0 => Severity::Critical,
        7.0..9.0 => Severity::High,
        4.0..7.0 => Severity::Medium,
        0.0..4.0 => Severity::Low,
        _ => return None,
    };
    Some(severity.min(worst))
}
