//! The baseline file. `schemas/baseline.schema.json` describes it.

use std::fmt::Write;

use rayon::prelude::*;

use super::record::{Baseline, Record, Revision, ServerRecord};
use super::value::{Form, Value};
use crate::doc::{Document, Node, Problem};
use crate::model::{Artifact, ArtifactKind, Role};
use crate::text::{json_string, quoted};

pub(super) const FORMAT: &str = "1";
/// The `source` of a server in a config. The table of kinds has the others.
const CONFIGURED: &str = "config";
const LINE_WIDTH: usize = 100;

impl<'d> Baseline<'d> {
    pub fn parse(document: &'d Document) -> Result<Self, Problem> {
        let root = document.root();
        let Some(format) = root.get("toolvet_baseline") else {
            return Err(root.problem(if root.get("argusgate_version").is_some() && root.get("artifacts").is_some() {
                "this is an ArgusGate baseline, which holds only hashes. Check your servers against it with ArgusGate \
                 one last time, delete it, and run `toolvet baseline create --output` with the same name"
            } else {
                "this is not a toolvet baseline; make one with `toolvet baseline create`"
            }));
        };
        if format.text() != FORMAT {
            return Err(format.problem(format!(
                "this release reads baseline format {FORMAT}; a later format needs a newer toolvet"
            )));
        }
        let revision = match root.get("revision") {
            None => Revision::First,
            Some(number) if number.text() == "1" => Revision::First,
            Some(number) if number.text() == "2" => Revision::Second,
            Some(number) if number.text() == "3" => Revision::Third,
            Some(number) => return Err(number.problem("this revision of the baseline format needs a newer toolvet")),
        };
        let entries: Vec<Node> = member(root, "servers", Node::is_list)?.items().collect();
        let servers: Vec<_> = entries.into_par_iter().map(read_server).collect();
        let (name, servers) = (document.name(), servers.into_iter().collect::<Result<_, _>>()?);
        let pins_instructions = root.get("pins_instructions").and_then(Node::as_bool) == Some(true);
        Ok(Self { name, revision, pins_instructions, servers, configs: Vec::new() })
    }
}

fn member<'d>(holder: Node<'d>, key: &str, fits: impl Fn(Node<'d>) -> bool) -> Result<Node<'d>, Problem> {
    let keys = [key];
    let mut copies = holder.all(&keys);
    copies.next().filter(|value| fits(*value) && copies.next().is_none()).ok_or_else(|| {
        holder.problem(format!(
            "`{key}` is missing, repeated or malformed here; restore the baseline from version control"
        ))
    })
}

fn is_text(node: Node) -> bool {
    node.as_str().is_some()
}

fn read_server(entry: Node<'_>) -> Result<ServerRecord<'_>, Problem> {
    let id = member(entry, "id", is_text)?;
    let kind_of = |source: Node| match source.text() {
        CONFIGURED => Some(ArtifactKind::Server),
        source => ArtifactKind::from_baseline_source(source),
    };
    let source = member(entry, "source", |source| kind_of(source).is_some())?;
    let kind = kind_of(source).unwrap_or(ArtifactKind::Server);
    let mut own = read_record(entry, kind, id, id.text())?;
    own.artifact.is_configured =
        source.text() == CONFIGURED || (kind.is_setting() && !kind.is_daily_prose() && kind != ArtifactKind::Import);
    if kind.is_setting() && own.artifact.is_configured {
        own.artifact.role = Role::Setting;
    }
    let mut artifacts = Vec::new();
    for kind in kind.parts().filter(|kind| entry.get(kind.collection_keys()[0]).is_some()) {
        for artifact in member(entry, kind.collection_keys()[0], Node::is_list)?.items() {
            artifacts.push(read_record(artifact, kind, member(artifact, "name", is_text)?, id.text())?);
        }
    }
    let [file, scope] = ["file", "scope"].map(|key| entry.get(key).map_or("", Node::text).to_owned());
    Ok(ServerRecord { own, file, scope, artifacts })
}

fn read_record<'d>(
    entry: Node<'d>,
    kind: ArtifactKind,
    name: Node<'d>,
    server: &'d str,
) -> Result<Record<'d>, Problem> {
    let (digest, content) = (member(entry, "digest", is_text)?, Value::stored(member(entry, "content", Node::is_map)?));
    if digest.text().parse() != Ok(content.digest) {
        return Err(digest.problem(format!(
            "the copy of {} {} does not match its digest, so the file was edited or badly merged; restore it from version control",
            kind.noun(),
            quoted(name.text())
        )));
    }
    let artifact = Artifact { name_node: name, ..Artifact::new(kind, name.text(), server, content.node) };
    Ok(Record { artifact, name: Value::stored(name), content })
}

/// A server and the artifacts to store with it.
pub(super) type Chosen<'r> = (&'r ServerRecord<'r>, &'r Record<'r>, Vec<&'r Record<'r>>);

/// Sorted, and with no time or version in it, so that the same servers give the same bytes.
pub(super) fn render(mut servers: Vec<Chosen>, like: &Baseline) -> String {
    servers.sort_by_key(|(server, own, _)| {
        (own.name.shown(), !own.artifact.is_configured, &server.file, &server.scope, own.content.digest)
    });
    let entries: Vec<String> = servers.into_par_iter().map(render_server).collect();
    let (revision, servers) = (like.revision as u8, block('[', &entries, 1));
    let prose = if like.pins_instructions { "  \"pins_instructions\": true,\n" } else { "" };
    format!("{{\n  \"toolvet_baseline\": {FORMAT},\n  \"revision\": {revision},\n{prose}  \"servers\": {servers}\n}}\n")
}

fn render_server((server, own, mut artifacts): Chosen) -> String {
    let pinned = |record: &Record, depth| {
        [
            format!("\"digest\": \"{}\"", record.content.digest),
            format!("\"content\": {}", render_value(&record.content, depth)),
        ]
    };
    let is_configured_server = own.artifact.is_configured && own.artifact.kind == ArtifactKind::Server;
    let source = own.artifact.kind.baseline_source().filter(|_| !is_configured_server).unwrap_or(CONFIGURED);
    let mut members = vec![
        format!("\"id\": {}", json_string(&own.name.stored_text())),
        format!("\"source\": \"{source}\""),
        format!("\"file\": {}", json_string(&server.file)),
        format!("\"scope\": {}", json_string(&server.scope)),
    ];
    members.extend(pinned(own, 3));
    artifacts.sort_by_key(|artifact| (artifact.artifact.kind, artifact.name.shown(), artifact.content.digest));
    for group in artifacts.chunk_by(|a, b| a.artifact.kind == b.artifact.kind) {
        let entry = |artifact: &&Record| {
            block(
                '{',
                &[&[format!("\"name\": {}", json_string(&artifact.name.stored_text()))][..], &pinned(artifact, 5)]
                    .concat(),
                4,
            )
        };
        members.push(format!(
            "\"{}\": {}",
            group[0].artifact.kind.collection_keys()[0],
            block('[', &group.iter().map(entry).collect::<Vec<_>>(), 3)
        ));
    }
    block('{', &members, 2)
}

fn render_value(value: &Value, depth: usize) -> String {
    match &value.form {
        Form::Literal(text) => json_literal(text),
        Form::Text { .. } => json_string(&value.stored_text()),
        Form::List(items) => {
            let items: Vec<String> = items.iter().map(|item| render_value(item, depth + 1)).collect();
            let is_short = items.iter().map(|item| item.len() + 2).sum::<usize>() + 2 * depth < LINE_WIDTH;
            if is_short && !items.iter().any(|item| item.contains('\n')) {
                format!("[{}]", items.join(", "))
            } else {
                block('[', &items, depth)
            }
        }
        Form::Map(members) => {
            let member = |(key, value): &(Value, Value)| {
                format!("{}: {}", json_string(&key.stored_text()), render_value(value, depth + 1))
            };
            block('{', &members.iter().map(member).collect::<Vec<_>>(), depth)
        }
    }
}

/// YAML and TOML also write numbers as `+1`, `.5`, `1.` and `007`.
fn json_literal(text: &str) -> String {
    if text.starts_with(char::is_alphabetic) {
        return text.into();
    }
    let (mantissa, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
    let digits = mantissa.trim_start_matches(['+', '-']).trim_end_matches('.').trim_start_matches('0');
    let zero = if digits.is_empty() || digits.starts_with('.') { "0" } else { "" };
    format!("{}{zero}{digits}{exponent}", if text.starts_with('-') { "-" } else { "" })
}

fn block(open: char, lines: &[String], depth: usize) -> String {
    let (close, indent) = (if open == '[' { ']' } else { '}' }, "  ".repeat(depth));
    let mut out = String::from(open);
    for (index, line) in lines.iter().enumerate() {
        let _ = write!(out, "{}\n{indent}  {line}", if index == 0 { "" } else { "," });
    }
    if lines.is_empty() { format!("{open}{close}") } else { format!("{out}\n{indent}{close}") }
}
