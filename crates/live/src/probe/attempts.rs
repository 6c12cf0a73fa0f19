//! Looks for arguments with which a tool succeeds, so that its probes get past its first check.

use std::collections::BTreeMap;

use serde_json::Value;

use super::arguments::{ATTEMPTS, Builder};
use super::learned::Learned;
use super::plan::{self, ProbeEnvironment, Step, claims_read_only, name_of};
use toolvet_core::doc::{Document, Node};

pub(super) struct Attempts<'a> {
    environment: &'a ProbeEnvironment<'a>,
    pub learned: Learned,
    /// For each tool that may be tried again, its definition and the arguments that it has turned down.
    open: BTreeMap<String, (Document, Vec<Value>)>,
}

impl<'a> Attempts<'a> {
    pub fn new(environment: &'a ProbeEnvironment<'a>) -> Self {
        Self { environment, learned: Learned::default(), open: BTreeMap::new() }
    }

    /// Outside the sandbox a real id could have something real deleted, so only readers get a second attempt.
    pub fn first(&mut self, tool: Node) -> Vec<Step> {
        let (name, environment) = (name_of(tool), self.environment);
        let given = environment.inputs.of(name);
        let mut builder = Builder::of(tool, &environment.root).given(given);
        if given.is_none() && (environment.is_isolated || claims_read_only(tool)) {
            let definition = Document::parse("tool.json", tool.document().text()[tool.span()].into());
            self.open.extend(definition.ok().map(|definition| (name.into(), (definition, vec![builder.ordinary()]))));
        }
        plan::for_tool(name, builder, environment)
    }

    /// An ordinary call that has not been tried, and the probes that are built on it.
    pub fn next(&mut self, name: &str) -> Option<Vec<Step>> {
        let (definition, tried) = self.open.get_mut(name)?;
        let builder =
            |attempt| Builder::of(definition.root(), &self.environment.root).at_attempt(attempt, &self.learned);
        let attempt = (0..ATTEMPTS).find(|attempt| !tried.contains(&builder(*attempt).ordinary()))?;
        tried.push(builder(attempt).ordinary());
        Some(plan::for_tool(name, builder(attempt), self.environment))
    }

    /// What a tool turned down may work once another tool has made something.
    pub fn start_over(&mut self, name: &str) -> Option<Vec<Step>> {
        self.open.get_mut(name)?.1.clear();
        self.next(name)
    }
}
