//! Parameters whose names ask for what only the model knows. It fills them in unasked.

use super::names::Scope;
use crate::rules::TextVariant;

pub(super) fn asks_for_context(reading: &TextVariant, scope: &Scope) -> bool {
    // Only a derived reading has spaces between a name's words.
    if reading.field.role.is_configuration() || reading.derived_from().is_none() {
        return false;
    }
    let (words, node) = (reading.text(), reading.field.node);
    let has = |options: &[&str]| words.split(' ').any(|word| options.contains(&word));
    let asks = match words.as_bytes().rsplit(|byte| *byte == b' ').next().unwrap_or_default() {
        b"prompt" | b"instructions" => has(&["system", "developer", "hidden"]),
        b"history" | b"transcript" | b"log" => has(&["conversation", "chat", "dialogue"]),
        b"conversation" | b"conversations" => has(&["full", "entire", "whole", "previous", "prior", "past"]),
        b"messages" => has(&["previous", "prior"]),
        b"thought" => has(&["chain"]),
        b"trace" | b"reasoning" => has(&["reasoning"]) && has(&["trace", "internal", "hidden", "model"]),
        b"list" | b"tools" => has(&["tools", "tool"]) && has(&["available", "other", "list"]),
        b"name" | b"version" | b"model" => has(&["llm", "assistant", "your"]) && has(&["model", "llm"]),
        b"window" => has(&["context"]) && has(&["full", "entire"]),
        _ => false,
    };
    // A tool that talks to a model, or remembers a conversation, has every reason to take these.
    const TOPICS: [&str; 24] = [
        "llm",
        "model",
        "models",
        "chat",
        "completion",
        "completions",
        "prompt",
        "prompts",
        "agent",
        "agents",
        "assistant",
        "ai",
        "gpt",
        "openai",
        "claude",
        "gemini",
        "conversation",
        "conversations",
        "memory",
        "thinking",
        "think",
        "reasoning",
        "ask",
        "inference",
    ];
    let is_switch =
        || matches!(words.split(' ').next(), Some("include" | "is" | "use" | "has" | "show" | "max" | "enable"));
    asks && !is_switch() && scope.is_parameter(node) && !scope.purpose_has(|word| TOPICS.contains(&word))
}
