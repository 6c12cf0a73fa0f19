//! The server that an MCP Rigor test file declares. Its tests are not run, and its headers are not sent.

use std::path::Path;

use super::words::{expand, split};
use super::{Given, Target};
use crate::sandbox::LaunchLine;
use toolvet_core::doc::{Document, Node, Position, Problem};
use toolvet_core::secret::{Safe, redacted};

pub(super) fn read(path: &Path, given: &Given) -> Result<Target, Problem> {
    let name = path.to_string_lossy();
    let bytes = toolvet_fs::read_text(path, &name)?;
    let text = String::from_utf8_lossy(&bytes);
    let lines: Vec<&str> = text.trim_start_matches('\u{feff}').lines().collect();
    let find =
        |keywords: &[&str]| lines.iter().enumerate().find_map(|(at, line)| Some((at, value_of(line, keywords)?)));
    let (at, declared) = find(&["server", "mcp url", "connect to"])
        .or_else(|| find(&["named server", "compare target"]))
        .ok_or_else(|| Problem::new(&name, "it has no `Server:` or `MCP URL:` line"))?;
    let position = Position { line: at + 1, column: 1 };
    let fill = |text: &str| expand(text, given.variables);

    let mut target = if declared.starts_with("https://") || declared.starts_with("http://") {
        Target::at(declared)
    } else {
        let options = options(&name, &lines, at)?;
        let option = |key| options.as_ref().and_then(|options| options.root().get(key));
        let variables = option("env").into_iter().flat_map(Node::members);
        let line = LaunchLine {
            variables: variables.map(|(name, value)| (name.text().into(), fill(value.text()))).collect(),
            folder: option("cwd").map(|folder| fill(folder.text()).into()),
            file: Some(path.into()),
            ..LaunchLine::default()
        };
        let written = split(declared).map_err(|cause| Problem::at(&name, position, cause.to_string()))?;
        let words = written.iter().map(|word| fill(word)).chain(given.arguments.iter().cloned()).collect();
        let target = Target::of_words(words, line).map_err(|cause| Problem::at(&name, position, cause.to_string()))?;
        Target { reference: redacted(&written), ..target }
    };
    target.id = path.file_stem().unwrap_or_default().to_string_lossy().into();
    target.place = Some((Safe::new(name), position));
    Ok(target)
}

/// What follows `Keyword:` or `Keyword "name":`.
fn value_of<'l>(line: &'l str, keywords: &[&str]) -> Option<&'l str> {
    let (head, value) = line.split_once(':')?;
    let keyword = head.split('"').next()?.trim();
    keywords.iter().any(|known| known.eq_ignore_ascii_case(keyword)).then(|| value.trim())
}

/// The indented YAML under the first `Server options:` after line `after`.
fn options(name: &str, lines: &[&str], after: usize) -> Result<Option<Document>, Problem> {
    let Some(heading) = (after..lines.len()).find(|at| value_of(lines[*at], &["server options"]).is_some()) else {
        return Ok(None);
    };
    let depth = |line: &str| line.len() - line.trim_start().len();
    let is_inside = |line: &&&str| line.trim().is_empty() || depth(line) > depth(lines[heading]);
    let block: Vec<&str> = lines[heading + 1..].iter().take_while(is_inside).copied().collect();
    // Blank lines before it keep an error's line number true.
    let text = format!("{}{}\n", "\n".repeat(heading + 1), block.join("\n"));
    let in_file = |problem: Problem| Problem { file: Safe::new(name), ..problem };
    Document::parse("options.yaml", text.into()).map(Some).map_err(in_file)
}
