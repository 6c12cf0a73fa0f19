//! Stands in for this folder in a build without the feature `source`: code that was not analysed never passes.

use crate::finding::Hit;
use crate::model::Artifact;
use crate::rules::Analysis;
use crate::rules::registry::INCOMPLETE_ANALYSIS;

pub(super) fn check<'a>(file: &'a Artifact<'a>) -> Analysis<'a> {
    let message = "The code was not analysed, because this build of toolvet lacks the feature `source`";
    Analysis { hits: vec![Hit::on_name(&INCOMPLETE_ANALYSIS, file).with_message(message)], secrets: Vec::new() }
}
