//! The tools, and calling one.

use serde_json::{Value, json};

use super::arguments::Kind::{Flag, OneOf, Text};
use super::arguments::{self, Arguments, Parameter};
use super::error::{InvalidCall, ToolError, ToolResult};
use super::{Setup, grades, scans};
use toolvet_core::rules::registry;

struct Tool {
    name: &'static str,
    description: &'static str,
    parameters: &'static [Parameter],
    run: fn(&Setup, &Arguments) -> ToolResult,
}

const CONTENT: Parameter = Parameter::optional("content", Text, "The document itself, in place of a path.");

const TOOLS: [Tool; 5] = [
    Tool {
        name: "scan_config",
        description: "Vets an MCP client config, or the configs, catalogs, skills, hooks and instruction files in a \
            folder. Gives a verdict, and the rule and place of each finding.",
        parameters: &[Parameter::optional("path", Text, "A config or a folder, under one of the roots."), CONTENT],
        run: scans::config,
    },
    Tool {
        name: "scan_catalog",
        description: "Vets a catalog of a server's tools, prompts and resources. Gives a verdict, and the rule and \
            place of each finding.",
        parameters: &[Parameter::optional("path", Text, "A catalog, under one of the roots."), CONTENT],
        run: scans::catalog,
    },
    Tool {
        name: "check_server",
        description: "Looks up a server's signed grade in the team's index. A server without a grade is unknown, \
            which is neither good nor bad.",
        parameters: &[Parameter::required("server", Text, "A reference such as npm/NAME@VERSION, or an address.")],
        run: grades::check,
    },
    Tool {
        name: "verify_attestation",
        description: "Allows or refuses a server by a signed grade and a saved catalog, which shows whether it has \
            changed since its audit.",
        parameters: &[
            Parameter::required("catalog", Text, "The path of the server's catalog, under one of the roots."),
            Parameter::optional("attestation", Text, "The path of the signed grade; by default the index's latest."),
            Parameter::optional("server_id", Text, "The server, in a catalog that has several."),
            Parameter::optional("min_grade", OneOf(&["A", "B"]), "The lowest grade that is allowed; by default B."),
            Parameter::optional("require_egress_verified", Flag, "Whether the audit has to have verified egress."),
        ],
        run: grades::verify,
    },
    Tool {
        name: "explain_rule",
        description: "Says what a rule matches, why that matters and how to fix it. Without a rule, lists them all.",
        parameters: &[Parameter::optional("rule", Text, "An id such as TV-TP001, or a rule's name.")],
        run: explain_rule,
    },
];

pub fn definitions() -> Value {
    let definition = |tool: &Tool| {
        json!({
            "name": tool.name,
            "description": tool.description,
            "inputSchema": arguments::schema(tool.parameters),
            "annotations": { "readOnlyHint": true, "openWorldHint": false },
        })
    };
    TOOLS.iter().map(definition).collect()
}

/// What goes wrong within a call is a result, which the model can act on.
pub fn call(setup: &Setup, params: &Value) -> Result<Value, InvalidCall> {
    let tool = TOOLS.iter().find(|tool| params["name"] == tool.name).ok_or(InvalidCall::UnknownTool)?;
    let given = Some(&params["arguments"]).filter(|given| given.is_object() || given.is_null());
    let arguments = Arguments::check(given.ok_or(InvalidCall::ArgumentsNotAnObject)?, tool.parameters);
    tracing::info!(tool = tool.name, "answering a call");
    let content = |text: String| json!([{ "type": "text", "text": text }]);
    Ok(match arguments.and_then(|arguments| (tool.run)(setup, &arguments)) {
        Ok(answer) => json!({ "content": content(answer.to_string()), "structuredContent": answer, "isError": false }),
        Err(error) => json!({ "content": content(error.to_string()), "isError": true }),
    })
}

/// Without the rule's examples and patterns, which are attacks.
fn explain_rule(_: &Setup, arguments: &Arguments) -> ToolResult {
    let Some(name) = arguments.text("rule") else {
        let rules: Vec<Value> = registry::ALL.iter().map(|rule| json!({ "id": rule.id, "name": rule.name })).collect();
        return Ok(json!({ "rules": rules }));
    };
    let rule = registry::find(name).ok_or_else(|| ToolError::UnknownRule {
        suggestion: registry::suggest(name).filter(|_| name.len() < 100).map(|rule| rule.id.clone()),
    })?;
    Ok(json!({
        "id": rule.id,
        "name": rule.name,
        "title": rule.title,
        "severity": rule.severity,
        "category": rule.family().category,
        "matches": rule.matches,
        "why": rule.why,
        "false_alarms": rule.false_alarms,
        "fix": rule.fix,
    }))
}
