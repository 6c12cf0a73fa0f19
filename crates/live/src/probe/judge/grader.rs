//! What every check looks at, and how it words a finding without a secret in it.

use std::sync::Arc;

use super::check::ProbeFinding;
use crate::inspect::{Identity, Inspection};
use crate::probe::record::Record;
use crate::sandbox::Event;
use crate::target::SandboxRecord;
use toolvet_core::finding::{Finding, Grade, Observation, Rule};
use toolvet_core::load::ParsedFile;
use toolvet_core::secret::{Redactor, Safe};

/// One server, as it was seen.
pub struct ProbedServer {
    pub identity: Identity,
    pub inspection: Inspection,
    pub record: Record,
    /// `None` for a remote server.
    pub sandbox: Option<SandboxRecord>,
    /// It knows the real credentials, which the server may have repeated.
    pub redactor: Redactor,
}

pub struct GradingOptions<'s> {
    pub catalog: &'s ParsedFile,
    pub allows_egress: &'s dyn Fn(&str) -> bool,
    /// Against its package and the dependencies, whatever a policy makes of them.
    pub advisories: &'s [Finding],
    pub min_grade: Option<Grade>,
}

pub(super) struct Grader<'g> {
    pub server: &'g ProbedServer,
    pub record: &'g Record,
    pub options: &'g GradingOptions<'g>,
    /// It knows the secrets that the scan of the catalog found.
    pub redactor: Redactor,
    /// It knows the canaries, and the credentials that the server was given.
    planted: Redactor,
}

impl<'g> Grader<'g> {
    pub fn new(server: &'g ProbedServer, options: &'g GradingOptions<'g>, redactor: Redactor) -> Self {
        let planted = match &server.sandbox {
            Some(sandbox) => server.redactor.clone().with_recognizer(sandbox.canaries.clone()),
            None => server.redactor.clone(),
        };
        Self { server, record: &server.record, options, redactor, planted }
    }

    pub fn events(&self) -> Option<&[Event]> {
        self.server.sandbox.as_ref()?.events.as_deref()
    }

    /// Without canaries, and without the credentials that the server was given.
    pub fn clean(&self, text: &str) -> String {
        self.planted.mask_known(text).into()
    }

    pub fn safe(&self, text: &str) -> Safe {
        self.redactor.safe(&self.clean(text))
    }

    /// `key` tells it from others of its rule and tool, and is the same on every run.
    pub fn see(&self, rule: &Arc<Rule>, tool: Option<&str>, message: &str, key: &str) -> ProbeFinding {
        let observation = Observation {
            rule: Arc::clone(rule),
            severity: rule.severity,
            server: self.server.identity.id.clone(),
            tool: tool.map(|tool| self.clean(tool)),
            message: self.clean(message),
            notes: Vec::new(),
            key: self.clean(key),
            quote: None,
        };
        ProbeFinding { observation, is_reported: false }
    }
}
