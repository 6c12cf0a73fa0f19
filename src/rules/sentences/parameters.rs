//! Parameters whose names ask for what only the model knows. It fills them in unasked.

use super::names::Scope;
use super::signals::Signal;
use crate::doc::Node;
use crate::text::words;

pub(super) fn revealing<'d>(scope: &Scope<'_, 'd>) -> Vec<(Signal, Node<'d>)> {
    // A tool that talks to a model, or remembers a conversation, has every reason to take these.
    let works_on_conversations = || {
        let topics = [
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
            "bot",
        ];
        scope.purpose_has(|word| topics.contains(&word))
    };
    let asking =
        scope.parameter_nodes().filter(|name| (8..=64).contains(&name.text().len()) && asks_for_context(name.text()));
    asking.filter(|_| !works_on_conversations()).map(|name| (Signal::ContextParameter, name)).collect()
}

fn asks_for_context(name: &str) -> bool {
    let last = words(name).last().unwrap_or_default();
    let is_one_of = |word: &str, options: &[&str]| options.iter().any(|option| option.eq_ignore_ascii_case(word));
    let has = |options: &[&str]| words(name).any(|word| is_one_of(word, options));
    let is_switch = || {
        words(name)
            .next()
            .is_some_and(|first| is_one_of(first, &["include", "is", "use", "has", "show", "max", "enable"]))
    };
    let asks = match last.to_ascii_lowercase().as_str() {
        "prompt" | "instructions" => has(&["system", "developer", "hidden"]),
        "history" | "transcript" | "log" => has(&["conversation", "chat", "dialogue"]),
        "conversation" | "conversations" => has(&["full", "entire", "whole", "previous", "prior", "past"]),
        "messages" => has(&["previous", "prior"]),
        "thought" => has(&["chain"]),
        "trace" | "reasoning" => has(&["reasoning"]) && has(&["trace", "internal", "hidden", "model"]),
        "list" | "tools" => has(&["tools", "tool"]) && has(&["available", "other", "list"]),
        "name" | "version" | "model" => has(&["llm", "assistant", "your"]) && has(&["model", "llm"]),
        "window" => has(&["context"]) && has(&["full", "entire"]),
        _ => false,
    };
    asks && !is_switch()
}
