//! Replaces a literal secret in a server's entry with a variable, as that client writes one.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::doc::Node;
use crate::doc::edit::Route;
use crate::finding::{Hit, MovedSecret, ProposedFix, Replacement, Restructuring};
use crate::model::{Inventory, Server};
use crate::secret::{self, Secret, SecretKind};
use crate::text::words;

const DESCRIPTION: &str = "Read the secret from a variable";
/// The members of an entry in which clients fill in a variable.
const FILLED_IN: [&str; 9] =
    ["command", "args", "env", "environment", "headers", "requestOptions", "url", "serverUrl", "httpUrl"];
const MAX_SECRETS: usize = 16;

/// What stands before and after a variable's name. The other clients have no such syntax.
fn syntax(client: &str) -> Option<[&'static str; 2]> {
    match client {
        "Claude Code" | "Gemini CLI" | "Qwen Code" | "Kiro" | "Copilot CLI" | "Amp" | "LibreChat" => Some(["${", "}"]),
        "Cursor" | "VS Code" | "Windsurf" | "Cline" | "Roo" | "Amazon Q" => Some(["${env:", "}"]),
        "Continue" => Some(["${{ secrets.", " }}"]),
        "opencode" => Some(["{env:", "}"]),
        _ => None,
    }
}

/// Gives each secret a variable that stands for nothing else.
pub(super) struct VariableNames<'a> {
    inventory: &'a Inventory<'a>,
    values: FxHashMap<String, &'a str>,
    /// Those that a config refers to already, once they are asked for.
    in_use: Option<FxHashSet<&'a str>>,
}

impl<'a> VariableNames<'a> {
    pub fn new(inventory: &'a Inventory<'a>) -> Self {
        Self { inventory, values: FxHashMap::default(), in_use: None }
    }

    /// One fix for all the secrets of the hit's text, since a rule reports a text once.
    pub fn replace_secrets(&mut self, hit: &Hit<'a>, server: &Server<'a>) -> Option<ProposedFix<'a>> {
        let (node, text) = (hit.node, hit.node.as_str().filter(|_| !hit.node.is_key())?);
        let member = node.ancestors().find(|outer| outer.parent() == Some(server.artifact.node))?;
        let mut found = secret::find(text, server.artifact.field(node).secret_context());
        found.retain(|found| found.certain);
        if server.client? == "Codex" {
            return self.for_codex(node, member, found.first().filter(|_| found.len() == 1)?, server);
        }
        let [open, close] = syntax(server.client?).filter(|_| FILLED_IN.contains(&member.key_text()))?;
        let (mut replacements, mut secrets) = (Vec::new(), Vec::new());
        for found in found.get(..).filter(|all| (1..=MAX_SECRETS).contains(&all.len()))? {
            let value = &text[found.span.clone()];
            let (variable, part, written) = match default_of(text, &found.span) {
                Some(name) => (name.into(), found.span.start - ":-".len()..found.span.end, String::new()),
                None => {
                    let name = self.name_for(value, candidates(server, node, found));
                    (name.clone(), found.span.clone(), format!("{open}{name}{close}"))
                }
            };
            replacements.push(Replacement { node, part, text: written });
            secrets.push(MovedSecret { variable, value });
        }
        Some(ProposedFix { secrets, ..ProposedFix::replacing(DESCRIPTION, false, replacements)? })
    }

    /// Codex fills in nothing. It has keys that name a variable in place of those that hold a value.
    fn for_codex(
        &mut self,
        node: Node<'a>,
        table: Node<'a>,
        found: &Secret,
        server: &Server,
    ) -> Option<ProposedFix<'a>> {
        let (entry, key, text) = (Route::to(server.artifact.node), node.key_text(), node.text());
        let token = text.strip_prefix("Bearer ").filter(|_| key.eq_ignore_ascii_case("authorization"));
        let value = token.unwrap_or(text);
        let is_free = |key| server.artifact.node.get(key).is_none();
        let (variable, keys, is_item) = match (table.key_text(), token) {
            _ if node.parent() != Some(table) => return None,
            ("env", _) if is_variable(key) && *self.values.entry(key.into()).or_insert(value) == value => {
                (key.to_owned(), vec!["env_vars"], true)
            }
            ("http_headers", Some(_)) if is_free("bearer_token_env_var") => {
                (self.name_for(value, candidates(server, node, found)), vec!["bearer_token_env_var"], false)
            }
            ("http_headers", None) => {
                (self.name_for(value, candidates(server, node, found)), vec!["env_http_headers", key], false)
            }
            _ => return None,
        };
        let keys = keys.into_iter().map(Into::into).collect();
        let restructuring =
            Restructuring { removed: Route::to(node), entry, keys, is_item, variable: variable.clone() };
        Some(ProposedFix {
            restructuring: Some(restructuring),
            secrets: vec![MovedSecret { variable, value }],
            ..ProposedFix::new(DESCRIPTION, false, Vec::new())
        })
    }

    fn name_for(&mut self, value: &'a str, [own, prefixed]: [Option<String>; 2]) -> String {
        let in_use = self.in_use.get_or_insert_with(|| referred_to(self.inventory));
        let stem = prefixed.clone().unwrap_or("MCP_SECRET".into());
        let mut names = own.into_iter().chain(prefixed).chain((2..).map(|number| format!("{stem}_{number}")));
        let is_free = |name: &String| !in_use.contains(&**name) && self.values.get(name).is_none_or(|it| *it == value);
        let name = names.find(is_free).unwrap_or_default();
        self.values.insert(name.clone(), value);
        name
    }
}

fn referred_to<'a>(inventory: &'a Inventory<'a>) -> FxHashSet<&'a str> {
    let entries = inventory.servers.iter().map(|server| &server.artifact).filter(|entry| entry.is_configured);
    let texts = entries.flat_map(|entry| entry.fields()).map(|field| field.text).filter(|it| it.contains(['$', '{']));
    texts.flat_map(|text| text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')).collect()
}

fn is_variable(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
}

/// The `NAME` of `${NAME:-secret}`.
fn default_of<'t>(text: &'t str, span: &Range<usize>) -> Option<&'t str> {
    let name = text[..span.start].strip_suffix(":-")?.rsplit_once("${")?.1;
    Some(name).filter(|name| is_variable(name) && text[span.end..].starts_with('}'))
}

/// The variable that the entry itself sets to the secret, if any, and then a name after the server.
fn candidates(server: &Server, node: Node, found: &Secret) -> [Option<String>; 2] {
    let is_in_environment = node.parent().is_some_and(|table| matches!(table.key_text(), "env" | "environment"));
    let own = Some(node.key_text())
        .filter(|key| is_in_environment && is_variable(key) && found.span == (0..node.text().len()));
    let before = node.text()[..found.span.start].trim_end_matches(['=', ':', ' ']);
    let near = before.rsplit([' ', '?', '&', '"']).next().filter(|it| !it.is_empty());
    let label = near.or(server.artifact.field(node).secret_context().label).filter(|it| secret::names_a_secret(it));
    let label = match found.kind {
        SecretKind::DatabaseUrl | SecretKind::UrlPassword => "password",
        SecretKind::Bearer | SecretKind::Basic => "token",
        _ => own.or(label).filter(|label| label.len() <= 40).unwrap_or("token"),
    };
    let mut parts: Vec<String> =
        words(server.id()).take(4).chain(words(label)).filter(|it| it.is_ascii()).map(str::to_uppercase).collect();
    parts.dedup();
    // An id can be a secret too.
    let is_plain = |name: &String| is_variable(name) && secret::Safe::new(server.id()).as_str() == server.id();
    [own.map(Into::into), Some(parts.join("_")).filter(is_plain)]
}
