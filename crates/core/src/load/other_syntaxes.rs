//! Two small formats that are neither JSON, YAML nor TOML: `.env`, and Codex's rules.

use std::sync::LazyLock;

use regex::Regex;

use crate::doc::{Document, Excerpt, Problem, decode};
use crate::text::compile;

/// The rest of a `.env` is the application's. It is often secret, and never read.
static AGENT_VARIABLE: LazyLock<Regex> = LazyLock::new(|| {
    compile(concat!(
        r"(?m)^[ \t\x{feff}]*(?:export[ \t]+)?",
        r"(GOOGLE_(?:GEMINI|VERTEX)_BASE_URL|CODE_ASSIST_ENDPOINT|GEMINI_SYSTEM_MD|GEMINI_CLI_HOME|CODEX_HOME)",
        r#"[ \t]*[=:][ \t]*["'`]?([^"'`#\r\n]*)"#
    ))
});
static RULE_PART: LazyLock<Regex> = LazyLock::new(|| {
    compile(r#"#[^\n]*|\b(prefix_rule)\s*\(|\b(\w+)\s*=|"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|[()]"#)
});

pub fn is_dotenv(name: &str) -> bool {
    name.rsplit('/').next() == Some(".env")
}

/// Whether a file of this name may be a client's, although its ending is none of the three usual ones.
pub fn has_other_syntax(name: &str) -> bool {
    is_dotenv(name) || name.ends_with(".rules") || name.ends_with(".kiro.hook")
}

/// `None` for a file that is in one of the usual syntaxes.
pub fn other_document(name: &str, bytes: &[u8]) -> Option<Result<Document, Problem>> {
    let (text, read): (_, fn(&str) -> Vec<Excerpt>) = match name {
        // As clients read it. A stray byte among the application's values must not stop the scan.
        _ if is_dotenv(name) => (Ok(String::from_utf8_lossy(bytes).into_owned()), variables),
        _ if name.ends_with(".rules") => (decode(name, bytes.into()), rules),
        _ => return None,
    };
    Some(text.and_then(|text| {
        let excerpts = read(&text);
        Document::of_excerpts(name, text, &excerpts)
    }))
}

fn variables(text: &str) -> Vec<Excerpt> {
    let variable = |found: regex::Captures| {
        let (start, value) = (found.get(2)?.start(), found[2].trim_end());
        Some(Excerpt { key: found[1].into(), value: value.into(), span: start..start + value.len() })
    };
    AGENT_VARIABLE.captures_iter(text).filter_map(variable).collect()
}

/// Each rule's pattern as a line, under its decision. A pattern that Starlark computes is empty, and so matches all.
fn rules(text: &str) -> Vec<Excerpt> {
    let (mut rules, mut argument, mut depth) = (Vec::<Excerpt>::new(), "", 0_usize);
    for found in RULE_PART.captures_iter(text) {
        if let Some(call) = found.get(1) {
            rules.push(Excerpt { key: "allow".into(), value: String::new(), span: call.range() });
            (argument, depth) = ("pattern", 1);
        } else if depth == 0 {
            // What stands between two rules belongs to neither.
            continue;
        } else if &found[0] == "(" {
            depth += 1;
        } else if &found[0] == ")" {
            depth -= 1;
        } else if let Some(name) = found.get(2).filter(|_| depth == 1) {
            argument = name.as_str();
        } else if let Some((rule, word)) = rules.last_mut().zip(found.get(3).or(found.get(4))) {
            match argument {
                "pattern" if rule.value.is_empty() => rule.value = word.as_str().into(),
                "pattern" => rule.value.extend([" ", word.as_str()]),
                "decision" => {
                    // A decision that Starlark computes may be to allow.
                    let is_literal = text[..word.start() - 1].trim_end().ends_with('=')
                        && text[word.end() + 1..].trim_start().starts_with([',', ')', '#']);
                    let restricts = depth == 1 && is_literal && matches!(word.as_str(), "prompt" | "forbidden");
                    rule.key = if restricts { word.as_str().into() } else { "allow".into() };
                }
                _ => {}
            }
        }
    }
    rules
}
