//! JSON-RPC, in both eras. Nothing is kept between requests: each is answered in the era that it is written in.

use serde_json::{Value, json};

use super::{Setup, tools};
use toolvet_core::model::{Era, Revision};
use toolvet_core::report::VERSION;

const REVISION: &str = "io.modelcontextprotocol/protocolVersion";
const CLIENT_CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";
const SERVER_INFO: &str = "io.modelcontextprotocol/serverInfo";
const PARSE_ERROR: i64 = -32700;
const INVALID_REQUEST: i64 = -32600;
const METHOD_NOT_FOUND: i64 = -32601;
const INVALID_PARAMS: i64 = -32602;
const REVISION_UNSUPPORTED: i64 = -32022;
const MAX_BATCH_LEN: usize = 100;
/// The tools change only with the program.
const CACHE_MILLISECONDS: u64 = 3_600_000;

fn error(code: i64, message: &str) -> Value {
    json!({ "code": code, "message": message })
}

/// An id is never null: where the request has none that can be read, neither has the error.
fn reply(id: Option<&Value>, outcome: Result<Value, Value>) -> Value {
    let mut reply = match outcome {
        Ok(result) => json!({ "jsonrpc": "2.0", "result": result }),
        Err(error) => json!({ "jsonrpc": "2.0", "error": error }),
    };
    if let Some(id) = id {
        reply["id"] = id.clone();
    }
    reply
}

pub fn too_long() -> Value {
    reply(None, Err(error(INVALID_REQUEST, "The message is over the size limit")))
}

pub fn answer(setup: &Setup, line: &[u8]) -> Option<Value> {
    match serde_json::from_slice(line) {
        _ if line.trim_ascii().is_empty() => None,
        Ok(Value::Array(batch)) if (1..=MAX_BATCH_LEN).contains(&batch.len()) => {
            let replies: Vec<Value> = batch.iter().filter_map(|message| answer_one(setup, message)).collect();
            (!replies.is_empty()).then(|| replies.into())
        }
        Ok(message) => answer_one(setup, &message),
        Err(_) => Some(reply(None, Err(error(PARSE_ERROR, "The message is not JSON")))),
    }
}

/// A notification or a response gets no answer.
fn answer_one(setup: &Setup, message: &Value) -> Option<Value> {
    let id = message.get("id").filter(|id| id.is_string() || id.is_i64() || id.is_u64());
    match (message["method"].as_str().filter(|_| message["jsonrpc"] == "2.0"), id) {
        (Some(method), Some(_)) => Some(reply(id, request(setup, method, &message["params"]))),
        (Some(_), None) if message.get("id").is_none() => None,
        (None, _) if message.get("result").or(message.get("error")).is_some() => None,
        _ => Some(reply(id, Err(error(INVALID_REQUEST, "The message is not a request")))),
    }
}

fn era(method: &str, meta: &Value) -> Result<Era, Value> {
    if method != "server/discover" && meta.get(REVISION).or(meta.get(CLIENT_CAPABILITIES)).is_none() {
        return Ok(Era::Initialize);
    }
    let named = meta[REVISION].as_str().ok_or_else(|| error(INVALID_PARAMS, "_meta lacks the protocol version"))?;
    if named != Revision::STATELESS.name() {
        let mut error = error(REVISION_UNSUPPORTED, "The protocol version is not supported");
        error["data"] = json!({ "supported": [Revision::STATELESS.name()], "requested": named });
        return Err(error);
    }
    match meta[CLIENT_CAPABILITIES].is_object() {
        true => Ok(Era::Stateless),
        false => Err(error(INVALID_PARAMS, "_meta lacks the client's capabilities")),
    }
}

fn request(setup: &Setup, method: &str, params: &Value) -> Result<Value, Value> {
    let era = era(method, &params["_meta"])?;
    let (identity, capabilities) = (json!({ "name": "toolvet", "version": VERSION }), json!({ "tools": {} }));
    let mut result = match (method, era) {
        ("initialize", Era::Initialize) => {
            let proposed = params["protocolVersion"].as_str().and_then(|name| name.parse::<Revision>().ok());
            let agreed = proposed.filter(|revision| revision.era() == era).unwrap_or(Revision::LAST_WITH_INITIALIZE);
            json!({ "protocolVersion": agreed.name(), "capabilities": capabilities, "serverInfo": identity })
        }
        ("ping", Era::Initialize) => json!({}),
        ("server/discover", _) => {
            json!({ "supportedVersions": [Revision::STATELESS.name()], "capabilities": capabilities })
        }
        ("tools/list", _) if params["cursor"].is_null() => json!({ "tools": tools::definitions() }),
        ("tools/list", _) => return Err(error(INVALID_PARAMS, "There is no such cursor")),
        ("tools/call", _) => tools::call(setup, params).map_err(|cause| error(INVALID_PARAMS, &cause.to_string()))?,
        _ => return Err(error(METHOD_NOT_FOUND, "Method not found")),
    };
    if era == Era::Stateless {
        result["resultType"] = "complete".into();
        result["_meta"] = json!({ SERVER_INFO: identity });
        if method != "tools/call" {
            result["ttlMs"] = CACHE_MILLISECONDS.into();
            result["cacheScope"] = "public".into();
        }
    }
    Ok(result)
}
