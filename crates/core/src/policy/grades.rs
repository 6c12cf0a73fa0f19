//! POL: servers whose signed grade is missing or too low.

use super::Policy;
use super::trust::{Minimum, Standing};
use crate::finding::Hit;
use crate::model::{Digest, Server};
use crate::rules::registry::{GRADE_MISSING, GRADE_TOO_LOW};

impl Policy<'_> {
    /// `None` for a server that needs no grade.
    pub fn min_grade(&self, server: &Server) -> Minimum {
        let trust = self.trust.as_ref().filter(|_| server.artifact.is_configured && !server.is_disabled)?;
        self.scopes(server.id()).iter().find_map(|scope| scope.min_grade).unwrap_or(trust.min_grade)
    }

    pub(super) fn check_grade<'a>(&self, server: &'a Server<'a>) -> Option<Hit<'a>> {
        let minimum = self.min_grade(server)?;
        let (rule, note) = match self.grades.get(&server.artifact.node) {
            Some(Standing::Graded(grade)) if *grade <= minimum => return None,
            Some(Standing::Graded(grade)) => (&GRADE_TOO_LOW, format!("it is {grade}, and {minimum} is required")),
            Some(Standing::Ungraded { reason }) => (&GRADE_MISSING, reason.clone()),
            None => (&GRADE_MISSING, "it was not looked up".into()),
        };
        // A suppression lapses when the server starts another way, or fails for another reason.
        let launches = server.launches.iter().filter_map(|launch| Some(launch.digests()?[0]));
        let covered = Digest::of(launches.chain([Digest::of_text(&note)]));
        Some(Hit::on_name(rule, &server.artifact).with_digest(covered).with_note(note))
    }
}
