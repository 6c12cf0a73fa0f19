//! One run, as the summary and the evidence see it.

use serde_json::Value;

use super::Request;
use super::run::{Exchange, Record};
use super::source::SourceScan;
use crate::sandbox::Program;
use toolvet_core::secret::Redactor;

pub struct Observation<'c> {
    pub request: &'c Request<'c>,
    pub program: &'c Program,
    pub source: &'c SourceScan,
    pub record: &'c Record,
    pub redactor: &'c Redactor,
}

impl Observation<'_> {
    pub fn transport(&self) -> &'static str {
        if self.request.http.is_some() { "streamable-http" } else { "stdio" }
    }

    /// The result or the error of a call, masked.
    pub fn result_of(&self, exchange: &Exchange) -> String {
        let reply = &exchange.reply.as_ref().map_or_else(ToString::to_string, String::clone);
        let Ok(message) = serde_json::from_str::<Value>(reply) else { return self.redactor.mask_text(reply) };
        self.redactor.mask_value(message.get("result").or(message.get("error")).unwrap_or(&message)).to_string()
    }
}
