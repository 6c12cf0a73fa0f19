//! Which servers go into a list, and why the others do not.

use super::client::Client;
use super::entry::{Entry, Identity};
use toolvet_core::doc::Problem;
use toolvet_core::finding::Finding;
use toolvet_core::model::{ArtifactKind, Inventory, Server};
use toolvet_core::report::{Report, ServerSummary};
use toolvet_core::secret::{self, Redactor, in_context};
use toolvet_core::text::hidden_chars;

#[derive(Default)]
pub struct Selection<'d> {
    pub entries: Vec<Entry<'d>>,
    /// Those that fail the gate or hold a secret.
    pub refused: Vec<Problem>,
    /// What the list cannot say about a server.
    pub gaps: Vec<Problem>,
}

#[derive(Debug, thiserror::Error)]
enum Gap {
    #[error("is left out: it is switched off")]
    Disabled,
    #[error("is left out: it gives its launch more than once")]
    Ambiguous,
    #[error("is left out: it holds a variable that this client does not fill in")]
    ForeignVariable,
    #[error("is left out: it holds an invisible or a control character, which nobody could review in the list")]
    Hidden,
    #[error("is left out: its command is a whole line, and a list matches single arguments")]
    WholeLine,
    #[error("is left out: the list would take the `*` in its address for a wildcard")]
    Wildcard,
    #[error("is left out: the list has one entry for a name, and another server has this one")]
    Namesake,
    #[error("is allowed with any path, since its address has none")]
    AnyPath,
    #[error("holds a variable, so the list allows whatever a user sets that to, or only that very text")]
    Variable,
}

/// `report` is that of a scan of `inventory`.
pub fn select<'d>(client: Client, inventory: &Inventory<'d>, report: &Report) -> Selection<'d> {
    let known = Redactor::knowing(inventory.servers.iter().flat_map(secrets));
    let servers = inventory.servers.iter().filter(|server| !server.is_joined).zip(&report.servers);
    let starts = |server: &Server| server.launches.iter().filter(|launch| launch.starts_the_server()).count();
    let is_own = |server: &Server| server.client.is_some_and(|name| client.reads_config_of(name));
    let mut servers: Vec<_> =
        servers.filter(|(it, _)| it.artifact.is_configured && !it.is_manifest && starts(it) > 0).collect();
    // Of two with one name, the client's own counts.
    servers.sort_by_key(|(server, _)| (server.id(), !is_own(server)));

    let mut selection = Selection::default();
    for (server, summary) in servers {
        let about = |text: String| server.artifact.name_node.problem(format!("`{}` {text}", summary.id));
        let entry = Entry::of(server, inventory);
        let gap = match starts(server) {
            _ if server.is_disabled => Some(Gap::Disabled),
            1 => inexpressible(client, &entry, is_own(server), &selection.entries),
            _ => Some(Gap::Ambiguous),
        };
        let failing = report
            .active()
            .iter()
            .find(|it| report.threshold.is_reached_by(it.severity) && concerns(it, summary, report));
        if !server.is_disabled && holds_secret(server, &entry, &known) {
            let cause = "is refused: it holds a secret, and every user can read a managed list; use a variable";
            selection.refused.push(about(cause.into()));
        } else if let Some(finding) = failing.filter(|_| !server.is_disabled) {
            let cause = format!("is refused: it fails the gate with {} ({})", finding.rule.id, finding.rule.name);
            selection.refused.push(about(cause));
        } else if let Some(gap) = gap {
            selection.gaps.push(about(gap.to_string()));
        } else if !selection.entries.iter().any(|other| is_same(client, other, &entry)) {
            selection.gaps.extend(loosened(client, &entry).map(|gap| about(gap.to_string())));
            selection.entries.push(entry);
        }
    }
    selection
}

/// A finding counts for its server, and one about the rest of a config for every server in that.
fn concerns(finding: &Finding, server: &ServerSummary, report: &Report) -> bool {
    let kind = finding.artifact.as_ref().map(|(kind, _)| kind.owner().unwrap_or(*kind));
    if kind != Some(ArtifactKind::Server) {
        return finding.file == server.file;
    }
    let is_of_namesake = || report.servers.iter().any(|other| other.id == server.id && other.file == finding.file);
    finding.server.as_ref() == Some(&server.id) && (finding.file == server.file || !is_of_namesake())
}

fn secrets<'d>(server: &Server<'d>) -> Vec<&'d str> {
    let found = server.artifact.fields().flat_map(|field| {
        let certain = secret::find(field.text, field.secret_context()).into_iter().filter(|found| found.certain);
        certain.map(move |found| &field.text[found.span])
    });
    found.collect()
}

/// Whatever the policy makes of that. In what is printed, also one that is only likely, or known from another entry.
fn holds_secret(server: &Server, entry: &Entry, known: &Redactor) -> bool {
    !secrets(server).is_empty()
        || in_context(entry.words()).any(|(word, context)| known.mask(word, context) != word)
        || entry.texts().any(|text| known.mask_text(text) != text)
}

fn inexpressible(client: Client, entry: &Entry, is_own: bool, chosen: &[Entry]) -> Option<Gap> {
    let settings = entry.settings().filter(|_| client == Client::Gemini);
    let is_foreign = |text: &str| {
        text.contains("{{")
            || text.contains("{env:")
            || text.contains("{file:")
            || variables(text).any(|name| !is_filled_in(client, name))
    };
    match &entry.identity {
        _ if entry.texts().any(|text| hidden_chars(text).next().is_some()) => Some(Gap::Hidden),
        _ if !is_own && entry.words().iter().map(String::as_str).chain(settings).any(is_foreign) => {
            Some(Gap::ForeignVariable)
        }
        Identity::Command(words) if !is_own && words.len() == 1 && words[0].contains(" -") => Some(Gap::WholeLine),
        Identity::Url(url) if url.contains('*') && !client.goes_by_name() => Some(Gap::Wildcard),
        identity
            if client.goes_by_name() && chosen.iter().any(|it| it.name == entry.name && it.identity != *identity) =>
        {
            Some(Gap::Namesake)
        }
        _ => None,
    }
}

fn loosened(client: Client, entry: &Entry) -> Option<Gap> {
    let has_no_path = |url: &str| url.split_once("://").is_some_and(|(_, rest)| !rest.contains('/'));
    match &entry.identity {
        _ if client != Client::Codex && entry.words().iter().any(|word| word.contains("${")) => Some(Gap::Variable),
        Identity::Url(url) if !client.goes_by_name() && has_no_path(url) => Some(Gap::AnyPath),
        _ => None,
    }
}

fn is_same(client: Client, one: &Entry, other: &Entry) -> bool {
    one.identity == other.identity && (!client.goes_by_name() || one.name == other.name)
}

/// What stands inside each `${…}`.
fn variables(text: &str) -> impl Iterator<Item = &str> {
    text.split("${").skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

/// Editors have names of their own, such as `workspaceFolder` and `input:key`, and no environment has those.
fn is_filled_in(client: Client, variable: &str) -> bool {
    let name = variable.split(":-").next().unwrap_or_default();
    client.expands_variables()
        && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_')
}
