//! One run, as the summary and the evidence see it.

use serde_json::Value;

use super::Request;
use super::mask::Masker;
use super::run::{Exchange, Record, Timeline};
use super::source::Source;
use crate::sandbox::Program;

pub struct Case<'c> {
    pub request: &'c Request<'c>,
    pub program: &'c Program,
    pub source: &'c Source,
    pub record: &'c Record,
    pub timeline: &'c Timeline,
    pub masker: Masker<'c>,
}

impl Case<'_> {
    pub fn transport(&self) -> &'static str {
        if self.request.http.is_some() { "streamable-http" } else { "stdio" }
    }

    /// The result or the error of a call, masked.
    pub fn result_of(&self, exchange: &Exchange) -> String {
        let reply = exchange.reply.as_ref().unwrap_or_else(|cause| cause);
        let Ok(message) = serde_json::from_str::<Value>(reply) else { return self.masker.text(reply) };
        self.masker.value(message.get("result").or(message.get("error")).unwrap_or(&message)).to_string()
    }
}
